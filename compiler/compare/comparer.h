/* The steps of a comparison, for its own files. */
#ifndef COMPARE_COMPARER_H
#define COMPARE_COMPARER_H

#include "compiler/compare/compare.h"
#include "validators/base/messages/compare.h"
#include "validators/rules/eval.h"

#define NO_ROW UINT32_MAX

typedef enum PairingKind {
    PAIRING_PLAIN, /* also two types that have nothing in common, which are compared as text */
    PAIRING_REF,
    PAIRING_LIST,
    PAIRING_FLAGS,
    PAIRING_MAP,
    PAIRING_RECORD,
    PAIRING_EITHER,
} PairingKind;

/* A field, or a list's items, that both versions have. */
typedef struct Pairing {
    PairingKind kind;
    const Type *types[2];
    const Field *fields[2];
    struct Pairing *parent, *item;
    VEC(struct Pairing *) parts;
    struct TablePair *target; /* of a ref */
    bool is_key;              /* or a part of it, in both */
    bool changed;             /* in some row */
    struct Spread *spread;    /* of its old numbers, once that is asked for */
} Pairing;

typedef enum Touch { UNTOUCHED, TOUCHED, TOUCHED_THROUGH_REF } Touch;

/* A table that both versions have. */
typedef struct TablePair {
    const Table *tables[2];
    const char *name;
    Pairing *row;
    bool is_keyed;
    bool may_be_renamed;   /* some row's key is not on the other side */
    bool is_partial;       /* a fault may have cost one side some rows */
    uint32_t *partners[2]; /* each row's id on the other side, or NO_ROW */
    bool *is_same;         /* by new id: paired for being equal, so not to be compared again */
    uint8_t *touches;      /* by new id: a Touch */
    bool is_touched, is_rearranged;
    RowNote **notes[2]; /* by id; NULL until a row has one */
} TablePair;

typedef struct Comparer {
    Comparison *comparison;
    Version *versions;
    Arena *arena, *scratch;
    VEC(TablePair *) pairs;
    Map pairs_by_name, pairings; /* the latter by the new Field's address */
    bool rules_differ, is_broken;
    bool builds[2];
    bool pairs_loosely;   /* two refs to rows that are not paired yet count as equal */
    VEC(Value) hints;     /* numbers that changed, and their rows' keys: inputs worth trying */
    Map reaches[2];       /* by the address of a Fn or a Field */
    const Fn *rollers[2]; /* roll the dice that they are given */
} Comparer;

/* compare.c */
/* The pointer is valid until the next one is added. */
Change *add_change(Comparer *comparer, Change change);
void leave_out(Comparer *comparer, Message what);
const char *kept_text(Comparer *comparer, Str text);
/* A key for a Map. The pointer that it points at must last. */
Str address_key(const void *pointer_at);

/* declarations.c */
/* Pairs the tables and their fields, and reports what the rules declare otherwise. */
void compare_declarations(Comparer *comparer);
/* NULL for a table that one version lacks. */
TablePair *pair_of(const Comparer *comparer, const Table *table);
/* By name; NULL when there is none. */
const Fn *fn_among(Fn *const *fns, size_t count, Str name);

/* values.c */
bool same_plain(Comparer *comparer, const Value *before, const Value *after);
bool same_value(Comparer *comparer, const Pairing *pairing, const Value *before,
                const Value *after);
/* The same for values that same_value finds equal, in all but odd cases. */
uint64_t hash_of_value(Comparer *comparer, const Pairing *pairing, Side side, const Value *value);
/* NULL for an absent one. One with a fault is shown as it is written. `type` may be NULL. */
const char *shown_value(Comparer *comparer, Arena *arena, Side side, const Type *type,
                        const Value *value);
/* Its key, or else its id. */
const char *row_name(Comparer *comparer, Side side, const Table *table, size_t id);
/* The entry of a map that has the key of this one, from the other side's map; or NULL. */
const Value *entry_like(Comparer *comparer, const Pairing *map, Side side, const Value *entry,
                        const Value *other, size_t near);

/* written.c */
/* A value that has a fault, and so no type: what its file says, without the format's escapes. */
void buf_add_written(Buf *out, const Sources *sources, Span span);

/* visit.c */
/* Goes through the known values, at any depth, of the fields and items that it wants. */
typedef struct Visitor {
    bool (*wants)(const struct Visitor *visitor, const Field *field, const Type *type);
    void (*visit)(struct Visitor *visitor, const Value *value);
    Comparer *comparer;
    Side side;
    const Field *field; /* for `wants_field` */
    void *context;
    const Table *table; /* these two say where the value is */
    size_t id;
} Visitor;

bool wants_field(const Visitor *visitor, const Field *field, const Type *type);
void visit_values(Visitor *visitor, const Table *table);
/* The table that holds a field at any depth, or NULL. */
const Table *table_of_field(const Field *field);

/* match.c */
void pair_rows(Comparer *comparer);

/* rows.c */
void compare_rows(Comparer *comparer, TablePair *pair);

/* notes.c */
RowNote *note_on(Comparer *comparer, TablePair *pair, Side side, size_t id);
void add_to_rows(Comparer *comparer, RowList *list, Side side, const Table *table, size_t id);
void find_referrers(Comparer *comparer);
/* Marks the rows that refer, in a few steps, to one that has changed. */
void spread_touches(Comparer *comparer);
/* Says what a changed number or dice means. */
void remark_on(Comparer *comparer, Change *change, Pairing *pairing, const Value values[2]);

/* breaks.c */
void compare_c(Comparer *comparer, bool reaches_formulas);
void compare_saves(Comparer *comparer, const TablePair *pair);
/* Pairs the rows that `formerly` says are the same. */
void pair_by_codes(TablePair *pair);

/* findings.c */
void compare_findings(Comparer *comparer);

#endif
