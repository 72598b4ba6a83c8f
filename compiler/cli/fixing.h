/* --fix and --diff. */
#ifndef CLI_FIXING_H
#define CLI_FIXING_H

#include "compiler/assist/repair.h"
#include "compiler/cli/project.h"

/* Repairs the games that the operands name, in sessions of its own, and says what it did. Returns
   false after a usage error, or with the worker's io_error set. */
bool fix_all(Worker *worker, const Args *args);
/* Prints those repairs as a patch. */
Status show_diff(Worker *worker, const Args *args);

void print_patch(const Repairs *repairs);
/* "path:line:column", with a workbook's sheet and cell. */
const char *place_in_words(Worker *worker, Span span);

#endif
