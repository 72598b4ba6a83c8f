/* Findings that no report will show are counted and let go, so that millions of bad rows take no
   more memory than a few. What is shown and counted is what it would have been without this. */
#ifndef VALIDATORS_SURPLUS_H
#define VALIDATORS_SURPLUS_H

#include "validators/rules/program.h"

/* What one thread has found in one table, by kind. A zeroed tally is empty. */
typedef VEC(struct FindingKind) Tally;

/* False where something still to come could tell two findings of one kind apart. */
bool surplus_is_countable(const Program *program, const Table *table);

/* Takes the findings of one row, from `first` on. If none of them can be shown, adds each to the
   count of an earlier one, removes them and returns true. */
bool surplus_take(Worker *worker, Tally *tally, Span row, size_t first);

#endif
