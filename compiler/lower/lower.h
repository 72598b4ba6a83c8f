/* What the parts of the lowering of formulas share. A node becomes some statements and an operand;
   once a function is whole, the statements whose results nothing reads are dropped. */
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "compiler/lower/formula.h"

/* The sorts that arithmetic is done in, as their numbers of bits. */
typedef enum Width { WIDTH_NONE = 0, WIDTH_16 = 16, WIDTH_32 = 32, WIDTH_64 = 64 } Width;

/* Something in a table, as accessors reach it. */
typedef struct Spot {
    const Field *field;
    size_t nesting; /* how many lists within the field */
    const Type *type;
    Irs path; /* the row's id, then an index for each enclosing list */
} Spot;

/* A node's value: one of `value`, `parts`, `spot` and `list`, unless it never has one. */
typedef struct Operand {
    const Ir *value;
    const Ir *unclamped;         /* dice as they arrived, for a callee that clamps them itself */
    const struct Operand *parts; /* of a record, none of which rolls */
    const Spot *spot;
    const struct Sequence *list;
    /* If it may be absent, a test that never rolls; the rest is safe only when that holds. */
    const Ir *present;
} Operand;

typedef enum SequenceKind {
    SEQUENCE_NONE, /* a list that is always absent */
    SEQUENCE_RANGE,
    SEQUENCE_TABLE,
    SEQUENCE_STORED,
    SEQUENCE_CONSTANT,
    SEQUENCE_ARRAY,
    SEQUENCE_FLAGS,
    SEQUENCE_STREAM, /* a `for` that has yet to run */
} SequenceKind;

/* A list that a loop can go through. Except in a stream, an index reaches any item. */
typedef struct Sequence {
    SequenceKind kind;
    const Node *node;
    Width width;         /* of its indexes, and of the one after the last */
    const Ir *from, *to; /* free to repeat. Only a range includes `to` */
    const Ir *store;     /* the array, or the flags */
    const Spot *spot;
    const struct Sequence *source; /* of a stream */
} Sequence;

/* One function. */
typedef struct Lowering {
    Arena *arena;
    Prover *prover;
    IrFunction *function;
    Block *block;   /* that takes new statements */
    Block dice;     /* declared first, so that pointers to them outlive any block */
    Operand *bound; /* by Node.variable */
    const Ir *generator;
} Lowering;

/* lower_ir.c: expressions, with the conversions that C needs. */

static inline Sort sort_plain(SortKind kind) {
    return (Sort){.kind = kind};
}

Width width_of(const Range *range);
Width width_up_to(int64_t most);
Sort width_sort(Width width);
/* How a function holds a scalar or flags in this range. */
Sort sort_held(const Type *type, const Range *range);
Sort node_sort(const Node *node);

Ir *ir_new(Lowering *lowering, IrKind kind, Sort sort, const Ir *const *args, size_t count);
const Ir *ir_number(Lowering *lowering, int64_t value);
const Ir *ir_truth(Lowering *lowering, bool truth);
/* A bool, a number, a row or a member. */
const Ir *ir_constant(Lowering *lowering, const Type *type, int64_t value);
/* The same from a value, which may also be dice or flags. */
const Ir *ir_value(Lowering *lowering, const Type *type, const Value *value);
/* What stands for an absent value, and is never read. */
const Ir *ir_nothing(Lowering *lowering, Sort sort);
const Ir *ir_row_count(Lowering *lowering, const Table *table);
const Ir *ir_cast(Lowering *lowering, const Ir *ir, Sort sort);
/* Casts only where C would not convert safely and silently. The value is known to fit. */
const Ir *ir_fit(Lowering *lowering, const Ir *ir, Sort sort);
const Ir *ir_binary(Lowering *lowering, Sort sort, const Ir *a, Operator operation, const Ir *b);
/* Computed in `width`. */
const Ir *ir_arithmetic(Lowering *lowering, Width width, const Ir *a, Operator operation,
                        const Ir *b);
/* The same for operands and a result that are never negative. */
const Ir *ir_unsigned(Lowering *lowering, Width width, const Ir *a, Operator operation,
                      const Ir *b);
