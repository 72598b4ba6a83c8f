/* Types: what a field must hold, and what an expression gives. */
#ifndef RULES_TYPE_H
#define RULES_TYPE_H

#include "validators/base/index.h"
#include "validators/base/map.h"
#include "validators/base/pattern.h"

typedef struct Type Type;
typedef struct Expr Expr;
typedef struct Fn Fn;
typedef struct Table Table;
typedef struct Record Record;

typedef enum TypeKind {
    TYPE_ERROR, /* already reported */
    TYPE_BOOL,
    TYPE_NUMBER, /* int, or decimal */
    TYPE_TEXT,   /* text, or html */
    TYPE_DICE,
    TYPE_ENUM,
    TYPE_ROW, /* a ref. Into a table without files, or one that is broken, its value stays the key
               */
    TYPE_RECORD,
    TYPE_EITHER, /* a record with a field for each alternative, one of them present */
    TYPE_LIST,
    TYPE_MAP, /* a list of records { key, value } */
    TYPE_FORMULA,
    /* Only of expressions: */
    TYPE_PATTERN,
    TYPE_EXACT,
    TYPE_RANGE, /* A..B, which stands only after `in` and within `roll` */
} TypeKind;

/* Both ends are included. An open end is INT64_MIN or INT64_MAX. */
typedef struct Bounds {
    int64_t low, high;
    Expr *low_expr, *high_expr; /* as written; NULL for an open end */
} Bounds;

typedef struct Enum {
    Str name; /* empty when it is written in place */
    Span span;
    Values members; /* text */
    Index *index;
    /* Both are NULL unless some member is given a value. A Value always holds the position. */
    const int64_t *values;
    Index *by_value;
} Enum;

static inline int64_t enum_value(const Enum *enumeration, size_t position) {
    return enumeration->values ? enumeration->values[position] : (int64_t)position;
}

typedef struct Param {
    Str name;
    Span span;
    Type *type;
} Param;

typedef VEC(Param) Params;

struct Type {
    TypeKind kind;
    bool has_checks; /* in a record at any depth */
    Span span;
    Str name; /* of the enum, table or named type that was written */
    /* What a value must satisfy; open and NULL where nothing is written. */
    Bounds bounds; /* a number's value in units of 10^-scale; a text's or a list's length */
    const Pattern *pattern; /* that a text matches, or that a record is typed into */
    Expr *pattern_expr;
    /* The kind says which of these exists. For a type of unknown kind, use the functions below. */
    union {
        struct {
            int scale;
            bool is_decimal;
        } number;
        struct {
            bool is_html;
            Strs allowed;         /* by html */
            Str c_type, c_header; /* of an `extern`, whose text is a C identifier */
        } text;
        Enum *enumeration;
        struct {
            Table *table;
            /* The field of `table` that it gives: the key unless `by` is written. NULL for a key of
               several fields. */
            struct Field *by;
            Str by_name;
            Span by_span;
            Params made_of; /* ref TABLE[a, b] */
        } ref;
        Record *record; /* of a record or an either-or */
        struct {
            Type *item;
            Strs separators; /* of a list typed into one string */
            bool distinct;
            bool is_flags; /* distinct members of an enum, which C holds as bits */
        } list;            /* or a map */
        struct {
            Params params;
            bool rolls;
        } formula;
    };
};

/* Each of these gives 0, false or NULL for a type of another kind. */
static inline int scale_of(const Type *type) {
    return type->kind == TYPE_NUMBER ? type->number.scale : 0;
}
static inline bool is_decimal(const Type *type) {
    return type->kind == TYPE_NUMBER && type->number.is_decimal;
}
static inline bool is_html(const Type *type) {
    return type->kind == TYPE_TEXT && type->text.is_html;
}
static inline Enum *enum_of(const Type *type) {
    return type->kind == TYPE_ENUM ? type->enumeration : NULL;
}
static inline Type *item_of(const Type *type) {
    return type->kind == TYPE_LIST || type->kind == TYPE_MAP ? type->list.item : NULL;
}
static inline Record *record_of(const Type *type) {
    return type->kind == TYPE_RECORD || type->kind == TYPE_EITHER ? type->record : NULL;
}
static inline bool is_extern(const Type *type) {
    return type->kind == TYPE_TEXT && type->text.c_type.len;
}
static inline bool is_flags(const Type *type) {
    return type->kind == TYPE_LIST && type->list.is_flags;
}
/* Whether it is a list that may be typed into one string. */
static inline bool is_split(const Type *type) {
    return type->kind == TYPE_LIST && type->list.separators.count;
}

/* `on RULE ...` */
typedef struct Policy {
    Str rule;
    Span span;
    bool sets_severity;
    Severity severity;
    Fn *message; /* or NULL */
} Policy;

typedef VEC(Policy) Policies;

typedef VEC(struct Field *) Fields;

typedef struct Field {
    Str name;
    Span span;
    Str comment; /* the lines above it, without their # */
    Type *type;
    Record *owner;
    size_t slot;   /* among the items of a record's value */
    bool optional; /* may be absent once checked, so false with a default */
    bool is_key;   /* the table's whole key */
    bool unique, dense, indexed, inherit, acyclic;
    bool unnamed; /* a key whose rows get no constants in C */
    bool omit;    /* set also for every field within an omitted one */
    Expr *default_expr;
    Value default_value; /* known only if there is a default */
    Strs nulls;
    Policies policies;
    Fields made_of; /* the fields beside it that give a ref's key; it is then not in the data */
    bool needed;    /* to find or to fill other values, so that even an omitted one must be right */
    bool faulty;    /* its declaration has a reported fault, so its values are left bad */
    bool referenced; /* a key, or named by some `ref ... by` */
    Index *index;    /* then, from each value to its row's id */
} Field;

/* `unique a, b`, or `key a, b` */
typedef struct Unique {
    Span span;
    Params names;
    Fields fields;
} Unique;

struct Record {
    Fields fields;
    Map by_name;
    bool incomplete; /* an item was lost to a fault, so a name that it lacks is not reported */
    bool open;       /* has `...` */
    bool has_made_fields;
    VEC(Unique) uniques, keys;
    VEC(struct Check *) checks;
    Policies policies;
    Field *within; /* the field whose type holds this record; NULL for a table's own */
    Table *table;  /* of a table's own record */
};

/* NULL when there is none. */
Field *record_field(const Record *record, Str name);

/* Whether a value of this type can hold a row of that table. */
bool refers_to(const Type *type, const Table *table);
/* "hero, level" */
const char *field_names(Arena *arena, Fields fields);
/* The bits of a checked `flags` value. */
uint32_t flags_mask(const Value *flags);

/* A shared type without bounds, for the kinds that need nothing more. */
Type *plain_type(TypeKind kind);
Type *number_type(Arena *arena, int scale);
Type *list_type(Arena *arena, Type *item);

/* What a ref is written as: the type of its table's key, through any keys that are refs. Any other
   type is itself, and so is a ref to a key of several fields. */
Type *key_type(const Type *type);

/* The word that a type opens with: "int", "list", "record". */
Str type_word(const Type *type);
/* As a rules file writes it: "int 0..250", "list of ref moves". */
const char *type_text(Arena *arena, const Type *type);
/* "0..250", "1.." */
const char *bounds_text(Arena *arena, Bounds bounds, int scale);
/* "0..250", "at least 1" */
const Message *bounds_in_words(Arena *arena, Bounds bounds, int scale);
/* For a sentence: "a whole number", "a row of moves". */
const Message *type_in_words(Arena *arena, const Type *type);

#endif
