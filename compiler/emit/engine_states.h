/* What the files that print a table of states share. All their texts are engine_write's templates.
 */
#ifndef EMIT_ENGINE_STATES_H
#define EMIT_ENGINE_STATES_H

#include "compiler/emit/engine_writer.h"
#include "validators/engines/states.h"

typedef struct StatesWriter {
    EngineWriter *engine;
    Arena *arena;
    const States *states;
} StatesWriter;

/* How the code for one held state names what it works on. */
typedef struct StateTerms {
    const char *id, *at;
    const char *held;   /* then a field's name */
    const char *holder; /* likewise */
    const char *rng;
    const char *stacks_of; /* then an id and `)` */
} StateTerms;

/* engine_states_code.c */
StateTerms terms_for(const StatesWriter *writer, size_t row);
const char *amount_text(const StatesWriter *writer, StateTerms terms, const Amount *amount);
/* Statements under a condition, which may be empty. */
const char *code_if(const StatesWriter *writer, const char *condition, const char *statements);
void add_indented(Buf *out, const char *statements);
/* A `switch` with a case for each different text. `bodies` has one for each state, or NULL. */
const char *code_by_state(const StatesWriter *writer, const char *id, const char *const *bodies);
/* Runs each state's text for each application held for which `also` is true too. */
const char *code_for_held(const StatesWriter *writer, const char *const *bodies, const char *also);
/* One place's part of that. `guard`, which may be empty, is tested before the stacks. */
const char *code_for_place(const StatesWriter *writer, size_t row, const char *guard,
                           const char *body);

/* engine_states_steps.c */
/* The statements of every step; for a list, of those on the variable `clock`. */
const char *steps_text(const StatesWriter *writer);
void write_modify(const StatesWriter *writer);
void write_defaults(const StatesWriter *writer);

/* engine_states_api.c */
void write_states_functions(const StatesWriter *writer);

#endif