const Ir *ir_compare(Lowering *lowering, const Ir *a, Operator operation, const Ir *b);
const Ir *ir_not(Lowering *lowering, const Ir *a);
const Ir *ir_logic(Lowering *lowering, const Ir *a, Operator operation, const Ir *b);
/* Both tests, either of which may be NULL. */
const Ir *ir_both(Lowering *lowering, const Ir *a, const Ir *b);
const Ir *ir_choice(Lowering *lowering, Sort sort, const Ir *test, const Ir *yes, const Ir *no);
const Ir *ir_call(Lowering *lowering, Sort sort, Callee callee, const Ir *const *args,
                  size_t count);
/* One of the small functions whose arguments and result all have this width. */
const Ir *ir_helper(Lowering *lowering, Routine routine, Width width, const Ir *const *args,
                    size_t count);
const Ir *ir_address(Lowering *lowering, const Ir *ir);
const Ir *ir_member(Lowering *lowering, Sort sort, const Ir *owner, Member member);
const Ir *ir_item(Lowering *lowering, Sort sort, const Ir *array, const Ir *index);

bool ir_is_constant(const Ir *ir);
bool ir_is_truth(const Ir *ir, bool truth);
/* A name or a constant: free to repeat. */
bool ir_is_simple(const Ir *ir);
bool ir_is_unsigned(const Ir *ir);

/* lower_block.c: variables and statements. */

const Ir *variable_new(Lowering *lowering, Sort sort, const char *hint);
Statement *statement_add(Lowering *lowering, StatementKind kind, const Ir *target, const Ir *value);
/* A variable that starts with this value, which may be NULL. */
const Ir *declare(Lowering *lowering, Sort sort, const char *hint, const Ir *value);
/* A pointer to new dice. */
const Ir *declare_dice(Lowering *lowering, const char *hint);
void assign(Lowering *lowering, const Ir *target, const Ir *value);
/* Later statements run only if the test, which may be NULL, holds. The caller restores the block.
 */
void within(Lowering *lowering, const Ir *test);
/* Runs a call if `test` allows. Its arguments from `first` to `end` are pointers that it writes to.
 */
void run_call(Lowering *lowering, const Ir *test, const Ir *call, size_t first, size_t end);
void copy_dice(Lowering *lowering, const Ir *test, const Ir *to, const Ir *from);
/* Evaluates an operand here, into variables. */
Operand hold(Lowering *lowering, Operand operand, const char *hint);
const Ir *hold_value(Lowering *lowering, const Ir *value, const char *hint);
/* The same, if it is too long to read as part of another. */
Operand hold_if_long(Lowering *lowering, Operand operand);
/* Makes its rolls, though its value is not wanted. */
void discard(Lowering *lowering, Operand operand);
/* Variables for a held value whose parts have these ranges, and a way to set them all. */
Operand slot_new(Lowering *lowering, const Type *type, const Range *ranges, const char *hint);
void slot_store(Lowering *lowering, Operand slot, const Type *type, Operand value);

/* lower_live.c */

/* Drops what is unused, and notes which variables are read and which fns are called. */
void prune(Arena *arena, IrFunction *function);

/* lower_data.c: each takes operands that are known to be present. */

Spot spot_within(Lowering *lowering, const Spot *list, const Ir *index);
Irs spot_arguments(Lowering *lowering, const Spot *spot);
const Ir *spot_call(Lowering *lowering, const Spot *spot, Routine routine, Sort sort);
/* A scalar or flags is read, as `sort`; anything else stays where it is. */
Operand spot_read(Lowering *lowering, Spot spot, Sort sort);
/* A record's parts, read from its table if it is there. */
Operand as_parts(Lowering *lowering, Operand record, const Node *node);
Operand lower_field(Lowering *lowering, const Node *node, Operand owner);
/* `guard` holds when the keys are there. */
Operand lower_lookup(Lowering *lowering, const Node *node, const Operand *keys, const Ir *guard);
const Ir *position_of(Lowering *lowering, const Ir *member);
/* One of these values of a held type. `index` is NULL if there is only one. */
Operand value_among(Lowering *lowering, const Type *type, const Value *values, size_t count,
                    const Ir *index);
