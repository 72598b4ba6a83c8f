/* Which fields matter beyond their own row. */
#ifndef SESSION_SHARED_FIELDS_H
#define SESSION_SHARED_FIELDS_H

#include "validators/rules/program.h"

/* For each field of the table, whether its value can bear on a finding other than those of its own
   row's fields and checks. Errs toward yes. The game's rules are sound. */
const bool *shared_fields(Arena *arena, const Program *game, const Table *table);

#endif
