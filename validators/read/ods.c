/* Reads the sheets of an OpenDocument spreadsheet. */
#include "validators/read/workbook.h"

typedef struct OdsReader {
    Workbook *book;
    Arena *arena, *scratch;
    Str style;         /* the one being declared */
    Map hidden_styles; /* of sheets */
    Sheet *sheet;
    Address at;
    int32_t row_repeats, cell_repeats;
    size_t row_start; /* of the row's cells in the sheet's */
    /* The cell being read: */
    bool in_cell, is_number, has_formula, has_type;
    Str value; /* from its attributes; empty where its paragraphs say it */
    Buf text;
    int paragraphs;
    bool in_paragraph;
    int aside_depth; /* within a comment, a drawing or a covered cell */
} OdsReader;

static bool is(const char *name, const char *wanted) {
    return *name == *wanted && strcmp(name, wanted) == 0;
}

static Str kept(Arena *arena, Str text) {
    return (Str){str_copy(arena, text), text.len};
}

static int32_t count_of(const Element *element, const char *name) {
    long count = element_number(element, name);
    return (int32_t)MIN(MAX(count, 1), LAST_ROW);
}

/* 2024-01-10T08:30:00 is shown as a sheet of an .xlsx file shows it. */
static Str date_text(Arena *arena, Str date) {
    date.len -= str_ends_with(date, STR("T00:00:00")) ? strlen("T00:00:00") : 0;
    char *text = str_copy(arena, date), *mark = strchr(text, 'T');
    if (mark)
        *mark = ' ';
    return str_of(text);
}

static void open_cell(OdsReader *reader, const Element *element) {
    Str type = element_attribute(element, "value-type");
    bool is_percentage = str_is(type, "percentage");
    reader->in_cell = true;
    reader->has_type = type.len;
    reader->has_formula = element_attribute(element, "formula").len;
    reader->is_number = is_percentage || str_is(type, "float") || str_is(type, "currency");
    reader->text.len = 0;
    reader->paragraphs = 0;
    reader->value = STR("");
    if (reader->is_number) {
        Str stored = kept(reader->arena, element_attribute(element, "value"));
        NumberStyle style = {.kind = is_percentage ? STYLE_PERCENT : STYLE_PLAIN};
        reader->value = stored.len ? number_as_shown(reader->arena, stored, style, false) : stored;
    } else if (str_is(type, "boolean")) {
        reader->value = str_is(element_attribute(element, "boolean-value"), "true") ? STR("TRUE")
                                                                                    : STR("FALSE");
    } else if (str_is(type, "date")) {
        reader->value = date_text(reader->arena, element_attribute(element, "date-value"));
    } else if (type.len) {
        reader->value = kept(reader->arena, element_attribute(element, "string-value"));
    }
    int32_t rows = count_of(element, "number-rows-spanned");
    Address first = {reader->at.row, reader->at.column + 1};
    if (rows > 1)
        PUSH(reader->scratch, reader->sheet->merges,
             (Merge){first, {first.row + rows - 1, first.column}});
}

/* A repeat takes no room in the file, so it is counted as if it did. */
static void add_cell(OdsReader *reader, SheetCell cell, bool is_repeat) {
    if (!is_repeat || archive_spend(&reader->book->archive, sizeof cell))
        sheet_add_cell(reader->book, reader->sheet, cell);
}

static void close_cell(OdsReader *reader) {
    Str text = reader->value, shown = buf_str(&reader->text);
    /* A boolean that came from a formula is saved as a number, and only shown as a word. */
    if (!text.len || (reader->is_number && (str_is(shown, "TRUE") || str_is(shown, "FALSE")))) {
        size_t from = 0, to = 0;
        trim_cell(buf_str(&reader->text), &from, &to);
        text = from < to ? kept(reader->arena, str_slice(buf_str(&reader->text), from, to)) : text;
    }
    bool uncomputed = reader->has_formula && !text.len &&
                      (reader->is_number || (!reader->has_type && !reader->paragraphs));
    text = uncomputed ? STR("=") : text;
    for (int32_t i = 1; text.len && i <= reader->cell_repeats && !reader->book->archive.failed; i++)
        add_cell(reader,
                 (SheetCell){{reader->at.row, reader->at.column + i},
                             text.ptr,
                             (uint32_t)text.len,
                             reader->is_number,
                             uncomputed},
                 i > 1);
    reader->at.column = MIN(reader->at.column + reader->cell_repeats, LAST_ROW);
    reader->in_cell = false;
}

