/* For the commands that work on one game's tables, whatever faults their rows have. */
#ifndef CLI_ONE_GAME_H
#define CLI_ONE_GAME_H

#include "compiler/cli/project.h"

/* The game at the operand with this index, or in the working folder. If its rules or one of its
   files cannot be read, says why, sets the status and gives NULL. */
const Program *open_readable(Worker *worker, const Args *args, size_t operand, Depth depth,
                             Status *status);
/* NULL, with the worker's io_error set, when the game has no such table. */
const Table *table_asked_for(Worker *worker, const Program *game, Str name);

#endif
