/* Which games the PATHs on a command line name. */
#ifndef CLI_PROJECT_FIND_H
#define CLI_PROJECT_FIND_H

#include "validators/base/run.h"

/* The root rules file of each game, once, in the order named. Reports no finding; a path that names
   no game sets the worker's io_error. */
Strs project_find(Worker *worker, Strs paths);

/* Rules found above the working folder reach a data file by way of "..". Gives each such source the
   path that was typed for it. */
void project_respell(Worker *worker, Strs paths);

#endif