static void close_row(OdsReader *reader) {
    const Buf *cells = &reader->sheet->cells;
    size_t end = cells->len;
    archive_spend(&reader->book->archive, (size_t)MIN((uint64_t)(end - reader->row_start) *
                                                          (uint64_t)(reader->row_repeats - 1),
                                                      1U << 30));
    for (int32_t i = 1;
         i < reader->row_repeats && reader->row_start < end && !reader->book->archive.failed; i++) {
        for (size_t at = reader->row_start; at < end; at += sizeof(SheetCell)) {
            SheetCell cell;
            memcpy(&cell, cells->data + at, sizeof cell);
            cell.at.row += i;
            sheet_add_cell(reader->book, reader->sheet, cell);
        }
    }
    reader->at.row = MIN(reader->at.row + reader->row_repeats - 1, LAST_ROW + 1);
}

static void open_in_cell(OdsReader *reader, const Element *element) {
    const char *name = element->name;
    if (!reader->in_paragraph && (is(name, "p") || is(name, "h"))) {
        buf_puts(&reader->text, reader->paragraphs++ ? "\n" : "");
        reader->in_paragraph = true;
    } else if (!reader->in_paragraph || is(name, "annotation") || is(name, "ruby-text")) {
        reader->aside_depth = 1;
    } else if (is(name, "s")) {
        int32_t count = count_of(element, "c");
        if (archive_spend(&reader->book->archive, (size_t)count))
            buf_printf(&reader->text, "%*s", (int)count, "");
    } else if (is(name, "tab") || is(name, "line-break")) {
        buf_putc(&reader->text, *name == 't' ? '\t' : '\n');
    }
}

static void on_open(void *context, const Element *element) {
    OdsReader *reader = context;
    const char *name = element->name;
    if (reader->aside_depth) {
        reader->aside_depth++;
    } else if (reader->in_cell) {
        open_in_cell(reader, element);
    } else if (reader->sheet && is(name, "table-cell")) {
        reader->cell_repeats = count_of(element, "number-columns-repeated");
        open_cell(reader, element);
    } else if (is(name, "covered-table-cell")) {
        reader->at.column =
            MIN(reader->at.column + count_of(element, "number-columns-repeated"), LAST_ROW);
        reader->aside_depth = 1;
    } else if (reader->sheet && is(name, "table-row")) {
        reader->at = (Address){reader->at.row + 1, 0};
        reader->row_repeats = count_of(element, "number-rows-repeated");
        reader->row_start = reader->sheet->cells.len;
    } else if (is(name, "shapes") || is(name, "dde-links") || is(name, "tracked-changes")) {
        reader->aside_depth = 1;
    } else if (is(name, "table")) {
        reader->sheet = NEW(reader->scratch, Sheet);
        reader->sheet->name = kept(reader->arena, element_attribute(element, "name"));
        reader->sheet->hidden =
            map_get(&reader->hidden_styles, element_attribute(element, "style-name"));
        reader->at = (Address){0};
        reader->row_start = 0;
        PUSH(reader->scratch, reader->book->sheets, reader->sheet);
    } else if (is(name, "style")) {
        reader->style = kept(reader->scratch, element_attribute(element, "name"));
    } else if (is(name, "table-properties") &&
               str_is(element_attribute(element, "display"), "false")) {
        *map_slot(reader->scratch, &reader->hidden_styles, reader->style) = reader;
    }
}

static void on_text(void *context, Str text) {
    OdsReader *reader = context;
    if (reader->in_paragraph && !reader->aside_depth && reader->value.len <= 1)
        buf_add(&reader->text, text);
}

static void on_close(void *context, const char *name) {
    OdsReader *reader = context;
    if (reader->aside_depth)
        reader->aside_depth--;
    else if (reader->in_paragraph)
        reader->in_paragraph = !is(name, "p") && !is(name, "h");
    else if (reader->in_cell)
        close_cell(reader);
    else if (reader->sheet && is(name, "table-row"))
        close_row(reader);
}

void ods_open(Workbook *book) {
    static const XmlHandler handler = {.open = on_open, .text = on_text, .close = on_close};
    Worker *worker = book->archive.worker;
    OdsReader reader = {
        .book = book, .arena = &worker->arena, .scratch = &worker->scratch, .style = STR("")};
    archive_parse(&book->archive, "content.xml", &handler, &reader);
    buf_free(&reader.text);
}
