/* The files of a run, and places in them. Lines and columns are worked out only when asked for. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "validators/base/str.h"

/* Bytes start..end of a source's text. Source 0 is nowhere. */
typedef struct Span {
    uint32_t source, start, end;
} Span;

typedef enum Encoding {
    ENCODING_UTF8,
    ENCODING_UTF16LE,
    ENCODING_UTF16BE,
    ENCODING_WINDOWS_1252,
} Encoding;

typedef enum DataFormat {
    FORMAT_NONE,
    FORMAT_JSON,
    FORMAT_JSONC,
    FORMAT_JSON_LINES,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_XLSX,
    FORMAT_ODS,
    FORMAT_YAML,
    FORMAT_XML,
} DataFormat;

/* Scanners may read this many NUL bytes past the end of a source's text. */
enum { SOURCE_PADDING = 64 };

typedef struct Source {
    uint32_t id;
    const char *path; /* as findings show it, and as it is opened */
    Str text;         /* as saved, unless a reader converted it to UTF-8 or drew a sheet */
    Str saved;        /* the file's bytes */
    Encoding encoding;
    DataFormat format; /* that a data file was read in */
    char separator;    /* between the cells of CSV or TSV */
    uint32_t layer;    /* 0 in the base; from 1, the overlay that it is in */
    /* Set for a workbook. Its text then has a line for each row and a tab between cells, and
       columns count cells. */
    const char *sheet;
    Span header; /* the line that names the columns, if the file has one */
    struct LineIndex *lines;
} Source;

/* Sources are added by one thread, so that their ids do not depend on timing. */
typedef struct Sources {
    Arena arena;
    VEC(Source *) all;
} Sources;

/* Both start at 1. A column counts code points; a byte-order mark is not one. */
typedef struct Position {
    uint32_t line, column;
} Position;

Source *sources_add(Sources *sources, const char *path);
/* A source that is no file, such as an expression on the command line. */
Source *sources_add_text(Sources *sources, const char *name, Str text);
/* NULL for id 0. */
Source *sources_get(const Sources *sources, uint32_t id);

/* Copies `text`, with its padding, in place of the source's. */
void source_set_text(Arena *arena, Source *source, Str text);
/* The length of the UTF-8 byte-order mark that opens the text: 3 or 0. */
uint32_t source_bom(const Source *source);

/* These two build an index on first use, so only one thread may call them. LF, CRLF and a lone CR
   each end a line. */
Position source_position(Sources *sources, uint32_t id, uint32_t offset);
/* Without its line ending. */
Span source_line(Sources *sources, uint32_t id, uint32_t line);

Str span_text(const Sources *sources, Span span);
/* From the start of one to the end of the other. */
Span span_join(Span first, Span last);

#endif
