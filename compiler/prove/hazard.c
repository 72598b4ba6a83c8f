/* What can go wrong in an operation, and how to say so. */
#include "compiler/prove/walk.h"

typedef enum Hazard {
    HAZARD_NONE,
    HAZARD_ZERO_DIVISOR,
    HAZARD_SHIFT,
    HAZARD_ROOT,
    HAZARD_OVERFLOW,
    HAZARD_WIDE_ROLL,
    HAZARD_EMPTY_ROLL,
    HAZARD_MODIFIER,
} Hazard;

static Term *operand(const Node *node, size_t index) {
    return node->args.items[index]->term;
}

static Range new_modifier(ProofWalk *walk, const Node *node) {
    bool overflows = false;
    Range modifier = estimate(walk, term_modifier(walk, operand(node, 0)));
    Range more = estimate(walk, operand(node, 1));
    return range_arithmetic(OP_ADD, &modifier, &more, &overflows);
}

static Hazard find_hazard(ProofWalk *walk, const Node *node) {
    Op op = node->expr->op;
    Range first = range_none(), last = range_none();
    for (size_t i = 0; i < node->args.count; i++) {
        last = estimate(walk, operand(node, i));
        first = i ? first : last;
        if (range_is_empty(&last))
            return HAZARD_NONE;
    }
    if (op_has(op, TRAIT_DIVIDES) && range_has(&last, 0))
        return HAZARD_ZERO_DIVISOR;
    if (op_has(op, TRAIT_SHIFTS) && !range_within(&last, 0, LONGEST_SHIFT))
        return HAZARD_SHIFT;
    if (op == OP_SQRT && first.values.low < 0)
        return HAZARD_ROOT;
    if (op == OP_ROLL_RANGE) {
        if (!range_within(&first, INT32_MIN, INT32_MAX) ||
            !range_within(&last, INT32_MIN, INT32_MAX))
            return HAZARD_WIDE_ROLL;
        Range gap = estimate(walk, term_difference(walk, operand(node, 1), operand(node, 0)));
        return range_within(&gap, 0, INT64_MAX) ? HAZARD_NONE : HAZARD_EMPTY_ROLL;
    }
    if (op == OP_DICE_ADD) {
        Range modifier = new_modifier(walk, node);
        return range_within(&modifier, -RULEC_DICE_MAX_MODIFIER, RULEC_DICE_MAX_MODIFIER)
                   ? HAZARD_NONE
                   : HAZARD_MODIFIER;
    }
    return node->term && may_overflow(walk, node->term) ? HAZARD_OVERFLOW : HAZARD_NONE;
}

static Finding *refuse_with(ProofWalk *walk, const Node *node, const Message *fault, Message help) {
    Finding *finding = refuse(walk, RULE_UNSAFE_FORMULA, node->expr,
                              with_operands(walk, fault, node->args.items, node->args.count));
    add_help(walk->prover->worker, finding, help);
    return finding;
}

/* For a divisor or a shift's count. */
static Finding *refuse_operand(ProofWalk *walk, const Node *node, bool is_shift) {
    Node *last = node->args.items[1];
    const char *text = expr_text(walk, last->expr);
    Range range = estimate(walk, last->term);
    bool certain = range_is_single(&range);
    const Message *fault = is_shift
                               ? certain ? WORDS(shift_is_outside) : WORDS(shift_may_be_outside)
                           : certain ? WORDS(divisor_is_zero)
                                     : WORDS(divisor_may_be_zero);
    Finding *finding =
        refuse(walk, RULE_UNSAFE_FORMULA, last->expr, with_operands(walk, fault, &last, 1));
    bool is_natural = range.values.low == 0 && !scale_of(last->expr->type);
    if (!certain)
        add_help(walk->prover->worker, finding,
                 is_shift            ? SAY(shift_help, text)
                 : last->expr->rolls ? SAY(divisor_help_let)
                 : is_natural        ? SAY(divisor_help_max, text)
                                     : SAY(divisor_help_test, text));
    return finding;
}

static Finding *refuse_modifier(ProofWalk *walk, const Node *node) {
    Range modifier = new_modifier(walk, node);
    Finding *finding = refuse(
        walk, RULE_UNSAFE_FORMULA, node->expr,
        SAY(modifier_may_leave, RULEC_DICE_MAX_MODIFIER, range_text(walk->arena, &modifier, 0)));
    finding->help = WORDS(modifier_help);
    return finding;
}

static Finding *refuse_hazard(ProofWalk *walk, const Node *node, Hazard hazard) {
    const Expr *expr = node->expr;
    const char *first = expr_text(walk, expr->args.items[0]);
    switch (hazard) {
    case HAZARD_ZERO_DIVISOR: return refuse_operand(walk, node, false);
    case HAZARD_SHIFT: return refuse_operand(walk, node, true);
    case HAZARD_ROOT:
        return refuse_with(walk, node, WORDS(root_may_be_negative), SAY(negative_help, first));
    case HAZARD_OVERFLOW:
        return refuse_with(walk, node,
                           expr->op == OP_SCALE
                               ? KEEP(walk->arena, scale_may_overflow, scale_of(expr->type))
                               : WORDS(formula_may_overflow),
                           SAY(overflow_help));
    case HAZARD_WIDE_ROLL:
        return refuse_with(walk, node, WORDS(roll_may_be_wide), SAY(overflow_help));
    case HAZARD_EMPTY_ROLL:
        return refuse_with(walk, node, WORDS(roll_may_be_empty),
                           SAY(empty_roll_help, first, expr_text(walk, expr->args.items[1])));
    case HAZARD_MODIFIER: return refuse_modifier(walk, node);
    case HAZARD_NONE: break;
    }
    return NULL;
}

