/* Authors' patterns, run by PCRE2 with Unicode classes and a limit on work. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include "validators/base/run.h"

typedef struct PatternGroup {
    Str name;
    size_t number;
} PatternGroup;

typedef struct Pattern {
    Str text; /* as written between the slashes */
    bool ignore_case;
    size_t group_count;
    VEC(PatternGroup) named; /* in the order they are written */
    struct PatternCode *code;
} Pattern;

typedef enum MatchStatus { MATCH_NONE, MATCH_FOUND, MATCH_TOO_COSTLY } MatchStatus;

/* Group n is bytes offsets[2n]..offsets[2n+1]; both are SIZE_MAX if it took no part. Group 0 is the
   whole match. Valid until the worker's next match. */
typedef struct Match {
    const size_t *offsets;
} Match;

/* `span` covers `text`. Reports a malformed pattern at its fault and returns NULL. */
const Pattern *pattern_compile(Worker *worker, Str text, bool ignore_case, Span span);

/* The first match that starts at or after `from`, in valid UTF-8. `match` may be NULL. Any thread
   may call it. */
MatchStatus pattern_match(Worker *worker, const Pattern *pattern, Str text, size_t from,
                          Match *match);

/* After MATCH_TOO_COSTLY: whether it was memory that ran out, rather than steps. */
bool pattern_filled_stack(const Worker *worker);
enum { PATTERN_STACK_MIB = 16 };

#endif
