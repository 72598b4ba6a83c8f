/* Keys and dense indexes, which give rows their ids. */
#include <inttypes.h>
#include <stdlib.h>

#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

/* The field checks take a misspelt name for the declared one, so the index does too. */
static const Value *member_or_slip(Worker *worker, const Value *row, const Field *field) {
    const Value *value = value_member(row, field->name);
    for (size_t i = 0; !value && !field->owner->open && row->kind == VALUE_OBJECT && i < row->len;
         i++) {
        Str name = value_text(&row->as.items[2 * i]);
        if (!record_field(field->owner, name) && closest_name(worker, name, &field->name, 1).found)
            value = &row->as.items[2 * i + 1];
    }
    return value;
}

/* Bad where the row gives none that can be read; the field checks say why. */
static Value *read_column(Worker *worker, const Table *table, const Field *field) {
    Value *column = arena_alloc(&worker->arena, table->row_count * sizeof *column);
    for (size_t i = 0; i < table->row_count; i++) {
        const Value *row = &table->store.rows[i];
        for (size_t j = 0; row->kind == VALUE_OBJECT && j < row->len; j++)
            compose(worker, &row->as.items[2 * j]);
        const Value *raw = member_or_slip(worker, row, field);
        if (!raw || !read_key(worker, key_type(field->type), raw, &column[i]) ||
            spells_null(field, raw))
            column[i] = value_at(VALUE_BAD, value_span(row));
    }
    return column;
}

typedef struct Numbered {
    const Value *number;
    uint32_t position;
} Numbered;

static int compare_numbered(const void *left, const void *right) {
    const Numbered *a = left, *b = right;
    if (a->number->as.integer != b->number->as.integer)
        return a->number->as.integer < b->number->as.integer ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* NULL when some index is unreadable, out of range or repeated. That is reported by itself, and
   would explain any gap. */
static Numbered *sorted_indexes(Worker *worker, const Table *table) {
    const Value *column = read_column(worker, table, table->dense);
    Numbered *sorted = arena_alloc(&worker->arena, table->row_count * sizeof *sorted);
    Bounds bounds = table->dense->type->bounds;
    bool in_order = true;
    for (size_t i = 0; i < table->row_count; i++) {
        if (!value_known(&column[i]) || column[i].as.integer < bounds.low ||
            column[i].as.integer > bounds.high)
            return NULL;
        sorted[i] = (Numbered){&column[i], (uint32_t)i};
        in_order &= i == 0 || column[i - 1].as.integer < column[i].as.integer;
    }
    if (!in_order)
        qsort(sorted, table->row_count, sizeof *sorted, compare_numbered);
    for (size_t i = 1; i < table->row_count; i++)
        if (sorted[i - 1].number->as.integer == sorted[i].number->as.integer)
            return NULL;
    return sorted;
}

static void order_rows(Worker *worker, Table *table, const Numbered *sorted) {
    const Value *as_read = table->store.rows;
    table->store.file_order = arena_alloc(&worker->arena, table->row_count * sizeof(uint32_t));
    if (sorted)
        table->store.rows = arena_alloc(&worker->arena, table->row_count * sizeof(Value));
    for (size_t id = 0; id < table->row_count; id++) {
        size_t position = sorted ? sorted[id].position : id;
        table->store.file_order[position] = (uint32_t)id;
        table->store.rows[id] = as_read[position];
    }
}

static Checker checker_at(Worker *worker, const Table *table, size_t id, const Field *field,
                          const Path *path) {
    return (Checker){worker, NULL, table, id, field, table->record, path, false};
}

static void check_gaps(Worker *worker, const Table *table, const Numbered *sorted) {
    const Field *field = table->dense;
    int64_t expected = field->type->bounds.low_expr ? field->type->bounds.low : 0;
    for (size_t id = 0; id < table->row_count; id++) {
        int64_t found = sorted[id].number->as.integer;
        if (found > expected) {
            Checker checker = checker_at(worker, table, id, field, &(Path){.name = field->name});
            const char *skipped =
                found - 1 == expected
                    ? format(&worker->arena, "%" PRId64, expected)
                    : format(&worker->arena, "%" PRId64 "..%" PRId64, expected, found - 1);
            Finding *finding =
                fault(&checker, RULE_INDEX_GAP, sorted[id].number,
                      "%s jumps to %" PRId64 ": no row has %s", subject(&checker), found, skipped);
            if (id)
                add_note_printf(worker, finding, value_span(sorted[id - 1].number),
                                "the one before the gap");
        }
        expected = found == INT64_MAX ? found : found + 1;
    }
}

static void index_field(Worker *worker, Table *table, Field *field) {
    Value *column = read_column(worker, table, field);
    field->index = index_new(&worker->arena, table->row_count);
    if (field->is_key)
        table->store.keys = column;
    for (size_t position = 0; position < table->row_count; position++) {
        size_t id = table->store.file_order[position];
        const Value *key = &column[id];
        const IndexEntry *first = value_known(key) ? index_add(field->index, key, id) : NULL;
        table->lost_keys += !value_known(key) && !field->optional;
        if (!first || !field->is_key)
            continue;
        Checker checker = checker_at(worker, table, id, field, &(Path){.name = field->name});
        Finding *finding = fault(&checker, RULE_DUPLICATE_KEY, key, "%.*s already has the key %s",
                                 STR_ARG(table->name), quoted(&worker->arena, key));
        finding->blocking = true;
        add_note_printf(worker, finding, value_span(first->key), "first here");
    }
}

void index_table(Worker *worker, Table *table) {
    const Numbered *sorted = table->dense ? sorted_indexes(worker, table) : NULL;
    order_rows(worker, table, sorted);
    table->dense_is_sound = sorted != NULL;
    if (table->key)
        index_field(worker, table, table->key);
    EACH (field, table->record->fields)
        if ((*field)->indexed && !(*field)->is_key)
            index_field(worker, table, *field);
    if (sorted && !table->broken)
        check_gaps(worker, table, sorted);
}
