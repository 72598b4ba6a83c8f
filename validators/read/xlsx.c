/* What the sheets of an .xlsx workbook share: their names, strings and number formats. */

#include <stdlib.h>

#include "validators/base/map.h"
#include "validators/base/messages/read.h"
#include "validators/base/path.h"
#include "validators/base/unicode.h"
#include "validators/read/workbook.h"
#include "validators/read/xlsx_plain.h"

typedef struct Loader {
    Workbook *book;
    Arena *arena, *scratch;
    Str folder; /* of the part whose relationships are being read */
    const char *main, *strings, *styles;
    Map sheet_parts;   /* by relationship id */
    Map custom_styles; /* by format id */
    bool in_cell_formats;
    RichText rich;
} Loader;

static bool is(const Element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

static Str kept(Arena *arena, Str text) {
    return (Str){str_copy(arena, text), text.len};
}

/* A target may start at the root, climb out of its folder, or be written for Windows. */
static char *part_named(Arena *arena, Str folder, Str target) {
    bool from_root = *target.ptr == '/' || *target.ptr == '\\';
    char *whole =
        format(arena, "%.*s/%.*s", STR_ARG(from_root ? STR("") : folder), STR_ARG(target));
    for (char *slash = whole; (slash = strchr(slash, '\\'));)
        *slash = '/';
    Str part = STR("");
    for (Str rest = str_of(whole); rest.len;) {
        Str step = path_take_part(&rest);
        part = str_is(step, "..") ? path_folder(part) : str_of(path_join(arena, part, step));
    }
    return str_copy(arena, part);
}

static bool is_true(Str flag) {
    return str_is(flag, "1") || str_is(flag, "true");
}

static void on_relationship(void *context, const Element *element) {
    Loader *loader = context;
    Str type = element_attribute(element, "Type"), target = element_attribute(element, "Target");
    if (!target.len)
        return;
    char *part = part_named(loader->scratch, loader->folder, target);
    if (str_ends_with(type, STR("/officeDocument")))
        loader->main = part;
    else if (str_ends_with(type, STR("/sharedStrings")))
        loader->strings = part;
    else if (str_ends_with(type, STR("/styles")))
        loader->styles = part;
    else if (str_ends_with(type, STR("/worksheet")))
        *map_slot(loader->scratch, &loader->sheet_parts,
                  kept(loader->scratch, element_attribute(element, "Id"))) = part;
}

static void on_workbook(void *context, const Element *element) {
    Loader *loader = context;
    if (is(element, "workbookPr"))
        loader->book->dates_from_1904 |= is_true(element_attribute(element, "date1904"));
    if (is(element, "calcPr"))
        loader->book->computes_on_load |= is_true(element_attribute(element, "fullCalcOnLoad"));
    const char *part = is(element, "sheet")
                           ? map_get(&loader->sheet_parts, element_attribute(element, "id"))
                           : NULL;
    if (!part)
        return;
    Str state = element_attribute(element, "state");
    Sheet sheet = {.name = kept(loader->arena, element_attribute(element, "name")),
                   .part = part,
                   .hidden = state.len && !str_is(state, "visible")};
    PUSH(loader->scratch, loader->book->sheets, arena_copy(loader->scratch, &sheet, sizeof sheet));
}

static void on_style(void *context, const Element *element) {
    Loader *loader = context;
    Str id = element_attribute(element, "numFmtId");
    if (is(element, "numFmt")) {
        NumberStyle style = style_of_code(element_attribute(element, "formatCode"));
        *map_slot(loader->scratch, &loader->custom_styles, kept(loader->scratch, id)) =
            arena_copy(loader->scratch, &style, sizeof style);
    } else if (is(element, "cellXfs")) {
        loader->in_cell_formats = true;
    } else if (is(element, "xf") && loader->in_cell_formats) {
        const NumberStyle *custom = map_get(&loader->custom_styles, id);
        PUSH(loader->scratch, loader->book->styles,
             custom ? *custom : built_in_style(small_number(id)));
    }
}

static void on_style_end(void *context, const char *name) {
    ((Loader *)context)->in_cell_formats &= strcmp(name, "cellXfs") != 0;
}

void rich_text_mark(RichText *rich, const char *element, bool opens) {
    if ((*element == 't' || *element == 'v') && !element[1])
        rich->in_text = opens && !rich->in_guide;
    else if (strcmp(element, "rPh") == 0)
        rich->in_guide = opens;
}

/* The UTF-16 unit that _xHHHH_ stands for, or -1. */
static int32_t escape_at(const char *at) {
    if (at[0] != '_' || at[1] != 'x' || strspn(at + 2, "0123456789abcdefABCDEF") != 4 ||
        at[6] != '_')
        return -1;
    return (int32_t)strtol(at + 2, NULL, 16);
}

static const char *decode_escape(const char *at, char bytes[4], Str *decoded) {
    int32_t point = escape_at(at);
    if (point < 0) {
        *decoded = (Str){at, 1};
        return at + 1;
    }
    int32_t low = point >= 0xD800 && point < 0xDC00 ? escape_at(at + 7) : -1;
    if (low >= 0xDC00 && low < 0xE000) {
        point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
        at += 7;
    }
    *decoded =
        utf8_encode(point >= 0xD800 && point < 0xE000 ? REPLACEMENT_CHARACTER : point, bytes);
    return at + 7;
}

Str rich_text_take(RichText *rich, Arena *arena) {
    Str raw = buf_str(&rich->text);
    char *text = arena_alloc(arena, raw.len + 1), bytes[4];
    size_t len = 0, from = 0;
    bool after_return = false;
    for (; len < raw.len && raw.ptr[len] != '_' && raw.ptr[len] != '\r'; len++)
        text[len] = raw.ptr[len];
    for (const char *at = raw.ptr + len; at < raw.ptr + raw.len;) {
        Str piece;
        at = decode_escape(at, bytes, &piece);
        if (*piece.ptr != '\n' || !after_return) {
            memcpy(text + len, *piece.ptr == '\r' ? "\n" : piece.ptr, piece.len);
            len += piece.len;
        }
        after_return = *piece.ptr == '\r';
    }
    rich->text.len = 0;
    trim_cell((Str){text, len}, &from, &len);
    text[len] = '\0';
    return (Str){text + from, len - from};
}

static void on_string(void *context, const Element *element) {
    rich_text_mark(&((Loader *)context)->rich, element->name, true);
}

static void on_string_text(void *context, Str text) {
    RichText *rich = &((Loader *)context)->rich;
    if (rich->in_text)
        buf_add(&rich->text, text);
}

static void on_string_end(void *context, const char *name) {
    Loader *loader = context;
    rich_text_mark(&loader->rich, name, false);
    if (strcmp(name, "si") == 0)
        PUSH(loader->scratch, loader->book->strings, rich_text_take(&loader->rich, loader->arena));
}

static size_t read_plain_strings(void *context, const char *text) {
    Loader *loader = context;
    size_t done = 0, start = 0, from = 0, to = 0;
    for (size_t len; (len = xlsx_plain_string(text + done, &start)); done += len) {
        Str string = {text + done + start, len - start - strlen("</t></si>")};
        trim_cell(string, &from, &to);
        PUSH(loader->scratch, loader->book->strings,
             kept(loader->arena, str_slice(string, from, to)));
    }
    return done;
}

void xlsx_open(Workbook *book) {
    static const XmlHandler relationships = {.open = on_relationship},
                            sheets = {.open = on_workbook},
                            styles = {.open = on_style, .close = on_style_end},
                            strings = {on_string, on_string_text, on_string_end, "</si>",
                                       read_plain_strings};
    Archive *archive = &book->archive;
    Worker *worker = archive->worker;
    Loader loader = {
        .book = book, .arena = &worker->arena, .scratch = &worker->scratch, .folder = STR("")};
    archive_parse(archive, "_rels/.rels", &relationships, &loader);
    const char *main_part = loader.main;
    if (!main_part) {
        archive_damaged(archive, WORDS(workbook_lacks_main));
        return;
    }
    loader.folder = path_folder(str_of(main_part));
    Str links =
        str_of(format(loader.scratch, "_rels/%.*s.rels", STR_ARG(path_name(str_of(main_part)))));
    archive_parse(archive, path_join(loader.scratch, loader.folder, links), &relationships,
                  &loader);
    archive_parse(archive, main_part, &sheets, &loader);
    if (loader.styles)
        archive_parse(archive, loader.styles, &styles, &loader);
    if (loader.strings)
        archive_parse(archive, loader.strings, &strings, &loader);
    buf_free(&loader.rich.text);
}
