/* `inherit`. The field checks leave a hole for each field that a row with a base leaves out, and
   the holes are filled here with values that are already checked. So a fault is met only once. */
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

static int64_t base_of(const Table *table, size_t id) {
    Value base = row_field(table, id, table->base);
    return base.kind == VALUE_ROW ? (int64_t)base.len : NOT_FOUND;
}

/* `base` is a record, or bad when it is lost, or absent when the base has no such record. */
static void fill_holes(Checker *checker, const Record *record, Value *value, const Value *base) {
    Checker inner = *checker;
    inner.record = record;
    EACH (each, record->fields) {
        const Field *field = inner.field = *each;
        Value *own = &value->as.items[field->slot];
        const Value *theirs = base->kind == VALUE_RECORD ? &base->as.items[field->slot] : base;
        inner.path = &(Path){checker->path, field->name, 0};
        if (own->kind == VALUE_RECORD && takes_holes(field->type))
            fill_holes(&inner, field->type->record, own, theirs);
        else if (is_hole(own) && base->kind == VALUE_ABSENT)
            *own = left_out(&inner, field, value, NULL);
        else if (is_hole(own))
            *own = value_known(theirs) ? *theirs : value_at(theirs->kind, value_span(own));
    }
    inner.path = checker->path;
    if (record->has_made_fields)
        fill_made_fields(&inner, record, value->as.items, value_span(value));
}

/* The base's translations are of the base's text, so a row with a text of its own takes none. */
static void keep_own_texts(Checker checker, Value *row) {
    EACH (translation, checker.table->translations) {
        if (is_hole(&row->as.items[translation->source->slot]))
            continue;
        EACH (column, translation->columns) {
            Value *own = &row->as.items[column->field->slot];
            Path path = {.name = column->field->name};
            checker.field = column->field;
            checker.path = &path;
            if (is_hole(own))
                *own = left_out(
                    &checker, column->field, row,
                    is_empty_cell(checker.worker, own) && own->start == own->end ? own : NULL);
        }
    }
}

typedef enum Progression { UNSEEN, WAITING, FILLED } Progression;

void inherit_rows(Worker *worker, Program *program, const Table *table) {
    ArenaMark mark = arena_mark(&worker->scratch);
    uint8_t *progress = NEW_ARRAY(&worker->scratch, uint8_t, table->row_count);
    uint32_t *waiting = NEW_ARRAY(&worker->scratch, uint32_t, table->row_count);
    const Value lost = value_at(VALUE_BAD, (Span){0});
    for (size_t first = 0; first < table->row_count; first++) {
        size_t count = 0;
        int64_t id = (int64_t)first;
        for (; id != NOT_FOUND && progress[id] == UNSEEN; id = base_of(table, (size_t)id)) {
            progress[id] = WAITING;
            waiting[count++] = (uint32_t)id;
        }
        /* A row in a loop has nothing sure to inherit. The loop is reported with the others. */
        bool in_loop = id != NOT_FOUND && progress[id] == WAITING;
        while (count--) {
            size_t row = waiting[count];
            int64_t base = in_loop ? (int64_t)NOT_FOUND : base_of(table, row);
            Checker checker = {worker, program, table, row, .record = table->record};
            Value named = row_field(table, row, table->base);
            if (row_is_sound(table, row) && named.kind != VALUE_ABSENT) {
                keep_own_texts(checker, &table->store.rows[row]);
                fill_holes(&checker, table->record, &table->store.rows[row],
                           base == NOT_FOUND ? &lost : &table->store.rows[base]);
            }
            in_loop &= (int64_t)row != id;
            progress[row] = FILLED;
        }
    }
    arena_rewind(&worker->scratch, mark);
}

static Str finding_key(Arena *arena, const Finding *finding, int64_t row) {
    Span span = finding->span;
    return str_of(format(arena, "%u %u %u %u %s", (unsigned)row, (unsigned)span.source,
                         (unsigned)span.start, (unsigned)span.end, finding->rule));
}

static bool is_of_row(const Finding *finding, const Table *table) {
    return finding->site && finding->site->table == table && finding->site->row != NOT_FOUND;
}

static void note_heir(Worker *worker, Finding *finding, size_t base) {
    const Site *site = finding->site;
    Value theirs = row_record(&worker->scratch, site->table, base);
    Value row = row_value(site->table, (size_t)site->row);
    if (holds_place(&theirs, finding->span))
        add_note(worker, finding, value_span(&row),
                 SAY(row_inherits_this, quoted(&worker->arena, &row)));
}

void drop_inherited_findings(Worker *worker, const Table *table, size_t first) {
    Arena *scratch = &worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Findings *findings = &worker->findings;
    Map made = {0};
    for (size_t i = first; i < findings->count; i++) {
        Finding *finding = findings->items[i];
        if (is_of_row(finding, table))
            *map_slot(scratch, &made, finding_key(scratch, finding, finding->site->row)) = finding;
    }
    size_t kept = first;
    for (size_t i = first; i < findings->count; i++) {
        Finding *finding = findings->items[i];
        int64_t base =
            is_of_row(finding, table) ? base_of(table, (size_t)finding->site->row) : NOT_FOUND;
        if (base != NOT_FOUND && base != finding->site->row) {
            if (map_get(&made, finding_key(scratch, finding, base)))
                continue;
            note_heir(worker, finding, (size_t)base);
        }
        findings->items[kept++] = finding;
    }
    findings->count = kept;
    arena_rewind(scratch, mark);
}
