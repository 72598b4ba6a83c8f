/* How stacks come and go. One combatant's states are kept either in a
   fixed place for each state, or in a list of applications. `at` is a position in whichever it is.
 */
#ifndef RULEC_STATES_CORE_H
#define RULEC_STATES_CORE_H

#include "rulec_compiler.h"
#include "rulec_place.h"
#include "rulec_states.h"
#include "rulec_states_rules.h"

/* With places, every position is a constant, so inlining leaves little. A list gains only bulk. */
#if RULEC_USES(LIST) && defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define RULEC_PART static inline
#else
#define RULEC_PART RULEC_HELPER
#endif
#if defined(RULEC_ENGINE_ALONE)
#define RULEC_STATES_ENTRY RULEC_ENGINE
#else
#define RULEC_STATES_ENTRY RULEC_PART
#endif

/* An application's flags. */
enum {
    RULEC_IS_SPENT = 1,     /* it lasts only while another state keeps it */
    RULEC_IS_REAL_TIME = 2, /* as its rule says */
    RULEC_IS_BEATING = 4,   /* at this instant */
    RULEC_IS_ENDED = 8      /* and its followers are still to come */
};

enum { RULEC_NOWHERE = 255, RULEC_ALL_STACKS = 32767 };

struct rulec_states;
typedef void (*rulec_states_defaults)(const struct rulec_states *states, rulec_application *fresh);

/* One combatant's states during one call. It has either `places` or `list`. */
typedef struct rulec_states {
    const RULEC_ROM rulec_state_rule *rules;
    const RULEC_ROM uint16_t *links;
    uint32_t ended; /* a bit for each place whose followers are still to come */
    rulec_state *places;
    rulec_log *log;

    rulec_application *list; /* by ascending state, between calls */
    uint8_t *count;
    unsigned capacity;
    rulec_holder *holder;
    /* Gives an application its state's duration and strength, where it has 0. */
    rulec_states_defaults defaults;
    const int32_t *inputs; /* for `defaults` */
} rulec_states;

#define RULEC_IN_PLACES(states) (RULEC_USES(PLACES) && (!RULEC_USES(LIST) || (states)->places))

// NOLINTBEGIN(bugprone-macro-parentheses): `link` is being declared
#define RULEC_SEARCH_LINKS(link, states, id, kind)                                                 \
    for (const RULEC_ROM uint16_t *link = (states)->links + (states)->rules[id].links; *link;      \
         link++)                                                                                   \
        if ((unsigned)(*link >> 12) == (unsigned)(kind))
#define RULEC_EACH_LINK(link, states, id, kind)                                                    \
    if ((states)->rules[id].traits & RULEC_HAS_LINK(kind))                                         \
    RULEC_SEARCH_LINKS(link, states, id, kind)
// NOLINTEND(bugprone-macro-parentheses)

RULEC_STATES_ENTRY void rulec_states_report(const rulec_states *states, unsigned id, unsigned kind,
                                            int32_t amount) {
#define RULEC_APPEND(log, id_type)                                                                 \
    if (!(log))                                                                                    \
        return;                                                                                    \
    if (!(log)->events || (log)->count >= (log)->capacity) {                                       \
        (log)->overflowed = true;                                                                  \
        return;                                                                                    \
    }                                                                                              \
    size_t next = (log)->count++;                                                                  \
    (log)->events[next].amount = amount;                                                           \
    (log)->events[next].state = (id_type)id;                                                       \
    (log)->events[next].kind = (uint8_t)kind
    if (RULEC_IN_PLACES(states)) {
        RULEC_APPEND(states->log, uint8_t);
    } else {
        RULEC_APPEND(states->holder->log, uint16_t);
    }
#undef RULEC_APPEND
}

RULEC_STEP unsigned rulec_states_id_at(const rulec_states *states, unsigned at) {
    return RULEC_IN_PLACES(states) ? at : states->list[at].state;
}

/* Not a `?:`, in which sdcc 4.2 takes a byte as signed. */
RULEC_STEP int32_t rulec_states_stacks_at(const rulec_states *states, unsigned at) {
    if (RULEC_IN_PLACES(states))
        return states->places[at].stacks;
    return states->list[at].stacks;
}

RULEC_STEP void rulec_states_set_stacks(const rulec_states *states, unsigned at, int32_t stacks) {
    if (RULEC_IN_PLACES(states))
        states->places[at].stacks = (uint8_t)stacks;
    else
        states->list[at].stacks = (int16_t)stacks;
}

RULEC_STEP int32_t rulec_states_rounds_at(const rulec_states *states, unsigned at) {
    if (RULEC_IN_PLACES(states))
        return states->places[at].rounds;
    return states->list[at].rounds;
}

/* Gives false, which is what the call then gives. */
RULEC_STATES_ENTRY bool rulec_states_kill(const rulec_states *states, unsigned id) {
    if (!RULEC_IN_PLACES(states))
        states->holder->dead = true;
    rulec_states_report(states, id, RULEC_EVENT_DIED, 0);
    return false;
}

/* Where a state is first held, or RULEC_NOWHERE. */
RULEC_STATES_ENTRY unsigned rulec_states_find(const rulec_states *states, unsigned id) {
    if (RULEC_IN_PLACES(states))
        return states->places[id].stacks ? id : (unsigned)RULEC_NOWHERE;
    for (unsigned at = 0; at < *states->count; at++)
        if (states->list[at].state == id && states->list[at].stacks)
            return at;
    return RULEC_NOWHERE;
}

