/* What the tables' contents say: the values that a field has in some rows, and the reverse. */
#include "compiler/prove/walk.h"

Term *field_row(const Term *term) {
    if (term->op != OP_FIELD || term->expr->as.field->omit)
        return NULL;
    Term *owner = term->args[0];
    if (owner->type->kind == TYPE_ROW)
        return type_is_scalar(owner->type) ? owner : NULL;
    return field_row(owner);
}

Term *field_item(const Term *term) {
    if (term->op != OP_FIELD || term->args[0]->type->kind == TYPE_ROW)
        return NULL;
    return term->args[0]->contents ? term->args[0] : field_item(term->args[0]);
}

/* In the row of this id, or in the item at this place among its contents. */
static Value field_value(const ProofWalk *walk, const Term *field, int64_t id) {
    Value value;
    if (field->contents) {
        value = field->contents->items[id];
    } else if (field->args[0]->type->kind == TYPE_ROW) {
        value = row_field(field->args[0]->type->ref.table, (size_t)id, field->expr->as.field);
    } else {
        value = field_value(walk, field->args[0], id);
        if (value.kind == VALUE_RECORD)
            value = value.as.items[field->expr->as.field->slot];
    }
    return walk->prover->blocked && value.flags & VALUE_FAULTY ? (Value){.kind = VALUE_BAD} : value;
}

static const Values *contents_behind(const Term *term) {
    return term->contents ? term->contents : field_item(term) ? field_item(term)->contents : NULL;
}

/* What field_value takes. An item's range only says whether there is one. */
static Range ids_of(const Term *field, const Range *rows) {
    const Values *contents = contents_behind(field);
    return contents && !range_is_empty(rows) ? range_between(0, (int64_t)contents->count - 1)
                                             : *rows;
}

const Values *possible_values(ProofWalk *walk, Term *term) {
    if (term->contents || (!field_item(term) && !field_row(term)))
        return term->contents;
    Range owners = estimate(walk, field_item(term) ? field_item(term) : field_row(term));
    Range ids = ids_of(term, &owners);
    Values *values = NEW(walk->arena, Values);
    for (int64_t id = ids.values.low; id <= ids.values.high; id++)
        if (range_has(&ids, id))
            PUSH(walk->arena, *values, field_value(walk, term, id));
    return values;
}

static bool is_every_row(const Range *rows) {
    return !rows->ids && range_span(rows) == rows->id_count;
}

static Range scan_values(ProofWalk *walk, const Term *field, const Range *rows) {
    Gather gather = gather_begin(walk->arena, field->type);
    for (int64_t id = rows->values.low; id <= rows->values.high; id++)
        if (range_has(rows, id))
            gather_add(&gather, (Value[]){field_value(walk, field, id)});
    return gather.range;
}

static Range scan_cells(ProofWalk *walk, const Term *field, const Range *rows) {
    Range range = range_none();
    for (int64_t id = rows->values.low; id <= rows->values.high; id++) {
        const Value value = field_value(walk, field, id), *cell = &value;
        if (range_has(rows, id) && cell->kind == VALUE_FORMULA) {
            const Proof *proof = prove_cell(walk->prover, field->type, cell->as.formula);
            range = range_join(walk->arena, &range, &proof->result);
        }
    }
    return range;
}

typedef Range Scan(ProofWalk *walk, const Term *field, const Range *rows);

/* Most formulas take any row, so each column is scanned whole only once. */
static Range scan_once(ProofWalk *walk, Map *cache, Scan *scan, const Term *field,
                       const Range *rows) {
    if (contents_behind(field) || !is_every_row(rows))
        return scan(walk, field, rows);
    Str key = {(const char *)&field->expr->as.field, sizeof(Field *)};
    Range *kept = map_get(cache, key);
    if (!kept) {
        Arena *arena = &walk->prover->arena;
        Range range = range_kept(arena, scan(walk, field, rows));
        kept = arena_copy(arena, &range, sizeof range);
        key.ptr = arena_copy(arena, key.ptr, key.len);
        *map_slot(arena, cache, key) = kept;
    }
    return *kept;
}

typedef struct Scanned {
    Range rows, range;
    const Values *contents;
} Scanned;

/* A term is estimated again after every condition, and most leave its rows as they were. */
static Range rescan(ProofWalk *walk, Scanned **last, Map *cache, Scan *scan, const Term *field,
                    const Range *rows) {
    Range ids = ids_of(field, rows);
    if (!*last || !range_same(&(*last)->rows, &ids) ||
        (*last)->contents != contents_behind(field)) {
        Scanned scanned = {ids, scan_once(walk, cache, scan, field, &ids), contents_behind(field)};
        *last = arena_copy(walk->arena, &scanned, sizeof scanned);
    }
    return (*last)->range;
}

Range field_range(ProofWalk *walk, Term *field, const Range *rows) {
    Range range = rescan(walk, &field->values, &walk->prover->fields, scan_values, field, rows);
    range.absent |= rows->absent;
    return range;
}

Range cells_range(ProofWalk *walk, Term *cell, const Range *rows) {
    Range range = rescan(walk, &cell->cells, &walk->prover->cell_results, scan_cells, cell, rows);
    walk->proof->is_loose |= walk->prover->has_loose_cells;
    return range;
}

Range rows_where(ProofWalk *walk, const Term *field, const Range *rows, const Range *wanted) {
    const Type *type = field_row(field)->type;
    Gather gather = gather_begin(walk->arena, type);
    for (int64_t id = rows->values.low; id <= rows->values.high; id++) {
        if (!range_has(rows, id))
            continue;
        Value value = field_value(walk, field, id);
        Range one = range_of_value(field->type, &value);
        if (one.absent ? wanted->absent
                       : !range_is_empty(&one) && range_has(wanted, one.values.low)) {
            Value row = row_value(type->ref.table, (size_t)id);
            gather_add(&gather, &row);
        }
    }
    gather.range.absent = rows->absent && wanted->absent;
    return gather.range;
}

Range rows_with_keys(ProofWalk *walk, const Table *table, const Range *keys) {
    if (table->broken || table->lost_keys)
        return range_none();
    Gather gather = gather_begin(walk->arena, table->row_type);
    uint64_t found = 0, span = range_span(keys);
    /* Whichever are fewer, the keys or the rows, are tried in turn. */
    for (uint64_t i = 0; i < MIN(span, table->row_count); i++) {
        Value key = span < table->row_count
                        ? value_of_integer(table->key->type, keys->values.low + (int64_t)i)
                        : row_field(table, i, table->key);
        int64_t id = value_known(&key) && range_has(keys, key.as.integer)
                         ? index_find(table->key->index, &key)
                         : NOT_FOUND;
        if (id != NOT_FOUND) {
            Value row = row_value(table, (size_t)id);
            gather_add(&gather, &row);
            found++;
        }
    }
    gather.range.absent = found < span - keys->nonzero;
    return gather.range;
}

Range keys_of_rows(const Table *table, const Range *rows) {
    Gather gather = {.type = table->key->type, .range = range_none()};
    for (int64_t id = rows->values.low; id <= rows->values.high; id++)
        if (range_has(rows, id))
            gather_add(&gather, (Value[]){row_field(table, (size_t)id, table->key)});
    return gather.range;
}
