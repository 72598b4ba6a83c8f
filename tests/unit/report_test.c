/* The parts of reporting that a command line cannot reach quickly. */
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "compiler/assist/fix.h"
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

static void propose(Worker *worker, Span span, Str text) {
    add_fix(worker, report_printf(worker, RULE_WRONG_TYPE, span, "wrong"), span, text);
}

static bool holds(Worker *worker, const char *path, const char *text) {
    Str bytes;
    bool too_large = false;
    return !file_read(&worker->arena, path, 100, &bytes, &too_large) && str_is(bytes, text);
}

TEST(report, fixes_yield_to_each_other_and_to_a_newer_file) {
    char path[] = "/tmp/rulec-test-XXXXXX";
    close(mkstemp(path));
    CU_ASSERT_PTR_NULL(file_write(path, STR("abcdef")));
    Worker *worker = run_begin(&run, 1);
    uint32_t id = sources_add_text(&run.sources, path, STR("abcdef"))->id;
    propose(worker, (Span){id, 0, 2}, STR("1"));
    propose(worker, (Span){id, 0, 2}, STR("1"));
    propose(worker, (Span){id, 1, 3}, STR("overlaps"));
    propose(worker, (Span){id, 3, 4}, STR("either"));
    propose(worker, (Span){id, 3, 4}, STR("or"));
    propose(worker, (Span){id, 6, 6}, STR("2"));
    Repairs repairs = repairs_gather(worker);
    CU_ASSERT_EQUAL(repairs.count, 1);
    EACH (repair, repairs) {
        CU_ASSERT(repair_write(worker, *repair) && holds(worker, path, "1cdef2"));
        CU_ASSERT_PTR_NULL(file_write(path, STR("edited")));
        CU_ASSERT(!repair_write(worker, *repair) && holds(worker, path, "edited"));
    }
    run_end(&run);
    unlink(path);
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
