/* Damage arithmetic: exact multipliers that round down at each step, and reduction. */
#ifndef RULEC_DAMAGE_H
#define RULEC_DAMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An exact fraction. One whose denominator is 0, as in a zeroed struct, stands for none. */
typedef struct rulec_ratio {
    uint16_t numerator, denominator;
} rulec_ratio;

/* Multiplies by each factor in turn and rounds down after each, so their order matters. A negative
   amount counts as 0, and a step stops at INT32_MAX. */
int32_t rulec_damage_scale(int32_t amount, const rulec_ratio *factors, size_t count);

/* `amount - reduction`, but at least `minimum` and at most INT32_MAX. */
int32_t rulec_damage_reduce(int32_t amount, int32_t reduction, int32_t minimum);

#ifdef __cplusplus
}
#endif

#endif
