/* Makes the model of a table of states from its bindings, starting with each state's own rule. */
#include "validators/engines/states_builder.h"

bool is_bound_to_states(const Table *table) {
    EACH (binding, table->bindings)
        if (str_is(binding->name, states_engine.name))
            return true;
    return false;
}

bool states_were_refused(const Table *table) {
    EACH (binding, table->bindings)
        if (str_is(binding->name, states_engine.name) && binding->data)
            return false;
    return true;
}

const States *states_of(const Table *table) {
    EACH (binding, table->bindings)
        if (binding->data && binding->data->states)
            return binding->data->states;
    return NULL;
}

bool needs_capacity(StatesBuilder *builder, const EngineData *data, size_t role) {
    if (!data->fns[role] || builder->states->capacity)
        return true;
    Finding *finding = report(builder->worker, RULE_BAD_ENGINE, data->fns[role]->span,
                              SAY(states_role_needs_capacity, data->engine->roles[role].name));
    add_help(builder->worker, finding, SAY(states_capacity_help));
    return false;
}

/* For a role that describes the whole table. */
static void check_same_in_each_row(StatesBuilder *builder, size_t role) {
    const EngineData *data = builder->data;
    const Value *first = role_value(data, 0, role);
    for (size_t row = 0; data->fns[role] && row < data->table->row_count; row++) {
        const Value *value = role_value(data, row, role);
        if (value_known(value) && value_known(first) && value_equal(value, first))
            continue;
        report(builder->worker, RULE_BAD_ENGINE, data->fns[role]->body->span,
               SAY(states_role_varies, data->engine->roles[role].name));
        return;
    }
}

static bool check_table(StatesBuilder *builder) {
    Worker *worker = builder->worker;
    const EngineData *data = builder->data;
    const Table *table = data->table;
    size_t findings = worker->findings.count;
    if (!table->key && !table->key_parts.count)
        report(worker, RULE_BAD_ENGINE, data->binding->span, SAY(states_need_key));
    if (!table->row_count) {
        report(worker, RULE_BAD_ENGINE, data->binding->span, SAY(states_none, table->name));
        return false;
    }
    check_same_in_each_row(builder, STATE_CAPACITY);
    check_same_in_each_row(builder, STATE_ROUND);
    if (!data->fns[STATE_CAPACITY] && table->row_count > MOST_PLACES) {
        Finding *finding = report(worker, RULE_LIMIT_EXCEEDED, data->binding->span,
                                  SAY(engine_too_many_rows, table->name, table->row_count,
                                      data->engine->name, MOST_PLACES));
        add_help(worker, finding, SAY(states_more_rows_help, MOST_STATES));
    }
    builder->states->capacity = (unsigned)role_int(data, 0, STATE_CAPACITY, 0);
    for (size_t role = STATE_CAPACITY + 1; !data->fns[STATE_CAPACITY] && role < STATE_ROLE_COUNT;
         role++)
        if (!needs_capacity(builder, data, role))
            break;
    return !has_blocking_since(worker, findings);
}

static void check_at_most(StatesBuilder *builder, size_t row, size_t role, int64_t most) {
    const EngineData *data = builder->data;
    int64_t number = role_int(data, row, role, 0);
    if (number > most)
        report_at_value(builder->worker, data, row, RULE_OUT_OF_RANGE,
                        value_span(role_value(data, row, role)),
                        SAY(role_out_of_range, number, 1, most, data->engine->name,
                            data->engine->roles[role].name));
}

static void read_rule(StatesBuilder *builder, size_t row) {
    const EngineData *data = builder->data;
    States *states = builder->states;
    rulec_state_rule *rule = &states->rules[row];
    *rule = (rulec_state_rule){
        .beat = (int32_t)role_int(data, row, STATE_BEAT, 0),
        .min_stacks = (int16_t)role_int(data, row, STATE_MIN_STACKS, 0),
        .max_stacks = (int16_t)role_int(data, row, STATE_MAX_STACKS, 1),
        .fatal_stacks = (int16_t)role_int(data, row, STATE_FATAL_STACKS, 0),
        .traits = role_int(data, row, STATE_FOLLOWERS_IF_ABSENT, 0) ? RULEC_FOLLOWERS_IF_ABSENT : 0,
        .clock = (uint8_t)role_int(data, row, STATE_CLOCK, RULEC_ROUND_END),
        .again = (uint8_t)role_int(data, row, STATE_AGAIN, RULEC_AGAIN_ADD)};
    if (rule->beat || role_int(data, row, STATE_REAL_TIME, 0)) {
        if (rule->clock != RULEC_ROUND_END)
            report_row(builder->worker, data, row, RULE_BAD_ENGINE,
                       value_span(role_value(data, row, STATE_CLOCK)),
                       SAY(states_two_clocks, row_label(builder->worker, data, row)));
        rule->clock = RULEC_REAL_TIME;
    }
    check_at_most(builder, row, STATE_MAX_STACKS, states->capacity ? INT16_MAX : UINT8_MAX);
    check_at_most(builder, row, STATE_FATAL_STACKS, rule->max_stacks);
    if (states->capacity && rule->clock != RULEC_REAL_TIME)
        states->uses |= RULEC_USES_PHASES;
    states->uses |= (rule->min_stacks ? RULEC_USES_NEGATIVE : 0U) |
                    (rule->fatal_stacks ? RULEC_USES_FATAL : 0U) |
                    (rule->again != RULEC_AGAIN_ADD ? RULEC_USES_AGAIN : 0U);
}

