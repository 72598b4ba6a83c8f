/* Edits to files that change no other byte, and saving them all or none. */
#ifndef ASSIST_REPAIR_H
#define ASSIST_REPAIR_H

#include "validators/base/run.h"

/* One file's edits. After repairs_settle they are in order and apart. */
typedef struct Repair {
    const Source *source;
    VEC(Fix) fixes;
    const char *moved_to; /* its new path, or NULL */
} Repair;

/* A zeroed one is empty. Several tables may read one file, each as a source of its own; they all
   share its Repair. */
typedef struct Repairs {
    VEC(Repair *) files;
    Map by_path, by_real_path;
} Repairs;

/* False, with nothing added, for a workbook or for text that the file's encoding cannot spell. */
bool repairs_add(Worker *worker, Repairs *repairs, Fix fix);
void repairs_move(Worker *worker, Repairs *repairs, const Source *source, const char *to);
/* Of edits that overlap, keeps the first; two that give one text different repairs both go. */
void repairs_settle(Repairs *repairs);
/* NULL when the file has none. */
const Repair *repairs_of(Worker *worker, Repairs *repairs, const Source *source);
size_t repairs_count(const Repairs *repairs);

/* Appends bytes from..to of the source's text, with those of `count` fixes made. */
void buf_add_fixed(Buf *out, Str text, size_t from, size_t to, const Fix *fixes, size_t count);
/* The whole file, in the encoding that it had. */
Str repair_bytes(Arena *arena, const Repair *repair);

/* Returns false after reporting an I/O error, which a file changed since it was read is too. Every
   file is then as it was. */
bool repairs_save(Worker *worker, const Repairs *repairs);

#endif
