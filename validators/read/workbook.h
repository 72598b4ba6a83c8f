/* A workbook, .xlsx or .ods: its sheets, read as the text that a person would have typed. */
#ifndef READ_WORKBOOK_H
#define READ_WORKBOOK_H

#include "validators/read/archive.h"
#include "validators/read/grid.h"
#include "validators/read/number_style.h"

enum { LAST_COLUMN = 16384, LAST_ROW = 1048576 };

/* Both start at 1. */
typedef struct Address {
    int32_t row, column;
} Address;

typedef struct SheetCell {
    Address at;
    const char *text;
    uint32_t len;
    bool is_number, uncomputed;
} SheetCell;

typedef struct Merge {
    Address first, last;
} Merge;

typedef struct Sheet {
    Str name;
    const char *part; /* of an .xlsx file, until it is read */
    bool hidden;
    Buf cells; /* each a SheetCell that holds something, in order */
    VEC(Merge) merges;
    size_t width, rows;
    /* Once it is drawn, with a line for each row and a tab between cells: */
    bool is_drawn;
    Str drawing;
    Lines lines;
    VEC(Span) uncomputed; /* formulas saved without a result */
    Source *source;       /* once it has one */
} Sheet;

/* Its lists are in the scratch arena, and its texts in the lasting one. */
typedef struct Workbook {
    Archive archive;
    VEC(Sheet *) sheets;
    /* Of an .xlsx file: */
    Strs strings;
    VEC(NumberStyle) styles;
    bool dates_from_1904;
    bool computes_on_load; /* so the results that it holds may be placeholders */
} Workbook;

/* These leave any failure in the archive. */
void xlsx_open(Workbook *book);
void xlsx_read_sheet(Workbook *book, Sheet *sheet);
/* Reads every sheet, since they are all in one part. */
void ods_open(Workbook *book);

void sheet_add_cell(Workbook *book, Sheet *sheet, SheetCell cell);
/* Its spans are then in the archive's source. */
void sheet_draw(Workbook *book, Sheet *sheet);
/* Makes a source stand for a drawn sheet. */
void sheet_move(Sheet *sheet, Source *source);

/* Gathers the <t> elements of a string, without its phonetic guides. */
typedef struct RichText {
    Buf text;
    bool in_text, in_guide;
} RichText;

void rich_text_mark(RichText *rich, const char *element, bool opens);
/* Decodes _x000D_ and line endings, trims the text, and empties the buffer. */
Str rich_text_take(RichText *rich, Arena *arena);

#endif
