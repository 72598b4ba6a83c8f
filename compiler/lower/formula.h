/* Turns proved formulas into functions of typed statements. */
#ifndef LOWER_FORMULA_H
#define LOWER_FORMULA_H

#include "compiler/lower/ir.h"
#include "compiler/prove/prove.h"

typedef enum FunctionEntry {
    /* It checks ids and clamps numbers. A record comes and goes by pointer. */
    ENTRY_PUBLIC,
    /* The same, but it leaves the work to the inner function. */
    ENTRY_WRAPPER,
    /* For other formulas, which have checked what they pass. Each part of a record is a parameter.
     */
    ENTRY_INNER,
} FunctionEntry;

/* `prover` keeps nodes, and finds no fault in what is lowered. */
IrFunction lower_fn(Arena *arena, Prover *prover, const Fn *fn, FunctionEntry entry);
IrFunction lower_cell(Arena *arena, Prover *prover, const Type *column, const Proof *cell,
                      Sort result);
/* The parameters of a column's own function, with no body: after the generator, the row's id and
   `depth` indexes. */
IrFunction lower_column(Arena *arena, const Table *table, size_t depth, const Type *column,
                        Sort result);

/* How callers pass or get a value that is no record; dice as themselves, not by pointer. A number's
   sort holds `range`, or its type's bounds if that is NULL. */
Sort sort_passed(const Type *type, const Range *range);
/* The same for one part of a fn's result. */
Sort sort_of_result(const Proof *proof, const Part *part, size_t number);

#endif
