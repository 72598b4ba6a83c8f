/* Exact fractions: the values of `mean` and `chance`, and arithmetic beside them. */
#ifndef RULES_EXACT_H
#define RULES_EXACT_H

#include "validators/rules/eval.h"

/* OP_EXACT, OP_NEGATE, OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_ABS and OP_FLOOR, on known
   arguments. The result lives in the evaluator's arena. */
Value exact_apply(Eval *eval, const Expr *expr, const Value *args);
int exact_compare(const Value *a, const Value *b);
/* "3", or "22/5 (4.4)". */
const char *exact_text(Arena *arena, const Value *value);

#endif
