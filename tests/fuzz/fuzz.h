/* The fuzz targets. Each takes any bytes, and aborts if a promise about its results is broken. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "validators/base/run.h"

typedef void FuzzTarget(Worker *worker, Str input);

FuzzTarget fuzz_json, fuzz_csv, fuzz_yaml, fuzz_xml, fuzz_ods, fuzz_sheet, fuzz_html, fuzz_dice,
    fuzz_save, fuzz_rules, fuzz_game, fuzz_protocol;

/* NULL past the last. */
const char *fuzz_target_name(size_t index);
/* Runs a target in a run of its own, then checks what it reported. */
void fuzz_run(const char *name, Str input);

_Noreturn void fuzz_fail(const char *file, int line, const char *promise);
#define PROMISE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

void promise_span(Worker *worker, Span span);
void promise_utf8(Str text);

#endif
