/* A revision of a git repository, as files that stand in for its working tree. Nothing is written.
 */
#ifndef COMPARE_REVISION_H
#define COMPARE_REVISION_H

#include "validators/base/file_set.h"
#include "validators/base/run.h"

/* A zeroed one is closed. It must not move while it is open. */
typedef struct Revision {
    FileSet files;
    Arena arena;
    VEC(struct Repository *) repositories; /* the one asked for, then its submodules */
} Revision;

/* Of the repository that holds `folder`. Returns false after setting the worker's io_error. */
bool revision_open(Revision *revision, Worker *worker, const char *folder, const char *name);
void revision_close(Revision *revision);

#endif