/* Where the first held state with such a link to `id` is, or RULEC_NOWHERE. */
RULEC_PART unsigned rulec_states_find_linked(const rulec_states *states, unsigned id, int kind) {
    RULEC_EACH_LINK(link, states, id, kind) {
        unsigned at = rulec_states_find(states, RULEC_LINKED(*link));
        if (at != RULEC_NOWHERE)
            return at;
    }
    return RULEC_NOWHERE;
}

/* After the last stack has gone. */
RULEC_STEP void rulec_states_note_end(rulec_states *states, unsigned at) {
    unsigned id = rulec_states_id_at(states, at);
    bool is_followed =
        RULEC_USES(FOLLOWERS) && (states->rules[id].traits & RULEC_HAS_LINK(RULEC_LINK_FOLLOWER));
    if (RULEC_IN_PLACES(states)) {
        states->places[at].rounds = 0;
        if (is_followed)
            states->ended |= (uint32_t)1 << at;
    } else if (is_followed && rulec_states_find(states, id) == RULEC_NOWHERE) {
        states->list[at].flags = RULEC_IS_ENDED;
    }
}

/* Adds stacks within the state's bounds, and gives the change. */
RULEC_STATES_ENTRY int32_t rulec_states_change(rulec_states *states, unsigned at, int32_t stacks) {
    unsigned id = rulec_states_id_at(states, at);
    int32_t held = rulec_states_stacks_at(states, at);
    bool lowers = RULEC_USES(NEGATIVE) && stacks < 0 && states->rules[id].min_stacks;
    int32_t room = (lowers ? states->rules[id].min_stacks : states->rules[id].max_stacks) - held;
    if (lowers ? stacks < room : stacks > room)
        stacks = room;
    if (lowers ? stacks >= 0 : stacks <= 0)
        return 0;
    rulec_states_set_stacks(states, at, held + stacks);
    if (RULEC_USES(NEGATIVE) && held + stacks == 0)
        rulec_states_note_end(states, at);
    rulec_states_report(states, id, RULEC_EVENT_GAINED, stacks);
    return stacks;
}

/* Brings the stacks that many nearer to 0, unless another state keeps them. Gives how many went.
   The states that follow wait for the end of the call. */
RULEC_STATES_ENTRY int32_t rulec_states_take(rulec_states *states, unsigned at, int32_t stacks) {
    unsigned id = rulec_states_id_at(states, at);
    int32_t held = rulec_states_stacks_at(states, at);
    bool is_negative = RULEC_USES(NEGATIVE) && held < 0;
    held = is_negative ? -held : held;
    if (stacks > held)
        stacks = held;
    if (stacks <= 0 || (RULEC_USES(HOLDS) &&
                        rulec_states_find_linked(states, id, RULEC_LINK_HELD_BY) != RULEC_NOWHERE))
        return 0;
    if (RULEC_USES(IMPLIES) && stacks == held &&
        rulec_states_find_linked(states, id, RULEC_LINK_IMPLIED_BY) != RULEC_NOWHERE) {
        states->list[at].flags |= RULEC_IS_SPENT;
        if (--stacks == 0)
            return 0;
    }
    rulec_states_set_stacks(states, at, is_negative ? stacks - held : held - stacks);
    if (stacks == held)
        rulec_states_note_end(states, at);
    rulec_states_report(states, id, RULEC_EVENT_LOST, stacks);
    return stacks;
}

#if RULEC_USES(LIST)
RULEC_STATES_ENTRY int32_t rulec_states_apply(rulec_states *states, unsigned id, int32_t stacks,
                                              int32_t duration, int32_t strength);
#endif

/* One stack, with the state's own duration and strength. */
RULEC_STATES_ENTRY void rulec_states_give(rulec_states *states, unsigned id) {
    if (RULEC_IN_PLACES(states))
        rulec_states_change(states, id, 1);
#if RULEC_USES(LIST)
    else
        rulec_states_apply(states, id, 1, 0, 0);
#endif
}

RULEC_PART void rulec_states_give_followers(rulec_states *states, unsigned id) {
    bool if_absent = (states->rules[id].traits & RULEC_FOLLOWERS_IF_ABSENT) != 0;
    RULEC_SEARCH_LINKS(link, states, id, RULEC_LINK_FOLLOWER) {
        if (!if_absent || rulec_states_find(states, RULEC_LINKED(*link)) == RULEC_NOWHERE)
            rulec_states_give(states, RULEC_LINKED(*link));
    }
}

#if RULEC_USES(PLACES)
RULEC_STATES_ENTRY void rulec_states_open_places(rulec_states *states, rulec_state *places,
                                                 rulec_log *log) {
    states->places = places;
    states->log = log;
    states->ended = 0;
}

/* At the end of a round, for a state whose rules count them. */
RULEC_STATES_ENTRY void rulec_states_count_round(rulec_state *place) {
    place->rounds = (uint8_t)(place->rounds + ((place->stacks != 0) & (place->rounds < 255)));
}

/* The last step of a call. */
RULEC_STATES_ENTRY void rulec_states_settle_places(rulec_states *states) {
    for (unsigned id = 0; RULEC_USES(FOLLOWERS) && states->ended; id++, states->ended >>= 1)
        if (states->ended & 1)
            rulec_states_give_followers(states, id);
}
#endif

#endif
