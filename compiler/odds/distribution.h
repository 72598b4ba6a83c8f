/* A distribution: distinct values, each with a whole weight, over one total. */
#ifndef ODDS_DISTRIBUTION_H
#define ODDS_DISTRIBUTION_H

#include "validators/rules/exact.h"

typedef struct Outcome {
    Value value;
    mpz_t weight; /* above zero */
} Outcome;

/* Lives on the heap, shared and unchanging once made. Its outcomes ascend by value_order. */
typedef struct Distribution {
    size_t users, count;
    mpz_t total;
    Outcome outcomes[];
} Distribution;

/* With weights and a total of zero, for the caller to fill. */
Distribution *distribution_new(size_t count);
/* NULL for a bad value. */
Distribution *distribution_certain(Value value);
/* These two take NULL. */
Distribution *distribution_share(Distribution *distribution);
void distribution_release(Distribution *distribution);
size_t distribution_bytes(const Distribution *distribution);

/* A weight's share of the total, in lowest terms. */
void distribution_chance(mpq_ptr chance, const Distribution *distribution, mpz_srcptr weight);

/* Whether every outcome is of this kind. */
bool distribution_is(const Distribution *distribution, ValueKind kind);
/* Whether every outcome is a number, a fraction or a bool. The rest need that to be so. */
bool distribution_is_numeric(const Distribution *distribution);
void distribution_mean(mpq_ptr mean, const Distribution *distribution);
/* The square root of the variance, rounded down at the 40th decimal. */
void distribution_deviation(mpq_ptr deviation, const Distribution *distribution);
/* The least value that at least half of the weight does not exceed. */
const Value *distribution_median(const Distribution *distribution);

#endif
