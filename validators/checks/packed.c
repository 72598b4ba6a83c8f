/* The field checks and the keys of a table whose rows are packed. The commonest cells are settled
   here, eight bytes at a time; any other goes through the same checks as an ordinary row's. */
#include "validators/base/escapes.h"
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

/* How much of a bitmap a row may cost. */
enum { BITS_A_ROW = 256 };

/* Each of these gives the typed cell, or 0 when it takes more thought. */

static Packed found_at(Packed cell, int64_t position) {
    return position == NOT_FOUND ? 0 : packed_typed(cell, (int32_t)position);
}

static Packed quick_digits(const Type *type, Packed cell) {
    int32_t number = packed_payload(cell);
    if (type->kind == TYPE_NUMBER)
        return !type->number.scale && number >= type->bounds.low && number <= type->bounds.high
                   ? packed_typed(cell, number)
                   : 0;
    const Index *keys = type->kind == TYPE_ROW && type->ref.by ? type->ref.by->index : NULL;
    return keys ? found_at(cell, index_find_number(keys, number)) : 0;
}

static Packed quick_text(const Type *type, Packed cell, Str text) {
    if (packed_payload(cell) & VALUE_UNUSUAL)
        return 0;
    if (type->kind == TYPE_ENUM)
        return found_at(cell, index_find_text(type->enumeration->index, text));
    if (type->kind == TYPE_ROW && type->ref.by && type->ref.by->index)
        return found_at(cell, index_find_text(type->ref.by->index, text));
    bool is_free = type->kind == TYPE_TEXT && !type->pattern && !is_html(type) && !is_extern(type);
    /* A character takes one to four bytes. */
    return is_free && (int64_t)(text.len + 3) / 4 >= type->bounds.low &&
                   (int64_t)text.len <= type->bounds.high
               ? cell
               : 0;
}

/* Checks a copy that is then thrown away, so that the table holds its prose only once. */
static Packed passes_decoded(Checker *checker, const Type *type, Packed cell, const Value *spelt) {
    Worker *worker = checker->worker;
    size_t first = worker->findings.count;
    Value text = escapes_decode(&worker->scratch, spelt);
    check_value(checker, type, &text);
    bool is_clean = worker->findings.count == first && !(text.flags & VALUE_DERIVED);
    worker->findings.count = first;
    return is_clean ? cell : 0;
}

static void check_cell(Checker *checker, const Field *field, Packed cell) {
    Worker *worker = checker->worker;
    PackedRows *rows = checker->table->store.packed;
    size_t row = checker->row, slot = field->slot;
    ArenaMark mark = arena_mark(&worker->scratch);
    Path path = {.name = field->name};
    checker->field = field;
    checker->path = &path;
    Value given = packed_unpack(rows, row, slot, cell);
    bool is_escaped = packed_is(cell, PACKED_ESCAPED);
    if (!is_escaped || field->type->kind != TYPE_TEXT || field->nulls.count ||
        !passes_decoded(checker, field->type, cell, &given)) {
        Value object = value_at(VALUE_OBJECT, packed_span(rows, row));
        given = is_escaped ? escapes_rewrite(&worker->arena, &given) : given;
        Value typed = field_value(checker, field, &object, cell ? &given : NULL, false);
        packed_set(rows, row, slot, packed_from(&worker->arena, rows, row, slot, typed));
    }
    checker->path = NULL;
    arena_rewind(&worker->scratch, mark);
}

void check_packed_fields(Checker *checker) {
    PackedRows *rows = checker->table->store.packed;
    const char *line = rows->source->text.ptr + rows->lines[checker->row].start;
    Field *const *fields = checker->record->fields.items;
    for (size_t slot = 0, row = checker->row, width = rows->width; slot < width; slot++) {
        const Field *field = fields[slot];
        Packed cell = packed_get(rows, row, slot), typed = 0;
        if (packed_is(cell, PACKED_DIGITS))
            typed = quick_digits(field->type, cell);
        else if (packed_is(cell, PACKED_TEXT))
            typed =
                quick_text(field->type, cell, (Str){line + packed_start(cell), packed_len(cell)});
        else if (packed_is(cell, PACKED_ABSENT))
            typed = field->optional ? cell : 0;
        if (typed && !field->nulls.count)
            packed_set(rows, row, slot, typed);
        else
            check_cell(checker, field, cell);
    }
}

void prepare_packed_columns(const Table *table) {
    EACH (field, table->record->fields) {
        const Type *type = (*field)->type;
        Value *typed = &table->store.packed->columns[(*field)->slot].typed;
        *typed = value_number(0, scale_of(type), (Span){0});
        if (type->kind == TYPE_ROW)
            *typed = row_at(type->ref.table, 0, (Span){0});
        else if (type->kind == TYPE_ENUM)
            *typed = (Value){.kind = VALUE_ENUM, .as.enumeration = type->enumeration};
    }
}

typedef struct Extent {
    int64_t low, high;
} Extent;

/* Copies a column's payloads, unless some cell is of another kind. */
static bool gather(const Table *table, const Field *field, PackedKind kind, int32_t *numbers,
                   Extent *extent) {
    PackedRows *rows = table->store.packed;
    *extent = (Extent){INT32_MAX, INT32_MIN};
    for (size_t id = 0; id < rows->count; id++) {
        Packed cell = packed_get(rows, id, field->slot);
        if (!packed_is(cell, kind))
            return false;
        numbers[id] = packed_payload(cell);
        extent->low = MIN(extent->low, numbers[id]);
        extent->high = MAX(extent->high, numbers[id]);
    }
    return rows->count == table->row_count;
}

bool index_packed_key(Worker *worker, Table *table) {
    Field *key = table->key;
    if (!key || key->nulls.count || key_type(key->type)->kind != TYPE_NUMBER ||
        is_decimal(key_type(key->type)))
        return false;
    Extent extent;
    int32_t *numbers = arena_alloc(&worker->arena, table->row_count * sizeof *numbers);
    if (!gather(table, key, PACKED_DIGITS, numbers, &extent))
        return false;
    key->index = index_of_numbers(&worker->arena, numbers, table->row_count);
    table->store.key_numbers = key->index ? numbers : NULL;
    return key->index;
}

bool is_plainly_unique(Worker *worker, const Table *table, const Field *field) {
    Arena *scratch = &worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Extent extent;
    int32_t *numbers = arena_alloc(scratch, table->row_count * sizeof *numbers);
    bool unique = gather(table, field, PACKED_TYPED, numbers, &extent) &&
                  (uint64_t)(extent.high - extent.low) <= BITS_A_ROW * (uint64_t)table->row_count;
    uint64_t *seen =
        unique ? NEW_ARRAY(scratch, uint64_t, (size_t)(extent.high - extent.low) / 64 + 1) : NULL;
    for (size_t id = 0; unique && id < table->row_count; id++) {
        size_t bit = (size_t)(numbers[id] - extent.low);
        unique = !(seen[bit / 64] >> bit % 64 & 1);
        seen[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    arena_rewind(scratch, mark);
    return unique;
}
