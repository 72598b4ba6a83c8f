/* A table: what its declaration says and, once they are read, its rows. */
#ifndef RULES_TABLE_H
#define RULES_TABLE_H

#include "validators/base/packed.h"
#include "validators/rules/expr.h"
#include "validators/rules/source.h"

/* `engine NAME { role: EXPR, ... }`. Each role is a function of one row. */
typedef struct Binding {
    Str name;
    Span span;
    VEC(Fn *) roles;
    /* For each role, whether it is written with parentheses. It may then roll, and the parameters
       that it declares follow the row. */
    VEC(bool) is_formula;
    struct EngineData *data; /* what the engine's check made of it */
} Binding;

typedef struct Waiver {
    Str rule, key, reason;
    Span span, rule_span;
    bool used;
} Waiver;

enum { MOST_KEY_PARTS = 8, NO_LANGUAGE = INT32_MAX };

/* The field that holds one language's texts. */
typedef struct TextColumn {
    Str language_name, name;
    Span language_span, span;
    Field *field;
    size_t language; /* among the program's */
} TextColumn;

/* One text of each row, in several languages. They stand in columns, or in rows of their own. */
typedef struct Translation {
    Str name;
    Span span;
    VEC(TextColumn) columns; /* the source language's first; none with a row for each language */
    Param by;                /* then, the field that names a row's language */
    Str from;                /* and the source language */
    const Table *table;
    Field *source;
    size_t source_language; /* among the program's */
} Translation;

/* How the rows are held. Only what reads, merges and types them looks inside. */
typedef struct RowStore {
    Value *rows;        /* records, in the order of their ids; a row that is no object is bad */
    PackedRows *packed; /* in their place, for a large table of flat rows */
    const int32_t *key_numbers; /* in place of `keys`, where packed rows have small numbers */
    Value *keys; /* of each row, a ref as the key that it gives; several parts as a list; or NULL */
    uint32_t *file_order; /* the ids, in the order of the files */
    Index *parts_index;   /* from a key of several fields to its row's id */
    Index *deleted;       /* the keys that overlays have deleted, or NULL */
    /* For each of the program's languages that `foreign` has: each row's id there, plus 1. */
    uint32_t **foreign_ids;
    uint32_t *languages; /* of the rows of `foreign` itself */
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
    Fields key_parts;   /* of a key of several fields; `key` is then NULL */
    Field *base;        /* the one marked `inherit`, or NULL */
    Field *language;    /* with a row for each language, the field that names it; else NULL */
    VEC(Translation) translations;
    bool faulty; /* its declaration has a reported fault that leaves it unread */
    VEC(Binding) bindings;
    VEC(Waiver) waivers;

    /* The rest is learnt from the data. */
    VEC(Source *) files;
    size_t row_count;
    RowStore store;
    /* With a row for each language, the table keeps those of the source language. The others are
       here, in a table with the same record that nothing refers to. Else NULL. */
    Table *foreign;
    bool absent;                    /* optional, and has no file */
    bool broken;                    /* a reported fault may have cost rows */
    atomic_bool wanted;             /* absent, though some value refers to it */
    _Atomic(const Value *) as_list; /* the evaluator's list of its rows, made on first use */
    size_t lost_keys;               /* how many rows have a key that is missing or bad */
    bool dense_is_sound;            /* every row has its own number in the dense field */
};

/* Its key's one field, or its several, or none. */
Fields table_key_fields(const Table *table);
/* The id of the row with this key, or NOT_FOUND. There is a part for each of the key's fields: a
   plain value, or a row that stands for its own key. */
int64_t table_find(const Table *table, const Value *parts);

/* A row's translation into one of the program's languages, as its field holds it; or absent. */
Value translated_value(const Translation *translation, size_t id, size_t language);
/* The same where it is one text, or an either-or that holds one; else absent. */
Value translated_text(const Translation *translation, size_t id, size_t language);

/* The row as expressions know it. */
Value row_value(const Table *table, size_t id);
/* A field of the table's own record. Bad in a bad row. */
Value row_field(const Table *table, size_t id, const Field *field);
/* The row's key, a ref as the key that it gives. Several parts are a list. Absent without a key. */
Value row_key(const Table *table, size_t id);
/* All its fields, or a bad value. The items may be put in the arena. */
Value row_record(Arena *arena, const Table *table, size_t id);
/* False for a row that could not be read as a record. */
bool row_is_sound(const Table *table, size_t id);
Span row_span(const Table *table, size_t id);
/* Leaves the rows from `first` on bad. */
void rows_give_up(Table *table, size_t first);

#endif
