/* Checking one edited row must give just the findings that checking everything gives. */
#include "compiler/session/retouch.h"
#include "runtime/rulec_rng.h"
#include "tests/unit/unit.h"
#include "validators/report/report.h"

#define FOLDER "/rulec-retouch/"

static const char rules[] =
    "table moves from \"moves.*\" {\n"
    "  key name: text, code: int unique, power: int 0..99, cost: int 0..9, desc: html\n"
    "  combos: list of ref moves split \";\" distinct optional, far: ref absent optional\n"
    "  steps: list of step optional, pair: { left: text, right: text } optional\n"
    "  on bad-html \"{name} costs {cost}\"\n"
    "  warn cheap: cost > 1 else \"{desc}\"\n"
    "  check told: for move in mentions(desc, /See /, moves): move in moves\n"
    "}\n"
    "type step = { name: text, hint: html }\n"
    "fn first_step(s: step) = s.name\n"
    "warn steps: for m in moves: for s in m.steps: first_step(s) == \"wind-up\"\n"
    "warn pairs: for m in moves: m.pair == moves[\"a\"].pair else \"{m}\"\n"
    "optional table absent from \"absent.json\" { key id: text }\n"
    "table heroes from \"heroes.json\" { move: ref moves\n"
    "  warn weak: move.power > 50 else \"{move.power}\" note move.power \"here\" }\n";

static const char *const files[][2] = {
    {"moves.json", "[{\"name\": \"a\", \"code\": 1, \"power\": 70, \"cost\": 2, \"desc\": \"See b, "
                   "<b>twice</b> or more\", \"combos\": \"b; c\",\n"
                   "  \"steps\": [{\"name\": \"wind-up\", \"hint\": \"Slowly does it\"}], "
                   "\"pair\": {\"left\": \"left hand\", \"right\": \"right\"}},\n"
                   " {\"name\": \"d\", \"code\": 4, \"power\": 1, \"cost\": 2, \"desc\": \"\", "
                   "\"pair\": {\"left\": \"left hand\", \"right\": \"right\"}},\n"
                   " {\"name\": \"b\", \"code\": 2, \"power\": 10, \"cost\": 1, \"desc\": \"A long "
                   "and <i>plain text\"},\n"
                   " {\"name\": \"c\", \"code\": 3, \"power\": 60, \"cost\": 12, \"desc\": \"See "
                   "nothing at all\", \"combos\": \"A\", \"far\": \"x\"}]"},
    {"moves.csv", "name,code,power,cost,desc,combos,far\na,1,70,2,\"See b, <b>twice</b> or more, "
                  "and then go on for long\",b; c,\n"
                  "b,2,10,1,A long and <i>plain text that is far from any digit,,\nc,3,60,12,See "
                  "nothing at all,A,x\n"},
    {"moves.yaml",
     "- {name: a, code: 1, power: 70, cost: 2, desc: &d 'See b, <b>twice</b>', combos: b; c}\n"
     "- {name: b, code: 2, power: 10, cost: 1, desc: *d}\n"
     "- name: c\n  code: 3\n  power: 60\n  cost: 12\n  desc: See nothing at all, or very little\n  "
     "combos: A\n"},
};

static Session *open_game(FileSet *set, const char *path, Str text) {
    file_set_add(set, FOLDER "game.rules", str_of(rules));
    file_set_add(set, FOLDER "heroes.json", STR("[{\"move\": \"a\"}, {\"move\": \"b\"}]"));
    file_set_add(set, path, text);
    Session *session = session_new(&(SessionOptions){.files = set, .jobs = 1});
    Str root = STR(FOLDER "game.rules");
    CU_ASSERT(session_open(session, (Strs){&root, 1, 1}, DEPTH_BUILD) &&
              !session->games.items[0]->broken);
    return session;
}

static const char *report_of(Arena *arena, Session *session) {
    Report report = {.sources = &session->run.sources, .arena = arena};
    Buf out = {0};
    findings_sort(&session->worker->findings, report.sources);
    report_fill(&report, &session->worker->findings, SIZE_MAX);
    write_json(&out, &report);
    return buf_finish(&out, arena).ptr;
}

static size_t below(rulec_rng *rng, size_t end) {
    return (size_t)rulec_rng_range(rng, 0, (int32_t)end - 1);
}

static Str edited(Arena *arena, rulec_rng *rng, Str text) {
    static const char *const typed[] = {"",  "",    "x",  "b", "7",  " ",
                                        ";", "<b>", "\"", ",", "\n", "é"};
    size_t from = below(rng, text.len), to = from + below(rng, 2);
    return str_of(format(arena, "%.*s%s%s", (int)from, text.ptr, typed[below(rng, COUNT_OF(typed))],
                         text.ptr + to));
}

/* Returns how many edits in a row were dealt with by retouching. */
static size_t try_edits(rulec_rng *rng, const char *name, Str text) {
    Arena arena = {0};
    FileSet set = {0};
    const char *path = format(&arena, FOLDER "%s", name);
    Session *session = open_game(&set, path, text);
    const Source *source = session->games.items[0]->tables.items[0]->files.items[0];
    Retouching state = {0};
    size_t count = 0;
    for (; text = edited(&arena, rng, text), session_retouch(session, &state, source, text);
         count++) {
        FileSet again = {0};
        Session *whole = open_game(&again, path, text);
        CU_ASSERT_STRING_EQUAL(report_of(&arena, session), report_of(&arena, whole));
        session_free(whole);
        file_set_free(&again);
    }
    session_free(session);
    file_set_free(&set);
    arena_free(&arena);
    return count;
}

TEST(retouch, gives_the_findings_of_a_whole_check) {
    rulec_rng rng;
    rulec_rng_seed(&rng, 16);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        size_t retouched = 0;
        for (size_t round = 0; round < 300; round++)
            retouched += try_edits(&rng, files[i][0], str_of(files[i][1]));
        CU_ASSERT(retouched > 30);
    }
}