bool check_operation(ProofWalk *walk, Node *node) {
    if (node->term && range_is_impossible(&node->term->known))
        return false; /* it is written twice, and was reported the first time */
    Hazard hazard = find_hazard(walk, node);
    for (size_t i = node->args.count; hazard && i-- > 0;)
        if (!operand(node, i)->is_leaf && settle(walk, operand(node, i), ALLOW_MISSING, NULL))
            hazard = find_hazard(walk, node);
    const Message *example = NULL;
    if (hazard == HAZARD_EMPTY_ROLL) {
        settle(walk, term_difference(walk, operand(node, 1), operand(node, 0)), ALLOW_MISSING,
               NULL);
        hazard = find_hazard(walk, node);
    } else if (hazard && node->term && settle(walk, node->term, ALLOW_MISSING, &example)) {
        hazard = HAZARD_NONE;
    }
    if (!hazard)
        return true;
    bool always_fails = (hazard == HAZARD_ZERO_DIVISOR || hazard == HAZARD_SHIFT) &&
                        range_is_single(&operand(node, 1)->known);
    add_example(walk, refuse_hazard(walk, node, hazard), always_fails ? NULL : example);
    return false;
}

bool check_present(ProofWalk *walk, Node *node) {
    const Message *example = NULL;
    if (!node->range.absent || settle(walk, node->term, NEED_VALUE, &example))
        return true;
    const Expr *expr = node->expr;
    const char *text = expr_text(walk, expr);
    Finding *finding = NULL;
    if (expr->op == OP_LOOKUP && !node->tabulation) {
        Str table = expr->as.table->name;
        finding =
            refuse_with(walk, node, KEEP(walk->arena, row_may_be_missing, table),
                        expr->args.count == 1
                            ? SAY(missing_row_help, expr_text(walk, expr->args.items[0]), table)
                            : SAY(absent_value_help, text));
    } else {
        finding = refuse(walk, RULE_UNSAFE_FORMULA, expr, SAY(value_may_be_absent, text));
        add_help(walk->prover->worker, finding,
                 expr->op == OP_PICK ? SAY(absent_pick_help) : SAY(absent_value_help, text));
    }
    add_example(walk, finding, example);
    return false;
}

bool check_found(ProofWalk *walk, Node *node, Need need) {
    const Message *example = NULL;
    if (need != ALLOW_ABSENT || settle(walk, node->term, need, &example))
        return true;
    const Expr *expr = node->expr;
    const Message *fault = expr->op == OP_ITEM
                               ? WORDS(item_may_be_missing)
                               : KEEP(walk->arena, row_may_be_missing, expr->as.table->name);
    add_example(walk, refuse_with(walk, node, fault, SAY(absent_value_help, expr_text(walk, expr))),
                example);
    return false;
}

bool check_natural(ProofWalk *walk, Node *node, const Message *fault) {
    if (!range_within(&node->range, 0, INT64_MAX) && settle(walk, node->term, ALLOW_ABSENT, NULL))
        node->range = node->term->known;
    if (range_within(&node->range, 0, INT64_MAX))
        return true;
    Finding *finding =
        refuse(walk, RULE_UNSAFE_FORMULA, node->expr, with_operands(walk, fault, &node, 1));
    add_help(walk->prover->worker, finding, SAY(negative_help, expr_text(walk, node->expr)));
    return false;
}

static void refuse_result(ProofWalk *walk, const Expr *body, const Part *part, const Range *range) {
    int scale = scale_of(part->type);
    const char *declared = bounds_text(walk->arena, part->type->bounds, scale);
    const char *proved = range_text(walk->arena, range, scale);
    Finding *finding =
        refuse(walk, RULE_UNSAFE_FORMULA, body,
               part->path.count ? SAY(result_field_may_leave,
                                      part_name(walk->arena, STR(""), part, '.'), declared, proved)
                                : SAY(result_may_leave, declared, proved));
    add_note(walk->prover->worker, finding, part->type->span, SAY(result_declared_here));
    finding->help = WORDS(result_help);
}

void check_result(ProofWalk *walk, Node *body, const Fn *fn) {
    Parts parts = parts_of(walk->arena, fn_result(fn));
    for (size_t i = 0; i < parts.count && !range_is_empty(&body->range); i++) {
        const Part *part = &parts.items[i];
        Bounds bounds = part->type->bounds;
        Range *range = (Range *)&node_parts(body)[i];
        if (part->type->kind != TYPE_NUMBER || !result_has_bounds(fn, part) ||
            range_within(range, bounds.low, bounds.high))
            continue;
        Term *term = term_part(walk, body->term, part);
        if (settle(walk, term, ALLOW_ABSENT, NULL))
            *range = range_meet(walk->arena, range, &term->known);
        if (!range_within(range, bounds.low, bounds.high))
            refuse_result(walk, body->expr, part, range);
    }
}
