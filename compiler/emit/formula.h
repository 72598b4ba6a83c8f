/* Formulas as C functions. */
#ifndef EMIT_FORMULA_H
#define EMIT_FORMULA_H

#include "compiler/emit/emit.h"
#include "compiler/prove/prove.h"

/* Claims the name of each compiled fn without records, and of its scales. */
void claim_formulas(Emitter *emitter);
/* Writes each compiled fn and formula column, after the tables. They have been proved. */
void emit_formulas(Emitter *emitter);

/* After emit_formulas, for a proved Fn without records that no `fn` declares: writes it once, as a
   static function with a public one's parameters, and gives its name. */
const char *emit_private_fn(Emitter *emitter, const Fn *fn);

#endif
