/* Reads one sheet's cells as the text that a person would have typed into them. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "validators/read/cell.h"
#include "validators/read/scan.h"
#include "validators/read/workbook.h"

enum { LAST_COLUMN = 16384, LAST_ROW = 1048576 };

/* Both start at 1. */
typedef struct Address {
    long row, column;
} Address;

typedef struct Cell {
    Address at;
    Str text;
    bool is_number, uncomputed;
} Cell;

typedef struct Merge {
    Address first, last;
} Merge;

typedef struct SheetReader {
    Workbook *book;
    Worker *worker;
    VEC(Cell) cells; /* those that hold something, in order */
    VEC(Merge) merges;
    long width;
    /* The cell being read: */
    Address at;
    enum { TYPE_NUMBER, TYPE_SHARED, TYPE_BOOL, TYPE_TEXT } type;
    NumberStyle style;
    bool has_formula, has_value;
    RichText rich;
} SheetReader;

static Address parse_address(Str text) {
    Address address = {0};
    size_t i = 0;
    for (; i < MIN(text.len, 3U) && text.ptr[i] >= 'A' && text.ptr[i] <= 'Z'; i++)
        address.column = address.column * 26 + (text.ptr[i] - 'A' + 1);
    address.row = small_number(str_slice(text, i, text.len));
    return address;
}

static Str date_text(const SheetReader *reader, double days) {
    /* Before March 1900 a serial number counts a 29 February that never was. */
    double epoch = reader->book->dates_from_1904 ? 24107 : days < 60 ? 25568 : 25569;
    time_t seconds = (time_t)llround((days - epoch) * 86400);
    struct tm parts = {0};
    char text[32];
    gmtime_r(&seconds, &parts);
    size_t len = days < 1          ? strftime(text, sizeof text, "%H:%M:%S", &parts)
                 : seconds % 86400 ? strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &parts)
                                   : strftime(text, sizeof text, "%Y-%m-%d", &parts);
    return (Str){str_copy(&reader->worker->arena, (Str){text, len}), len};
}

/* A spreadsheet stores 17 digits and shows 15: what was typed as 60.565 is 60.564999999999998. */
static Str number_as_shown(const SheetReader *reader, Str stored) {
    enum { LAST_DAY = 2958465 };
    if (reader->style == STYLE_PLAIN && strspn(stored.ptr, "-0123456789") == stored.len)
        return stored;
    char *end = NULL;
    double number = strtod(stored.ptr, &end);
    if (end != stored.ptr + stored.len || !isfinite(number))
        return stored;
    if (reader->style == STYLE_DATE && number >= 0 && number <= LAST_DAY)
        return date_text(reader, number);
    bool percent = reader->style == STYLE_PERCENT;
    return str_of(format(&reader->worker->arena, "%.15g%s", percent ? number * 100 : number,
                         percent ? "%" : ""));
}

static void close_cell(SheetReader *reader) {
    Workbook *book = reader->book;
    Cell cell = {.at = reader->at, .text = rich_text_take(&reader->rich, &reader->worker->arena)};
    cell.uncomputed =
        reader->has_formula && !cell.text.len && (reader->type != TYPE_TEXT || !reader->has_value);
    if (cell.uncomputed) {
        cell.text = STR("=");
    } else if (cell.text.len && reader->type == TYPE_SHARED) {
        size_t index = (size_t)small_number(cell.text);
        if (index >= book->strings.count)
            archive_damaged(&book->archive, "a cell refers to a string that is not there");
        else
            cell.text = book->strings.items[index];
    } else if (cell.text.len && reader->type == TYPE_BOOL) {
        cell.text =
            str_is(cell.text, "0") || str_is(cell.text, "false") ? STR("FALSE") : STR("TRUE");
    } else if (cell.text.len && reader->type == TYPE_NUMBER) {
        cell.text = number_as_shown(reader, cell.text);
        cell.is_number = true;
    }
    if (!cell.text.len)
        return;
    Address last =
        reader->cells.count ? reader->cells.items[reader->cells.count - 1].at : (Address){0};
    if (cell.at.row < 1 || cell.at.row > LAST_ROW || cell.at.column < 1 ||
        cell.at.column > LAST_COLUMN || cell.at.row < last.row ||
        (cell.at.row == last.row && cell.at.column <= last.column))
        archive_damaged(&book->archive, "its cells are out of order");
    archive_spend(&book->archive, cell.text.len); /* one shared string can fill many cells */
    reader->width = MAX(reader->width, cell.at.column);
    PUSH(&reader->worker->scratch, reader->cells, cell);
}

static void open_cell(SheetReader *reader, const Element *element) {
    Str address = element_attribute(element, "r"), type = element_attribute(element, "t");
    size_t style = (size_t)MAX(element_number(element, "s"), 0);
    reader->at =
        address.len ? parse_address(address) : (Address){reader->at.row, reader->at.column + 1};
    reader->type = !type.len || str_is(type, "n") ? TYPE_NUMBER
                   : str_is(type, "s")            ? TYPE_SHARED
                   : str_is(type, "b")            ? TYPE_BOOL
                                                  : TYPE_TEXT;
    reader->style =
        style < reader->book->styles.count ? reader->book->styles.items[style] : STYLE_PLAIN;
    reader->has_formula = reader->has_value = false;
    reader->rich.text.len = 0;
}

