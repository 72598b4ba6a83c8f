/* The source of every roll: a seeded generator, scripted rolls, or a function of the caller's. */
#ifndef RULEC_RNG_H
#define RULEC_RNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "rulec_version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives a number in low..high. A result outside is brought to the nearer end. */
typedef int32_t (*rulec_roll_fn)(void *context, int32_t low, int32_t high);

/* A zeroed struct is a valid generator. */
typedef struct rulec_rng {
    uint32_t state[4];
    rulec_roll_fn roll; /* when set, makes every roll in the generator's place */
    void *context;      /* passed to `roll` */
} rulec_rng;

/* Sets every field. A seed gives the same rolls on every platform. */
void rulec_rng_seed(rulec_rng *rng, uint32_t seed);

/* An unbiased number in low..high, both included. Gives `low` without rolling when `high` is below
   it or `rng` is NULL. */
int32_t rulec_rng_range(rulec_rng *rng, int32_t low, int32_t high);

typedef enum rulec_script_status {
    RULEC_SCRIPT_DONE,    /* every roll was used, and each fitted */
    RULEC_SCRIPT_UNUSED,  /* some are left */
    RULEC_SCRIPT_RAN_OUT, /* one more was asked for */
    RULEC_SCRIPT_MISFIT   /* one lay outside the range asked for */
} rulec_script_status;

typedef struct rulec_script {
    const int32_t *next;
    size_t left;
    rulec_script_status status; /* kept up to date; the first fault stays */
} rulec_script;

/* Sets every field of `rng` so that it gives `rolls` in order: 17 is a 17 on a d20. `script` and
   `rolls` must outlive its use. */
void rulec_rng_script(rulec_rng *rng, rulec_script *script, const int32_t *rolls, size_t count);

#ifdef __cplusplus
}
#endif

#endif
