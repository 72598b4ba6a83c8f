/* What the engines' emitters share: C templates that speak of one bound table. */
#ifndef EMIT_ENGINE_WRITER_H
#define EMIT_ENGINE_WRITER_H

#include "compiler/emit/emit.h"
#include "validators/engines/engines.h"

typedef struct EngineWriter {
    Emitter *emitter;
    const EngineData *data;
    Map privates; /* from a template's word to its C name */
} EngineWriter;

/* The table's public name for a word; for one in capitals, its constant. */
const char *engine_name(Emitter *emitter, const Table *table, Str word);

/* In a template, `$word` is the table's public name for that word, as in game_moves_count,
   `$WORD` its constant, and   `@word` a private one. Users' text must not be part of a template,
   but C names may. */
void engine_write(EngineWriter *writer, Buf *out, const char *template);

/* Declares a function under its comment and defines it. The last two are templates. */
void engine_function(EngineWriter *writer, const char *comment, const char *signature,
                     const char *body);

/* A comment in the source that says which row an initialiser comes from. */
void engine_row_comment(EngineWriter *writer, size_t row);
/* Members of an enum as a C expression of their bits. */
const char *engine_set(EngineWriter *writer, Values members);
const char *engine_ratio(EngineWriter *writer, rulec_ratio ratio);
/* Defines `$FINGERPRINT`, of each row's value for a role, or else of its key. */
#define BY_KEY SIZE_MAX
void engine_fingerprint(EngineWriter *writer, size_t meaning, const char *comment);

/* The words of the public names that a table of states has. */
Strs states_words(Arena *arena, const EngineData *data);
/* Includes the state engine, with the parts that the game's tables use. */
void include_states_engine(Emitter *emitter);
void emit_states(EngineWriter *engine);
void emit_crit_rates(EngineWriter *writer);
void emit_crit_effects(EngineWriter *writer);
void emit_roll_table(EngineWriter *writer);
void emit_type_chart(EngineWriter *writer);

#endif
