/* Finds and reads the files of a game's tables. */
#ifndef VALIDATORS_LOAD_H
#define VALIDATORS_LOAD_H

#include "validators/rules/program.h"

/* Leaves each table with its untyped rows, in the order of its files. */
void load_tables(Worker *worker, const Program *program);

#endif
