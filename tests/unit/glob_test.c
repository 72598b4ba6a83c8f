/* Patterns of names, and the files that they find. */
#include "tests/unit/reading.h"
#include "validators/base/glob.h"
#include "validators/base/input.h"

static Map fields_a_and_b(Arena *arena) {
    Map fields = {0};
    *map_slot(arena, &fields, STR("a")) = arena;
    *map_slot(arena, &fields, STR("b")) = arena;
    return fields;
}

static void show_filled(Buf *out, PathFields filled) {
    EACH (field, filled)
        buf_printf(out, "<%.*s=%.*s>", STR_ARG(field->name), STR_ARG(field->text));
}

TEST(glob, a_set_matches_one_character) {
    /* Each pattern, and all that it matches of these. */
    static const char candidates[] = "\t\r !-/09:@AFGZ[\\]^`abcfgz{~";
    static const char *const cases[][2] = {
        {"?", candidates},
        {"[ac]", "ac"},
        {"[a-c]", "abc"},
        {"[0-9b-f]", "09bcf"},
        {"[!!-z]", "\t\r {~"},
        {"[^\t-y]", "z{~"},
        {"[]]", "]"},
        {"[]a]", "]a"},
        {"[!]\t-f]", "gz{~"},
        {"[a-]", "-a"},
        {"[-a]", "-a"},
        {"[a!]", "!a"},
        {"[a\\-c]", "-ac"},
        {"[\\]]", "]"},
        {"[[:digit:]a]", "09a"},
        {"[a[:upper:][:digit:]]", "09AFGZa"},
        {"[[:xdigit:]]", "09AFabcf"},
        {"[[:space:]]", "\t\r "},
        {"[![:graph:]]", "\t\r "},
        {"[[:punct:]]", "!-/:@[\\]^`{~"},
        {"[", "["},
        {"\\[", "["},
        {"\\", "\\"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buf matched = {0};
        for (const char *c = candidates; *c; c++)
            buf_add(&matched, (Str){c, glob_match(str_of(cases[i][0]), (Str){c, 1})});
        expect_text(cases[i][0], buf_str(&matched), cases[i][1]);
        buf_free(&matched);
    }
}

TEST(glob, whole_names) {
    static const char *const matches[][2] = {
        {"", ""},           {"*", ""},         {"a*b*c", "abxbc"}, {"*é?", "éé火"},
        {"x[a-c]y", "xby"}, {"x[!a]y", "xby"}, {"x[à-ü]", "xé"},   {"[ab", "[ab"},
        {"[a-", "[a-"},     {"[]", "[]"},      {"a\\*", "a*"},     {"{a}", "{a}"},
    };
    static const char *const misses[][2] = {
        {"", "a"},      {"?", ""},    {"a*b", "abc"},  {"a", "A"},
        {"a\\*", "ab"}, {"[ab", "a"}, {"x[!a]", "xa"},
    };
    for (size_t i = 0; i < COUNT_OF(matches); i++)
        CU_ASSERT(glob_match(str_of(matches[i][0]), str_of(matches[i][1])));
    for (size_t i = 0; i < COUNT_OF(misses); i++)
        CU_ASSERT_FALSE(glob_match(str_of(misses[i][0]), str_of(misses[i][1])));
    CU_ASSERT(glob_match((Str){"[a]", 2}, STR("[a")) && glob_match((Str){"a*", 1}, STR("a")));
    CU_ASSERT_FALSE(glob_match((Str){"a*", 1}, STR("ab")));
}

TEST(glob, fields_take_as_little_as_they_can) {
    /* The pattern, the name, what `a` already is, and the result. */
    static const char *const cases[][4] = {
        {"{a}_{b}", "x_y_é", NULL, "<a=x><b=y_é>"},
        {"{a}_*.{c}", "é_y.{c}", NULL, "<a=é>"},
        {"{a}-{a}", "x-x", NULL, "<a=x><a=x>"},
        {"{a}-{a}", "x-y", NULL, "no"},
        {"{a}_{b}", "x_y_z", "x_y", "<b=z><a=x_y>"},
        {"*{a}!", "xxy!", "xy", "<a=xy>"},
        {"{a}!", "z!", "xy", "no"},
        {"{a}", "{a}", "xy", "no"},
        {"(a}", "x", NULL, "no"},
    };
    Arena arena = {0};
    Map fields = fields_a_and_b(&arena);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PathFields filled = {0};
        if (cases[i][2])
            PUSH(&arena, filled, (PathField){STR("a"), str_of(cases[i][2])});
        Buf out = {0};
        if (glob_fill(&arena, str_of(cases[i][0]), str_of(cases[i][1]), &fields, &filled))
            show_filled(&out, filled);
        expect_text(cases[i][0], out.len ? buf_str(&out) : STR("no"), cases[i][3]);
        buf_free(&out);
    }
    CU_ASSERT(glob_has_wildcard(STR("x*"), NULL) && glob_has_wildcard(STR("x?"), NULL));
    CU_ASSERT(glob_has_wildcard(STR("x["), NULL) && glob_has_wildcard(STR("x{a}"), &fields));
    CU_ASSERT(!glob_has_wildcard(STR("x{a}"), NULL) && !glob_has_wildcard(STR("{c}{a"), &fields));
    CU_ASSERT_FALSE(glob_has_wildcard(STR("xa}"), &fields));
    CU_ASSERT_FALSE(glob_has_wildcard((Str){"x*", 1}, NULL));
    arena_free(&arena);
}

