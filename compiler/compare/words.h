/* The words that differ between two texts. */
#ifndef COMPARE_WORDS_H
#define COMPARE_WORDS_H

#include "validators/base/str.h"

/* What both texts have, then what only the old one has, then what only the new one has. */
typedef struct Rewording {
    Str same, removed, added;
} Rewording;

typedef VEC(Rewording) Rewordings;

/* Joined, they give either text. Empty for texts that are better shown whole: short ones, or those
   that have little in common. */
Rewordings reworded(Arena *arena, const char *before, const char *after);

#endif
