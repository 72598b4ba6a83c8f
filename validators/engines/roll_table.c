/* The `roll_table` engine: every result of the dice belongs to exactly one row. */
#include <inttypes.h>

#include "validators/engines/internal.h"

static const Role roles[] = {
    [ROLL_DICE] = {"dice", ROLE_DICE, .required = true},
    [ROLL_LOW] = {"low", ROLE_INT, .required = true, .low = -1000000000, .high = 1000000000},
    [ROLL_HIGH] = {"high", ROLE_INT, .required = true, .low = -1000000000, .high = 1000000000},
};

static const char *rolls_text(Worker *worker, int64_t low, int64_t high) {
    return low == high ? format(&worker->arena, "%" PRId64, low)
                       : format(&worker->arena, "%" PRId64 "..%" PRId64, low, high);
}

static Span span_of(const EngineData *data, size_t row, size_t role) {
    return value_span(role_value(data, row, role));
}

static bool check_rows_alone(Worker *worker, const EngineData *data) {
    bool sound = true;
    for (size_t row = 0; row < data->table->row_count; row++) {
        int64_t low = role_int(data, row, ROLL_LOW, 0), high = role_int(data, row, ROLL_HIGH, 0);
        if (high < low) {
            Finding *finding =
                report_row(worker, data, row, RULE_OUT_OF_RANGE, span_of(data, row, ROLL_HIGH),
                           SAY(roll_row_reversed, row_label(worker, data, row), high, low));
            if (high == 0)
                add_help(worker, finding, SAY(roll_percentile_help));
            sound = false;
        }
        if (!value_equal(role_value(data, row, ROLL_DICE), role_value(data, 0, ROLL_DICE))) {
            report_row(worker, data, row, RULE_BAD_ENGINE, span_of(data, row, ROLL_DICE),
                       SAY(roll_dice_differ));
            sound = false;
        }
    }
    return sound;
}

static Finding *report_gap(Worker *worker, const EngineData *data, size_t row, size_t role,
                           int64_t low, int64_t high) {
    return report_row(worker, data, row, RULE_ROLL_GAP, span_of(data, row, role),
                      SAY(roll_uncovered, data->table->name, rolls_text(worker, low, high)));
}

/* `before` is the row that reaches highest among those that begin no later than `row`. */
static void check_joint(Worker *worker, const EngineData *data, size_t before, size_t row) {
    int64_t reached = role_int(data, before, ROLL_HIGH, 0), low = role_int(data, row, ROLL_LOW, 0);
    Finding *finding = NULL;
    if (low > reached + 1)
        finding = report_gap(worker, data, row, ROLL_LOW, reached + 1, low - 1);
    else if (low <= reached)
        finding = report_row(
            worker, data, row, RULE_ROLL_OVERLAP, span_of(data, row, ROLL_LOW),
            SAY(roll_covered_twice, row_label(worker, data, before), row_label(worker, data, row),
                rolls_text(worker, low, MIN(reached, role_int(data, row, ROLL_HIGH, 0)))));
    if (finding)
        add_note(worker, finding, span_of(data, before, ROLL_HIGH),
                 SAY(roll_row_ends_here, row_label(worker, data, before)));
}

static void check(Worker *worker, Program *program, EngineData *data) {
    (void)program;
    const Table *table = data->table;
    if (!table->row_count && !table->absent)
        report(worker, RULE_ROLL_GAP, data->binding->span, SAY(roll_table_empty, table->name));
    if (!table->row_count || !check_rows_alone(worker, data))
        return;
    order_by(worker, data, ROLL_LOW);
    const rulec_dice *dice = &role_value(data, 0, ROLL_DICE)->as.dice;
    size_t highest = data->order[0];
    int64_t first = role_int(data, highest, ROLL_LOW, 0);
    if (first > rulec_dice_min(dice))
        report_gap(worker, data, highest, ROLL_LOW, rulec_dice_min(dice), first - 1);
    for (size_t i = 1; i < table->row_count; i++) {
        size_t row = data->order[i];
        check_joint(worker, data, highest, row);
        if (role_int(data, row, ROLL_HIGH, 0) > role_int(data, highest, ROLL_HIGH, 0))
            highest = row;
    }
    int64_t last = role_int(data, highest, ROLL_HIGH, 0);
    if (last < rulec_dice_max(dice))
        report_gap(worker, data, highest, ROLL_HIGH, last + 1, rulec_dice_max(dice));
}

const Engine roll_table_engine = {"roll_table",    ENGINE_ROLL_TABLE, roles,
                                  COUNT_OF(roles), UINT16_MAX,        check};
