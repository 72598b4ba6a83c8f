#include "compiler/cli/progress.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "compiler/cli/terminal.h"
#include "validators/base/unicode.h"

enum { FIRST_DELAY_MS = 1000, REDRAW_MS = 100 };

struct ProgressLine {
    const Progress *progress;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool ended;
};

/* Returns false as soon as the run ends. The lock is held. */
static bool pause_for(ProgressLine *line, long milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + milliseconds % 1000 * 1000000;
    until.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    while (!line->ended)
        if (pthread_cond_timedwait(&line->wake, &line->lock, &until) == ETIMEDOUT)
            break;
    return !line->ended;
}

static void draw(const Progress *progress, long milliseconds) {
    const char *stage = progress->stage;
    size_t done = progress->done, total = progress->total;
    Buf text = {0};
    buf_printf(&text, "[%ld.%ld s] ", milliseconds / 1000, milliseconds % 1000 / 100);
    buf_add_printable(&text, str_of(stage && done < total ? stage : "working"));
    if (done < total && total > 1)
        buf_printf(&text, " %zu/%zu", done, total);
    /* A line that wrapped could not be wiped. */
    size_t end = 0;
    for (size_t room = terminal_width(STDERR_FILENO) - 1; room && end < text.len; room--)
        utf8_next(buf_str(&text), &end);
    fprintf(stderr, "\r%.*s\033[K", (int)end, text.data);
    buf_free(&text);
}

static void *watch(void *argument) {
    ProgressLine *line = argument;
    long elapsed = 0;
    pthread_mutex_lock(&line->lock);
    for (long delay = FIRST_DELAY_MS; pause_for(line, delay); delay = REDRAW_MS) {
        elapsed += delay;
        draw(line->progress, elapsed);
    }
    pthread_mutex_unlock(&line->lock);
    if (elapsed)
        fputs("\r\033[K", stderr);
    return NULL;
}

static void release(ProgressLine *line) {
    pthread_cond_destroy(&line->wake);
    pthread_mutex_destroy(&line->lock);
    free(line);
}

ProgressLine *progress_begin(Run *run) {
    if (!terminal_takes_escapes(STDERR_FILENO))
        return NULL;
    ProgressLine *line = heap_resize(NULL, sizeof *line);
    *line = (ProgressLine){.progress = &run->progress};
    pthread_mutex_init(&line->lock, NULL);
    pthread_cond_init(&line->wake, NULL);
    if (pthread_create(&line->thread, NULL, watch, line) == 0)
        return line;
    release(line);
    return NULL;
}

void progress_end(ProgressLine *line) {
    if (!line)
        return;
    pthread_mutex_lock(&line->lock);
    line->ended = true;
    pthread_cond_signal(&line->wake);
    pthread_mutex_unlock(&line->lock);
    pthread_join(line->thread, NULL);
    release(line);
}
