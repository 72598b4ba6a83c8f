/* Files on disk, the sets that stand in for them, and noticing that they change. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/unit/reading.h"
#include "validators/base/input.h"
#include "validators/base/watch.h"

/* An empty folder, and a run that sees the set over it. */
typedef struct Bench {
    Run run;
    Worker *worker;
    FileSet set;
    const char *folder;
} Bench;

static Worker *bench_begin(Bench *bench) {
    char folder[] = "/tmp/rulec-test-XXXXXX";
    CU_ASSERT_PTR_NOT_NULL_FATAL(mkdtemp(folder));
    bench->worker = run_begin(&bench->run, 2);
    bench->set = (FileSet){0};
    bench->run.files = &bench->set;
    bench->folder = path_real(&bench->worker->arena, folder);
    return bench->worker;
}

static void remove_tree(Arena *arena, const char *path) {
    Strs names = {0};
    if (os_remove(path) == 0 || os_list(arena, path, &names) != 0)
        return;
    EACH (name, names)
        remove_tree(arena, path_join(arena, str_of(path), *name));
    os_remove_folder(path);
}

static void bench_end(Bench *bench) {
    remove_tree(&bench->worker->arena, bench->folder);
    run_end(&bench->run);
    file_set_free(&bench->set);
}

static const char *at(Bench *bench, const char *name) {
    return format(&bench->worker->arena, "%s/%s", bench->folder, name);
}

static void save(Bench *bench, const char *name, const char *text) {
    CU_ASSERT_EQUAL(file_save(at(bench, name), str_of(text)), 0);
}

/* The text, or the words for the error. */
static void expect_file(Bench *bench, const char *name, const char *expected) {
    Arena *arena = &bench->worker->arena;
    Str text;
    int error = input_read(bench->worker, at(bench, name), 8, &text);
    expect_text(name, error ? str_of(message_words(arena, NULL, error_words(arena, error))) : text,
                expected);
    CU_ASSERT(error || !memcmp(text.ptr + text.len, (char[SOURCE_PADDING]){0}, SOURCE_PADDING));
}

static void expect_names(Bench *bench, const char *folder, const char *expected) {
    Strs names = {0};
    Buf out = {0};
    int error = input_list(bench->worker, at(bench, folder), &names);
    buf_add_message(&out, NULL, error ? error_words(&bench->worker->arena, error) : NULL);
    EACH (name, names)
        buf_printf(&out, "%s%s", out.len ? " " : "", name->ptr);
    expect_text(folder, buf_str(&out), expected);
    buf_free(&out);
}

static size_t count_names(Bench *bench) {
    Strs names = {0};
    os_list(&bench->worker->arena, bench->folder, &names);
    return names.count;
}

static void soil(Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    memset(arena_alloc(arena, 4096), '!', 4096);
    arena_rewind(arena, mark);
}

TEST(files, a_save_keeps_every_link_and_leaves_no_draft) {
    Bench bench;
    soil(&bench_begin(&bench)->arena);
    save(&bench, "a", "one");
    CU_ASSERT_EQUAL(symlink("a", at(&bench, "soft")), 0);
    save(&bench, "soft", "two");
    expect_file(&bench, "a", "two");
    CU_ASSERT_EQUAL(link(at(&bench, "a"), at(&bench, "hard")), 0);
    save(&bench, "a", "a longer");
    expect_file(&bench, "hard", "a longer");
    save(&bench, "a", "short");
    expect_file(&bench, "hard", "short");
    save(&bench, "a", "far too long");
    expect_file(&bench, "a", "File too large");
    CU_ASSERT_EQUAL(file_save(bench.folder, STR("")), EISDIR);
    CU_ASSERT_EQUAL(count_names(&bench), 3);
    bench_end(&bench);
}

TEST(files, a_draft_replaces_its_file_in_one_step_or_not_at_all) {
    Bench bench;
    Arena *arena = &bench_begin(&bench)->arena;
    save(&bench, "a", "old");
    CU_ASSERT_EQUAL(chmod(at(&bench, "a"), 0750), 0);
    FileDraft dropped, kept;
    CU_ASSERT_EQUAL(draft_write(arena, at(&bench, "a"), STR("dropped"), &dropped), 0);
    CU_ASSERT_EQUAL(draft_write(arena, at(&bench, "a"), STR("new"), &kept), 0);
    CU_ASSERT(!kept.in_place && count_names(&bench) == 3);
    draft_discard(&dropped);
    expect_file(&bench, "a", "old");
    CU_ASSERT_EQUAL(draft_commit(&kept), 0);
    expect_file(&bench, "a", "new");
    struct stat status;
    CU_ASSERT(stat(at(&bench, "a"), &status) == 0 && (status.st_mode & 0777) == 0750);
    CU_ASSERT_EQUAL(count_names(&bench), 1);

    CU_ASSERT_EQUAL(mkfifo(at(&bench, "pipe"), 0600), 0);
    CU_ASSERT_EQUAL(draft_write(arena, at(&bench, "pipe"), STR("x"), &kept), 0);
    CU_ASSERT(kept.in_place && !kept.name);
    bench_end(&bench);
}