/* Here the operands may be absent. */
Operand lower_tabulated(Lowering *lowering, const Node *node, const Operand *args);

/* lower_operation.c */

Operator comparison_of(Op op);
/* Whether `a` lies in low..high, without a comparison that its range decides. */
const Ir *lower_between(Lowering *lowering, const Ir *a, const Range *range, int64_t low,
                        int64_t high);
Operand lower_operation(Lowering *lowering, const Node *node);

/* lower_numbers.c */

/* On operands that are present when `guard` holds. */
const Ir *lower_arithmetic(Lowering *lowering, const Node *node, const Ir *const *args,
                           const Ir *guard);
/* The node, with x * 15 / 10 as x * 3 / 2. */
const Node *in_lowest_terms(Lowering *lowering, const Node *node);

/* lower_calls.c: rolls, dice, and calls of other formulas. */

const Ir *roll_between(Lowering *lowering, const Ir *low, const Ir *high);
const Ir *lower_dice(Lowering *lowering, const Node *node, const Operand *args, const Ir *guard);
/* How an inner function takes a part of a parameter. */
Sort sort_inner(const Type *type);
/* `nodes` are the arguments', or NULL if they are known to fit. */
Operand call_inner(Lowering *lowering, const Fn *fn, const Operand *args, Node *const *nodes,
                   const Ir *guard);
Operand lower_call(Lowering *lowering, const Node *node, const Operand *args, const Ir *guard);

/* lower_lists.c */

/* What a loop does with each item. It may leave the lowering within any block. */
typedef struct Visitor {
    void (*visit)(Lowering *lowering, const struct Visitor *visitor, Operand item);
    const Node *node;
    const Ir *done; /* ends the loop after a turn; or NULL */
    Operand result, other;
    const struct Visitor *next;
} Visitor;

/* A list's `present` and its `list`. */
Operand open_list(Lowering *lowering, const Node *node);
/* `loop` is the one that binds the items, or NULL. */
void visit_items(Lowering *lowering, Operand list, const Node *loop, const Visitor *visitor);
/* Binds the item, and goes within the loop's condition. Gives the body's value, within its
   presence; returns false if there never is one. */
bool begin_turn(Lowering *lowering, const Node *loop, Operand item, Operand *body);
bool has_items(const Sequence *sequence);
Operand item_at(Lowering *lowering, const Sequence *sequence, const Ir *index);
/* Opens a loop from `from` to `to`, leaving the lowering within it. Returns its index. */
const Ir *begin_loop(Lowering *lowering, const Sequence *sequence, const char *hint);
/* The part of a sequence that can pass the loop's condition. */
Sequence searched(Lowering *lowering, const Sequence *sequence, const Node *loop);
/* For a node of a list's or a range's type that makes one. */
Operand lower_list(Lowering *lowering, const Node *node);
Operand as_array(Lowering *lowering, Operand list, const Node *node);
Operand as_flags(Lowering *lowering, Operand list);
const Ir *has_flag(Lowering *lowering, const Ir *flags, const Ir *member);

/* lower_loops.c: what draws one value from a list. */

Operand lower_reducer(Lowering *lowering, const Node *node);
Operand lower_item(Lowering *lowering, const Node *node);
Operand lower_first(Lowering *lowering, const Node *node);
Operand lower_fold(Lowering *lowering, const Node *node);
Operand lower_pick(Lowering *lowering, const Node *node);

/* lower_flow.c */

/* Whether it has one value, though it may also be absent. */
bool node_is_constant(const Node *node);
/* Like hold, and for each part of a record too. */
Operand hold_named(Lowering *lowering, Operand operand, const Type *type, Str name);
/* What stands for a node that never has a value. */
Operand operand_nothing(Lowering *lowering, const Node *node);
void lower_definition(Lowering *lowering, const Node *let);
Operand lower_node(Lowering *lowering, const Node *node);
/* The same where a held type is wanted: a list as flags, a record in its parts. */
Operand lower_as(Lowering *lowering, const Node *node, const Type *type);

#endif
