/* A set of values that remembers where each came from: a table's keys, or a list's items. */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "validators/base/suggest.h"
#include "validators/base/value.h"

enum { NOT_FOUND = -1 };

typedef struct IndexEntry {
    const Value *key;
    uint32_t position;
} IndexEntry;

/* One thread fills it; any number may then search it. */
typedef struct Index {
    IndexEntry *entries; /* in the order they were added */
    size_t count, mask;
    struct IndexSlot *slots;
    size_t longest; /* in bytes, of the keys that are text */
    _Atomic(const Speller *) speller;
    /* Whole numbers that lie close together have no entries, only this: each one's position plus 1,
       from the lowest on. */
    const uint32_t *direct;
    int64_t lowest;
    size_t extent;
} Index;

Index *index_new(Arena *arena, size_t capacity);
/* NULL if a number is repeated, or they lie too far apart. It can only be searched. */
Index *index_of_numbers(Arena *arena, const int32_t *numbers, size_t count);
/* The key is not copied. Returns the entry that an equal key already has, or NULL. */
const IndexEntry *index_add(Index *index, const Value *key, size_t position);
/* NULL when the key is not there. */
const IndexEntry *index_entry(const Index *index, const Value *key);
/* The key's position, or NOT_FOUND. */
int64_t index_find(const Index *index, const Value *key);
int64_t index_find_number(const Index *index, int64_t number);
int64_t index_find_text(const Index *index, Str text);
/* The text key that a word could be a slip for; its `index` is that key's position. */
Suggestion index_closest(Index *index, Worker *worker, Str word);

#endif
