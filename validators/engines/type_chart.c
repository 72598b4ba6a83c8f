/* The `type_chart` engine: each row lists its factors against other rows. */
#include "validators/engines/internal.h"

enum { MAX_TYPES = UINT8_MAX };

static const Role roles[] = {
    [CHART_AGAINST] = {"against", ROLE_ROW, .many = true, .required = true},
    [CHART_FACTOR] = {"factor", ROLE_NUMBER, .many = true, .required = true, .high = UINT16_MAX},
};

static void check_row(Worker *worker, const EngineData *data, size_t row) {
    Values against = role_items(data, row, CHART_AGAINST);
    Values factors = role_items(data, row, CHART_FACTOR);
    const Value *first[MAX_TYPES] = {0};
    if (against.count != factors.count)
        report_row(
            worker, data, row, RULE_BAD_LENGTH, row_span(data->table, row),
            SAY(chart_factor_count, row_label(worker, data, row), factors.count, against.count));
    EACH (factor, factors)
        check_ratio(worker, data, row, factor, 1);
    EACH (type, against) {
        if (!first[type->len]) {
            first[type->len] = type;
            continue;
        }
        Finding *finding = report_row(worker, data, row, RULE_DUPLICATE_ITEM, value_span(type),
                                      SAY(chart_two_factors, row_label(worker, data, row),
                                          row_label(worker, data, type->len)));
        add_note(worker, finding, value_span(first[type->len]), SAY(chart_first_factor));
    }
}

static void check(Worker *worker, Program *program, EngineData *data) {
    (void)program;
    for (size_t row = 0; row < data->table->row_count; row++)
        check_row(worker, data, row);
}

const Engine type_chart_engine = {"type_chart",    ENGINE_TYPE_CHART, roles,
                                  COUNT_OF(roles), MAX_TYPES,         check};
