/* Until every caller includes compiler/session/find.h. */
#include "compiler/session/find.h"
#define project_find find_games
