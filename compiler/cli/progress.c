#include "compiler/cli/progress.h"

#include <stdio.h>
#include <stdlib.h>

#include "compiler/cli/terminal.h"
#include "validators/base/unicode.h"

enum { FIRST_DELAY_MS = 1000, REDRAW_MS = 100, NAP_MS = 2 };

struct ProgressLine {
    const Run *run;
    OsThread *thread;
    atomic_bool ended;
    bool drawn;
};

static void draw(const Run *run, unsigned long milliseconds) {
    const Message *stage = run->progress.stage;
    size_t done = run->progress.done, total = run->progress.total;
    Buf text = {0};
    buf_printf(&text, "[%lu.%lu s] ", milliseconds / 1000, milliseconds % 1000 / 100);
    buf_add_message(&text, run->progress.language,
                    stage && done < total ? stage : WORDS(stage_working));
    if (done < total && total > 1)
        buf_printf(&text, " %zu/%zu", done, total);
    /* A line that wrapped could not be wiped. */
    size_t end = 0;
    for (size_t room = terminal_width(OS_ERRORS) - 1; room && end < text.len; room--)
        utf8_next(buf_str(&text), &end);
    fprintf(stderr, "\r%.*s\033[K", (int)end, text.data);
    fflush(stderr);
    buf_free(&text);
}

static void keep_drawing(void *argument) {
    ProgressLine *line = argument;
    uint64_t start = os_milliseconds();
    for (unsigned long due = FIRST_DELAY_MS; !line->ended; os_sleep(NAP_MS)) {
        if (os_milliseconds() - start < due)
            continue;
        line->drawn = true;
        draw(line->run, due);
        due += REDRAW_MS;
    }
}

static void show(void *argument) {
    const ProgressLine *line = argument;
    Stop stop;
    guard(keep_drawing, argument, &stop); /* without memory, the run itself will say so */
    if (line->drawn)
        fputs("\r\033[K", stderr);
}

ProgressLine *progress_begin(Run *run) {
    if (!terminal_takes_escapes(OS_ERRORS))
        return NULL;
    ProgressLine *line = heap_resize(NULL, sizeof *line);
    *line = (ProgressLine){.run = run};
    line->thread = os_thread_start(show, line);
    if (line->thread)
        return line;
    free(line);
    return NULL;
}

void progress_end(ProgressLine *line) {
    if (!line)
        return;
    line->ended = true;
    os_thread_join(line->thread);
    fflush(stderr);
    free(line);
}
