/* From the PATHs on the command line to loaded and checked games. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "compiler/cli/args.h"
#include "validators/validate.h"

typedef VEC(Program *) Games;

typedef enum Depth {
    DEPTH_RULES,  /* the rules files alone; no table is read */
    DEPTH_TABLES, /* and the tables, checked, with `on` and `waive` applied */
    DEPTH_BUILD,  /* and all else that would stop `build` */
} Depth;

/* --jobs, for every command that reads tables. main applies it. */
extern const Flag project_flags[];

/* Finds the games that the paths name, each once, and takes them to that depth. No path means ".".
   Findings are left in the worker, unsorted. Returns false, with the worker's io_error set, after
   an I/O failure or when a path names no game: the command then returns STATUS_TROUBLE. */
bool project_open(Worker *worker, Strs paths, Depth depth, Games *games);

/* The same for a command that works on one game; several are a failure, and give NULL. With a NULL
   path, gives a game without declarations. */
Program *project_open_one(Worker *worker, const char *path, Depth depth);

#endif
