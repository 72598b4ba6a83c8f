/* The library's main job: a game's rules and data in, findings and checked tables out. */
#ifndef VALIDATORS_VALIDATE_H
#define VALIDATORS_VALIDATE_H

#include "validators/rules/program.h"

/* The files that a table's paths match, in bytewise order. */
Strs table_paths(Worker *worker, const Table *table);

/* Reads and checks every table, then runs the checks, the engines' checks and the expects. Does
   nothing to a broken program. */
void validate(Worker *worker, Program *program);

/* Says which row and field a finding is about. `field` may be NULL. */
void finding_set_row(Worker *worker, Finding *finding, const Table *table, size_t id,
                     const Field *field);

/* Applies the game's `on` and `waive` to the worker's findings from `first` on. Call it last. */
void apply_policies(Worker *worker, Program *program, size_t first);

#endif
