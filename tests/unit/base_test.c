#include "tests/unit/unit.h"
#include "validators/base/files.h"
#include "validators/base/index.h"
#include "validators/base/input.h"
#include "validators/base/language.h"
#include "validators/base/number.h"
#include "validators/base/pattern.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"

static bool reads_as(const char *text, int scale, int64_t expected) {
    int64_t scaled;
    return number_parse(str_of(text), scale, &scaled) == NUMBER_OK && scaled == expected;
}

TEST(base, numbers_are_exact) {
    int64_t scaled;
    CU_ASSERT(reads_as("9007199254740993", 0, 9007199254740993));
    CU_ASSERT(reads_as("-9223372036854775808", 0, INT64_MIN));
    CU_ASSERT(reads_as("0.30", 1, 3) && reads_as("1e2", 0, 100) && reads_as("125E-2", 2, 125));
    CU_ASSERT(reads_as("0e99999999999999999999", 0, 0));
    CU_ASSERT_EQUAL(number_parse(STR("0.3000001"), 1, &scaled), NUMBER_TOO_PRECISE);
    CU_ASSERT_EQUAL(number_parse(STR("9223372036854775808"), 0, &scaled), NUMBER_TOO_LARGE);
    CU_ASSERT_EQUAL(number_parse(STR("1e999999999999"), 0, &scaled), NUMBER_TOO_LARGE);
    CU_ASSERT_EQUAL(number_parse(STR("1."), 0, &scaled), NUMBER_MALFORMED);
    CU_ASSERT(floor_divide(-7, 2) == -4 && floor_modulo(-7, 2) == 1 && floor_modulo(7, -2) == -1);
}

TEST(base, rewritten_text_maps_back) {
    Arena arena = {0};
    Value saved = value_of_text(STR("<b>e\xCC\x81t\xC3\xA9</b>!"), (Span){1, 100, 114});
    Value composed = text_nfc(&arena, &saved);
    Rewrite rewrite = rewrite_begin(&composed);
    rewrite_replace(&rewrite, 0, 3, STR(""));
    rewrite_replace(&rewrite, 8, 12, STR(""));
    Value plain = rewrite_finish(&rewrite, &arena);
    CU_ASSERT(str_is(value_text(&plain), "été!"));
    Value word = text_slice(&arena, &plain, 0, 5);
    CU_ASSERT(word.start == 103 && word.end == 109);
    Span letter = text_span(&word, 2, 3);
    CU_ASSERT(letter.start == 106 && letter.end == 107);
    CU_ASSERT_EQUAL(text_span(&plain, 5, 6).start, 113);
    arena_free(&arena);
}

TEST(base, positions_count_code_points_on_any_line_ending) {
    Sources sources = {0};
    Source *source = sources_add_text(&sources, "t", STR("\xEF\xBB\xBFéa\r\nb\rc\nd\r"));
    CU_ASSERT_EQUAL(source_position(&sources, source->id, 5).column, 2);
    CU_ASSERT_EQUAL(source_position(&sources, source->id, 8).line, 2);
    CU_ASSERT_EQUAL(source_position(&sources, source->id, 10).line, 3);
    CU_ASSERT(str_is(span_text(&sources, source_line(&sources, source->id, 1)), "éa"));
    CU_ASSERT(str_is(span_text(&sources, source_line(&sources, source->id, 4)), "d"));
    Buf line = {0};
    for (int i = 0; i < 9000; i++)
        buf_puts(&line, "é");
    source = sources_add_text(&sources, "long", buf_str(&line));
    CU_ASSERT_EQUAL(source_position(&sources, source->id, 17000).column, 8501);
    buf_free(&line);
    arena_free(&sources.arena);
}

TEST(base, suggestions_among_few_and_many) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Str few[] = {STR("Exténué"), STR("bleed"), STR("cœur")};
    CU_ASSERT(closest_name(worker, STR("extenue"), few, 3).certain);
    CU_ASSERT(closest_name(worker, STR("coeur"), few, 3).certain);
    Suggestion slip = closest_name(worker, STR("bleeed"), few, 3);
    CU_ASSERT(slip.found && !slip.certain && slip.index == 1);
    CU_ASSERT_FALSE(closest_name(worker, STR("poison"), few, 3).found);

    enum { MANY = 5000 };
    Index *index = index_new(&worker->arena, MANY);
    Value *keys = NEW_ARRAY(&worker->arena, Value, MANY);
    for (size_t i = 0; i < MANY; i++) {
        keys[i] = value_of_text(str_of(format(&worker->arena, "state %zu x", i)), (Span){0});
        CU_ASSERT_PTR_NULL(index_add(index, &keys[i], i));
    }
    CU_ASSERT_EQUAL(index_find(index, &keys[77]), 77);
    CU_ASSERT_EQUAL(index_closest(index, worker, STR("sttae 4321 x")).index, 4321);
    run_end(&run);
}

