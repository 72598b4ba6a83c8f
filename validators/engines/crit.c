/* The `crit_rates` and `crit_effects` engines of staged critical hits. */
#include "runtime/rulec_crit.h"
#include "validators/engines/internal.h"
#include "validators/rules/eval.h"

enum { PERCENT = 100, MAX_RATES = 10000 /* 16 bits then number the fractions of both tables */ };

static const Role rate_roles[] = {
    [CRIT_CHANCE] = {"chance", ROLE_NUMBER, .required = true, .low = INT32_MIN, .high = INT32_MAX},
    [CRIT_OUT_OF] = {"out_of", ROLE_INT, .low = 1, .high = INT32_MAX},
    [CRIT_MULTIPLIER] = {"multiplier", ROLE_NUMBER, .required = true, .high = UINT16_MAX},
    [RATE_COUNT] = {"count", ROLE_INT, .required = true, .low = -INT16_MAX, .high = INT16_MAX},
};

static const Role effect_roles[] = {
    [CRIT_CHANCE] = {"chance", ROLE_NUMBER, .low = INT32_MIN, .high = INT32_MAX},
    [CRIT_OUT_OF] = {"out_of", ROLE_INT, .low = 1, .high = INT32_MAX},
    [CRIT_MULTIPLIER] = {"multiplier", ROLE_NUMBER, .high = UINT16_MAX},
    [EFFECT_SIDE] = {"side", ROLE_MEMBER, .high = RULEC_CRIT_SIDES - 1},
    [EFFECT_ON] = {"on", ROLE_FLAG, .many = true},
    [EFFECT_PREVENTS] = {"prevents", .kind = ROLE_BOOL},
    [EFFECT_FORCES] = {"forces", .kind = ROLE_BOOL},
    [EFFECT_MODIFIER] = {"modifier", ROLE_INT, .low = -INT16_MAX, .high = INT16_MAX},
};

rulec_ratio crit_chance(const EngineData *data, size_t row) {
    return ratio_of(role_value(data, row, CRIT_CHANCE), role_int(data, row, CRIT_OUT_OF, PERCENT));
}

static bool check_chance(Worker *worker, const EngineData *data, size_t row) {
    const Value *chance = role_value(data, row, CRIT_CHANCE);
    int64_t out_of = role_int(data, row, CRIT_OUT_OF, PERCENT);
    if (chance->kind == VALUE_ABSENT || number_is_within(chance, 0, out_of))
        return check_ratio(worker, data, row, chance, out_of);
    report_row(worker, data, row, RULE_OUT_OF_RANGE, value_span(chance),
               SAY(crit_chance_out_of_range, out_of, value_show(&worker->arena, chance)));
    return false;
}

static bool check_fractions(Worker *worker, const EngineData *data) {
    bool sound = true;
    for (size_t row = 0; row < data->table->row_count; row++) {
        sound &= check_chance(worker, data, row);
        sound &= check_ratio(worker, data, row, role_value(data, row, CRIT_MULTIPLIER), 1);
    }
    return sound;
}

static void check_step(Worker *worker, const EngineData *data, size_t before, size_t row) {
    int64_t previous = role_int(data, before, RATE_COUNT, 0);
    int64_t count = role_int(data, row, RATE_COUNT, 0);
    Span count_span = value_span(role_value(data, row, RATE_COUNT));
    rulec_ratio was = crit_chance(data, before), now = crit_chance(data, row);
    if (count == previous) {
        Finding *finding = report_row(worker, data, row, RULE_DUPLICATE_VALUE, count_span,
                                      SAY(crit_two_rates, count));
        add_note(worker, finding, value_span(role_value(data, before, RATE_COUNT)),
                 SAY(crit_other_rate));
        return;
    }
    if (count > previous + 1)
        report_row(worker, data, row, RULE_RATE_GAP, count_span,
                   SAY(crit_rate_gap, data->table->name, previous, count));
    if ((int64_t)now.numerator * was.denominator < (int64_t)was.numerator * now.denominator) {
        Finding *finding = report_row(worker, data, row, RULE_FALLING_RATE,
                                      value_span(role_value(data, row, CRIT_CHANCE)),
                                      SAY(crit_rate_falls, previous, count));
        add_note(worker, finding, value_span(role_value(data, before, CRIT_CHANCE)),
                 SAY(crit_chance_at, previous));
    }
}

static void check_rates(Worker *worker, Program *program, EngineData *data) {
    (void)program;
    if (!data->table->row_count && !data->table->absent)
        report(worker, RULE_RATE_GAP, data->binding->span, SAY(crit_no_rates, data->table->name));
    if (!check_fractions(worker, data))
        return;
    order_by(worker, data, RATE_COUNT);
    for (size_t i = 1; i < data->table->row_count; i++)
        check_step(worker, data, data->order[i - 1], data->order[i]);
}

static void check_effects(Worker *worker, Program *program, EngineData *data) {
    size_t rate_tables = 0;
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            rate_tables += str_is(binding->name, crit_rates_engine.name);
    if (rate_tables != 1)
        report(worker, RULE_BAD_ENGINE, data->binding->span, SAY(crit_needs_rates, rate_tables));
    check_fractions(worker, data);
}

const Engine crit_rates_engine = {"crit_rates",         ENGINE_CRIT_RATES, rate_roles,
                                  COUNT_OF(rate_roles), MAX_RATES,         check_rates};
const Engine crit_effects_engine = {"crit_effects",         ENGINE_CRIT_EFFECTS, effect_roles,
                                    COUNT_OF(effect_roles), RULEC_FLAGS_MAX,     check_effects};
