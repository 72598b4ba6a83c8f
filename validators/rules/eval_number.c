/* Arithmetic, comparisons and dice. Nothing wraps: what does not fit is a fault. */
#include "validators/base/messages/expressions.h"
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

Value apply_comparison(Eval *eval, const Expr *expr, const Value *args) {
    Span place = first_place(expr, args);
    bool ordered = args[0].kind == VALUE_NUMBER || args[0].kind == VALUE_EXACT;
    int order = ordered && args[0].kind == args[1].kind ? compare_numbers(&args[0], &args[1])
                                                        : !value_equal(&args[0], &args[1]);
    switch (expr->op) {
    case OP_EQUAL: return value_bool(order == 0, place);
    case OP_NOT_EQUAL: return value_bool(order != 0, place);
    case OP_LESS: return value_bool(order < 0, place);
    case OP_LESS_EQUAL: return value_bool(order <= 0, place);
    case OP_GREATER: return value_bool(order > 0, place);
    case OP_GREATER_EQUAL: return value_bool(order >= 0, place);
    case OP_IN_RANGE:
        return value_bool(order >= 0 && compare_numbers(&args[0], &args[2]) <= 0, place);
    case OPS(CALL):
    case OPS(DATA):
    case OPS(REDUCER):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(DICE):
    case OPS(TEXT):
    case LAZY_OPS: break;
    }
    return eval_misplaced(eval, expr);
}

static Value choose(const Expr *expr, const Value *args) {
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

static int64_t square_root(int64_t number) {
    int64_t root = 0;
    for (int64_t bit = INT64_C(1) << 31; bit; bit >>= 1)
        if (root + bit <= number / (root + bit))
            root += bit;
    return root;
}

/* False when the result does not fit. Divisors, shifts and roots are already checked. */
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
    case OP_QUOT:
        if (b == -1)
            return !__builtin_sub_overflow((int64_t)0, a, out);
        *out = expr->op == OP_QUOT ? a / b : floor_divide(a, b);
        return true;
    case OP_MODULO: *out = floor_modulo(a, b); return true;
    case OP_REM: *out = b == -1 ? 0 : a % b; return true;
    case OP_SQRT: *out = square_root(a); return true;
    case OP_SHIFT_RIGHT: *out = floor_divide(a, (int64_t)1 << b); return true;
    case OP_FLOOR: *out = floor_divide(a, power_of_ten(scale)); return true;
    case OP_U8: *out = a & 0xFF; return true;
    case OP_U16: *out = a & 0xFFFF; return true;
    case OP_BIT_AND: *out = a & b; return true;
    case OP_BIT_XOR: *out = a ^ b; return true;
    case OP_BIT_OR: *out = a | b; return true;
    case OP_MIN:
    case OP_MAX:
    case OP_CLAMP:
    case OPS(CALL):
    case OPS(DATA):
    case OPS(REDUCER):
    case OPS(LOGIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(DICE):
    case OPS(TEXT):
    case LAZY_OPS: break;
    }
    return false;
}

Value apply_arithmetic(Eval *eval, const Expr *expr, const Value *args) {
    Op op = expr->op;
    if (op == OP_MIN || op == OP_MAX || op == OP_CLAMP)
        return choose(expr, args);
    if (args[0].kind == VALUE_EXACT)
        return exact_apply(eval, expr, args);
    Span place = first_place(expr, args);
    int64_t a = args[0].as.integer, b = expr->args.count > 1 ? args[1].as.integer : 0, result;
    if (b == 0 && op_has(op, TRAIT_DIVIDES))
        return eval_fail_on(eval, expr, value_span(&args[1]), SAY(divides_by_zero));
    if ((b < 0 || b > 62) && op_has(op, TRAIT_SHIFTS))
        return eval_fail_on(eval, expr, value_span(&args[1]), SAY(shifts_too_far, b));
    if (op == OP_SQRT && a < 0)
        return eval_fail_on(eval, expr, place, SAY(root_of_negative, a));
    if (!compute(expr, a, b, &result))
        return eval_fail_on(eval, expr, place, SAY(value_too_wide));
    return value_number(result, scale_of(expr->type), place);
}

static Value with_modifier(Eval *eval, const Expr *expr, Value dice, int64_t more) {
    int64_t modifier;
    if (__builtin_add_overflow(dice.as.dice.modifier, more, &modifier) ||
        modifier < -RULEC_DICE_MAX_MODIFIER || modifier > RULEC_DICE_MAX_MODIFIER)
        return eval_fail_on(eval, expr, value_span(&dice),
                            SAY(modifier_out_of_bounds, RULEC_DICE_MAX_MODIFIER));
    dice.as.dice.modifier = (int16_t)modifier;
    return dice;
}

static Value to_dice(Eval *eval, const Expr *expr, const Value *from) {
    Value dice = value_at(VALUE_DICE, value_span(from));
    dice.as.dice.faces = 1;
    if (from->kind == VALUE_NUMBER)
        return with_modifier(eval, expr, dice, from->as.integer);
    const Message *reason = dice_read(value_text(from), &dice.as.dice);
    if (!reason)
        return dice;
    return eval_fail_on(eval, expr, value_span(from),
                        SAY(text_is_not_dice, QUOTED(value_text(from)), reason));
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
    case OP_DICE_MIN: return value_number(rulec_dice_min(dice), 0, place);
    case OP_DICE_MAX: return value_number(rulec_dice_max(dice), 0, place);
    case OPS(CALL):
    case OPS(DATA):
    case OPS(REDUCER):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(TEXT):
    case LAZY_OPS: break;
    }
    return eval_misplaced(eval, expr);
}
