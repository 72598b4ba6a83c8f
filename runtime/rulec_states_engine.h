/* The state engine, for generated code: its functions on a table of states wrap these. */
#ifndef RULEC_STATES_ENGINE_H
#define RULEC_STATES_ENGINE_H

#include "rulec_compiler.h"
#include "rulec_states.h"

#define RULEC_STATES_MAX RULEC_FLAGS_MAX /* a set of states is RULEC_FLAG of their ids */

enum { RULEC_PENALTY, RULEC_BONUS, RULEC_EDGE, RULEC_MODIFIER_KINDS };

typedef struct rulec_modifier {
    uint32_t on, except; /* applies to any flag of `on` (0 is always), and to none of `except` */
    int16_t amount;
    bool per_stack;
} rulec_modifier;

/* Most fields are roles of the `states` engine; `held_by` is the converse of `holds`. */
typedef struct rulec_state_rule {
    bool is_timed, is_tested, has_damage; /* the first: some rule reads its `rounds` */
    uint8_t max_stacks, fade, fade_delay, round_test, death_chance, death_double_removes;
    bool followers_if_absent, death_chance_per_stack;
    int16_t round_test_modifier;
    uint32_t held_by, followers, down_gives, fatal_with;
    uint32_t limits, down_limits, eased_by, round_test_except, tests;
    rulec_modifier modifiers[RULEC_MODIFIER_KINDS];
} rulec_state_rule;

/* One combatant's states during one call, with the table that they belong to. */
typedef struct rulec_states {
    const rulec_state_rule *rules;
    rulec_state *of;
    unsigned count;
    rulec_log *log; /* may be NULL */
    uint32_t ended; /* starts empty: the states whose followers are still to come */
} rulec_states;

/* What the end of a round asks of the generated code: the result of a state's formula, or the
   penalty on a test of no particular kind. */
enum { RULEC_ASK_DAMAGE, RULEC_ASK_FATAL_AFTER, RULEC_ASK_PENALTY };
typedef int32_t (*rulec_states_ask)(void *context, uint8_t state, uint8_t question);

// NOLINTNEXTLINE(bugprone-macro-parentheses): `id` is being declared
#define RULEC_EACH_STATE(id, count) RULEC_UNROLL for (unsigned id = 0; id < (count); id++)

RULEC_STEP bool rulec_states_has(const rulec_states *states, unsigned id) {
    return states && states->rules && states->of && id < states->count &&
           states->count <= RULEC_STATES_MAX;
}

/* A state of the set that is held, or NULL. */
RULEC_HELPER const rulec_state *rulec_states_any(const rulec_states *states, uint32_t set) {
    for (unsigned id = 0; set && id < states->count; id++, set >>= 1)
        if ((set & 1) && states->of[id].stacks)
            return &states->of[id];
    return NULL;
}

RULEC_HELPER void rulec_states_report(const rulec_states *states, unsigned id, unsigned kind,
                                      int32_t amount) {
    rulec_log *log = states->log;
    if (!log)
        return;
    if (!log->events || log->count >= log->capacity) {
        log->overflowed = true;
        return;
    }
    rulec_event *event = &log->events[log->count++];
    event->state = (uint8_t)id;
    event->kind = (uint8_t)kind;
    event->amount = amount;
}

RULEC_HELPER uint8_t rulec_states_give(const rulec_states *states, unsigned id, int32_t stacks) {
    rulec_state *slot = &states->of[id];
    int32_t room = states->rules[id].max_stacks - slot->stacks;
    if (stacks > room)
        stacks = room;
    if (stacks <= 0)
        return 0;
    slot->stacks = (uint8_t)(slot->stacks + stacks);
    rulec_states_report(states, id, RULEC_EVENT_GAINED, stacks);
    return (uint8_t)stacks;
}

RULEC_HELPER void rulec_states_give_each(const rulec_states *states, uint32_t set, bool if_absent) {
    for (unsigned id = 0; set && id < states->count; id++, set >>= 1)
        if ((set & 1) && !(if_absent && states->of[id].stacks))
            rulec_states_give(states, id, 1);
}

/* Leaves the states that follow to rulec_states_follow. */
RULEC_HELPER uint8_t rulec_states_take(rulec_states *states, unsigned id, int32_t stacks) {
    rulec_state *slot = &states->of[id];
    if (stacks > slot->stacks)
        stacks = slot->stacks;
    if (stacks <= 0 || rulec_states_any(states, states->rules[id].held_by))
        return 0;
    slot->stacks = (uint8_t)(slot->stacks - stacks);
    if (!slot->stacks) {
        slot->rounds = 0;
        states->ended |= (uint32_t)1 << id;
    }
    rulec_states_report(states, id, RULEC_EVENT_LOST, stacks);
    return (uint8_t)stacks;
}

