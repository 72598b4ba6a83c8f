#include "validators/validate.h"

#include "validators/base/unicode.h"
#include "validators/checks/checks.h"
#include "validators/engines/engines.h"
#include "validators/load.h"
#include "validators/rows.h"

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
        Finding *finding = report_printf(
            worker, RULE_UNCHECKED_REF, value_span(table->from.paths.items),
            "%.*s has no file, so the references to it are not checked", STR_ARG(table->name));
        finding->table = str_copy(&worker->arena, table->name);
        finding->site = arena_copy(&worker->arena, &(Site){table, .row = NOT_FOUND}, sizeof(Site));
    }
}

/* Only a warning: rules that are shared between games may name a row that one of them lacks. */
static void check_key_literals(Worker *worker, const Program *program) {
    EACH (literal, program->key_literals) {
        const Table *table = literal->table;
        const Value *key = &literal->key;
        if (table->absent || table->broken || table->lost_keys ||
            index_find(table->key->index, key) != NOT_FOUND)
            continue;
        Str shown = value_show(&worker->arena, key);
        Finding *finding = report_printf(worker, RULE_UNKNOWN_REF, value_span(key),
                                         "there is no %s in %.*s, so no row can equal it",
                                         text_quote(&worker->arena, shown), STR_ARG(table->name));
        finding->severity = SEVERITY_WARNING;
        finding->blocking = false;
        Suggestion near = index_closest(table->key->index, worker, shown);
        if (near.found)
            add_suggestion(worker, finding, near.name);
    }
}

void validate(Worker *worker, Program *program) {
    if (program->broken)
        return;
    Run *run = worker->run;
    load_tables(worker, program);
    run_tasks(run, "indexing", program->tables.count, index_task, program);
    check_rows(worker, program, "checking fields", check_fields);
    engines_check_early(worker, program);
    check_rows(worker, program, "running checks", check_conditions);
    run_tasks(run, "running expects",
              program->tables.count + program->checks.count + program->expects.count, whole_task,
              program);
    EACH (table, program->tables)
        if ((*table)->lost_keys)
            forgive_lost_keys(worker, *table);
    warn_of_absent_tables(worker, program);
    check_key_literals(worker, program);
    engines_check(worker, program);
}
