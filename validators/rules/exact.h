/* Exact fractions: the values of `mean` and `chance`, and arithmetic beside them. */
#ifndef RULES_EXACT_H
#define RULES_EXACT_H

#include <gmp.h>

#include "validators/rules/eval.h"

enum { LIMIT_FRACTION_BITS = 1 << 18 }; /* of a numerator or a denominator */

/* In lowest terms, and read-only: its digits live in an arena. */
typedef struct Exact {
    mpq_t fraction;
} Exact;

/* Sends GMP's allocation failures to out_of_memory. Call it before anything of GMP's. */
void exact_setup(void);
/* GMP itself takes a `long`, which may have 32 bits. */
void integer_set(mpz_ptr integer, int64_t number);
/* A copy of the fraction, which must be in lowest terms. */
Value exact_value(Arena *arena, mpq_srcptr fraction, Span span);

/* OP_EXACT, OP_NEGATE, OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_ABS and OP_FLOOR, on known
   arguments. The result lives in the evaluator's arena. */
Value exact_apply(Eval *eval, const Expr *expr, const Value *args);
int exact_compare(const Value *a, const Value *b);
/* "3", "22/5 (4.4)", or "about 772.1081" when the fraction is too long to read. */
const char *exact_text(Arena *arena, const Value *value);

/* "3" or "22/5". */
const char *fraction_text(Arena *arena, mpq_srcptr fraction);
/* Rounded to the nearest, with exactly this many digits after the point. */
const char *fraction_fixed(Arena *arena, mpq_srcptr fraction, int digits);
/* The same without zeros at the end, and with more digits where a small value needs them. */
const char *fraction_decimal(Arena *arena, mpq_srcptr fraction, int digits);
/* Whether it is short enough to show as a fraction. */
bool fraction_is_readable(mpq_srcptr fraction);

#endif
