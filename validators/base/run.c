#include "validators/base/run.h"

#include "validators/base/os/disk.h"

Worker *run_begin(Run *run, size_t jobs) {
    memset(run, 0, sizeof *run);
    run->most_shown = SIZE_MAX;
    run->jobs = jobs ? jobs : os_processors();
    run->jobs = MIN(run->jobs, (size_t)MAX_JOBS);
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
        arena_free(&run->workers[i].said);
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
    OsThread *id;
    Worker *worker;
    Batch *batch;
    Stop stop;
} Thread;

void run_lock(Worker *worker) {
    os_lock(&worker->run->lock);
    worker->holds_lock = true;
}

void run_unlock(Worker *worker) {
    worker->holds_lock = false;
    os_unlock(&worker->run->lock);
}

static void take_tasks(void *argument) {
    const Thread *thread = argument;
    Batch *batch = thread->batch;
    for (size_t index = batch->next++; index < batch->count; index = batch->next++) {
        batch->task(thread->worker, index, batch->context);
        thread->worker->run->progress.done++;
    }
}

static void work(void *argument) {
    Thread *thread = argument;
    if (guard(take_tasks, thread, &thread->stop))
        return;
    thread->batch->next = thread->batch->count;
    if (thread->worker->holds_lock)
        run_unlock(thread->worker);
}

static void gather(Worker *first, Worker *other) {
    EACH (finding, other->findings)
        PUSH(&first->arena, first->findings, *finding);
    other->findings.count = 0;
    EACH (folder, other->folders)
        PUSH(&first->arena, first->run->folders, *folder);
    other->folders.count = 0;
    if (other->io_error &&
        (!first->io_error || message_compare(other->io_error, first->io_error) < 0))
        first->io_error = other->io_error;
}

void run_tasks(Run *run, const Message *stage, size_t count, Task *task, void *context) {
    run->progress.done = 0;
    run->progress.total = count;
    run->progress.stage = stage;
    run->progress.language = run->language;
    Batch batch = {task, context, count, 0};
    Thread threads[MAX_JOBS];
    threads[0] = (Thread){.worker = &run->workers[0], .batch = &batch};
    run->in_tasks = true;
    size_t started = 1;
    for (; started < MIN(run->jobs, count); started++) {
        threads[started] = (Thread){.worker = &run->workers[started], .batch = &batch};
        threads[started].id = os_thread_start(work, &threads[started]);
        if (!threads[started].id)
            break; /* those that did start share the tasks */
    }
    work(&threads[0]);
    for (size_t i = 1; i < started; i++)
        os_thread_join(threads[i].id);
    run->in_tasks = false;
    for (size_t i = 0; i < started; i++)
        if (threads[i].stop.kind != STOP_NONE)
            unwind(&threads[i].stop);
    for (size_t i = 1; i < started; i++)
        gather(&run->workers[0], &run->workers[i]);
}

Finding *report(Worker *worker, Rule rule, Span span, Message message) {
    Finding *finding = NEW(&worker->said, Finding);
    finding->rule = rule_name(rule);
    finding->severity = rule_severity(rule);
    finding->blocking = finding->severity == SEVERITY_ERROR;
    finding->span = span;
    finding->message = message_keep(&worker->said, message);
    PUSH(&worker->arena, worker->findings, finding);
    return finding;
}

void add_help(Worker *worker, Finding *finding, Message help) {
    finding->help = message_keep(&worker->said, help);
}

void add_note(Worker *worker, Finding *finding, Span span, Message message) {
    PUSH(&worker->said, finding->notes, (Note){span, message_keep(&worker->arena, message)});
}

void add_fix(Worker *worker, Finding *finding, Span span, Str text) {
    Fix fix = {span, str_copy(&worker->said, text)};
    finding->fix = arena_copy(&worker->said, &fix, sizeof fix);
}

void add_suggestion(Worker *worker, Finding *finding, Str word) {
    add_help(worker, finding, SAY(did_you_mean, QUOTED(word)));
}

void report_trouble(Worker *worker, Message message) {
    if (!worker->io_error)
        worker->io_error = message_keep(&worker->arena, message);
}

/* The common ones are ours, so that they read the same on every system, and can be translated. */
const Message *error_words(Arena *arena, int error) {
    static const struct {
        int error;
        const Message *words;
    } known[] = {
        {OS_IS_FOLDER, WORDS(error_is_folder)}, {OS_NOT_REGULAR, WORDS(error_not_regular)},
        {OS_TOO_LARGE, WORDS(error_too_large)}, {OS_IN_USE, WORDS(error_in_use)},
        {EFBIG, WORDS(error_too_large)},        {ENOENT, WORDS(error_no_entry)},
        {EACCES, WORDS(error_denied)},          {EPERM, WORDS(error_not_permitted)},
        {EEXIST, WORDS(error_exists)},          {ENOTDIR, WORDS(error_not_directory)},
        {EISDIR, WORDS(error_is_directory)},    {ENOSPC, WORDS(error_no_space)},
        {EROFS, WORDS(error_read_only)},        {ENAMETOOLONG, WORDS(error_long_name)},
        {ELOOP, WORDS(error_link_loop)},        {EPIPE, WORDS(error_broken_pipe)},
        {EIO, WORDS(error_input_output)},       {ENOMEM, WORDS(memory_ran_out)},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].error == error)
            return known[i].words;
    return message_verbatim(arena, str_of(strerror(error)));
}
