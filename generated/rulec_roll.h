/* Rolls against a number: d20 attacks, d100 tests and roll tables. */
#ifndef RULEC_ROLL_H
#define RULEC_ROLL_H

#include "rulec_dice.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rulec_d20_mode {
    RULEC_D20_NORMAL,
    RULEC_D20_ADVANTAGE,   /* the better of two dice */
    RULEC_D20_DISADVANTAGE /* the worse */
} rulec_d20_mode;

typedef enum rulec_d20_result { RULEC_D20_MISS, RULEC_D20_HIT, RULEC_D20_CRIT } rulec_d20_result;

typedef struct rulec_d20 {
    int16_t bonus, armour;
    uint8_t crit_on; /* the least natural roll that is a crit; 0 stands for 20 */
    uint8_t mode;    /* a rulec_d20_mode */
    rulec_dice damage;
    int16_t modifier; /* added to the damage once, like the dice's own */
} rulec_d20;

/* A natural 1 misses. A crit hits and rolls the damage dice twice. Any other roll hits when it
   reaches `armour` with the bonus. `damage` gets the total, at least 0, and may be NULL. */
rulec_d20_result rulec_d20_attack(rulec_rng *rng, const rulec_d20 *attack, int32_t *damage);

/* Passes when a d100 is at most `skill`. `degrees`, unless NULL, gets the skill's tens less the
   roll's. A negative skill counts as 0. */
bool rulec_d100_test(rulec_rng *rng, int32_t skill, int32_t *degrees);

/* For generated code: the first of the ascending `highs` that `roll` does not exceed,
   or else the last; 0 when there is none. */
size_t rulec_roll_find(const int32_t *highs, size_t count, int32_t roll);

#ifdef __cplusplus
}
#endif

#endif
