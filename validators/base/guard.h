/* Giving up on work that cannot go on, without ending the process. Memory can run out in any
   allocation, so no caller checks for it: control goes back to the nearest guard instead. */
#ifndef BASE_GUARD_H
#define BASE_GUARD_H

#include <stdbool.h>

typedef enum StopKind { STOP_NONE, STOP_NO_MEMORY, STOP_NO_LIBRARY } StopKind;

/* It owns its text, since there may be no memory to copy that into. */
typedef struct Stop {
    StopKind kind;
    char library[64], why[256];
} Stop;

/* Runs the function. Returns false, with `stop` filled in, if it gave up. What it had put in a
   run's arenas is freed with the run; a buffer that it was filling on the heap is lost. */
bool guard(void (*function)(void *), void *argument, Stop *stop);

/* Each leaves for this thread's nearest guard. Without one, it aborts. */
_Noreturn void unwind(const Stop *stop);
_Noreturn void missing_library(const char *file, const char *why);

#endif
