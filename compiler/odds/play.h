/* The exact odds of states: what `play` gives. */
#ifndef ODDS_PLAY_H
#define ODDS_PLAY_H

#include "compiler/odds/solver.h"

/* `node` is the `play`, or one field of it, which is far cheaper than the whole record. */
Distribution *solve_play(const OddsScope *scope, Node *node, const Node *play);

/* The mean of one field of a `play` without `rounds`, which is exact even where the states may last
   any time. False where the distribution serves as well. */
bool play_mean(Eval *eval, const Expr *field, Value *frame, Arena *arena, Value *mean);

#endif
