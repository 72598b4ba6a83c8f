/* Follows a condition down to its operands, narrowing each. The functions that return a bool give
   false on reaching a contradiction. */
#include "compiler/prove/walk.h"
#include "validators/base/number.h"

/* The most terms that one condition narrows. Stopping early loses precision, never safety. */
enum { NARROWING_FUEL = 400 };
/* The most rows that a hasty walk scans for one condition. */
enum { HASTY_ROWS = 256 };

static bool narrow(ProofWalk *walk, Term *term, Range limit);

Knowledge knowledge_mark(const ProofWalk *walk) {
    return (Knowledge){walk->trail.count, walk->conditions.count};
}

void forget_since(ProofWalk *walk, Knowledge mark) {
    while (walk->trail.count > mark.trail) {
        const Fact *before = &walk->trail.items[--walk->trail.count];
        before->term->known = before->range;
        before->term->contents = before->contents;
    }
    walk->conditions.count = mark.conditions;
    walk->epoch++;
}

void learn(ProofWalk *walk, Term *term, Range range) {
    PUSH(walk->arena, walk->trail, (Fact){term, term->known, term->contents});
    term->known = range_meet(walk->arena, &term->known, &range);
    term->estimate = range_meet(walk->arena, &term->estimate, &range);
}

void learn_contents(ProofWalk *walk, Term *term, const Values *contents) {
    learn(walk, term, term->known);
    term->contents = contents;
    walk->epoch++;
}

static bool narrow_to(ProofWalk *walk, Term *term, int64_t low, int64_t high) {
    return narrow(walk, term, range_between(low, high));
}

static bool narrow_truth(ProofWalk *walk, Term *term, bool truth) {
    return narrow_to(walk, term, truth, truth);
}

static bool narrow_without(ProofWalk *walk, Term *term, int64_t value) {
    Range range = estimate(walk, term);
    return narrow(walk, term, range_without(walk->arena, &range, value));
}

static bool narrow_presence(ProofWalk *walk, Term *term, bool present) {
    Range range = present ? range_of_type(term->type) : range_none();
    range.absent = !present;
    return narrow(walk, term, range);
}

/* Records a relation between two terms on their difference, both ways round. */
static bool relate(ProofWalk *walk, Term *a, Term *b, Range gap) {
    for (int turn = 0; turn < 2; turn++) {
        Term *difference = turn ? term_difference(walk, b, a) : term_difference(walk, a, b);
        learn(walk, difference, gap);
        walk->epoch++;
        Range range = estimate(walk, difference);
        if (range_is_empty(&range))
            return false;
        gap.values = (Interval){gap.values.high == INT64_MAX ? INT64_MIN : -gap.values.high,
                                gap.values.low == INT64_MIN ? INT64_MAX : -gap.values.low};
    }
    return true;
}

/* a + margin <= b */
static bool narrow_order(ProofWalk *walk, Term *a, Term *b, int64_t margin) {
    Range x = estimate(walk, a), y = estimate(walk, b);
    return relate(walk, b, a, range_between(margin, INT64_MAX)) &&
           narrow_to(walk, a, INT64_MIN, saturating_subtract(y.values.high, margin)) &&
           narrow_to(walk, b, saturating_add(x.values.low, margin), INT64_MAX);
}

static bool narrow_equality(ProofWalk *walk, Term *a, Term *b, bool equal) {
    Range x = estimate(walk, a), y = estimate(walk, b);
    if (equal)
        return relate(walk, a, b, range_between(0, 0)) && narrow(walk, a, y) && narrow(walk, b, x);
    Range apart = range_between(INT64_MIN, INT64_MAX);
    apart.nonzero = true;
    return relate(walk, a, b, apart) &&
           (!range_is_single(&y) || narrow_without(walk, a, y.values.low)) &&
           (!range_is_single(&x) || narrow_without(walk, b, x.values.low));
}

