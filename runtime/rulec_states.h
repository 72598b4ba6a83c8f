/* States on a combatant: their stacks, their modifiers and what the end of a round does to them. */
#ifndef RULEC_STATES_H
#define RULEC_STATES_H

#include "rulec_flags.h"
#include "rulec_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One state on one combatant. Zeroed, it is not held. */
typedef struct rulec_state {
    uint8_t stacks;
    uint8_t rounds; /* round ends since it began, up to 255, if a rule needs them */
} rulec_state;

typedef enum rulec_event_kind {
    RULEC_EVENT_GAINED,     /* the amount is in stacks */
    RULEC_EVENT_LOST,       /* likewise */
    RULEC_EVENT_PASSED,     /* a test; the amount is its degrees */
    RULEC_EVENT_FAILED,     /* likewise */
    RULEC_EVENT_DAMAGE,     /* the amount is the health lost */
    RULEC_EVENT_DEATH_ROLL, /* the amount is the d100 */
    RULEC_EVENT_DIED
} rulec_event_kind;

typedef struct rulec_event {
    uint8_t state;
    uint8_t kind; /* a rulec_event_kind */
    int32_t amount;
} rulec_event;

/* Events are appended to the caller's buffer. Set `count` to 0 to use it again. */
typedef struct rulec_log {
    rulec_event *events;
    size_t capacity, count;
    bool overflowed; /* an event found no room; the rules ran all the same */
} rulec_log;

/* A test that the end of a round calls for. */
typedef struct rulec_test {
    uint8_t state;
    uint8_t skill;    /* the state's `round_test` */
    bool for_life;    /* failing it is death */
    int32_t modifier; /* the penalty of the states held, and the test's own modifier */
    int32_t degrees;  /* for the caller to set; starts at 0 */
} rulec_test;

/* One combatant at the end of a round. */
typedef struct rulec_round {
    int32_t health;     /* damage lowers it, never below 0 */
    uint32_t situation; /* RULEC_FLAG of each circumstance that held this round */
    /* Says whether a test passes: it rolls, or asks the player, but changes no state. When NULL,
       every test fails. */
    bool (*test)(void *context, rulec_test *test);
    void *context;
} rulec_round;

/* What follows is for generated code, whose functions on a table of states wrap these. */

#define RULEC_STATES_MAX RULEC_FLAGS_MAX /* a set of states is RULEC_FLAG of their ids */

enum { RULEC_PENALTY, RULEC_BONUS, RULEC_EDGE, RULEC_MODIFIER_KINDS };

typedef struct rulec_modifier {
    uint32_t on, except; /* applies to any flag of `on` (0 is always), and to none of `except` */
    int16_t amount;
    bool per_stack;
} rulec_modifier;

/* The fields are the roles of the `states` engine; `held_by` is the converse of `holds`. */
typedef struct rulec_state_rule {
    uint8_t max_stacks, fade, fade_delay, round_test, death_chance, death_double_removes;
    bool followers_if_absent, death_chance_per_stack;
    int16_t round_test_modifier;
    uint32_t held_by, followers, down_gives, fatal_with;
    uint32_t limits, down_limits, eased_by, round_test_except, tests;
    rulec_modifier modifiers[RULEC_MODIFIER_KINDS];
} rulec_state_rule;

/* The states that each step of a round's end concerns, so that it need not look at the others. */
typedef struct rulec_state_steps {
    uint32_t timed; /* their `rounds` matter: they fade, say, or a formula reads it */
    uint32_t fading, tested, damaging;
    uint32_t hindering; /* their penalty applies to a test of no particular kind */
    uint32_t down;      /* they have a rule for 0 health */
    uint32_t fatal, fatal_with;
    uint32_t easing; /* not states: the circumstances that ease any */
} rulec_state_steps;

/* One combatant's states, with the table that they belong to. */
typedef struct rulec_states {
    const rulec_state_rule *rules;
    rulec_state *of;
    uint8_t count;
    rulec_log *log;       /* may be NULL */
    uint32_t held, ended; /* the runtime's own, during a call */
} rulec_states;

/* Runs a state's `damage` formula, or with `fatal_after` that one. */
typedef int32_t (*rulec_state_formula)(void *context, uint8_t state, bool fatal_after);

/* These give the stacks gained or lost. States that follow are gained before they return. */
uint8_t rulec_states_add(rulec_states *states, uint8_t state, int32_t stacks);
uint8_t rulec_states_remove(rulec_states *states, uint8_t state, int32_t stacks);
uint8_t rulec_states_recover(rulec_states *states, uint8_t state, uint8_t skill, int32_t degrees);

/* Removes `stacks` from each state that one of the circumstances eases. */
void rulec_states_ease(rulec_states *states, uint32_t circumstances, int32_t stacks);

/* The worst negative amount that applies, plus the best positive one. */
int32_t rulec_states_modifier(const rulec_state_rule *rules, const rulec_state *of, uint8_t count,
                              uint8_t kind, uint32_t flags);

uint32_t rulec_states_limits(const rulec_state_rule *rules, const rulec_state *of, uint8_t count,
                             int32_t health);

/* Removals, recovery tests, damage, death rules, then states that follow; each step goes through
   the states in order. False when the combatant dies, which ends it there. */
bool rulec_states_end_round(rulec_rng *rng, rulec_states *states, const rulec_state_steps *steps,
                            rulec_round *round, rulec_state_formula formula, void *context);

#ifdef __cplusplus
}
#endif

#endif
