#include "compiler/prove/range.h"

#include "validators/base/number.h"

enum { WORD_BITS = 64 };

int64_t value_integer(const Value *value) {
    if (value->kind == VALUE_ROW || value->kind == VALUE_ENUM)
        return value->len;
    return value->kind == VALUE_NUMBER || value->kind == VALUE_BOOL ? value->as.integer : 0;
}

Value value_of_integer(const Type *type, int64_t integer) {
    Span nowhere = {0};
    if (type->kind == TYPE_ROW)
        return row_value(type->ref.table, (size_t)integer);
    if (type->kind == TYPE_BOOL)
        return value_bool(integer != 0, nowhere);
    if (type->kind == TYPE_NUMBER)
        return value_number(integer, scale_of(type), nowhere);
    Value member = value_at(VALUE_ENUM, nowhere);
    member.len = (uint32_t)integer;
    member.as.enumeration = type->enumeration;
    return member;
}

static size_t word_count(size_t id_count) {
    return (id_count + WORD_BITS - 1) / WORD_BITS;
}

static void set_id(uint64_t *ids, int64_t id) {
    ids[id / WORD_BITS] |= (uint64_t)1 << (id % WORD_BITS);
}

static size_t id_count_of(const Type *type) {
    if (type->kind == TYPE_ENUM)
        return type->enumeration->members.count;
    return type->kind == TYPE_ROW ? type->ref.table->row_count : 0;
}

Range range_none(void) {
    return range_between(INT64_MAX, INT64_MIN);
}

Range range_between(int64_t low, int64_t high) {
    return (Range){.values = {low, high}};
}

Range range_of_type(const Type *type) {
    Range range = range_between(0, type->kind == TYPE_BOOL);
    if (type->kind == TYPE_NUMBER) {
        range.values = (Interval){INT64_MIN, INT64_MAX};
    } else if (type->kind == TYPE_DICE) {
        int64_t most = RULEC_DICE_MAX_MODIFIER, count = RULEC_DICE_MAX_COUNT;
        range.dice[DICE_COUNT] = (Interval){0, count};
        range.dice[DICE_FACES] = (Interval){1, RULEC_DICE_MAX_FACES};
        range.dice[DICE_MODIFIER] = (Interval){-most, most};
        range.dice[DICE_MIN] = (Interval){-count - most, count + most};
        range.dice[DICE_MAX] = (Interval){-most, count * RULEC_DICE_MAX_FACES + most};
    } else if (type_is_scalar(type) && type->kind != TYPE_BOOL) {
        range.id_count = id_count_of(type);
        range.values.high = (int64_t)range.id_count - 1;
    }
    return range;
}

Range range_of_value(const Type *type, const Value *value) {
    if (!value_known(value)) {
        Range range = range_none();
        range.absent = value->kind == VALUE_ABSENT;
        return range;
    }
    /* A reference into a broken table stays a key. */
    if (type->kind == TYPE_ROW && type_is_scalar(type) && value->kind != VALUE_ROW)
        return range_none();
    int64_t integer = type_is_scalar(type) ? value_integer(value) : 0;
    Range range = range_between(integer, integer);
    range.id_count = id_count_of(type);
    if (value->kind == VALUE_DICE) {
        const rulec_dice *dice = &value->as.dice;
        int64_t parts[DICE_PARTS] = {[DICE_COUNT] = dice->count,
                                     [DICE_FACES] = dice->faces,
                                     [DICE_MODIFIER] = dice->modifier,
                                     [DICE_MIN] = rulec_dice_min(dice),
                                     [DICE_MAX] = rulec_dice_max(dice)};
        for (size_t i = 0; i < DICE_PARTS; i++)
            range.dice[i] = (Interval){parts[i], parts[i]};
    }
    return range;
}

bool range_is_empty(const Range *range) {
    return range->values.low > range->values.high;
}

bool range_is_impossible(const Range *range) {
    return range_is_empty(range) && !range->absent;
}

bool range_is_single(const Range *range) {
    return range->values.low == range->values.high;
}

bool range_has(const Range *range, int64_t value) {
    if (value < range->values.low || value > range->values.high || (range->nonzero && !value))
        return false;
    return !range->ids || (range->ids[value / WORD_BITS] >> (value % WORD_BITS) & 1);
}

bool range_within(const Range *range, int64_t low, int64_t high) {
    return range_is_empty(range) || (range->values.low >= low && range->values.high <= high);
}

uint64_t range_span(const Range *range) {
    if (range_is_empty(range))
        return 0;
    uint64_t last = (uint64_t)range->values.high - (uint64_t)range->values.low;
    return last == UINT64_MAX ? last : last + 1;
}

bool range_same(const Range *a, const Range *b) {
    if (range_is_empty(a) && range_is_empty(b))
        return a->absent == b->absent;
    return a->values.low == b->values.low && a->values.high == b->values.high &&
           a->nonzero == b->nonzero && a->absent == b->absent && a->ids == b->ids;
}

bool range_covers(const Range *a, const Range *b) {
    if (b->absent && !a->absent)
        return false;
    if (range_is_empty(b))
        return true;
    bool covers =
        range_within(b, a->values.low, a->values.high) && (!range_has(b, 0) || range_has(a, 0));
    for (size_t i = 0; i < DICE_PARTS; i++)
        covers &= a->dice[i].low <= b->dice[i].low && a->dice[i].high >= b->dice[i].high;
    for (int64_t id = b->values.low; covers && a->ids && id <= b->values.high; id++)
        covers = !range_has(b, id) || range_has(a, id);
    return covers;
}

