#include "validators/rules/table.h"

Value row_field(const Table *table, size_t id, const Field *field) {
    const Value *row = &table->store.rows[id];
    return row->kind == VALUE_RECORD ? row->as.items[field->slot] : *row;
}

Value row_key(const Table *table, size_t id) {
    return table->store.keys ? table->store.keys[id] : (Value){0};
}

Value row_record(Arena *arena, const Table *table, size_t id) {
    (void)arena;
    return table->store.rows[id];
}

bool row_is_sound(const Table *table, size_t id) {
    return table->store.rows[id].kind == VALUE_RECORD;
}

Span row_span(const Table *table, size_t id) {
    return value_span(&table->store.rows[id]);
}

Value row_value(const Table *table, size_t id) {
    Value place = table->key ? row_field(table, id, table->key) : table->store.rows[id];
    Value row = value_at(VALUE_ROW, value_span(&place));
    row.as.table = table;
    row.len = (uint32_t)id;
    return row;
}
