/* Replays the inputs kept in tests/fuzz/corpus. A broken promise aborts. */
#include "tests/fuzz/fuzz.h"
#include "tests/unit/unit.h"
#include "validators/base/glob.h"
#include "validators/base/input.h"

TEST(fuzz_corpus, every_target_keeps_its_promises) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    const char *target = NULL;
    for (size_t i = 0; (target = fuzz_target_name(i)); i++) {
        Strs paths = files_matching(worker, STR("tests/fuzz/corpus"),
                                    str_of(format(&worker->arena, "%s/*", target)));
        CU_ASSERT(paths.count > 0);
        EACH (path, paths) {
            Source *source = sources_add(&run.sources, path->ptr);
            CU_ASSERT_FATAL(source_load(worker, source, 1 << 20));
            fuzz_run(target, source->text);
        }
    }
    run_end(&run);
}