TEST(base, paths_and_printable_text) {
    Arena arena = {0};
    CU_ASSERT_STRING_EQUAL(path_join(&arena, STR("./a//"), STR("./b/../c")), "a/b/../c");
    CU_ASSERT_STRING_EQUAL(path_join(&arena, STR("a"), STR("/b")), "/b");
    CU_ASSERT_STRING_EQUAL(path_relative(&arena, STR("/a/bc/d"), STR("/a/b/e")), "../../b/e");
    Buf buf = {0};
    buf_add_printable(&buf, STR("a\x1B[1m\n\xFF"));
    CU_ASSERT_STRING_EQUAL(buf.data, "a\\u001B[1m\\n\\xFF");
    buf_free(&buf);
    arena_free(&arena);
}

TEST(base, the_edges_of_a_numeral) {
    static const char *const malformed[] = {"", "-", ".5", "1.e1", "1e", "1e+", "1:", "+-1"};
    int64_t scaled;
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        CU_ASSERT_EQUAL(number_parse(str_of(malformed[i]), 0, &scaled), NUMBER_MALFORMED);
    CU_ASSERT(number_parse((Str){"123", 2}, 0, &scaled) == NUMBER_OK && scaled == 12);
    CU_ASSERT_EQUAL(small_number(STR("999999990")), 999999990);
    CU_ASSERT(small_number(STR("1000000000")) == -1 && small_number(STR("")) == -1);
    CU_ASSERT(small_number(STR("1:")) == -1 && small_number(STR("/1")) == -1);
}

TEST(base, strings_are_ordered_by_their_bytes_then_their_length) {
    CU_ASSERT(str_compare((Str){"ab", 1}, STR("aa")) < 0 &&
              str_compare(STR("aa"), (Str){"ab", 1}) > 0);
    CU_ASSERT(str_compare(STR("b"), STR("é")) < 0 && str_compare(STR("b"), STR("b")) == 0);
    CU_ASSERT(str_ends_with(STR("ab"), STR("ab")) && !str_ends_with(STR("b"), STR("ab")));
    CU_ASSERT_NOT_EQUAL(str_hash(STR("a long name")), str_hash(STR("A long name")));
}

TEST(base, formatted_text_of_any_length_is_whole) {
    for (int length = 1; length < 600; length++) {
        Buf buf = {0};
        buf_puts(&buf, "ab");
        buf_printf(&buf, "%0*d", length, 7);
        CU_ASSERT(buf.len == (size_t)length + 2 && strlen(buf.data) == buf.len);
        buf_free(&buf);
    }
}

static bool is_at(Sources *sources, const Source *source, uint32_t offset, Position expected) {
    Position found = source_position(sources, source->id, offset);
    return found.line == expected.line && found.column == expected.column;
}

TEST(base, lines_and_columns_at_their_edges) {
    Sources sources = {0};
    const Source *source = sources_add_text(&sources, "t", STR("\n\r\r\na\n\rb\r"));
    static const uint32_t starts[] = {0, 1, 2, 4, 6, 7, 9};
    for (uint32_t line = 1; line <= COUNT_OF(starts); line++)
        CU_ASSERT(is_at(&sources, source, starts[line - 1], (Position){line, 1}));
    CU_ASSERT(is_at(&sources, source, 3, (Position){3, 2}));
    Span empty = source_line(&sources, source->id, 2);
    CU_ASSERT(empty.start == 1 && empty.end == 1);

    Buf text = {0};
    buf_printf(&text, "%0300dé\n", 0);
    for (int i = 0; i < 3000; i++)
        buf_puts(&text, i < 1000 ? "€" : "xé");
    source = sources_add_text(&sources, "long", buf_str(&text));
    CU_ASSERT(is_at(&sources, source, (uint32_t)text.len, (Position){2, 5001}));
    buf_free(&text);

    CU_ASSERT_EQUAL(span_join((Span){1, 2, 5}, (Span){1, 6, 9}).end, 9);
    CU_ASSERT_EQUAL(span_join((Span){1, 2, 5}, (Span){1, 3, 4}).end, 5);
    CU_ASSERT_EQUAL(span_join((Span){1, 2, 5}, (Span){2, 6, 9}).end, 5);
    arena_free(&sources.arena);
}

