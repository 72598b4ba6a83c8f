/* The distributions of the two sources of chance. Each gives NULL past a limit. */
#ifndef ODDS_ROLLS_H
#define ODDS_ROLLS_H

#include "compiler/odds/budget.h"
#include "compiler/odds/distribution.h"

Distribution *roll_dice(Budget budget, rulec_dice dice);
/* low <= high */
Distribution *roll_range(Budget budget, int64_t low, int64_t high);

#endif
