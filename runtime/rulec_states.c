#include "rulec_states.h"

#include "rulec_compiler.h"

enum { MOST = 255 }; /* stacks or rounds */

/* The first state of a set that is not empty. */
RULEC_SHARED unsigned first_of(uint32_t set) {
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
    return (unsigned)__builtin_ctzl(set);
#else
    unsigned id = 0;
    for (; !(set & 1); set >>= 1)
        id++;
    return id;
#endif
}

static uint32_t without_first(uint32_t set) {
    return set & (set - 1);
}

/* Sets are walked instead of the table because a combatant holds few states, and a processor
   cannot predict which. Unusable arguments give the empty set. */
RULEC_SHARED uint32_t held_set(const rulec_state_rule *rules, const rulec_state *of,
                               unsigned count) {
    uint32_t held = 0;
    if (rules && of && count <= RULEC_STATES_MAX)
        while (count--)
            held = held * 2 + (of[count].stacks != 0);
    return held;
}

/* Readies `states` for a call. False when it cannot be used, or has no such state. */
RULEC_SHARED bool begin(rulec_states *states, unsigned id) {
    if (!states || !states->rules || !states->of || id >= states->count ||
        states->count > RULEC_STATES_MAX)
        return false;
    states->held = held_set(states->rules, states->of, states->count);
    states->ended = 0;
    return true;
}

