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

/* An expression where it stands. Its arguments are the Expr's, with these exceptions:
   - One that never runs is NULL.
   - A tabulated node has its inputs, and whatever else rolls on the way to them.
   - The definition of an OP_LET is NULL when only tabulated nodes use it.
   A field that is no scalar, such as a record, stands for the row that holds it. */
typedef struct Node {
    const Expr *expr;
    Range range;
    VEC(struct Node *) args;
    size_t variable;    /* of OP_LOCAL and OP_LET; the parameters come first */
    const Field *field; /* that it reads, or that its name stands for */
    const Tabulation *tabulation;
    struct Term *term; /* the prover's own */
} Node;

typedef struct Proof {
    const Fn *fn;
    Range result;
    Findings findings;
    const Node *body; /* only from a prover that keeps them, and NULL if the formula cannot run */
    size_t variable_count;
} Proof;

typedef struct Prover Prover;

Prover *prover_new(Worker *worker, const Program *program, bool keeps_nodes);
void prover_free(Prover *prover);

/* Whether its parameters and result are all scalars. Other fns serve checks only. */
bool fn_is_compiled(const Fn *fn);
/* The first that C cannot pass, or NULL. */
const Param *uncompiled_param(const Params *params);
/* What an argument is brought into. */
Range param_range(const Param *param);

/* Whether the operation itself rolls, whatever its arguments do. */
bool op_rolls(const Expr *expr);

/* Each reports what it cannot prove, once. Cells of one column with one text share a proof. */
const Proof *prove_fn(Prover *prover, const Fn *fn);
const Proof *prove_cell(Prover *prover, const Type *column, const Fn *cell);

/* Proves every compiled fn and formula cell of a validated game. */
void prove_formulas(Worker *worker, Program *program);

#endif
