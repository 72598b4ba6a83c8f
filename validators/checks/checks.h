/* The passes over a table, in the order in which they run. Each needs the one before it to be done
   for every table. */
#ifndef CHECKS_CHECKS_H
#define CHECKS_CHECKS_H

#include "validators/rules/eval.h"

void merge_overlays(Worker *worker, const Program *program, Table *table);
/* Of a table with a row for each language. One thread runs it, as it numbers the languages. */
void part_languages(Worker *worker, Program *program, Table *table);
/* Gives the rows their ids and indexes their keys, while the values are still untyped. */
void index_table(Worker *worker, Table *table);
void tie_languages(Worker *worker, const Program *program, Table *table);
void check_fields(Worker *worker, Program *program, const Table *table, size_t row);
void inherit_rows(Worker *worker, Program *program, const Table *table);
void check_unique_rows(Worker *worker, const Table *table);
void check_cycles(Worker *worker, const Table *table);
void check_translations(Worker *worker, const Program *program, const Table *table);
/* The authors' checks on a row and the records within it. */
void check_conditions(Worker *worker, Program *program, const Table *table, size_t row);
/* One of the checks outside any table or, counting on from those, one of the expects. */
void check_game(Worker *worker, Program *program, size_t index);

/* Of the findings from `first` on, drops those that a row only shares with its base. */
void drop_inherited_findings(Worker *worker, const Table *table, size_t first);
/* Drops the findings that the table's unreadable keys are likely to have caused. */
void forgive_lost_keys(Worker *worker, const Table *table);

/* An author's message with its values filled in; one that is broken or missing does not stop it.
   Unless it is NULL, `cause` stands for the last parameter of `owner`. */
const Message *authors_message(Eval *eval, const Fn *owner, const Expr *message, Value *frame,
                               const Message *cause);

#endif
