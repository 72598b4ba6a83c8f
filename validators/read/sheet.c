/* Draws a sheet's cells as text, so that findings can show them and point into them. */
#include <stdlib.h>

#include "validators/base/messages/read.h"
#include "validators/read/cell.h"
#include "validators/read/scan.h"
#include "validators/read/workbook.h"

static const SheetCell *cells_end(const Sheet *sheet) {
    return (const SheetCell *)(const void *)(buf_str(&sheet->cells).ptr + sheet->cells.len);
}

void sheet_add_cell(Workbook *book, Sheet *sheet, SheetCell cell) {
    Address at = cell.at, last = sheet->cells.len ? cells_end(sheet)[-1].at : (Address){0};
    if (at.row < 1 || at.row > LAST_ROW || at.column < 1 || at.column > LAST_COLUMN ||
        at.row < last.row || (at.row == last.row && at.column <= last.column))
        archive_damaged(&book->archive, WORDS(workbook_disordered));
    /* One shared string can fill many cells. */
    if (!archive_spend(&book->archive, cell.len))
        return;
    sheet->width = MAX(sheet->width, (size_t)at.column);
    sheet->rows += at.row != last.row;
    buf_add(&sheet->cells, (Str){(const char *)&cell, sizeof cell});
}

typedef struct Pen {
    Arena *scratch;
    Sheet *sheet;
    uint32_t source, at;
    char *drawing;
} Pen;

/* The drawing has a space for each tab or line break of the text, so places in it stay exact. */
static Value draw_cell(Pen *pen, const SheetCell *cell) {
    Span span = {pen->source, pen->at, pen->at + cell->len};
    bool is_plain = true;
    for (size_t i = 0; i < cell->len; i++) {
        char c = cell->text[i];
        is_plain &= c >= ' ' && c <= '~';
        pen->drawing[pen->at++] = (char)(c == '\t' || c == '\n' ? ' ' : c);
    }
    if (cell->uncomputed) {
        PUSH(pen->scratch, pen->sheet->uncomputed, span);
        return value_at(VALUE_BAD, span);
    }
    Str text = {cell->text, cell->len};
    Value value = value_of_text(text, span);
    value.flags = (VALUE_CELL | (is_plain ? 0 : unusual_flag(text)) |
                   (cell->is_number ? CELL_DECIMAL_POINT : 0)) &
                  0x7F;
    return value;
}

static int compare_merges(const void *a, const void *b) {
    Address first = ((const Merge *)a)->first, second = ((const Merge *)b)->first;
    return first.row != second.row ? first.row - second.row : first.column - second.column;
}

/* The cell that a merge carries down a column, and the last row that it covers. */
typedef struct Carried {
    Value value;
    int32_t last_row;
} Carried;

/* A merged cell holds for every row beside it, as it does for the person who looks at the sheet. */
static void carry_merges(const Sheet *sheet, Line *line, int32_t row, Carried *carried,
                         size_t *next) {
    for (size_t i = 0; i < line->count; i++)
        if (line->cells[i].kind == VALUE_ABSENT && row <= carried[i].last_row)
            line->cells[i] = carried[i].value;
    for (; *next < sheet->merges.count && sheet->merges.items[*next].first.row <= row; ++*next) {
        Merge merge = sheet->merges.items[*next];
        size_t column = (size_t)merge.first.column - 1;
        if (merge.first.row == row && column < line->count && value_known(&line->cells[column]))
            carried[column] = (Carried){line->cells[column], merge.last.row};
    }
}

static void draw_rows(Pen *pen, const SheetCell *cell, const SheetCell *end) {
    Sheet *sheet = pen->sheet;
    size_t width = sheet->width, next_merge = 0;
    Carried *carried = NEW_ARRAY(pen->scratch, Carried, width);
    sheet->lines = (Lines){arena_alloc(pen->scratch, sheet->rows * sizeof(Line)), 0, sheet->rows};
    for (int32_t row = 1; cell < end; row++, pen->drawing[pen->at++] = '\n') {
        if (cell->at.row != row)
            continue;
        Line line = {arena_alloc(pen->scratch, width * sizeof(Value)),
                     width,
                     {pen->source, pen->at, 0},
                     (uint32_t)row};
        for (size_t i = 0; i < width; i++) {
            if (i)
                pen->drawing[pen->at++] = '\t';
            bool here = cell < end && cell->at.row == row && (size_t)cell->at.column == i + 1;
            line.cells[i] = here ? draw_cell(pen, cell++)
                                 : value_at(VALUE_ABSENT, (Span){pen->source, pen->at, pen->at});
        }
        line.span.end = pen->at;
        if (sheet->merges.count)
            carry_merges(sheet, &line, row, carried, &next_merge);
        sheet->lines.items[sheet->lines.count++] = line;
    }
}

void sheet_draw(Workbook *book, Sheet *sheet) {
    Worker *worker = book->archive.worker;
    if (sheet->is_drawn)
        return;
    sheet->is_drawn = true;
    if (sheet->part)
        xlsx_read_sheet(book, sheet);
    /* Empty cells take no room in the file, but they do here. */
    if (!archive_spend(&book->archive, sheet->rows * sheet->width * sizeof(Value)))
        sheet->cells.len = sheet->rows = 0;
    if (sheet->merges.count)
        qsort(sheet->merges.items, sheet->merges.count, sizeof(Merge), compare_merges);
    const SheetCell *end = cells_end(sheet), *first = end - sheet->cells.len / sizeof *end;
    size_t size = sheet->rows ? (size_t)end[-1].at.row + sheet->rows * sheet->width : 0;
    for (const SheetCell *cell = first; cell < end; cell++)
        size += cell->len;
    Pen pen = {&worker->scratch, sheet, book->archive.place.source, 0,
               arena_alloc(&worker->arena, size + SOURCE_PADDING)};
    draw_rows(&pen, first, end);
    memset(pen.drawing + pen.at, 0, SOURCE_PADDING);
    sheet->drawing = (Str){pen.drawing, pen.at};
    buf_free(&sheet->cells);
}

void sheet_move(Sheet *sheet, Source *source) {
    sheet->source = source;
    source->text = sheet->drawing;
    source->sheet = sheet->name.ptr;
    if (!sheet->lines.count || sheet->lines.items->span.source == source->id)
        return;
    EACH (span, sheet->uncomputed)
        span->source = source->id;
    EACH (line, sheet->lines) {
        line->span.source = source->id;
        for (size_t i = 0; i < line->count; i++)
            line->cells[i].source = source->id & 0xFFFFFU;
    }
}
