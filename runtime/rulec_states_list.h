/* A combatant's list of applications: what stops one, what a second one does, and tidying up. */
#ifndef RULEC_STATES_LIST_H
#define RULEC_STATES_LIST_H

#include "rulec_states_core.h"

RULEC_STATES_ENTRY void rulec_states_open_list(rulec_states *states, rulec_application *list,
                                               uint8_t *count, unsigned capacity,
                                               rulec_holder *holder) {
    if (RULEC_USES(PLACES))
        states->places = NULL;
    states->list = list;
    states->count = count;
    states->capacity = capacity;
    states->holder = holder;
}

RULEC_STATES_ENTRY void rulec_states_use_defaults(rulec_states *states,
                                                  rulec_states_defaults defaults,
                                                  const int32_t *inputs) {
    if (RULEC_USES(DEFAULTS)) {
        states->defaults = defaults;
        states->inputs = inputs;
    }
}

RULEC_STATES_ENTRY int32_t rulec_states_at_least_one(int32_t duration) {
    return duration < 1 ? 1 : duration;
}

/* Of all its applications together. */
RULEC_STATES_ENTRY int32_t rulec_states_stacks(const rulec_application *list, unsigned count,
                                               unsigned id) {
    int32_t stacks = 0;
    for (unsigned at = 0; at < count; at++)
        if (list[at].state == id)
            stacks += list[at].stacks;
    return stacks;
}

/* Takes from the oldest application first. Gives the stacks lost. */
RULEC_STATES_ENTRY int32_t rulec_states_remove(rulec_states *states, unsigned id, int32_t stacks) {
    int32_t lost = 0;
    for (unsigned at = 0; at < *states->count; at++)
        if (states->list[at].state == id)
            lost += rulec_states_take(states, at, stacks - lost);
    return lost;
}

RULEC_STEP bool rulec_states_is_immune(const rulec_states *states, unsigned id) {
    const rulec_holder *holder = states->holder;
    return holder->immune && holder->immune(holder->context, (uint16_t)id);
}

/* A ward pays a stack only when nothing else would stop the state. */
RULEC_STEP bool rulec_states_stops(rulec_states *states, unsigned id) {
    if (rulec_states_is_immune(states, id))
        return true;
    if (!RULEC_USES(BLOCKS))
        return false;
    if (rulec_states_find_linked(states, id, RULEC_LINK_BLOCKED_BY) != RULEC_NOWHERE)
        return true;
    unsigned ward = rulec_states_find_linked(states, id, RULEC_LINK_WARDED_BY);
    if (ward != RULEC_NOWHERE)
        rulec_states_take(states, ward, 1);
    return ward != RULEC_NOWHERE;
}

RULEC_STEP bool rulec_application_is_free(const rulec_application *application) {
    return !application->stacks && !(application->flags & RULEC_IS_ENDED);
}

RULEC_STEP bool rulec_states_lacks(const rulec_states *states, unsigned id) {
    return rulec_states_find(states, id) == RULEC_NOWHERE && !rulec_states_is_immune(states, id);
}

/* For a new application and for all that it implies. */
RULEC_STEP bool rulec_states_has_room(const rulec_states *states, unsigned id) {
    unsigned wanted = 1U + *states->count;
    if (RULEC_USES(IMPLIES)) {
        RULEC_EACH_LINK(link, states, id, RULEC_LINK_IMPLIES) {
            wanted += rulec_states_lacks(states, RULEC_LINKED(*link));
        }
    }
    for (unsigned at = 0; at < *states->count; at++)
        wanted -= rulec_application_is_free(&states->list[at]);
    return wanted <= states->capacity;
}

/* Sets all but the stacks, the time left and the strength. */
RULEC_STEP void rulec_states_restart(const rulec_states *states, rulec_application *application) {
    const RULEC_ROM rulec_state_rule *rule = &states->rules[application->state];
    application->beat = RULEC_USES(REAL_TIME) ? rule->beat : 0;
    application->rounds = 0;
    application->flags =
        RULEC_USES(REAL_TIME) && rule->clock == RULEC_REAL_TIME ? RULEC_IS_REAL_TIME : 0;
}

