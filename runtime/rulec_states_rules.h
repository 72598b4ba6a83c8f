/* The const data that `rulec build` makes of a table of states. */
#ifndef RULEC_STATES_RULES_H
#define RULEC_STATES_RULES_H

#include <stdint.h>

/* A game defines RULEC_STATES_USES as the parts that its tables need, and compiles no other. */
#define RULEC_USES_PLACES 0x001
#define RULEC_USES_LIST 0x002
#define RULEC_USES_HOLDS 0x004
#define RULEC_USES_FOLLOWERS 0x008
#define RULEC_USES_IMPLIES 0x010
#define RULEC_USES_BLOCKS 0x020
#define RULEC_USES_REMOVES 0x040
#define RULEC_USES_AGAIN 0x080 /* some state, applied again, does other than add */
#define RULEC_USES_NEGATIVE 0x100
#define RULEC_USES_FATAL 0x200
#define RULEC_USES_DEFAULTS 0x400
#define RULEC_USES_ROUNDS 0x800
#define RULEC_USES_REAL_TIME 0x1000
#define RULEC_USES_PRODUCTS 0x2000
#define RULEC_USES_PHASES 0x4000 /* some state of a list is not in real time */
#define RULEC_USES_ALL 0x7FFF
#ifndef RULEC_STATES_USES
#define RULEC_STATES_USES RULEC_USES_ALL
#endif
#define RULEC_USES(part) ((RULEC_STATES_USES & RULEC_USES_##part) != 0)

/* Names a field in an initialiser. C++ has no such names, so every field is given, in order. */
#ifdef __cplusplus
#define RULEC_NAMED(field)
#else
#define RULEC_NAMED(field) .field =
#endif

enum {
    RULEC_LINK_HELD_BY = 1,
    RULEC_LINK_FOLLOWER,
    RULEC_LINK_IMPLIES, /* at any distance */
    RULEC_LINK_IMPLIED_BY,
    RULEC_LINK_BLOCKED_BY,
    RULEC_LINK_WARDED_BY,
    RULEC_LINK_REMOVES,
    RULEC_LINK_KINDS
};
#define RULEC_LINK(kind, state) ((kind) << 12 | (state))
#define RULEC_LINKED(link) ((unsigned)(link) % 0x1000U)

/* A rule's traits: these two, and the kinds of link that it has. */
#define RULEC_HAS_LINK(kind) (1U << (kind))
enum { RULEC_COUNTS_ROUNDS = 0x100, RULEC_FOLLOWERS_IF_ABSENT = 0x200 };

enum {
    RULEC_AGAIN_ADD,
    RULEC_AGAIN_EXTEND,
    RULEC_AGAIN_REFRESH,
    RULEC_AGAIN_REPLACE,
    RULEC_AGAIN_IGNORE,
    RULEC_AGAIN_BESIDE
};

/* A clock is one of the game's phases, or one of these. */
enum { RULEC_ROUND_END = 254, RULEC_REAL_TIME = 255 };

typedef struct rulec_state_rule {
    int32_t beat;
    int16_t min_stacks, max_stacks, fatal_stacks;
    uint16_t traits;
    uint16_t links; /* where its links begin; a 0 ends them */
    uint8_t clock, again;
} rulec_state_rule;

/* The bytes of each in a save. */
enum { RULEC_SAVED_PLACE = 6, RULEC_SAVED_APPLICATION = 18 };

#endif
