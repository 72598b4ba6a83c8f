/* How time passes over a list of applications. One whose time runs out is marked as spent: it still
   takes its steps, and goes when the list is settled. */
#ifndef RULEC_STATES_TIME_H
#define RULEC_STATES_TIME_H

#include "rulec_states_core.h"

RULEC_STEP void rulec_states_age(const rulec_states *states, rulec_application *application) {
    if (RULEC_USES(ROUNDS) && (states->rules[application->state].traits & RULEC_COUNTS_ROUNDS) &&
        application->rounds < 255)
        application->rounds++;
}

/* Counts a phase for the states whose clock it is. */
RULEC_STATES_ENTRY void rulec_states_count_phase(const rulec_states *states, unsigned phase) {
    for (unsigned at = 0; at < *states->count; at++) {
        rulec_application *application = &states->list[at];
        if (states->rules[application->state].clock != phase)
            continue;
        rulec_states_age(states, application);
        if (application->left && --application->left == 0)
            application->flags |= RULEC_IS_SPENT;
    }
}

#if RULEC_USES(REAL_TIME)
RULEC_STEP int32_t rulec_application_real_left(const rulec_application *application) {
    return !RULEC_USES(PHASES) || (application->flags & RULEC_IS_REAL_TIME) ? application->left : 0;
}

/* Lets the time pass and gives 0, if nothing is due within it. Otherwise it changes nothing, and
   gives the milliseconds until something is. */
RULEC_STATES_ENTRY int32_t rulec_states_pass_quietly(rulec_application *list, unsigned count,
                                                     int32_t milliseconds) {
    const rulec_application *end = list + count;
    uint32_t quiet = UINT32_MAX; /* each time less 1, so that 0, which is none, comes last */
    if (milliseconds <= 0)
        return 0;
    for (const rulec_application *next = list; next != end; next++) {
        uint32_t beat = (uint32_t)next->beat - 1;
        uint32_t left = (uint32_t)rulec_application_real_left(next) - 1;
        quiet = beat < quiet ? beat : quiet;
        quiet = left < quiet ? left : quiet;
    }
    if (quiet < (uint32_t)milliseconds)
        return (int32_t)quiet + 1;
    /* Masks instead of branches, which a processor would often guess wrong. */
    for (; list != end; list++) {
        list->left -= milliseconds & -(int32_t)(rulec_application_real_left(list) != 0);
        list->beat -= milliseconds & -(int32_t)(list->beat != 0);
    }
    return 0;
}

/* Moves to the instant that rulec_states_pass_quietly gave. Stopping at each such instant makes
   every slicing of the same time give the same result. */
RULEC_STATES_ENTRY void rulec_states_reach(const rulec_states *states, int32_t milliseconds) {
    rulec_application *next = states->list;
    for (const rulec_application *end = next + *states->count; next != end; next++) {
        if (rulec_application_real_left(next) && (next->left -= milliseconds) == 0)
            next->flags |= RULEC_IS_SPENT;
        if (next->beat != milliseconds) {
            next->beat -= milliseconds & -(int32_t)(next->beat != 0);
            continue;
        }
        next->beat = states->rules[next->state].beat;
        next->flags |= RULEC_IS_BEATING;
        rulec_states_age(states, next);
    }
}
#endif

#endif
