/* What a game's functions on a table of states take and give: events, tests and rounds. */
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

#ifdef __cplusplus
}
#endif

#endif
