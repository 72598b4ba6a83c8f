/* Which of an author's PCRE2 patterns JavaScript reads alike. */
#ifndef ASSIST_PORTABLE_PATTERN_H
#define ASSIST_PORTABLE_PATTERN_H

#include "validators/base/pattern.h"

/* Errs toward no. \d is taken as alike, though JavaScript knows only the digits of ASCII. */
bool pattern_is_portable(const Pattern *pattern);

#endif
