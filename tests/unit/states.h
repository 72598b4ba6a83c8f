/* A table of states made by hand, with one state for each thing that the engine can do. */
#ifndef UNIT_STATES_H
#define UNIT_STATES_H

#define RULEC_KEEP_LOOPS
#include "runtime/rulec_states_engine.h"
#include "tests/unit/rolls.h"

enum {
    PLAIN,
    MIGHT,   /* may be negative, and is followed by PLAIN */
    LONGER,  /* again: extend */
    FRESH,   /* again: refresh; beats every 500 ms */
    SWAPPED, /* again: replace */
    FIRST,   /* again: ignore */
    SLOWED,  /* again: beside; followed by PLAIN if that is absent */
    STUNNED, /* implies FIRST and PRONE */
    PRONE,
    SOAKED,   /* removes and blocks FRESH */
    WARD,     /* stops LONGER and FRESH */
    BLEEDING, /* holds SWAPPED; six stacks kill */
    STATE_COUNT
};
enum { TURN = 1 };

#define LINK(kind, state) RULEC_LINK(RULEC_LINK_##kind, state)
#define HAS(kind) RULEC_HAS_LINK(RULEC_LINK_##kind)

// clang-format off
static const uint16_t links[] = {
    0,
    /* 1 */ LINK(FOLLOWER, PLAIN), 0,
    /* 3 */ LINK(BLOCKED_BY, SOAKED), LINK(WARDED_BY, WARD), 0,
    /* 6 */ LINK(HELD_BY, BLEEDING), 0,
    /* 8 */ LINK(IMPLIED_BY, STUNNED), 0,
    /* 10 */ LINK(FOLLOWER, PLAIN), LINK(IMPLIES, FIRST), LINK(IMPLIES, PRONE), 0,
    /* 14 */ LINK(BLOCKED_BY, MIGHT), LINK(REMOVES, FRESH), 0};

static const rulec_state_rule rules[STATE_COUNT] = {
    [PLAIN] = {.max_stacks = 255, .traits = RULEC_COUNTS_ROUNDS, .clock = TURN},
    [MIGHT] = {.min_stacks = -9, .max_stacks = 9, .traits = HAS(FOLLOWER), .links = 1},
    [LONGER] = {.max_stacks = 9, .traits = HAS(WARDED_BY), .links = 3, .clock = TURN, .again = RULEC_AGAIN_EXTEND},
    [FRESH] = {.beat = 500, .max_stacks = 1, .traits = HAS(BLOCKED_BY) | HAS(WARDED_BY) | RULEC_COUNTS_ROUNDS,
               .links = 3, .clock = RULEC_REAL_TIME, .again = RULEC_AGAIN_REFRESH},
    [SWAPPED] = {.max_stacks = 9, .traits = HAS(HELD_BY), .links = 6, .clock = TURN, .again = RULEC_AGAIN_REPLACE},
    [FIRST] = {.max_stacks = 3, .traits = HAS(IMPLIED_BY), .links = 8, .again = RULEC_AGAIN_IGNORE},
    [SLOWED] = {.max_stacks = 1, .traits = HAS(FOLLOWER) | RULEC_FOLLOWERS_IF_ABSENT, .links = 1,
                .clock = RULEC_REAL_TIME, .again = RULEC_AGAIN_BESIDE},
    [STUNNED] = {.max_stacks = 2, .traits = HAS(IMPLIES) | HAS(FOLLOWER), .links = 10},
    [PRONE] = {.max_stacks = 3, .traits = HAS(IMPLIED_BY), .links = 8},
    [SOAKED] = {.max_stacks = 1, .traits = HAS(REMOVES), .links = 14},
    [WARD] = {.max_stacks = 9},
    [BLEEDING] = {.max_stacks = 9, .fatal_stacks = 6},
};
// clang-format on

enum { CAPACITY = 4 };

typedef struct Bearer {
    rulec_application list[CAPACITY];
    uint8_t count;
    rulec_holder holder;
    rulec_state_event events[64];
    rulec_state_log log;
    rulec_states view;
} Bearer;

static inline rulec_states *with_list(Bearer *b) {
    *b = (Bearer){.view = {.rules = rules, .links = links}};
    b->log = (rulec_state_log){.events = b->events, .capacity = COUNT_OF(b->events)};
    b->holder.log = &b->log;
    rulec_states_open_list(&b->view, b->list, &b->count, CAPACITY, &b->holder);
    rulec_states_use_defaults(&b->view, NULL, NULL);
    return &b->view;
}

static inline int32_t apply(Bearer *b, unsigned id, int32_t stacks, int32_t time,
                            int32_t strength) {
    int32_t change = rulec_states_apply(&b->view, id, stacks, time, strength);
    rulec_states_settle_list(&b->view);
    return change;
}

static inline int32_t stacks_of(const Bearer *b, unsigned id) {
    return rulec_states_stacks(b->list, b->count, id);
}

#endif
