/* Reads the `state_step` and `state_modifier` bindings into the model. */
#include <stdlib.h>

#include "validators/engines/states_builder.h"

const Value *role_given(const EngineData *data, size_t row, size_t role) {
    const Value *value = role_value(data, row, role);
    return value_known(value) ? value : NULL;
}

unsigned step_supplies(const States *states) {
    return SUPPLIES(STACKS) | SUPPLIES(ROUNDS) | SUPPLIES(HEALTH) | SUPPLIES(STACKS_OF) |
           (states->capacity ? SUPPLIES(STRENGTH) | SUPPLIES(MAX_HEALTH) : 0);
}

StateStep *add_step(StatesBuilder *builder, Span span) {
    States *states = builder->states;
    StateStep step = {NEW_ARRAY(builder->arena, const StateAction *, states->count), false, span};
    PUSH(builder->arena, states->steps, step);
    return &states->steps.items[states->steps.count - 1];
}

StateAction new_action(const StatesBuilder *builder, size_t row) {
    return (StateAction){.clock = builder->states->rules[row].clock,
                         .phase = role_given(builder->data, row, STATE_CLOCK)};
}

static void count_rounds(States *states, size_t row) {
    states->rules[row].traits |= RULEC_COUNTS_ROUNDS;
    states->uses |= states->capacity ? RULEC_USES_ROUNDS : 0U;
}

void add_action(StatesBuilder *builder, StateStep *step, size_t row, StateAction action) {
    States *states = builder->states;
    Amount *effects[] = {&action.roll,  &action.damage, &action.heals,
                         &action.kills, &action.loses,  &action.ends};
    bool has_effect = action.gives.count || action.test;
    bool reads_rounds =
        action.delay || action.at_round.given || amount_reads(&action.when, SUPPLY_ROUNDS);
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (effects[i] != &action.roll)
            effects[i]->given &= effects[i]->fn || effects[i]->number > 0;
        has_effect |= effects[i]->given;
        reads_rounds |= amount_reads(effects[i], SUPPLY_ROUNDS);
    }
    if (!has_effect || (action.when.given && !action.when.fn && !action.when.number))
        return;
    if (action.clock == RULEC_REAL_TIME && !states->rules[row].beat) {
        Finding *finding = report_row(
            builder->worker, builder->data, row, RULE_MISSING_FIELD,
            row_span(builder->data->table, row),
            SAY(states_step_without_beat, row_label(builder->worker, builder->data, row)));
        add_note(builder->worker, finding, step->span, SAY(states_step_is_here));
    }
    if (reads_rounds)
        count_rounds(states, row);
    if (action.with && action.at_round.given)
        count_rounds(states, action.with->len);
    step->of[row] = arena_copy(builder->arena, &action, sizeof action);
}