/* The position of a new application without stacks. There must be room. */
RULEC_PART unsigned rulec_states_insert(const rulec_states *states, unsigned id) {
    unsigned at = *states->count;
    if (at == states->capacity) {
        for (at = 0; !rulec_application_is_free(&states->list[at]);)
            at++;
    } else {
        ++*states->count;
    }
    rulec_application *application = &states->list[at];
    application->state = (uint16_t)id;
    application->stacks = application->strength = 0;
    application->left = 0;
    rulec_states_restart(states, application);
    return at;
}

RULEC_STEP void rulec_states_imply(rulec_states *states, unsigned id) {
    RULEC_EACH_LINK(link, states, id, RULEC_LINK_IMPLIES) {
        if (!rulec_states_lacks(states, RULEC_LINKED(*link)))
            continue;
        unsigned at = rulec_states_insert(states, RULEC_LINKED(*link));
        states->list[at].flags |= RULEC_IS_SPENT;
        rulec_states_change(states, at, 1);
    }
}

/* Brings a new application's time and strength into the one held. Gives the stacks to add. */
RULEC_STEP int32_t rulec_states_merge(const rulec_states *states, rulec_application *held,
                                      const rulec_application *fresh, unsigned again) {
    int32_t left = fresh->left;
    if (again == RULEC_AGAIN_REPLACE) {
        rulec_states_restart(states, held);
    } else if (again != RULEC_AGAIN_REFRESH) {
        if (!held->left || !left)
            left = 0;
        else if (again == RULEC_AGAIN_EXTEND)
            left = held->left > INT32_MAX - left ? INT32_MAX : held->left + left;
        else if (held->left > left)
            left = held->left;
    }
    held->left = left;
    if (again == RULEC_AGAIN_REPLACE || held->strength < fresh->strength)
        held->strength = fresh->strength;
    if (again == RULEC_AGAIN_ADD)
        return fresh->stacks;
    if (held->stacks)
        rulec_states_report(states, held->state, RULEC_EVENT_RENEWED, left);
    return again == RULEC_AGAIN_REPLACE ? (int32_t)fresh->stacks - held->stacks : 0;
}

RULEC_STATES_ENTRY int16_t rulec_states_narrow(int32_t number) {
    return (int16_t)(number > INT16_MAX ? INT16_MAX : number < -INT16_MAX ? -INT16_MAX : number);
}

/* Gives the change in stacks, which may kill. */
RULEC_STEP int32_t rulec_states_land(rulec_states *states, unsigned at,
                                     const rulec_application *fresh) {
    const RULEC_ROM rulec_state_rule *rule = &states->rules[fresh->state];
    rulec_application *held = &states->list[at];
    unsigned again = RULEC_USES(AGAIN) ? rule->again : (unsigned)RULEC_AGAIN_ADD;
    if (!held->stacks || (held->flags & RULEC_IS_SPENT))
        again = RULEC_AGAIN_REPLACE;
    int32_t stacks = rulec_states_merge(states, held, fresh, again);
    /* Fewer stacks than were held, of a state that cannot go below 0. */
    stacks = stacks < 0 && !rule->min_stacks ? -rulec_states_take(states, at, -stacks)
                                             : rulec_states_change(states, at, stacks);
    if (RULEC_USES(FATAL) && rule->fatal_stacks && held->stacks >= rule->fatal_stacks &&
        !states->holder->dead)
        rulec_states_kill(states, fresh->state);
    return stacks;
}

