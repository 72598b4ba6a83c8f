/* Makes the repairs that findings carry, and changes no other byte. */
#ifndef ASSIST_FIX_H
#define ASSIST_FIX_H

#include "validators/base/run.h"

/* One file's fixes, in order and apart. */
typedef struct Repair {
    const Source *source;
    VEC(Fix) fixes;
} Repair;

typedef VEC(Repair *) Repairs;

/* From the worker's findings that are not hidden, which must be sorted. Of fixes that overlap, the
   first is kept; two that give one text different repairs are both dropped. */
Repairs repairs_gather(Worker *worker);

/* Appends bytes from..to of the source's text, with those of `count` fixes made. */
void buf_add_fixed(Buf *out, Str text, size_t from, size_t to, const Fix *fixes, size_t count);

/* Replaces the file in one step, in the encoding that it had. Returns false after reporting an I/O
   error, which a file changed since it was read is too. */
bool repair_write(Worker *worker, const Repair *repair);

#endif
