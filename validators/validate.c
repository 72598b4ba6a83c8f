#include "validators/validate.h"

#include "validators/checks/checks.h"
#include "validators/engines/engines.h"
#include "validators/load.h"

enum { ROWS_A_TASK = 64 };

/* Some rows of one table. */
typedef struct Slice {
    const Table *table;
    size_t first, end;
} Slice;

typedef struct Pass {
    Program *program;
    VEC(Slice) slices;
    void (*check_row)(Worker *, Program *, const Table *, size_t);
} Pass;

static void check_slice(Worker *worker, size_t index, void *context) {
    const Pass *pass = context;
    const Slice *slice = &pass->slices.items[index];
    for (size_t row = slice->first; row < slice->end; row++)
        pass->check_row(worker, pass->program, slice->table, row);
}

static void run_pass(Worker *worker, Pass pass, const char *stage, bool only_with_checks) {
    EACH (each, pass.program->tables) {
        const Table *table = *each;
        if (only_with_checks && !table->row_type->has_checks)
            continue;
        for (size_t first = 0; first < table->row_count; first += ROWS_A_TASK)
            PUSH(&worker->arena, pass.slices,
                 (Slice){table, first, MIN(first + ROWS_A_TASK, table->row_count)});
    }
    run_tasks(worker->run, stage, pass.slices.count, check_slice, &pass);
}

static void index_task(Worker *worker, size_t index, void *program) {
    index_table(worker, ((Program *)program)->tables.items[index]);
}

/* The tables' repeats first, then the game's own checks and expects. */
static void whole_task(Worker *worker, size_t index, void *context) {
    Program *program = context;
    if (index < program->tables.count)
        check_unique_rows(worker, program->tables.items[index]);
    else
        check_game(worker, program, index - program->tables.count);
}

static void warn_of_absent_tables(Worker *worker, const Program *program) {
    EACH (each, program->tables) {
        const Table *table = *each;
        if (!table->wanted)
            continue;
        Finding *finding = report(worker, RULE_UNCHECKED_REF, value_span(table->paths.items),
                                  "%.*s has no file, so the references to it are not checked",
                                  STR_ARG(table->name));
        finding->table = str_copy(&worker->arena, table->name);
        finding->site = arena_copy(&worker->arena, &(Site){table, .row = NOT_FOUND}, sizeof(Site));
    }
}

void validate(Worker *worker, Program *program) {
    if (program->broken)
        return;
    Run *run = worker->run;
    load_tables(worker, program);
    run_tasks(run, "indexing", program->tables.count, index_task, program);
    run_pass(worker, (Pass){program, .check_row = check_fields}, "checking fields", false);
    run_pass(worker, (Pass){program, .check_row = check_conditions}, "running checks", true);
    run_tasks(run, "running expects",
              program->tables.count + program->checks.count + program->expects.count, whole_task,
              program);
    warn_of_absent_tables(worker, program);
    engines_check(worker, program);
}
