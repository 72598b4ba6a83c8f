#include "tests/unit/unit.h"
#include "validators/base/pattern.h"

static const Pattern *compile(Worker *worker, const char *text) {
    return pattern_compile(worker, str_of(text), false, (Span){1, 0, (uint32_t)strlen(text)});
}

static Str repeated(Worker *worker, const char *piece, size_t count, const char *end) {
    Buf text = {0};
    while (count--)
        buf_puts(&text, piece);
    buf_puts(&text, end);
    return buf_finish(&text, &worker->arena);
}

TEST(pattern, knows_unicode_and_groups) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    const Pattern *pattern = compile(worker, "(?<word>\\w+) (?<number>\\d)(x)?$");
    CU_ASSERT(pattern->group_count == 3 && str_is(pattern->named.items[0].name, "word"));
    for (int i = 0; i < 1000; i++) { /* enough to be compiled on the way */
        Match match;
        if (pattern_match(worker, pattern, STR("- été 1"), 0, &match) != MATCH_FOUND ||
            match.offsets[2] != 2 || match.offsets[3] != 7 || match.offsets[6] != SIZE_MAX)
            CU_FAIL("a wrong match");
    }
    CU_ASSERT_EQUAL(pattern_match(worker, pattern, STR("été 1\n"), 0, NULL), MATCH_NONE);
    pattern = pattern_compile(worker, STR("^état"), true, (Span){0});
    CU_ASSERT_EQUAL(pattern_match(worker, pattern, STR("ÉTAT"), 0, NULL), MATCH_FOUND);
    run_end(&run);
}

TEST(pattern, malformed_ones_are_reported_at_the_fault) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    CU_ASSERT(!compile(worker, "ab\\Cd") && !compile(worker, "(é"));
    CU_ASSERT_EQUAL_FATAL(worker->findings.count, 2);
    CU_ASSERT_EQUAL(worker->findings.items[0]->span.start, 3);
    CU_ASSERT(worker->findings.items[1]->span.start == 1 &&
              worker->findings.items[1]->span.end == 3);
    run_end(&run);
}

TEST(pattern, the_verdict_on_cost_is_the_same_cold_and_warm) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    const Pattern *warm = compile(worker, "^(a+)+$");
    CU_ASSERT_EQUAL(pattern_match(worker, warm, repeated(worker, "a", 99999, ""), 0, NULL),
                    MATCH_FOUND);
    CU_ASSERT_EQUAL(pattern_match(worker, warm, repeated(worker, "a", 40, "!"), 0, NULL),
                    MATCH_TOO_COSTLY);
    for (size_t count = 9; count < 26; count += 2) {
        Str text = repeated(worker, "a", count, "!");
        CU_ASSERT_EQUAL(pattern_match(worker, compile(worker, "^(a+)+$"), text, 0, NULL),
                        pattern_match(worker, warm, text, 0, NULL));
    }
    Str deep = repeated(worker, "ab", 2000000, "");
    CU_ASSERT_EQUAL(pattern_match(worker, compile(worker, "^(a|b)*$"), deep, 0, NULL),
                    MATCH_TOO_COSTLY);
    run_end(&run);
}

typedef struct Shared {
    const Pattern *pattern;
    atomic_size_t found;
} Shared;

static void match_once(Worker *worker, size_t index, void *context) {
    Shared *shared = context;
    Str text = index % 2 ? STR("page 12") : STR("page x");
    shared->found += pattern_match(worker, shared->pattern, text, 0, NULL) == MATCH_FOUND;
}

TEST(pattern, threads_share_one) {
    Run run;
    Shared shared = {compile(run_begin(&run, 4), "page \\d+"), 0};
    run_tasks(&run, WORDS(stage_working), 20000, match_once, &shared);
    CU_ASSERT_EQUAL(shared.found, 10000);
    run_end(&run);
}