TEST(files, nothing_in_the_way_is_replaced) {
    Bench bench;
    bench_begin(&bench);
    save(&bench, "a", "one");
    save(&bench, "b", "two");
    CU_ASSERT_EQUAL(symlink("nowhere", at(&bench, "dangling")), 0);
    CU_ASSERT_EQUAL(file_move(at(&bench, "a"), at(&bench, "b")), EEXIST);
    CU_ASSERT_EQUAL(file_move(at(&bench, "a"), at(&bench, "dangling")), EEXIST);
    CU_ASSERT_EQUAL(file_move(at(&bench, "none"), at(&bench, "c")), ENOENT);
    CU_ASSERT_EQUAL(folder_make(at(&bench, "a/x")), ENOTDIR);
    CU_ASSERT_EQUAL(folder_make(at(&bench, "x/y/")), 0);
    CU_ASSERT_EQUAL(file_move(at(&bench, "a"), at(&bench, "x/y/c")), 0);
    expect_file(&bench, "x/y/c", "one");
    expect_names(&bench, "", "b dangling x");
    bench_end(&bench);
}

TEST(files, threads_share_the_reading_of_a_large_file) {
    enum { SIZE = (4 << 20) + 1001 };
    Bench bench;
    Worker *worker = bench_begin(&bench);
    char *bytes = arena_alloc(&worker->arena, SIZE);
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = (char)(i % 101);
    CU_ASSERT_EQUAL(file_save(at(&bench, "a"), (Str){bytes, SIZE}), 0);
    Str read;
    CU_ASSERT_EQUAL(file_load_shared(worker, at(&bench, "a"), SIZE, &read), 0);
    CU_ASSERT(str_equal(read, (Str){bytes, SIZE}) && bench.run.progress.done == 2);
    CU_ASSERT_EQUAL(file_load(&worker->arena, at(&bench, "a"), SIZE, &read), 0);
    CU_ASSERT(str_equal(read, (Str){bytes, SIZE}));
    bench_end(&bench);
}

TEST(files, a_set_lies_over_the_disk) {
    Bench bench;
    Worker *worker = bench_begin(&bench);
    soil(&worker->arena);
    save(&bench, "b", "disk");
    save(&bench, "c", "disk");
    save(&bench, "gone", "disk");
    save(&bench, "z", "disk");
    CU_ASSERT_EQUAL(symlink("c", at(&bench, "link")), 0);
    file_set_add(&bench.set, at(&bench, "link"), STR("12345678"));
    file_set_add(&bench.set, at(&bench, "a/./new"), STR("123456789"));
    file_set_add(&bench.set, at(&bench, ".hidden"), STR(""));
    file_set_remove(&bench.set, at(&bench, "gone"));
    expect_names(&bench, "", "a b c link z");
    expect_names(&bench, "a", "new");
    expect_names(&bench, "c", "Not a directory");
    expect_names(&bench, "gone", "No such file or directory");
    expect_names(&bench, "none", "No such file or directory");
    expect_file(&bench, "b", "disk");
    expect_file(&bench, "a/../c", "12345678");
    expect_file(&bench, "link", "12345678");
    expect_file(&bench, "a", "it is a folder");
    expect_file(&bench, "a/new", "File too large");
    expect_file(&bench, "gone", "No such file or directory");
    expect_file(&bench, "c/new", "No such file or directory");

    FileInfo info, on_disk;
    CU_ASSERT(input_info(worker, at(&bench, "c"), &info) == 0 && info.size == 8);
    CU_ASSERT(input_info(worker, bench.folder, &info) == 0 && os_info(bench.folder, &on_disk) == 0);
    CU_ASSERT(!memcmp(info.identity, on_disk.identity, sizeof info.identity));
    CU_ASSERT(input_has_path(worker, bench.folder, STR("a/new")));
    CU_ASSERT_FALSE(input_has_path(worker, bench.folder, STR("a/none")));
    CU_ASSERT_PTR_NULL(input_real(worker, at(&bench, "gone")));

    sources_add(&bench.run.sources, at(&bench, "none"));
    sources_add(&bench.run.sources, at(&bench, "link"));
    CU_ASSERT(input_was_read(worker, at(&bench, "c")));
    CU_ASSERT(!input_was_read(worker, at(&bench, "b")) &&
              !input_was_read(worker, at(&bench, "none")));
    bench_end(&bench);
}

static int load_handle(void *run, const void *handle, Arena *scratch, Str *bytes) {
    *bytes = str_of(str_copy(scratch, str_of(handle)));
    return bytes->len && ((Run *)run)->lock.taken ? 0 : EIO;
}

