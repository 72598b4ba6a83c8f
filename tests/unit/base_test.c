#include "tests/unit/unit.h"
#include "validators/base/files.h"
#include "validators/base/index.h"
#include "validators/base/number.h"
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
