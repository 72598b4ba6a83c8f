/* Packs a JSON list, or JSON Lines, of objects that hold only single values. */
#include "validators/base/escapes.h"
#include "validators/base/unicode.h"
#include "validators/read/packing.h"
#include "validators/read/scan.h"

/* Beyond this many, telling that no name comes twice is left to the ordinary reader. */
enum { MOST_OTHER_NAMES = 32 };

typedef struct JsonPacking {
    const PackingPlan *plan;
    bool as_lines;
    size_t required_count;
} JsonPacking;

/* The object being scanned. Its functions return what follows, or NULL to give up. */
typedef struct Object {
    Arena *arena;
    const PackingPlan *plan;
    PackedRows *rows;
    size_t row;
    const char *start, *file_end;
    Str others[MOST_OTHER_NAMES];
    size_t other_count;
} Object;

/* A value, with its place in the file. */
typedef struct Scanned {
    PackedKind kind;
    int32_t payload;
    const char *start, *end;
} Scanned;

static const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

static const char *scan_escape(const char *at, Scanned *value) {
    int32_t point;
    char bytes[4] = {0};
    value->kind = PACKED_ESCAPED;
    if ((at = escape_read(at, &point)) && (point < 0xE0 || point > 0xFF))
        value->payload |= (int32_t)unusual_flag(utf8_encode(point, bytes));
    return at;
}

static const char *scan_string(const Object *object, const char *at, Scanned *value) {
    *value = (Scanned){PACKED_TEXT, VALUE_QUOTED, ++at, NULL};
    while (at && *(at = skip_usual(at, '"', '\\')) != '"') {
        if (*at == '\\') {
            at = scan_escape(at, value);
            continue;
        }
        size_t length = 0;
        int32_t point = at < object->file_end
                            ? utf8_next((Str){at, (size_t)(object->file_end - at)}, &length)
                            : -1;
        value->payload |= VALUE_UNUSUAL;
        at = point >= ' ' ? at + length : NULL;
    }
    value->end = at;
    return at ? at + 1 : NULL;
}

static const char *skip_digits(const char *at) {
    const char *start = at;
    while (*at >= '0' && *at <= '9')
        at++;
    return at > start ? at : NULL;
}

static const char *scan_number(const char *at, Scanned *value) {
    *value = (Scanned){.start = at};
    at += *at == '-';
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (at && *at == '.')
        at = skip_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    value->end = at;
    value->kind =
        at && read_digits(value->start, at, &value->payload) ? PACKED_DIGITS : PACKED_NUMERAL;
    return at;
}

static const char *scan_word(const char *at, Str word, Scanned meaning, Scanned *value) {
    *value = (Scanned){meaning.kind, meaning.payload, at, at + word.len};
    return memcmp(at, word.ptr, word.len) ? NULL : value->end;
}

static const char *scan_value(const Object *object, const char *at, Scanned *value) {
    switch (*at) {
    case '"': return scan_string(object, at, value);
    case 't': return scan_word(at, STR("true"), (Scanned){.kind = PACKED_BOOL, 1}, value);
    case 'f': return scan_word(at, STR("false"), (Scanned){.kind = PACKED_BOOL}, value);
    case 'n': return scan_word(at, STR("null"), (Scanned){.kind = PACKED_ABSENT}, value);
    default: return scan_number(at, value);
    }
}

/* Far into a long row, a cell is a value of its own. */
static Packed far_cell(const Object *object, size_t slot, const Scanned *scanned) {
    const char *text = object->rows->source->text.ptr;
    Span span = {object->rows->source->id, (uint32_t)(scanned->start - text),
                 (uint32_t)(scanned->end - text)};
    bool is_number = scanned->kind == PACKED_DIGITS || scanned->kind == PACKED_NUMERAL;
    Packed near = packed_make(is_number ? PACKED_NUMERAL : scanned->kind, 0, 0, scanned->payload);
    Value value = packed_unpack(object->rows, object->row, slot, near);
    value.start = span.start;
    value.end = span.end;
    if (value.kind == VALUE_TEXT || value.kind == VALUE_NUMERAL) {
        value.as.text = scanned->start;
        value.len = span.end - span.start;
    }
    if (scanned->kind == PACKED_ESCAPED)
        value = escapes_rewrite(object->arena, &value);
    return packed_pointer(arena_copy(object->arena, &value, sizeof value));
}

