#include "validators/base/run.h"

#include <pthread.h>
#include <unistd.h>

#include "validators/base/messages/base.h"

/* The deepest expression that the limits allow must fit, with a sanitizer's frames too. */
enum { STACK_BYTES = 8 << 20 };

Worker *run_begin(Run *run, size_t jobs) {
    memset(run, 0, sizeof *run);
    long processors = jobs ? 1 : sysconf(_SC_NPROCESSORS_ONLN);
    run->jobs = MIN(jobs ? jobs : (size_t)MAX(processors, 1), (size_t)MAX_JOBS);
    for (size_t i = 0; i < run->jobs; i++)
        run->workers[i].run = run;
    return &run->workers[0];
}

void run_end(Run *run) {
    for (Cleanup *cleanup = run->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->release(cleanup->resource);
    for (size_t i = 0; i < run->jobs; i++) {
        arena_free(&run->workers[i].arena);
        arena_free(&run->workers[i].scratch);
    }
    arena_free(&run->sources.arena);
}

void run_defer(Worker *worker, void (*release)(void *), void *resource) {
    Cleanup *cleanup = NEW(&worker->arena, Cleanup);
    *cleanup = (Cleanup){release, resource, NULL};
    cleanup->next = atomic_exchange(&worker->run->cleanups, cleanup);
}

typedef struct Batch {
    Task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} Batch;

typedef struct Thread {
    pthread_t id;
    Worker *worker;
    Batch *batch;
} Thread;

static void *work(void *argument) {
    const Thread *thread = argument;
    Batch *batch = thread->batch;
    for (size_t index = batch->next++; index < batch->count; index = batch->next++) {
        batch->task(thread->worker, index, batch->context);
        thread->worker->run->progress.done++;
    }
    return NULL;
}

static void gather(Worker *first, Worker *other) {
    EACH (finding, other->findings)
        PUSH(&first->arena, first->findings, *finding);
    other->findings.count = 0;
    if (other->io_error && (!first->io_error || strcmp(other->io_error, first->io_error) < 0))
        first->io_error = other->io_error;
}

void run_tasks(Run *run, const char *stage, size_t count, Task *task, void *context) {
    run->progress.done = 0;
    run->progress.total = count;
    run->progress.stage = stage;
    Batch batch = {task, context, count, 0};
    Thread threads[MAX_JOBS] = {{.worker = &run->workers[0], .batch = &batch}};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    run->in_tasks = true;
    size_t started = 1;
    for (; started < MIN(run->jobs, count); started++) {
        threads[started] = (Thread){.worker = &run->workers[started], .batch = &batch};
        if (pthread_create(&threads[started].id, &attributes, work, &threads[started]) != 0)
            break; /* those that did start share the tasks */
    }
    pthread_attr_destroy(&attributes);
    work(&threads[0]);
    for (size_t i = 1; i < started; i++) {
        pthread_join(threads[i].id, NULL);
        gather(&run->workers[0], &run->workers[i]);
    }
    run->in_tasks = false;
}

Finding *report(Worker *worker, Rule rule, Span span, Message message) {
    Finding *finding = NEW(&worker->arena, Finding);
    finding->rule = rule_name(rule);
    finding->severity = rule_severity(rule);
    finding->blocking = finding->severity == SEVERITY_ERROR;
    finding->span = span;
    finding->message = message_keep(&worker->arena, message);
    PUSH(&worker->arena, worker->findings, finding);
    return finding;
}

void add_help(Worker *worker, Finding *finding, Message help) {
    finding->help = message_keep(&worker->arena, help);
}

void add_note(Worker *worker, Finding *finding, Span span, Message message) {
    PUSH(&worker->arena, finding->notes, (Note){span, message_keep(&worker->arena, message)});
}

Finding *report_printf(Worker *worker, Rule rule, Span span, const char *message, ...) {
    va_list args;
    va_start(args, message);
    const char *text = format_list(&worker->arena, message, args);
    va_end(args);
    return report(worker, rule, span, SAY(verbatim, text));
}

void add_help_printf(Worker *worker, Finding *finding, const char *help, ...) {
    va_list args;
    va_start(args, help);
    const char *text = format_list(&worker->arena, help, args);
    va_end(args);
    add_help(worker, finding, SAY(verbatim, text));
}

void add_note_printf(Worker *worker, Finding *finding, Span span, const char *message, ...) {
    va_list args;
    va_start(args, message);
    const char *text = format_list(&worker->arena, message, args);
    va_end(args);
    add_note(worker, finding, span, SAY(verbatim, text));
}

void add_fix(Worker *worker, Finding *finding, Span span, Str text) {
    Fix fix = {span, str_copy(&worker->arena, text)};
    finding->fix = arena_copy(&worker->arena, &fix, sizeof fix);
}

void add_suggestion(Worker *worker, Finding *finding, Str word) {
    add_help(worker, finding, SAY(did_you_mean, QUOTED(word)));
}

void report_io_error(Worker *worker, const char *action, const char *path, const char *reason) {
    if (!worker->io_error)
        worker->io_error = format(&worker->arena, "cannot %s %s: %s", action, path, reason);
}