/* One of the two ways in which a condition can have its value. */
static bool narrow_case(ProofWalk *walk, Term *term, const Range *range, bool first) {
    Term **args = term->args;
    if (term->op == OP_IN_RANGE)
        return first ? narrow_order(walk, args[0], args[1], 1)
                     : narrow_order(walk, args[2], args[0], 1);
    if (term->op == OP_DEFAULT)
        return narrow_presence(walk, args[0], first) && narrow(walk, args[!first], *range);
    if (term->op == OP_IF)
        return narrow_truth(walk, args[0], first) && narrow(walk, args[first ? 1 : 2], *range);
    /* To say also that the left side did not decide would double the work at each link of a chain.
     */
    return narrow(walk, args[!first], *range);
}

/* Keeps what holds in both cases. */
static bool narrow_either(ProofWalk *walk, Term *term, const Range *range) {
    Knowledge mark = knowledge_mark(walk);
    VEC(Fact) facts = {0};
    bool possible = narrow_case(walk, term, range, true);
    for (size_t i = mark.trail; possible && i < walk->trail.count; i++) {
        Term *narrowed = walk->trail.items[i].term;
        PUSH(walk->arena, facts, (Fact){.term = narrowed, .range = narrowed->known});
    }
    forget_since(walk, mark);
    if (!possible)
        return narrow_case(walk, term, range, false);
    if (narrow_case(walk, term, range, false))
        EACH (fact, facts)
            fact->range = range_join(walk->arena, &fact->range, &fact->term->known);
    forget_since(walk, mark);
    EACH (fact, facts)
        if (!range_same(&fact->range, &fact->term->known))
            learn(walk, fact->term, fact->range);
    return true;
}

/* Narrows the term to `a op b`, which undoes an operation. */
static bool narrow_inverse(ProofWalk *walk, Term *term, Op op, const Range *a, const Range *b) {
    bool overflows = false;
    return range_is_empty(a) || range_is_empty(b) ||
           narrow(walk, term, range_arithmetic(op, a, b, &overflows));
}

static bool narrow_sum(ProofWalk *walk, Term *term, const Range *range) {
    Term **args = term->args;
    Range a = estimate(walk, args[0]), b = estimate(walk, args[1]);
    if (term->op == OP_ADD)
        return narrow_inverse(walk, args[0], OP_SUBTRACT, range, &b) &&
               narrow_inverse(walk, args[1], OP_SUBTRACT, range, &a);
    return narrow_inverse(walk, args[0], OP_ADD, range, &b) &&
           narrow_inverse(walk, args[1], OP_SUBTRACT, &a, range);
}

/* To the bools or members whose numbers lie in the range. */
static bool narrow_members(ProofWalk *walk, Term *term, const Range *numbers) {
    if (term->type->kind != TYPE_ENUM || !term->type->enumeration->values)
        return narrow_to(walk, term, numbers->values.low, numbers->values.high);
    Gather gather = gather_begin(walk->arena, term->type);
    for (size_t i = 0; i < term->type->enumeration->members.count; i++)
        if (range_has(numbers, enum_value(term->type->enumeration, i)))
            gather_add(&gather, (Value[]){value_of_integer(term->type, (int64_t)i)});
    return narrow(walk, term, gather.range);
}

static bool narrow_number(ProofWalk *walk, Term *term, const Range *range) {
    Interval ends = range->values;
    bool keeps_zero = term->op == OP_MULTIPLY || term->op == OP_NEGATE || term->op == OP_ABS ||
                      term->op == OP_SCALE;
    for (size_t i = 0; keeps_zero && !range_has(range, 0) && i < term->count; i++)
        if (!narrow_without(walk, term->args[i], 0))
            return false;
    for (size_t i = 0; (term->op == OP_MIN || term->op == OP_MAX) && i < term->count; i++)
        if (!narrow_to(walk, term->args[i], term->op == OP_MIN ? ends.low : INT64_MIN,
                       term->op == OP_MAX ? ends.high : INT64_MAX))
            return false;
    Range zero = range_between(0, 0);
    if (term->op == OP_ADD || term->op == OP_SUBTRACT)
        return narrow_sum(walk, term, range);
    if (term->op == OP_NEGATE)
        return narrow_inverse(walk, term->args[0], OP_SUBTRACT, &zero, range);
    if (term->op == OP_ABS)
        return narrow_to(walk, term->args[0], -ends.high, ends.high);
    if (term->op == OP_INT)
        return narrow_members(walk, term->args[0], range);
    if (term->op != OP_SCALE)
        return true;
    int64_t factor = power_of_ten(scale_of(term->type) - scale_of(term->args[0]->type));
    int64_t low = floor_divide(ends.low, factor) + (floor_modulo(ends.low, factor) != 0);
    return narrow_to(walk, term->args[0], low, floor_divide(ends.high, factor));
}

