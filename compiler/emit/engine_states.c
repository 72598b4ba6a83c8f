/* A table of states: its type and constants in the header, and its rules, links and codes. */
#include "compiler/emit/engine_states.h"

#include <inttypes.h>

void include_states_engine(Emitter *emitter) {
    unsigned uses = 0;
    EACH (table, emitter->program->tables)
        uses |= states_of(*table) ? states_of(*table)->uses : 0;
    if (!uses)
        return;
    buf_printf(&emitter->source,
               "\n#ifndef RULEC_STATES_USES\n#define RULEC_STATES_USES 0x%X\n#endif\n"
               "#include \"rulec_states_engine.h\"\n"
               "#if (RULEC_STATES_USES & 0x%X) != 0x%X\n"
               "#error \"to compile several games as one file, define RULEC_STATES_USES as "
               "RULEC_USES_ALL\"\n#endif\n",
               uses, uses, uses);
}

static const char *const link_names[RULEC_LINK_KINDS] = {
    [RULEC_LINK_HELD_BY] = "HELD_BY",       [RULEC_LINK_FOLLOWER] = "FOLLOWER",
    [RULEC_LINK_IMPLIES] = "IMPLIES",       [RULEC_LINK_IMPLIED_BY] = "IMPLIED_BY",
    [RULEC_LINK_BLOCKED_BY] = "BLOCKED_BY", [RULEC_LINK_WARDED_BY] = "WARDED_BY",
    [RULEC_LINK_REMOVES] = "REMOVES"};

static void write_traits(Buf *out, unsigned traits) {
    const char *before = "";
    for (unsigned kind = 1; kind < RULEC_LINK_KINDS; kind++) {
        if (traits & RULEC_HAS_LINK(kind)) {
            buf_printf(out, "%sRULEC_HAS_LINK(RULEC_LINK_%s)", before, link_names[kind]);
            before = " | ";
        }
    }
    if (traits & RULEC_COUNTS_ROUNDS) {
        buf_printf(out, "%sRULEC_COUNTS_ROUNDS", before);
        before = " | ";
    }
    if (traits & RULEC_FOLLOWERS_IF_ABSENT)
        buf_printf(out, "%sRULEC_FOLLOWERS_IF_ABSENT", before);
    buf_puts(out, traits ? "" : "0");
}

static void write_rule(const StatesWriter *writer, size_t row) {
    static const char *const agains[] = {
        [RULEC_AGAIN_ADD] = "ADD",         [RULEC_AGAIN_EXTEND] = "EXTEND",
        [RULEC_AGAIN_REFRESH] = "REFRESH", [RULEC_AGAIN_REPLACE] = "REPLACE",
        [RULEC_AGAIN_IGNORE] = "IGNORE",   [RULEC_AGAIN_BESIDE] = "BESIDE"};
    Emitter *emitter = writer->engine->emitter;
    Buf *out = &emitter->source;
    const rulec_state_rule *rule = &writer->states->rules[row];
    const Value *phase = role_value(writer->states->data, row, STATE_CLOCK);
    engine_row_comment(writer->engine, row);
    buf_printf(out,
               "    {RULEC_NAMED(beat) %" PRId32 ", RULEC_NAMED(min_stacks) %d, "
               "RULEC_NAMED(max_stacks) %d, RULEC_NAMED(fatal_stacks) %d,\n"
               "     RULEC_NAMED(traits) ",
               rule->beat, rule->min_stacks, rule->max_stacks, rule->fatal_stacks);
    write_traits(out, rule->traits);
    buf_printf(out,
               ",\n     RULEC_NAMED(links) %d, RULEC_NAMED(clock) %s, "
               "RULEC_NAMED(again) RULEC_AGAIN_%s},\n",
               rule->links,
               value_known(phase) ? c_enum_member(emitter, phase->as.enumeration, phase->len)
               : rule->clock == RULEC_REAL_TIME ? "RULEC_REAL_TIME"
                                                : "RULEC_ROUND_END",
               agains[rule->again]);
}

static void write_data(const StatesWriter *writer) {
    const States *states = writer->states;
    const EngineData *data = states->data;
    Buf *out = &writer->engine->emitter->source;
    engine_write(writer->engine, out, "\nstatic RULEC_TABLE rulec_state_rule @rules[] = {\n");
    for (size_t row = 0; row < states->count; row++)
        write_rule(writer, row);
    engine_write(writer->engine, out, "};\n\nstatic RULEC_TABLE uint16_t @links[] = {\n");
    EACH (link, states->links) {
        if (*link)
            buf_printf(out, "    RULEC_LINK(RULEC_LINK_%s, %u),\n", link_names[*link >> 12],
                       RULEC_LINKED(*link));
        else
            buf_puts(out, "    0,\n");
    }
    engine_write(writer->engine, out, "};\n\nstatic RULEC_TABLE rulec_state_code @codes[] = {\n");
    for (size_t row = 0; row < states->count; row++)
        buf_printf(out, "    {UINT32_C(0x%08" PRIX32 "), %zu},\n", data->codes[row], row);
    EACH (known, data->known_codes)
        if (known->code != data->codes[known->row])
            buf_printf(out, "    {UINT32_C(0x%08" PRIX32 "), %" PRIu32 "}, /* formerly */\n",
                       known->code, known->row);
    buf_puts(out, "};\n");
}

void emit_states(EngineWriter *engine) {
    const States *states = engine->data->states;
    StatesWriter writer = {engine, engine->emitter->arena, states};
    const char *held = "    rulec_state of[$count];\n",
               *bytes = format(writer.arena, "%d * $count", RULEC_SAVED_PLACE);
    if (states->capacity) {
        held = format(writer.arena, "    rulec_application of[%u];\n    uint8_t count;\n",
                      states->capacity);
        bytes = format(writer.arena, "%d * %u", RULEC_SAVED_APPLICATION, states->capacity);
    }
    engine_write(engine, &engine->emitter->header,
                 format(writer.arena,
                        "/* One combatant's states. Zeroed, it holds none. */\n"
                        "typedef struct $held {\n%s} $held;\n\n"
                        "#define $SAVE_SIZE RULEC_SAVE_SIZE(%s)\n",
                        held, bytes));
    engine_fingerprint(engine, BY_KEY, "Of the states' keys in order; saves of format 1 carry it.");
    buf_putc(&engine->emitter->header, '\n');
    write_data(&writer);
    write_states_functions(&writer);
}
