#include "validators/rows.h"

#include "validators/base/messages/checks.h"
#include "validators/surplus.h"

enum { ROWS_A_TASK = 64, COSTLY_ROWS_A_TASK = 3 };

/* Some rows of one table. */
typedef struct Slice {
    Table *table;
    size_t first, end;
    atomic_size_t *kept; /* how many of the table's rows are still to be checked */
    Tally *tallies;      /* one for each worker; NULL when every finding is kept */
} Slice;

typedef struct Pass {
    Program *program;
    RowCheck *check;
    VEC(Slice) slices;
} Pass;

static bool is_limit(const Finding *finding) {
    return finding->rule == rule_name(RULE_LIMIT_EXCEEDED);
}

static bool has_limit(const Worker *worker, size_t first) {
    while (first < worker->findings.count && !is_limit(worker->findings.items[first]))
        first++;
    return first < worker->findings.count;
}

static void lower(atomic_size_t *bound, size_t to) {
    for (size_t seen = *bound; to < seen && !atomic_compare_exchange_weak(bound, &seen, to);)
        continue;
}

static void check_slice(Worker *worker, size_t index, void *context) {
    const Pass *pass = context;
    const Slice *slice = &pass->slices.items[index];
    size_t costly_rows = 0;
    for (size_t row = slice->first; row < slice->end && row < *slice->kept; row++) {
        size_t first = worker->findings.count;
        ArenaMark mark = slice->tallies ? arena_mark(&worker->said) : (ArenaMark){0};
        pass->check(worker, pass->program, slice->table, row);
        if (first < worker->findings.count && slice->tallies && !has_limit(worker, first) &&
            surplus_take(worker, &slice->tallies[worker - worker->run->workers],
                         row_span(slice->table, row), first))
            arena_rewind(&worker->said, mark);
        if (has_limit(worker, first) && ++costly_rows == COSTLY_ROWS_A_TASK)
            lower(slice->kept, row + 1);
    }
}

/* Other threads may have gone past the last row kept, so what they found there is dropped. */
static void give_up(Worker *worker, Table *table, size_t kept, size_t first) {
    Findings *findings = &worker->findings;
    size_t count = first;
    for (size_t i = first; i < findings->count; i++) {
        Finding *finding = findings->items[i];
        int64_t row = finding->site && finding->site->table == table ? finding->site->row : -1;
        if (row + 1 == (int64_t)kept && is_limit(finding)) {
            add_note(worker, finding, (Span){0}, SAY(later_rows_unchecked));
            finding->blocking = true;
        }
        if (row < (int64_t)kept)
            findings->items[count++] = finding;
    }
    findings->count = count;
    rows_give_up(table, kept);
}

void check_rows(Worker *worker, Program *program, const Message *stage, RowCheck *check) {
    Pass pass = {.program = program, .check = check};
    atomic_size_t *kept = NEW_ARRAY(&worker->arena, atomic_size_t, program->tables.count);
    for (size_t i = 0; i < program->tables.count; i++) {
        Table *table = program->tables.items[i];
        kept[i] = table->row_count;
        Tally *tallies =
            table->row_count > worker->run->most_shown && surplus_is_countable(program, table)
                ? NEW_ARRAY(&worker->arena, Tally, worker->run->jobs)
                : NULL;
        for (size_t first = 0; first < table->row_count; first += ROWS_A_TASK)
            PUSH(&worker->arena, pass.slices,
                 (Slice){table, first, MIN(first + ROWS_A_TASK, table->row_count), &kept[i],
                         tallies});
    }
    size_t first = worker->findings.count;
    run_tasks(worker->run, stage, pass.slices.count, check_slice, &pass);
    for (size_t i = 0; i < program->tables.count; i++)
        if (kept[i] < program->tables.items[i]->row_count)
            give_up(worker, program->tables.items[i], kept[i], first);
}
