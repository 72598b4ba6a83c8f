/* The parts of reporting that a command line cannot reach quickly. */
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "compiler/cli/progress.h"
#include "tests/unit/unit.h"
#include "validators/base/files.h"
#include "validators/base/messages/base.h"
#include "validators/base/unicode.h"
#include "validators/report/excerpt.h"

static Run run;

static size_t width_of(Str text) {
    size_t width = 0;
    for (size_t at = 0; at < text.len;)
        width += (size_t)character_width(utf8_next(text, &at));
    return width;
}

TEST(report, an_excerpt_fits_and_is_measured_right) {
    static const char *const pieces[] = {"a", "é",    "火",   "\xCC\x81", "\t",   "\033",
                                         "😀", "\xFF", "\x80", "\xE7\x81", "word "};
    Worker *worker = run_begin(&run, 1);
    Report report = {.sources = &run.sources, .arena = &worker->arena};
    for (uint64_t seed = 0; seed < 3000; seed++) {
        Buf line = {0};
        size_t count = 1 + hash_mix(seed, 1) % 80, width = 8 + hash_mix(seed, 2) % 80;
        size_t first = hash_mix(seed, 3) % count,
               last = first + hash_mix(seed, 4) % (count - first);
        Span span = {0};
        for (size_t i = 0; i < count; i++) {
            span.start = i == first ? (uint32_t)line.len : span.start;
            span.end = i == last ? (uint32_t)line.len : span.end;
            buf_puts(&line, pieces[hash_mix(seed, 5 + i) % COUNT_OF(pieces)]);
            buf_puts(&line, line.data[line.len - 1] == '\x81' ? "-" : "");
        }
        span.source = sources_add_text(&run.sources, "line", buf_str(&line))->id;
        buf_free(&line);

        Excerpt excerpt = excerpt_of(&report, span, width);
        CU_ASSERT_EQUAL(excerpt.before_width, width_of(excerpt.before));
        CU_ASSERT_EQUAL(excerpt.marked_width, width_of(excerpt.marked));
        CU_ASSERT(excerpt.before_width < width);
        CU_ASSERT(excerpt.before_width + excerpt.marked_width + width_of(excerpt.after) <= width);
    }
    run_end(&run);
}

static bool shows(int terminal, const char *wanted) {
    Buf seen = {0};
    char byte;
    while (!str_ends_with(buf_str(&seen), str_of(wanted)) && seen.len < 10000 &&
           poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, 60000) == 1 &&
           read(terminal, &byte, 1) == 1)
        buf_putc(&seen, byte);
    bool found = str_ends_with(buf_str(&seen), str_of(wanted));
    buf_free(&seen);
    return found;
}

TEST(report, a_long_run_draws_its_progress_and_wipes_it) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY), saved = dup(STDERR_FILENO);
    CU_ASSERT_FATAL(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int device = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    setenv("TERM", "xterm", 1);
    unsetenv("COLUMNS");
    run_begin(&run, 1);
    run.progress.stage = WORDS(stage_reading);
    run.progress.done = 3;
    run.progress.total = 8;

    dup2(device, STDERR_FILENO);
    ProgressLine *line = progress_begin(&run);
    bool drawn = shows(terminal, "\r[1.0 s] reading 3/8");
    progress_end(line);
    dup2(saved, STDERR_FILENO);
    CU_ASSERT(drawn && shows(terminal, "\r\033[K"));

    run_end(&run);
    close(device);
    close(saved);
    close(terminal);
}
