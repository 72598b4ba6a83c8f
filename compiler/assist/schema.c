#include "compiler/assist/schema.h"

#include "compiler/assist/portable_pattern.h"
#include "validators/base/number.h"
#include "validators/report/json_out.h"
#include "validators/rules/eval.h"

/* Looser than the scanner, which also knows the bounds. */
static const char dice_pattern[] =
    "^\\s*(?=\\S)([0-9]*[dD]([0-9]+|[fF%])!?([kKdD][hHlL][0-9]+)?)?(\\s*[-+−–‐‑]?\\s*[0-9]+)?\\s*$";

typedef struct Export {
    Arena arena;
    cJSON *definitions;
} Export;

static cJSON *type_schema(Export *export, const Type *type);

static cJSON *object_with(const char *name, cJSON *item) {
    cJSON *object = json_object();
    cJSON_AddItemToObject(object, name, item);
    return object;
}

static cJSON *of_type(const char *name) {
    return object_with("type", cJSON_CreateString(name));
}

static cJSON *either(cJSON *one, cJSON *other) {
    cJSON *choices = json_array();
    cJSON_AddItemToArray(choices, one);
    cJSON_AddItemToArray(choices, other);
    return object_with("anyOf", choices);
}

static cJSON *definition_named(Export *export, const char *name) {
    return object_with("$ref", json_text(str_of(format(&export->arena, "#/definitions/%s", name))));
}

