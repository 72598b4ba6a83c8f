/* The range of a term, from what is known of it and of its operands. */
#include "compiler/prove/walk.h"
#include "validators/base/number.h"

/* How far down a term is worked out anew under later conditions. A limit keeps proofs quick. */
enum { ESTIMATE_DEPTH = 8 };

static Range estimate_within(ProofWalk *walk, Term *term, int depth);

static bool has_number_key(const Table *table, const Type *key) {
    return !table->absent && table->key && !table->key->omit && key->kind == TYPE_NUMBER &&
           table->key->type->kind == TYPE_NUMBER && scale_of(table->key->type) == scale_of(key);
}

bool op_is_modelled(const Expr *expr) {
    switch (expr->op) {
    case OP_LOOKUP:
    case OP_IN_TABLE: return has_number_key(expr->as.table, expr->args.items[0]->type);
    case OP_CALL: return fn_is_compiled(expr->as.fn);
    case OPS(COMPARISON): return expr->args.items[0]->type->kind != TYPE_DICE;
    case OPS(DICE): return expr->op != OP_DICE;
    case OPS(ROLL):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OP_INT: return true;
    case OPS(CONTROL):
    case OPS(LOOP):
    case OP_CALL_CELL:
    case OP_TABLE:
    case OP_FIELD:
    case OP_PROJECT:
    case OP_KEY:
    case OP_ITEM:
    case OP_MAP_GET:
    case OP_IN_LIST:
    case OP_LIST:
    case OP_RECORD:
    case OP_HIGHEST:
    case OP_LOWEST:
    case OPS(REDUCER):
    case OP_EXACT:
    case OPS(TEXT):
    case OPS(SYNTAX): break;
    }
    return false;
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
static Range difference_by_form(ProofWalk *walk, Term *a, Term *b, int depth) {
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
        if (b->args[i] == a && b->op == OP_MODULO && i == 1 &&
            estimate_within(walk, a, depth).values.low >= 0)
            return range_between(1, INT64_MAX);
    }
    return range_between(INT64_MIN, INT64_MAX);
}

static Range compare(ProofWalk *walk, Op op, Term *a, Term *b, int depth) {
    Range gap = estimate_within(walk, term_difference(walk, a, b), depth + 1);
    if (range_is_empty(&gap))
        return range_none();
    bool below = gap.values.low < 0;
    bool equal = range_has(&gap, 0), above = gap.values.high > 0;
    if (equal && (below || above) && (a->type->kind == TYPE_ROW || a->type->kind == TYPE_ENUM)) {
        Range x = estimate_within(walk, a, depth), y = estimate_within(walk, b, depth);
        Range both = range_meet(walk->arena, &x, &y);
        equal = !range_is_empty(&both);
    }
    bool if_below = op == OP_NOT_EQUAL || op == OP_LESS || op == OP_LESS_EQUAL;
    bool if_above = op == OP_NOT_EQUAL || op == OP_GREATER || op == OP_GREATER_EQUAL;
    bool if_equal = op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL;
    return truth((below && !if_below) || (equal && !if_equal) || (above && !if_above),
                 (below && if_below) || (equal && if_equal) || (above && if_above));
}

static Range in_range(ProofWalk *walk, const Term *term, int depth) {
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
    for (size_t i = 0; i < DICE_PARTS; i++)
        if (i != DICE_COUNT && i != DICE_FACES)
            dice.dice[i] = (Interval){dice.dice[i].low + by.low, dice.dice[i].high + by.high};
    return dice;
}

static Range of_dice(ProofWalk *walk, const Term *term, const Range *dice, int depth) {
    Op op = term->op;
    if (op == OP_DICE_ADD) {
        Range more = estimate_within(walk, term->args[1], depth);
        return dice_plus(*dice, &more);
    }
    Interval part = dice->dice[op == OP_DICE_COUNT      ? DICE_COUNT
                               : op == OP_DICE_FACES    ? DICE_FACES
                               : op == OP_DICE_MODIFIER ? DICE_MODIFIER
                               : op == OP_DICE_MIN      ? DICE_MIN
                                                        : DICE_MAX];
    return range_between(part.low, part.high);
}

/* Of bools or members. */
static Range numbers_of(const Type *type, const Range *range) {
    if (type->kind != TYPE_ENUM || !type->enumeration->values)
        return range_between(range->values.low, range->values.high);
    Gather gather = {.type = plain_type(TYPE_NUMBER), .range = range_none()};
    for (int64_t i = range->values.low; i <= range->values.high; i++)
        if (range_has(range, i))
            gather_add(&gather, (Value[]){value_number(enum_value(type->enumeration, (size_t)i), 0,
                                                       (Span){0})});
    return gather.range;
}

