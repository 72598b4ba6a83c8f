/* The repairs that findings carry, less any that would change more than the value at fault. */
#ifndef ASSIST_FIX_H
#define ASSIST_FIX_H

#include "compiler/assist/repair.h"
#include "compiler/session/session.h"

typedef struct Fixes {
    Repairs repairs;
    Findings declined; /* those whose repairs did not read back as meant */
} Fixes;

/* Chooses among these findings of the session, which must be sorted. A hidden one counts only if it
   stops `build`. Returns false, with the worker's io_error set, after an I/O failure. */
bool fixes_choose(Session *session, Findings findings, Fixes *fixes);

#endif
