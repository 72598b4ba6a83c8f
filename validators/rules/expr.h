/* Expressions, and the functions and checks made of them. */
#ifndef RULES_EXPR_H
#define RULES_EXPR_H

#include "validators/rules/type.h"

/* The type checker resolves each name, picks the operation that fits the operands, and writes every
   conversion as a node. So operands that are added, compared or chosen between have one scale, and
   nothing after it needs to coerce. In the comments a, b and c are the arguments. */
typedef enum Op {
    /* These decide whether and how to evaluate their arguments: */
    OP_LITERAL, /* value */
    OP_LOCAL,   /* slot: a parameter, or a name from `let` or `for` */
    OP_CONST,   /* fn, which has no parameters and depends on tables; others become literals */
    OP_LET,     /* slot = a, then b */
    OP_FOR,     /* slot in a, a list or a range; kept if b; gives c */
    OP_IF,      /* a ? b : c */
    OP_AND,
    OP_OR,
    OP_DEFAULT, /* a ?? b */
    OP_HAS,
    OP_MEAN,
    OP_CHANCE,
    OP_ROLL_DICE,  /* a */
    OP_ROLL_RANGE, /* a..b */
    OP_RANGE,      /* a..b, only as the a of OP_FOR */

    /* From here on, each is a function of its arguments' values: see eval_apply. */
    OP_CALL,      /* fn(args), each clamped to its parameter's bounds */
    OP_CALL_CELL, /* a is a formula cell; the rest are its arguments, clamped likewise */
    OP_TABLE,     /* the list of table's rows */
    OP_FIELD,     /* field of a, which is a row, a record or an either-or */
    OP_PROJECT,   /* field of each item of a, flattened */
    OP_LOOKUP,    /* the row of table whose key is a */
    OP_ITEM,      /* a[b], from 0 */
    OP_MAP_GET,   /* a[b] */
    OP_LIST,
    OP_TEMPLATE, /* the arguments' texts, joined */

    OP_NOT,
    OP_NEGATE, /* on numbers, or on fractions when the arguments are TYPE_EXACT */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY, /* of the scaled integers: the scales add up */
    OP_DIVIDE,   /* of the scaled integers, rounding down: the scales subtract */
    OP_MODULO,
    OP_SHIFT_LEFT,  /* by 0..62 */
    OP_SHIFT_RIGHT, /* by 0..62, rounding down */
    OP_BIT_AND,     /* in two's complement */
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_MIN, /* of two or more */
    OP_MAX,
    OP_CLAMP, /* max(b, min(a, c)) */
    OP_ABS,
    OP_FLOOR,
    OP_U8,
    OP_U16,
    OP_SCALE, /* a times 10^(this scale - a's), never less than 1 */
    OP_EXACT, /* a number as a fraction */
    OP_INT,   /* of a bool, an enum's position, or a text */

    OP_EQUAL, /* any two values of one type */
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_IN_RANGE, /* b <= a <= c */
    OP_IN_LIST,  /* a in b */
    OP_IN_TABLE, /* a is a key of table */

    OP_DICE, /* of a text or a whole number */
    OP_DICE_COUNT,
    OP_DICE_FACES,
    OP_DICE_MODIFIER,
    OP_DICE_MIN,
    OP_DICE_MAX,
    OP_DICE_ADD, /* dice a with b more on its modifier, which must stay within bounds */

    OP_LEN,
    OP_SUM,
    OP_ANY,
    OP_ALL,
    OP_LIST_MIN,
    OP_LIST_MAX,

    OP_KEY,  /* of a row */
    OP_TEXT, /* any value as messages show it */
    OP_LOWER,
    OP_CONTAINS,
    OP_MATCHES,
    OP_FIND,
    OP_MENTIONS,
    OP_CLOSEST,

    /* Only before type checking: */
    OP_NAME,
    OP_MEMBER, /* a.name */
    OP_INDEX,  /* a[b] */
    OP_APPLY,  /* a(b, ...) */
    OP_IN,
    OP_PLUS, /* +a */
} Op;

static inline bool op_is_strict(Op op) {
    return op >= OP_CALL;
}

struct Expr {
    Op op;
    Span span;
    Type *type;
    VEC(Expr *) args;
    Value value;
    Str name; /* of a local, a field or what is called */
    Span name_span;
    size_t slot;
    Field *field;
    Table *table;
    Fn *fn;
    bool rolls;          /* outside any `mean` or `chance`, itself or through a call */
    bool uses_data;      /* reads a table or works out odds, itself or through a call */
    bool runs_cells;     /* itself or through a call */
    bool closed;         /* has one value: it neither rolls nor uses a name from outside itself */
    bool rounds_decimal; /* a division that only `floor` may take, since it loses digits */
    int depth;
    _Atomic(const struct Cached *) cached; /* the evaluator's, for a closed expression */
};

typedef enum Stage { STAGE_PARSED, STAGE_TYPING, STAGE_TYPED } Stage;

/* An expression with its inputs: a `fn`, a `const`, an `expect`, a formula cell, an engine's role
   or a message. Parameters fill the first slots of its frame. */
struct Fn {
    Str name;
    Span span;
    Str text; /* a cell as its author wrote it; a declaration from its first word to its last */
    Str comment;
    Params params;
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
