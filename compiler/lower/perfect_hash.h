/* Perfect hashes, made in linear time by hash and displace. runtime/rulec_find.h reads them. */
#ifndef LOWER_PERFECT_HASH_H
#define LOWER_PERFECT_HASH_H

#include "validators/base/str.h"

/* Either texts or numbers, all different; at least one. */
typedef struct HashKeys {
    const Str *texts;
    const int64_t *numbers;
    size_t count;
} HashKeys;

/* Which of the runtime's functions hashes the keys. */
typedef enum HashKind { HASH_NUMBER, HASH_TEXT, HASH_ENDS } HashKind;

typedef struct PerfectHash {
    HashKind kind;
    uint64_t seed;
    int bucket_bits, slot_bits;
    uint16_t *pilots; /* one for each bucket; NULL when the buckets are the slots */
    uint32_t *slots;  /* the index of each slot's key; 0 in a free one */
} PerfectHash;

/* The same keys give the same hash. */
PerfectHash perfect_hash(Arena *arena, HashKeys keys);
uint64_t hash_of_key(const PerfectHash *hash, HashKeys keys, size_t index);

#endif
