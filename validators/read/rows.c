/* What happens to each row, whatever its format: `where`, and the fields that come from its path.
 */
#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/base/suggest.h"
#include "validators/base/unicode.h"
#include "validators/read/cell.h"
#include "validators/read/format.h"
#include "validators/read/scan.h"

/* It has no place of its own in the file. */
static Value path_value(Arena *arena, Str text, uint32_t source) {
    if (utf8_valid_length(text) < text.len) {
        Buf valid = {0};
        buf_add_valid(&valid, text);
        text = buf_finish(&valid, arena);
    }
    Value value = value_of_text(text, (Span){source, 0, 0});
    value.flags = (VALUE_CELL | CELL_DECIMAL_POINT | unusual_flag(text)) & 0x7F;
    return value;
}

/* A cell that is no number is left for its own table to report. */
static bool same_number(Worker *worker, Value value, Str numeral) {
    const char *point = memchr(numeral.ptr, '.', numeral.len);
    int scale = point ? (int)MIN(numeral.ptr + numeral.len - point - 1, 18) : 0;
    if (value.kind == VALUE_TEXT && (value.flags & VALUE_CELL)) {
        size_t before = worker->findings.count;
        cell_as_number(worker, &value, (NumberWanted){scale, INT64_MIN, INT64_MAX});
        worker->findings.count = before;
    }
    int64_t found = 0, wanted = 0;
    return value.kind == VALUE_NUMERAL &&
           number_parse(value_text(&value), scale, &found) == NUMBER_OK &&
           number_parse(numeral, scale, &wanted) == NUMBER_OK && found == wanted;
}

static bool equals_literal(Worker *worker, Value value, const Value *literal) {
    if (literal->kind == VALUE_NUMERAL)
        return same_number(worker, value, value_text(literal));
    if (value.kind == VALUE_TEXT && (value.flags & VALUE_UNUSUAL))
        value = text_nfc(&worker->arena, &value);
    if (literal->kind == VALUE_BOOL && value.kind == VALUE_TEXT && (value.flags & VALUE_CELL))
        cell_as_bool(worker, &value);
    return value_equal(&value, literal);
}

static Value *member_composed(Worker *worker, const Value *row, Str name) {
    Value *found = value_member(row, name);
    for (size_t i = 0; !found && row->kind == VALUE_OBJECT && i < row->len; i++) {
        Value *pair = &row->as.items[2 * i];
        Value composed = pair->flags & VALUE_UNUSUAL ? text_nfc(&worker->arena, pair) : *pair;
        found = str_equal(value_text(&composed), name) ? pair + 1 : NULL;
    }
    return found;
}

static void note_near_value(Worker *worker, const Value *value, const Value *literal, Rows *rows) {
    enum { MOST_TRIED = 1000 };
    if (rows->kept || rows->near_literal.len || rows->tested > MOST_TRIED ||
        value->kind != VALUE_TEXT || literal->kind != VALUE_TEXT)
        return;
    Str text = value_text(value);
    if (closest_name(worker, value_text(literal), &text, 1).found)
        rows->near_literal = text;
}

bool row_is_wanted(Worker *worker, const ReadRequest *request, const Value *row, Rows *rows) {
    bool wanted = true, has_all = true, is_unsure = false;
    EACH (filter, request->from.filters) {
        Str name = value_text(&filter->field);
        const PathField *filled = path_field(request->filled, name);
        Value from_path = filled ? path_value(&worker->arena, filled->text, 0) : (Value){0};
        const Value *value = filled ? &from_path : member_composed(worker, row, name);
        has_all &= value || filter->is_default;
        rows->broken |= value && value->kind == VALUE_BAD;
        bool is_given = value && value->kind != VALUE_ABSENT;
        wanted &= is_given ? equals_literal(worker, *value, &filter->literal)
                           : request->is_overlay || filter->is_default;
        is_unsure |= !is_given && !filter->is_default;
        if (filter == request->from.filters.items && !wanted && is_given)
            note_near_value(worker, value, &filter->literal, rows);
    }
    if (wanted && is_unsure)
        PUSH(&worker->arena, rows->unsure, rows->kept);
    rows->tested++;
    rows->kept += wanted;
    rows->has_filter_fields |= has_all;
    return wanted;
}

void give_field(Worker *worker, Value *row, Str name, Value value) {
    if (row->kind != VALUE_OBJECT)
        return;
    Value *own = value_member(row, name);
    if (!own) {
        Value *items = arena_alloc(&worker->arena, (2 * (size_t)row->len + 2) * sizeof *items);
        items[0] = value_of_text(name, value_span(&value));
        items[1] = value;
        if (row->len)
            memcpy(items + 2, row->as.items, 2 * (size_t)row->len * sizeof *items);
        row->as.items = items;
        row->len++;
    } else if (own->kind == VALUE_ABSENT) {
        *own = value;
    } else if (own->kind == VALUE_TEXT || own->kind == VALUE_NUMERAL) {
        Value given = text_nfc(&worker->arena, &value), held = text_nfc(&worker->arena, own);
        if (str_equal(value_text(&held), value_text(&given)))
            return;
        Finding *finding = report(
            worker, RULE_AMBIGUOUS_VALUE, value_span(own),
            SAY(filed_under_another_name, QUOTED(value_text(&value)), QUOTED(value_text(own))));
        if (value.end)
            add_note(worker, finding, value_span(&value), SAY(filed_here));
    }
}

static void drop_field(Worker *worker, Value *row, Str name) {
    Value *value = member_composed(worker, row, name);
    if (!value)
        return;
    Value *end = row->as.items + 2 * (size_t)row->len--;
    memmove(value - 1, value + 1, (size_t)(end - value - 1) * sizeof *value);
}

void finish_row(Worker *worker, const ReadRequest *request, Value *row) {
    EACH (field, request->filled)
        give_field(worker, row, field->name, path_value(&worker->arena, field->text, row->source));
    EACH (filter, request->from.filters)
        if (request->outline && !map_get(&request->outline->fields, value_text(&filter->field)))
            drop_field(worker, row, value_text(&filter->field));
}

Rows rows_lacking(Worker *worker, const ReadRequest *request) {
    if (!request->may_lack_rows)
        return (Rows){.broken = true};
    return (Rows){.lacking = worker->findings.items[--worker->findings.count]};
}
