/* Turns a data file, whatever its format, into rows of untyped values. */
#ifndef READ_READ_H
#define READ_READ_H

#include "validators/base/glob.h"
#include "validators/base/packed.h"
#include "validators/read/from.h"
#include "validators/read/outline.h"

/* What the rules say about a table. A zeroed request takes the file as it comes. */
typedef struct ReadRequest {
    TableFrom from;
    Strs fields; /* the declared names, to find a header and to respell its cells; may be empty */
    Strs nested; /* the paths of fields within records, "inflicts.state", to respell those too */
    const Outline *outline;  /* of a row; may be NULL */
    Str key_field;           /* with `keyed`, the name under which each row gets its key */
    Str plain_field;         /* the field that a plain value fills in place of a row, if any */
    bool plain_takes_object; /* it is an either-or, so an object without that name is its value */

    /* Of one file: */
    PathFields filled;
    bool may_lack_rows; /* the keys or sheets that the rules name need not be there */
    bool is_overlay;    /* so a row need not repeat the field of a `where` */
} ReadRequest;

typedef struct Rows {
    Value *items;       /* objects, unless the author wrote something else */
    PackedRows *packed; /* in their place: see packing.h */
    size_t count;
    bool broken;      /* a reported fault may have cost rows */
    Span header;      /* of a file with columns; its rows then all have the same names */
    Value blank;      /* of such a file: the row that a line of empty cells would give */
    Finding *lacking; /* with `may_lack_rows`, why there are none; it is not yet reported */
    /* Of `where`: */
    size_t tested, kept;
    Str near_literal;       /* a value that the first literal could be a slip for */
    bool has_filter_fields; /* some row had them all */
    VEC(size_t) unsure; /* an overlay's rows that lack one, and so belong only if their key does */
    VEC(Source *) sheets; /* that the rows came from, where they are not the file's own source */
} Rows;

typedef VEC(Span) Spans;

/* A file that is parsed once, however many tables take rows from it. */
typedef struct Document {
    Worker *worker;
    Source *source;
    /* Several requests will come, or one for several sheets. Rows are then copied, since they are
       typed in place. Each sheet becomes a new source, which only the first thread may add. */
    bool is_shared;
    ArenaMark mark;
    bool is_parsed, broken;
    Value trees;            /* of JSON, YAML or XML: the list of its documents */
    struct CsvLines *lines; /* as last read */
    Spans withheld;         /* whole lines of a CSV file that are read elsewhere, in order */
    struct Workbook *book;
} Document;

/* What an extension stands for, or FORMAT_NONE. */
DataFormat format_of_path(const char *path);
/* What `as NAME` stands for, or FORMAT_NONE. */
DataFormat format_named(Str name);
/* The format that a file is read in. */
DataFormat format_for(const char *path, const TableFrom *from);
/* As `as` writes it. */
const char *format_name(DataFormat format);
bool format_is_workbook(DataFormat format);
bool format_has_columns(DataFormat format);
/* Whether its reader spreads a large file over the idle threads. */
bool format_shares_work(DataFormat format);
/* Whether `sheet` may name more than one. */
bool wants_several_sheets(const ReadRequest *request);

/* The source is loaded. Rows go to the worker's arena; its scratch is in use until the close. */
Document document_open(Worker *worker, Source *source, DataFormat format, bool is_shared);
Rows document_rows(Document *document, const ReadRequest *request);
void document_close(Document *document);

/* All three in one. */
Rows read_rows(Worker *worker, Source *source, const ReadRequest *request);

#endif
