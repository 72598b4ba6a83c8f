/* Sums and comparisons of two independent numbers, without going through every pair of values. */
#ifndef ODDS_PAIRS_H
#define ODDS_PAIRS_H

#include "compiler/odds/budget.h"
#include "compiler/odds/distribution.h"

/* Returns false when no shortcut fits this operation or pays. Else sets *result, to NULL after a
   fault. */
bool pairs_shortcut(Budget budget, const Expr *expr, const Distribution *a, const Distribution *b,
                    Distribution **result);

/* The sum of one or more independent small whole numbers, each distributed like `one`. */
Distribution *sum_of_copies(Budget budget, const Distribution *one, unsigned count);

#endif
