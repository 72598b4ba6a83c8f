/* The JSON Schema of each type and record. schema.c adds how a file lays its rows out. */
#ifndef ASSIST_SCHEMA_TYPES_H
#define ASSIST_SCHEMA_TYPES_H

#include "validators/read/read.h"
#include "validators/report/json_out.h"
#include "validators/rules/program.h"

typedef struct SchemaExport {
    Arena arena;
    cJSON *definitions;
    const Table *table;
    const ReadRequest *request;
    bool inherits; /* the fields at hand may come from a base */
} SchemaExport;

cJSON *schema_with(const char *name, cJSON *item);
cJSON *schema_of(const char *name);
cJSON *schema_either(cJSON *one, cJSON *other);
cJSON *schema_named(SchemaExport *export, const char *name);

cJSON *type_schema(SchemaExport *export, const Type *type);
cJSON *field_schema(SchemaExport *export, const Field *field);
cJSON *record_schema(SchemaExport *export, const Record *record);

#endif
