/* Proves formulas safe, and says what is known at each step so that they can be compiled. */
#ifndef PROVE_PROVE_H
#define PROVE_PROVE_H

#include "compiler/prove/range.h"

enum { LIMIT_COMBINATIONS = 65536 };

/* An expression that the evaluator worked out for every combination of its inputs. */
typedef struct Tabulation {
    /* Places among the node's arguments. Each input runs through its range from end to end, then is
       absent if it may be; the last one varies fastest. */
    VEC(size_t) inputs;
    Value *results; /* bad for a combination that cannot arise */
    size_t count;
} Tabulation;

/* What is known of a list. Those of its items that C sees are never absent. */
typedef struct Items {
    Range range;
    Interval count;
    const Values *contents; /* every value that an item can have, for data other than scalars */
    bool are_places;        /* it lies in a table */
} Items;

/* A loop's condition starts with `key op bound`, and the keys are in order, so the items that pass
   it lie together. */
typedef struct Search {
    const struct Node *key, *bound;
    Op op;
    bool descends;
} Search;

/* An expression where it stands. Its arguments are the Expr's, with these exceptions:
   - One that never runs is NULL.
   - A tabulated node has its inputs, and whatever else rolls on the way to them.
   - The definition of an OP_LET is NULL when each use of the name works it out anew.
   The prover spells some expressions in simpler ones, which then have an Expr of its making. */
typedef struct Node {
    const Expr *expr;
    Range range;
    const Range *parts; /* of a record that variables can hold: see parts_of */
    Items items;        /* of a list or a range */
    VEC(struct Node *) args;
    /* That an OP_LOCAL reads, or that an OP_LET or a loop binds. The parameters come first. */
    size_t variable;
    size_t index;       /* the variable of the item's index, if `is_indexed` */
    size_t accumulator; /* the variable of an OP_FOLD's running value */
    const Range
        *running;     /* each part of an OP_FOLD's running value; the total of a sum or a pick */
    Interval gain;    /* what an OP_FOLD of a number can add to its start */
    const Part *part; /* for an OP_LOCAL that reads just this part of a record, and its number */
    size_t part_number;
    bool is_place; /* a record, a list or a cell that stays in its table, and is read from there */
    bool is_indexed; /* a loop whose items stay in their table */
    bool in_array;   /* a list that is worked out whole before it is used */
    const Search *search;
    const Tabulation *tabulation;
    struct Term *term; /* the prover's own */
} Node;

typedef struct Proof {
    const Fn *fn;
    Range result;
    const Range *parts; /* of a result that is a record */
    Findings findings;  /* not reported for a fn with records, which they only keep out of C */
    const Node *body;   /* only from a prover that keeps them, and NULL if the formula cannot run */
    size_t variable_count;
    bool is_loose; /* its ranges are wider than a slower proof would make them */
} Proof;

typedef struct Prover Prover;

Prover *prover_new(Worker *worker, const Program *program, bool keeps_nodes);
void prover_free(Prover *prover);

/* What an argument of this type, which is no record, is brought into. */
Range argument_range(const Type *type);
/* The range of each of a held value's parts. */
const Range *node_parts(const Node *node);
/* Whether the operation itself rolls, whatever its arguments do. */
bool op_rolls(const Expr *expr);

/* Each reports what it cannot prove, once. Cells of one column with one text share a proof. */
const Proof *prove_fn(Prover *prover, const Fn *fn);
const Proof *prove_cell(Prover *prover, const Type *column, const Fn *cell);

/* Proves every compiled fn, engine's formula and formula cell of a validated game. */
void prove_formulas(Worker *worker, Program *program);

#endif
