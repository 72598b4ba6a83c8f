#include "compiler/cli/project.h"

#include "compiler/cli/progress.h"
#include "compiler/cli/project_find.h"
#include "compiler/emit/emit.h"
#include "compiler/odds/odds.h"

const Flag project_flags[] = {
    {.name = "jobs",
     .value = "N",
     .help = "use N threads (default: one for each processor)",
     .letter = 'j'},
    {0},
};

static Program *open_game(Worker *worker, const char *path, Depth depth) {
    size_t first = worker->findings.count;
    Program *program = program_load(worker, path);
    program->odds = odds_eval;
    if (depth == DEPTH_RULES)
        return program;
    ProgressLine *progress = progress_begin(worker->run);
    validate(worker, program);
    if (depth == DEPTH_BUILD)
        compile_check(worker, program);
    apply_policies(worker, program, first);
    progress_end(progress);
    return program;
}

bool project_open(Worker *worker, Strs paths, Depth depth, Games *games) {
    *games = (Games){0};
    Strs roots = project_find(worker, paths);
    for (size_t i = 0; i < roots.count && !worker->io_error; i++)
        PUSH(&worker->arena, *games, open_game(worker, roots.items[i].ptr, depth));
    if (depth == DEPTH_BUILD && !worker->io_error)
        compile_check_together(worker, games->items, games->count);
    project_respell(worker, paths);
    return !worker->io_error;
}

Program *project_open_one(Worker *worker, const char *path, Depth depth) {
    if (!path)
        return open_game(worker, NULL, DEPTH_RULES);
    Str typed = str_of(path);
    Strs roots = project_find(worker, (Strs){&typed, 1, 1});
    if (roots.count > 1)
        report_io_error(worker, "choose among the games in", path,
                        format(&worker->arena, "name one rules file, such as %s or %s",
                               roots.items[0].ptr, roots.items[1].ptr));
    Program *program = worker->io_error ? NULL : open_game(worker, roots.items[0].ptr, depth);
    return worker->io_error ? NULL : program;
}
