#include "compiler/assist/schema_types.h"

#include "compiler/assist/portable_pattern.h"
#include "validators/base/number.h"
#include "validators/rules/eval.h"

/* Looser than the scanner, which also knows the bounds. */
static const char dice_pattern[] =
    "^\\s*(?=\\S)([0-9]*[dD]([0-9]+|[fF%])!?([kKdD][hHlL][0-9]+)?)?(\\s*[-+−–‐‑]?\\s*[0-9]+)?\\s*$";

cJSON *schema_with(const char *name, cJSON *item) {
    cJSON *object = json_object();
    cJSON_AddItemToObject(object, name, item);
    return object;
}

cJSON *schema_of(const char *name) {
    return schema_with("type", cJSON_CreateString(name));
}

cJSON *schema_either(cJSON *one, cJSON *other) {
    cJSON *choices = json_array();
    cJSON_AddItemToArray(choices, one);
    cJSON_AddItemToArray(choices, other);
    return schema_with("anyOf", choices);
}

cJSON *schema_named(SchemaExport *export, const char *name) {
    return schema_with("$ref", json_text(str_of(format(&export->arena, "#/definitions/%s", name))));
}

static void set_bounds(SchemaExport *export, cJSON *schema, const char *low, const char *high,
                       const Type *type) {
    int scale = scale_of(type);
    if (type->bounds.low > (type->kind == TYPE_NUMBER ? INT64_MIN : 0))
        cJSON_AddRawToObject(schema, low, number_text(&export->arena, type->bounds.low, scale));
    if (type->bounds.high < INT64_MAX)
        cJSON_AddRawToObject(schema, high, number_text(&export->arena, type->bounds.high, scale));
}

/* The type that a file writes a value in: a reference is written as its target's key. */
static const Type *written_type(const Type *type) {
    for (int depth = 0; type->kind == TYPE_ROW && type->ref.by && depth < 100; depth++)
        type = type->ref.by->type;
    return type;
}

static cJSON *written_value(SchemaExport *export, const Type *type, const Value *value) {
    if (value->kind == VALUE_ROW && type->ref.by) {
        Value key = row_field(value->as.table, value->len, type->ref.by);
        return written_value(export, type->ref.by->type, &key);
    }
    if (value->kind == VALUE_BOOL)
        return cJSON_CreateBool(value->as.integer != 0);
    if (value->kind == VALUE_NUMBER)
        return cJSON_CreateRaw(number_text(&export->arena, value->as.integer, (int)value->len));
    return json_text(value->kind == VALUE_TEXT ? value_text(value)
                                               : value_show(&export->arena, value));
}

/* NULL when there is none, since an `enum` may not be empty. */
static cJSON *keys_of(SchemaExport *export, const Type *ref) {
    const Table *table = ref->ref.table;
    Index *seen = index_new(&export->arena, table->row_count);
    cJSON *keys = NULL;
    for (size_t id = 0; id < table->row_count; id++) {
        Value field = row_field(table, id, ref->ref.by);
        const Value *key = arena_copy(&export->arena, &field, sizeof field);
        if (!value_known(key) || index_add(seen, key, id))
            continue;
        keys = keys ? keys : json_array();
        cJSON_AddItemToArray(keys, written_value(export, ref->ref.by->type, key));
    }
    return keys;
}

/* A name that needs no escaping in a URI. */
static const char *definition_name(SchemaExport *export, const Type *ref) {
    Str name = str_of(format(&export->arena, "%.*s.%.*s", STR_ARG(ref->ref.table->name),
                             STR_ARG(ref->ref.by->name)));
    Buf plain = {0};
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        bool safe = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        buf_printf(&plain, safe || c == '_' || c == '.' ? "%c" : "-%02X", (unsigned char)c);
    }
    return buf_finish(&plain, &export->arena).ptr;
}

