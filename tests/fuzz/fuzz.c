#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "validators/base/unicode.h"

static const struct {
    const char *name;
    FuzzTarget *run;
} TARGETS[] = {
    {"json", fuzz_json}, {"csv", fuzz_csv},     {"sheet", fuzz_sheet}, {"yaml", fuzz_yaml},
    {"xml", fuzz_xml},   {"ods", fuzz_ods},     {"html", fuzz_html},   {"dice", fuzz_dice},
    {"save", fuzz_save}, {"rules", fuzz_rules}, {"game", fuzz_game},   {"protocol", fuzz_protocol},
};

const char *fuzz_target_name(size_t index) {
    return index < COUNT_OF(TARGETS) ? TARGETS[index].name : NULL;
}

_Noreturn void fuzz_fail(const char *file, int line, const char *promise) {
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

void promise_span(Worker *worker, Span span) {
    PROMISE(span.source <= worker->run->sources.all.count);
    const Source *source = sources_get(&worker->run->sources, span.source);
    PROMISE(!source || (span.start <= span.end && span.end <= source->text.len));
}

void promise_utf8(Str text) {
    PROMISE(utf8_valid_length(text) == text.len);
}

static void promise_finding(Worker *worker, const Finding *finding) {
    promise_span(worker, finding->span);
    const char *words = message_words(&worker->arena, NULL, finding->message);
    PROMISE(*words);
    promise_utf8(str_of(words));
    if (finding->help)
        promise_utf8(str_of(message_words(&worker->arena, NULL, finding->help)));
    EACH (note, finding->notes)
        promise_span(worker, note->span);
    if (finding->fix)
        promise_span(worker, finding->fix->span);
}

void fuzz_run(const char *name, Str input) {
    size_t index = 0;
    while (index < COUNT_OF(TARGETS) && strcmp(TARGETS[index].name, name) != 0)
        index++;
    PROMISE(index < COUNT_OF(TARGETS));
    Run run;
    Worker *worker = run_begin(&run, 1);
    TARGETS[index].run(worker, input);
    EACH (finding, worker->findings)
        promise_finding(worker, *finding);
    run_end(&run);
}
