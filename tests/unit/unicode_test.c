/* Text: its characters, its escapes, and the way back from rewritten text to the file. */
#include "tests/unit/reading.h"
#include "validators/base/escapes.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"

static Value placed(Str text) {
    return value_of_text(text, (Span){1, 100, 100 + (uint32_t)text.len});
}

static bool maps_to(const Value *text, size_t from, size_t to, uint32_t start, uint32_t end) {
    Span span = text_span(text, from, to);
    return span.start == 100 + start && span.end == 100 + end;
}

TEST(unicode, reads_no_byte_beyond_the_text) {
    Str cut = {"aé", 2};
    size_t at = 1;
    CU_ASSERT(utf8_next(cut, &at) == -1 && at == 2);
    CU_ASSERT_EQUAL(utf8_valid_length(cut), 1);
    CU_ASSERT_EQUAL(utf8_valid_length((Str){"a\0b\xFF", 3}), 3);
    CU_ASSERT_EQUAL(utf8_before(STR("a€b"), 0), -1);
    CU_ASSERT_EQUAL(utf8_before(STR("a€b"), 1), 'a');
    CU_ASSERT_EQUAL(utf8_before(STR("a€b"), 4), 0x20AC);
    CU_ASSERT_EQUAL(utf8_before(str_slice(STR("é"), 1, 2), 1), -1);
}

TEST(unicode, classes_of_characters) {
    static const int32_t words[] = {'_', '0', '9', 'A', 'Z', 'a', 'z', 0xC9, 0xE9, 0x301, 0x660};
    static const int32_t others[] = {-1, '/', ':', '@', '[', '`', '{', 0x80, 0xA0, 0x378, 0x2160};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        CU_ASSERT(is_word_character(words[i]));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        CU_ASSERT_FALSE(is_word_character(others[i]));
    CU_ASSERT(is_capital('A') && is_capital(0xC9) && !is_capital('a') && !is_capital(-1));
    CU_ASSERT(is_control(0) && is_control(0x1F) && is_control(0x7F) && is_control(0x9F));
    CU_ASSERT(!is_control(-1) && !is_control(' ') && !is_control('~') && !is_control(0xA0));
    CU_ASSERT(character_width(-1) == 1 && character_width(0) == 0);
    CU_ASSERT(character_width(0x301) == 0 && character_width(0x706B) == 2);
}

TEST(unicode, lowering_and_folding) {
    Arena arena = {0};
    CU_ASSERT(str_equal(text_lower(&arena, STR("AÉ\0\xFF")), STR("aé\0\uFFFD")));
    CU_ASSERT(str_equal(text_fold(&arena, STR("@AZ[\0\xFF")), STR("@az[\0\uFFFD")));
    expect_text("folding", text_fold(&arena, STR("Œuf d’Ægir, Été, ﬁn")), "oeuf d'aegir, ete, fin");
    CU_ASSERT(str_equal_caseless(STR("AZ"), STR("az")));
    CU_ASSERT(!str_equal_caseless(STR("@"), STR("`")) && !str_equal_caseless(STR("["), STR("{")));
    arena_free(&arena);
}

TEST(unicode, shown_text_cannot_steer_a_terminal) {
    Buf out = {0};
    buf_add_printable(&out, STR("\0\t\r\n\x7F\xC2\x9F\xFF"));
    expect_text("controls", buf_str(&out), "\\u0000\\t\\r\\n\\u007F\\u009F\\xFF");
    for (int32_t point = 0x2027; point <= 0x206A; point++) {
        char bytes[4];
        out.len = 0;
        buf_add_printable(&out, utf8_encode(point, bytes));
        CU_ASSERT_EQUAL(*out.data == '\\',
                        (point > 0x2027 && point < 0x202F) || (point > 0x2065 && point < 0x206A));
    }
    buf_free(&out);
}

TEST(unicode, long_text_is_cut_after_eighty_characters) {
    Arena arena = {0};
    const char *eighty = format(&arena, "%079dé", 0);
    expect_text(eighty, str_of(text_brief(&arena, str_of(eighty))), eighty);
    expect_text(eighty, str_of(text_quote(&arena, str_of(format(&arena, "%s!", eighty)))),
                format(&arena, "\"%s…\"", eighty));
    arena_free(&arena);
}

