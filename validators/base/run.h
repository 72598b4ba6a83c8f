/* One run of the tool: its sources, its threads, and what each of them has found. */
#ifndef BASE_RUN_H
#define BASE_RUN_H

#include <stdatomic.h>

#include "validators/base/finding.h"
#include "validators/base/guard.h"
#include "validators/base/map.h"
#include "validators/base/messages/base.h"
#include "validators/base/os/thread.h"

enum { MAX_JOBS = 64 };

/* What of a path a result depends on: what it is, a file's bytes, or the names in a folder. */
typedef enum Aspect { ASPECT_KIND, ASPECT_BYTES, ASPECT_NAMES } Aspect;

/* How a path was when a watched run met it. */
typedef struct Sighting {
    const char *path;
    Aspect aspect;
    uint64_t state;
    const struct Sighting *earlier;
} Sighting;

/* What one thread works with. */
typedef struct Worker {
    _Alignas(64) struct Run *run; /* a cache line of its own */
    Arena arena;                  /* lasts as long as the run */
    Arena scratch;                /* rewound by whoever marked it */
    Arena said; /* holds nothing but findings and their words, so it is rewound to let some go */
    Findings findings;
    const Message *io_error; /* the first one */
    /* The memory that matching patterns needs, made on first use. */
    struct Matcher *matcher;
    Strs folders;     /* on their way to the run's */
    Map folder_set;   /* all that this worker has named */
    Map listings;     /* kept by input_has */
    Map sightings[3]; /* for each aspect */
    const Sighting *last_sighting;
    bool holds_lock;
} Worker;

typedef struct Cleanup {
    void (*release)(void *);
    void *resource;
    struct Cleanup *next;
} Cleanup;

/* Read by another thread, to draw a progress line. */
typedef struct Progress {
    _Atomic(const Message *) stage;
    _Atomic(const Language *) language;
    atomic_size_t done, total;
} Progress;

typedef struct Run {
    Sources sources;
    Strs folders; /* every folder that was searched, or would have held a missing optional file */
    const struct FileSet *files; /* read in place of the disk's; may be NULL */
    const Language *language;    /* of whatever is shown */
    size_t most_shown; /* of findings; others like them need only be counted. SIZE_MAX keeps all */
    bool watched;      /* so it keeps sightings, for watch.h */
    OsLock lock;
    Progress progress;
    _Atomic(Cleanup *) cleanups;
    size_t jobs;
    bool in_tasks;
    Worker workers[MAX_JOBS]; /* the first is the calling thread's */
} Run;

/* With `jobs` 0, one for each processor. Returns the calling thread's worker. */
Worker *run_begin(Run *run, size_t jobs);
void run_end(Run *run);
/* Has `release(resource)` called by run_end, for memory that a library owns. */
void run_defer(Worker *worker, void (*release)(void *), void *resource);

typedef void Task(Worker *worker, size_t index, void *context);
/* Runs tasks 0..count-1 in any order, on any thread. Their findings end in the first worker. If one
   gives up, the calling thread does, once all have stopped. */
void run_tasks(Run *run, const Message *stage, size_t count, Task *task, void *context);

/* The run's one lock, for what its threads make once and share. Giving up releases it. */
void run_lock(Worker *worker);
void run_unlock(Worker *worker);

/* From this size, one file is worth sharing among threads. */
enum { LARGE_FILE_BYTES = 2 << 20 };
/* Whether there are idle threads to run tasks on. There are none within a task. */
static inline bool run_can_share(const Run *run) {
    return run->jobs > 1 && !run->in_tasks;
}

/* Adds a finding of a built-in rule. An error made this way is blocking until the caller says
   otherwise. These three copy what the message borrows. */
Finding *report(Worker *worker, Rule rule, Span span, Message message);
void add_help(Worker *worker, Finding *finding, Message help);
void add_note(Worker *worker, Finding *finding, Span span, Message message);
void add_fix(Worker *worker, Finding *finding, Span span, Str text);
/* Sets the help to: did you mean "word"? */
void add_suggestion(Worker *worker, Finding *finding, Str word);

/* Records a failure that makes the exit status 2, such as SAY(cannot_read, path, reason). */
void report_trouble(Worker *worker, Message message);
/* The reason that goes with an errno or an OsError. */
const Message *error_words(Arena *arena, int error);

#endif
