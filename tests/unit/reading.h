/* For the readers' tests: reads text as a file, and shows the rows and findings as text. */
#ifndef TESTS_READING_H
#define TESTS_READING_H

#include "tests/unit/unit.h"
#include "validators/read/read.h"

/* Compact JSON, with numerals as written and `!` for a bad value. */
void show_value(Buf *out, const Value *value);
/* A line for each: "LINE:COLUMN message", then its notes' places and its fix. */
void show_findings(Buf *out, Worker *worker);
/* Fails the test, printing both, unless they are equal. */
void expect_text(const char *input, Str got, const char *expected);

/* Expects the findings, then the rows with " broken" after them if some may be lost. `request` may
   be NULL. */
void expect_reading(const char *path, Str bytes, const ReadRequest *request, const char *expected);

#endif
