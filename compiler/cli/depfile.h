/* What Make and Ninja need to run `build` only when an input has changed. */
#ifndef CLI_DEPFILE_H
#define CLI_DEPFILE_H

#include "compiler/cli/project.h"

typedef struct Depfile {
    const char *path;
    const char *folder;   /* of the output */
    const char *stamp;    /* the only target; with NULL, each game's source is one */
    const char *baseline; /* or NULL */
} Depfile;

/* Each returns false with the worker's io_error set. */
bool depfile_write(Worker *worker, const Depfile *depfile, const Games *games);
/* Sets a file's time to now, creating it empty if need be. */
bool stamp_touch(Worker *worker, const char *path);

#endif
