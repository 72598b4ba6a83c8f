/* Reads the cells of one sheet of an .xlsx workbook. */
#include "validators/base/messages/read.h"
#include "validators/read/workbook.h"
#include "validators/read/xlsx_plain.h"

typedef enum CellType { CELL_NUMBER, CELL_SHARED, CELL_BOOL, CELL_TEXT } CellType;

typedef struct SheetReader {
    Workbook *book;
    Sheet *sheet;
    /* The cell being read: */
    Address at;
    CellType type;
    size_t style;
    bool has_formula, has_value, has_inline_text;
    RichText rich;
} SheetReader;

static Address parse_address(Str text) {
    Address address = {0};
    size_t i = 0;
    for (; i < MIN(text.len, 3U) && text.ptr[i] >= 'A' && text.ptr[i] <= 'Z'; i++)
        address.column = address.column * 26 + (text.ptr[i] - 'A' + 1);
    address.row = (int32_t)small_number(str_slice(text, i, text.len));
    return address;
}

static Str shared_text(SheetReader *reader, Str digits) {
    Workbook *book = reader->book;
    long index = small_number(digits);
    if (index < 0 && !(digits = str_trim(digits)).len)
        return digits;
    index = index < 0 ? small_number(digits) : index;
    if ((size_t)index < book->strings.count)
        return book->strings.items[index];
    archive_damaged(&book->archive, WORDS(workbook_lacks_string));
    return STR("");
}

static void add_cell(SheetReader *reader, Str text) {
    Workbook *book = reader->book;
    Arena *arena = &book->archive.worker->arena;

    bool is_number = reader->type == CELL_NUMBER;
    /* A program that computes nothing saves 0, and asks whoever opens the file to compute it. */
    bool uncomputed = reader->has_formula &&
                      (text.len ? book->computes_on_load && is_number && str_is(text, "0")
                                : is_number || reader->type == CELL_BOOL || !reader->has_value);
    if (uncomputed)
        text = STR("=");
    else if (!text.len)
        return;
    else if (reader->type == CELL_BOOL)
        text = str_is(text, "0") || str_is(text, "false") ? STR("FALSE") : STR("TRUE");
    else if (is_number)
        text =
            number_as_shown(arena, text,
                            reader->style < book->styles.count ? book->styles.items[reader->style]
                                                               : (NumberStyle){.kind = STYLE_PLAIN},
                            book->dates_from_1904);
    sheet_add_cell(book, reader->sheet,
                   (SheetCell){reader->at, text.ptr, (uint32_t)text.len, is_number, uncomputed});
}

static void open_cell(SheetReader *reader) {
    reader->at.column++;
    reader->type = CELL_NUMBER;
    reader->style = 0;
    reader->has_formula = reader->has_value = reader->has_inline_text = false;
    reader->rich.text.len = 0;
}

static void set_attribute(SheetReader *reader, char name, Str value) {
    if (name == 'r')
        reader->at = parse_address(value);
    else if (name == 's')
        reader->style = (size_t)small_number(value);
    else if (name == 't')
        reader->type = value.len > 1       ? CELL_TEXT
                       : *value.ptr == 'n' ? CELL_NUMBER
                       : *value.ptr == 's' ? CELL_SHARED
                       : *value.ptr == 'b' ? CELL_BOOL
                                           : CELL_TEXT;
}

static void open_row(SheetReader *reader, long row) {
    reader->at = (Address){row < 0 ? reader->at.row + 1 : (int32_t)row, 0};
}

static Str text_before(const char *at, char stop) {
    size_t len = 0;
    while (at[len] != stop)
        len++;
    return (Str){at, len};
}

/* The text is known to be a plain row, so nothing is tested but what may vary in one. */
static void read_plain_row(SheetReader *reader, const char *at) {
    open_row(reader, strncmp(at, "<row r=", 7) == 0
                         ? small_number(text_before(at + strlen("<row r=\""), '"'))
                         : -1);
    for (at += text_before(at, '>').len + 1; at[1] == 'c';) {
        open_cell(reader);
        for (at += strlen("<c"); *at == ' ';) {
            Str value = text_before(at + strlen(" r=\""), '"');
            set_attribute(reader, at[1], value);
            at = value.ptr + value.len + 1;
        }
        if (*at == '/') {
            at += strlen("/>");
            continue;
        }
        Str value = text_before(at + strlen("><v>"), '<');
        add_cell(reader,
                 reader->type == CELL_SHARED
                     ? shared_text(reader, value)
                     : (Str){str_copy(&reader->book->archive.worker->arena, value), value.len});
        at = value.ptr + value.len + strlen("</v></c>");
    }
}

static size_t read_plain_rows(void *context, const char *text) {
    size_t done = 0;
    for (size_t len; (len = xlsx_plain_row(text + done)); done += len)
        read_plain_row(context, text + done);
    return done;
}

static void add_merge(SheetReader *reader, Str range) {
    ptrdiff_t colon = str_find(range, STR(":"));
    if (colon > 0)
        PUSH(&reader->book->archive.worker->scratch, reader->sheet->merges,
             (Merge){parse_address(str_slice(range, 0, (size_t)colon)),
                     parse_address(str_slice(range, (size_t)colon + 1, range.len))});
}

static void on_open(void *context, const Element *element) {
    SheetReader *reader = context;
    const char *name = element->name;
    if (*name == 'c' && !name[1]) {
        open_cell(reader);
        for (int i = 0; i < element->attribute_count; i++) {
            Str value;
            const char *attribute = element_attribute_at(element, i, &value);
            if (!attribute[1] && value.len)
                set_attribute(reader, *attribute, value);
        }
    } else if (*name == 'v' && !name[1]) {
        reader->rich.in_text = !reader->has_inline_text;
        reader->has_value = true;
    } else if (strcmp(name, "row") == 0) {
        open_row(reader, element_number(element, "r"));
    } else if (strcmp(name, "is") == 0) { /* some programs write the value twice */
        reader->has_inline_text = true;
        reader->type = CELL_TEXT;
        reader->rich.text.len = 0;
    } else if (strcmp(name, "mergeCell") == 0) {
        add_merge(reader, element_attribute(element, "ref"));
    } else {
        rich_text_mark(&reader->rich, name, true);
        reader->has_formula |= strcmp(name, "f") == 0;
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
    if (*name == 'c' && !name[1])
        add_cell(reader, reader->type == CELL_SHARED
                             ? shared_text(reader, buf_str(&reader->rich.text))
                             : rich_text_take(&reader->rich, &reader->book->archive.worker->arena));
    else
        rich_text_mark(&reader->rich, name, false);
}

void xlsx_read_sheet(Workbook *book, Sheet *sheet) {
    static const XmlHandler handler = {on_open, on_text, on_close, "</row>", read_plain_rows};
    SheetReader reader = {.book = book, .sheet = sheet};
    archive_parse(&book->archive, sheet->part, &handler, &reader);
    buf_free(&reader.rich.text);
}
