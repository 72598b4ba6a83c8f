/* One way that one round goes: the table's steps, played on the runtime's engine. */
#ifndef ODDS_PLAY_RUN_H
#define ODDS_PLAY_RUN_H

#include "compiler/odds/play_chain.h"

/* The outcome taken at a formula that rolls. */
typedef struct Fork {
    const Distribution *outcomes;
    size_t taken;
} Fork;

typedef VEC(Fork) Forks;

typedef struct Played {
    int32_t health;
    bool dead;
    uint8_t count;
    rulec_application list[UINT8_MAX];
    int64_t totals[PLAY_TOTALS];
} Played;

/* Plays from a spot, taking the `forks` given and adding the first outcome of any further one.
   False after setting a fault. */
bool play_once(Chain *chain, const Spot *from, Forks *forks, Played *played);

#endif
