/* Staged critical hits: effects prevent one, force one, or move a count along a table of rates. */
#ifndef RULEC_CRIT_H
#define RULEC_CRIT_H

#include "rulec_damage.h"
#include "rulec_flags.h"
#include "rulec_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An effect in play, and who holds it. On another side than its row names, it does nothing. */
typedef struct rulec_crit_held {
    uint16_t effect;
    uint8_t side;
} rulec_crit_held;

/* One attack. Start from a zeroed struct: every field may stay zero. */
typedef struct rulec_crit {
    int16_t count; /* the move's own critical rate */
    uint8_t held_count;
    const rulec_crit_held *held;
    uint32_t situation;     /* RULEC_FLAG of each circumstance that holds */
    rulec_ratio own_chance; /* the move's own rule: 1/1 is yes, 0/1 no, and 0/0 as usual */

    /* Effects written in C. Each is called at most once, and only if its answer is needed. */
    bool (*prevents)(void *context);
    bool (*forces)(void *context);
    int16_t (*modifier)(void *context);
    void *context;
} rulec_crit;

/* What follows is for generated code. */

/* A chance or a multiplier is a position among the rules' `ratios`, so the larger has the larger
   position. In an effect, 0 is none. */
typedef struct rulec_crit_rate {
    uint16_t chance, multiplier;
} rulec_crit_rate;

typedef struct rulec_crit_effect {
    uint32_t on; /* applies in any of these circumstances; 0 is always */
    uint16_t chance, multiplier;
    int16_t modifier;
    uint8_t side;
    uint8_t does; /* RULEC_CRIT_PREVENTS, RULEC_CRIT_FORCES or 0 */
} rulec_crit_effect;

enum { RULEC_CRIT_PREVENTS = 1, RULEC_CRIT_FORCES = 2 };

typedef struct rulec_crit_rules {
    const rulec_ratio *ratios;    /* 1/1, then ascending */
    const rulec_crit_rate *rates; /* one for each count, from `first_count` up */
    const rulec_crit_effect *effects;
    uint16_t rate_count, effect_count;
    int16_t first_count;
} rulec_crit_rules;

/* Decides in this order: prevention, the move's own rule, forcing, the count. A chance n/d is one
   roll of 1..d, a crit at n or less; what is certain takes no roll. `multiplier`, unless NULL, gets
   1/1 without a crit, else the largest that an effect gives, else the rate's. */
bool rulec_crit_roll(rulec_rng *rng, const rulec_crit_rules *rules, const rulec_crit *crit,
                     rulec_ratio *multiplier);

#ifdef __cplusplus
}
#endif

#endif
