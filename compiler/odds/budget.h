/* The limits on exact odds. Work is paid for before it is done, so that too much is refused at
   once. It comes out of the evaluator's allowance of steps. */
#ifndef ODDS_BUDGET_H
#define ODDS_BUDGET_H

#include "validators/rules/exact.h"

enum {
    LIMIT_OUTCOMES = 1000000, /* of one distribution */
    LIMIT_WEIGHT_MIB = 64,    /* the digits of one distribution's weights */
    LIMIT_ODDS_DEPTH = 2000,  /* of expressions, with calls and `let`s written out */
    STEPS_FOR_AN_OUTCOME = 8, /* making one, which also bounds the memory in use */
    STEPS_FOR_A_NODE = 8,
};

/* Who pays, and where a refusal points. */
typedef struct Budget {
    Eval *eval;
    Span span;
} Budget;

/* Each sets a limit-exceeded fault when it returns false. */
bool budget_refuse(Budget budget, Message reason);
/* Checks without spending. Amounts are doubles, since a product of sizes can pass 64 bits. */
bool budget_allows(Budget budget, double steps);
bool budget_spend(Budget budget, double steps);
/* Whether a distribution may have this many outcomes, with weights of this many bits. */
bool budget_holds(Budget budget, double outcomes, double bits);

static inline double bits_in(mpz_srcptr number) {
    return (double)mpz_size(number) * GMP_NUMB_BITS;
}

/* The steps that multiplying two weights and adding the product to a third count as. */
static inline double product_steps(double bits, double other_bits) {
    return 1 + (bits + other_bits) / 2048 + bits * other_bits / (64 * 64 * 64);
}

#endif