static bool narrow_operands(ProofWalk *walk, Term *term, const Range *range) {
    Term **args = term->args;
    Op op = term->op;
    for (size_t i = 0; i < term->count; i++)
        if (!narrow_presence(walk, args[i], true))
            return false;
    if (op == OP_LOOKUP)
        return narrow(walk, args[0], keys_of_rows(term->table, range));
    if (term->type->kind != TYPE_BOOL)
        return narrow_number(walk, term, range);
    if (!range_is_single(range))
        return true;
    bool truth = range->values.low;
    if (op == OP_NOT)
        return narrow_truth(walk, args[0], !truth);
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return narrow_equality(walk, args[0], args[1], truth == (op == OP_EQUAL));
    if (op == OP_LESS || op == OP_LESS_EQUAL)
        return narrow_order(walk, args[!truth], args[truth], truth == (op == OP_LESS));
    if (op == OP_GREATER || op == OP_GREATER_EQUAL)
        return narrow_order(walk, args[truth], args[!truth], truth == (op == OP_GREATER));
    if (op == OP_IN_RANGE)
        return truth ? narrow_order(walk, args[1], args[0], 0) &&
                           narrow_order(walk, args[0], args[2], 0)
                     : narrow_either(walk, term, range);
    return op != OP_IN_TABLE ||
           narrow_presence(walk, term_lookup(walk, term->table, args[0]), truth);
}

static bool follow(ProofWalk *walk, Term *term, const Range *range) {
    if (field_row(term)) {
        Range rows = estimate(walk, field_row(term));
        if (walk->is_hasty && range_span(&rows) > HASTY_ROWS) {
            walk->proof->is_loose = true;
            return range->absent || narrow_presence(walk, term->args[0], true);
        }
        return narrow(walk, field_row(term), rows_where(walk, term, &rows, range));
    }
    if (range->absent)
        return true;
    if (term->op == OP_FIELD)
        return narrow_presence(walk, term->args[0], true);
    if (term->op == OP_HAS)
        return !range_is_single(range) || narrow_presence(walk, term->args[0], range->values.low);
    if ((term->op == OP_AND && !range_has(range, 0)) || (term->op == OP_OR && !range_has(range, 1)))
        return narrow(walk, term->args[0], *range) && narrow(walk, term->args[1], *range);
    if (term->op == OP_IF || term->op == OP_AND || term->op == OP_OR || term->op == OP_DEFAULT)
        return narrow_either(walk, term, range);
    return !term_is_modelled(term) || narrow_operands(walk, term, range);
}

static bool narrow(ProofWalk *walk, Term *term, Range limit) {
    if (walk->fuel <= 0)
        return true;
    Range before = estimate(walk, term);
    Range after = range_meet(walk->arena, &before, &limit);
    if (range_is_impossible(&after))
        return false;
    if (range_same(&before, &after))
        return true;
    learn(walk, term, after);
    walk->epoch++;
    walk->fuel--;
    return follow(walk, term, &after);
}

bool assume(ProofWalk *walk, Term *condition, bool truth) {
    PUSH(walk->arena, walk->conditions, (Condition){condition, truth});
    walk->fuel = NARROWING_FUEL;
    return narrow_truth(walk, condition, truth);
}
