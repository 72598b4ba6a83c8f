/* The part of child.h that is the same on every system. */
#include "validators/base/os/child.h"

#include <errno.h>

#include "validators/base/guard.h"
#include "validators/base/os/thread.h"

typedef struct Feeding {
    OsChild *child;
    Str input;
} Feeding;

static void feed(void *argument) {
    const Feeding *feeding = argument;
    os_child_write(feeding->child, feeding->input); /* its status says why it stopped reading */
    os_child_end_input(feeding->child);
}

typedef struct Draining {
    OsChild *child;
    Buf output;
} Draining;

static void drain(void *argument) {
    Draining *draining = argument;
    char block[1 << 16];
    for (size_t size; (size = os_child_read(draining->child, block, sizeof block));)
        buf_add(&draining->output, (Str){block, size});
}

int os_run(Arena *arena, const char *const *words, Str input, ChildResult *result) {
    *result = (ChildResult){-1, STR(""), STR("")};
    Feeding feeding = {.input = input};
    int error = os_child_start(words, &feeding.child);
    if (error)
        return error;
    OsThread *feeder = os_thread_start(feed, &feeding);
    if (!feeder) {
        os_child_finish(feeding.child, NULL);
        return EAGAIN;
    }
    Draining draining = {.child = feeding.child};
    Stop stop;
    bool whole = guard(drain, &draining, &stop);
    for (char rest[1 << 12]; os_child_read(feeding.child, rest, sizeof rest);)
        continue; /* or the feeder could wait for ever */
    os_thread_join(feeder);
    Buf errors = {0};
    result->status = os_child_finish(feeding.child, whole ? &errors : NULL);
    if (!whole) {
        buf_free(&draining.output);
        return ENOMEM;
    }
    result->output = buf_finish(&draining.output, arena);
    result->errors = buf_finish(&errors, arena);
    return 0;
}