static void set_bounds(Export *export, cJSON *schema, const char *low, const char *high,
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

static cJSON *written_value(Export *export, const Type *type, const Value *value) {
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
static cJSON *keys_of(Export *export, const Type *ref) {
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
static const char *definition_name(Export *export, const Type *ref) {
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

static cJSON *ref_schema(Export *export, const Type *ref) {
    const char *name = definition_name(export, ref);
    if (!cJSON_GetObjectItemCaseSensitive(export->definitions, name)) {
        cJSON *keys = keys_of(export, ref);
        if (!keys)
            return of_type(written_type(ref)->kind == TYPE_NUMBER ? "number" : "string");
        cJSON_AddItemToObject(export->definitions, name, object_with("enum", keys));
    }
    return definition_named(export, name);
}

static cJSON *text_schema(Export *export, const Type *type) {
    cJSON *schema = of_type("string");
    set_bounds(export, schema, "minLength", "maxLength", type);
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
    return object_with("enum", members);
}

static cJSON *absent_schema(const Field *field) {
    if (!field->nulls.count)
        return of_type("null");
    cJSON *spellings = json_array();
    cJSON_AddItemToArray(spellings, cJSON_CreateNull());
    EACH (spelling, field->nulls) {
        int64_t number;
        cJSON_AddItemToArray(spellings, json_text(*spelling));
        if (number_parse(*spelling, 0, &number) == NUMBER_OK)
            cJSON_AddItemToArray(spellings, json_integer(number));
    }
    return object_with("enum", spellings);
}

static bool may_be_absent(const Field *field) {
    return field->optional || field->default_expr;
}

static cJSON *field_schema(Export *export, const Field *field) {
    cJSON *schema = type_schema(export, field->type);
    if (may_be_absent(field)) {
        schema = either(schema, absent_schema(field));
    } else if (cJSON_HasObjectItem(schema, "$ref")) { /* which hides whatever stands beside it */
        cJSON *all = json_array();
        cJSON_AddItemToArray(all, schema);
        schema = object_with("allOf", all);
    }
    json_set_text(schema, "description",
                  format(&export->arena, "%.*s%s%s", STR_ARG(field->comment),
                         field->comment.len ? "\n\n" : "", type_text(&export->arena, field->type)));
    const Value *value = &field->default_value;
    if (value_known(value) && value->kind != VALUE_LIST && value->kind != VALUE_RECORD)
        cJSON_AddItemToObject(schema, "default", written_value(export, field->type, value));
    return schema;
}

/* `implied` is a field that the file gives in another way, or NULL. */
static cJSON *record_schema(Export *export, const Record *record, const Field *implied) {
    cJSON *schema = of_type("object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    EACH (field, record->fields) {
        cJSON_AddItemToObject(properties, str_copy(&export->arena, (*field)->name),
                              field_schema(export, *field));
        if (!may_be_absent(*field) && *field != implied)
            cJSON_AddItemToArray(required, json_text((*field)->name));
    }
    if (record->table && !record_field(record, STR("$schema")))
        cJSON_AddItemToObject(properties, "$schema", of_type("string"));
    if (!record->open)
        cJSON_AddFalseToObject(schema, "additionalProperties");
    return schema;
}

static cJSON *either_schema(Export *export, const Record *alternatives) {
    cJSON *choices = json_array();
    EACH (field, alternatives->fields)
        cJSON_AddItemToArray(choices, type_schema(export, (*field)->type));
    return object_with("anyOf", choices);
}

static cJSON *list_schema(Export *export, const Type *type) {
    cJSON *schema = of_type("array");
    cJSON_AddItemToObject(schema, "items", type_schema(export, type->list.item));
    set_bounds(export, schema, "minItems", "maxItems", type);
    if (type->list.distinct)
        cJSON_AddTrueToObject(schema, "uniqueItems");
    return type->list.separators.count ? either(of_type("string"), schema) : schema;
}

static cJSON *map_schema(Export *export, const Type *type) {
    Field *const *pair = type->list.item->record->fields.items;
    cJSON *schema = of_type("object");
    TypeKind key = written_type(pair[0]->type)->kind;
    if (key == TYPE_TEXT || key == TYPE_ENUM)
        cJSON_AddItemToObject(schema, "propertyNames", type_schema(export, pair[0]->type));
    cJSON_AddItemToObject(schema, "additionalProperties", type_schema(export, pair[1]->type));
    return schema;
}

static cJSON *type_schema(Export *export, const Type *type) {
    cJSON *schema;
    switch (type->kind) {
    case TYPE_BOOL: return of_type("boolean");
    case TYPE_NUMBER: /* no multipleOf: validators work it out in floating point, and err */
        schema = of_type(scale_of(type) ? "number" : "integer");
        set_bounds(export, schema, "minimum", "maximum", type);
        return schema;
    case TYPE_TEXT: return text_schema(export, type);
    case TYPE_DICE:
        schema = of_type("string");
        json_set_text(schema, "pattern", dice_pattern);
        return either(schema, of_type("integer"));
    case TYPE_ENUM: return enum_schema(type->enumeration);
    case TYPE_ROW: return ref_schema(export, type);
    case TYPE_RECORD:
        schema = record_schema(export, type->record, NULL);
        return type->pattern ? either(of_type("string"), schema) : schema;
    case TYPE_EITHER: return either_schema(export, type->record);
    case TYPE_LIST: return list_schema(export, type);
    case TYPE_MAP: return map_schema(export, type);
    case TYPE_FORMULA: return either(of_type("string"), of_type("integer"));
    case TYPE_ERROR:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return json_object();
}

static cJSON *rows_schema(Export *export, const Table *table) {
    cJSON *row = definition_named(export, "row");
    if (table->from.keyed) {
        cJSON *schema = of_type("object");
        cJSON_AddItemToObject(schema, "properties", object_with("$schema", of_type("string")));
        cJSON_AddItemToObject(schema, "additionalProperties", row);
        return schema;
    }
    /* A list of rows or one row. With anyOf, a fault in one would be reported against both. */
    cJSON *list = of_type("array"), *schema = object_with("if", of_type("array"));
    cJSON_AddItemToObject(list, "items", definition_named(export, "row"));
    cJSON_AddItemToObject(schema, "then", list);
    cJSON_AddItemToObject(schema, "else", row);
    return schema;
}

static cJSON *kept_under(Export *export, Str path, cJSON *rows) {
    if (!path.len)
        return rows;
    ptrdiff_t dot = str_find(path, STR("."));
    Str name = dot < 0 ? path : str_slice(path, 0, (size_t)dot);
    cJSON *inner = kept_under(export, str_slice(path, MIN(name.len + 1, path.len), path.len), rows);
    cJSON *schema = of_type("object");
    cJSON_AddItemToObject(schema, "properties", object_with(str_copy(&export->arena, name), inner));
    return schema;
}

void buf_add_schema(Buf *out, const Table *table) {
    Export export = {.definitions = json_object()};
    cJSON *document = json_object();
    json_set_text(document, "$schema", "http://json-schema.org/draft-07/schema#");
    json_set_text(document, "$comment", SCHEMA_MARK);
    cJSON_AddItemToObject(document, "title", json_text(table->name));
    if (table->comment.len)
        cJSON_AddItemToObject(document, "description", json_text(table->comment));

    cJSON *file = kept_under(&export, table->from.under, rows_schema(&export, table));
    while (file->child) {
        cJSON *keyword = cJSON_DetachItemViaPointer(file, file->child);
        cJSON_AddItemToObject(document, str_copy(&export.arena, str_of(keyword->string)), keyword);
    }
    cJSON_Delete(file);
    cJSON_AddItemToObject(
        export.definitions, "row",
        record_schema(&export, table->record, table->from.keyed ? table->key : NULL));
    cJSON_AddItemToObject(document, "definitions", export.definitions);
    json_print_indented(out, document);
    buf_putc(out, '\n');
    arena_free(&export.arena);
}
