/* Tables of crit rates and of crit effects. */
#include <inttypes.h>

#include "compiler/emit/engine_writer.h"

static const char *multiplier(EngineWriter *writer, const EngineData *data, size_t row) {
    return engine_ratio(writer, ratio_of(role_value(data, row, CRIT_MULTIPLIER), 1));
}

/* Each table's function has its own copy of the few rates, so that neither must come first. */
static void write_rates(EngineWriter *writer, const EngineData *rates) {
    Buf *out = &writer->emitter->source;
    engine_write(writer, out,
                 "\n/* chance, multiplier */\nstatic const rulec_crit_rate @rates[] = {\n");
    for (size_t i = 0; i < rates->table->row_count; i++) {
        size_t row = rates->order[i];
        buf_printf(out, "    {%s, %s}, /* count %" PRId64 " */\n",
                   engine_ratio(writer, crit_chance(rates, row)), multiplier(writer, rates, row),
                   role_int(rates, row, RATE_COUNT, 0));
    }
    buf_puts(out, rates->table->row_count ? "};\n" : "    {{0, 1}, {1, 1}},\n};\n");
}

static void write_effects(EngineWriter *writer) {
    const EngineData *data = writer->data;
    Buf *out = &writer->emitter->source;
    engine_write(writer, out,
                 "\n/* on, chance, multiplier, modifier, side, prevents, forces */\n"
                 "static const rulec_crit_effect @effects[] = {\n");
    for (size_t row = 0; row < data->table->row_count; row++) {
        const Value *side = role_value(data, row, EFFECT_SIDE);
        engine_row_comment(writer, row);
        buf_printf(out, "    {%s, %s, %s, %" PRId64 ", %s, %s, %s},\n",
                   engine_set(writer, row, EFFECT_ON), engine_ratio(writer, crit_chance(data, row)),
                   multiplier(writer, data, row), role_int(data, row, EFFECT_MODIFIER, 0),
                   value_known(side)
                       ? c_enum_member(writer->emitter, side->as.enumeration, side->len)
                       : "0",
                   role_int(data, row, EFFECT_PREVENTS, 0) ? "true" : "false",
                   role_int(data, row, EFFECT_FORCES, 0) ? "true" : "false");
    }
    buf_puts(out, "};\n");
}

static void write_roll(EngineWriter *writer, const EngineData *rates, size_t effect_count) {
    size_t rate_count = rates->table->row_count;
    write_rates(writer, rates);
    engine_function(
        writer, "Whether the attack is a crit. `multiplier` may be NULL, and gets 1/1 without one.",
        "bool $roll(rulec_rng *rng, const rulec_crit *crit, rulec_ratio *multiplier)",
        format(writer->emitter->arena,
               "    rulec_crit_rules rules;\n"
               "    rules.rates = @rates;\n"
               "    rules.effects = %s;\n"
               "    rules.rate_count = %zu;\n"
               "    rules.effect_count = %zu;\n"
               "    rules.first_count = %" PRId64 ";\n"
               "    return rulec_crit_roll(rng, &rules, crit, multiplier);\n",
               effect_count ? "@effects" : "NULL", MAX(rate_count, 1), effect_count,
               rate_count ? role_int(rates, rates->order[0], RATE_COUNT, 0) : 0));
}

void emit_crit_rates(EngineWriter *writer) {
    write_roll(writer, writer->data, 0);
}

void emit_crit_effects(EngineWriter *writer) {
    size_t count = writer->data->table->row_count;
    if (count)
        write_effects(writer);
    write_roll(writer, engine_find(writer->emitter->program, ENGINE_CRIT_RATES), count);
}
