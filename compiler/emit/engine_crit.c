/* Tables of crit rates and of crit effects. */
#include <inttypes.h>
#include <stdlib.h>

#include "compiler/emit/engine_writer.h"

typedef VEC(rulec_ratio) Ratios;

static rulec_ratio multiplier(const EngineData *data, size_t row) {
    return ratio_of(role_value(data, row, CRIT_MULTIPLIER), 1);
}

static int compare_ratios(const void *left, const void *right) {
    const rulec_ratio *a = left, *b = right;
    int64_t difference =
        (int64_t)a->numerator * b->denominator - (int64_t)b->numerator * a->denominator;
    return (difference > 0) - (difference < 0);
}

static void add_ratios(Arena *arena, Ratios *ratios, const EngineData *data) {
    for (size_t row = 0; data && row < data->table->row_count; row++) {
        const rulec_ratio both[] = {crit_chance(data, row), multiplier(data, row)};
        for (size_t i = 0; i < COUNT_OF(both); i++)
            if (both[i].denominator)
                PUSH(arena, *ratios, both[i]);
    }
}

/* Every chance and multiplier once, ascending. An empty table of rates needs the 0. */
static Ratios sorted_ratios(Arena *arena, const EngineData *rates, const EngineData *effects) {
    Ratios ratios = {0};
    PUSH(arena, ratios, (rulec_ratio){0, 1});
    add_ratios(arena, &ratios, rates);
    add_ratios(arena, &ratios, effects);
    qsort(ratios.items, ratios.count, sizeof *ratios.items, compare_ratios);
    size_t kept = 1;
    for (size_t i = 1; i < ratios.count; i++)
        if (compare_ratios(&ratios.items[kept - 1], &ratios.items[i]) != 0)
            ratios.items[kept++] = ratios.items[i];
    ratios.count = kept;
    return ratios;
}

static ptrdiff_t position(Ratios ratios, rulec_ratio ratio) {
    if (!ratio.denominator)
        return 0;
    const rulec_ratio *found =
        bsearch(&ratio, ratios.items, ratios.count, sizeof ratio, compare_ratios);
    return 1 + (found - ratios.items);
}

static void write_ratios(EngineWriter *writer, Ratios ratios) {
    Buf *out = &writer->emitter->source;
    engine_write(
        writer, out,
        "\n#include \"rulec_crit_engine.h\"\n\nstatic RULEC_TABLE rulec_ratio @ratios[] = {\n   "
        " {1, 1},\n");
    for (size_t i = 0; i < ratios.count; i++)
        buf_printf(out, "    %s, /* %zu */\n", engine_ratio(writer, ratios.items[i]), i + 1);
    buf_puts(out, "};\n");
}

static void write_rates(EngineWriter *writer, Ratios ratios, const EngineData *rates) {
    Buf *out = &writer->emitter->source;
    engine_write(
        writer, out,
        "\n/* chance and multiplier, among the ratios */\nstatic RULEC_TABLE rulec_crit_rate "
        "@rates[] = {\n");
    for (size_t i = 0; i < rates->table->row_count; i++) {
        size_t row = rates->order[i];
        buf_printf(out, "    {%td, %td}, /* count %" PRId64 " */\n",
                   position(ratios, crit_chance(rates, row)),
                   position(ratios, multiplier(rates, row)), role_int(rates, row, RATE_COUNT, 0));
    }
    buf_puts(out, rates->table->row_count ? "};\n" : "    {1, 0},\n};\n");
}

static void write_effects(EngineWriter *writer, Ratios ratios) {
    const EngineData *data = writer->data;
    Buf *out = &writer->emitter->source;
    engine_write(writer, out,
                 "\n/* on, chance, multiplier, modifier, side, does */\n"
                 "static RULEC_TABLE rulec_crit_effect @effects[] = {\n");
    for (size_t row = 0; row < data->table->row_count; row++) {
        const Value *side = role_value(data, row, EFFECT_SIDE);
        const char *does = role_int(data, row, EFFECT_PREVENTS, 0) ? "RULEC_CRIT_PREVENTS"
                           : role_int(data, row, EFFECT_FORCES, 0) ? "RULEC_CRIT_FORCES"
                                                                   : "0";
        engine_row_comment(writer, row);
        buf_printf(out, "    {%s, %td, %td, %" PRId64 ", %s, %s},\n",
                   engine_set(writer, role_items(data, row, EFFECT_ON)),
                   position(ratios, crit_chance(data, row)),
                   position(ratios, multiplier(data, row)), role_int(data, row, EFFECT_MODIFIER, 0),
                   value_known(side)
                       ? c_enum_member(writer->emitter, side->as.enumeration, side->len)
                       : "0",
                   does);
    }
    buf_puts(out, "};\n");
}

/* Each table's function has its own copy of the few rates, so that neither must come first. */
static void write_roll(EngineWriter *writer, const EngineData *rates, const EngineData *effects) {
    size_t rate_count = rates->table->row_count,
           effect_count = effects ? effects->table->row_count : 0;
    Ratios ratios = sorted_ratios(writer->emitter->arena, rates, effects);
    write_ratios(writer, ratios);
    write_rates(writer, ratios, rates);
    if (effect_count)
        write_effects(writer, ratios);
    Arena *arena = writer->emitter->arena;
    const char *parameters = "(rulec_rng *rng, const rulec_crit *crit, rulec_ratio *multiplier)";
    const char *body = format(arena,
                              "    rulec_crit_rules rules;\n"
                              "    rules.ratios = @ratios;\n"
                              "    rules.rates = @rates;\n"
                              "    rules.effects = %s;\n"
                              "    rules.rate_count = %zu;\n"
                              "    rules.effect_count = %zu;\n"
                              "    rules.first_count = %" PRId64 ";\n"
                              "    return rulec_crit_roll(rng, &rules, crit, multiplier);\n",
                              effect_count ? "@effects" : "0", MAX(rate_count, 1), effect_count,
                              rate_count ? role_int(rates, rates->order[0], RATE_COUNT, 0) : 0);
    engine_write(writer, &writer->emitter->source,
                 format(arena, "\nRULEC_CRIT_APART bool @roll_any%s {\n%s}\n", parameters, body));
    engine_function(
        writer, "Whether the attack is a crit. `multiplier` may be NULL, and gets 1/1 without one.",
        format(arena, "bool $roll%s", parameters),
        format(arena,
               "    if (!RULEC_CRIT_IS_PLAIN(crit))\n"
               "        return @roll_any(rng, crit, multiplier);\n%s",
               body));
}

void emit_crit_rates(EngineWriter *writer) {
    write_roll(writer, writer->data, NULL);
}

void emit_crit_effects(EngineWriter *writer) {
    write_roll(writer, engine_find(writer->emitter->program, ENGINE_CRIT_RATES), writer->data);
}
