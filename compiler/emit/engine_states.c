/* Tables of states. */
#include <inttypes.h>

#include "compiler/emit/engine_writer.h"
#include "compiler/prove/prove.h"
#include "runtime/rulec_states_engine.h"

typedef enum Form { NUMBER, TRUTH, SET, MEMBER, HELD_BY } Form;

/* The roles of rulec_state_rule in order, up to its modifiers. C++ allows no designators. */
static const struct {
    size_t role;
    Form form;
} fields[] = {
    {STATE_MAX_STACKS, NUMBER},
    {STATE_FADE, NUMBER},
    {STATE_FADE_DELAY, NUMBER},
    {STATE_ROUND_TEST, MEMBER},
    {STATE_DEATH_CHANCE, NUMBER},
    {STATE_DEATH_DOUBLE_REMOVES, NUMBER},
    {STATE_FOLLOWERS_IF_ABSENT, TRUTH},
    {STATE_DEATH_CHANCE_PER_STACK, TRUTH},
    {STATE_ROUND_TEST_MODIFIER, NUMBER},
    {STATE_HOLDS, HELD_BY},
    {STATE_FOLLOWERS, SET},
    {STATE_DOWN_GIVES, SET},
    {STATE_FATAL_WITH, SET},
    {STATE_LIMITS, SET},
    {STATE_DOWN_LIMITS, SET},
    {STATE_EASED_BY, SET},
    {STATE_ROUND_TEST_EXCEPT, SET},
    {STATE_TESTS, SET},
};

static const char *flags_text(Arena *arena, uint32_t set) {
    Buf text = {0};
    for (int id = 0; id < RULEC_STATES_MAX; id++)
        if (set & RULEC_FLAG(id))
            buf_printf(&text, "%sRULEC_FLAG(%d)", text.len ? " | " : "", id);
    return set ? buf_finish(&text, arena).ptr : "0";
}

static uint32_t rows_naming(const EngineData *data, size_t role, size_t row) {
    uint32_t rows = 0;
    for (size_t other = 0; other < data->table->row_count; other++)
        if (role_set(data, other, role) & RULEC_FLAG(row))
            rows |= RULEC_FLAG(other);
    return rows;
}

static const char *field_text(EngineWriter *writer, size_t row, size_t role, Form form) {
    const EngineData *data = writer->data;
    const Value *value = role_value(data, row, role);
    Emitter *emitter = writer->emitter;
    switch (form) {
    case NUMBER: return c_integer(emitter, role_int(data, row, role, role == STATE_MAX_STACKS));
    case TRUTH: return role_int(data, row, role, 0) ? "true" : "0";
    case SET: return engine_set(writer, row, role);
    case MEMBER:
        return value_known(value) ? c_enum_member(emitter, value->as.enumeration, value->len) : "0";
    case HELD_BY: return flags_text(emitter->arena, rows_naming(data, role, row));
    }
    return "0";
}

static bool is_timed(const EngineData *data, size_t row) {
    if (value_known(role_value(data, row, STATE_DAMAGE)))
        EACH (param, role_column(data, STATE_DAMAGE)->type->formula.params)
            if (str_is(param->name, "rounds"))
                return true;
    return role_int(data, row, STATE_FADE, 0) || role_set(data, row, STATE_FATAL_WITH) ||
           rows_naming(data, STATE_FATAL_WITH, row);
}

/* A field that says something has a line of its own, with its name; the zeros fill the gaps. */
static void write_rule(EngineWriter *writer, size_t row) {
    const Role *roles = writer->data->engine->roles;
    Buf *out = &writer->emitter->source;
    bool after_zero = false;
    engine_row_comment(writer, row);
    buf_printf(out, "    {/* is_timed */ %d, /* is_tested */ %d, /* has_damage */ %d,",
               is_timed(writer->data, row),
               value_known(role_value(writer->data, row, STATE_ROUND_TEST)),
               value_known(role_value(writer->data, row, STATE_DAMAGE)));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *text = field_text(writer, row, fields[i].role, fields[i].form);
        bool is_zero = strcmp(text, "0") == 0;
        buf_puts(out, is_zero && after_zero ? " " : "\n     ");
        if (!is_zero)
            buf_printf(out, "/* %s */ ",
                       fields[i].form == HELD_BY ? "held_by" : roles[fields[i].role].name);
        buf_printf(out, "%s,", text);
        after_zero = is_zero;
    }
    for (size_t kind = 0; kind < RULEC_MODIFIER_KINDS; kind++) {
        size_t shift = kind * STATE_MODIFIER_ROLES;
        buf_printf(out, "\n     %c/* %s */ {%s, %s, %s, %s}%s", kind ? ' ' : '{',
                   roles[STATE_PENALTY + shift].name,
                   engine_set(writer, row, STATE_PENALTY_ON + shift),
                   engine_set(writer, row, STATE_PENALTY_EXCEPT + shift),
                   field_text(writer, row, STATE_PENALTY + shift, NUMBER),
                   field_text(writer, row, STATE_PENALTY_PER_STACK + shift, TRUTH),
                   kind + 1 < RULEC_MODIFIER_KINDS ? "," : "}},\n");
    }
}

