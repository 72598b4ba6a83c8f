/* From the PATHs on the command line to loaded and checked games. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "compiler/cli/args.h"
#include "compiler/session/session.h"

/* --overlay and --jobs, for every command that reads tables. main gives them to the session. */
extern const Flag project_flags[];

/* session_open on the worker's session, with a progress line. After false, the command returns
   STATUS_TROUBLE. */
bool project_open(Worker *worker, Strs paths, Depth depth, Games *games);
/* The same for session_open_one. */
Program *project_open_one(Worker *worker, const char *path, Depth depth);

#endif
