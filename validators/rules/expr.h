/* Expressions, and the functions and checks made of them. */
#ifndef RULES_EXPR_H
#define RULES_EXPR_H

#include "validators/rules/ops.h"
#include "validators/rules/type.h"

struct Expr {
    Op op;
    Span span;
    Type *type;
    VEC(Expr *) args;
    Str name; /* of a local, a field or what is called */
    Span name_span;
    Str carried; /* the name that a `fold` gives to its value so far */
    /* The operation says which of these exists, if any. */
    union {
        Value value;
        size_t slot;
        Field *field;
        Table *table;
        Fn *fn;
    } as;
    const struct LoopJoin *join; /* of a loop that an index can narrow */
    bool rolls;                  /* outside any `mean` or `chance`, itself or through a call */
    bool plays;                  /* has a `play` among those rolls */
    bool uses_data;              /* reads a table or works out odds, itself or through a call */
    bool runs_cells;             /* itself or through a call */
    bool closed;         /* has one value: it neither rolls nor uses a name from outside itself */
    bool rounds_decimal; /* a division that only `floor` may take, since it loses digits */
    int depth;
    _Atomic(const Value *) cached; /* the evaluator's, for a closed expression */
};

/* Where a `fold` keeps its value so far. */
static inline size_t carried_slot(const Expr *fold) {
    return fold->as.slot + 1;
}

/* NULL for an operation that names no table. */
static inline Table *expr_table(const Expr *expr) {
    return expr->op == OP_TABLE || expr->op == OP_LOOKUP || expr->op == OP_IN_TABLE ? expr->as.table
                                                                                    : NULL;
}

typedef enum Stage { STAGE_PARSED, STAGE_TYPING, STAGE_TYPED } Stage;

/* An expression with its inputs: a `fn`, a `const`, an `expect`, a formula cell, an engine's role
   or a message. Parameters fill the first slots of its frame. */
struct Fn {
    Str name;
    Span span;
    Str text; /* a cell as its author wrote it; a declaration from its first word to its last */
    Str comment;
    Params params;
    Type *result; /* as declared after the parameters, or NULL */
    Expr *body;
    size_t slot_count;
    Stage stage;
    bool broken; /* a fault was reported in it, or in something that it calls */
    bool is_const;
    int call_depth;
};

typedef struct CheckNote {
    Expr *place, *message;
} CheckNote;

/* Its parameters are the row, then each record on the way down to its own. */
typedef struct Check {
    Fn fn;
    Severity severity;
    Expr *at, *message, *help; /* each may be NULL */
    VEC(CheckNote) notes;
    const Expr *first_field; /* that the condition names, or NULL */
} Check;

#endif