TEST(base, close_numbers_are_indexed_directly) {
    Arena arena = {0};
    const Index *index = index_of_numbers(&arena, (int32_t[]){105, 124, 100, 999}, 3);
    CU_ASSERT_FATAL(index && index->lowest == 100 && index->extent == 25);
    for (int64_t n = 98; n < 127; n++)
        CU_ASSERT_EQUAL(index_find_number(index, n), n == 105   ? 0
                                                     : n == 124 ? 1
                                                     : n == 100 ? 2
                                                                : NOT_FOUND);
    Value whole = value_number(124, 0, (Span){0}), tenths = value_number(124, 1, (Span){0});
    CU_ASSERT(index_find(index, &whole) == 1 && index_find(index, &tenths) == NOT_FOUND);
    CU_ASSERT_PTR_NULL(index_of_numbers(&arena, (int32_t[]){105, 125, 100}, 3));
    CU_ASSERT_PTR_NULL(index_of_numbers(&arena, (int32_t[]){5, 6, 5}, 3));
    CU_ASSERT_PTR_NULL(index_of_numbers(&arena, NULL, 0));
    arena_free(&arena);
}

TEST(base, an_index_tells_keys_of_one_hash_apart) {
    Arena arena = {0};
    Value keys[] = {value_of_text(STR("12"), (Span){0}), value_of_text(STR("longest"), (Span){0}),
                    value_number(1, 0, (Span){0}), value_number(1, 9, (Span){0}),
                    value_of_text(STR("12"), (Span){0})};
    keys[0].kind = VALUE_NUMERAL;
    Index *index = index_new(&arena, COUNT_OF(keys));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        CU_ASSERT_PTR_NULL(index_add(index, &keys[i], 10 + i));
    CU_ASSERT_EQUAL(index->longest, 7);
    CU_ASSERT(index_find_text(index, STR("12")) == 14 && index_find(index, &keys[3]) == 13);
    CU_ASSERT_EQUAL(index_find_text(index, STR("13")), NOT_FOUND);

    Value first = value_of_items(VALUE_LIST, keys, 2, (Span){0}), bad = {.kind = VALUE_BAD};
    Value second = value_of_items(VALUE_LIST, keys + 1, 2, (Span){0});
    CU_ASSERT(value_equal(&first, &first) && !value_equal(&first, &second));
    CU_ASSERT_FALSE(value_equal(&bad, &bad));
    arena_free(&arena);
}

static Finding *say_at(Worker *worker, Span span, const char *text) {
    return report(worker, RULE_SYNTAX_ERROR, span, SAY(verbatim, text));
}

TEST(base, findings_are_sorted_and_a_repeat_joins_the_gravest) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    sources_add(&run.sources, "b")->sheet = "two";
    sources_add(&run.sources, "b")->sheet = "one";
    sources_add(&run.sources, "a");
    Finding *last = say_at(worker, (Span){1, 0, 0}, "x");
    Finding *longer = say_at(worker, (Span){2, 1, 3}, "x");
    Finding *error = say_at(worker, (Span){2, 1, 2}, "x");
    Finding *repeat = say_at(worker, (Span){2, 1, 2}, "x");
    Finding *early = say_at(worker, (Span){3, 9, 9}, "x");
    Finding *nowhere = say_at(worker, (Span){0}, "x");
    repeat->severity = SEVERITY_WARNING;
    error->blocking = false;
    error->others = 2;
    repeat->others = 3;
    for (int order = 0; order < 2; order++) {
        findings_sort(&worker->findings, &run.sources);
        Finding *expected[] = {nowhere, early, error, longer, last};
        CU_ASSERT_EQUAL_FATAL(worker->findings.count, COUNT_OF(expected));
        CU_ASSERT(!memcmp((void *)worker->findings.items, (void *)expected, sizeof expected));
        CU_ASSERT(error->blocking && error->others == (order ? 8U : 5U));
        worker->findings.items[2] = repeat;
        PUSH(&worker->arena, worker->findings, error);
    }
    run_end(&run);
}