static bool take_other_name(Object *object, Str name) {
    for (size_t i = 0; i < object->other_count; i++)
        if (str_equal(object->others[i], name))
            return false;
    if (!object->plan->open || object->other_count == MOST_OTHER_NAMES)
        return false;
    object->others[object->other_count++] = name;
    return true;
}

/* *slot comes as the likeliest field, and leaves as the one named, or the width for none. */
static const char *scan_name(Object *object, const char *at, size_t *slot) {
    const Strs *fields = &object->plan->fields;
    Scanned scanned;
    if (*at != '"' || !(at = scan_string(object, at, &scanned)) || scanned.kind != PACKED_TEXT ||
        (scanned.payload & VALUE_UNUSUAL))
        return NULL;
    Str name = {scanned.start, (size_t)(scanned.end - scanned.start)};
    if (*slot >= fields->count || !str_equal(fields->items[*slot], name))
        for (*slot = 0; *slot < fields->count && !str_equal(fields->items[*slot], name);)
            ++*slot;
    bool is_new = *slot < fields->count ? !packed_get(object->rows, object->row, *slot)
                                        : take_other_name(object, name);
    at = skip_blanks(at);
    return is_new && *at == ':' ? skip_blanks(at + 1) : NULL;
}

static const char *scan_object(Object *object, const char *at, size_t required) {
    PackedRows *rows = object->rows;
    for (size_t slot = 0; slot < rows->width; slot++)
        packed_set(rows, object->row, slot, 0);
    object->start = at;
    object->other_count = 0;
    rows->lines[object->row].start = (uint32_t)(at - rows->source->text.ptr);
    size_t slot = 0;
    do {
        Scanned value;
        if (!(at = scan_name(object, skip_blanks(at + 1), &slot)) ||
            !(at = scan_value(object, at, &value)))
            return NULL;
        at = skip_blanks(at);
        if (slot == rows->width)
            continue;
        Packed cell = value.end - object->start < PACKED_PLACE_LIMIT
                          ? packed_make(value.kind, (size_t)(value.start - object->start),
                                        (size_t)(value.end - value.start), value.payload)
                          : far_cell(object, slot, &value);
        packed_set(rows, object->row, slot, cell);
        required -= object->plan->required[slot++];
    } while (*at == ',');
    rows->lines[object->row].end = (uint32_t)(at + 1 - rows->source->text.ptr);
    return *at == '}' && !required ? at + 1 : NULL;
}

/* Goes to the next row's brace, or to the end of the file. */
static const char *scan_between(const Object *object, const char *at, bool as_lines) {
    at = skip_blanks(at);
    if (as_lines)
        return *at == '{' || at == object->file_end ? at : NULL;
    if (*at != ',' && *at != ']')
        return NULL;
    const char *next = skip_blanks(at + 1);
    return (*at == ',' ? *next == '{' : next == object->file_end) ? next : NULL;
}

static void scan_objects(Worker *worker, const Packing *packing, Piece *piece) {
    const JsonPacking *json = packing->context;
    Str text = packing->rows->source->text;
    Object object = {.arena = &worker->arena,
                     .plan = json->plan,
                     .rows = packing->rows,
                     .row = piece->first,
                     .file_end = text.ptr + text.len};
    const char *at = piece->start;
    for (; at && at < piece->limit; object.row++)
        if ((at = scan_object(&object, at, json->required_count)))
            at = scan_between(&object, at, json->as_lines);
    piece->count = object.row - piece->first;
    piece->end = at;
}

Rows pack_json(Document *document, const PackingPlan *plan) {
    const Source *source = document->source;
    bool as_lines = source->format == FORMAT_JSON_LINES;
    JsonPacking json = {plan, as_lines, 0};
    for (size_t i = 0; i < plan->fields.count; i++)
        json.required_count += plan->required[i];
    const char *start = skip_blanks(source->text.ptr + source_bom(source));
    if (!as_lines && *start != '[')
        return (Rows){0};
    start = as_lines ? start : skip_blanks(start + 1);
    Packing packing = {.mark = '{', .scan = scan_objects, .context = &json};
    if (*start != '{' ||
        !packing_run(document->worker, &packing, source, plan->fields.count, start))
        return (Rows){0};
    for (size_t slot = 0; slot < packing.rows->width; slot++)
        packing.rows->columns[slot].digits.kind = VALUE_NUMERAL;
    return (Rows){.packed = packing.rows, .count = packing.rows->count};
}
