/* How a run of numbers is stored: as nothing, where a rule gives them, or as a list, or as bytes.
 */
#ifndef LOWER_LAYOUT_NUMBERS_H
#define LOWER_LAYOUT_NUMBERS_H

#include "validators/base/str.h"

typedef enum NumbersForm {
    NUMBERS_CONSTANT, /* each is `low` */
    NUMBERS_SEQUENCE, /* number n is `low` + n */
    NUMBERS_LISTED,
    NUMBERS_PACKED, /* each, less `bias`, is `width` bytes with the lowest first */
} NumbersForm;

typedef struct Numbers {
    NumbersForm form;
    const int64_t *items; /* not copied */
    size_t count;
    int64_t low, high;
    int64_t bias;
    int width;
    /* Of packed numbers that lie near their neighbours: one for each NUMBERS_PER_BASE of them, to
       be added to each. `items`, `bias` and `width` are then of what is left. Else NULL. */
    const struct Numbers *bases;
} Numbers;

enum { NUMBERS_PER_BASE = 32 };

Numbers layout_numbers(Arena *arena, const int64_t *items, size_t count);
/* The same, but always a list. */
Numbers layout_list(const int64_t *items, size_t count);

/* Texts that lie end to end, each once and each ended by a NUL. The first is the empty one. */
typedef struct TextPool {
    Strs texts;
    size_t size;
} TextPool;

/* Sets `offsets[n]` to where `texts[n]` lies in the pool. */
TextPool layout_texts(Arena *arena, const Str *texts, size_t count, int64_t *offsets);

#endif