TEST(base, a_language_is_found_by_the_start_of_its_tag) {
    static const char *const french[] = {"fr", "FR", "fr-CA", "fr_FR.UTF-8", "fr@euro"};
    static const char *const unknown[] = {"", "f", "fra", "de", "de-fr"};
    const Language *language = NULL;
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        CU_ASSERT_FALSE(language_find(str_of(unknown[i]), &language));
    CU_ASSERT(language_find(STR("en-GB"), &language));
    CU_ASSERT_STRING_EQUAL(language_code(language), "en");
    for (size_t i = 0; i < COUNT_OF(french); i++)
        CU_ASSERT(language_find(str_of(french[i]), &language) &&
                  !strcmp(language_code(language), "fr"));
    CU_ASSERT(language_find((Str){"fra", 2}, &language));
    Str wishes[] = {STR(""), STR("de"), STR("fr")};
    CU_ASSERT(language_choose(wishes, 3) == language && !language_choose(wishes, 2));

    Arena arena = {0};
    CU_ASSERT(str_starts_with(str_of(language_codes(&arena)), STR("en, fr")));
    arena_free(&arena);
    size_t missed = 0;
    for (size_t i = 0; i < language->count; i++) {
        const Rendering *each = &language->renderings[i];
        missed +=
            language_translate(language, each->context, str_of(each->text), 1) != *each->forms;
        missed += language_translate(language, "", str_of(each->text), 1) != NULL;
    }
    CU_ASSERT_EQUAL(missed, 0);
}

TEST(base, a_phrase_numbers_its_arguments_as_it_first_names_them) {
    static const Phrase phrase = {.text = "{{{a}}} {b} {a} {c}{d}{e}{f} {g}."};
    Message message = {.phrase = &phrase};
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        message.args[i] = argument_signed(i + 1);
    Arena arena = {0};
    CU_ASSERT_STRING_EQUAL(message_words(&arena, NULL, &message), "{1} 2 1 3456 .");
    arena_free(&arena);
}

TEST(base, a_large_block_is_its_own_and_a_rewind_gives_it_back) {
    enum { LARGE = 1 << 20 };
    Arena arena = {0};
    char *small = arena_alloc(&arena, 1);
    ArenaMark mark = arena_mark(&arena);
    memset(arena_alloc(&arena, LARGE), 1, LARGE);
    char *next = arena_alloc(&arena, 1);
    CU_ASSERT(next > small && next <= small + 16 && (uintptr_t)next % 8 == 0);
    arena_rewind(&arena, mark);
    CU_ASSERT(!arena.large && arena_alloc(&arena, 1) == next);
    arena_free(&arena);
    CU_ASSERT(!arena.chunk && !arena.spare);
}

static void lack_library(void *why) {
    missing_library("libnone", why);
}

static void overflow_count(void *arena) {
    arena_zeroed(arena, SIZE_MAX / 8 + 2, 8);
}

static void overflow_size(void *arena) {
    arena_alloc(arena, SIZE_MAX);
}

static void give_up_in_lock(Worker *worker, size_t index, void *context) {
    (void)index;
    (void)context;
    run_lock(worker);
    out_of_memory();
}

static void run_tasks_that_give_up(void *run) {
    run_tasks(run, WORDS(stage_working), 4, give_up_in_lock, NULL);
}

TEST(base, giving_up_reaches_the_nearest_guard) {
    Stop stop;
    Arena arena = {0};
    CU_ASSERT(!guard(lack_library, "it is gone", &stop) && stop.kind == STOP_NO_LIBRARY);
    CU_ASSERT(!strcmp(stop.library, "libnone") && !strcmp(stop.why, "it is gone"));
    CU_ASSERT(!guard(overflow_count, &arena, &stop) && stop.kind == STOP_NO_MEMORY);
    CU_ASSERT(!guard(overflow_size, &arena, &stop) && stop.kind == STOP_NO_MEMORY);
    Run run;
    run_begin(&run, 2);
    CU_ASSERT(!guard(run_tasks_that_give_up, &run, &stop) && stop.kind == STOP_NO_MEMORY);
    CU_ASSERT_FALSE(run.lock.taken);
    run_end(&run);
}

/* Waits for the others, so that each worker gets one task. */
static void leave_traces(Worker *worker, size_t index, void *context) {
    (void)index;
    atomic_int *waiting = context;
    for (--*waiting; *waiting;)
        os_sleep(1);
    const char *name = (const char *[]){"c", "a", "b"}[worker - worker->run->workers];
    run_lock(worker);
    bool is_alone = worker->run->lock.taken && !run_can_share(worker->run);
    run_unlock(worker);
    if (is_alone)
        say_at(worker, (Span){0}, name);
    input_depends_on_folder(worker, name);
    input_depends_on_folder(worker, name);
    report_trouble(worker, SAY(verbatim, name));
}

