/* Exact odds: the distribution of any expression that rolls. */
#ifndef ODDS_ODDS_H
#define ODDS_ODDS_H

#include "compiler/odds/distribution.h"

/* For the caller to release; its values are in the evaluator's arena, which it rewinds as it goes
   and so must not be the worker's lasting one. NULL where the evaluator would give a bad value for
   some outcome. Any thread may call it. */
Distribution *odds_of(Eval *eval, const Expr *expr, Value *frame);

/* The program's OddsHook: the value of an OP_MEAN or an OP_CHANCE. */
Value odds_eval(Eval *eval, const Expr *expr, Value *frame);

#endif
