/* What a state's steps and modifiers can do: damage, healing, tests and arithmetic that never
 * wraps.
 */
#ifndef RULEC_STATES_EFFECTS_H
#define RULEC_STATES_EFFECTS_H

#include "rulec_states_core.h"

/* Whether two states, or one given twice, have lasted just so many rounds together. */
RULEC_STATES_ENTRY bool rulec_states_is_due(const rulec_states *states, unsigned at, unsigned other,
                                            int32_t due) {
    int32_t rounds = rulec_states_rounds_at(states, at);
    int32_t others = rulec_states_rounds_at(states, other);
    return (others < rounds ? others : rounds) == (due < 1 ? 1 : due);
}

RULEC_STATES_ENTRY void rulec_states_hurt(const rulec_states *states, unsigned id, int32_t *health,
                                          int32_t amount) {
    if (amount > *health)
        amount = *health;
    if (amount <= 0)
        return;
    *health -= amount;
    rulec_states_report(states, id, RULEC_EVENT_DAMAGE, amount);
}

/* The stacks that a passed test removes. */
RULEC_STATES_ENTRY int32_t rulec_states_recovered(int32_t degrees) {
    return degrees < 0 ? 1 : degrees < RULEC_ALL_STACKS ? degrees + 1 : RULEC_ALL_STACKS;
}

RULEC_STEP int32_t rulec_states_tested(const rulec_states *states, unsigned id, bool passed,
                                       int32_t degrees) {
    rulec_states_report(states, id, passed ? RULEC_EVENT_PASSED : RULEC_EVENT_FAILED, degrees);
    return passed ? rulec_states_recovered(degrees) : 0;
}

/* The two that follow put a test to the caller, and give the stacks that it would remove. */

#if RULEC_USES(PLACES)
RULEC_STATES_ENTRY int32_t rulec_states_test_place(const rulec_states *states, unsigned id,
                                                   const rulec_round *round, unsigned skill,
                                                   bool for_life, int32_t modifier) {
    rulec_test test;
    test.state = (uint8_t)id;
    test.skill = (uint8_t)skill;
    test.for_life = for_life;
    test.modifier = modifier;
    test.degrees = 0;
    bool passed = round->test && round->test(round->context, &test);
    return rulec_states_tested(states, id, passed, test.degrees);
}
#endif

#if RULEC_USES(LIST)
RULEC_STATES_ENTRY int32_t rulec_states_test_listed(const rulec_states *states, unsigned at,
                                                    unsigned skill, bool for_life,
                                                    int32_t modifier) {
    const rulec_holder *holder = states->holder;
    rulec_state_test test;
    test.state = states->list[at].state;
    test.skill = (uint8_t)skill;
    test.for_life = for_life;
    test.modifier = modifier;
    test.strength = states->list[at].strength;
    test.degrees = 0;
    bool passed = holder->test && holder->test(holder->context, &test);
    return rulec_states_tested(states, states->list[at].state, passed, test.degrees);
}

RULEC_STATES_ENTRY void rulec_states_heal(const rulec_states *states, unsigned id, int32_t amount) {
    rulec_holder *holder = states->holder;
    if (amount <= 0 || holder->health >= holder->max_health)
        return;
    uint32_t room = (uint32_t)holder->max_health - (uint32_t)holder->health;
    if ((uint32_t)amount > room)
        amount = (int32_t)room;
    holder->health += amount;
    rulec_states_report(states, id, RULEC_EVENT_HEALED, amount);
}
#endif

RULEC_STATES_ENTRY int32_t rulec_states_plus(int32_t a, int32_t b) {
    if (b < 0)
        return a < INT32_MIN - b ? INT32_MIN : a + b;
    return a > INT32_MAX - b ? INT32_MAX : a + b;
}

RULEC_STATES_ENTRY int32_t rulec_states_limit(int64_t number) {
    return number > INT32_MAX ? INT32_MAX : number < INT32_MIN ? INT32_MIN : (int32_t)number;
}

/* The result of a formula, which may have 64 bits. */
#define RULEC_RESULT(call) (sizeof(call) > 4 ? rulec_states_limit(call) : (int32_t)(call))

#if RULEC_USES(PRODUCTS)
/* Rounds down. `out_of` is above 0. */
RULEC_STATES_ENTRY int32_t rulec_states_times(int32_t value, int32_t factor, int32_t out_of) {
    int64_t product = (int64_t)value * factor;
    return rulec_states_limit((product - (product < 0 ? out_of - 1 : 0)) / out_of);
}
#endif

#endif
