/* Which edits are answered by checking one row alone. No finding shows that, only the time. */
#include "compiler/session/retouch.h"
#include "tests/unit/unit.h"
#include "validators/report/report.h"

#define FOLDER "/rulec-retouch-edits/"

/* In all of these, ' stands for ". */
typedef struct Sample {
    const char *rules, *name, *text;
} Sample;

typedef struct Edit {
    bool is_alone;
    const char *old, *new;
    const char *in_table, *after_table; /* what the rules have for their two %s */
} Edit;

enum { WHOLE = false, ALONE = true };

static Str replaced(Arena *arena, Str text, const char *old, const char *new) {
    const char *at = strstr(text.ptr, old);
    CU_ASSERT_FATAL(at != NULL);
    return str_of(format(arena, "%.*s%s%s", (int)(at - text.ptr), text.ptr, new, at + strlen(old)));
}

static Str with_quotes(Arena *arena, Str text) {
    char *copy = str_copy(arena, text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    return str_of(copy);
}

typedef struct Opened {
    FileSet files;
    Session *session;
} Opened;

static void open_game(Opened *game, Arena *arena, Str rules, const char *name, Str text) {
    file_set_add(&game->files, FOLDER "game.rules", with_quotes(arena, rules));
    file_set_add(&game->files, FOLDER "other.json", STR("[{\"n\": 1}, {\"n\": 20}, {\"n\": 30}]"));
    file_set_add(&game->files, format(arena, FOLDER "%s", name), with_quotes(arena, text));
    game->session = session_new(&(SessionOptions){.files = &game->files, .jobs = 1});
    Str root = STR(FOLDER "game.rules");
    CU_ASSERT_FATAL(session_open(game->session, (Strs){&root, 1, 1}, DEPTH_BUILD));
}

/* Returns all that an editor could learn of the findings. */
static const char *close_game(Opened *game, Arena *arena) {
    Findings *findings = &game->session->worker->findings;
    Report report = {.sources = &game->session->run.sources, .arena = arena};
    Buf out = {0};
    findings_sort(findings, report.sources);
    report_fill(&report, findings, SIZE_MAX);
    write_json(&out, &report);
    EACH (finding, *findings)
        if ((*finding)->fix)
            buf_printf(&out, " %u..%u", (unsigned)(*finding)->fix->span.start,
                       (unsigned)(*finding)->fix->span.end);
    session_free(game->session);
    file_set_free(&game->files);
    return buf_finish(&out, arena).ptr;
}

static const Source *first_file(const Opened *game) {
    return game->session->games.items[0]->tables.items[0]->files.items[0];
}

/* An edit that is checked alone is also undone, and made again. */
static void try_edit(Arena *arena, const Sample *sample, const Edit *edit) {
    Str rules = replaced(arena, str_of(sample->rules), "%s", edit->in_table ? edit->in_table : "");
    rules = replaced(arena, rules, "%s", edit->after_table ? edit->after_table : "");
    Str before = str_of(sample->text), after = replaced(arena, before, edit->old, edit->new);
    Opened game = {0}, whole = {0};
    open_game(&game, arena, rules, sample->name, before);
    open_game(&whole, arena, rules, sample->name, after);
    CU_ASSERT_FATAL(!game.session->games.items[0]->broken);
    bool is_alone = true;
    Retouching state = {0};
    for (int turn = 0; turn < (edit->is_alone ? 3 : 1) && is_alone; turn++)
        is_alone = session_retouch(game.session, &state, first_file(&game),
                                   with_quotes(arena, turn == 1 ? before : after));
    const char *found = close_game(&game, arena), *wanted = close_game(&whole, arena);
    bool is_right = is_alone == edit->is_alone && (!is_alone || !strcmp(found, wanted));
    if (!is_right)
        printf("\n%s\n%s => %s\n%s\n%s\n", rules.ptr, edit->old, edit->new, found, wanted);
    CU_ASSERT(is_right);
}

static void try_edits(Sample sample, const Edit *edits, size_t count) {
    Arena arena = {0};
    for (size_t i = 0; i < count; i++)
        try_edit(&arena, &sample, &edits[i]);
    arena_free(&arena);
}

static const char plain_rules[] =
    "table t from 't.*' {\n"
    "  key name: text, power: int 0..9, note: text optional\n  %s\n}\n"
    "table other from 'other.json' { n: int 0..9 }\n%s\n";

#define TEN "0123456789"
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN

TEST(retouch_edits, within_one_row) {
    static const Edit edits[] = {
        {ALONE, "10}", .new = "10}"},
        {ALONE, "10}", .new = "1}"},
        {ALONE, "1,", .new = "100,"},
        {ALONE, "1,", .new = "11,"},
        {ALONE, "'x'", .new = "'xx'"},
        {ALONE, ", 'note': 'x'", .new = ""},
        {ALONE, "'3'", .new = "3"},
        {ALONE, "9'}", .new = "8\\u0007'}"},
        {ALONE, "'b', 'power': 1", .new = "'b', 'power': 2, 'odd': 1"},
        {ALONE, "1,", "0,", .in_table = "warn weak: power > 0 else 'weak' note name 'here'"},
        {ALONE, "1,", "10,", .in_table = "on out-of-range warning '{name}: {power}'"},
        {WHOLE, "'b'", .new = "'e'"},
        {WHOLE, "[", .new = " ["},
        {WHOLE, "}]", .new = "}] "},
        {WHOLE, "10}, {'name': 'b', 'power': 1", .new = "11}, {'name': 'b', 'power': 2"},
        {WHOLE, "10}, ", .new = "10},  "},
        {WHOLE, "10}", .new = "10}, {'name': 'e', 'power': 1}"},
        {WHOLE, "'x'}", .new = "'x',}"},
        {WHOLE, "'x'}", .new = "'x'"},
        {WHOLE, "{'name': 'a', 'power': 10}", .new = "5"},
        {WHOLE, "'x'", .new = "'\\u0000'"},
    };
    try_edits((Sample){plain_rules, "t.json",
                       "[{'name': 'a', 'power': 10}, {'name': 'b', 'power': 1, 'note': 'x'},\n"
                       " {'name': 'c', 'power': '3'}, {'name': 'd', 'power': 12, 'note': "
                       "'" HUNDRED HUNDRED HUNDRED HUNDRED HUNDRED HUNDRED "'}]"},
              edits, COUNT_OF(edits));
}

TEST(retouch_edits, beside_findings_of_several_rows) {
    static const Edit edits[] = {
        {ALONE, "3}", .new = "30}"},
        {WHOLE, "1}", .new = "10}"},
        {WHOLE, "2}", .new = "20}"},
    };
    try_edits((Sample){plain_rules, "t.json",
                       "[{'name': 'a', 'power': 1}, {'name': 'b', 'power': 3}, "
                       "{'name': 'a', 'power': 2}]"},
              edits, COUNT_OF(edits));
}

TEST(retouch_edits, in_tables_whose_rows_lean_on_others) {
    static const Edit edits[] = {
        {ALONE, "1}", .new = "2}"},
        {WHOLE, "1}", "2}", .in_table = "base: ref t optional inherit"},
        {WHOLE, "1}", "2}", .in_table = "waive out-of-range for 'a' because 'old'"},
        {WHOLE, "1}", "2}", .after_table = "table again from 't.json' { ... }"},
        {WHOLE, "1}", "2}", .after_table = "table lost from 'other.json' { key name: text, ... }"},
    };
    try_edits((Sample){plain_rules, "t.json", "[{'name': 'a', 'power': 1}]"}, edits,
              COUNT_OF(edits));
    try_edits((Sample){plain_rules, "t.json", "[{'name': 'a', 'power': 1}, {'name"},
              &(Edit){WHOLE, "1}", .new = "2}"}, 1);
    try_edits(
        (Sample){plain_rules, "t.json", "[{'name': 'a', 'lang': 'en', 'power': 1}]"},
        &(Edit){WHOLE, "1}", "2}", .in_table = "lang: text, translate note by lang from 'en'"}, 1);
}

TEST(retouch_edits, of_fields_that_rows_compare) {
    static const Edit edits[] = {
        {ALONE, "1}", "1, 'v': 0}", .in_table = "v: int optional"},
        {WHOLE, "1}", "1, 'v': 0}", .in_table = "v: int optional unique"},
        {WHOLE, "1}", "1, 'v': 0}", .in_table = "v: int optional indexed"},
        {WHOLE, "1}", "1, 'v': 0}", .in_table = "v: int optional, unique v, note"},
        {WHOLE, "1}", "1, 'v': 'a'}", .in_table = "v: ref t optional acyclic"},
        {WHOLE, "1}", "1, 'v': 'f'}", .in_table = "v: extern 'int' optional"},
        {WHOLE, "1}", "1, 'v': '1'}", .in_table = "v: formula() optional"},
        {WHOLE, "1}", "1, 'v': 'x'}",
         .in_table = "v: text optional, translate text { en: note, fr: v }"},
        {ALONE, "1}", "1, 'v': 'a'}", .in_table = "v: ref t optional"},
        {ALONE, "1}", "1, 'v': [{'to': 'a'}]}", .in_table = "v: list of { to: ref t } optional"},
        {WHOLE, "1}", "1, 'v': [{'to': 'a'}]}", .in_table = "v: list of { to: ref gone } optional",
         .after_table = "optional table gone from 'gone.json' { key name: text }"},
        {WHOLE, "'name': 'a', 'power': 1", .new = "'power': 1, 'name': 'b'"},
    };
    try_edits((Sample){plain_rules, "t.json", "[{'name': 'a', 'power': 1}]"}, edits,
              COUNT_OF(edits));
}

static const Sample nested = {
    "type cost = { gold: int, note: text optional, tags: list of text optional }\n"
    "table t from 't.json' {\n  key name: text, cost: cost, steps: list of cost\n  %s\n}\n"
    "const a = t['a']\n%s\n",
    "t.json",
    "[{'name': 'a', 'cost': {'gold': 1, 'note': 'x', 'tags': ['p', 'q']}, "
    "'steps': [{'gold': 2}, {'gold': 3, 'note': 'y'}]}]"};

TEST(retouch_edits, of_parts_that_the_rules_only_carry) {
    static const Edit edits[] = {
        {ALONE, "'x'", "'z'", .after_table = "expect a.cost.gold > 0"},
        {ALONE, "'y'", "'z'", .after_table = "expect sum(a.steps.gold) > 0"},
        {ALONE, "'y'", "'z'", .after_table = "expect a.steps[0].gold > 0"},
        {ALONE, "'x'", "'z'", .after_table = "expect len([a.cost]) > 0"},
        {ALONE, "'x'", "'z'", .after_table = "expect has(a.cost)"},
        {ALONE, "'x'", "'z'",
         .after_table = "expect (if a.cost.gold > 0 then a.cost else a.cost).gold > 0"},
        {ALONE, "'x'", "'z'",
         .after_table = "expect (a.steps[5] ?? a.steps[0]).gold + a.cost.gold > 0"},
        {ALONE, "'x'", "'z'", .after_table = "fn gold(c: cost) = c.gold > 0\nexpect gold(a.cost)"},
        {ALONE, "'y'", "'z'", .after_table = "expect all(for step in a.steps: step.gold > 0)"},
        {ALONE, "'y'", "'z'", .after_table = "const steps = a.steps"},
        {ALONE, "1,", "0,", .in_table = "warn own: has(cost)"},
        {ALONE, "'x'", "'z'", .in_table = "warn own: cost.gold > 0"},
    };
    try_edits(nested, edits, COUNT_OF(edits));
}

TEST(retouch_edits, of_parts_that_the_rules_read) {
    static const Edit edits[] = {
        {WHOLE, "1,", "0,", .after_table = "expect a.cost.gold > 0"},
        {WHOLE, "3,", "0,", .after_table = "expect sum(a.steps.gold) > 0"},
        {WHOLE, "2}", "2, 'note': 'z'}", .after_table = "expect len(a.steps.note) > 0"},
        {WHOLE, "'q'", "'q', 'r'", .after_table = "expect len(a.cost.tags) > 0"},
        {WHOLE, "'x', 'tags': ['p', 'q']", "'z', 'tags': ['p', 'r']",
         .after_table = "expect 'q' in a.cost.tags"},
        {WHOLE, "2}", "2, 'note': 'z'}", .after_table = "expect a.steps[0] != a.cost"},
        {WHOLE, "2}", "2, 'note': 'z'}", .after_table = "fn step(n: 0..1) = a.steps[n]"},
        {WHOLE, "2}", "2, 'note': 'z'}", .after_table = "warn all: len(a.steps.note) > 0"},
        {WHOLE, "2}", "2, 'note': 'z'}", .after_table = "on bad-html '{len(a.steps.note)}'"},
        {WHOLE, "2}", "2, 'note': 'z'}", .in_table = "on bad-html '{len(a.steps.note)}'"},
        {WHOLE, "2}", "2, 'note': 'z'}",
         .in_table = "warn peers: for row in t: len(row.steps.note) > 0"},
    };
    try_edits(nested, edits, COUNT_OF(edits));
}

TEST(retouch_edits, near_a_decimal_mark_in_a_cell) {
    static const Edit edits[] = {
        {ALONE, "a;1;x", .new = "a;2;x"},       {ALONE, "a;1;x", .new = "a;1;x, y. z"},
        {WHOLE, "a;1;x", .new = "a;1;x,5"},     {WHOLE, "a;1;x", .new = "a;1;x.5"},
        {WHOLE, "b;1;1.5", .new = "b;1;15"},    {WHOLE, "b;1;", .new = "b;2;"},
        {WHOLE, "1.5 near", .new = "1.5 nigh"}, {ALONE, "from it", .new = "off it"},
        {ALONE, "c;1;", .new = "c;2;"},
    };
    try_edits((Sample){plain_rules, "t.csv",
                       "name;power;note\na;1;x\nb;1;1.5 near, and then a long way from it\n"
                       "c;1;a long way before the next one, 2.5\n"},
              edits, COUNT_OF(edits));
    try_edits((Sample){plain_rules, "t.json", "[{'name': 'a', 'power': 1, 'note': '1.5'}]"},
              &(Edit){ALONE, "1,", .new = "2,"}, 1);
    try_edits((Sample){plain_rules, "t.csv", "name;power;note\na;1;\xE9\n"},
              &(Edit){WHOLE, "1;\xE9", .new = "2;\xC3\xA9"}, 1);
}

TEST(retouch_edits, near_an_anchor) {
    static const Edit edits[] = {
        {ALONE, "power: 1", .new = "power: 10"},
        {WHOLE, "note: x}", .new = "note: &n x}"},
        {WHOLE, "&p 2", .new = "2"},
    };
    try_edits((Sample){plain_rules, "t.yaml",
                       "- {name: a, power: 1, note: x}\n- {name: b, power: &p 2}\n"},
              edits, COUNT_OF(edits));
}

/* Each text stays in memory until the whole game is checked again. */
TEST(retouch_edits, come_to_an_end) {
    Arena arena = {0};
    Opened game = {0};
    open_game(&game, &arena, STR("table t from 't.json' { n: int }"), "t.json", STR("{'n': 0}"));
    Retouching state = {0};
    int count = 0;
    while (count < 100 && session_retouch(game.session, &state, first_file(&game),
                                          str_of(format(&arena, "{\"n\": %d}", count + 1))))
        count++;
    CU_ASSERT_EQUAL(count, 51);
    close_game(&game, &arena);
    arena_free(&arena);
}
