/* Finds the files that a pattern names. */
#ifndef BASE_GLOB_H
#define BASE_GLOB_H

#include "validators/base/run.h"

/* The files that a pattern matches below `folder`, in bytewise order. Adds the folders that it
   looks in to the run's. */
Strs files_matching(Worker *worker, Str folder, Str pattern);

#endif
