/* Numbers distinct values of any kind from 0, in the order they first come. */
#ifndef ODDS_VALUE_SET_H
#define ODDS_VALUE_SET_H

#include "validators/rules/eval.h"

/* Lives on the heap; a zeroed set is empty. What a value points to is not copied. */
typedef struct ValueSet {
    Value *values;
    size_t count, capacity;
    struct ValueSlot *slots; /* twice the capacity */
} ValueSet;

/* The outcome in which a look-up has failed, on its way up to the `has` or `??` that forgives it.
   Unlike a plain absent value, no list, loop or `let` takes it in. */
static inline Value missed_value(void) {
    return (Value){.kind = VALUE_ABSENT, .len = 2};
}
static inline bool is_missed(const Value *value) {
    return value->kind == VALUE_ABSENT && value->len == 2;
}

/* The value's number, which is the old count if it is new. Reading a long value costs steps. */
size_t value_set_add(ValueSet *set, Eval *eval, const Value *value);
/* The value's number, or NOT_FOUND. */
int64_t value_set_find(const ValueSet *set, Eval *eval, const Value *value);
void value_set_free(ValueSet *set);

/* Absent first; then numbers by size, members and rows by position, text bytewise, and lists item
   by item. Zero only for values that no expression can tell apart. */
int value_order(const Value *a, const Value *b);
void values_sort(Value *values, size_t count);

#endif
