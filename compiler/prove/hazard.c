/* What can go wrong in an operation, and how to say so. */
#include <inttypes.h>

#include "compiler/prove/walk.h"
#include "validators/base/unicode.h"

typedef enum Hazard {
    HAZARD_NONE,
    HAZARD_ZERO_DIVISOR,
    HAZARD_SHIFT,
    HAZARD_OVERFLOW,
    HAZARD_WIDE_ROLL,
    HAZARD_EMPTY_ROLL,
    HAZARD_MODIFIER,
} Hazard;

const char *expr_text(Walk *walk, const Expr *expr) {
    if (expr->op == OP_LOCAL && expr->name.len)
        return text_brief(walk->arena, expr->name);
    Str text = span_text(&walk->prover->worker->run->sources, expr->span);
    Buf line = {0};
    for (size_t i = 0; i < text.len; i++) {
        bool space = text.ptr[i] == ' ' || text.ptr[i] == '\n' || text.ptr[i] == '\r';
        if (!space)
            buf_putc(&line, text.ptr[i]);
        else if (line.len && line.data[line.len - 1] != ' ')
            buf_putc(&line, ' ');
    }
    return text_brief(walk->arena, buf_finish(&line, walk->arena));
}

Finding *refuse(Walk *walk, Rule rule, const Expr *expr, const char *message, ...) {
    va_list args;
    va_start(args, message);
    const char *text = format_list(walk->arena, message, args);
    va_end(args);
    Finding *finding = report_printf(walk->prover->worker, rule, expr->span, "%s", text);
    PUSH(&walk->prover->arena, walk->proof->findings, finding);
    walk->prover->blocked = true;
    return finding;
}

static Term *operand(const Node *node, size_t index) {
    return node->args.items[index]->term;
}

static Range new_modifier(Walk *walk, const Node *node) {
    bool overflows = false;
    Range modifier = estimate(walk, term_modifier(walk, operand(node, 0)));
    Range more = estimate(walk, operand(node, 1));
    return range_binary(OP_ADD, &modifier, &more, &overflows);
}

static Hazard find_hazard(Walk *walk, const Node *node) {
    Op op = node->expr->op;
    Range first = range_none(), last = range_none();
    for (size_t i = 0; i < node->args.count; i++) {
        last = estimate(walk, operand(node, i));
        first = i ? first : last;
        if (range_is_empty(&last))
            return HAZARD_NONE;
    }
    if ((op == OP_DIVIDE || op == OP_MODULO) && range_has(&last, 0))
        return HAZARD_ZERO_DIVISOR;
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && !range_within(&last, 0, LONGEST_SHIFT))
        return HAZARD_SHIFT;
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

/* The operand as its author wrote it, without the change of scale that lines up decimals. */
static Term *as_written(Term *term, const Expr **expr) {
    while ((*expr)->op == OP_SCALE && term->op == OP_SCALE) {
        *expr = (*expr)->args.items[0];
        term = term->args[0];
    }
    return term;
}

/* "x is in -5..5" */
static const char *describe(Walk *walk, const Node *node) {
    const Expr *expr = node->expr;
    Range range = estimate(walk, as_written(node->term, &expr));
    const char *text = expr_text(walk, expr);
    if (range_span(&range) == UINT64_MAX)
        return format(walk->arena, "%s has no bounds", text);
    return format(walk->arena, "%s is %s%s", text, range_is_single(&range) ? "" : "in ",
                  range_text(walk->arena, &range, scale_of(expr->type)));
}

/* ": a is in 0..5 and b is 3", leaving out operands that are plain numbers. */
static const char *describe_operands(Walk *walk, const Node *node) {
    const char *text = "";
    EACH (arg, node->args)
        if ((*arg)->expr->op != OP_LITERAL)
            text =
                format(walk->arena, "%s%s%s", text, *text ? " and " : ": ", describe(walk, *arg));
    return text;
}

static Finding *refuse_operand(Walk *walk, const Node *node, Hazard hazard) {
    Worker *worker = walk->prover->worker;
    const Node *last = node->args.items[1];
    const char *text = expr_text(walk, last->expr);
    Range range = estimate(walk, last->term);
    bool certain = range_is_single(&range);
    const char *detail =
        last->expr->op == OP_LITERAL ? "" : format(walk->arena, ": %s", describe(walk, last));
    Finding *finding = refuse(walk, RULE_UNSAFE_FORMULA, last->expr, "%s %s %s%s",
                              hazard == HAZARD_SHIFT ? "the shift count" : "the divisor",
                              certain ? "is" : "may be",
                              hazard == HAZARD_SHIFT ? "outside 0..62" : "zero", detail);
    if (certain)
        return finding;
    if (hazard == HAZARD_SHIFT)
        add_help_printf(worker, finding, "narrow its range, or write clamp(%s, 0, 62)", text);
    else if (last->expr->rolls)
        add_help_printf(worker, finding, "name it with let, and test that name for 0 first");
    else if (range.values.low == 0 && !scale_of(last->expr->type))
        add_help_printf(worker, finding,
                        "divide by max(1, %s), or test first: if %s == 0 then 0 else ...", text,
                        text);
    else
        add_help_printf(worker, finding,
                        "narrow its range, or test first: if %s == 0 then 0 else ...", text);
    return finding;
}