static int compare_rows(const void *left, const void *right) {
    const Value *a = left, *b = right;
    if (a->len != b->len)
        return a->len < b->len ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

Values rows_to_give(StatesBuilder *builder, const EngineData *data, size_t row, size_t role) {
    Values rows = role_items(data, row, role);
    if (rows.count < 2)
        return rows;
    rows.items = arena_copy(builder->arena, rows.items, rows.count * sizeof *rows.items);
    qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
    for (size_t i = 1; i < rows.count; i++)
        if (rows.items[i].len == rows.items[i - 1].len)
            report_row(builder->worker, data, row, RULE_DUPLICATE_ITEM, value_span(&rows.items[i]),
                       SAY(states_listed_twice, row_label(builder->worker, data, rows.items[i].len),
                           data->engine->roles[role].name));
    return rows;
}

/* `rolled` exists only after the step's `roll`. */
static void check_rolled(StatesBuilder *builder, const EngineData *data,
                         const StateAction *action) {
    const Amount *early[] = {&action->at_round, &action->when, &action->roll};
    const Amount *late[] = {&action->damage, &action->heals, &action->kills, &action->loses,
                            &action->ends};
    bool is_missing = false;
    for (size_t i = 0; i < COUNT_OF(early); i++)
        is_missing |= amount_reads(early[i], SUPPLY_ROLLED);
    for (size_t i = 0; i < COUNT_OF(late); i++)
        is_missing |= !action->roll.given && amount_reads(late[i], SUPPLY_ROLLED);
    if (is_missing)
        report(builder->worker, RULE_BAD_ENGINE, data->binding->span,
               SAY(states_rolled_without_roll));
}

void read_step(StatesBuilder *builder, const EngineData *data) {
    AmountRole roles[STEP_FOR_LIFE + 1];
    for (size_t role = 0; role < COUNT_OF(roles); role++)
        roles[role] = amount_role(builder, data, role,
                                  step_supplies(builder->states) | SUPPLIES(ROLLED), INPUT_OF_STEP);
    refuse_rolls(builder, data, STEP_AT_ROUND);
    if (!needs_capacity(builder, data, STEP_ON) || !needs_capacity(builder, data, STEP_HEALS))
        return;
    StateStep *step = add_step(builder, data->binding->span);
    for (size_t row = 0; row < builder->states->count; row++) {
        if (!role_int(data, row, STEP_APPLIES, !data->fns[STEP_APPLIES]))
            continue;
        StateAction action = new_action(builder, row);
        if (role_given(data, row, STEP_ON)) {
            action.phase = role_given(data, row, STEP_ON);
            action.clock = (unsigned)item_int(action.phase);
        }
        action.with = role_given(data, row, STEP_WITH);
        action.if_any = role_items(data, row, STEP_IF_ANY);
        action.unless = role_items(data, row, STEP_UNLESS);
        action.down = role_int(data, row, STEP_DOWN, 0);
        action.delay = role_int(data, row, STEP_DELAY, 0);
        action.at_round = amount_at(roles[STEP_AT_ROUND], row);
        action.when = amount_at(roles[STEP_WHEN], row);
        action.gives = rows_to_give(builder, data, row, STEP_GIVES);
        action.roll = amount_at(roles[STEP_ROLL], row);
        action.damage = amount_at(roles[STEP_DAMAGE], row);
        action.heals = amount_at(roles[STEP_HEALS], row);
        action.kills = amount_at(roles[STEP_KILLS], row);
        action.loses = amount_at(roles[STEP_LOSES], row);
        action.ends = amount_at(roles[STEP_ENDS], row);
        action.test = role_given(data, row, STEP_TEST);
        action.test_modifier = role_int(data, row, STEP_TEST_MODIFIER, 0);
        action.for_life = role_int(data, row, STEP_FOR_LIFE, 0);
        check_rolled(builder, data, &action);
        add_action(builder, step, row, action);
    }
}

/* A role gives one item for all of a row's modifiers, or one for each. */
static bool check_lengths(StatesBuilder *builder, const EngineData *data, size_t row,
                          size_t count) {
    static const size_t roles[] = {MODIFIER_QUANTITY, MODIFIER_AMOUNT, MODIFIER_COMBINE,
                                   MODIFIER_PER_STACK, MODIFIER_OUT_OF};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const Value *value = role_value(data, row, roles[i]);
        if (value->kind != VALUE_LIST || value->len == count)
            continue;
        report_row(builder->worker, data, row, RULE_BAD_LENGTH, row_span(data->table, row),
                   SAY(states_modifier_lengths, row_label(builder->worker, data, row),
                       data->engine->roles[roles[i]].name, value->len, count));
        return false;
    }
    return true;
}

static int64_t nth_int(const EngineData *data, size_t row, size_t role, size_t n, int64_t usual) {
    Values items = role_items(data, row, role);
    return items.count ? item_int(&items.items[MIN(n, items.count - 1)]) : usual;
}

void read_modifier(StatesBuilder *builder, const EngineData *data) {
    enum { PERCENT = 100 };
    unsigned supplies = step_supplies(builder->states) & ~(SUPPLIES(HEALTH) | SUPPLIES(MAX_HEALTH));
    AmountRole amounts = amount_role(builder, data, MODIFIER_AMOUNT, supplies, INPUT_OF_MODIFIER);
    refuse_rolls(builder, data, MODIFIER_AMOUNT);
    for (size_t row = 0; row < builder->states->count; row++) {
        size_t quantities = role_items(data, row, MODIFIER_QUANTITY).count;
        size_t count = MAX(quantities, role_items(data, row, MODIFIER_AMOUNT).count);
        if (!role_given(data, row, MODIFIER_QUANTITY) || !role_given(data, row, MODIFIER_AMOUNT) ||
            (!quantities && count == 1) || !check_lengths(builder, data, row, count))
            continue;
        for (size_t n = 0; n < count; n++) {
            StateModifier modifier = {
                .quantity = nth_int(data, row, MODIFIER_QUANTITY, n, 0),
                .combine = (Combine)nth_int(data, row, MODIFIER_COMBINE, n, COMBINE_SUM),
                .amount = amount_at(amounts, row),
                .per_stack = nth_int(data, row, MODIFIER_PER_STACK, n, 0),
                .out_of = nth_int(data, row, MODIFIER_OUT_OF, n, PERCENT),
                .on = role_items(data, row, MODIFIER_ON),
                .except = role_items(data, row, MODIFIER_EXCEPT)};
            if (!modifier.amount.fn)
                modifier.amount =
                    (Amount){true, .number = nth_int(data, row, MODIFIER_AMOUNT, n, 0)};
            if (modifier.per_stack && (modifier.amount.fn || modifier.combine == COMBINE_PRODUCT))
                report_at_value(builder->worker, data, row, RULE_BAD_ENGINE,
                                value_span(role_value(data, row, MODIFIER_PER_STACK)),
                                SAY(states_per_stack_needs_number));
            if (modifier.combine == COMBINE_PRODUCT)
                builder->states->uses |= RULEC_USES_PRODUCTS;
            if (amount_reads(&modifier.amount, SUPPLY_ROUNDS))
                count_rounds(builder->states, row);
            PUSH(builder->arena, builder->states->of[row].modifiers, modifier);
        }
    }
}