static void read_defaults(StatesBuilder *builder) {
    const EngineData *data = builder->data;
    States *states = builder->states;
    unsigned supplies =
        SUPPLIES(STACKS) | SUPPLIES(HEALTH) | SUPPLIES(MAX_HEALTH) | SUPPLIES(STACKS_OF);
    AmountRole duration = amount_role(builder, data, STATE_DURATION, supplies, INPUT_OF_DEFAULT);
    AmountRole strength = amount_role(builder, data, STATE_STRENGTH, supplies, INPUT_OF_DEFAULT);
    AmountRole test = amount_role(builder, data, STATE_ASSUMED_TEST,
                                  step_supplies(states) | SUPPLIES(MODIFIER), INPUT_OF_ODDS);
    for (size_t row = 0; row < states->count; row++) {
        State *state = &states->of[row];
        state->duration = amount_at(duration, row);
        state->strength = amount_at(strength, row);
        state->assumed_test = amount_at(test, row);
        if (state->duration.given || state->strength.given)
            states->uses |= RULEC_USES_DEFAULTS;
    }
}

/* The enums that any of the bindings use, and what penalty, bonus and edge stand for. */
static void find_enums(States *states, EngineDatas parts) {
    const EngineData *data = states->data;
    states->phases = role_enum(data, role_enum(data, STATE_CLOCK) ? STATE_CLOCK : STATE_ROUND);
    states->circumstances =
        role_enum(data, data->fns[STATE_EASED_BY] ? STATE_EASED_BY : STATE_ROUND_TEST_EXCEPT);
    EACH (part, parts) {
        if ((*part)->engine->kind == ENGINE_STATE_STEP && !states->circumstances)
            states->circumstances =
                role_enum(*part, (*part)->fns[STEP_IF_ANY] ? STEP_IF_ANY : STEP_UNLESS);
        if ((*part)->engine->kind == ENGINE_STATE_MODIFIER)
            states->quantities = role_enum(*part, MODIFIER_QUANTITY);
        else if (role_enum(*part, STEP_ON))
            states->phases = role_enum(*part, STEP_ON);
    }
    for (size_t i = 0; i < STATE_NAMED_QUANTITIES; i++) {
        const char *name = data->engine->roles[STATE_PENALTY + i * STATE_MODIFIER_ROLES].name;
        states->named_quantities[i] = UINT8_MAX + 1 + (int64_t)i; /* past any member */
        for (size_t k = 0; states->quantities && k < states->quantities->members.count; k++)
            if (str_is(value_text(&states->quantities->members.items[k]), name))
                states->named_quantities[i] = enum_value(states->quantities, k);
    }
}

void states_build(Worker *worker, Program *program, EngineData *data, EngineDatas parts) {
    Arena *arena = &worker->arena;
    States *states = data->states = NEW(arena, States);
    StatesBuilder builder = {worker, arena, program, data, states};
    *states = (States){.data = data, .count = data->table->row_count};
    if (!check_table(&builder))
        return;
    states->of = NEW_ARRAY(arena, State, states->count);
    states->rules = NEW_ARRAY(arena, rulec_state_rule, states->count);
    /* All tables with places use the same parts, so that their games can share one C file. */
    states->uses = states->capacity ? RULEC_USES_LIST
                                    : RULEC_USES_PLACES | RULEC_USES_HOLDS | RULEC_USES_FOLLOWERS;
    if (data->fns[STATE_BEAT] || data->fns[STATE_REAL_TIME])
        states->uses |= RULEC_USES_REAL_TIME;
    find_enums(states, parts);
    for (size_t row = 0; row < states->count; row++)
        read_rule(&builder, row);
    read_shorthands(&builder);
    EACH (part, parts)
        ((*part)->engine->kind == ENGINE_STATE_STEP ? read_step : read_modifier)(&builder, *part);
    read_defaults(&builder);
    read_links(&builder);
    make_codes(worker, data, STATE_MEANING, STATE_FORMERLY);
}
