/* What the files that walk a plan share. A function that gives a distribution gives its caller a
   share to release, or NULL where the evaluator would give a bad value. */
#ifndef ODDS_SOLVER_H
#define ODDS_SOLVER_H

#include "compiler/odds/mixer.h"
#include "compiler/odds/plan.h"

/* Distributions already worked out, by the values that they depend on. */
typedef struct Memo {
    ValueSet keys;
    VEC(Distribution *) results; /* NULL where there is none */
    struct Memo *next;
} Memo;

typedef struct Solver {
    Eval *eval;
    Arena arena; /* plans and memos; values are in the evaluator's */
    Map plans;   /* by the address of their function */
    Memo *memos, *dice;
    size_t memo_bytes;
    bool forgiving; /* under `has` or `??`, where a failed look-up is an absent outcome */
} Solver;

/* One function's body, being worked out with the names in `frame` fixed. */
typedef struct Scope {
    Solver *solver;
    Plan *plan;
    Value *frame;
} Scope;

static inline Budget budget_at(const Scope *scope, const Node *node) {
    return (Budget){scope->solver->eval, node->expr->span};
}

/* solve.c */
Distribution *solve(const Scope *scope, Node *node);
/* Turns a failed look-up into an absent value, where that is forgiven. */
Value forgiven(const Solver *solver, Value value);
/* Gives back the values made since the mark, if that is safe. */
void drop_values(Eval *eval, ArenaMark mark, uint64_t items);

/* memo.c */
/* A list that is equal for two frames only if they give the node one distribution. */
Value node_key(const Scope *scope, Node *node);
Memo *memo_new(Solver *solver);
/* The key's place in the memo, or NOT_FOUND when the memos are full. */
int64_t memo_place(Solver *solver, Memo *memo, const Value *key);
void memo_keep(Solver *solver, Memo *memo, int64_t place, Distribution *result);
void memos_free(Solver *solver);

/* join.c */
typedef struct Join Join;
/* What follows from one value of each part: a distribution, or else NULL and *certain, which starts
   out bad. */
typedef Distribution *Sequel(const Join *join, const Value *values, Value *certain);
struct Join {
    const Scope *scope;
    Node *node;
    Sequel *sequel;
};
double combinations(Distribution *const *parts, size_t count);
/* Goes through every combination of independent parts. It takes over their shares, and gives NULL
   if one is NULL. */
Distribution *join_parts(Join join, Distribution **parts, size_t count);
/* Fills `parts`; after the first that is NULL, the rest are too. */
void solve_each(const Scope *scope, Node *const *nodes, size_t count, Distribution **parts);
void release_each(Distribution **parts, size_t count);

/* lets.c, lists.c and calls.c */
Distribution *solve_lets(const Scope *scope, Node *let);
Distribution *solve_for(const Scope *scope, Node *loop);
Distribution *solve_list(const Scope *scope, Node *list);
Distribution *solve_call(const Scope *scope, Node *call);

#endif
