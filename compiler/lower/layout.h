/* A table's checked values as columns of numbers, ready to be printed in any language. */
#ifndef LOWER_LAYOUT_H
#define LOWER_LAYOUT_H

#include "compiler/lower/layout_lookup.h"
#include "validators/rules/program.h"

/* What a column's number stands for. */
typedef enum CellKind {
    CELL_NUMBER,  /* a bool, a number, a member's value, flags or a row's id: itself */
    CELL_TEXT,    /* an offset in `pool` */
    CELL_DICE,    /* a position in `dice` */
    CELL_NAME,    /* of an extern: a position in `names` */
    CELL_LIST,    /* where its items start. One more number says where the last list's end */
    CELL_RECORD,  /* nothing: its fields are columns of their own */
    CELL_FORMULA, /* nothing: its cells become functions */
} CellKind;

CellKind cell_kind(const Type *type);

/* The values of one field at any depth, or of a list's items: in the order of the rows, then of
   each enclosing list's items. */
typedef struct Layout {
    CellKind kind;
    const Type *type;
    const Value *values; /* some may be absent */
    size_t count;
    bool has_values; /* not all are */
    Numbers present; /* of a field that may be absent */
    Numbers numbers;
    union {
        TextPool pool;
        VEC(rulec_dice) dice; /* each once, after the constant 0 */
        Strs names;           /* each once, after an empty one */
    };
} Layout;

/* A field of the table's own record, in its first `count` rows. */
Layout layout_column(Arena *arena, const Table *table, const Field *field, size_t count);
Layout layout_field(Arena *arena, const Layout *record, const Field *field);
Layout layout_items(Arena *arena, const Layout *list);

/* Texts that are no column of a table. */
typedef struct NamesLayout {
    TextPool pool;
    Numbers offsets;
} NamesLayout;

/* By position. */
NamesLayout layout_names(Arena *arena, const Enum *enumeration);
/* For each row, a text in each language: the source language's where it has none. */
NamesLayout layout_translation(Arena *arena, const Translation *translation, size_t languages,
                               size_t rows);

/* The keys of those among the first `count` rows that have a value in each of these fields. */
Keys layout_keys(Arena *arena, const Table *table, Fields fields, size_t count);

#endif