static Finding *refuse_operation(Walk *walk, const Node *node, Hazard hazard) {
    const Expr *expr = node->expr;
    const char *message = NULL, *help = NULL;
    if (hazard == HAZARD_MODIFIER) {
        Range modifier = new_modifier(walk, node);
        message = format(walk->arena, "the dice's modifier may leave -%d..%d: it would be in %s",
                         RULEC_DICE_MAX_MODIFIER, RULEC_DICE_MAX_MODIFIER,
                         range_text(walk->arena, &modifier, 0));
        help = "add the number to the roll, not to the dice: roll(DICE) + NUMBER";
    } else {
        const char *fault = "this may overflow 64 bits";
        help = "narrow the ranges that it depends on, or limit an operand with clamp";
        if (hazard == HAZARD_WIDE_ROLL) {
            fault = "a roll's ends must fit in 32 bits";
        } else if (hazard == HAZARD_EMPTY_ROLL) {
            const char *low = expr_text(walk, expr->args.items[0]);
            fault = "the range to roll may be empty";
            help = format(walk->arena, "test first that %s <= %s, or roll up to max(%s, %s)", low,
                          expr_text(walk, expr->args.items[1]), low,
                          expr_text(walk, expr->args.items[1]));
        } else if (expr->op == OP_SCALE) {
            fault = format(walk->arena, "this may overflow 64 bits when given %d decimal place%s",
                           scale_of(expr->type), scale_of(expr->type) == 1 ? "" : "s");
        }
        message = format(walk->arena, "%s%s", fault, describe_operands(walk, node));
    }
    Finding *finding = refuse(walk, RULE_UNSAFE_FORMULA, expr, "%s", message);
    add_help_printf(walk->prover->worker, finding, "%s", help);
    return finding;
}

static void add_example(Walk *walk, Finding *finding, const char *example) {
    if (example)
        add_note_printf(walk->prover->worker, finding, (Span){0}, "for example when %s", example);
}

bool check_operation(Walk *walk, Node *node) {
    if (node->term && range_is_impossible(&node->term->known))
        return false; /* it is written twice, and was reported the first time */
    Hazard hazard = find_hazard(walk, node);
    for (size_t i = node->args.count; hazard && i-- > 0;)
        if (!operand(node, i)->is_leaf && settle(walk, operand(node, i), ALLOW_MISSING, NULL))
            hazard = find_hazard(walk, node);
    const char *example = NULL;
    if (hazard == HAZARD_EMPTY_ROLL) {
        settle(walk, term_difference(walk, operand(node, 1), operand(node, 0)), ALLOW_MISSING,
               NULL);
        hazard = find_hazard(walk, node);
    } else if (hazard && node->term && settle(walk, node->term, ALLOW_MISSING, &example)) {
        hazard = HAZARD_NONE;
    }
    if (!hazard)
        return true;
    if (hazard != HAZARD_ZERO_DIVISOR && hazard != HAZARD_SHIFT)
        add_example(walk, refuse_operation(walk, node, hazard), example);
    else if (range_is_single(&operand(node, 1)->known))
        refuse_operand(walk, node, hazard);
    else
        add_example(walk, refuse_operand(walk, node, hazard), example);
    return false;
}

bool check_present(Walk *walk, Node *node) {
    const char *example = NULL;
    if (!node->range.absent || settle(walk, node->term, NEED_VALUE, &example))
        return true;
    Worker *worker = walk->prover->worker;
    const Expr *expr = node->expr;
    const char *text = expr_text(walk, expr);
    Finding *finding = NULL;
    if (expr->op == OP_LOOKUP && !node->tabulation) {
        const Node *key = node->args.items[0];
        Str table = expr->as.table->name;
        finding = refuse(walk, RULE_UNSAFE_FORMULA, expr, "%.*s may have no row with this key%s",
                         STR_ARG(table), describe_operands(walk, node));
        add_help_printf(worker, finding, "test first that %s in %.*s, or give a fallback with ??",
                        expr_text(walk, key->expr), STR_ARG(table));
    } else {
        finding = refuse(walk, RULE_UNSAFE_FORMULA, expr, "%s may be absent", text);
        add_help_printf(worker, finding, "give a fallback with ??, or test first that has(%s)",
                        text);
    }
    add_example(walk, finding, example);
    return false;
}