static void write_rules(EngineWriter *writer) {
    Buf *out = &writer->emitter->source;
    buf_puts(out, "\n#include \"rulec_states_engine.h\"\n");
    engine_write(writer, out, "\nstatic const rulec_state_rule @rules[] = {\n");
    for (size_t row = 0; row < writer->data->table->row_count; row++)
        write_rule(writer, row);
    engine_write(
        writer, out,
        "};\n\nRULEC_HELPER void @view(rulec_states *view, $held *states, rulec_log *log) {\n"
        "    view->rules = @rules;\n"
        "    view->of = states ? states->of : NULL;\n"
        "    view->count = $count;\n"
        "    view->log = log;\n"
        "    view->ended = 0;\n"
        "}\n");
}

/* The formulas' parameters that the caller gives, each name once. */
static Strs caller_inputs(const EngineWriter *writer) {
    static const size_t formulas[] = {STATE_DAMAGE, STATE_FATAL_AFTER};
    Arena *arena = writer->emitter->arena;
    Strs names = {0};
    Map seen = {0};
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        const Field *column = role_column(writer->data, formulas[i]);
        if (!column)
            continue;
        EACH (param, column->type->formula.params) {
            if (state_supplies(param) || map_get(&seen, param->name))
                continue;
            *map_slot(arena, &seen, param->name) = param;
            PUSH(arena, names, param->name);
        }
    }
    return names;
}

static const char *formula_call(EngineWriter *writer, size_t role, Strs inputs) {
    const Field *column = role_column(writer->data, role);
    if (!column)
        return "0";
    Buf call = {0};
    buf_printf(&call, "%s(%sid", column_of(writer->emitter, column)->get,
               column->type->formula.rolls ? "in->rng, " : "");
    EACH (param, column->type->formula.params) {
        if (state_supplies(param))
            buf_printf(&call, ", in->states->of[id].%.*s", STR_ARG(param->name));
        for (size_t i = 0; i < inputs.count; i++)
            if (str_equal(inputs.items[i], param->name))
                buf_printf(&call, ", in->given[%zu]", i);
    }
    buf_putc(&call, ')');
    return buf_finish(&call, writer->emitter->arena).ptr;
}

/* Whether some cell can give a number that needs more than 32 bits. */
static bool is_wide(const EngineWriter *writer, size_t role) {
    Prover *prover = prover_new(writer->emitter->worker, writer->emitter->program, false);
    bool wide = false;
    for (size_t row = 0; row < writer->data->table->row_count; row++) {
        const Value *cell = role_value(writer->data, row, role);
        if (cell->kind != VALUE_FORMULA)
            continue;
        const Proof *proof =
            prove_cell(prover, role_column(writer->data, role)->type, cell->as.formula);
        wide |= !range_within(&proof->result, INT32_MIN, INT32_MAX);
    }
    prover_free(prover);
    return wide;
}

static void write_answer(EngineWriter *writer, Strs inputs) {
    bool wide = is_wide(writer, STATE_DAMAGE) || is_wide(writer, STATE_FATAL_AFTER);
    const char *result =
        wide ? "value < 0 ? 0 : value > INT32_MAX ? INT32_MAX : (int32_t)value" : "value";
    engine_write(writer, &writer->emitter->source,
                 format(writer->emitter->arena,
                        "\ntypedef struct {\n"
                        "    rulec_rng *rng;\n"
                        "    const $held *states;\n"
                        "    int32_t given[%zu];\n"
                        "} @inputs;\n"
                        "\nstatic int32_t @answer(void *context, uint8_t id, uint8_t question) {\n"
                        "    const @inputs *in = (const @inputs *)context;\n"
                        "    if (question == RULEC_ASK_PENALTY)\n"
                        "        return rulec_states_modifier(@rules, in->states->of, $count, "
                        "RULEC_PENALTY, 0);\n"
                        "    %s value = question == RULEC_ASK_FATAL_AFTER\n"
                        "        ? %s\n"
                        "        : %s;\n"
                        "    (void)id;\n"
                        "    return %s;\n"
                        "}\n",
                        MAX(inputs.count, 1), wide ? "int64_t" : "int32_t",
                        formula_call(writer, STATE_FATAL_AFTER, inputs),
                        formula_call(writer, STATE_DAMAGE, inputs), result));
}

static const char *unused_local(Emitter *emitter, Map *taken, Str wanted) {
    const char *name = c_local(emitter, wanted);
    for (int n = 2; map_get(taken, str_of(name)); n++)
        name = c_local(emitter, str_of(format(emitter->arena, "%.*s%d", STR_ARG(wanted), n)));
    *map_slot(emitter->arena, taken, str_of(name)) = emitter;
    return name;
}

