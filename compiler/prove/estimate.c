/* The range of a term, from what is known of it and of its operands. */
#include "compiler/prove/walk.h"
#include "validators/base/number.h"

/* How far down a term is worked out anew under later conditions. A limit keeps proofs quick. */
enum { ESTIMATE_DEPTH = 8 };

static Range estimate_within(Walk *walk, Term *term, int depth);

static bool has_number_key(const Table *table, const Type *key) {
    return !table->absent && table->key && !table->key->omit && key->kind == TYPE_NUMBER &&
           table->key->type->kind == TYPE_NUMBER && scale_of(table->key->type) == scale_of(key);
}

bool op_is_modelled(const Expr *expr) {
    Op op = expr->op;
    if (op == OP_LOOKUP || op == OP_IN_TABLE)
        return has_number_key(expr->as.table, expr->args.items[0]->type);
    if (op == OP_CALL)
        return fn_is_compiled(expr->as.fn);
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return expr->args.items[0]->type->kind != TYPE_DICE;
    return op == OP_ROLL_DICE || op == OP_ROLL_RANGE || (op >= OP_NOT && op <= OP_IN_RANGE) ||
           (op >= OP_DICE_COUNT && op <= OP_DICE_ADD);
}

bool term_is_modelled(const Term *term) {
    if (!op_is_strict(term->op) || !type_is_scalar(term->type))
        return false;
    for (size_t i = 0; i < term->count; i++)
        if (!type_is_scalar(term->args[i]->type))
            return false;
    return !term->expr || op_is_modelled(term->expr);
}

static Range truth(bool may_be_false, bool may_be_true) {
    return range_between(!may_be_false, may_be_true);
}

/* What the form of a - b says of it, as in (b + 3) - b or max(b, c) - b. */
static Range difference_by_form(Walk *walk, Term *a, Term *b, int depth) {
    if (a == b)
        return range_between(0, 0);
    for (size_t i = 0; i < a->count; i++) {
        if (a->args[i] == b && a->op == OP_ADD)
            return estimate_within(walk, a->args[1 - i], depth);
        if (a->args[i] == b && (a->op == OP_MAX || (a->op == OP_CLAMP && i == 1)))
            return range_between(0, INT64_MAX);
        if (a->args[i] == b && a->op == OP_MIN)
            return range_between(INT64_MIN, 0);
    }
    for (size_t i = 0; i < b->count; i++) {
        if (b->args[i] == a && b->op == OP_MIN)
            return range_between(0, INT64_MAX);
        if (b->args[i] == a && b->op == OP_MAX)
            return range_between(INT64_MIN, 0);
        if (b->args[i] == a && b->op == OP_SUBTRACT && i == 0)
            return estimate_within(walk, b->args[1], depth);
    }
    return range_between(INT64_MIN, INT64_MAX);
}

static Range compare(Walk *walk, Op op, Term *a, Term *b, int depth) {
    Range gap = estimate_within(walk, term_difference(walk, a, b), depth + 1);
    if (range_is_empty(&gap))
        return range_none();
    bool below = gap.values.low<0, equal = range_has(&gap, 0), above = gap.values.high> 0;
    if (equal && (below || above) && (a->type->kind == TYPE_ROW || a->type->kind == TYPE_ENUM)) {
        Range x = estimate_within(walk, a, depth), y = estimate_within(walk, b, depth);
        Range both = range_meet(walk->arena, &x, &y);
        equal = !range_is_empty(&both);
    }
    switch (op) {
    case OP_EQUAL: return truth(below || above, equal);
    case OP_NOT_EQUAL: return truth(equal, below || above);
    case OP_LESS: return truth(equal || above, below);
    case OP_LESS_EQUAL: return truth(above, below || equal);
    case OP_GREATER: return truth(below || equal, above);
    default: return truth(below, equal || above);
    }
}

static Range in_range(Walk *walk, const Term *term, int depth) {
    Range low = compare(walk, OP_GREATER_EQUAL, term->args[0], term->args[1], depth);
    Range high = compare(walk, OP_LESS_EQUAL, term->args[0], term->args[2], depth);
    Range ordered = compare(walk, OP_LESS_EQUAL, term->args[1], term->args[2], depth);
    return truth(range_has(&low, 0) || range_has(&high, 0),
                 range_has(&low, 1) && range_has(&high, 1) && range_has(&ordered, 1));
}

static Range dice_plus(Range dice, const Range *more) {
    int64_t most = RULEC_DICE_MAX_MODIFIER;
    Interval by = {MAX(more->values.low, -2 * most), MIN(more->values.high, 2 * most)};
    if (by.low > by.high)
        return range_none();
    for (size_t i = DICE_MODIFIER; i < DICE_PARTS; i++)
        dice.dice[i] = (Interval){dice.dice[i].low + by.low, dice.dice[i].high + by.high};
    return dice;
}

static Range unary(const Term *term, const Range *a, bool *overflows) {
    Range zero = range_between(0, 0);
    switch (term->op) {
    case OP_NOT: return truth(range_has(a, 1), range_has(a, 0));
    case OP_NEGATE: {
        Range range = range_binary(OP_SUBTRACT, &zero, a, overflows);
        range.nonzero = a->nonzero;
        return range;
    }
    case OP_ABS: return range_abs(a, overflows);
    case OP_U8: return range_wrapped(a, UINT8_MAX + 1);
    case OP_U16: return range_wrapped(a, UINT16_MAX + 1);
    case OP_INT: return range_between(a->values.low, a->values.high);
    case OP_FLOOR:
    case OP_SCALE: {
        int digits = scale_of(term->type) - scale_of(term->args[0]->type);
        int64_t factor = power_of_ten(digits < 0 ? -digits : digits);
        Range by = range_between(factor, factor);
        return range_binary(digits < 0 ? OP_DIVIDE : OP_MULTIPLY, a, &by, overflows);
    }
    default: {
        Interval part = a->dice[term->op - OP_DICE_COUNT];
        return range_between(part.low, part.high);
    }
    }
}

