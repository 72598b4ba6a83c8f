/* What is known of a value before it is computed. */
#ifndef PROVE_RANGE_H
#define PROVE_RANGE_H

#include "compiler/prove/shape.h"

/* Both ends are included. Empty when low > high. */
typedef struct Interval {
    int64_t low, high;
} Interval;

enum { DICE_COUNT, DICE_FACES, DICE_MODIFIER, DICE_MIN, DICE_MAX, DICE_PARTS };

/* A range without values that cannot be absent either belongs to code that never runs, or that
   rests on a fault already reported. Nothing more is reported about it. */
typedef struct Range {
    /* A scaled number, a bool, or the id of a row or a member. 0..0 for a value of another type. */
    Interval values;
    bool nonzero;        /* 0 is left out, though it lies between the ends */
    bool absent;         /* may be absent, or a look-up that finds nothing */
    size_t id_count;     /* of the table or the enum; 0 for another type */
    const uint64_t *ids; /* a bit for each possible id; NULL for all those in `values` */
    Interval dice[DICE_PARTS];
} Range;

/* The integer that stands for a number, bool, row or member; 0 for other values. */
int64_t value_integer(const Value *value);
Value value_of_integer(const Type *type, int64_t integer);

Range range_none(void);
Range range_between(int64_t low, int64_t high);
/* Every value of the type, whatever its bounds. */
Range range_of_type(const Type *type);
Range range_of_value(const Type *type, const Value *value);

bool range_is_empty(const Range *range);
bool range_is_impossible(const Range *range);
/* Has one value, though it may also be absent. */
bool range_is_single(const Range *range);
bool range_has(const Range *range, int64_t value);
bool range_within(const Range *range, int64_t low, int64_t high);
/* How many integers lie between the ends; UINT64_MAX when all do. */
uint64_t range_span(const Range *range);
bool range_same(const Range *a, const Range *b);
/* Whether `a` allows all that `b` does. */
bool range_covers(const Range *a, const Range *b);

Range range_meet(Arena *arena, const Range *a, const Range *b);
Range range_join(Arena *arena, const Range *a, const Range *b);
Range range_without(Arena *arena, const Range *range, int64_t value);
/* A copy that shares no memory with the original. */
Range range_kept(Arena *arena, Range range);

/* Collects the range of many values. */
typedef struct Gather {
    const Type *type;
    Range range;
    uint64_t *ids;
} Gather;

Gather gather_begin(Arena *arena, const Type *type);
void gather_add(Gather *gather, const Value *value);

/* "-5..5", or "3". */
const char *range_text(Arena *arena, const Range *range, int scale);

#endif
