/* The C for tables that are bound to engines: const rules, and thin functions on the runtime. */
#ifndef EMIT_ENGINES_H
#define EMIT_ENGINES_H

#include "compiler/emit/emit.h"

void claim_engines(Emitter *emitter);
/* After the formulas, which the states' functions call. */
void emit_engines(Emitter *emitter);

#endif