static void on_open(void *context, const Element *element) {
    SheetReader *reader = context;
    if (strcmp(element->name, "c") == 0) {
        open_cell(reader, element);
    } else if (strcmp(element->name, "row") == 0) {
        long row = element_number(element, "r");
        reader->at = (Address){row < 0 ? reader->at.row + 1 : row, 0};
    } else if (strcmp(element->name, "mergeCell") == 0) {
        Str range = element_attribute(element, "ref");
        ptrdiff_t colon = str_find(range, STR(":"));
        if (colon > 0)
            PUSH(&reader->worker->scratch, reader->merges,
                 (Merge){parse_address(str_slice(range, 0, (size_t)colon)),
                         parse_address(str_slice(range, (size_t)colon + 1, range.len))});
    } else {
        rich_text_mark(&reader->rich, element->name, true);
        reader->has_formula |= strcmp(element->name, "f") == 0;
        reader->has_value |= reader->rich.in_text;
    }
}

static void on_text(void *context, Str text) {
    RichText *rich = &((SheetReader *)context)->rich;
    if (rich->in_text)
        buf_add(&rich->text, text);
}

static void on_close(void *context, const char *name) {
    SheetReader *reader = context;
    if (strcmp(name, "c") == 0)
        close_cell(reader);
    else
        rich_text_mark(&reader->rich, name, false);
}

/* The drawing has a space for each tab or line break of the text, so places in it stay exact. */
static Value draw_cell(const SheetReader *reader, Sheet *sheet, const Cell *cell) {
    Span span = reader->book->archive.place;
    span.start = (uint32_t)sheet->drawing.len;
    buf_add(&sheet->drawing, cell->text);
    span.end = (uint32_t)sheet->drawing.len;
    for (char *c = sheet->drawing.data + span.start; c < sheet->drawing.data + span.end; c++)
        if (*c == '\t' || *c == '\n')
            *c = ' ';
    if (cell->uncomputed)
        PUSH(&reader->worker->scratch, sheet->uncomputed, span);
    if (cell->uncomputed || !cell->text.len)
        return value_at(cell->uncomputed ? VALUE_BAD : VALUE_ABSENT, span);
    Value value = value_of_text(cell->text, span);
    value.flags =
        (VALUE_CELL | unusual_flag(cell->text) | (cell->is_number ? CELL_DECIMAL_POINT : 0)) & 0x7F;
    return value;
}

static int compare_merges(const void *a, const void *b) {
    Address first = ((const Merge *)a)->first, second = ((const Merge *)b)->first;
    return (int)(first.row != second.row ? first.row - second.row : first.column - second.column);
}

/* The cell that a merge carries down a column, and the last row that it covers. */
typedef struct Carried {
    Value value;
    long last_row;
} Carried;

/* A merged cell holds for every row beside it, as it does for the person who looks at the sheet. */
static void carry_merges(const SheetReader *reader, Line *line, long row, Carried *carried,
                         size_t *next) {
    for (size_t i = 0; i < line->count; i++)
        if (line->cells[i].kind == VALUE_ABSENT && row <= carried[i].last_row)
            line->cells[i] = carried[i].value;
    for (; *next < reader->merges.count && reader->merges.items[*next].first.row <= row; ++*next) {
        Merge merge = reader->merges.items[*next];
        size_t column = (size_t)merge.first.column - 1;
        if (merge.first.row == row && column < line->count && value_known(&line->cells[column]))
            carried[column] = (Carried){line->cells[column], merge.last.row};
    }
}

static void draw(SheetReader *reader, Sheet *sheet) {
    Arena *scratch = &reader->worker->scratch;
    size_t width = (size_t)reader->width, next_merge = 0;
    Carried *carried = NEW_ARRAY(scratch, Carried, width);
    const Cell *cell = reader->cells.items, *end = cell + reader->cells.count;
    for (long row = 1; cell < end; row++, buf_putc(&sheet->drawing, '\n')) {
        if (cell->at.row != row)
            continue;
        Line line = {NEW_ARRAY(scratch, Value, width), width, reader->book->archive.place};
        line.span.start = (uint32_t)sheet->drawing.len;
        for (size_t i = 0; i < width; i++) {
            bool here = cell < end && cell->at.row == row && (size_t)cell->at.column == i + 1;
            buf_puts(&sheet->drawing, i ? "\t" : "");
            line.cells[i] = draw_cell(reader, sheet, here ? cell++ : &(Cell){.text = STR("")});
        }
        line.span.end = (uint32_t)sheet->drawing.len;
        carry_merges(reader, &line, row, carried, &next_merge);
        PUSH(scratch, sheet->lines, line);
    }
}

Sheet sheet_read(Workbook *book, const SheetEntry *entry) {
    static const XmlHandler handler = {on_open, on_text, on_close};
    Archive *archive = &book->archive;
    SheetReader reader = {.book = book, .worker = archive->worker};
    archive_parse(archive, entry->part, &handler, &reader);
    buf_free(&reader.rich.text);
    Sheet sheet = {0};
    size_t rows = 0;
    EACH (cell, reader.cells)
        rows += cell == reader.cells.items || cell[-1].at.row != cell->at.row;
    /* Empty cells take no room in the file, but they do here. */
    if (!rows || !archive_spend(archive, rows * (size_t)reader.width * sizeof(Value)))
        return sheet;
    if (reader.merges.count)
        qsort(reader.merges.items, reader.merges.count, sizeof(Merge), compare_merges);
    draw(&reader, &sheet);
    return sheet;
}
