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
    Arena arena;  /* plans and memos; values are in the evaluator's */
    Map plans[2]; /* by `forgiving`, then by the address of their function */
    Memo *memos, *dice;
    size_t memo_bytes;
    bool forgiving; /* under `has` or `??`, where a failed look-up is a missed outcome */
} Solver;

/* One function's body, being worked out with the names in `frame` fixed. */
typedef struct OddsScope {
    Solver *solver;
    Plan *plan;
    Value *frame;
} OddsScope;

static inline Budget budget_at(const OddsScope *scope, const Node *node) {
    return (Budget){scope->solver->eval, node->expr->span};
}

/* solve.c */
Distribution *solve(const OddsScope *scope, Node *node);
/* Turns a failed look-up into a missed value, where that is forgiven. */
Value forgiven(const Solver *solver, Value value);
/* Gives back the values made since the mark, if that is safe. */
void drop_values(Eval *eval, ArenaMark mark, uint64_t items);

/* memo.c */
/* A list that is equal for two frames only if they give the node one distribution. */
Value node_key(const OddsScope *scope, Node *node);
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
    const OddsScope *scope;
    Node *node;
    Sequel *sequel;
    const void *context;
    bool sees_missed; /* else a missed value is the outcome, and has no sequel */
};
double combinations(Distribution *const *parts, size_t count);
/* Goes through every combination of independent parts. It takes over their shares, and gives NULL
   if one is NULL. */
Distribution *join_parts(Join join, Distribution **parts, size_t count);
/* Fills `parts`; after the first that is NULL, the rest are too. */
void solve_each(const OddsScope *scope, Node *const *nodes, size_t count, Distribution **parts);
void release_each(Distribution **parts, size_t count);

/* loops.c */
/* What a loop goes through, for one outcome of its first argument. */
typedef struct Items {
    const Value *list; /* or NULL, for the numbers from `low` */
    int64_t low;
    uint64_t count;
} Items;
typedef Distribution *LoopRun(const OddsScope *scope, Node *loop, Items items, const void *context);
/* Mixes what `run` gives over those outcomes. */
Distribution *over_items(const OddsScope *scope, Node *loop, LoopRun *run, const void *context);
/* The loop's body for the item at this position, absent where the turn is skipped. */
Distribution *solve_turn(const OddsScope *scope, Node *loop, Items items, uint64_t position);
Distribution *solve_fold(const OddsScope *scope, Node *loop);
Distribution *solve_first(const OddsScope *scope, Node *loop);
Distribution *solve_pick(const OddsScope *scope, Node *loop);

/* keep.c */
/* Whether this is a `highest` or a `lowest` of numbers that are rolled one by one. */
bool keeps_from_pool(const Node *node);
/* Of such a node, or with `sum` of the sum of what it keeps. */
Distribution *solve_keep(const OddsScope *scope, Node *keep, Node *sum);

/* lets.c, lists.c and calls.c */
Distribution *solve_lets(const OddsScope *scope, Node *let);
Distribution *solve_for(const OddsScope *scope, Node *loop);
Distribution *solve_list(const OddsScope *scope, Node *list);
Distribution *solve_call(const OddsScope *scope, Node *call);

#endif
