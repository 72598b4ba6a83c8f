/* What the JSON reader says of each kind of fault, and what it still reads. */
#include "tests/unit/reading.h"
#include "validators/base/rewrite.h"

#define JSON(text, expected) expect_reading("t.json", STR(text), NULL, expected)

TEST(json, values) {
    JSON("[{\"a\":9007199254740993,\"b\":[true,false,null,-1.50e3]},{}]",
         "[{'a':9007199254740993,'b':[true,false,null,-1.50e3]},{}]");
    JSON("\xEF\xBB\xBF{\"a\":\r\n\"\\u00e9\\ud83d\\ude00\\/\\u0000!\"}", "[{'a':'é😀/\\u0000!'}]");
    JSON("\xFF\xFE[\0\"\0\xE9\0\"\0]\0", "['é']");
    JSON("\0[\0001\0]", "[1]");
}

TEST(json, numbers_and_words) {
    JSON("[010]", "1:2 a number cannot start with a zero: 010\n[!]");
    JSON("[1., .5]", "1:2 a number needs a digit after its point: 1.\n"
                     "1:6 a number needs a digit before its point: .5\n[!,!]");
    JSON("[+6,−2]", "1:2 a number cannot start with a plus sign: +6\n"
                    "1:5 a negative number starts with a plain hyphen: −2\n[!,!]");
    JSON("[NaN]", "1:2 JSON has only finite numbers: NaN\n[!]");
    JSON("[True]", "1:2 JSON's only words are true, false and null, in lower case: True\n[!]");
    JSON("{\"a\": À Terre }", "1:7 text needs double quotes: À Terre\n[{'a':!}]");
    JSON("{\"a\":1,5}", "1:7 comma inside a number\n[] broken");
}

TEST(json, strings) {
    JSON("[\"C:\\users\\me\"]",
         "1:5 \\u must be followed by four hexadecimal digits\n['C:\\users\\me']");
    JSON("[\"a\\é\"]", "1:4 unknown escape \\é\n['a\\é']");
    JSON("[\"a\nb\nc\"]", "1:4 raw line break in a string\n['a\\nb\\nc']");
    JSON("[\"a\tb\"]", "1:4 raw tab in a string\n['a\\tb']");
    JSON("[\"a\0b\"]", "1:4 raw control character U+0000 in a string\n['a b']");
    JSON("[\"\\ud83d!\"]", "1:3 half of a surrogate pair is not a character\n['?!']");
    JSON("[\"\xE9t\xE9\",\"\xE0\"]", "1:3 byte 0xE9 is not UTF-8\n['été','à']");
    JSON("{\"a\":\"x,\n\"b\":1}",
         "1:9 line break in a string: its closing quote is missing see 1:6\n[] broken");
    JSON("[\"abc", "1:6 the file ends inside a string see 1:2\n[] broken");
    JSON("[\"say \"hi\" now\"]",
         "1:7 this quote ends the string, but more text follows it\n[] broken");
}

TEST(json, quotes) {
    JSON("{“a”: “l’eau”}", "1:2 curly quote around a string fix <\"a\">\n"
                           "1:7 curly quote around a string fix <\"l’eau\">\n[{'a':'l’eau'}]");
    JSON("{\"a\": \"x”,\n\"b\":1}",
         "1:9 curly quote around a string fix <\"x\">\n[{'a':'x','b':1}]");
    JSON("{'a': 'l'eau'}", "1:2 single quotes around a string\n[{'a':'l'eau'}]");
    JSON("{a: 1, b: 2}", "1:2 a field's name needs double quotes\n[{'a':1,'b':2}]");
}

TEST(json, commas) {
    JSON("[{\"a\":1,},]", "1:8 trailing comma fix <>\n1:10 trailing comma fix <>\n[{'a':1}]");
    JSON("[{\"a\":1 \"b\":2}\n{}]",
         "1:8 missing comma fix <,>\n1:15 missing comma fix <,>\n[{'a':1,'b':2},{}]");
    JSON("[1 000]", "1:4 expected \",\" or \"]\", found \"000\"\n[] broken");
    JSON("[1,\xC2\xA0"
         "2]",
         "1:4 invisible character U+00A0 outside a string fix < >\n[1,2]");
}

