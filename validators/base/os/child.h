/* Running another program, such as git. A function that returns an int returns 0 or an errno. */
#ifndef OS_CHILD_H
#define OS_CHILD_H

#include "validators/base/str.h"

typedef struct OsChild OsChild;

/* `words` is the program, sought on PATH, then its arguments, then NULL. No shell reads them.
   ENOENT when there is no such program. */
int os_child_start(const char *const *words, OsChild **child);
/* To its standard input. A child that answers must be read before it is sent much more. */
int os_child_write(OsChild *child, Str bytes);
void os_child_end_input(OsChild *child);
/* Waits for some of its standard output. 0 at the end. */
size_t os_child_read(OsChild *child, char *into, size_t size);
/* Ends its input and output, waits for it, and frees it. Adds its standard error to `errors`, which
   may be NULL. Returns its exit status, or -1 if it was killed. */
int os_child_finish(OsChild *child, Buf *errors);

typedef struct ChildResult {
    int status;
    Str output, errors; /* each is NUL-terminated */
} ChildResult;

/* All of the above, for input and output of any size. */
int os_run(Arena *arena, const char *const *words, Str input, ChildResult *result);

#endif
