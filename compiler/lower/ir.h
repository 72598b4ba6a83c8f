/* A formula as typed statements: every width, conversion and order of evaluation is decided, and
   nothing is spelt or named in any language yet. */
#ifndef LOWER_IR_H
#define LOWER_IR_H

#include "compiler/prove/shape.h"

typedef enum SortKind {
    SORT_VOID,
    SORT_BOOL,
    SORT_SHORT, /* the target's own integer, trusted with 16 bits */
    SORT_INT16,
    SORT_INT32,
    SORT_INT64,
    SORT_UINT8,
    SORT_UINT16,
    SORT_UINT32, /* flags too */
    SORT_UINT64,
    SORT_SIZE,
    SORT_STORED, /* whichever integer a table keeps it as; always converted before use */
    SORT_ROW,
    SORT_MEMBER,
    SORT_DICE,
    SORT_RECORD,
    SORT_GENERATOR,
} SortKind;

typedef enum Access { BY_VALUE, BY_READING_POINTER, BY_WRITING_POINTER } Access;

/* The type of a value at run time. */
typedef struct Sort {
    SortKind kind;
    Access access;
    const Type *type; /* of a row, a member or a record */
} Sort;

typedef struct Variable {
    const char *hint; /* words to make its name from */
    Sort sort;
    size_t length; /* of an array; else 0 */
    size_t number; /* within its function */
    bool is_read;
} Variable;

/* Constants kept outside any function: numbers, or else dice. */
typedef struct Constants {
    const int64_t *numbers;
    const rulec_dice *dice;
    size_t count; /* 0 for dice that are no array */
} Constants;

typedef enum Operator {
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE, /* toward zero */
    DO_REMAINDER,
    DO_SHIFT_LEFT,
    DO_SHIFT_RIGHT,
    DO_BIT_AND,
    DO_BIT_XOR,
    DO_BIT_OR,
    DO_EQUAL,
    DO_NOT_EQUAL,
    DO_LESS,
    DO_LESS_EQUAL,
    DO_GREATER,
    DO_GREATER_EQUAL,
    DO_AND,
    DO_OR,
} Operator;

/* What a call runs. */
typedef enum Routine {
    /* Small functions on numbers of the call's own sort: */
    CALL_MIN,
    CALL_MAX,
    CALL_CLAMP,
    CALL_LIMIT, /* a clamp for arguments, which are seldom out of range */
    CALL_TIMES,
    CALL_ABS,
    CALL_DIVIDE, /* toward minus infinity */
    CALL_MODULO,
    CALL_REMAINDER, /* of any number, by -1 too */
    CALL_SHIFT,
    CALL_ROOT,
    CALL_MODIFIER,     /* of dice as they arrived */
    CALL_KEEP_HIGHEST, /* (array, count, capacity, number) gives the new count */
    CALL_KEEP_LOWEST,
    CALL_POSITION, /* of a member whose value is given; the number of members for a bad one */
    /* The runtime's: */
    CALL_ROLL_RANGE,
    CALL_ROLL_DICE,
    CALL_COPY_DICE, /* (to, from), which clamps them */
    CALL_DICE_MIN,
    CALL_DICE_MAX,
    /* A column's accessors, by a row's id and an index for each list; a table's look-up: */
    CALL_GET,
    CALL_HAS,
    CALL_LENGTH,
    CALL_FIND,
    CALL_INNER, /* another formula: see ENTRY_INNER */
} Routine;

typedef struct Callee {
    Routine routine;
    union {
        struct {
            const Field *field;
            size_t nesting; /* how many lists within the field */
        } column;
        const Table *table;
        const Fn *fn;
    };
} Callee;

typedef enum MemberKind {
    MEMBER_FIELD,
    MEMBER_PRESENCE,
    MEMBER_COUNT,
    MEMBER_FACES,
    MEMBER_MODIFIER
} MemberKind;

/* Of a record, or of dice. */
typedef struct Member {
    MemberKind kind;
    const Field *field;
} Member;

typedef enum IrKind {
    IR_CONSTANT,  /* a member by its position */
    IR_ROW_COUNT, /* of its sort's table */
    IR_VARIABLE,
    IR_CONSTANTS,
    IR_CAST,
    IR_NOT,
    IR_NEGATE,
    IR_BINARY,
    IR_CHOICE,
    IR_ADDRESS,
    IR_TARGET, /* what a pointer points to */
    IR_MEMBER, /* through a pointer or not */
    IR_ITEM,
    IR_CALL,
} IrKind;

/* An expression. Its arguments may be evaluated in any order, so at most one rolls, except in
   IR_CHOICE, DO_AND and DO_OR. */
typedef struct Ir {
    IrKind kind;
    Sort sort;
    const struct Ir *const *args;
    size_t count;
    size_t size; /* about how many operations it is written with */
    bool rolls;  /* so it must be evaluated exactly once, and in its turn */
    union {
        int64_t value;
        Variable *variable;
        const Constants *constants;
        Operator operation;
        Member member;
        Callee callee;
    } as;
} Ir;

typedef VEC(const Ir *) Irs;
typedef VEC(Variable *) Variables;
typedef VEC(struct Statement *) Block;

typedef enum StatementKind {
    STATEMENT_DECLARE, /* target = value, if there is one; an array or dice start as zero */
    STATEMENT_ASSIGN,  /* target = value */
    STATEMENT_RUN,     /* value, for its rolls and its outputs */
    STATEMENT_RETURN,  /* value, if there is one */
    STATEMENT_IF,      /* value ? body : otherwise */
    STATEMENT_LOOP,    /* body while value; a target is declared as start, and counts the turns */
    STATEMENT_BREAK,
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    const Ir *target, *start, *value; /* each NULL where it has no use */
    Variables outputs;
    Block body, otherwise;
    bool is_wanted;
} Statement;

typedef struct IrFunction {
    Sort result;
    Variables parameters;
    /* For each, the variable after which a declaration names it: an argument that is clamped
       arrives under another name. */
    Variables shown;
    Variables variables; /* by number */
    size_t named_first;  /* so many of those keep their names, used or not */
    Block body;
    VEC(const Fn *) callees; /* the last first, some more than once */
} IrFunction;

#endif