/* The last step of a call. */
RULEC_HELPER void rulec_states_follow(const rulec_states *states) {
    RULEC_EACH_STATE (id, states->count)
        if (states->ended >> id & 1)
            rulec_states_give_each(states, states->rules[id].followers,
                                   states->rules[id].followers_if_absent);
}

RULEC_HELPER void rulec_states_take_eased(rulec_states *states, uint32_t circumstances,
                                          int32_t stacks) {
    RULEC_EACH_STATE (id, states->count)
        if (states->rules[id].eased_by & circumstances)
            rulec_states_take(states, id, stacks);
}

/* How many times a number counts. Not a `?:`, in which sdcc 4.2 takes a byte as signed. */
static inline int32_t rulec_states_times(const rulec_state *state, bool per_stack) {
    int32_t times = state->stacks;
    if (!per_stack)
        times = times != 0;
    return times;
}

static inline int32_t rulec_states_recovered(int32_t degrees) {
    return degrees < 0 ? 1 : degrees < 255 ? degrees + 1 : 255;
}

/* These three give the stacks gained or lost. States that follow are gained before they return. */

RULEC_ENGINE uint8_t rulec_states_add(rulec_states *states, uint8_t id, int32_t stacks) {
    return rulec_states_has(states, id) ? rulec_states_give(states, id, stacks) : 0;
}

RULEC_ENGINE uint8_t rulec_states_remove(rulec_states *states, uint8_t id, int32_t stacks) {
    if (!rulec_states_has(states, id))
        return 0;
    uint8_t lost = rulec_states_take(states, id, stacks);
    rulec_states_follow(states);
    return lost;
}

RULEC_ENGINE uint8_t rulec_states_recover(rulec_states *states, uint8_t id, uint8_t skill,
                                          int32_t degrees) {
    if (!rulec_states_has(states, id) || skill >= RULEC_FLAGS_MAX ||
        !(states->rules[id].tests >> skill & 1))
        return 0;
    return rulec_states_remove(states, id, rulec_states_recovered(degrees));
}

/* Removes `stacks` from each state that one of the circumstances eases. */
RULEC_ENGINE void rulec_states_ease(rulec_states *states, uint32_t circumstances, int32_t stacks) {
    if (!rulec_states_has(states, 0))
        return;
    rulec_states_take_eased(states, circumstances, stacks);
    rulec_states_follow(states);
}

/* The worst negative amount that applies, plus the best positive one. */
RULEC_ENGINE int32_t rulec_states_modifier(const rulec_state_rule *rules, const rulec_state *of,
                                           unsigned count, unsigned kind, uint32_t flags) {
    int32_t worst = 0, best = 0;
    if (!rules || !of || kind >= RULEC_MODIFIER_KINDS)
        return 0;
    RULEC_EACH_STATE (id, count) {
        const rulec_modifier *modifier = &rules[id].modifiers[kind];
        if ((modifier->on && !(modifier->on & flags)) || (modifier->except & flags))
            continue;
        int32_t amount = rulec_states_times(&of[id], modifier->per_stack) * modifier->amount;
        worst = amount < worst ? amount : worst;
        best = amount > best ? amount : best;
    }
    return worst + best;
}

RULEC_ENGINE uint32_t rulec_states_limits(const rulec_state_rule *rules, const rulec_state *of,
                                          unsigned count, int32_t health) {
    uint32_t limits = 0;
    if (!rules || !of)
        return 0;
    RULEC_EACH_STATE (id, count)
        if (of[id].stacks)
            limits |= rules[id].limits | (health > 0 ? 0 : rules[id].down_limits);
    return limits;
}

/* The end of a round */

typedef struct rulec_tick {
    rulec_states *states;
    rulec_round *round;
    rulec_rng *rng;
    rulec_states_ask ask;
    void *context;
} rulec_tick;

RULEC_STEP void rulec_tick_fade(const rulec_tick *tick, unsigned id) {
    const rulec_state_rule *rule = &tick->states->rules[id];
    rulec_state *slot = &tick->states->of[id];
    slot->rounds = (uint8_t)(slot->rounds + ((slot->stacks != 0) & (slot->rounds < 255)));
    if (slot->rounds > rule->fade_delay)
        rulec_states_take(tick->states, id, rule->fade);
}

