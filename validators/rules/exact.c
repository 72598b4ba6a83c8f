#include "validators/rules/exact.h"

#include <stdlib.h>

#include "validators/base/messages/expressions.h"
#include "validators/base/number.h"
#include "validators/base/os/thread.h"
#include "validators/rules/evaluator.h"

static void *allocate(size_t size) {
    return heap_resize(NULL, size);
}

static void *reallocate(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return heap_resize(block, size);
}

static void set_allocator(void) {
    mp_set_memory_functions(allocate, reallocate, NULL);
}

void exact_setup(void) {
    static OsOnce once;
    os_once(&once, set_allocator);
}

void integer_set(mpz_ptr integer, int64_t number) {
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    mpz_import(integer, 1, 1, sizeof size, 0, 0, &size);
    if (number < 0)
        mpz_neg(integer, integer);
}

static bool integer_get(mpz_srcptr integer, int64_t *number) {
    uint64_t size = 0;
    if (mpz_sizeinbase(integer, 2) > 64)
        return false;
    mpz_export(&size, NULL, 1, sizeof size, 0, 0, integer);
    bool negative = mpz_sgn(integer) < 0;
    if (size - negative > INT64_MAX)
        return false;
    *number = negative ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return true;
}

static void copy_integer(Arena *arena, mpz_ptr to, mpz_srcptr from) {
    size_t size = mpz_size(from);
    mp_limb_t *limbs = NEW_ARRAY(arena, mp_limb_t, size + 1); /* GMP reads one even of zero */
    memcpy(limbs, mpz_limbs_read(from), size * sizeof *limbs);
    mpz_roinit_n(to, limbs, mpz_sgn(from) * (mp_size_t)size);
}

Value exact_value(Arena *arena, mpq_srcptr fraction, Span span) {
    Exact *exact = NEW(arena, Exact);
    copy_integer(arena, mpq_numref(exact->fraction), mpq_numref(fraction));
    copy_integer(arena, mpq_denref(exact->fraction), mpq_denref(fraction));
    Value value = value_at(VALUE_EXACT, span);
    value.as.exact = exact;
    return value;
}

/* False for an operation that takes no fractions. */
static bool compute(mpq_ptr result, const Expr *expr, const Value *args) {
    if (expr->op == OP_EXACT) {
        integer_set(mpq_numref(result), args[0].as.integer);
        integer_set(mpq_denref(result), power_of_ten((int)args[0].len));
        mpq_canonicalize(result);
        return true;
    }
    mpq_srcptr a = args[0].as.exact->fraction;
    if (expr->op == OP_NEGATE)
        mpq_neg(result, a);
    else if (expr->op == OP_ABS)
        mpq_abs(result, a);
    else if (expr->op == OP_FLOOR)
        mpz_fdiv_q(mpq_numref(result), mpq_numref(a), mpq_denref(a));
    else if (expr->op == OP_ADD)
        mpq_add(result, a, args[1].as.exact->fraction);
    else if (expr->op == OP_SUBTRACT)
        mpq_sub(result, a, args[1].as.exact->fraction);
    else if (expr->op == OP_MULTIPLY)
        mpq_mul(result, a, args[1].as.exact->fraction);
    else if (expr->op == OP_DIVIDE)
        mpq_div(result, a, args[1].as.exact->fraction);
    else
        return false;
    return true;
}

static size_t bits_of(mpq_srcptr fraction) {
    return MAX(mpz_sizeinbase(mpq_numref(fraction), 2), mpz_sizeinbase(mpq_denref(fraction), 2));
}

