/* Finds a table's rows in a JSON document. */
#include "validators/base/rewrite.h"
#include "validators/base/suggest.h"
#include "validators/base/unicode.h"
#include "validators/read/encoding.h"
#include "validators/read/format.h"
#include "validators/read/json.h"

static const Rows NO_ROWS = {.broken = true};

static Span opening(const Value *value) {
    Span span = value_outer_span(value);
    if (value->kind == VALUE_LIST || value->kind == VALUE_OBJECT)
        span.end = MIN(span.end, span.start + 1);
    return span;
}

static Str name_at(Worker *worker, const Value *object, size_t pair) {
    Value name = object->as.items[2 * pair];
    if (name.flags & VALUE_UNUSUAL)
        name = text_nfc(&worker->arena, &name);
    return value_text(&name);
}

static Value *step_into(Worker *worker, const Value *object, Str name) {
    Value *found = NULL;
    size_t count = object->kind == VALUE_OBJECT ? object->len : 0;
    Str *names = NEW_ARRAY(&worker->arena, Str, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = name_at(worker, object, i);
        if (!str_equal(names[i], name))
            continue;
        if (found) {
            Finding *finding =
                report_printf(worker, RULE_DUPLICATE_FIELD, value_span(&object->as.items[2 * i]),
                              "field %s appears twice", text_quote(&worker->arena, name));
            add_note_printf(worker, finding, value_span(found - 1), "first here");
            return NULL;
        }
        found = &object->as.items[2 * i + 1];
    }
    if (found || object->kind == VALUE_BAD)
        return found;
    Finding *finding = report_printf(worker, RULE_MISSING_FIELD, opening(object),
                                     "the rules expect the rows under %s, which is not here",
                                     text_quote(&worker->arena, name));
    Suggestion near = closest_name(worker, name, names, count);
    if (near.found)
        add_help_printf(worker, finding, "the file has %s", text_quote(&worker->arena, near.name));
    return NULL;
}

static Value *descend(Worker *worker, Value *value, Str path) {
    while (value && path.len) {
        ptrdiff_t dot = value->kind == VALUE_OBJECT && value_member(value, path)
                            ? -1
                            : str_find(path, STR("."));
        value = step_into(worker, value, dot < 0 ? path : str_slice(path, 0, (size_t)dot));
        path = str_slice(path, dot < 0 ? path.len : (size_t)dot + 1, path.len);
    }
    return value;
}

/* A row may repeat its key in a field of its own, if the two agree. */
static Value keyed_row(Worker *worker, Value key, Value row, Str key_field) {
    if (row.kind != VALUE_OBJECT)
        return row;
    const Value *own = value_member(&row, key_field);
    if (own) {
        bool has_text = own->kind == VALUE_TEXT || own->kind == VALUE_NUMERAL;
        if (has_text && !str_equal(value_text(own), value_text(&key))) {
            Finding *finding = report_printf(worker, RULE_AMBIGUOUS_VALUE, value_span(own),
                                             "this row is filed under %s but calls itself %s",
                                             text_quote(&worker->arena, value_text(&key)),
                                             text_quote(&worker->arena, value_text(own)));
            add_note_printf(worker, finding, value_span(&key), "filed here");
        }
        return row;
    }
    Value *items = NEW_ARRAY(&worker->arena, Value, 2 * (size_t)row.len + 2);
    items[0] = value_of_text(key_field, value_span(&key));
    items[1] = key;
    items[1].flags |= VALUE_CELL; /* JSON can only write a numeric key in quotes */
    memcpy(items + 2, row.as.items, 2 * (size_t)row.len * sizeof *items);
    row.as.items = items;
    row.len++;
    return row;
}

Rows keyed_rows(Worker *worker, const Value *object, Str key_field) {
    if (object->kind != VALUE_OBJECT) {
        report_printf(worker, RULE_WRONG_TYPE, opening(object),
                      "the table is declared `keyed`, so this must be an object of rows");
        return NO_ROWS;
    }
    Rows rows = {.items = NEW_ARRAY(&worker->arena, Value, object->len)};
    for (const Value *pair = object->as.items; pair < object->as.items + 2 * (size_t)object->len;
         pair += 2)
        if (!str_is(value_text(pair), "$schema"))
            rows.items[rows.count++] = keyed_row(worker, pair[0], pair[1], key_field);
    return rows;
}

static Rows read_dialect(Worker *worker, Source *source, const ReadRequest *request,
                         JsonDialect dialect) {
    if (!decode_unicode(worker, source))
        return NO_ROWS;
    bool broken = false;
    Value document = json_parse(worker, source, dialect, &broken);
    Value *value =
        descend(worker, arena_copy(&worker->arena, &document, sizeof document), request->under);
    if (!value || value->kind == VALUE_BAD)
        return NO_ROWS;
    Rows rows = request->keyed              ? keyed_rows(worker, value, request->key_field)
                : value->kind == VALUE_LIST ? (Rows){.items = value->as.items, .count = value->len}
                                            : (Rows){.items = value, .count = 1};
    rows.broken |= broken;
    return rows;
}

Rows read_json(Worker *worker, Source *source, const ReadRequest *request) {
    return read_dialect(worker, source, request, JSON_STRICT);
}

Rows read_jsonc(Worker *worker, Source *source, const ReadRequest *request) {
    return read_dialect(worker, source, request, JSON_WITH_COMMENTS);
}

Rows read_json_lines(Worker *worker, Source *source, const ReadRequest *request) {
    return read_dialect(worker, source, request, JSON_LINES);
}
