/* What the parts of the formula compiler share. A node becomes some statements and one C
   expression; once a function is whole, the statements whose results nothing reads are dropped. */
#ifndef EMIT_FORMULA_WRITER_H
#define EMIT_FORMULA_WRITER_H

#include "compiler/emit/formula.h"

/* The types that arithmetic is done in. `int` is trusted with 16 bits. */
typedef enum Width { WIDTH_INT, WIDTH_32, WIDTH_64, WIDTH_COUNT } Width;

/* How tightly a C expression binds, tightest first. */
typedef enum Level {
    LEVEL_NAME, /* or a constant: free to repeat */
    LEVEL_UNARY,
    LEVEL_PRODUCT,
    LEVEL_SUM,
    LEVEL_BITS,
    LEVEL_COMPARISON,
    LEVEL_AND,
    LEVEL_OR,
    LEVEL_CHOICE,
} Level;

/* A C expression. */
typedef struct Code {
    const char *text, *type;
    Level level;
    bool is_constant;
    bool rolls;      /* so it must be evaluated exactly once, and in its turn */
    bool is_bitwise; /* compilers warn of some comparisons with such a one */
    /* For a value that may be absent, a test that never rolls; `text` is safe only when it holds.
     */
    const struct Code *present;
    const char *unclamped; /* dice as they arrived, for a callee that clamps them itself */
} Code;

typedef VEC(struct Statement *) Block;

typedef enum StatementKind {
    STATEMENT_DECLARE, /* type name [= code]; */
    STATEMENT_ASSIGN,  /* name = code; */
    STATEMENT_FILL,    /* code; which writes into name */
    STATEMENT_RETURN,
    STATEMENT_IF,
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    const char *type, *name; /* each NULL where it has no use */
    Code code;
    Block yes, no;
} Statement;

/* Something static, written before the first function that uses it. */
typedef struct Definition {
    const char *name, *text;
    bool written;
} Definition;

/* One game's formulas. */
typedef struct Formulas {
    Emitter *emitter;
    Prover *prover;
    Map definitions; /* by what they hold */
    Map inners;      /* by name, for each fn that another formula calls: see Signature.is_inner */
    Map widths;      /* of each formula column's results */
} Formulas;

/* One function. */
typedef struct Writer {
    Formulas *formulas;
    Emitter *emitter;
    Arena *arena;
    Str name;
    Block body;
    Block *block;    /* that takes new statements */
    Block dice;      /* declared first, so that pointers to them outlive any block */
    Code *variables; /* by Node.variable */
    Map names, live;
    VEC(Definition *) wanted;
} Writer;

/* formula_code.c */

Width width_of(const Range *range);
const char *width_type(Width width);
/* The C type that holds a node's value within a function. */
const char *node_type(Writer *writer, const Node *node);
Code code_new(Writer *writer, const char *type, Level level, const char *pattern, ...) PRINTF(4, 5);
Code code_number(Writer *writer, int64_t value);
Code code_truth(bool truth);
/* A bool, a number, a row or a member. */
Code code_constant(Writer *writer, const Type *type, int64_t value);
/* What stands for an absent value, and is never read. */
Code code_nothing(Writer *writer, const char *type);
/* Its text, in parentheses unless it binds at least this tightly. */
const char *code_within(Writer *writer, Code code, Level level);
Code code_cast(Writer *writer, Code code, const char *type);
/* Casts only where C would not convert to `type` safely and silently. The value is known to fit. */
Code code_fit(Writer *writer, Code code, const char *type);
/* `a op b`, computed in `width`. */
Code code_arithmetic(Writer *writer, Width width, Code a, const char *op, Code b);
/* The same for operands and a result that are never negative. */
Code code_unsigned(Writer *writer, Width width, Code a, const char *op, Code b);
bool code_is_unsigned(Code code);
Code code_compare(Writer *writer, Code a, const char *op, Code b);
Code code_not(Writer *writer, Code a);
/* `a && b` or `a || b`. */
Code code_logic(Writer *writer, Code a, Level level, Code b);
Code code_choice(Writer *writer, const char *type, Code test, Code yes, Code no);
Code code_call(Writer *writer, const char *type, const char *name, const Code *args, size_t count);
/* Both tests, either of which may be NULL. */
const Code *both_present(Writer *writer, const Code *a, const Code *b);

/* formula_block.c */

