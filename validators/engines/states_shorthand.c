/* Roles of `states` that each stand for a common step or modifier, such as `fade` and `penalty`. */
#include <inttypes.h>

#include "validators/engines/states_builder.h"

static Amount constant(int64_t number) {
    return (Amount){.given = true, .number = number};
}

/* Of several, the worst negative amount counts, and the best positive one. */
static void read_modifiers(StatesBuilder *builder, size_t row) {
    const EngineData *data = builder->data;
    for (size_t i = 0; i < STATE_NAMED_QUANTITIES; i++) {
        size_t shift = i * STATE_MODIFIER_ROLES;
        int64_t amount = role_int(data, row, STATE_PENALTY + shift, 0);
        StateModifier modifier = {.quantity = builder->states->named_quantities[i],
                                  .combine = amount < 0 ? COMBINE_WORST : COMBINE_BEST,
                                  .amount = constant(amount),
                                  .per_stack =
                                      role_int(data, row, STATE_PENALTY_PER_STACK + shift, 0),
                                  .on = role_items(data, row, STATE_PENALTY_ON + shift),
                                  .except = role_items(data, row, STATE_PENALTY_EXCEPT + shift)};
        if (amount)
            PUSH(builder->arena, builder->states->of[row].modifiers, modifier);
    }
}

static void fade(StatesBuilder *builder, size_t row, StateAction *action) {
    action->loses = constant(role_int(builder->data, row, STATE_FADE, 0));
    action->delay = role_int(builder->data, row, STATE_FADE_DELAY, 0);
    /* Programs read `rounds` of a fading state, with or without a delay. */
    if (action->loses.number && !builder->states->capacity)
        builder->states->rules[row].traits |= RULEC_COUNTS_ROUNDS;
}

static void ease(StatesBuilder *builder, size_t row, StateAction *action) {
    action->if_any = role_items(builder->data, row, STATE_EASED_BY);
    action->loses = constant(action->if_any.count != 0);
}

static void test(StatesBuilder *builder, size_t row, StateAction *action) {
    action->test = role_given(builder->data, row, STATE_ROUND_TEST);
    action->test_modifier = role_int(builder->data, row, STATE_ROUND_TEST_MODIFIER, 0);
    action->unless = role_items(builder->data, row, STATE_ROUND_TEST_EXCEPT);
}

/* These roles name one game's dice, so they are written here as that game's formulas would be. */
static void down(StatesBuilder *builder, size_t row, StateAction *action) {
    const EngineData *data = builder->data;
    int64_t chance = role_int(data, row, STATE_DEATH_CHANCE, 0);
    int64_t removes = role_int(data, row, STATE_DEATH_DOUBLE_REMOVES, 0);
    const char *times = role_int(data, row, STATE_DEATH_CHANCE_PER_STACK, 0) ? " * stacks" : "";
    action->down = true;
    action->gives = rows_to_give(builder, data, row, STATE_DOWN_GIVES);
    if (!chance)
        return;
    Span span = data->fns[STATE_DEATH_CHANCE]->body->span;
    action->roll = amount_of_text(builder, "1d100", span);
    action->kills = amount_of_text(
        builder, format(builder->arena, "rolled <= %" PRId64 "%s", chance, times), span);
    if (removes)
        action->loses = amount_of_text(
            builder,
            format(builder->arena, "if rolled %% 11 == 0 or rolled == 100 then %" PRId64 " else 0",
                   removes),
            span);
}

static void check_needs(StatesBuilder *builder, size_t row, size_t role, size_t needed) {
    const EngineData *data = builder->data;
    if (!role_given(data, row, needed))
        report_row(builder->worker, data, row, RULE_MISSING_FIELD,
                   value_span(role_value(data, row, role)),
                   SAY(states_role_needs_other, row_label(builder->worker, data, row),
                       data->engine->roles[role].name, data->engine->roles[needed].name));
}

static void fatal(StatesBuilder *builder, size_t row, StateAction *action) {
    action->with = role_given(builder->data, row, STATE_FATAL_WITH);
    if (!action->with)
        return;
    check_needs(builder, row, STATE_FATAL_WITH, STATE_FATAL_AFTER);
    check_needs(builder, row, STATE_FATAL_WITH, STATE_ROUND_TEST);
    test(builder, row, action);
    action->unless = (Values){0};
    action->for_life = true;
}

void read_shorthands(StatesBuilder *builder) {
    enum { FADE, EASE, TEST, DAMAGE, DOWN, FATAL, STEPS };
    static const struct {
        size_t role;
        void (*read)(StatesBuilder *builder, size_t row, StateAction *action);
    } steps[STEPS] = {[FADE] = {STATE_FADE, fade},         [EASE] = {STATE_EASED_BY, ease},
                      [TEST] = {STATE_ROUND_TEST, test},   [DAMAGE] = {STATE_DAMAGE, NULL},
                      [DOWN] = {STATE_DEATH_CHANCE, down}, [FATAL] = {STATE_FATAL_WITH, fatal}};
    const EngineData *data = builder->data;
    States *states = builder->states;
    /* Without a capacity, a parameter with any other name has always been the caller's. */
    unsigned supplies =
        states->capacity ? step_supplies(states) : SUPPLIES(STACKS) | SUPPLIES(ROUNDS);
    AmountRole damage = amount_role(builder, data, STATE_DAMAGE, supplies, INPUT_OF_STEP);
    AmountRole after = amount_role(builder, data, STATE_FATAL_AFTER, supplies, INPUT_OF_STEP);
    refuse_rolls(builder, data, STATE_FATAL_AFTER);
    for (size_t i = 0; i < STEPS; i++) {
        const Fn *role = data->fns[steps[i].role];
        StateStep *step = add_step(builder, role ? role->span : data->binding->span);
        step->joins_previous = i == FATAL;
        for (size_t row = 0; row < states->count; row++) {
            StateAction action = new_action(builder, row);
            if (steps[i].read)
                steps[i].read(builder, row, &action);
            if (i == DAMAGE)
                action.damage = amount_at(damage, row);
            if (i == FATAL)
                action.at_round = amount_at(after, row);
            add_action(builder, step, row, action);
        }
    }
    for (size_t row = 0; row < states->count; row++)
        read_modifiers(builder, row);
}
