/* Roll tables and type charts. */
#include <inttypes.h>

#include "compiler/emit/engine_writer.h"

enum { ITEMS_PER_LINE = 12 };

static void write_item(Buf *out, size_t position, int64_t value) {
    buf_printf(out, "%s%" PRId64 ",", position % ITEMS_PER_LINE ? " " : "\n    ", value);
}

static void write_ranges(EngineWriter *writer) {
    const EngineData *data = writer->data;
    Buf *out = &writer->emitter->source;
    engine_write(writer, out,
                 "\n/* Each row's last roll, ascending, and its id. */\nstatic RULEC_SHARED "
                 "int32_t @highs[] = {");
    for (size_t i = 0; i < data->table->row_count; i++)
        write_item(out, i, role_int(data, data->order[i], ROLL_HIGH, 0));
    engine_write(writer, out, "\n};\nstatic RULEC_TABLE $id @ids[] = {");
    for (size_t i = 0; i < data->table->row_count; i++)
        write_item(out, i, data->order[i]);
    buf_puts(out, "\n};\n");
}

void emit_roll_table(EngineWriter *writer) {
    const char *at = "    (void)roll;\n    return $count;\n";
    rulec_dice dice = {0, 1, 0, 0};
    if (writer->data->table->row_count) {
        write_ranges(writer);
        at = "    return @ids[rulec_roll_find(@highs, $count, roll)];\n";
        dice = role_value(writer->data, 0, ROLL_DICE)->as.dice;
    }
    engine_function(writer, "The row that covers a roll; beyond the table, the nearest row.",
                    "$id $at(int32_t roll)", at);
    engine_function(
        writer, "The row for a roll of the table's dice, plus `modifier`.",
        "$id $roll(rulec_rng *rng, int32_t modifier)",
        format(writer->emitter->arena,
               "    static RULEC_SHARED rulec_dice dice = {%d, %d, %d, %d};\n"
               "    const int32_t most = 2000000000; /* past every row, and safe to add to */\n"
               "    modifier = modifier > most ? most : modifier < -most ? -most : modifier;\n"
               "    return $at(rulec_dice_roll(rng, &dice) + modifier);\n",
               dice.count, dice.faces, dice.keep, dice.modifier));
}

/* The distinct factors of a chart, as C initialisers. */
typedef struct Factors {
    Map positions;
    VEC(const char *) texts;
} Factors;

static size_t factor_position(EngineWriter *writer, Factors *factors, rulec_ratio ratio) {
    Arena *arena = writer->emitter->arena;
    const char *text = engine_ratio(writer, ratio);
    size_t *position = map_get(&factors->positions, str_of(text));
    if (!position) {
        position = arena_copy(arena, &factors->texts.count, sizeof *position);
        *map_slot(arena, &factors->positions, str_of(text)) = position;
        PUSH(arena, factors->texts, text);
    }
    return *position;
}

static void write_chart(EngineWriter *writer) {
    const EngineData *data = writer->data;
    Buf *out = &writer->emitter->source;
    size_t count = data->table->row_count;
    size_t *cells = NEW_ARRAY(writer->emitter->arena, size_t, count * count);
    Factors factors = {0};
    factor_position(writer, &factors, (rulec_ratio){1, 1});
    for (size_t row = 0; row < count; row++) {
        Values against = role_items(data, row, CHART_AGAINST);
        const Value *factor = role_items(data, row, CHART_FACTOR).items;
        EACH (type, against)
            cells[row * count + type->len] =
                factor_position(writer, &factors, ratio_of(factor++, 1));
    }
    engine_write(writer, out, "\nstatic RULEC_SHARED rulec_ratio @factors[] = {\n");
    EACH (text, factors.texts)
        buf_printf(out, "    %s,\n", *text);
    buf_printf(out,
               "};\n\n/* Positions among the factors, by attacking and defending type. */\nstatic "
               "RULEC_TABLE %s ",
               c_integer_type(0, (int64_t)factors.texts.count - 1));
    engine_write(writer, out, "@chart[$count][$count] = {\n");
    for (size_t row = 0; row < count; row++) {
        engine_row_comment(writer, row);
        for (size_t column = 0; column < count; column++)
            buf_printf(out, "%s%zu", column ? ", " : "    {", cells[row * count + column]);
        buf_puts(out, "},\n");
    }
    buf_puts(out, "};\n");
}

void emit_type_chart(EngineWriter *writer) {
    const char *body = "    (void)attacking;\n"
                       "    (void)defending;\n"
                       "    return rulec_damage_scale(damage, NULL, 0);\n";
    if (writer->data->table->row_count) {
        write_chart(writer);
        body = "    bool known = attacking < $count && defending < $count;\n"
               "    return rulec_damage_scale(damage, &@factors[known ? "
               "@chart[attacking][defending] : 0], 1);\n";
    }
    engine_function(writer,
                    "`damage` times the chart's factor, rounded down. A bad id has the factor 1.",
                    "int32_t $scale(int32_t damage, $id attacking, $id defending)", body);
}
