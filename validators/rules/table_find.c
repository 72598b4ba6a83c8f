/* Finds a row by its key, and a text by its language. */
#include "validators/rules/table.h"

Fields table_key_fields(const Table *table) {
    return table->key ? (Fields){(Field **)&table->key, 1, 1} : table->key_parts;
}

int64_t table_find(const Table *table, const Value *parts) {
    Value plain[MOST_KEY_PARTS];
    size_t count = table->key ? 1 : table->key_parts.count;
    for (size_t i = 0; i < count; i++)
        plain[i] = parts[i].kind == VALUE_ROW ? row_key(parts[i].as.table, parts[i].len) : parts[i];
    if (table->key)
        return index_find(table->key->index, plain);
    Value key = value_of_items(VALUE_LIST, plain, count, (Span){0});
    return index_find(table->store.parts_index, &key);
}

Value translated_value(const Translation *translation, size_t id, size_t language) {
    const Table *table = translation->table;
    if (language == translation->source_language)
        return row_field(table, id, translation->source);
    EACH (column, translation->columns)
        if (column->language == language)
            return row_field(table, id, column->field);
    const uint32_t *ids = table->store.foreign_ids ? table->store.foreign_ids[language] : NULL;
    return ids && ids[id] ? row_field(table->foreign, ids[id] - 1, translation->source)
                          : (Value){0};
}

Value translated_text(const Translation *translation, size_t id, size_t language) {
    Value value = translated_value(translation, id, language);
    bool either = translation->source->type->kind == TYPE_EITHER && value.kind == VALUE_RECORD;
    for (size_t i = 0; either && i < value.len; i++)
        if (value.as.items[i].kind == VALUE_TEXT)
            return value.as.items[i];
    bool is_written = value.len || language == translation->source_language;
    return value.kind == VALUE_TEXT && is_written ? value : (Value){0};
}