TEST(files, a_sealed_folder_has_only_the_files_and_links_of_the_set) {
    Bench bench;
    Worker *worker = bench_begin(&bench);
    CU_ASSERT_EQUAL(folder_make(at(&bench, "in")), 0);
    save(&bench, "in/old", "disk");
    save(&bench, "outside", "disk");
    CU_ASSERT_EQUAL(symlink("../outside", at(&bench, "in/lazy")), 0);
    bench.set = (FileSet){.load = load_handle, .context = &bench.run};
    file_set_seal(&bench.set, at(&bench, "in"));
    file_set_add_lazy(&bench.set, at(&bench, "in/lazy"), 1, "12345678");
    file_set_add_lazy(&bench.set, at(&bench, "in/grown"), 1, "123456789");
    file_set_add_lazy(&bench.set, at(&bench, "in/lost"), 1, "");
    file_set_add_link(&bench.set, at(&bench, "in/out"), "../outside");
    expect_names(&bench, "in", "grown lazy lost out");
    expect_file(&bench, "in/old", "No such file or directory");
    expect_file(&bench, "in/lazy", "12345678");
    expect_file(&bench, "in/grown", "File too large");
    expect_file(&bench, "in/lost", "Input/output error");
    expect_file(&bench, "in/out", "disk");
    expect_file(&bench, "outside", "disk");

    for (int i = 1; i <= 41; i++)
        file_set_add_link(&bench.set, at(&bench, format(&worker->arena, "in/%d", i)),
                          i > 1 ? format(&worker->arena, "%d", i - 1) : "lazy");
    expect_file(&bench, "in/40", "12345678");
    expect_file(&bench, "in/41", "No such file or directory");
    FileInfo info;
    CU_ASSERT(input_info(worker, at(&bench, "in/1"), &info) == 0 && info.is_link);
    CU_ASSERT(input_info(worker, at(&bench, "in/lazy"), &info) == 0 && !info.is_link);
    bench_end(&bench);
}

static bool notices(Bench *bench, Watch *watch, const char *name, const char *text) {
    save(bench, name, text);
    bool noticed = watch_changed(watch);
    CU_ASSERT_FALSE(watch_changed(watch));
    return noticed;
}

TEST(files, a_watch_notices_only_what_the_run_depended_on) {
    Bench bench;
    Worker *worker = bench_begin(&bench);
    CU_ASSERT_EQUAL(folder_make(at(&bench, "listed")), 0);
    save(&bench, "read", "one");
    save(&bench, "seen", "one");
    save(&bench, "early", "one");
    expect_file(&bench, "early", "one");
    CU_ASSERT_FALSE(input_is_folder(worker, at(&bench, "other")));
    bench.run.watched = true;
    expect_file(&bench, "read", "one");
    expect_names(&bench, "listed", "");
    for (int i = 0; i < 2; i++)
        CU_ASSERT_FALSE(input_is_folder(worker, at(&bench, "seen")));
    CU_ASSERT_PTR_NULL(input_real(&bench.run.workers[1], at(&bench, "missing")));
    Watch *watch = watch_new(&bench.run);
    CU_ASSERT_FALSE(watch_changed(watch));
    CU_ASSERT(!notices(&bench, watch, "early", "longer") && !notices(&bench, watch, "other", ""));
    CU_ASSERT_FALSE(notices(&bench, watch, "seen", "longer"));
    CU_ASSERT_FALSE(notices(&bench, watch, "listed/.swap", ""));
    CU_ASSERT(!notices(&bench, watch, "listed/~lock", "") &&
              !notices(&bench, watch, "listed/a~", ""));
    CU_ASSERT(notices(&bench, watch, "listed/a", "") && !notices(&bench, watch, "listed/a", "x"));
    CU_ASSERT(notices(&bench, watch, "read", "longer") && notices(&bench, watch, "missing", ""));
    watch_free(watch);
    bench_end(&bench);
}

TEST(files, a_watch_notices_a_file_that_came_and_went_during_the_run) {
    Bench bench;
    Worker *worker = bench_begin(&bench);
    bench.run.watched = true;
    CU_ASSERT_FALSE(input_has(worker, bench.folder, STR("a")));
    save(&bench, "a", "");
    CU_ASSERT(input_has(worker, bench.folder, STR("a")));
    CU_ASSERT_EQUAL(os_remove(at(&bench, "a")), 0);
    Watch *watch = watch_new(&bench.run);
    CU_ASSERT(watch_changed(watch));
    watch_free(watch);
    bench_end(&bench);
}

TEST(files, a_watch_adopts_all_but_the_kinds_of_plain_files) {
    Bench bench;
    Worker *other = bench_begin(&bench);
    bench.run.watched = true;
    save(&bench, "plain", "");
    save(&bench, "read", "");
    CU_ASSERT(input_has(other, bench.folder, STR("plain")));
    CU_ASSERT_FALSE(input_has(other, bench.folder, STR("missing")));
    expect_file(&bench, "read", "");
    Run run;
    watch_adopt_folders(run_begin(&run, 1), other);
    Watch *watch = watch_new(&run);
    run_end(&run);
    CU_ASSERT(os_remove(at(&bench, "plain")) == 0 && !watch_changed(watch));
    CU_ASSERT(notices(&bench, watch, "missing", "") && notices(&bench, watch, "read", "x"));
    watch_free(watch);
    bench_end(&bench);
}