/* Expects the files that the patterns find, then the folders on which that depends. */
static void expect_found(const char *pattern, const char *other, const char *expected) {
    static const char *const paths[] = {"a.x", "[b].x", "b.x", "~$a.x", ".c.x", "d/a.x", "d/e.x/f"};
    FileSet set = {0};
    Run run;
    Worker *worker = run_begin(&run, 1);
    file_set_seal(&set, "/g");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        file_set_add(&set, format(&worker->arena, "/g/%s", paths[i]), STR(""));
    file_set_add_link(&set, "/g/d/up", "..");
    run.files = &set;
    Map fields = fields_a_and_b(&worker->arena);
    FoundFiles found = {0};
    glob_find(worker, STR("/g"), str_of(pattern), &fields, &found);
    if (other)
        glob_find(worker, STR("/g"), str_of(other), &fields, &found);
    found_files_sort(&found);
    Buf out = {0};
    EACH (file, found) {
        buf_puts(&out, file->path.ptr + strlen("/g/"));
        show_filled(&out, file->filled);
        buf_putc(&out, ' ');
    }
    buf_puts(&out, "in");
    EACH (folder, run.folders)
        buf_printf(&out, " %s", folder->ptr);
    expect_text(pattern, buf_str(&out), expected);
    buf_free(&out);
    run_end(&run);
    file_set_free(&set);
}

TEST(glob, finds_files) {
    expect_found("*.x", NULL, "[b].x a.x b.x in /g");
    expect_found("[b].x", NULL, "[b].x in");
    expect_found("/g/d/a.x", NULL, "d/a.x in");
    expect_found("d/none", NULL, "in /g/d");
    expect_found("d/*", NULL, "d/a.x in /g/d");
    expect_found("d/{a}", NULL, "d/a.x<a=a.x> in /g/d");
    expect_found("d/*.x", NULL, "d/a.x d/e.x in /g/d");
    expect_found("**/a.x", NULL, "a.x d/a.x in /g /g/d /g/d/e.x");
    expect_found("**/**/a.x", NULL, "a.x d/a.x in /g /g/d /g/d/e.x");
    expect_found("**f", NULL, "d/e.x/f in /g /g/d /g/d/e.x");
    expect_found("d/e.x/**", NULL, "d/e.x/f in /g/d/e.x");
    expect_found("**/e.x/f", NULL, "d/e.x/f in /g /g/d /g/d/e.x");
}

TEST(glob, a_file_that_two_patterns_find_is_kept_once_with_the_most_fields) {
    expect_found("b.x", "?.x", "a.x b.x in /g");
    expect_found("a.x", "a.{a}", "a.x<a=x> in /g");
    expect_found("a.{a}", "a.x", "a.x<a=x> in /g");
    expect_found("a.{a}", "a{a}", "a.x<a=.x> in /g");
    expect_found("a{a}", "a.{a}", "a.x<a=.x> in /g");
    expect_found("a{a}{b}", "{a}a.x{b}", "a.x<a=><b=> in /g");
}

TEST(glob, a_name_that_is_not_utf8_fills_its_field_with_valid_text) {
    ReadRequest request = {.filled = {&(PathField){STR("a"), STR("x\xFF")}, 1, 1}};
    expect_reading("t.json", STR("{}"), &request, "[{'a':'x\uFFFD'}]");
}
