/* Which games some paths name. */
#ifndef SESSION_FIND_H
#define SESSION_FIND_H

#include "validators/base/run.h"

/* The root rules file of each game, once, in the order named. A path is a rules file, a folder or a
   data file, and none means the working folder. Reports no finding; a path that names no game sets
   the worker's io_error. */
Strs find_games(Worker *worker, Strs paths);
/* The same, so that a watch of the worker's run sees games come and go. */
Strs find_games_and_watch(Worker *worker, Strs paths);
/* The same, where a data file may also be that of an overlay kept below the game's folder. */
Strs find_games_under(Worker *worker, Strs paths, Strs overlays);

/* Rules found above the working folder reach a data file by way of "..". Gives each such source the
   path that was typed for it. */
void respell_sources(Worker *worker, Strs paths);

#endif