RULEC_SHARED void report(const rulec_states *states, unsigned id, unsigned kind, int32_t amount) {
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

RULEC_SHARED uint8_t give(rulec_states *states, unsigned id, int32_t stacks) {
    rulec_state *slot = &states->of[id];
    int32_t room = states->rules[id].max_stacks - slot->stacks;
    if (stacks > room)
        stacks = room;
    if (stacks <= 0)
        return 0;
    slot->stacks = (uint8_t)(slot->stacks + stacks);
    states->held |= (uint32_t)1 << id;
    report(states, id, RULEC_EVENT_GAINED, stacks);
    return (uint8_t)stacks;
}

RULEC_SHARED void give_each(rulec_states *states, uint32_t set) {
    for (; set && first_of(set) < states->count; set = without_first(set))
        give(states, first_of(set), 1);
}

/* Leaves the states that follow to `give_followers`. */
RULEC_SHARED uint8_t take(rulec_states *states, unsigned id, int32_t stacks) {
    rulec_state *slot = &states->of[id];
    if (stacks > slot->stacks)
        stacks = slot->stacks;
    if (stacks <= 0 || (states->rules[id].held_by & states->held))
        return 0;
    slot->stacks = (uint8_t)(slot->stacks - stacks);
    if (!slot->stacks) {
        slot->rounds = 0;
        states->held &= ~((uint32_t)1 << id);
        states->ended |= (uint32_t)1 << id;
    }
    report(states, id, RULEC_EVENT_LOST, stacks);
    return (uint8_t)stacks;
}

RULEC_SHARED void give_followers(rulec_states *states) {
    for (uint32_t set = states->ended; set; set = without_first(set)) {
        const rulec_state_rule *rule = &states->rules[first_of(set)];
        give_each(states, rule->followers & ~(rule->followers_if_absent ? states->held : 0));
    }
}

RULEC_SHARED void ease(rulec_states *states, uint32_t circumstances, int32_t stacks) {
    for (uint32_t set = states->held; set; set = without_first(set)) {
        unsigned id = first_of(set);
        if (states->rules[id].eased_by & circumstances)
            take(states, id, stacks);
    }
}

RULEC_SHARED int32_t combine(const rulec_state_rule *rules, const rulec_state *of, uint32_t set,
                             unsigned kind, uint32_t flags) {
    int32_t worst = 0, best = 0;
    for (; set; set = without_first(set)) {
        unsigned id = first_of(set);
        const rulec_modifier *modifier = &rules[id].modifiers[kind];
        if ((modifier->on && !(modifier->on & flags)) || (modifier->except & flags))
            continue;
        int32_t amount =
            (int32_t)modifier->amount * (modifier->per_stack ? of[id].stacks : of[id].stacks != 0);
        worst = amount < worst ? amount : worst;
        best = amount > best ? amount : best;
    }
    return worst + best;
}

static int32_t stacks_recovered(int32_t degrees) {
    return degrees < 0 ? 1 : degrees < MOST ? degrees + 1 : MOST;
}

uint8_t rulec_states_add(rulec_states *states, uint8_t state, int32_t stacks) {
    return begin(states, state) ? give(states, state, stacks) : 0;
}

uint8_t rulec_states_remove(rulec_states *states, uint8_t state, int32_t stacks) {
    if (!begin(states, state))
        return 0;
    uint8_t lost = take(states, state, stacks);
    give_followers(states);
    return lost;
}

uint8_t rulec_states_recover(rulec_states *states, uint8_t state, uint8_t skill, int32_t degrees) {
    if (!begin(states, state) || skill >= RULEC_FLAGS_MAX ||
        !(states->rules[state].tests >> skill & 1))
        return 0;
    return rulec_states_remove(states, state, stacks_recovered(degrees));
}

void rulec_states_ease(rulec_states *states, uint32_t circumstances, int32_t stacks) {
    if (!begin(states, 0))
        return;
    ease(states, circumstances, stacks);
    give_followers(states);
}

int32_t rulec_states_modifier(const rulec_state_rule *rules, const rulec_state *of, uint8_t count,
                              uint8_t kind, uint32_t flags) {
    return kind < RULEC_MODIFIER_KINDS ? combine(rules, of, held_set(rules, of, count), kind, flags)
                                       : 0;
}

uint32_t rulec_states_limits(const rulec_state_rule *rules, const rulec_state *of, uint8_t count,
                             int32_t health) {
    uint32_t limits = 0;
    for (uint32_t set = held_set(rules, of, count); set; set = without_first(set)) {
        const rulec_state_rule *rule = &rules[first_of(set)];
        limits |= rule->limits | (health > 0 ? 0 : rule->down_limits);
    }
    return limits;
}

/* The end of a round */

/* Gives the states that have outlasted their `fade_delay`. */
static uint32_t grow_older(const rulec_states *states, uint32_t timed) {
    uint32_t due = 0;
    for (; timed; timed = without_first(timed)) {
        unsigned id = first_of(timed);
        rulec_state *slot = &states->of[id];
        slot->rounds = (uint8_t)(slot->rounds + ((slot->stacks != 0) & (slot->rounds < MOST)));
        due |= (uint32_t)(slot->rounds > states->rules[id].fade_delay) << id;
    }
    return due;
}

/* The stacks that the test would remove: 0 when it fails. */
RULEC_SHARED int32_t take_test(const rulec_states *states, const rulec_round *round,
                               uint32_t hindering, unsigned id, bool for_life) {
    rulec_test test;
    test.state = (uint8_t)id;
    test.skill = states->rules[id].round_test;
    test.for_life = for_life;
    test.modifier = states->rules[id].round_test_modifier +
                    combine(states->rules, states->of, hindering, RULEC_PENALTY, 0);
    test.degrees = 0;
    bool passed = round->test && round->test(round->context, &test);
    report(states, id, passed ? RULEC_EVENT_PASSED : RULEC_EVENT_FAILED, test.degrees);
    return passed ? stacks_recovered(test.degrees) : 0;
}

static void deal_damage(const rulec_states *states, rulec_round *round, unsigned id,
                        int32_t damage) {
    if (damage > round->health)
        damage = round->health;
    if (damage <= 0)
        return;
    round->health -= damage;
    report(states, id, RULEC_EVENT_DAMAGE, damage);
}

static bool dies_while_down(rulec_rng *rng, rulec_states *states, unsigned id) {
    const rulec_state_rule *rule = &states->rules[id];
    give_each(states, rule->down_gives);
    if (!rule->death_chance)
        return false;
    int32_t roll = rulec_rng_range(rng, 1, 100);
    int32_t times = rule->death_chance_per_stack ? states->of[id].stacks : 1;
    report(states, id, RULEC_EVENT_DEATH_ROLL, roll);
    if (roll <= times * rule->death_chance)
        return true;
    if ((unsigned)roll % 11 == 0 || roll == 100) /* the dice show 100 as 00 */
        take(states, id, rule->death_double_removes);
    return false;
}

/* Whether a state and the one it is fatal with have been held together for just long enough. */
static bool is_test_for_life_due(const rulec_states *states, unsigned id,
                                 rulec_state_formula formula, void *context) {
    uint32_t other = states->rules[id].fatal_with & states->held;
    if (!other)
        return false;
    int32_t due = formula(context, (uint8_t)id, true);
    int32_t mine = states->of[id].rounds, its = states->of[first_of(other)].rounds;
    return (mine < its ? mine : its) == (due < 1 ? 1 : due);
}

bool rulec_states_end_round(rulec_rng *rng, rulec_states *states, const rulec_state_steps *steps,
                            rulec_round *round, rulec_state_formula formula, void *context) {
    if (!steps || !round || !formula || !begin(states, 0))
        return true;
    uint32_t all = ~(uint32_t)0 >> (RULEC_STATES_MAX - states->count);
    uint32_t hindering = steps->hindering & all;
    uint32_t due = grow_older(states, steps->timed & all);
    for (uint32_t set = due & steps->fading; set; set = without_first(set)) {
        unsigned id = first_of(set);
        take(states, id, states->rules[id].fade);
    }
    if (round->situation & steps->easing)
        ease(states, round->situation, 1);
    for (uint32_t set = states->held & steps->tested; set; set = without_first(set)) {
        unsigned id = first_of(set);
        if (!(states->rules[id].round_test_except & round->situation))
            take(states, id, take_test(states, round, hindering, id, false));
    }
    for (uint32_t set = states->held & steps->damaging; set; set = without_first(set)) {
        unsigned id = first_of(set);
        deal_damage(states, round, id, formula(context, (uint8_t)id, false));
    }
    uint32_t deadly = (round->health <= 0 ? steps->down : 0) |
                      (states->held & steps->fatal_with ? steps->fatal : 0);
    for (uint32_t set = states->held & deadly; set; set = without_first(set)) {
        unsigned id = first_of(set);
        if ((round->health <= 0 && dies_while_down(rng, states, id)) ||
            (is_test_for_life_due(states, id, formula, context) &&
             !take_test(states, round, hindering, id, true))) {
            report(states, id, RULEC_EVENT_DIED, 0);
            return false;
        }
    }
    give_followers(states);
    return true;
}
