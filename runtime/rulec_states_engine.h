/* The state engine, for generated code. It knows stacks, time and the links between states; what a
   state does is in the game's own steps, which call it. */
#ifndef RULEC_STATES_ENGINE_H
#define RULEC_STATES_ENGINE_H

#include "rulec_states_core.h"
#include "rulec_states_effects.h"
#include "rulec_states_save.h"

#if RULEC_USES(LIST)
#include "rulec_states_list.h"
#include "rulec_states_time.h"
#endif

#endif
