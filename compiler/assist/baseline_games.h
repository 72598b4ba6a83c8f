/* Keeps apart the entries of games that share a baseline. */
#ifndef ASSIST_BASELINE_GAMES_H
#define ASSIST_BASELINE_GAMES_H

#include "compiler/assist/baseline.h"
#include "compiler/session/session.h"

typedef struct BaselineGames {
    Session *session;
    const char *folder; /* the baseline's, absolute */
    Map names;          /* of the session's games */
    size_t source_count;
    const char **by_source; /* the name of the game that read each */
} BaselineGames;

/* Names the session's games as the baseline at this path does, and marks the entries of others as
   foreign. The entries of a game that has moved go to those that have none. */
BaselineGames baseline_games(Session *session, Baseline *baseline, const char *path);
/* Once the findings have taken their entries: an entry that names no game, and is left over, is
   foreign if a game outside the run has its table. */
void baseline_spare_shared(const BaselineGames *games, Baseline *baseline);
/* Whether the run's one game is the only one that the baseline can be about. Its entries then need
   no name. */
bool baseline_is_private(const BaselineGames *games, const Baseline *baseline);
const char *baseline_game_of(const BaselineGames *games, const Finding *finding);

#endif
