/* An attack that may be a staged critical hit, as a game describes it to its table's `_roll`. */
#ifndef RULEC_CRIT_H
#define RULEC_CRIT_H

#include "rulec_damage.h"
#include "rulec_flags.h"
#include "rulec_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RULEC_CRIT_SIDES 8

/* Start from a zeroed struct: every field may stay zero. */
typedef struct rulec_crit {
    int16_t count;          /* the move's own critical rate */
    rulec_ratio own_chance; /* the move's own rule: 1/1 is yes, 0/1 no, and 0/0 as usual */
    uint32_t situation;     /* RULEC_FLAG of each circumstance that holds */
    /* For each side, RULEC_FLAG of each effect it holds. On the wrong side an effect does nothing.
     */
    uint32_t held[RULEC_CRIT_SIDES];

    /* Effects written in C. Each is called at most once, and only if its answer is needed. */
    bool (*prevents)(void *context);
    bool (*forces)(void *context);
    int16_t (*modifier)(void *context);
    void *context;
} rulec_crit;

#ifdef __cplusplus
}
#endif

#endif
