/* Files and child programs. A leaked descriptor matters to `watch` and the editor, which run for
 * days. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/unit/unit.h"
#include "validators/base/os/child.h"
#include "validators/base/os/disk.h"

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static ChildResult run_shell(Arena *arena, const char *script, Str input) {
    ChildResult result = {0};
    CU_ASSERT_EQUAL(os_run(arena, (const char *[]){"sh", "-c", script, NULL}, input, &result), 0);
    return result;
}

TEST(os, a_child_gives_its_output_errors_and_status) {
    Arena arena = {0};
    int before = open_descriptors();
    ChildResult result = run_shell(&arena, "cat; printf oops >&2; exit 3", STR("in"));
    CU_ASSERT(str_is(result.output, "in") && str_is(result.errors, "oops") && result.status == 3);
    CU_ASSERT_EQUAL(run_shell(&arena, "kill -KILL $$", STR("")).status, -1);
    Str large = {arena_zeroed(&arena, 300000, 1), 300000};
    CU_ASSERT_EQUAL(run_shell(&arena, "cat", large).output.len, large.len);
    CU_ASSERT_EQUAL(os_run(&arena, (const char *[]){"./no such program", NULL}, large, &result),
                    ENOENT);
    CU_ASSERT_EQUAL(open_descriptors(), before);
    arena_free(&arena);
}

TEST(os, finishing_a_child_ends_both_its_streams) {
    OsChild *child;
    CU_ASSERT_EQUAL_FATAL(os_child_start((const char *[]){"cat", NULL}, &child), 0);
    CU_ASSERT_EQUAL(os_child_finish(child, NULL), 0);
    CU_ASSERT_EQUAL_FATAL(os_child_start((const char *[]){"yes", NULL}, &child), 0);
    CU_ASSERT_NOT_EQUAL(os_child_finish(child, NULL), 0);
}

static void assert_written_and_read(const char *path, const char *model) {
    OsFile file;
    FileInfo info;
    struct stat status;
    char bytes[8] = {0};
    size_t done;
    CU_ASSERT_EQUAL_FATAL(os_open(path, OPEN_NEW, &file), 0);
    CU_ASSERT(!os_write(file, STR("abcdef")) && !os_seek(file, 0) && !os_write(file, STR("A")));
    CU_ASSERT(!os_resize(file, 5) && !os_sync(file));
    CU_ASSERT(!chmod(model, 0640) && os_imitate(file, model) && !os_imitate(file, "no such file"));
    CU_ASSERT(!os_close(file) && !stat(path, &status) && (status.st_mode & 0777) == 0640);
    CU_ASSERT_EQUAL(os_open(path, OPEN_NEW, &file), EEXIST);
    CU_ASSERT_EQUAL_FATAL(os_open(path, OPEN_TO_READ, &file), 0);
    CU_ASSERT(!os_file_info(file, &info) && info.kind == KIND_FILE && info.size == 5);
    CU_ASSERT(!os_read_at(file, 0, bytes, 2, &done) && done == 2 && !strcmp(bytes, "Ab"));
    CU_ASSERT(!os_read_at(file, 2, bytes, 7, &done) && done == 3 && !strcmp(bytes, "cde"));
    CU_ASSERT_EQUAL(os_write(file, STR("x")), EBADF);
    os_close(file);
}

TEST(os, files_and_folders_leave_nothing_open) {
    Arena arena = {0};
    Strs names = {0};
    OsFile lock;
    int before = open_descriptors();
    char folder[] = "/tmp/rulec-os-XXXXXX", path[64], model[64];
    CU_ASSERT_FATAL(mkdtemp(folder) != NULL);
    snprintf(path, sizeof path, "%s/file", folder);
    snprintf(model, sizeof model, "%s/model", folder);
    CU_ASSERT(!os_touch(model) && os_touch(folder) == EISDIR);
    assert_written_and_read(path, model);
    CU_ASSERT(!os_list(&arena, folder, &names) && names.count == 2);
    CU_ASSERT(!os_lock_folder(path, false, &lock) && os_lock_folder(folder, false, &lock));
    os_unlock_folder(lock);
    CU_ASSERT(!os_remove(path) && !os_remove(model) && !os_remove_folder(folder));
    CU_ASSERT_EQUAL(open_descriptors(), before);
    arena_free(&arena);
}
