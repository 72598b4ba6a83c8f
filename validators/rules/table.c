#include "validators/rules/table.h"

bool row_is_sound(const Table *table, size_t id) {
    const RowStore *store = &table->store;
    return store->packed ? id < store->packed->count : store->rows[id].kind == VALUE_RECORD;
}

Span row_span(const Table *table, size_t id) {
    const RowStore *store = &table->store;
    return store->packed ? packed_span(store->packed, id) : value_span(&store->rows[id]);
}

Value row_field(const Table *table, size_t id, const Field *field) {
    const RowStore *store = &table->store;
    if (!store->packed)
        return row_is_sound(table, id) ? store->rows[id].as.items[field->slot] : store->rows[id];
    return row_is_sound(table, id) ? packed_value(store->packed, id, field->slot)
                                   : value_at(VALUE_BAD, row_span(table, id));
}

Value row_key(const Table *table, size_t id) {
    const RowStore *store = &table->store;
    if (!store->key_numbers)
        return store->keys ? store->keys[id] : (Value){0};
    Value cell = packed_value(store->packed, id, table->key->slot);
    return value_number(store->key_numbers[id], 0, value_span(&cell));
}

Value row_record(Arena *arena, const Table *table, size_t id) {
    if (!table->store.packed)
        return table->store.rows[id];
    if (!row_is_sound(table, id))
        return value_at(VALUE_BAD, row_span(table, id));
    size_t count = table->record->fields.count;
    Value *items = arena_alloc(arena, count * sizeof *items);
    for (size_t slot = 0; slot < count; slot++)
        items[slot] = packed_value(table->store.packed, id, slot);
    return value_of_items(VALUE_RECORD, items, count, row_span(table, id));
}

Value row_value(const Table *table, size_t id) {
    Value key = table->key ? row_field(table, id, table->key) : (Value){0};
    Value row = value_at(VALUE_ROW, table->key ? value_span(&key) : row_span(table, id));
    row.as.table = table;
    row.len = (uint32_t)id;
    return row;
}

void rows_give_up(Table *table, size_t first) {
    if (table->store.packed)
        table->store.packed->count = first;
    for (size_t id = first; !table->store.packed && id < table->row_count; id++)
        table->store.rows[id] = value_at(VALUE_BAD, row_span(table, id));
}
