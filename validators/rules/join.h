/* Joins. A loop that keeps only the items whose fields equal some values from outside it goes
   through an index of its list, so that a check that does so for every row stays linear. */
#ifndef RULES_JOIN_H
#define RULES_JOIN_H

#include "validators/rules/eval.h"

/* Gives each such loop within a typed expression its `join`. */
void plan_joins(Arena *arena, Expr *expr);

/* The items of `list` that may matter to the loop, in their order; or a bad value. */
Value join_candidates(Eval *eval, const Expr *loop, Value list, Value *frame);

#endif
