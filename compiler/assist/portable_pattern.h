/* Which of an author's PCRE2 patterns JavaScript reads alike. */
#ifndef ASSIST_PORTABLE_PATTERN_H
#define ASSIST_PORTABLE_PATTERN_H

#include "validators/base/pattern.h"

/* The pattern as JavaScript must spell it, or NULL when in doubt. Classes such as \d and \w know
   only ASCII there, so they give NULL. */
const char *portable_pattern(Arena *arena, const Pattern *pattern);

#endif
