/* The passes over a table, in the order in which they run. Each needs the one before it to be done
   for every table. */
#ifndef CHECKS_CHECKS_H
#define CHECKS_CHECKS_H

#include "validators/rules/eval.h"

/* Gives the rows their ids and indexes their keys, while the values are still untyped. */
void index_table(Worker *worker, Table *table);
void check_fields(Worker *worker, Program *program, const Table *table, size_t row);
void check_unique_rows(Worker *worker, const Table *table);
/* The authors' checks on a row and the records within it. */
void check_conditions(Worker *worker, Program *program, const Table *table, size_t row);
/* One of the checks outside any table or, counting on from those, one of the expects. */
void check_game(Worker *worker, Program *program, size_t index);

/* Drops the findings that the table's unreadable keys are likely to have caused. */
void forgive_lost_keys(Worker *worker, const Table *table);

/* A message with its values filled in. One that is broken or missing does not stop it. */
const char *message_text(Eval *eval, const Expr *message, Value *frame);

#endif
