/* Formulas as C functions. */
#ifndef EMIT_FORMULA_H
#define EMIT_FORMULA_H

#include "compiler/emit/emit.h"
#include "compiler/prove/prove.h"

/* Claims the name of each compiled fn, and of its scales. */
void claim_formulas(Emitter *emitter);
/* Writes each compiled fn and formula column, after the tables. They have been proved. */
void emit_formulas(Emitter *emitter);

#endif
