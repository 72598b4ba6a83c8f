/* What the sheets of an .xlsx workbook share: their names, strings and number formats. */
#ifndef READ_WORKBOOK_H
#define READ_WORKBOOK_H

#include "validators/read/archive.h"
#include "validators/read/grid.h"

typedef enum NumberStyle { STYLE_PLAIN, STYLE_PERCENT, STYLE_DATE } NumberStyle;

typedef struct SheetEntry {
    Str name;
    const char *part;
    bool hidden;
} SheetEntry;

/* Its lists are in the scratch arena, and its texts in the lasting one. */
typedef struct Workbook {
    Archive archive;
    VEC(SheetEntry) sheets;
    Strs strings;
    VEC(NumberStyle) styles;
    bool dates_from_1904;
} Workbook;

/* On failure, the archive says so. Either way the caller closes it. */
Workbook workbook_open(Worker *worker, const Source *source);

/* Gathers the <t> elements of a string, without its phonetic guides. */
typedef struct RichText {
    Buf text;
    bool in_text, in_guide;
} RichText;

void rich_text_mark(RichText *rich, const char *element, bool opens);
/* Decodes _x000D_ and line endings, trims the text, and empties the buffer. */
Str rich_text_take(RichText *rich, Arena *arena);

/* A sheet drawn as text, with a line for each row and a tab between cells. */
typedef struct Sheet {
    Buf drawing; /* the caller frees it */
    Lines lines;
    VEC(Span) uncomputed; /* formulas saved without a result */
} Sheet;

Sheet sheet_read(Workbook *book, const SheetEntry *entry);

#endif
