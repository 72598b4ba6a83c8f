#include "compiler/assist/schema.h"

#include "compiler/assist/schema_types.h"
#include "validators/base/number.h"
#include "validators/load.h"

/* With anyOf, a fault in one branch would be reported against both. `otherwise` may be NULL. */
static cJSON *choice(cJSON *test, cJSON *then, cJSON *otherwise) {
    cJSON *schema = schema_with("if", test);
    cJSON_AddItemToObject(schema, "then", then);
    if (otherwise)
        cJSON_AddItemToObject(schema, "else", otherwise);
    return schema;
}

static cJSON *typed_with(const char *type, const char *keyword, cJSON *item) {
    cJSON *schema = schema_of(type);
    cJSON_AddItemToObject(schema, keyword, item);
    return schema;
}

static cJSON *passes_filters(SchemaExport *export) {
    cJSON *test = schema_of("object");
    cJSON *properties = cJSON_AddObjectToObject(test, "properties");
    cJSON *required = cJSON_AddArrayToObject(test, "required");
    EACH (filter, export->table->from.filters) {
        const Value *literal = &filter->literal;
        const char *name = str_copy(&export->arena, value_text(&filter->field));
        cJSON *wanted = literal->kind == VALUE_BOOL ? cJSON_CreateBool(literal->as.integer != 0)
                        : literal->kind == VALUE_TEXT
                            ? json_text(value_text(literal))
                            : cJSON_Parse(str_copy(&export->arena, value_text(literal)));
        if (cJSON_GetObjectItemCaseSensitive(properties, name)) {
            cJSON_Delete(wanted);
            continue;
        }
        cJSON_AddItemToObject(properties, name,
                              wanted ? schema_with("const", wanted) : cJSON_CreateFalse());
        cJSON_AddItemToArray(required, json_text(str_of(name)));
    }
    return test;
}

static cJSON *row_schema(SchemaExport *export) {
    const Table *table = export->table;
    cJSON *row = record_schema(export, table->record);
    if (table->base) {
        cJSON *base = json_array(), *has_base = schema_of("object");
        cJSON_AddItemToArray(base, json_text(table->base->name));
        cJSON_AddItemToObject(
            has_base, "properties",
            schema_with(str_copy(&export->arena, table->base->name), json_object()));
        cJSON_AddItemToObject(has_base, "required", base);
        export->inherits = true;
        row = choice(has_base, record_schema(export, table->record), row);
        export->inherits = false;
    }
    const Field *plain = record_field(table->record, export->request->plain_field);
    if (plain && export->request->plain_takes_object)
        row = schema_either(row, field_schema(export, plain));
    else if (plain)
        row = choice(schema_of("object"), row, field_schema(export, plain));
    return table->from.filters.count ? choice(passes_filters(export), row, NULL) : row;
}

static cJSON *rows_schema(SchemaExport *export) {
    cJSON *row = schema_named(export, "row");
    if (!export->table->from.keyed)
        return choice(schema_of("array"), typed_with("array", "items", schema_named(export, "row")),
                      row);
    cJSON *schema = typed_with("object", "properties", schema_with("$schema", schema_of("string")));
    cJSON_AddItemToObject(schema, "additionalProperties", row);
    return schema;
}

static bool names_fields(SchemaExport *export, Str step) {
    EACH (field, export->table->record->fields)
        if (str_find(step, str_of(format(&export->arena, "{%.*s}", STR_ARG((*field)->name)))) >= 0)
            return true;
    return false;
}

/* A name passes through lists, and a number takes one item. Other items are not the table's. */
static cJSON *kept_under(SchemaExport *export, Str path, size_t depth) {
    if (!path.len)
        return rows_schema(export);
    ptrdiff_t dot = str_find(path, STR("."));
    Str step = dot < 0 ? path : str_slice(path, 0, (size_t)dot);
    const char *name = str_copy(&export->arena, step),
               *self = format(&export->arena, "under-%zu", depth);
    cJSON *inner =
        kept_under(export, str_slice(path, MIN(step.len + 1, path.len), path.len), depth + 1);
    bool is_open = names_fields(export, step);
    int64_t position;
    if (number_parse(step, 0, &position) == NUMBER_OK ||
        (is_open && (*name != '{' || strchr(name, '}')[1]))) {
        cJSON_Delete(inner); /* draft 7 has no plain way to pick these out */
        return json_object();
    }
    cJSON *named = is_open ? typed_with("object", "additionalProperties", inner)
                           : typed_with("object", "properties", schema_with(name, inner));
    cJSON_AddItemToObject(export->definitions, self,
                          choice(schema_of("array"),
                                 typed_with("array", "items", schema_named(export, self)),
                                 choice(schema_of("object"), named, NULL)));
    cJSON *all = json_array();
    cJSON_AddItemToArray(all, schema_named(export, self));
    return schema_with("allOf", all);
}

void buf_add_schema(Buf *out, const Table *table) {
    SchemaExport export = {.definitions = json_object(), .table = table};
    export.request = table_request(&export.arena, table);
    cJSON *document = json_object();
    json_set_text(document, "$schema", "http://json-schema.org/draft-07/schema#");
    json_set_text(document, "$comment", SCHEMA_MARK);
    cJSON_AddItemToObject(document, "title", json_text(table->name));
    if (table->comment.len)
        cJSON_AddItemToObject(document, "description", json_text(table->comment));

    cJSON *file = kept_under(&export, table->from.under, 0);
    while (file->child) {
        cJSON *keyword = cJSON_DetachItemViaPointer(file, file->child);
        cJSON_AddItemToObject(document, str_copy(&export.arena, str_of(keyword->string)), keyword);
    }
    cJSON_Delete(file);
    cJSON_AddItemToObject(export.definitions, "row", row_schema(&export));
    cJSON_AddItemToObject(document, "definitions", export.definitions);
    json_print_indented(out, document);
    buf_putc(out, '\n');
    arena_free(&export.arena);
}