static Range arithmetic(ProofWalk *walk, Term *term, Range range, int depth, bool *overflows) {
    Term **args = term->args;
    if (term->count == 1) {
        int digits = scale_of(term->type) - scale_of(args[0]->type);
        int64_t factor = power_of_ten(digits < 0 ? -digits : digits);
        Range by = range_between(factor, factor);
        return range_arithmetic(term->op, &range, &by, overflows);
    }
    if (term->op == OP_CLAMP) {
        Range top = estimate_within(walk, args[2], depth);
        range = range_arithmetic(OP_MIN, &range, &top, overflows);
    }
    for (size_t i = 1; i < (term->op == OP_CLAMP ? 2 : term->count); i++) {
        Range next = estimate_within(walk, args[i], depth);
        range = range_arithmetic(term->op, &range, &next, overflows);
    }
    if (term->op == OP_MULTIPLY && args[0] == args[1])
        range.values.low = MAX(range.values.low, 0);
    if (term->op == OP_SUBTRACT) {
        Range form = difference_by_form(walk, args[0], args[1], depth);
        range = range_meet(walk->arena, &range, &form);
    }
    return range;
}

static Range looked_up(ProofWalk *walk, const Term *term, const Range *keys, int depth) {
    if (term->op == OP_LOOKUP)
        return rows_with_keys(walk, term->table, keys);
    Range rows = estimate_within(walk, term_lookup(walk, term->table, term->args[0]), depth + 1);
    return truth(rows.absent, !range_is_empty(&rows));
}

/* For a modelled term whose operands all have values. */
static Range operate(ProofWalk *walk, Term *term, int depth, bool *overflows) {
    Range a = term->count ? estimate_within(walk, term->args[0], depth) : range_none();
    switch (op_family(term->op)) {
    case FAMILY_CALL: return callee_proof(walk, term->expr->as.fn)->result;
    case FAMILY_DATA: return looked_up(walk, term, &a, depth);
    case FAMILY_LOGIC: return truth(range_has(&a, 1), range_has(&a, 0));
    case FAMILY_ARITHMETIC: return arithmetic(walk, term, a, depth, overflows);
    case FAMILY_CONVERSION: return numbers_of(term->args[0]->type, &a);
    case FAMILY_COMPARISON:
        return term->op == OP_IN_RANGE
                   ? in_range(walk, term, depth)
                   : compare(walk, term->op, term->args[0], term->args[1], depth);
    case FAMILY_DICE: return of_dice(walk, term, &a, depth);
    case FAMILY_CONTROL:
    case FAMILY_LOOP:
    case FAMILY_ROLL:
    case FAMILY_REDUCER:
    case FAMILY_TEXT:
    case FAMILY_SYNTAX: break;
    }
    return term->known;
}

/* The row or the item that holds a term which is data, or NULL. */
static Term *data_owner(Term *term) {
    return term->contents ? term : field_row(term) ? field_row(term) : field_item(term);
}

static Range strict(ProofWalk *walk, Term *term, int depth, bool *overflows) {
    bool absent = false, empty = false;
    for (size_t i = 0; i < term->count; i++) {
        Range arg = estimate_within(walk, term->args[i], depth);
        absent |= arg.absent;
        empty |= range_is_empty(&arg);
    }
    Range range = range_none();
    if (!empty && term->op == OP_CALL_CELL) {
        Range rows = estimate_within(walk, data_owner(term->args[0]), depth);
        range = cells_range(walk, term->args[0], &rows);
    } else if (!empty) {
        range = operate(walk, term, depth, overflows);
    }
    range.absent |= absent;
    return range;
}

static Range choice(ProofWalk *walk, const Term *term, int depth) {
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

static Range fallback(ProofWalk *walk, const Term *term, int depth) {
    Range first = estimate_within(walk, term->args[0], depth);
    if (term->op == OP_HAS)
        return truth(first.absent, !range_is_empty(&first));
    if (!first.absent)
        return first;
    first.absent = false;
    Range second = estimate_within(walk, term->args[1], depth);
    return range_join(walk->arena, &first, &second);
}

static Range from_operands(ProofWalk *walk, Term *term, int depth) {
    bool overflows = false;
    if (term->op == OP_IF || term->op == OP_AND || term->op == OP_OR)
        return choice(walk, term, depth);
    if (term->op == OP_HAS || term->op == OP_DEFAULT)
        return fallback(walk, term, depth);
    if (term->op == OP_FIELD && data_owner(term) && !term->contents) {
        Range rows = estimate_within(walk, data_owner(term), depth);
        return field_range(walk, term, &rows);
    }
    if (term->op == OP_FIELD && term->args[0]->type->kind == TYPE_RECORD &&
        type_is_held(term->args[0]->type)) {
        Range range = term->known;
        range.absent =
            term->expr->as.field->optional || estimate_within(walk, term->args[0], depth).absent;
        return range;
    }
    if (term_is_modelled(term) || (term->op == OP_CALL_CELL && data_owner(term->args[0])))
        return strict(walk, term, depth, &overflows);
    return term->known;
}

static Range estimate_within(ProofWalk *walk, Term *term, int depth) {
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

Range estimate(ProofWalk *walk, Term *term) {
    return estimate_within(walk, term, ESTIMATE_DEPTH);
}

bool may_overflow(ProofWalk *walk, Term *term) {
    bool overflows = false;
    if (term_is_modelled(term) && op_family(term->op) == FAMILY_ARITHMETIC)
        strict(walk, term, ESTIMATE_DEPTH, &overflows);
    return overflows;
}