TEST(unicode, composition) {
    static const char *const cases[][2] = {
        {"a\u0300", "à"},
        {"e\u0301 and plain words after it", "é and plain words after it"},
        {"plain words, e\u0301, and more of them", "plain words, é, and more of them"},
        {"abcdee\u0301", "abcdeé"},
        {"e\u0302\u0323!", "\u1EC7!"},
        {"\u212B \u2126", "Å \u03A9"},
        {"\uFB01 火", "\uFB01 火"},
        {"\u1100\u1161", "\uAC00"},
        {"\uAC00\u11C2", "\uAC1B"},
        {"\u0B47\u0B3E", "\u0B4B"},                   /* a spacing mark */
        {"\u0B47\u0B56", "\u0B48"},                   /* a mark of no combining class */
        {"\u0E01\u0E48\u0E38", "\u0E01\u0E38\u0E48"}, /* marks are put in order */
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Value text = placed(str_of(cases[i][0])), composed = text_nfc(&arena, &text);
        expect_text(cases[i][0], value_text(&composed), cases[i][1]);
        CU_ASSERT_EQUAL(!(composed.flags & VALUE_DERIVED), !strcmp(cases[i][0], cases[i][1]));
    }
    Value same = placed(STR("q\u0301"));
    CU_ASSERT_FALSE(text_nfc(&arena, &same).flags & VALUE_DERIVED);

    Value text = placed(str_of(format(&arena, "%0300d火e\u0301火e\u0301x", 0)));
    Value composed = text_nfc(&arena, &text);
    CU_ASSERT(str_ends_with(value_text(&composed), STR("0火é火éx")));
    CU_ASSERT(maps_to(&composed, 305, 308, 306, 309) && maps_to(&composed, 308, 310, 309, 312));
    arena_free(&arena);
}

TEST(unicode, a_span_leaves_out_what_was_removed_at_its_ends) {
    Arena arena = {0};
    Value text = placed(STR("a<i><b>bc</b>d&e"));
    Rewrite rewrite = rewrite_begin(&text);
    rewrite_replace(&rewrite, 1, 4, STR(""));
    rewrite_replace(&rewrite, 4, 7, STR(""));
    rewrite_replace(&rewrite, 9, 13, STR(""));
    rewrite_replace(&rewrite, 14, 15, STR(" and "));
    Value plain = rewrite_finish(&rewrite, &arena);
    expect_text("tags", value_text(&plain), "abcd and e");
    CU_ASSERT(maps_to(&plain, 0, 1, 0, 1) && maps_to(&plain, 1, 2, 7, 8));
    CU_ASSERT(maps_to(&plain, 1, 3, 7, 9) && maps_to(&plain, 3, 3, 13, 13));
    CU_ASSERT(maps_to(&plain, 4, 8, 14, 15) && maps_to(&plain, 9, 10, 15, 16));
    arena_free(&arena);
}

TEST(unicode, escapes_of_json) {
    static const struct {
        char text[24];
        int32_t point;
        size_t length; /* 0 for a malformed one */
    } cases[] = {
        {"\\\"", '"', 2},
        {"\\t", '\t', 2},
        {"\\u0000", 0, 6},
        {"\\u09aF1", 0x9AF, 6},
        {"\\uD7FF", 0xD7FF, 6},
        {"\\uE000", 0xE000, 6},
        {"\\uFFFF", 0xFFFF, 6},
        {"\\uD800\\uDC00", 0x10000, 12},
        {"\\uDBFF\\uDFFF", 0x10FFFF, 12},
        {.text = "\\"},
        {.text = "\\x"},
        {.text = "\\u123g"},
        {.text = "\\ug123"},
        {.text = "\\uD800"},
        {.text = "\\uDFFF"},
        {.text = "\\uDC00\\uDC00"},
        {.text = "\\uD800\\uDBFF"},
        {.text = "\\uD800\\uE000"},
        {.text = "\\uD800/uDC00"},
        {.text = "\\uD800\\xDC00"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int32_t point;
        const char *end = escape_read(cases[i].text, &point);
        CU_ASSERT(cases[i].length
                      ? end == cases[i].text + cases[i].length && point == cases[i].point
                      : !end);
    }
}

TEST(unicode, both_decoders_of_escapes_agree) {
    Arena arena = {0};
    ArenaMark mark = arena_mark(&arena);
    memset(arena_alloc(&arena, 999), '!', 999);
    arena_rewind(&arena, mark);
    Value spelt = placed(STR("ab\\u00e9cd\\\\ef"));
    Value quick = escapes_decode(&arena, &spelt), exact = escapes_rewrite(&arena, &spelt);
    expect_text("quick", value_text(&quick), "abécd\\ef");
    expect_text("exact", value_text(&exact), "abécd\\ef");
    CU_ASSERT(!memcmp(quick.as.text + quick.len, (char[SOURCE_PADDING]){0}, SOURCE_PADDING));
    CU_ASSERT(maps_to(&quick, 2, 4, 0, 14) && maps_to(&exact, 2, 4, 2, 8));
    arena_free(&arena);
}
