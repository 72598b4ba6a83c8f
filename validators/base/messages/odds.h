/* What is said of odds and `rulec eval`. */
#ifndef MESSAGES_ODDS_H
#define MESSAGES_ODDS_H

#include "validators/base/message.h"

/* Why odds cannot be worked out. */
MESSAGE(odds_too_large, 1, "too large for exact odds: {reason}");
MESSAGE(odds_too_many_steps, 1, "this takes too many steps, and the limit is {limit}");
MESSAGE(odds_steps, 2, "this takes at least {steps} steps, and the limit is {limit}");
MESSAGE(odds_outcomes, 2, "at least {outcomes} outcomes matter here, and the limit is {limit}");
MESSAGE(odds_bits, 2, "a probability here takes {bits} bits, and the limit is {limit}");
MESSAGE(odds_memory, 3, "the probabilities of {outcomes} outcomes take {size} MiB, and the limit is {limit}");
MESSAGE(odds_too_deep, 1, "with its calls written out, this nests more than {limit} deep");
MESSAGE(odds_empty_range, 2, "cannot roll in the empty range {low}..{high}");
MESSAGE(odds_on_faulty_value, 0, "this depends on a value that has a fault");

#endif
