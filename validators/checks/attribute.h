/* Says which row a finding is about. */
#ifndef CHECKS_ATTRIBUTE_H
#define CHECKS_ATTRIBUTE_H

#include "validators/rules/program.h"

/* `field` may be NULL. */
void finding_set_row(Worker *worker, Finding *finding, const Table *table, size_t id,
                     const Field *field);
/* For one that is about a table, but none of its rows. */
void finding_set_table(Worker *worker, Finding *finding, const Table *table);

/* What an author calls a row: its key. Where that is only a position, or there is none, the row's
   first text. Reports' fields, baselines and saves never use it. */
Str label_of_row(Arena *arena, const Table *table, size_t id);
/* The same for a finding's row; NULL when it has none. */
const char *finding_row_label(Arena *arena, const Finding *finding);

#endif
