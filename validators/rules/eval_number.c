/* Arithmetic, comparisons and dice. Nothing wraps: what does not fit is a fault. */
#include <inttypes.h>

#include "validators/base/number.h"
#include "validators/base/unicode.h"
#include "validators/notation/dice.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/exact.h"

/* Of two numbers, or of two fractions. */
static int compare_numbers(const Value *a, const Value *b) {
    if (a->kind == VALUE_EXACT)
        return exact_compare(a, b);
    return (a->as.integer > b->as.integer) - (a->as.integer < b->as.integer);
}

static bool holds(Op op, const Value *args) {
    if (op == OP_NOT)
        return !args[0].as.integer;
    bool ordered = args[0].kind == VALUE_NUMBER || args[0].kind == VALUE_EXACT;
    int order = ordered && args[0].kind == args[1].kind ? compare_numbers(&args[0], &args[1])
                                                        : !value_equal(&args[0], &args[1]);
    switch (op) {
    case OP_EQUAL: return order == 0;
    case OP_NOT_EQUAL: return order != 0;
    case OP_LESS: return order < 0;
    case OP_LESS_EQUAL: return order <= 0;
    case OP_GREATER: return order > 0;
    case OP_GREATER_EQUAL: return order >= 0;
    default: return order >= 0 && compare_numbers(&args[0], &args[2]) <= 0;
    }
}

static Value pick(const Expr *expr, const Value *args) {
    const Value *best = &args[0];
    if (expr->op == OP_CLAMP) {
        best = compare_numbers(best, &args[2]) > 0 ? &args[2] : best;
        return compare_numbers(best, &args[1]) < 0 ? args[1] : *best;
    }
    for (size_t i = 1; i < expr->args.count; i++)
        if (compare_numbers(&args[i], best) * (expr->op == OP_MIN ? -1 : 1) > 0)
            best = &args[i];
    return *best;
}

/* False when the result does not fit. Divisors and shifts are already checked. */
static bool compute(const Expr *expr, int64_t a, int64_t b, int64_t *out) {
    int scale = scale_of(expr->args.items[0]->type);
    switch (expr->op) {
    case OP_NEGATE: return !__builtin_sub_overflow((int64_t)0, a, out);
    case OP_ADD: return !__builtin_add_overflow(a, b, out);
    case OP_SUBTRACT: return !__builtin_sub_overflow(a, b, out);
    case OP_MULTIPLY: return !__builtin_mul_overflow(a, b, out);
    case OP_SHIFT_LEFT: return !__builtin_mul_overflow(a, (int64_t)1 << b, out);
    case OP_SCALE:
        return !__builtin_mul_overflow(a, power_of_ten(scale_of(expr->type) - scale), out);
    case OP_ABS: return !__builtin_mul_overflow(a, (int64_t)(a < 0 ? -1 : 1), out);
    case OP_DIVIDE:
        if (b == -1)
            return !__builtin_sub_overflow((int64_t)0, a, out);
        *out = floor_divide(a, b);
        return true;
    case OP_MODULO: *out = floor_modulo(a, b); return true;
    case OP_SHIFT_RIGHT:
    case OP_FLOOR:
        *out = floor_divide(a, expr->op == OP_FLOOR ? power_of_ten(scale) : (int64_t)1 << b);
        return true;
    case OP_U8:
    case OP_U16: *out = a & (expr->op == OP_U8 ? 0xFF : 0xFFFF); return true;
    default:
        *out = expr->op == OP_BIT_AND ? a & b : expr->op == OP_BIT_XOR ? a ^ b : a | b;
        return true;
    }
}

static Value fail_with(Eval *eval, const Expr *expr, Span cause, const char *message) {
    Value bad = eval_fail(eval, expr->span, "%s", message);
    eval->fault.cause = cause;
    return bad;
}

Value apply_number(Eval *eval, const Expr *expr, const Value *args) {
    Op op = expr->op;
    Span place = first_place(expr, args);
    if (op == OP_NOT || op >= OP_EQUAL)
        return value_bool(holds(op, args), place);
    if (op == OP_MIN || op == OP_MAX || op == OP_CLAMP)
        return pick(expr, args);
    if (op == OP_EXACT || args[0].kind == VALUE_EXACT)
        return exact_apply(eval, expr, args);
    int64_t b = expr->args.count > 1 ? args[1].as.integer : 0, result;
    if ((op == OP_DIVIDE || op == OP_MODULO) && b == 0)
        return fail_with(eval, expr, value_span(&args[1]), "this divides by zero");
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && (b < 0 || b > 62))
        return fail_with(eval, expr, value_span(&args[1]),
                         format(eval->arena, "this shifts by %" PRId64 ", outside 0..62", b));
    if (!compute(expr, args[0].as.integer, b, &result))
        return fail_with(eval, expr, place, "this does not fit in 64 bits");
    return value_number(result, scale_of(expr->type), place);
}

static Value with_modifier(Eval *eval, const Expr *expr, Value dice, int64_t more) {
    int64_t modifier;
    if (__builtin_add_overflow(dice.as.dice.modifier, more, &modifier) ||
        modifier < -RULEC_DICE_MAX_MODIFIER || modifier > RULEC_DICE_MAX_MODIFIER)
        return fail_with(eval, expr, value_span(&dice),
                         format(eval->arena, "the modifier of dice must stay within ±%d",
                                RULEC_DICE_MAX_MODIFIER));
    dice.as.dice.modifier = (int16_t)modifier;
    return dice;
}

static Value to_dice(Eval *eval, const Expr *expr, const Value *from) {
    Value dice = value_at(VALUE_DICE, value_span(from));
    dice.as.dice.faces = 1;
    if (from->kind == VALUE_NUMBER)
        return with_modifier(eval, expr, dice, from->as.integer);
    const char *reason = dice_parse(value_text(from), &dice.as.dice);
    if (!reason)
        return dice;
    return fail_with(eval, expr, value_span(from),
                     format(eval->arena, "%s is not dice: %s",
                            text_quote(eval->arena, value_text(from)), reason));
}

Value apply_dice(Eval *eval, const Expr *expr, const Value *args) {
    const rulec_dice *dice = &args[0].as.dice;
    Span place = value_span(&args[0]);
    switch (expr->op) {
    case OP_DICE: return to_dice(eval, expr, &args[0]);
    case OP_DICE_ADD: return with_modifier(eval, expr, args[0], args[1].as.integer);
    case OP_DICE_COUNT: return value_number(dice->count, 0, place);
    case OP_DICE_FACES: return value_number(dice->faces, 0, place);
    case OP_DICE_MODIFIER: return value_number(dice->modifier, 0, place);
    default:
        return value_number(expr->op == OP_DICE_MIN ? rulec_dice_min(dice) : rulec_dice_max(dice),
                            0, place);
    }
}