/* A list of the parts, or an object with their names. */
static cJSON *parts_schema(SchemaExport *export, const Table *table) {
    cJSON *list = schema_of("array"), *object = schema_of("object");
    cJSON *items = cJSON_AddArrayToObject(list, "items");
    cJSON *properties = cJSON_AddObjectToObject(object, "properties");
    cJSON *required = cJSON_AddArrayToObject(object, "required");
    EACH (part, table->key_parts) {
        const char *name = str_copy(&export->arena, (*part)->name);
        cJSON_AddItemToArray(items, type_schema(export, (*part)->type));
        cJSON_AddItemToObject(properties, name, type_schema(export, (*part)->type));
        cJSON_AddItemToArray(required, json_text((*part)->name));
    }
    json_set_count(list, "minItems", table->key_parts.count);
    json_set_count(list, "maxItems", table->key_parts.count);
    return schema_either(list, object);
}

static cJSON *ref_schema(SchemaExport *export, const Type *ref) {
    if (!ref->ref.by)
        return parts_schema(export, ref->ref.table);
    if (enum_of(written_type(ref)) && enum_of(written_type(ref))->values)
        return type_schema(export, written_type(ref));
    const char *name = definition_name(export, ref);
    if (!cJSON_GetObjectItemCaseSensitive(export->definitions, name)) {
        cJSON *keys = keys_of(export, ref);
        if (!keys)
            return schema_of(written_type(ref)->kind == TYPE_NUMBER ? "number" : "string");
        cJSON_AddItemToObject(export->definitions, name, schema_with("enum", keys));
    }
    return schema_named(export, name);
}

static cJSON *text_schema(SchemaExport *export, const Type *type) {
    cJSON *schema = schema_of("string");
    set_bounds(export, schema, "minLength", "maxLength", type);
    if (is_extern(type))
        json_set_text(schema, "pattern", "^[A-Za-z_][A-Za-z_0-9]*$");
    if (is_html(type))
        json_set_text(schema, "contentMediaType", "text/html");
    if (type->pattern)
        json_set_text(schema, "pattern", portable_pattern(&export->arena, type->pattern));
    return schema;
}

static cJSON *enum_schema(const Enum *enumeration) {
    cJSON *members = json_array();
    EACH (member, enumeration->members)
        cJSON_AddItemToArray(members, json_text(value_text(member)));
    Arena arena = {0};
    Map seen = {0};
    for (size_t i = 0; enumeration->values && i < enumeration->members.count; i++) {
        void **slot =
            map_slot(&arena, &seen, (Str){(const char *)&enumeration->values[i], sizeof(int64_t)});
        if (!*slot)
            cJSON_AddItemToArray(members, json_integer(enumeration->values[i]));
        *slot = members;
    }
    arena_free(&arena);
    return schema_with("enum", members);
}

static cJSON *absent_schema(const Field *field) {
    if (!field->nulls.count)
        return schema_of("null");
    cJSON *spellings = json_array();
    cJSON_AddItemToArray(spellings, cJSON_CreateNull());
    EACH (spelling, field->nulls) {
        int64_t number;
        cJSON_AddItemToArray(spellings, json_text(*spelling));
        if (number_parse(*spelling, 0, &number) == NUMBER_OK)
            cJSON_AddItemToArray(spellings, json_integer(number));
    }
    return schema_with("enum", spellings);
}

static bool may_be_absent(const Field *field) {
    return field->optional || field->default_expr;
}

cJSON *field_schema(SchemaExport *export, const Field *field) {
    cJSON *schema = type_schema(export, field->type);
    if (may_be_absent(field)) {
        schema = schema_either(schema, absent_schema(field));
    } else if (cJSON_HasObjectItem(schema, "$ref")) { /* which hides whatever stands beside it */
        cJSON *all = json_array();
        cJSON_AddItemToArray(all, schema);
        schema = schema_with("allOf", all);
    }
    json_set_text(schema, "description",
                  format(&export->arena, "%.*s%s%s", STR_ARG(field->comment),
                         field->comment.len ? "\n\n" : "", type_text(&export->arena, field->type)));
    const Value *value = &field->default_value;
    if (value_known(value) && value->kind != VALUE_LIST && value->kind != VALUE_RECORD)
        cJSON_AddItemToObject(schema, "default", written_value(export, field->type, value));
    return schema;
}

static bool is_from_path(SchemaExport *export, const Field *field) {
    const TableFrom *from = &export->table->from;
    Str mark = str_of(format(&export->arena, "{%.*s}", STR_ARG(field->name)));
    bool found = str_find(from->under, mark) >= 0;
    EACH (path, from->paths)
        found |= str_find(value_text(path), mark) >= 0;
    return found;
}