static void write_end_round(EngineWriter *writer) {
    static const char *const own_names[] = {"rng", "states", "round", "log", "view", "in"};
    Emitter *emitter = writer->emitter;
    Strs inputs = caller_inputs(writer);
    Buf signature = {0}, body = {0};
    Map taken = {0};
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        *map_slot(emitter->arena, &taken, str_of(own_names[i])) = emitter;
    write_answer(writer, inputs);
    buf_puts(
        &signature,
        "bool $end_round(rulec_rng *rng, $held *states,\n    rulec_round *round, rulec_log *log");
    buf_puts(
        &body,
        "    rulec_states view;\n    @inputs in;\n    in.rng = rng;\n    in.states = states;\n");
    for (size_t i = 0; i < inputs.count; i++) {
        const char *name = unused_local(emitter, &taken, inputs.items[i]);
        buf_printf(&signature, ", int32_t %s", name);
        buf_printf(&body, "    in.given[%zu] = %s;\n", i, name);
    }
    buf_putc(&signature, ')');
    buf_puts(&body, "    @view(&view, states, log);\n"
                    "    return rulec_states_end_round(rng, &view, round, @answer, &in);\n");
    engine_function(
        writer,
        "Removals, recovery tests, damage, death rules, then states that follow. False on death.",
        signature.data, body.data);
    buf_free(&signature);
    buf_free(&body);
}

#define OF "states ? states->of : NULL, $count"
#define VIEW "    rulec_states view;\n    @view(&view, states, log);\n"

static const struct {
    const char *comment, *signature, *body;
} functions[] = {
    {"How many stacks of a state are held.", "uint8_t $stacks(const $held *states, $id id)",
     "    return states && id < $count ? states->of[id].stacks : 0;\n"},
    {"Gives the stacks gained. Here and below, `log` may be NULL.",
     "uint8_t $add($held *states, $id id,\n    int32_t stacks, rulec_log *log)",
     VIEW "    return rulec_states_add(&view, id, stacks);\n"},
    {"Gives the stacks lost. With the last one, the states that follow are gained.",
     "uint8_t $remove($held *states, $id id,\n    int32_t stacks, rulec_log *log)",
     VIEW "    return rulec_states_remove(&view, id, stacks);\n"},
    {"After a passed test: removes 1 + `degrees` stacks if `skill` is among the state's tests.",
     "uint8_t $recover($held *states, $id id,\n    uint8_t skill, int32_t degrees, rulec_log "
     "*log)",
     VIEW "    return rulec_states_recover(&view, id, skill, degrees);\n"},
    {"Removes `stacks` from each state that one of the circumstances eases.",
     "void $ease($held *states, uint32_t circumstances,\n    int32_t stacks, rulec_log *log)",
     VIEW "    rulec_states_ease(&view, circumstances, stacks);\n"},
    {"What the holder adds to a test of these kinds.",
     "int32_t $penalty(const $held *states, uint32_t kinds)",
     "    return rulec_states_modifier(@rules, " OF ",\n        RULEC_PENALTY, kinds);\n"},
    {"What an attack of these kinds on the holder adds to its test.",
     "int32_t $bonus(const $held *states, uint32_t kinds)",
     "    return rulec_states_modifier(@rules, " OF ",\n        RULEC_BONUS, kinds);\n"},
    {"The second number that such an attack gains.",
     "int32_t $edge(const $held *states, uint32_t kinds)",
     "    return rulec_states_modifier(@rules, " OF ",\n        RULEC_EDGE, kinds);\n"},
    {"The limits of every state held, with their down_limits when `health` is 0 or less.",
     "uint32_t $limits(const $held *states, int32_t health)",
     "    return rulec_states_limits(@rules, " OF ", health);\n"},
    {"Gives the size written, or 0 without room for it. `rng` may be NULL.",
     "size_t $save(const rulec_rng *rng, const $held *states,\n    uint8_t *out, size_t room)",
     "    return rulec_save(out, room, $FINGERPRINT, rng, (const uint8_t *)states, 2 * $count);\n"},
    {"Changes nothing unless it gives RULEC_LOAD_OK. `rng` is NULL if it was on saving.",
     "rulec_load_status $load(rulec_rng *rng, $held *states,\n    const uint8_t *in, size_t "
     "size)",
     "    return rulec_load(in, size, $FINGERPRINT, rng, (uint8_t *)states, 2 * $count);\n"},
};

void emit_states(EngineWriter *writer) {
    engine_write(writer, &writer->emitter->header,
                 "/* One combatant's states. Zeroed, it holds none. */\n"
                 "typedef struct $held {\n"
                 "    rulec_state of[$count];\n"
                 "} $held;\n\n"
                 "#define $SAVE_SIZE RULEC_SAVE_SIZE(2 * $count)\n");
    engine_fingerprint(writer, BY_KEY, "Of the states' keys in order; saves carry it.");
    buf_putc(&writer->emitter->header, '\n');
    write_rules(writer);
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        engine_function(writer, functions[i].comment, functions[i].signature, functions[i].body);
    write_end_round(writer);
}