/* Moves each end onto a value that the range has. */
static Range tightened(Range range) {
    while (!range_is_empty(&range) && !range_has(&range, range.values.low))
        range.values.low++;
    while (!range_is_empty(&range) && !range_has(&range, range.values.high))
        range.values.high--;
    range.nonzero = range.nonzero && range.values.low < 0 && range.values.high > 0;
    return range;
}

/* `a` itself when it loses nothing, which is how range_same can tell. */
static const uint64_t *common_ids(Arena *arena, const Range *a, const Range *b) {
    if (!a->ids || !b->ids || a->ids == b->ids)
        return a->ids ? a->ids : b->ids;
    size_t words = word_count(a->id_count), same = 0;
    while (same < words && !(a->ids[same] & ~b->ids[same]))
        same++;
    if (same == words)
        return a->ids;
    uint64_t *ids = NEW_ARRAY(arena, uint64_t, words);
    for (size_t i = 0; i < words; i++)
        ids[i] = a->ids[i] & b->ids[i];
    return ids;
}

static Interval overlap(Interval a, Interval b) {
    return (Interval){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static Interval hull(Interval a, Interval b) {
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

Range range_meet(Arena *arena, const Range *a, const Range *b) {
    Range range = {.values = overlap(a->values, b->values),
                   .nonzero = a->nonzero || b->nonzero,
                   .absent = a->absent && b->absent,
                   .id_count = MAX(a->id_count, b->id_count)};
    if (range_is_empty(&range))
        return range;
    range.ids = common_ids(arena, a, b);
    for (size_t i = 0; i < DICE_PARTS; i++)
        range.dice[i] = overlap(a->dice[i], b->dice[i]);
    return tightened(range);
}

/* The join, without its set of ids. */
static Range widened(const Range *a, const Range *b) {
    Range range = range_is_empty(a) ? *b : *a;
    range.absent = a->absent || b->absent;
    if (range_is_empty(a) || range_is_empty(b))
        return range;
    range.values = hull(a->values, b->values);
    range.nonzero =
        range.values.low < 0 && range.values.high > 0 && !range_has(a, 0) && !range_has(b, 0);
    range.ids = NULL;
    for (size_t i = 0; i < DICE_PARTS; i++)
        range.dice[i] = hull(a->dice[i], b->dice[i]);
    return range;
}

static void add_ids(uint64_t *ids, const Range *range) {
    for (int64_t id = range->values.low; id <= range->values.high; id++)
        if (range_has(range, id))
            set_id(ids, id);
}

static bool spans(const Range *a, const Range *b) {
    return !a->ids && range_within(b, a->values.low, a->values.high);
}

Range range_join(Arena *arena, const Range *a, const Range *b) {
    Range range = widened(a, b);
    if (!range.id_count || range_is_empty(a) || range_is_empty(b) || spans(a, b) || spans(b, a))
        return range;
    uint64_t *ids = NEW_ARRAY(arena, uint64_t, word_count(range.id_count));
    add_ids(ids, a);
    add_ids(ids, b);
    range.ids = ids;
    return range;
}

Range range_without(Arena *arena, const Range *range, int64_t value) {
    Range rest = *range;
    if (!range_has(range, value))
        return rest;
    if (range_is_single(range)) {
        rest.values = range_none().values;
    } else if (value == range->values.low) {
        rest.values.low++;
    } else if (value == range->values.high) {
        rest.values.high--;
    } else if (range->id_count) {
        uint64_t *ids = NEW_ARRAY(arena, uint64_t, word_count(range->id_count));
        add_ids(ids, range);
        ids[value / WORD_BITS] &= ~((uint64_t)1 << (value % WORD_BITS));
        rest.ids = ids;
    } else if (!value) {
        rest.nonzero = true;
    }
    return tightened(rest);
}

Range range_kept(Arena *arena, Range range) {
    if (range.ids)
        range.ids = arena_copy(arena, range.ids, word_count(range.id_count) * sizeof *range.ids);
    return range;
}

Gather gather_begin(Arena *arena, const Type *type) {
    Gather gather = {.type = type, .range = range_none()};
    if (id_count_of(type))
        gather.ids = NEW_ARRAY(arena, uint64_t, word_count(id_count_of(type)));
    return gather;
}

void gather_add(Gather *gather, const Value *value) {
    Range *range = &gather->range;
    /* This runs for every row of a table, so the usual case is kept short. */
    bool is_plain = value->kind == VALUE_NUMBER || value->kind == VALUE_ROW;
    int64_t integer = value_integer(value);
    if (is_plain && integer >= 0 && range->values.low >= 0 && !range_is_empty(range)) {
        range->values = hull(range->values, (Interval){integer, integer});
    } else {
        Range one = range_of_value(gather->type, value);
        *range = widened(range, &one);
        if (range_is_empty(&one))
            return;
    }
    if (gather->ids) {
        set_id(gather->ids, integer);
        range->ids = gather->ids;
    }
}

const char *range_text(Arena *arena, const Range *range, int scale) {
    const char *low = number_text(arena, range->values.low, scale);
    if (range_is_single(range))
        return low;
    return format(arena, "%s..%s", low, number_text(arena, range->values.high, scale));
}
