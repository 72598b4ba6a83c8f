/* "Did you mean": the name that a word could be a slip for. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "validators/base/run.h"

typedef struct Suggestion {
    bool found;
    bool certain; /* the only name that differs from the word by nothing but case and accents */
    size_t index;
    Str name;
} Suggestion;

/* Names prepared for many searches, each of which then takes bounded time. Any thread may search.
 */
typedef struct Speller Speller;

/* The names are not copied. */
Speller *speller_new(Arena *arena, const Str *names, size_t count);
Suggestion speller_closest(const Speller *speller, Worker *worker, Str word);

/* For a single search. Of names equally near, the first wins. */
Suggestion closest_name(Worker *worker, Str word, const Str *names, size_t count);

#endif
