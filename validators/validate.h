/* The library's main job: a game's rules and data in, findings and checked tables out. */
#ifndef VALIDATORS_VALIDATE_H
#define VALIDATORS_VALIDATE_H

#include "validators/checks/attribute.h"

/* The files that a table's paths match, in bytewise order. */
Strs table_paths(Worker *worker, const Table *table);

/* Reads and checks every table, then runs the checks, the engines' checks and the expects. In a
   broken program, leaves out what the faults in its rules touch. */
void validate(Worker *worker, Program *program);

/* Applies the game's `on` and `waive` to the worker's findings from `first` on. Call it last. */
void apply_policies(Worker *worker, Program *program, size_t first);

#endif