/* A name for a variable, unlike any other in the function. */
const char *new_name(Writer *writer, const char *pattern, ...) PRINTF(2, 3);
Statement *add_statement(Writer *writer, StatementKind kind, const char *name, Code code);
/* Evaluates the code here, into a variable; returns that. */
Code hold(Writer *writer, Code code, const char *name);
/* The same, if the code is too long to read as part of another. */
Code hold_if_long(Writer *writer, Code code);
/* Makes the code's rolls, though its value is not wanted. */
void discard(Writer *writer, Code code);
/* Adds a statement that writes into a variable, when `test` is NULL or holds. */
void fill(Writer *writer, const char *name, const Code *test, Code statement);
/* Drops what is unused, and notes the names that are left. */
void prune(Writer *writer);
bool is_live(const Writer *writer, const char *name);
void print_block(Writer *writer, Buf *out, const Block *block, int depth);

/* formula_statics.c */

typedef enum Helper {
    HELPER_MIN,
    HELPER_MAX,
    HELPER_CLAMP,
    HELPER_LIMIT, /* a clamp for arguments, which are seldom out of range */
    HELPER_TIMES,
    HELPER_ABS,
    HELPER_DIVIDE,
    HELPER_MODULO,
    HELPER_SHIFT,
    HELPER_MODIFIER, /* of dice as they arrived */
} Helper;

Code call_helper(Writer *writer, Helper helper, Width width, const Code *args);
Code dice_constant(Writer *writer, const rulec_dice *dice);
/* An item of a static array of these numbers. */
Code array_item(Writer *writer, const int64_t *numbers, size_t count, Code index);
Code dice_array_item(Writer *writer, const Value *values, size_t count, Code index);
/* Writes those that the pruned function uses, and no earlier one did. */
void write_statics(Writer *writer);

/* formula_data.c: each takes the node's arguments, known to be present. */

Code write_field(Writer *writer, const Node *node, Code row);
/* `guard` holds when the key is there. */
Code write_lookup(Writer *writer, const Node *node, Code key, const Code *guard);
/* Here the arguments may be absent. */
Code write_tabulated(Writer *writer, const Node *node, const Code *args);

/* formula_operation.c */

Code write_operation(Writer *writer, const Node *node);
/* Whether `a` lies in low..high, without a comparison that the ranges decide. */
Code write_between(Writer *writer, Code a, const Range *range, int64_t low, int64_t high);

/* formula_numbers.c */

/* OP_NEGATE..OP_SCALE, on arguments that are present when `guard` holds. */
Code write_arithmetic(Writer *writer, const Node *node, const Code *args, const Code *guard);
/* The node, with x * 15 / 10 as x * 3 / 2. */
const Node *in_lowest_terms(Writer *writer, const Node *node);

/* formula_dice.c: operations that roll, call, or work on dice. */

bool is_dice_or_call(Op op);
/* Any value as it is, but a dice parameter without its clamp. */
Code as_they_came(Code dice);
Code write_dice_or_call(Writer *writer, const Node *node, const Code *args, const Code *guard);

/* formula_flow.c */

Code write_node(Writer *writer, const Node *node);
/* Statements that return the node's value as `type`. Dice go through `out` instead. */
void write_return(Writer *writer, const Node *node, const char *type);

/* formula_function.c */

/* A function's parameters, as they are named in the header and in the source. */
typedef struct Signature {
    const Params *params;
    bool rolls, gives_dice;
    /* It trusts its numbers and ids, so that a call between formulas checks only what it must. */
    bool is_inner;
    const char *wraps; /* the inner function that does its work, or NULL */
    const char *place; /* a column's own parameters, or NULL */
    const char **names, **arrivals;
} Signature;

/* How an inner function takes it. */
const char *inner_type(Emitter *emitter, const Param *param);
/* Sets up the writer, and names the signature's parameters. */
void begin_function(Writer *writer, Formulas *formulas, Str name, Signature *signature);
const char *parameter_list(Writer *writer, const Signature *signature, const char **names);
/* Writes `(void)name;` for each that the function does not read. */
void note_unused_parameters(Writer *writer, const Signature *signature, const char **names);
void declare_function(Writer *writer, const Signature *signature, Str comment, const char *result,
                      const char *name);
void define_function(Writer *writer, const Signature *signature, const Proof *proof,
                     const char *storage, const char *result, const char *name);

/* formula.c */

/* What a fn or a formula column returns. For dice it is bool. */
const char *fn_result_type(Formulas *formulas, const Fn *fn);
const char *column_result_type(Formulas *formulas, const Column *column);

#endif
