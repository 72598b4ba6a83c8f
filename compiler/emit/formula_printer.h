/* What the parts that print lowered formulas as C share. */
#ifndef EMIT_FORMULA_PRINTER_H
#define EMIT_FORMULA_PRINTER_H

#include "compiler/emit/formula.h"
#include "compiler/lower/formula.h"

/* One game's formulas. */
typedef struct Formulas {
    Emitter *emitter;
    Prover *prover; /* while some are being written */
    Map statics;    /* their names, by their text */
    Map inners;     /* by Fn, the name of the function that other formulas call */
    Map privates;   /* by Fn, the same for engines */
    /* The names of those that the fn being written takes and gives; the first are by Type. */
    Map taken_structs;
    const char *given_struct;
    Map named_structs; /* the structs that the header has, by the type's name */
    Map members;       /* by Field, its names in a struct */
} Formulas;

/* One function. */
typedef struct Printer {
    Formulas *formulas;
    Emitter *emitter;
    Arena *arena;
    Str owner; /* after which its arrays are named */
    const IrFunction *function;
    const char **names; /* by Variable.number */
    Map taken;
} Printer;

/* A key for a Map that stays valid. */
Str pointer_key(Arena *arena, const void *pointer);

/* formula_function.c */

Printer printer_begin(Formulas *formulas, Str owner, const IrFunction *function);
const char *variable_name(Printer *printer, const Variable *variable);
const char *sort_name(Formulas *formulas, Sort sort);
/* "int32_t game_hit(rulec_rng *rng, int32_t level)", with the names of `parameters` or of `shown`.
 */
const char *signature_text(Printer *printer, const char *name, Variables names);
/* Writes `(void)name;` for each parameter that the function does not read. */
void print_unused(Printer *printer, Buf *out, Variables names);
/* Into the source, after whatever static things it needs. `source` is shown above it, if not NULL.
 */
void print_function(Printer *printer, const Fn *source, const char *storage, const char *name);

/* formula_code.c */

const char *ir_text(Printer *printer, const Ir *ir);
/* The same, fit to follow a unary operator. */
const char *operand_text(Printer *printer, const Ir *ir);

/* formula_statics.c: each writes its definition into the source, the first time. */

const char *helper_name(Printer *printer, const Ir *call);
const char *constants_name(Printer *printer, const Constants *constants);

/* formula_records.c */

/* Writes the structs that a fn takes and gives into the header. Returns a name that one of them
   needs and cannot have, or NULL. */
const char *declare_structs(Formulas *formulas, const Proof *proof);
const char *member_name(Formulas *formulas, const Field *field, bool of_presence);

/* formula_left_out.c */

/* Why a fn has no C, unless it is only for its names; else NULL. */
const Message *reason_left_out(Formulas *formulas, const Fn *fn);
void note_fn_left_out(Emitter *emitter, const Fn *fn, const Message *reason);
void note_consts_left_out(Emitter *emitter);

#endif
