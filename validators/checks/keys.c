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

/* `raw` may be NULL. */
static Value key_from(Worker *worker, const Value *raw, const Field *field, Span row) {
    Value key;
    return raw && read_key(worker, key_type(field->type), raw, &key) && !spells_null(field, raw)
               ? key
               : value_at(VALUE_BAD, row);
}

Value read_row_key(Worker *worker, const Value *row, const Field *field) {
    for (size_t j = 0; row->kind == VALUE_OBJECT && j < row->len; j++)
        compose(worker, &row->as.items[2 * j]);
    return key_from(worker, member_or_slip(worker, row, field), field, value_span(row));
}

static Value key_at(Worker *worker, const Table *table, size_t id, const Field *field) {
    if (!table->store.packed)
        return read_row_key(worker, &table->store.rows[id], field);
    Packed cell = packed_get(table->store.packed, id, field->slot);
    Value raw = packed_value(table->store.packed, id, field->slot);
    return packed_is(cell, PACKED_DIGITS) && key_type(field->type)->kind == TYPE_NUMBER &&
                   !is_decimal(key_type(field->type)) && !field->nulls.count
               ? value_number(packed_payload(cell), 0, value_span(&raw))
               : key_from(worker, &raw, field, row_span(table, id));
}

Value parts_as_key(Value *parts, size_t count) {
    Span span = value_span(parts);
    for (const Value *part = parts + 1; part < parts + count; part++) {
        if (span.start == span.end) {
            span = value_span(part); /* that one came from the file's path */
        } else if (part->source == span.source && part->start < part->end) {
            span.start = MIN(span.start, part->start);
            span.end = MAX(span.end, part->end);
        }
    }
    return value_of_items(VALUE_LIST, parts, count, span);
}

static Value *read_column(Worker *worker, const Table *table, const Field *field) {
    Value *column = arena_alloc(&worker->arena, table->row_count * sizeof *column);
    for (size_t i = 0; i < table->row_count; i++)
        column[i] = key_at(worker, table, i, field);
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
    RowStore *store = &table->store;
    size_t count = table->row_count;
    bool moves = false;
    store->file_order = arena_alloc(&worker->arena, count * sizeof *store->file_order);
    for (size_t id = 0; id < count; id++) {
        store->file_order[sorted ? sorted[id].position : id] = (uint32_t)id;
        moves |= sorted && sorted[id].position != id;
    }
    if (moves && store->packed) {
        packed_reorder(&worker->arena, store->packed, store->file_order);
    } else if (moves) {
        const Value *as_read = store->rows;
        store->rows = arena_alloc(&worker->arena, count * sizeof *store->rows);
        for (size_t position = 0; position < count; position++)
            store->rows[store->file_order[position]] = as_read[position];
    }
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
            Finding *finding = fault(&checker, RULE_INDEX_GAP, sorted[id].number,
                                     SAY(index_jumps, subject(&checker), found, skipped));
            if (id)
                add_note(worker, finding, value_span(sorted[id - 1].number), SAY(before_the_gap));
        }
        expected = found == INT64_MAX ? found : found + 1;
    }
}

/* Each row's key as the list of its parts; bad where a part is. */
static Value *read_parts(Worker *worker, const Table *table) {
    size_t count = table->key_parts.count;
    Value *keys = arena_alloc(&worker->arena, table->row_count * sizeof *keys);
    Value *parts = arena_alloc(&worker->arena, table->row_count * count * sizeof *parts);
    for (size_t id = 0; id < table->row_count; id++, parts += count) {
        bool known = true;
        for (size_t i = 0; i < count; i++) {
            parts[i] = key_at(worker, table, id, table->key_parts.items[i]);
            known &= value_known(&parts[i]);
        }
        keys[id] = known ? parts_as_key(parts, count) : value_at(VALUE_BAD, row_span(table, id));
    }
    return keys;
}

Value *read_keys(Worker *worker, const Table *table) {
    return table->key ? read_column(worker, table, table->key) : read_parts(worker, table);
}

void report_repeated_key(Worker *worker, const Table *table, size_t id, const Value *first) {
    const Field *field = table->key ? table->key : table->key_parts.items[0];
    const Value *key = &table->store.keys[id];
    Checker checker = checker_at(worker, table, id, field, &(Path){.name = field->name});
    Finding *finding = fault(&checker, RULE_DUPLICATE_KEY, key,
                             SAY(key_is_taken, table->name, key_in_words(&worker->arena, key)));
    finding->blocking = true;
    add_note(worker, finding, value_span(first), SAY(first_written_here));
}

/* NULL unless they are all small whole numbers, distinct and close together. */
static Index *index_directly(Worker *worker, const Value *column, size_t count) {
    if (!count || column->kind != VALUE_NUMBER || column->len)
        return NULL;
    ArenaMark mark = arena_mark(&worker->scratch);
    int32_t *numbers = arena_alloc(&worker->scratch, count * sizeof *numbers);
    size_t id = 0;
    for (; id < count && column[id].kind == VALUE_NUMBER &&
           column[id].as.integer == (int32_t)column[id].as.integer;
         id++)
        numbers[id] = (int32_t)column[id].as.integer;
    Index *index = id == count ? index_of_numbers(&worker->arena, numbers, count) : NULL;
    arena_rewind(&worker->scratch, mark);
    return index;
}

/* `field` is NULL for the key. */
static Index *index_column(Worker *worker, Table *table, const Value *column, const Field *field) {
    Index *index = index_directly(worker, column, table->row_count);
    if (index)
        return index;
    index = index_new(&worker->arena, table->row_count);
    for (size_t position = 0; position < table->row_count; position++) {
        size_t id = table->store.file_order[position];
        const Value *key = &column[id];
        const IndexEntry *first = value_known(key) ? index_add(index, key, id) : NULL;
        table->lost_keys += !value_known(key) && !(field && field->optional);
        if (first && !field)
            report_repeated_key(worker, table, id, first->key);
    }
    return index;
}

void index_table(Worker *worker, Table *table) {
    const Numbered *sorted = table->dense ? sorted_indexes(worker, table) : NULL;
    order_rows(worker, table, sorted);
    table->dense_is_sound = sorted != NULL;
    if (table->store.packed)
        prepare_packed_columns(table);
    if (table_key_fields(table).count &&
        !(table->store.packed && index_packed_key(worker, table))) {
        table->store.keys = read_keys(worker, table);
        *(table->key ? &table->key->index : &table->store.parts_index) =
            index_column(worker, table, table->store.keys, NULL);
    }
    EACH (field, table->record->fields)
        if ((*field)->referenced && !(*field)->is_key)
            (*field)->index =
                index_column(worker, table, read_column(worker, table, *field), *field);
    if (sorted && !table->broken)
        check_gaps(worker, table, sorted);
}
