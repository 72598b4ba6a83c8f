#include <stdlib.h>
#include <unistd.h>

#include "compiler/assist/repair.h"
#include "tests/unit/unit.h"
#include "validators/base/files.h"

static bool holds(Worker *worker, const char *path, const char *text) {
    Str bytes;
    return !file_load(&worker->arena, path, 100, &bytes) && str_is(bytes, text);
}

static Source *new_file(Run *run, char *path) {
    close(mkstemp(path));
    CU_ASSERT_EQUAL(file_save(path, STR("abcdef")), 0);
    return sources_add_text(&run->sources, path, STR("abcdef"));
}

TEST(repair, fixes_yield_to_each_other_and_to_a_newer_file) {
    static Run run;
    char path[] = "/tmp/rulec-test-XXXXXX";
    Worker *worker = run_begin(&run, 1);
    uint32_t id = new_file(&run, path)->id;
    Fix fixes[] = {{{id, 0, 2}, "1"},      {{id, 0, 2}, "1"},  {{id, 1, 3}, "overlaps"},
                   {{id, 3, 4}, "either"}, {{id, 3, 4}, "or"}, {{id, 6, 6}, "2"}};
    Repairs repairs = {0};
    for (size_t i = 0; i < COUNT_OF(fixes); i++)
        CU_ASSERT(repairs_add(worker, &repairs, fixes[i]));
    repairs_settle(&repairs);
    CU_ASSERT(repairs_save(worker, &repairs) && holds(worker, path, "1cdef2"));
    CU_ASSERT_EQUAL(file_save(path, STR("edited")), 0);
    CU_ASSERT(!repairs_save(worker, &repairs) && holds(worker, path, "edited"));
    run_end(&run);
    unlink(path);
}

TEST(repair, a_move_that_fails_undoes_the_files_before_it) {
    static Run run;
    char first[] = "/tmp/rulec-test-XXXXXX", second[] = "/tmp/rulec-test-XXXXXX";
    Worker *worker = run_begin(&run, 1);
    const Source *sources[] = {new_file(&run, first), new_file(&run, second)};
    Repairs repairs = {0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        repairs_add(worker, &repairs, (Fix){{sources[i]->id, 0, 1}, "A"});
    repairs_move(worker, &repairs, sources[1], first);
    CU_ASSERT(!repairs_save(worker, &repairs));
    CU_ASSERT(holds(worker, first, "abcdef") && holds(worker, second, "abcdef"));
    run_end(&run);
    unlink(first);
    unlink(second);
}
