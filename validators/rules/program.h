/* One game: its rules files, and once they are checked, its tables' rows. */
#ifndef RULES_PROGRAM_H
#define RULES_PROGRAM_H

#include "validators/rules/expr.h"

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

struct Table {
    Str name;
    Span span;
    Str comment;
    Str folder;   /* of the rules file that declares it */
    Values paths; /* text, as written */
    Str under, sheet;
    bool optional, keyed;
    Record *record;
    Type *row_type;
    Field *key, *dense; /* each may be NULL */
    VEC(Binding) bindings;
    VEC(Waiver) waivers;

    VEC(Source *) files;
    /* Records, in the order of their ids; a row that is no object is bad. */
    Value *rows;
    size_t row_count;
    Value *keys; /* of each row, a ref as the key that it gives; NULL without a key field */
    uint32_t *file_order; /* the ids, in the order of the files */
    bool absent;          /* optional, and has no file */
    bool broken;          /* a reported fault may have cost rows */
    atomic_bool wanted;   /* absent, though some value refers to it */
    size_t lost_keys;     /* how many rows have a key that is missing or bad */
    bool dense_is_sound;  /* every row has its own number in the dense field */
};

typedef struct RulesFile {
    Source *source;
    const char *real_path;
    bool open; /* its imports are being read */
} RulesFile;

/* A key written in the rules, as in `move == "slash"`. */
typedef struct KeyLiteral {
    const Table *table;
    Value key;
} KeyLiteral;

struct Eval;
/* Works out OP_MEAN or OP_CHANCE. */
typedef Value OddsHook(struct Eval *eval, const Expr *expr, Value *frame);

/* Each list is in the order of declaration, imports read where they stand. */
typedef struct Program {
    Str name;   /* the root file's, without .rules */
    Str folder; /* the root file's */
    VEC(RulesFile *) files;
    VEC(Table *) tables;
    VEC(Enum *) enums; /* the named ones */
    VEC(Fn *) fns, consts, expects;
    VEC(Check *) checks;     /* outside any table */
    VEC(Check *) all_checks; /* those of records too */
    Policies policies;
    VEC(KeyLiteral) key_literals;
    bool typed; /* from then on, reading a cell or an expression leaves it as it is */
    Map patterns, inline_enums; /* shared by every use of a named type */
    size_t type_count;
    VEC(struct Declaration *) declarations;
    Map names; /* to a Declaration */
    /* A fault in the rules files leaves the tables unread, since findings on them would mislead. */
    bool broken;
    OddsHook *odds; /* supplied by the compiler, before the tables are checked */
} Program;

typedef struct Declaration {
    Str name;
    Span span;
    Table *table; /* one of these four */
    Enum *enumeration;
    Fn *fn;
    struct NamedType *type;
} Declaration;

/* What a finding is about. */
typedef struct Site {
    const Table *table;
    int64_t row; /* its id, or NOT_FOUND */
    const Field *field;
    const Record *record;
} Site;

/* Reads a rules file with its imports and checks their types; reads no table. With a NULL path,
   gives a game without declarations. */
Program *program_load(Worker *worker, const char *path);

/* The real paths of the files that one imports directly. Reports nothing. */
Strs rules_imports(Worker *worker, const char *path);

/* Reads `text` as an expression over the game's names and `params`. Dice stand for their roll
   wherever a number is wanted, the result included. Returns NULL after reporting a fault. */
Fn *program_expression(Worker *worker, Program *program, const Value *text, Params params);

/* The same for a cell of a formula column. Any thread may call it. */
Fn *program_cell(Worker *worker, Program *program, const Value *text, const Type *type);

/* NULL when no table has this name. */
Table *program_table(const Program *program, Str name);

Value row_value(const Table *table, size_t id);
/* A field of the table's own record. Bad in a bad row. */
const Value *row_field(const Table *table, size_t id, const Field *field);

#endif
