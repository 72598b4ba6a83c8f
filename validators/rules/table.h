/* A table: what its declaration says and, once they are read, its rows. */
#ifndef RULES_TABLE_H
#define RULES_TABLE_H

#include "validators/rules/expr.h"
#include "validators/rules/source.h"

/* `engine NAME { role: EXPR, ... }`. Each role is a function of one row. */
typedef struct Binding {
    Str name;
    Span span;
    VEC(Fn *) roles;
    struct EngineData *data; /* what the engine's check made of it */
} Binding;

typedef struct Waiver {
    Str rule, key, reason;
    Span span, rule_span;
    bool used;
} Waiver;

/* How the rows are held. Only what reads, merges and types them looks inside. */
typedef struct RowStore {
    Value *rows; /* records, in the order of their ids; a row that is no object is bad */
    Value *keys; /* of each row, a ref as the key that it gives; NULL without a key field */
    uint32_t *file_order; /* the ids, in the order of the files */
} RowStore;

struct Table {
    Str name;
    Span span;
    Str comment;
    bool optional;
    TableFrom from;
    Record *record;
    Type *row_type;
    Field *key, *dense; /* each may be NULL */
    VEC(Binding) bindings;
    VEC(Waiver) waivers;

    /* The rest is learnt from the data. */
    VEC(Source *) files;
    size_t row_count;
    RowStore store;
    bool absent;         /* optional, and has no file */
    bool broken;         /* a reported fault may have cost rows */
    atomic_bool wanted;  /* absent, though some value refers to it */
    size_t lost_keys;    /* how many rows have a key that is missing or bad */
    bool dense_is_sound; /* every row has its own number in the dense field */
};

/* The row as expressions know it. */
Value row_value(const Table *table, size_t id);
/* A field of the table's own record. Bad in a bad row. */
Value row_field(const Table *table, size_t id, const Field *field);
/* The row's key, a ref as the key that it gives. Absent in a table without a key field. */
Value row_key(const Table *table, size_t id);
/* All its fields, or a bad value. The items may be put in the arena. */
Value row_record(Arena *arena, const Table *table, size_t id);
/* False for a row that could not be read as a record. */
bool row_is_sound(const Table *table, size_t id);
Span row_span(const Table *table, size_t id);

#endif
