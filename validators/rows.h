/* Runs a check on every row of a game, on all threads. */
#ifndef VALIDATORS_ROWS_H
#define VALIDATORS_ROWS_H

#include "validators/rules/program.h"

typedef void RowCheck(Worker *worker, Program *program, const Table *table, size_t row);

/* A table whose rows keep running into a limit is given up, since each such row is slow: its later
   rows are left bad. Where that happens does not depend on the threads. */
void check_rows(Worker *worker, Program *program, const Message *stage, RowCheck *check);

#endif
