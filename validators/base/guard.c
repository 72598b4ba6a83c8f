#include "validators/base/guard.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "validators/base/arena.h"

typedef struct Guard {
    jmp_buf landing;
    Stop *stop;
    struct Guard *outer;
} Guard;

/* Part of the thread's stack in all but name: libraries' allocators take no context. */
static _Thread_local Guard *nearest;

bool guard(void (*function)(void *), void *argument, Stop *stop) {
    Guard here = {.stop = stop, .outer = nearest};
    stop->kind = STOP_NONE;
    nearest = &here;
    if (setjmp(here.landing) == 0)
        function(argument);
    nearest = here.outer;
    return stop->kind == STOP_NONE;
}

_Noreturn void unwind(const Stop *stop) {
    if (!nearest)
        abort();
    *nearest->stop = *stop;
    longjmp(nearest->landing, 1);
}

_Noreturn void out_of_memory(void) {
    unwind(&(Stop){.kind = STOP_NO_MEMORY});
}

_Noreturn void missing_library(const char *file, const char *why) {
    Stop stop = {.kind = STOP_NO_LIBRARY};
    snprintf(stop.library, sizeof stop.library, "%s", file);
    snprintf(stop.why, sizeof stop.why, "%s", why ? why : "");
    unwind(&stop);
}