TEST(base, what_the_threads_met_ends_in_the_first_worker) {
    Run run;
    Worker *worker = run_begin(&run, 3);
    atomic_int waiting = 3;
    run_tasks(&run, WORDS(stage_working), 3, leave_traces, &waiting);
    CU_ASSERT(worker->findings.count == 3 && run.folders.count == 3 && run_can_share(&run));
    CU_ASSERT_STRING_EQUAL(message_words(&worker->arena, NULL, worker->io_error), "a");
    run_end(&run);
}

static const Pattern *compile_at_100(Worker *worker, const char *text, uint32_t end) {
    return pattern_compile(worker, str_of(text), false, (Span){1, 100, end});
}

TEST(base, a_malformed_pattern_is_reported_at_one_whole_character) {
    static const struct {
        const char *text;
        uint32_t written_end, start, end;
    } cases[] = {{"é(火", 106, 103, 106},
                 {"(ab", 103, 102, 103},
                 {"ab\\C火", 107, 103, 104},
                 {"(ab", 105, 100, 105}};
    Run run;
    Worker *worker = run_begin(&run, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CU_ASSERT_PTR_NULL(compile_at_100(worker, cases[i].text, cases[i].written_end));
        const Finding *finding = worker->findings.items[i];
        CU_ASSERT(finding->span.start == cases[i].start && finding->span.end == cases[i].end);
        const Argument *reason = finding->message->args;
        CU_ASSERT(strstr(cases[i].text, "\\C") ? reason->kind == ARGUMENT_MESSAGE
                                               : reason->len > 0);
    }
    run_end(&run);
}

TEST(base, a_pattern_has_any_number_of_groups_in_written_order) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    CU_ASSERT_FALSE(pattern_filled_stack(worker));
    const Pattern *pattern = compile_at_100(worker, "(?<z>a)(?<b>b)()()()()()()()()()(?<m>c)?", 0);
    CU_ASSERT_EQUAL_FATAL(pattern->named.count, 3);
    for (size_t i = 0; i < 3; i++)
        CU_ASSERT_EQUAL(*pattern->named.items[i].name.ptr, "zbm"[i]);
    Match match;
    CU_ASSERT_EQUAL(pattern_match(worker, pattern, STR("éabc"), 1, &match), MATCH_FOUND);
    CU_ASSERT(match.offsets[24] == 4 && match.offsets[25] == 5);
    CU_ASSERT_EQUAL(pattern_match(worker, pattern, STR("ab"), 0, &match), MATCH_FOUND);
    CU_ASSERT(match.offsets[24] == SIZE_MAX && match.offsets[25] == SIZE_MAX);

    Str zeros = str_of(format(&worker->arena, "%040d!", 0));
    CU_ASSERT_EQUAL(pattern_match(worker, compile_at_100(worker, "^(0+)+$", 0), zeros, 0, NULL),
                    MATCH_TOO_COSTLY);
    CU_ASSERT_FALSE(pattern_filled_stack(worker));
    pattern = compile_at_100(worker, "^(0|1)*$", 0);
    zeros = str_of(format(&worker->arena, "%02000000d", 0));
    CU_ASSERT_EQUAL(pattern_match(worker, pattern, str_slice(zeros, 0, 20000), 0, NULL),
                    MATCH_FOUND);
    CU_ASSERT_EQUAL(pattern_match(worker, pattern, zeros, 0, NULL), MATCH_TOO_COSTLY);
    CU_ASSERT(pattern_filled_stack(worker));
    run_end(&run);
}

TEST(base, drives_and_backslashes_are_plain_names_outside_windows) {
    Arena arena = {0};
    CU_ASSERT(path_root_length(STR("c:/a")) == 0 && path_root_length(STR("//a/b/c")) == 1);
    CU_ASSERT(path_root_length(STR("a/b")) == 0 && str_is(path_name(STR("a\\b")), "a\\b"));
    CU_ASSERT_STRING_EQUAL(path_join(&arena, STR("c:"), STR("a")), "c:/a");
    CU_ASSERT_STRING_EQUAL(path_join(&arena, STR("/"), STR("a/./b")), "/a/b");
    CU_ASSERT_STRING_EQUAL(path_join(&arena, STR("/a"), STR("b")), "/a/b");
    arena_free(&arena);
}
