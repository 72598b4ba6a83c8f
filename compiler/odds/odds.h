/* Exact odds: the distribution of any expression that rolls. */
#ifndef ODDS_ODDS_H
#define ODDS_ODDS_H

#include "validators/rules/eval.h"

/* The program's OddsHook: the value of an OP_MEAN or an OP_CHANCE. Any thread may call it. */
Value odds_eval(Eval *eval, const Expr *expr, Value *frame);

#endif
