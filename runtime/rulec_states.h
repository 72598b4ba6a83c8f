/* What a game's functions on a table of states take and give. A table without a `capacity` keeps
   a place for each state, and uses the first types; one with it keeps a list of applications. */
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
    RULEC_EVENT_DEATH_ROLL, /* the amount is a step's `roll` */
    RULEC_EVENT_DIED
} rulec_event_kind;

/* More kinds of event. They are apart so that a `switch` over those above stays whole. */
enum {
    RULEC_EVENT_ROLLED = RULEC_EVENT_DEATH_ROLL,
    RULEC_EVENT_HEALED = RULEC_EVENT_DIED + 1, /* the amount is the health gained */
    RULEC_EVENT_RENEWED,                       /* applied again; the amount is the time left */
    RULEC_EVENT_STOPPED,                       /* by immunity or a state; the amount is in stacks */
    RULEC_EVENT_NO_ROOM                        /* likewise, by a full list */
};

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

/* For a table with a `capacity` */

/* A state as it was applied. Games read these; only the generated functions write them. */
typedef struct rulec_application {
    int32_t left; /* phases or milliseconds; 0 when time does not end it */
    int32_t beat; /* milliseconds until its next beat; 0 without one */
    uint16_t state;
    int16_t stacks, strength;
    uint8_t rounds; /* phases or beats since it began, up to 255, if a rule needs them */
    uint8_t flags;  /* the engine's */
} rulec_application;

/* These three are rulec_event, rulec_log and rulec_test with room for more than 256 states. */
typedef struct rulec_state_event {
    uint16_t state;
    uint8_t kind;
    int32_t amount;
} rulec_state_event;

typedef struct rulec_state_log {
    rulec_state_event *events;
    size_t capacity, count;
    bool overflowed;
} rulec_state_log;

typedef struct rulec_state_test {
    uint16_t state;
    uint8_t skill;
    bool for_life;
    int32_t modifier;
    int32_t strength; /* of the application, such as its DC */
    int32_t degrees;
} rulec_state_test;

/* Whoever holds the states. Each pointer may be NULL, and neither function may change a state. */
typedef struct rulec_holder {
    int32_t health;     /* damage lowers it, never below 0 */
    int32_t max_health; /* healing stops there */
    uint32_t situation; /* RULEC_FLAG of each circumstance that holds */
    bool dead;          /* set when a state kills; time then stands still for it */
    rulec_rng *rng;
    rulec_state_log *log;
    bool (*immune)(void *context, uint16_t state);
    bool (*test)(void *context, rulec_state_test *test); /* when NULL, every test fails */
    void *context;
} rulec_holder;

#ifdef __cplusplus
}
#endif

#endif
