/* Perfect hashes, made in linear time by hash and displace. runtime/rulec_find.h reads them. */
#ifndef EMIT_PERFECT_HASH_H
#define EMIT_PERFECT_HASH_H

#include "validators/base/str.h"

/* Either texts or numbers, all different; at least one. */
typedef struct HashKeys {
    const Str *texts;
    const int64_t *numbers;
    size_t count;
} HashKeys;

typedef struct PerfectHash {
    uint32_t seed;
    int bucket_bits, slot_bits; /* a few keys share one bucket: 0 bits */
    int64_t *pilots;            /* one for each bucket */
    int64_t *slots;             /* the index of each slot's key; 0 in a free one */
} PerfectHash;

/* The same keys give the same hash. */
PerfectHash perfect_hash(Arena *arena, HashKeys keys);

#endif
