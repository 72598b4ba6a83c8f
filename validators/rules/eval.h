/* The evaluator: the reference for what every expression means. It never rolls. */
#ifndef RULES_EVAL_H
#define RULES_EVAL_H

#include "validators/rules/program.h"

/* Why an evaluation gave a bad value, when the cause is not already reported. */
typedef struct Fault {
    const Message *reason; /* NULL when there is none */
    Span span;
    Rule rule;    /* evaluation-failed, unknown-ref or limit-exceeded */
    bool missing; /* a look-up found nothing, which `has` and `??` forgive */
    Span cause;   /* the value that could not be used, if it has a place of its own */
    Str suggestion;
} Fault;

enum { PLAIN_TEXT_CACHE = 4 };

typedef struct Eval {
    Worker *worker;
    const Program *program;
    Arena *arena; /* holds results; the worker's scratch unless the caller changes it */
    Fault fault;  /* the first one */
    uint64_t steps, items;
    int odds_depth; /* how deep the odds that asked for this are nested */
    /* While `suggesting`, an `in` that fails on text leaves the nearest candidate here. */
    bool suggesting;
    Suggestion suggestion;
    Value misspelt;
    const Table *missed_in; /* a table with lost keys, on which an `in` has failed */
    struct {
        Value html, plain;
    } plain_texts[PLAIN_TEXT_CACHE];
    size_t plain_text_count;
} Eval;

/* Absent because an optional table has no file, rather than because a row leaves a field out. */
static inline bool lacks_table(const Value *value) {
    return value->kind == VALUE_ABSENT && value->len == 1;
}

/* Begin again after rewinding the arena, and to get a fresh allowance of steps. */
Eval eval_begin(Worker *worker, const Program *program);

/* Each of these gives an absent value when it depends on one, and a bad value when it depends on
   one or sets the fault. `frame` has the slot_count values of the enclosing Fn. */
Value eval_expr(Eval *eval, const Expr *expr, Value *frame);
/* Clamps numbers to their parameters' bounds. */
Value eval_call(Eval *eval, const Fn *fn, const Value *args);
/* A strict operation on the values of its arguments. */
Value eval_apply(Eval *eval, const Expr *expr, const Value *args);

/* The list that a `for` goes through, given its first argument. */
Value eval_sequence(Eval *eval, const Expr *sequence, Value *frame);

/* The same for a loop, less the items that an index shows it would pass over. */
Value eval_candidates(Eval *eval, const Expr *loop, Value *frame);

/* What a `pick` chooses between: the items with a weight above zero. */
typedef struct Choices {
    Values items;
    VEC(int64_t) weights;
    int64_t total;
} Choices;
/* Adds an item to them if the `pick` keeps it. False where the evaluator would give a bad value. */
bool eval_choice(Eval *eval, const Expr *pick, Value item, Value *frame, Choices *choices);

/* A value as a parameter of this type takes it: numbers clamped, and flags in their order. */
Value eval_clamped(Eval *eval, const Type *type, Value value);
/* What `fn` gives when its body gives this. Leaving the declared result's bounds is a fault. */
Value eval_result(Eval *eval, const Fn *fn, Value value);

/* A frame for `fn` in the evaluator's arena, its parameters filled from `args` and clamped. */
Value *eval_frame(Eval *eval, const Fn *fn, const Value *args);

/* Sets the fault, unless there is one, and returns a bad value. */
Value eval_fail(Eval *eval, Span span, Message reason);
/* The same for a limit. */
Value eval_exceed(Eval *eval, Span span, Message reason);
/* Turns the fault into a finding and clears it. NULL when there is none. */
Finding *eval_report(Eval *eval);

/* A value as messages show it: a row as its key, a formula as its cell, a list with commas. */
Str value_show(Arena *arena, const Value *value);

#endif