TEST(json, brackets) {
    JSON("[{\"a\":1}\n", "1:9 missing \"]\" before the end of the file see 1:1\n[{'a':1}] broken");
    JSON("{\"a\":[1,\n\"b\":2}", "2:1 missing \"]\" before \"b\" see 1:6\n[] broken");
    JSON("{\"a\":[1}", "1:8 missing \"]\" before \"}\" see 1:6\n[] broken");
    JSON(" ", "1:2 the file is empty\n[] broken");
    JSON("{}\n{}", "2:1 a second document follows the first\n[] broken");
}

TEST(json, a_broken_row_costs_only_itself) {
    JSON("[\n {\"a\":1,\n {\"a\":2},\n {\"a\" 3},\n {\"a\":4}\n]",
         "3:2 missing \"}\" before \"{\" see 2:2\n"
         "4:7 expected \":\" after the field's name, found \"3\"\n[{'a':2},{'a':4}] broken");
    expect_reading("t.jsonl", STR("{\"a\":1}\r\n\r\n{\"a\":\n{\"a\":3}\n{\"a\":4}\n"), NULL,
                   "5:1 missing \"}\" before \"{\" see 3:1\n[{'a':1},{'a':4}] broken");
}

TEST(json, comments_and_conflicts) {
    JSON("[1, // one\n2 /* two */]", "1:5 JSON has no comments\n[1,2]");
    expect_reading("t.jsonc", STR("[1, // one\n2, /* two */]"), NULL, "[1,2]");
    expect_reading("t.jsonc", STR("[1 /* "), NULL, "1:4 this comment is never closed\n[] broken");
    JSON("[\n<<<<<<< HEAD\n1,\n=======\n2,\n>>>>>>> other\n3]",
         "2:1 merge-conflict marker\n[1,3] broken");
}

TEST(json, limits) {
    Buf deep = {0};
    for (int i = 0; i < 100000; i++)
        buf_putc(&deep, '[');
    expect_reading("t.json", buf_str(&deep), NULL,
                   "1:201 nested deeper than the limit of 200 levels\n[] broken");
    buf_free(&deep);
}

TEST(json, rows_under_a_key_or_keyed) {
    ReadRequest under = {.from.under = STR("data.items")};
    expect_reading("t.json", STR("{\"data\":{\"items\":[{}]}}"), &under, "[{}]");
    expect_reading("t.json", STR("{\"data\":{\"item\":[]}}"), &under,
                   "1:9 the rules expect the rows under \"items\", which is not here\n[] broken");
    ReadRequest keyed = {.from.keyed = true, .key_field = STR("id")};
    expect_reading("t.json", STR("{\"axe\":{\"n\":1},\"bow\":{\"id\":\"bow\"}}"), &keyed,
                   "[{'id':'axe','n':1},{'id':'bow'}]");
    expect_reading("t.json", STR("{\"axe\":{\"id\":\"bow\"}}"), &keyed,
                   "1:15 this row is filed under \"axe\" but calls itself \"bow\" see 1:3\n"
                   "[{'id':'bow'}]");
}

TEST(json, text_maps_back_through_escapes) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Source *source = sources_add_text(&run.sources, "t.json", STR("[\"\\u00e9\\n<b>\", \"été\"]"));
    Rows rows = read_rows(worker, source, &(ReadRequest){0});
    CU_ASSERT(str_is(span_text(&run.sources, text_span(&rows.items[0], 3, 6)), "<b>"));
    CU_ASSERT_PTR_EQUAL(rows.items[1].as.text, source->text.ptr + rows.items[1].start);
    run_end(&run);
}

TEST(json, quotations_within_curly_quotes_stay_in_the_string) {
    expect_reading("t.json", STR("[“say ‘yes’, ‘no’ or ‘maybe’”]"), NULL,
                   "1:2 curly quote around a string fix <\"say ‘yes’, ‘no’ or ‘maybe’\">\n['say "
                   "‘yes’, ‘no’ or ‘maybe’']");
    expect_reading(
        "t.json", STR("[“say “yes”, then go”]"), NULL,
        "1:2 curly quote around a string fix <\"say “yes”, then go\">\n['say “yes”, then go']");
}
