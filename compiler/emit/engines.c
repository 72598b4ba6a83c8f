#include "compiler/emit/engines.h"

#include "compiler/emit/engine_writer.h"
#include "validators/base/messages/engines.h"

static void emit_saved_ids(EngineWriter *writer) {
    engine_fingerprint(writer, SAVED_MEANING,
                       "For rulec_save and rulec_load: it changes when an id's meaning does.");
}

static const struct {
    const char *headers[2];
    const char *public_words[3];
    void (*emit)(EngineWriter *writer);
} emitters[ENGINE_COUNT] = {
    [ENGINE_STATES] = {{"rulec_save.h", "rulec_states.h"}, {NULL}, emit_states},
    [ENGINE_CRIT_RATES] = {{"rulec_crit.h"}, {"roll"}, emit_crit_rates},
    [ENGINE_CRIT_EFFECTS] = {{"rulec_crit.h"}, {"roll"}, emit_crit_effects},
    [ENGINE_ROLL_TABLE] = {{"rulec_roll.h"}, {"at", "roll"}, emit_roll_table},
    [ENGINE_TYPE_CHART] = {{"rulec_damage.h"}, {"scale"}, emit_type_chart},
    [ENGINE_SAVED_IDS] = {{"rulec_save.h"}, {"FINGERPRINT"}, emit_saved_ids},
};

static void claim_binding(Emitter *emitter, const EngineData *data) {
    Strs words = data->states ? states_words(emitter->arena, data) : (Strs){0};
    for (const char *const *word = emitters[data->engine->kind].public_words; *word; word++)
        PUSH(emitter->arena, words, str_of(*word));
    EACH (word, words)
        claim_c_name(emitter, engine_name(emitter, data->table, *word), data->binding->span,
                     SAY(engine_c_name, *word, data->engine->name));
}

void claim_engines(Emitter *emitter) {
    EACH (table, emitter->program->tables)
        EACH (binding, (*table)->bindings)
            if (binding->data)
                claim_binding(emitter, binding->data);
}

static void emit_binding(Emitter *emitter, const EngineData *data) {
    EngineKind kind = data->engine->kind;
    Str title = str_of(format(emitter->arena, "%.*s, as the engine %s runs it",
                              STR_ARG(data->table->name), data->engine->name));
    for (size_t i = 0; i < COUNT_OF(emitters[kind].headers) && emitters[kind].headers[i]; i++)
        emit_include(emitter, emitters[kind].headers[i]);
    buf_putc(&emitter->header, '\n');
    emit_comment(emitter, &emitter->header, 0, title, data->binding->span);
    buf_putc(&emitter->header, '\n');
    emitters[kind].emit(&(EngineWriter){.emitter = emitter, .data = data});
}

void emit_engines(Emitter *emitter) {
    include_states_engine(emitter);
    EACH (table, emitter->program->tables)
        EACH (binding, (*table)->bindings)
            if (emitters[binding->data->engine->kind].emit)
                emit_binding(emitter, binding->data);
}
