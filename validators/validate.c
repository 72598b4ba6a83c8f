#include "validators/validate.h"

#include "validators/base/messages/base.h"
#include "validators/base/messages/checks.h"
#include "validators/checks/checks.h"
#include "validators/engines/engines.h"
#include "validators/load.h"
#include "validators/rows.h"

static void merge_task(Worker *worker, size_t index, void *program) {
    merge_overlays(worker, program, ((Program *)program)->tables.items[index]);
}

static void index_task(Worker *worker, size_t index, void *program) {
    index_table(worker, ((Program *)program)->tables.items[index]);
}

/* What a table's rows still lack once their own fields are checked. */
static void complete_task(Worker *worker, size_t index, void *context) {
    Program *program = context;
    Table *table = program->tables.items[index];
    if (table->base)
        inherit_rows(worker, program, table);
    if (!table->foreign)
        return;
    tie_languages(worker, program, table);
    for (size_t id = 0; id < table->foreign->row_count; id++)
        check_fields(worker, program, table->foreign, id);
}

/* Each table as a whole first, then the game's own checks and expects. */
static void whole_task(Worker *worker, size_t index, void *context) {
    Program *program = context;
    if (index >= program->tables.count) {
        check_game(worker, program, index - program->tables.count);
        return;
    }
    const Table *table = program->tables.items[index];
    check_unique_rows(worker, table);
    check_cycles(worker, table);
    check_translations(worker, program, table);
    for (size_t id = 0; table->foreign && id < table->foreign->row_count; id++)
        check_conditions(worker, program, table->foreign, id);
}

static void warn_of_absent_tables(Worker *worker, const Program *program) {
    EACH (each, program->tables) {
        const Table *table = *each;
        if (!table->wanted)
            continue;
        Finding *finding = report(worker, RULE_UNCHECKED_REF, value_span(table->from.paths.items),
                                  SAY(refs_not_checked, table->name));
        finding_set_table(worker, finding, table);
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
        Argument written = key->kind == VALUE_NUMBER ? argument_str(shown) : QUOTED(shown);
        Finding *finding = report(worker, RULE_UNKNOWN_REF, value_span(key),
                                  SAY(no_row_can_equal, written, table->name));
        finding->severity = SEVERITY_WARNING;
        finding->blocking = false;
        Suggestion near = index_closest(table->key->index, worker, shown);
        if (near.found)
            add_suggestion(worker, finding, near.name);
    }
}

static void read_tables(Worker *worker, Program *program) {
    bool has_overlays = program->overlays.count > 0;
    load_tables(worker, program);
    if (has_overlays)
        run_tasks(worker->run, WORDS(stage_indexing), program->tables.count, merge_task, program);
    EACH (each, program->tables) {
        Table *table = *each;
        if (table->faulty) {
            table->broken = true;
            table->row_count = 0;
        } else if (table->language) {
            part_languages(worker, program, table);
        }
    }
    run_tasks(worker->run, WORDS(stage_indexing), program->tables.count, index_task, program);
}

void validate(Worker *worker, Program *program) {
    if (program->cut_short)
        return;
    Run *run = worker->run;
    size_t first = worker->findings.count, tables = program->tables.count;
    read_tables(worker, program);
    check_rows(worker, program, WORDS(stage_checking_fields), check_fields);
    run_tasks(run, WORDS(stage_checking_fields), tables, complete_task, program);
    if (!program->broken)
        engines_check_early(worker, program);
    size_t first_of_checks = worker->findings.count;
    check_rows(worker, program, WORDS(stage_running_checks), check_conditions);
    EACH (table, program->tables)
        if ((*table)->base)
            drop_inherited_findings(worker, *table, first_of_checks);
    run_tasks(run, WORDS(stage_running_expects),
              tables + program->checks.count + program->expects.count, whole_task, program);
    EACH (table, program->tables)
        if ((*table)->lost_keys)
            forgive_lost_keys(worker, *table);
    warn_of_absent_tables(worker, program);
    check_key_literals(worker, program);
    if (program->broken)
        forgive_lost_names(worker, program, first);
    else
        engines_check(worker, program);
}
