/* Runs a formula step by step, with rolls, which the evaluator never makes. At each step it checks
   what the prover said of that expression. */
#ifndef FORMULAS_REFERENCE_H
#define FORMULAS_REFERENCE_H

#include "compiler/prove/prove.h"
#include "validators/rules/eval.h"

typedef struct Reference {
    Arena *arena;
    Eval eval;
    rulec_rng dealer; /* makes the formulas' rolls */
    Map nodes;        /* by Expr */
} Reference;

/* Prints the place and exits. */
_Noreturn void reference_fail(const Reference *reference, Span span, const char *what,
                              int64_t value);
/* Has each run check the ranges of this proof. */
void reference_watch(Reference *reference, const Proof *proof);
/* Fails unless it gives a value. */
Value reference_call(Reference *reference, const Fn *fn, const Value *args);

#endif