/* The stacks that the test would remove: 0 when it fails. */
RULEC_HELPER int32_t rulec_tick_test(const rulec_tick *tick, unsigned id, bool for_life) {
    const rulec_states *states = tick->states;
    rulec_test test;
    test.state = (uint8_t)id;
    test.skill = states->rules[id].round_test;
    test.for_life = for_life;
    test.modifier = states->rules[id].round_test_modifier +
                    tick->ask(tick->context, (uint8_t)id, RULEC_ASK_PENALTY);
    test.degrees = 0;
    bool passed = tick->round->test && tick->round->test(tick->round->context, &test);
    rulec_states_report(states, id, passed ? RULEC_EVENT_PASSED : RULEC_EVENT_FAILED, test.degrees);
    return passed ? rulec_states_recovered(test.degrees) : 0;
}

RULEC_STEP void rulec_tick_damage(const rulec_tick *tick, unsigned id) {
    int32_t damage = tick->ask(tick->context, (uint8_t)id, RULEC_ASK_DAMAGE);
    if (damage > tick->round->health)
        damage = tick->round->health;
    if (damage <= 0)
        return;
    tick->round->health -= damage;
    rulec_states_report(tick->states, id, RULEC_EVENT_DAMAGE, damage);
}

RULEC_STEP bool rulec_tick_dies_while_down(const rulec_tick *tick, unsigned id) {
    rulec_states *states = tick->states;
    const rulec_state_rule *rule = &states->rules[id];
    rulec_states_give_each(states, rule->down_gives, false);
    if (!rule->death_chance)
        return false;
    int32_t roll = rulec_rng_range(tick->rng, 1, 100);
    int32_t times = rulec_states_times(&states->of[id], rule->death_chance_per_stack);
    rulec_states_report(states, id, RULEC_EVENT_DEATH_ROLL, roll);
    if (roll <= times * rule->death_chance)
        return true;
    if ((unsigned)roll % 11 == 0 || roll == 100) /* the dice show 100 as 00 */
        rulec_states_take(states, id, rule->death_double_removes);
    return false;
}

/* A state and the one it is fatal with call for a test once, when they have lasted long enough. */
RULEC_STEP bool rulec_tick_dies_of_both(const rulec_tick *tick, unsigned id) {
    const rulec_state *other = rulec_states_any(tick->states, tick->states->rules[id].fatal_with);
    if (!other)
        return false;
    int32_t due = tick->ask(tick->context, (uint8_t)id, RULEC_ASK_FATAL_AFTER);
    int32_t rounds = tick->states->of[id].rounds;
    rounds = other->rounds < rounds ? other->rounds : rounds;
    return rounds == (due < 1 ? 1 : due) && !rulec_tick_test(tick, id, true);
}

/* Removals, recovery tests, damage, death rules, then states that follow; each step goes through
   the states in order. False when the combatant dies, which ends it there. */
RULEC_ENGINE bool rulec_states_end_round(rulec_rng *rng, rulec_states *states, rulec_round *round,
                                         rulec_states_ask ask, void *context) {
    rulec_tick tick;
    if (!round || !ask || !rulec_states_has(states, 0))
        return true;
    tick.states = states;
    tick.round = round;
    tick.rng = rng;
    tick.ask = ask;
    tick.context = context;
    const rulec_state_rule *rules = states->rules;
    const rulec_state *of = states->of;
    unsigned count = states->count;

    RULEC_EACH_STATE (id, count)
        if (rules[id].is_timed)
            rulec_tick_fade(&tick, id);
    rulec_states_take_eased(states, round->situation, 1);
    RULEC_EACH_STATE (id, count)
        if (rules[id].is_tested && of[id].stacks &&
            !(rules[id].round_test_except & round->situation))
            rulec_states_take(states, id, rulec_tick_test(&tick, id, false));
    RULEC_EACH_STATE (id, count)
        if (rules[id].has_damage && of[id].stacks)
            rulec_tick_damage(&tick, id);
    RULEC_EACH_STATE (id, count) {
        if (of[id].stacks && ((round->health <= 0 && rulec_tick_dies_while_down(&tick, id)) ||
                              rulec_tick_dies_of_both(&tick, id))) {
            rulec_states_report(states, id, RULEC_EVENT_DIED, 0);
            return false;
        }
    }
    rulec_states_follow(states);
    return true;
}

#endif
