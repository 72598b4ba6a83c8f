#include "compiler/assist/export.h"

#include "validators/base/number.h"
#include "validators/report/json_out.h"
#include "validators/rules/eval.h"

static cJSON *json_of(Arena *arena, const Type *type, const Value *value);

/* A key, or a value that a ref into a table without files has kept. */
static cJSON *json_of_plain(Arena *arena, const Value *value) {
    if (!value_known(value))
        return cJSON_CreateNull();
    if (value->kind == VALUE_BOOL)
        return cJSON_CreateBool(value->as.integer != 0);
    if (value->kind == VALUE_NUMBER)
        return cJSON_CreateRaw(number_text(arena, value->as.integer, (int)value->len));
    if (value->kind != VALUE_LIST)
        return json_text(value_show(arena, value));
    cJSON *parts = json_array();
    for (size_t i = 0; i < value->len; i++)
        cJSON_AddItemToArray(parts, json_of_plain(arena, &value->as.items[i]));
    return parts;
}

static cJSON *json_of_ref(Arena *arena, const Type *type, const Value *row) {
    const Table *table = row->as.table;
    if (table_key_fields(table).count || !type->ref.by) {
        Value key = row_key(table, row->len);
        return json_of_plain(arena, &key);
    }
    Value written = row_field(table, row->len, type->ref.by);
    return json_of(arena, type->ref.by->type, &written);
}

static cJSON *json_of_record(Arena *arena, const Record *record, const Value *value) {
    cJSON *object = json_object();
    EACH (it, record->fields) {
        const Field *field = *it;
        const Value *item = &value->as.items[field->slot];
        if (value_known(item) && !field->made_of.count)
            cJSON_AddItemToObject(object, str_copy(arena, field->name),
                                  json_of(arena, field->type, item));
    }
    return object;
}

static cJSON *json_of_either(Arena *arena, const Record *alternatives, const Value *value) {
    EACH (field, alternatives->fields)
        if (value_known(&value->as.items[(*field)->slot]))
            return json_of(arena, (*field)->type, &value->as.items[(*field)->slot]);
    return cJSON_CreateNull();
}

static cJSON *json_of_map(Arena *arena, const Record *entry, const Value *map) {
    cJSON *object = json_object();
    for (size_t i = 0; i < map->len; i++) {
        const Value *item = &map->as.items[i];
        if (value_known(item) && value_known(&item->as.items[0]))
            cJSON_AddItemToObject(object, str_copy(arena, value_show(arena, &item->as.items[0])),
                                  json_of(arena, entry->fields.items[1]->type, &item->as.items[1]));
    }
    return object;
}

static cJSON *json_of(Arena *arena, const Type *type, const Value *value) {
    if (value->kind == VALUE_ROW)
        return json_of_ref(arena, type, value);
    if (value->kind == VALUE_RECORD && record_of(type))
        return (type->kind == TYPE_EITHER ? json_of_either : json_of_record)(arena, type->record,
                                                                             value);
    if (value->kind != VALUE_LIST || !item_of(type))
        return json_of_plain(arena, value);
    if (type->kind == TYPE_MAP)
        return json_of_map(arena, item_of(type)->record, value);
    cJSON *items = json_array();
    for (size_t i = 0; i < value->len; i++)
        cJSON_AddItemToArray(items, json_of(arena, item_of(type), &value->as.items[i]));
    return items;
}

void buf_add_table_json(Buf *out, Arena *scratch, const Table *table) {
    size_t start = out->len;
    buf_putc(out, '[');
    for (const Table *part = table; part; part = part == table ? table->foreign : NULL) {
        for (size_t id = 0; id < part->row_count; id++) {
            ArenaMark mark = arena_mark(scratch);
            Value row = row_record(scratch, part, id);
            buf_puts(out, out->len > start + 1 ? ",\n" : "\n");
            json_print_line(out, value_known(&row) ? json_of_record(scratch, table->record, &row)
                                                   : json_object());
            arena_rewind(scratch, mark);
        }
    }
    buf_puts(out, out->len > start + 1 ? "\n]\n" : "]\n");
}
