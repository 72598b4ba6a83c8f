#include "validators/base/value.h"

_Static_assert(sizeof(Value) <= 24, "peak memory rests on the size of a value");

Span value_outer_span(const Value *value) {
    uint32_t quote = value->flags & VALUE_QUOTED ? 1 : 0;
    return (Span){value->source, value->start - quote, value->end + quote};
}

Value value_moved(Value value, Span span) {
    Value moved = value_at(value.kind, span);
    moved.len = value.len;
    moved.as = value.as;
    if (value.flags & VALUE_DERIVED)
        moved.as.text = value.as.derived->text;
    return moved;
}

Value value_bool(bool truth, Span span) {
    Value value = value_at(VALUE_BOOL, span);
    value.as.integer = truth;
    return value;
}

Value value_number(int64_t scaled, int scale, Span span) {
    Value value = value_at(VALUE_NUMBER, span);
    value.as.integer = scaled;
    value.len = (uint32_t)scale;
    return value;
}

Value value_of_text(Str text, Span span) {
    Value value = value_at(VALUE_TEXT, span);
    value.as.text = text.ptr ? text.ptr : "";
    value.len = (uint32_t)text.len;
    return value;
}

Value value_of_items(ValueKind kind, Value *items, size_t count, Span span) {
    Value value = value_at(kind, span);
    value.as.items = items;
    value.len = (uint32_t)count;
    return value;
}

Value *value_member(const Value *object, Str name) {
    for (size_t i = 0; object->kind == VALUE_OBJECT && i < object->len; i++)
        if (str_equal(value_text(&object->as.items[2 * i]), name))
            return &object->as.items[2 * i + 1];
    return NULL;
}

bool value_equal(const Value *a, const Value *b) {
    if (a->kind != b->kind || a->len != b->len)
        return false;
    switch ((ValueKind)a->kind) {
    case VALUE_ABSENT: return true;
    case VALUE_TEXT:
    case VALUE_NUMERAL: return str_equal(value_text(a), value_text(b));
    case VALUE_LIST:
    case VALUE_RECORD:
        for (size_t i = 0; i < a->len; i++)
            if (!value_equal(&a->as.items[i], &b->as.items[i]))
                return false;
        return true;
    case VALUE_BOOL:
    case VALUE_NUMBER:
    case VALUE_DICE: /* four 16-bit fields, which fill the integer */
        return a->as.integer == b->as.integer;
    case VALUE_ENUM: return a->as.enumeration == b->as.enumeration;
    case VALUE_ROW: return a->as.table == b->as.table;
    case VALUE_BAD:
    case VALUE_OBJECT:
    case VALUE_FORMULA:
    case VALUE_PATTERN:
    case VALUE_EXACT: break;
    }
    return false;
}

uint64_t value_hash(const Value *value) {
    uint64_t hash = value->len;
    switch ((ValueKind)value->kind) {
    case VALUE_TEXT:
    case VALUE_NUMERAL: return str_hash(value_text(value));
    case VALUE_LIST:
    case VALUE_RECORD:
        for (size_t i = 0; i < value->len; i++)
            hash = hash_mix(hash, value_hash(&value->as.items[i]));
        return hash;
    case VALUE_BOOL:
    case VALUE_NUMBER:
    case VALUE_DICE: return hash_mix(0, (uint64_t)value->as.integer);
    case VALUE_ABSENT:
    case VALUE_BAD:
    case VALUE_OBJECT:
    case VALUE_ENUM:
    case VALUE_ROW:
    case VALUE_FORMULA:
    case VALUE_PATTERN:
    case VALUE_EXACT: break;
    }
    return hash_mix(0, hash);
}
