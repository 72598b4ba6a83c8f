#include "compiler/session/session.h"

#include <malloc.h>
#include <stdio.h>

#include "tests/unit/unit.h"
#include "validators/base/input.h"
#include "validators/base/os/child.h"

#define NOWHERE "/no such folder/"

static const char rules[] =
    "import \"more/weapons.rules\"\n"
    "table moves from \"moves/*.json\" { key name: text matches /^[a-z]+$/, power: "
    "int 0..99, with: ref weapons }\n"
    "fn hit(move: moves) = move.power + roll(move.with.damage)\n"
    "check fair: mean(hit(moves[\"slash\"])) < 200\n";

static void add_game(FileSet *files) {
    file_set_add(files, NOWHERE "game.rules", str_of(rules));
    file_set_add(files, NOWHERE "more/weapons.rules",
                 STR("table weapons from \"weapons.csv\" { key name: text, damage: dice }"));
    file_set_add(files, NOWHERE "more/weapons.csv", STR("name,damage\naxe,2d6\n"));
    file_set_add(files, NOWHERE "moves/slash.json",
                 STR("{\"name\": \"slash\", \"power\": 7, \"with\": \"axe\"}"));
}

static Session *open_with(const FileSet *files, const char *path) {
    Session *session = session_new(&(SessionOptions){.files = files, .jobs = 2});
    Str typed = str_of(path);
    session_open(session, (Strs){&typed, 1, 1}, DEPTH_BUILD);
    return session;
}

/* Only a sanitizer has it. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static size_t bytes_in_use(void) {
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* The rule of the one finding that each text gives, or NULL. */
static const struct {
    const char *text, *rule;
} edits[] = {
    {"{\"name\": \"stab\", \"power\": %d, \"with\": \"axe\"}", NULL},
    {"{\"name\": \"stab\", \"power\": 1%02d, \"with\": \"axe\"}", "out-of-range"},
    {"{\"name\": \"stab\", \"power\": 1, \"with\": \"ax%d\"}", "unknown-ref"},
    {"{\"name\": \"stab\", \"power\": %d, \"wi", "syntax-error"},
};

static bool check_edit(FileSet *files, int round) {
    char text[100];
    size_t which = (size_t)round % COUNT_OF(edits);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    snprintf(text, sizeof text, edits[which].text, round % 100);
#pragma GCC diagnostic pop
    file_set_add(files, NOWHERE "moves/stab.json", str_of(text));
    Session *session = open_with(files, NOWHERE "moves/stab.json");
    Findings findings = session->worker->findings;
    bool right = !session->worker->io_error && findings.count == (edits[which].rule != NULL) &&
                 (!findings.count || strcmp(findings.items[0]->rule, edits[which].rule) == 0);
    session_free(session);
    return right;
}

TEST(session, checks_a_thousand_edits_in_flat_memory) {
    enum { ROUNDS = 1000, WARM_UP = 100 };
    FileSet files = {0};
    add_game(&files);
    size_t warm = 0, right = 0;
    for (int round = 0; round < ROUNDS; round++) {
        right += check_edit(&files, round);
        warm = round == WARM_UP ? bytes_in_use() : warm;
    }
    /* The C library keeps some freed blocks, and counts them as in use. */
    size_t slack = __sanitizer_get_current_allocated_bytes ? 0 : 8 << 10;
    CU_ASSERT(warm > 0 && bytes_in_use() <= warm + slack);
    CU_ASSERT_EQUAL(right, ROUNDS);
    file_set_free(&files);
}

static void take_too_much(Worker *worker, size_t index, void *context) {
    (void)index, (void)context;
    run_lock(worker);
    arena_alloc(&worker->arena, SIZE_MAX);
}

static void exhaust(Session *session, void *context) {
    run_tasks(&session->run, WORDS(stage_working), 8, take_too_much, context);
    CU_FAIL("it went on without memory");
}

