/* Which findings count, and as what: the severity flags and the baseline. */
#ifndef CLI_TRIAGE_H
#define CLI_TRIAGE_H

#include "compiler/cli/project.h"

/* Sorts the worker's findings and sets each one's final severity; with --update-baseline, writes
   the baseline first. Counts what the baseline hides. Returns false after an I/O error or a usage
   error. */
bool triage(Worker *worker, const Args *args, const Games *games, size_t *baselined);

#endif
