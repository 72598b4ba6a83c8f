/* Whether a game has a file, with the same answer on every system: the case of each name counts. */
#ifndef RULES_EXISTS_H
#define RULES_EXISTS_H

#include "validators/rules/program.h"

typedef struct FileTest {
    bool found;
    Suggestion near; /* when asked for: a path that does exist. It is never certain */
} FileTest;

struct FileTests *file_tests_new(Arena *arena);

/* `path` is relative to the rules file that holds `written_at`, in the game or in an overlay. Any
   thread may call it. */
FileTest file_test(Worker *worker, const Program *program, Span written_at, Str path, bool suggest);

#endif
