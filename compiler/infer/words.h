/* The different texts, or the different whole numbers, that a field holds. */
#ifndef INFER_WORDS_H
#define INFER_WORDS_H

#include "validators/base/source.h"

typedef struct Word {
    union {
        Str text;
        int64_t number;
    };
    Span first;
    uint32_t count;
} Word;

/* Zeroed, it is an empty set of texts. */
typedef struct Words {
    VEC(Word) all;   /* in the order they first appear */
    uint32_t *slots; /* each a word's position from 1; NULL while numbers only rise */
    size_t slot_count;
    size_t total;
    bool are_numbers;
} Words;

/* Counts one use, and returns the word's position. */
uint32_t words_add(Arena *arena, Words *words, Word word);
/* NULL when it is not there. */
const Word *words_find(const Words *words, const Word *word);
/* A copy that takes no more room than it needs, with its texts. */
Words words_keep(Arena *arena, const Words *words);

#endif