TEST(session, stops_alone_when_memory_runs_out) {
    FileSet files = {0};
    add_game(&files);
    Session *other = open_with(&files, NOWHERE), *session = open_with(&files, NOWHERE);
    CU_ASSERT_FALSE(session_try(session, exhaust, NULL));
    CU_ASSERT_STRING_EQUAL(message_words(&other->worker->arena, NULL, session->worker->io_error),
                           "out of memory");
    CU_ASSERT_FALSE(session_open(session, (Strs){0}, DEPTH_RULES));
    session_free(session);
    CU_ASSERT(other->games.count == 1 && !other->worker->io_error);
    session_free(other);
    CU_ASSERT(check_edit(&files, 1));
    file_set_free(&files);
}

static const char *listing(Worker *worker, const char *folder) {
    Strs names = {0};
    Buf text = {0};
    if (input_list(worker, folder, &names))
        return "no folder";
    EACH (name, names)
        buf_printf(&text, "%s ", name->ptr);
    return buf_finish(&text, &worker->arena).ptr;
}

TEST(session, lays_buffers_over_the_disk) {
    FileSet files = {0};
    file_set_add(&files, "tests/../data/zombi/new.json", STR("[]"));
    file_set_add(&files, "data/zombi/weapons.json", STR("unsaved"));
    file_set_remove(&files, "data/zombi/enemies.json");
    Session *session = session_new(&(SessionOptions){.files = &files});
    Worker *worker = session->worker;
    Str bytes;
    CU_ASSERT_STRING_EQUAL(listing(worker, "./data//zombi"), "new.json weapons.json zombi.rules ");
    CU_ASSERT_EQUAL(input_read(worker, "data/zombi/enemies.json", 99, &bytes), ENOENT);
    CU_ASSERT_EQUAL(input_read(worker, "data/zombi/weapons.json", 3, &bytes), OS_TOO_LARGE);
    input_read(worker, input_real(worker, "data/zombi/weapons.json"), 99, &bytes);
    CU_ASSERT(str_is(bytes, "unsaved"));
    CU_ASSERT_EQUAL(input_read(worker, "data/zombi/zombi.rules", 1 << 20, &bytes), 0);
    session_free(session);
    file_set_free(&files);
}

static int load_text(void *context, const void *handle, Arena *scratch, Str *bytes) {
    (void)scratch;
    ++*(int *)context;
    *bytes = str_of(handle);
    return 0;
}

TEST(session, sees_only_the_set_below_a_sealed_folder) {
    int loads = 0;
    FileSet files = {.load = load_text, .context = &loads};
    file_set_seal(&files, "data");
    file_set_add_lazy(&files, "data/zombi/a.json", 1, "a");
    file_set_add_lazy(&files, "data/zombi/b.json", 1, "b");
    file_set_add_link(&files, "data/link", "zombi");
    file_set_add_link(&files, "data/loop", "loop");
    Session *session = session_new(&(SessionOptions){.files = &files});
    Worker *worker = session->worker;
    Str bytes;
    CU_ASSERT_STRING_EQUAL(listing(worker, "data"), "link loop zombi ");
    CU_ASSERT_STRING_EQUAL(listing(worker, "data/link"), "a.json b.json ");
    CU_ASSERT_STRING_EQUAL(listing(worker, "data/wfrp"), "no folder");
    CU_ASSERT(!input_real(worker, "data/zombi/zombi.rules") && !input_real(worker, "data/loop"));
    CU_ASSERT(input_read(worker, "data/link/b.json", 9, &bytes) == 0 && str_is(bytes, "b"));
    CU_ASSERT(loads == 1 && input_is_folder(worker, "data/../tests"));
    session_free(session);
    file_set_free(&files);
}

TEST(session, runs_a_child_with_more_than_a_pipe_holds) {
    Arena arena = {0};
    Str input = {memset(arena_alloc(&arena, 1 << 20), 'x', 1 << 20), 1 << 20};
    ChildResult result;
    const char *const words[] = {"sh", "-c", "cat; printf %s \"$0\" >&2; exit 3", "a \"b\"", NULL};
    CU_ASSERT_EQUAL(os_run(&arena, words, input, &result), 0);
    CU_ASSERT(result.status == 3 && str_equal(result.output, input) &&
              str_is(result.errors, "a \"b\""));
    CU_ASSERT_EQUAL(os_run(&arena, (const char *const[]){"no such program", NULL}, input, &result),
                    ENOENT);
    arena_free(&arena);
}