static Value finish(Eval *eval, const Expr *expr, mpq_srcptr result) {
    int64_t whole;
    if (expr->op == OP_FLOOR)
        return integer_get(mpq_numref(result), &whole)
                   ? value_number(whole, 0, expr->span)
                   : eval_fail(eval, expr->span, SAY(floor_too_wide));
    /* Reducing a long fraction takes as long as many steps, and its digits take memory. */
    eval->steps += bits_of(result) / 4;
    if (bits_of(result) <= LIMIT_FRACTION_BITS)
        return exact_value(eval->arena, result, expr->span);
    return eval_exceed(eval, expr->span,
                       SAY(fraction_too_long, bits_of(result), LIMIT_FRACTION_BITS));
}

Value exact_apply(Eval *eval, const Expr *expr, const Value *args) {
    if (expr->op == OP_DIVIDE && mpq_sgn(args[1].as.exact->fraction) == 0)
        return eval_fail(eval, expr->span, SAY(fraction_by_zero));
    exact_setup();
    mpq_t result;
    mpq_init(result);
    Value value =
        compute(result, expr, args) ? finish(eval, expr, result) : eval_misplaced(eval, expr);
    mpq_clear(result);
    return value;
}

int exact_compare(const Value *a, const Value *b) {
    int order = mpq_cmp(a->as.exact->fraction, b->as.exact->fraction);
    return (order > 0) - (order < 0);
}

const char *fraction_text(Arena *arena, mpq_srcptr fraction) {
    size_t size =
        mpz_sizeinbase(mpq_numref(fraction), 10) + mpz_sizeinbase(mpq_denref(fraction), 10);
    return mpq_get_str(arena_alloc(arena, size + sizeof "-/"), 10, fraction);
}

const char *fraction_fixed(Arena *arena, mpq_srcptr fraction, int digits) {
    mpz_t unit, scaled, part;
    mpz_inits(unit, scaled, part, NULL);
    mpz_ui_pow_ui(unit, 10, (unsigned long)digits);
    /* Halves round away from zero: (2 |n| unit / d + 1) / 2. */
    mpz_abs(scaled, mpq_numref(fraction));
    mpz_mul(scaled, scaled, unit);
    mpz_mul_2exp(scaled, scaled, 1);
    mpz_fdiv_q(scaled, scaled, mpq_denref(fraction));
    mpz_cdiv_q_2exp(scaled, scaled, 1);
    const char *sign = mpq_sgn(fraction) < 0 && mpz_sgn(scaled) ? "-" : "";
    size_t size = mpz_sizeinbase(scaled, 10) + (size_t)digits + sizeof "-0.";
    char *text = arena_alloc(arena, size);
    mpz_fdiv_qr(scaled, part, scaled, unit);
    gmp_snprintf(text, size, digits ? "%s%Zd.%0*Zd" : "%s%Zd", sign, scaled, digits, part);
    mpz_clears(unit, scaled, part, NULL);
    return text;
}

const char *fraction_decimal(Arena *arena, mpq_srcptr fraction, int digits) {
    enum { SIGNIFICANT = 3, MOST_DIGITS = 30 };
    int zeros = 0;
    for (double size = mpq_get_d(fraction); size > -0.1 && size < 0.1 && zeros < MOST_DIGITS;
         zeros++)
        size *= 10;
    Str text = str_of(fraction_fixed(arena, fraction, MAX(digits, zeros + SIGNIFICANT)));
    while (text.ptr[text.len - 1] == '0')
        text.len--;
    text.len -= text.ptr[text.len - 1] == '.';
    return str_copy(arena, text);
}

bool fraction_is_readable(mpq_srcptr fraction) {
    return bits_of(fraction) <= 64;
}

const char *exact_text(Arena *arena, const Value *value) {
    mpq_srcptr fraction = value->as.exact->fraction;
    if (mpz_cmp_ui(mpq_denref(fraction), 1) == 0)
        return fraction_text(arena, fraction);
    const char *decimal = fraction_decimal(arena, fraction, 4);
    if (!fraction_is_readable(fraction))
        return format(arena, "about %s", decimal);
    return format(arena, "%s (%s)", fraction_text(arena, fraction), decimal);
}
