#include "compiler/odds/value_set.h"

#include <stdlib.h>

#include "validators/rules/exact.h"

typedef struct ValueSlot {
    uint32_t hash, number; /* from 1; 0 is an empty slot */
} ValueSlot;

static int order_of(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

int value_order(const Value *a, const Value *b) {
    if (a->kind != b->kind)
        return order_of(a->kind, b->kind);
    switch ((ValueKind)a->kind) {
    case VALUE_ABSENT: return is_missed(b) - is_missed(a);
    case VALUE_BAD:
    case VALUE_NUMERAL:
    case VALUE_OBJECT: break;
    case VALUE_TEXT: return str_compare(value_text(a), value_text(b));
    case VALUE_EXACT: return exact_compare(a, b);
    case VALUE_ENUM:
    case VALUE_ROW: return order_of(a->len, b->len);
    case VALUE_LIST:
    case VALUE_RECORD:
        for (size_t i = 0; i < a->len && i < b->len; i++) {
            int order = value_order(&a->as.items[i], &b->as.items[i]);
            if (order)
                return order;
        }
        return order_of(a->len, b->len);
    case VALUE_BOOL:
    case VALUE_NUMBER:
    case VALUE_DICE:
    case VALUE_FORMULA: /* by address, like a pattern */
    case VALUE_PATTERN: return order_of(a->as.integer, b->as.integer);
    }
    return 0;
}

static int by_order(const void *a, const void *b) {
    return value_order(a, b);
}

void values_sort(Value *values, size_t count) {
    if (count > 1)
        qsort(values, count, sizeof *values, by_order);
}

static uint64_t hash_of(Eval *eval, const Value *value) {
    uint64_t hash = 0;
    switch ((ValueKind)value->kind) {
    case VALUE_EXACT:
        return hash_mix(hash_mix(0, mpz_get_ui(mpq_numref(value->as.exact->fraction))),
                        mpz_get_ui(mpq_denref(value->as.exact->fraction)));
    case VALUE_LIST:
    case VALUE_RECORD:
        eval->steps += value->len / 4;
        for (size_t i = 0; i < value->len; i++)
            hash = hash_mix(hash + 1, hash_of(eval, &value->as.items[i]));
        return hash;
    case VALUE_TEXT: eval->steps += value->len / 64; return value_hash(value);
    case VALUE_ABSENT:
    case VALUE_BAD: return 0;
    case VALUE_FORMULA:
    case VALUE_PATTERN: return hash_mix(0, (uint64_t)value->as.integer);
    case VALUE_BOOL:
    case VALUE_NUMERAL:
    case VALUE_OBJECT:
    case VALUE_NUMBER:
    case VALUE_DICE:
    case VALUE_ENUM:
    case VALUE_ROW: break;
    }
    return value_hash(value);
}

static void grow(ValueSet *set) {
    size_t old_slots = 2 * set->capacity;
    set->capacity = set->capacity ? 2 * set->capacity : 8;
    set->values = heap_resize(set->values, set->capacity * sizeof(Value));
    size_t mask = 2 * set->capacity - 1, bytes = (mask + 1) * sizeof(ValueSlot);
    ValueSlot *slots = memset(heap_resize(NULL, bytes), 0, bytes);
    for (size_t i = 0; i < old_slots; i++) {
        if (!set->slots[i].number)
            continue;
        size_t at = set->slots[i].hash & mask;
        while (slots[at].number)
            at = (at + 1) & mask;
        slots[at] = set->slots[i];
    }
    free(set->slots);
    set->slots = slots;
}

/* The value's slot, or the empty one where it would go. */
static ValueSlot *slot_for(const ValueSet *set, uint32_t hash, const Value *value) {
    size_t mask = 2 * set->capacity - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        ValueSlot *slot = &set->slots[at];
        if (!slot->number ||
            (slot->hash == hash && value_order(&set->values[slot->number - 1], value) == 0))
            return slot;
    }
}

size_t value_set_add(ValueSet *set, Eval *eval, const Value *value) {
    if (set->count == set->capacity)
        grow(set);
    uint32_t hash = (uint32_t)hash_of(eval, value);
    ValueSlot *slot = slot_for(set, hash, value);
    if (!slot->number) {
        set->values[set->count++] = *value;
        *slot = (ValueSlot){hash, (uint32_t)set->count};
    }
    return slot->number - 1;
}

int64_t value_set_find(const ValueSet *set, Eval *eval, const Value *value) {
    if (!set->count)
        return NOT_FOUND;
    return (int64_t)slot_for(set, (uint32_t)hash_of(eval, value), value)->number - 1;
}

void value_set_free(ValueSet *set) {
    free(set->values);
    free(set->slots);
    *set = (ValueSet){0};
}