static Range binary(Walk *walk, Term *term, const Range *a, int depth, bool *overflows) {
    Range b = estimate_within(walk, term->args[1], depth);
    if (term->op == OP_DICE_ADD)
        return dice_plus(*a, &b);
    if (term->op == OP_CLAMP) {
        Range c = estimate_within(walk, term->args[2], depth);
        Range capped = range_binary(OP_MIN, a, &c, overflows);
        return range_binary(OP_MAX, &b, &capped, overflows);
    }
    Range range = range_binary(term->op, a, &b, overflows);
    for (size_t i = 2; i < term->count; i++) {
        b = estimate_within(walk, term->args[i], depth);
        range = range_binary(term->op, &range, &b, overflows);
    }
    if (term->op == OP_MULTIPLY && term->args[0] == term->args[1])
        range.values.low = MAX(range.values.low, 0);
    if (term->op == OP_SUBTRACT) {
        Range form = difference_by_form(walk, term->args[0], term->args[1], depth);
        range = range_meet(walk->arena, &range, &form);
    }
    return range;
}

/* For a modelled term whose operands all have values. */
static Range operate(Walk *walk, Term *term, int depth, bool *overflows) {
    if (term->op == OP_CALL)
        return prove_fn(walk->prover, term->expr->as.fn)->result;
    Range a = estimate_within(walk, term->args[0], depth);
    if (term->op == OP_LOOKUP)
        return rows_with_keys(walk, term->table, &a);
    if (term->op == OP_IN_TABLE) {
        Range rows =
            estimate_within(walk, term_lookup(walk, term->table, term->args[0]), depth + 1);
        return truth(rows.absent, !range_is_empty(&rows));
    }
    if (term->op == OP_IN_RANGE)
        return in_range(walk, term, depth);
    if (term->op >= OP_EQUAL && term->op <= OP_GREATER_EQUAL)
        return compare(walk, term->op, term->args[0], term->args[1], depth);
    return term->count == 1 ? unary(term, &a, overflows) : binary(walk, term, &a, depth, overflows);
}

static Range strict(Walk *walk, Term *term, int depth, bool *overflows) {
    bool absent = false, empty = false;
    for (size_t i = 0; i < term->count; i++) {
        Range arg = estimate_within(walk, term->args[i], depth);
        absent |= arg.absent;
        empty |= range_is_empty(&arg);
    }
    Range range = range_none();
    if (!empty && term->op == OP_CALL_CELL) {
        Range rows = estimate_within(walk, field_row(term->args[0]), depth);
        range = cells_range(walk, term->args[0], &rows);
    } else if (!empty) {
        range = operate(walk, term, depth, overflows);
    }
    range.absent |= absent;
    return range;
}

static Range choice(Walk *walk, const Term *term, int depth) {
    Range test = estimate_within(walk, term->args[0], depth);
    Range range = range_none();
    range.absent = test.absent;
    for (int taken = 0; taken < 2; taken++) {
        if (!range_has(&test, taken))
            continue;
        Range branch = range_between(taken, taken);
        if (term->op == OP_IF)
            branch = estimate_within(walk, term->args[2 - taken], depth);
        else if (taken == (term->op == OP_AND))
            branch = estimate_within(walk, term->args[1], depth);
        range = range_join(walk->arena, &range, &branch);
    }
    return range;
}

static Range fallback(Walk *walk, const Term *term, int depth) {
    Range first = estimate_within(walk, term->args[0], depth);
    if (term->op == OP_HAS)
        return truth(first.absent, !range_is_empty(&first));
    if (!first.absent)
        return first;
    first.absent = false;
    Range second = estimate_within(walk, term->args[1], depth);
    return range_join(walk->arena, &first, &second);
}

static Range from_operands(Walk *walk, Term *term, int depth) {
    bool overflows = false;
    if (term->op == OP_IF || term->op == OP_AND || term->op == OP_OR)
        return choice(walk, term, depth);
    if (term->op == OP_HAS || term->op == OP_DEFAULT)
        return fallback(walk, term, depth);
    if (field_row(term)) {
        Range rows = estimate_within(walk, field_row(term), depth);
        return field_range(walk, term, &rows);
    }
    if (term_is_modelled(term) || (term->op == OP_CALL_CELL && field_row(term->args[0])))
        return strict(walk, term, depth, &overflows);
    return term->known;
}

static Range estimate_within(Walk *walk, Term *term, int depth) {
    if (term->estimate_epoch == walk->epoch && term->estimate_depth >= depth)
        return term->estimate;
    if (!depth || term->is_leaf || term->op == OP_LITERAL)
        return term->known;
    Range range = from_operands(walk, term, depth - 1);
    term->estimate = range_meet(walk->arena, &term->known, &range);
    term->estimate_epoch = walk->epoch;
    term->estimate_depth = depth;
    return term->estimate;
}

Range estimate(Walk *walk, Term *term) {
    return estimate_within(walk, term, ESTIMATE_DEPTH);
}

bool may_overflow(Walk *walk, Term *term) {
    bool overflows = false;
    if (term_is_modelled(term) && term->op >= OP_NEGATE && term->op <= OP_SCALE)
        strict(walk, term, ESTIMATE_DEPTH, &overflows);
    return overflows;
}
