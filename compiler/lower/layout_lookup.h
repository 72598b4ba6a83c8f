/* How rows are found by the values of some of their fields. */
#ifndef LOWER_LAYOUT_LOOKUP_H
#define LOWER_LAYOUT_LOOKUP_H

#include "compiler/lower/layout_numbers.h"
#include "compiler/lower/perfect_hash.h"

/* One field's value in each entry: either texts or numbers. */
typedef struct KeyPart {
    const Str *texts;
    const int64_t *numbers;
    /* Set by a direct look-up. Its numbers are `low` and the `span` after it. */
    int64_t low;
    uint32_t span;
} KeyPart;

/* An entry is a key, and the row that it leads to. */
typedef struct Keys {
    KeyPart *parts;
    size_t part_count;
    const int64_t *ids;
    size_t count;
} Keys;

typedef enum LookupKind {
    LOOKUP_EMPTY,
    LOOKUP_DIRECT, /* the parts are the digits of a slot's number */
    LOOKUP_HASHED, /* a perfect hash of the one part gives the slot */
    LOOKUP_SORTED, /* a binary search */
} LookupKind;

typedef struct Lookup {
    LookupKind kind;
    Keys keys;
    /* By slot, or in the order of their keys. A free slot has some other key's row, which the
       comparison that follows then turns away. */
    Numbers ids;
    Numbers starts; /* of direct groups: slot n has ids starts[n]..starts[n + 1] */
    PerfectHash hash;
    Numbers pilots;
    /* Of hashed texts, by slot: a length, times 256, plus a tag. */
    Numbers marks;
    size_t shortest, longest;
    /* In their place, for a few texts of 4 to 16 bytes: by slot, the numbers of rulec_find_is. */
    Numbers words;
} Lookup;

/* For keys that are all different. */
Lookup layout_lookup(Arena *arena, Keys keys);
/* For one part that rows may share. Those that do keep their order. It is never hashed. */
Lookup layout_groups(Arena *arena, Keys keys);

#endif
