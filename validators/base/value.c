#include "validators/base/value.h"

_Static_assert(sizeof(Value) <= 24, "peak memory rests on the size of a value");

Value *value_member(const Value *object, Str name) {
    for (size_t i = 0; object->kind == VALUE_OBJECT && i < object->len; i++)
        if (str_equal(value_text(&object->as.items[2 * i]), name))
            return &object->as.items[2 * i + 1];
    return NULL;
}

Value value_deep_copy(Arena *arena, const Value *value) {
    Value copy = *value;
    if (value->kind != VALUE_LIST && value->kind != VALUE_OBJECT)
        return copy;
    size_t count = value->kind == VALUE_LIST ? value->len : 2 * (size_t)value->len;
    copy.as.items = arena_alloc(arena, count * sizeof(Value));
    for (size_t i = 0; i < count; i++)
        copy.as.items[i] = value_deep_copy(arena, &value->as.items[i]);
    return copy;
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