/* A duration or a strength of 0 stands for the state's own. Gives the change in stacks. */
RULEC_STATES_ENTRY int32_t rulec_states_apply(rulec_states *states, unsigned id, int32_t stacks,
                                              int32_t duration, int32_t strength) {
    const RULEC_ROM rulec_state_rule *rule = &states->rules[id];
    if (RULEC_USES(NEGATIVE) && rule->min_stacks ? !stacks : stacks <= 0)
        return 0;
    unsigned again = RULEC_USES(AGAIN) ? rule->again : (unsigned)RULEC_AGAIN_ADD;
    unsigned at =
        again == RULEC_AGAIN_BESIDE ? (unsigned)RULEC_NOWHERE : rulec_states_find(states, id);
    if ((again == RULEC_AGAIN_IGNORE && at != RULEC_NOWHERE &&
         !(states->list[at].flags & RULEC_IS_SPENT)) ||
        rulec_states_stops(states, id)) {
        rulec_states_report(states, id, RULEC_EVENT_STOPPED, stacks);
        return 0;
    }
    if (RULEC_USES(REMOVES)) {
        RULEC_EACH_LINK(link, states, id, RULEC_LINK_REMOVES) {
            rulec_states_remove(states, RULEC_LINKED(*link), INT32_MAX);
        }
    }
    bool is_new = at == RULEC_NOWHERE;
    if (is_new && !rulec_states_has_room(states, id)) {
        rulec_states_report(states, id, RULEC_EVENT_NO_ROOM, stacks);
        return 0;
    }
    rulec_application fresh;
    fresh.state = (uint16_t)id;
    fresh.stacks = rulec_states_narrow(stacks);
    fresh.strength = rulec_states_narrow(strength);
    fresh.left = duration < 0 ? 0 : duration;
    if (RULEC_USES(DEFAULTS) && states->defaults)
        states->defaults(states, &fresh);
    stacks = rulec_states_land(states, is_new ? rulec_states_insert(states, id) : at, &fresh);
    if (RULEC_USES(IMPLIES) && is_new)
        rulec_states_imply(states, id);
    return stacks;
}

/* Field by field, or the compiler may call memcpy. */
RULEC_PART void rulec_application_copy(rulec_application *to, const rulec_application *from) {
    to->left = from->left;
    to->beat = from->beat;
    to->state = from->state;
    to->stacks = from->stacks;
    to->strength = from->strength;
    to->rounds = from->rounds;
    to->flags = from->flags & (RULEC_IS_SPENT | RULEC_IS_REAL_TIME);
}

/* Drops what has ended and sorts the rest, so that no result depends on which state came first. */
RULEC_STATES_ENTRY void rulec_states_tidy(rulec_application *list, uint8_t *count) {
    rulec_application *end = list, moved;
    for (const rulec_application *next = list, *last = list + *count; next != last; next++) {
        if (!next->stacks)
            continue;
        rulec_application *to = end++;
        rulec_application_copy(&moved, next);
        for (; to != list && to[-1].state > moved.state; to--)
            rulec_application_copy(to, to - 1);
        rulec_application_copy(to, &moved);
    }
    *count = (uint8_t)(end - list);
}

/* The last step of a call: spent states go and followers come, until none does. The build refuses
   tables in which that could go on for ever. */
RULEC_STATES_ENTRY void rulec_states_settle_list(rulec_states *states) {
    bool changed;
    do {
        changed = false;
        for (unsigned at = 0; at < *states->count; at++)
            if ((states->list[at].flags & RULEC_IS_SPENT) &&
                rulec_states_take(states, at, RULEC_ALL_STACKS))
                changed = true;
        for (unsigned at = 0; RULEC_USES(FOLLOWERS) && at < *states->count; at++) {
            if (!(states->list[at].flags & RULEC_IS_ENDED) || states->holder->dead)
                continue;
            states->list[at].flags = 0;
            rulec_states_give_followers(states, states->list[at].state);
            changed = true;
        }
    } while (RULEC_USES(HOLDS) + RULEC_USES(IMPLIES) + RULEC_USES(FOLLOWERS) && changed);
    rulec_states_tidy(states->list, states->count);
}

#endif
