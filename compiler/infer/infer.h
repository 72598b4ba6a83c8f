/* Drafts a rules file from data that has none. */
#ifndef INFER_INFER_H
#define INFER_INFER_H

#include "validators/base/run.h"

typedef struct Inferred {
    size_t tables, rows;
    size_t errors; /* that `check` will report: faults in the files, which no rule can allow */
} Inferred;

/* Writes rules for the data below `folder` to `path`, a new file in it. Writes nothing if there is
   no table, or after an I/O error, which is left in the worker. */
Inferred infer_rules(Worker *worker, const char *folder, const char *path);

#endif
