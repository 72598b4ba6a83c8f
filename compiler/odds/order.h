/* Order statistics: the sum of the best few of many independent rolls, without going through the
   sets of values that could be kept. */
#ifndef ODDS_ORDER_H
#define ODDS_ORDER_H

#include "compiler/odds/budget.h"
#include "compiler/odds/distribution.h"

enum { MOST_KINDS = 8 };

/* Rolls that give numbers of one scale, or nothing. Those distributed alike are of one kind. */
typedef struct Pool {
    struct {
        Distribution *one;
        size_t count;
    } dice[MOST_KINDS];
    size_t kinds;
    bool lowest;
    size_t kept; /* from 1 to the number of rolls */
    int scale;
} Pool;

/* Counts one more roll, without taking a share of it. False when that makes too many kinds. */
bool pool_add(Pool *pool, Distribution *one);
/* Whether its values lie close enough together for pool_sum. */
bool pool_is_dense(const Pool *pool);
/* NULL past a limit. */
Distribution *pool_sum(Budget budget, const Pool *pool);

#endif
