/* Builds a distribution from cases. Each case has a weight, and leads to a value or to a further
   distribution; equal values merge. */
#ifndef ODDS_MIXER_H
#define ODDS_MIXER_H

#include "compiler/odds/budget.h"
#include "compiler/odds/distribution.h"
#include "compiler/odds/value_set.h"

typedef struct Mixer {
    Budget budget;
    ValueSet set;
    mpz_t *weights; /* one for each value of the set */
    size_t capacity;
    mpz_t cases;  /* the total of the cases' weights */
    mpz_t common; /* a multiple of the total of every further distribution so far */
    mpz_t factor; /* what the current case's further weights are multiplied by */
} Mixer;

void mixer_begin(Mixer *mixer, Budget budget, mpz_srcptr cases);

/* These return false past a limit. */
bool mixer_add_value(Mixer *mixer, mpz_srcptr weight, const Value *value);
bool mixer_add_distribution(Mixer *mixer, mpz_srcptr weight, const Distribution *further);
/* The same in two parts, for a caller that changes the further values. */
bool mixer_start_case(Mixer *mixer, mpz_srcptr weight, const Distribution *further);
bool mixer_add_outcome(Mixer *mixer, mpz_srcptr further_weight, const Value *value);

/* Frees the mixer. Gives NULL unless `succeeded`. */
Distribution *mixer_finish(Mixer *mixer, bool succeeded);
/* The same, but the outcomes stay in the order they first came. */
Distribution *mixer_finish_unsorted(Mixer *mixer, bool succeeded);

#endif
