/* What a game's header promises a program, for telling whether a change breaks one. */
#ifndef EMIT_INTERFACE_H
#define EMIT_INTERFACE_H

#include "validators/rules/program.h"

typedef struct CName {
    const char *name;
    const char *text;     /* its declaration, on one line */
    const char *contract; /* what of that a program depends on */
} CName;

typedef VEC(CName) CNames;

/* Every name but the rows'. `builds` says that nothing blocks the game; otherwise only its tables'
   names come with their declarations. */
CNames c_interface(Worker *worker, Program *program, bool builds);
/* As this program would name it; NULL when the row has none. */
const char *c_row_constant(Worker *worker, Program *program, const Table *table, size_t id);

#endif
