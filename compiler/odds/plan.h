/* An expression rearranged so that few values matter at a time. Each `let` moves down to the
   smallest part that holds all its uses; what two parts do not share is then independent. */
#ifndef ODDS_PLAN_H
#define ODDS_PLAN_H

#include "compiler/odds/distribution.h"

typedef struct Node Node;
typedef VEC(Node *) Nodes;

struct Node {
    const Expr *expr; /* the same as this node, for the evaluator */
    Nodes args;       /* none for a closed expression */
    bool rolls;
    uint64_t *uses;      /* a bit for each slot that it reads and does not bind */
    bool unordered;      /* a list whose order nothing can see */
    const Expr *reducer; /* then, the `sum`, `len` or the like that alone sees it, or NULL */
    Distribution *given; /* in place of an expression */
    bool may_repeat;     /* it can be reached again with the same inputs */

    const Node *anchor; /* of a `let`: the part that it could not move into */
    bool changed;
    bool has_inputs;
    Nodes inputs;
    struct Memo *memo; /* the solver's */
};

typedef struct Plan {
    Arena *arena;
    size_t words, size; /* of each `uses`; in nodes */
    Node *root;
} Plan;

/* `given`, which may be NULL, has an entry for each of the first `given_count` slots. Where one is
   not NULL, the plan draws that slot from it as if by a `let`. `forgiving` says that the whole lies
   under `has` or `??`. */
Plan *plan_new(Arena *arena, const Expr *expr, Distribution *const *given, size_t given_count,
               bool forgiving);

bool node_uses(const Node *node, size_t slot);

/* Expressions that do not roll, whose values settle the node's distribution: its largest parts that
   depend only on names from outside it. */
Nodes node_inputs(Plan *plan, Node *node);

#endif