static bool is_required(SchemaExport *export, const Field *field) {
    const Table *table = field->owner->table;
    if (may_be_absent(field) || (table && is_from_path(export, field)) ||
        (table && table->from.keyed && str_equal(field->name, export->request->key_field)))
        return false;
    return !export->inherits || field->is_key || field->unique;
}

cJSON *record_schema(SchemaExport *export, const Record *record) {
    cJSON *schema = schema_of("object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    EACH (field, record->fields) {
        if ((*field)->made_of.count)
            continue;
        cJSON_AddItemToObject(properties, str_copy(&export->arena, (*field)->name),
                              field_schema(export, *field));
        if (is_required(export, *field))
            cJSON_AddItemToArray(required, json_text((*field)->name));
    }
    for (size_t i = 0; record->table && i < record->table->from.filters.count; i++) {
        const char *name =
            str_copy(&export->arena, value_text(&record->table->from.filters.items[i].field));
        if (!cJSON_GetObjectItemCaseSensitive(properties, name))
            cJSON_AddItemToObject(properties, name, json_object());
    }
    if (record->table && !record_field(record, STR("$schema")))
        cJSON_AddItemToObject(properties, "$schema", schema_of("string"));
    if (!record->open)
        cJSON_AddFalseToObject(schema, "additionalProperties");
    return schema;
}

static cJSON *either_schema(SchemaExport *export, const Record *alternatives) {
    cJSON *choices = json_array();
    EACH (field, alternatives->fields)
        cJSON_AddItemToArray(choices, type_schema(export, (*field)->type));
    return schema_with("anyOf", choices);
}

static cJSON *list_schema(SchemaExport *export, const Type *type) {
    cJSON *schema = schema_of("array");
    cJSON_AddItemToObject(schema, "items", type_schema(export, type->list.item));
    set_bounds(export, schema, "minItems", "maxItems", type);
    if (type->list.distinct)
        cJSON_AddTrueToObject(schema, "uniqueItems");
    return type->list.separators.count ? schema_either(schema_of("string"), schema) : schema;
}

static cJSON *map_schema(SchemaExport *export, const Type *type) {
    Field *const *pair = type->list.item->record->fields.items;
    cJSON *schema = schema_of("object");
    TypeKind key = written_type(pair[0]->type)->kind;
    if (key == TYPE_TEXT || key == TYPE_ENUM)
        cJSON_AddItemToObject(schema, "propertyNames", type_schema(export, pair[0]->type));
    cJSON_AddItemToObject(schema, "additionalProperties", type_schema(export, pair[1]->type));
    return schema;
}

/* These are given whole or inherited whole, so the records within them have all their fields. */
static cJSON *whole_schema(SchemaExport *export, const Type *type) {
    bool inherits = export->inherits;
    export->inherits = false;
    cJSON *schema = type->kind == TYPE_EITHER ? either_schema(export, type->record)
                    : type->kind == TYPE_LIST ? list_schema(export, type)
                                              : map_schema(export, type);
    export->inherits = inherits;
    return schema;
}

cJSON *type_schema(SchemaExport *export, const Type *type) {
    cJSON *schema;
    switch (type->kind) {
    case TYPE_BOOL: return schema_of("boolean");
    case TYPE_NUMBER: /* no multipleOf: validators work it out in floating point, and err */
        schema = schema_of(scale_of(type) ? "number" : "integer");
        set_bounds(export, schema, "minimum", "maximum", type);
        return schema;
    case TYPE_TEXT: return text_schema(export, type);
    case TYPE_DICE:
        schema = schema_of("string");
        json_set_text(schema, "pattern", dice_pattern);
        return schema_either(schema, schema_of("integer"));
    case TYPE_ENUM: return enum_schema(type->enumeration);
    case TYPE_ROW: return ref_schema(export, type);
    case TYPE_RECORD:
        schema = record_schema(export, type->record);
        return type->pattern ? schema_either(schema_of("string"), schema) : schema;
    case TYPE_EITHER:
    case TYPE_LIST:
    case TYPE_MAP: return whole_schema(export, type);
    case TYPE_FORMULA: return schema_either(schema_of("string"), schema_of("integer"));
    case TYPE_ERROR:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return json_object();
}
