#include "compiler/emit/perfect_hash.h"

#include "runtime/rulec_find.h"

enum {
    MOST_IN_ONE_BUCKET = 16,
    KEYS_PER_BUCKET = 4, /* at most, on average */
    PILOT_LIMIT = 65536,
};

typedef struct Entry {
    uint64_t hash;
    uint32_t key;
} Entry;

/* Bucket b has entries starts[b]..starts[b + 1]. */
typedef struct Buckets {
    Entry *entries;
    uint32_t *starts;
    size_t count;
    uint32_t largest;
} Buckets;

static int bits_for(size_t count) {
    int bits = 1;
    while ((size_t)1 << bits < count)
        bits++;
    return bits;
}

static uint32_t bucket_of(const PerfectHash *hash, uint64_t key_hash) {
    return hash->bucket_bits ? rulec_find_bucket(key_hash, hash->bucket_bits) : 0;
}

static Buckets fill_buckets(Arena *arena, const PerfectHash *hash, HashKeys keys) {
    Buckets buckets = {.count = (size_t)1 << hash->bucket_bits};
    buckets.entries = NEW_ARRAY(arena, Entry, keys.count);
    buckets.starts = NEW_ARRAY(arena, uint32_t, buckets.count + 1);
    uint64_t *hashes = NEW_ARRAY(arena, uint64_t, keys.count);
    for (size_t i = 0; i < keys.count; i++) {
        hashes[i] = keys.texts
                        ? rulec_find_hash_text(keys.texts[i].ptr, keys.texts[i].len, hash->seed)
                        : rulec_find_hash_number((uint64_t)keys.numbers[i], hash->seed);
        uint32_t size = ++buckets.starts[bucket_of(hash, hashes[i])];
        buckets.largest = MAX(buckets.largest, size);
    }
    for (size_t b = 0; b < buckets.count; b++)
        buckets.starts[b + 1] += buckets.starts[b];
    for (size_t i = 0; i < keys.count; i++)
        buckets.entries[--buckets.starts[bucket_of(hash, hashes[i])]] =
            (Entry){hashes[i], (uint32_t)i};
    return buckets;
}

/* Takes a slot for each entry, or none. */
static bool try_pilot(const PerfectHash *hash, bool *taken, const Entry *entries, size_t count,
                      uint32_t pilot) {
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = rulec_find_slot(entries[i].hash, pilot, hash->slot_bits);
        if (taken[slot]) {
            while (i--)
                taken[rulec_find_slot(entries[i].hash, pilot, hash->slot_bits)] = false;
            return false;
        }
        taken[slot] = true;
    }
    for (size_t i = 0; i < count; i++)
        hash->slots[rulec_find_slot(entries[i].hash, pilot, hash->slot_bits)] = entries[i].key;
    return true;
}

/* The largest buckets go first, while most slots are free. */
static bool place_keys(Arena *arena, const PerfectHash *hash, HashKeys keys) {
    Buckets buckets = fill_buckets(arena, hash, keys);
    bool *taken = NEW_ARRAY(arena, bool, (size_t)1 << hash->slot_bits);
    for (uint32_t size = buckets.largest; size; size--) {
        for (size_t b = 0; b < buckets.count; b++) {
            if (buckets.starts[b + 1] - buckets.starts[b] != size)
                continue;
            uint32_t pilot = 0;
            while (!try_pilot(hash, taken, buckets.entries + buckets.starts[b], size, pilot))
                if (++pilot == PILOT_LIMIT)
                    return false;
            hash->pilots[b] = pilot;
        }
    }
    return true;
}

PerfectHash perfect_hash(Arena *arena, HashKeys keys) {
    bool few = keys.count <= MOST_IN_ONE_BUCKET;
    PerfectHash hash = {
        .bucket_bits = few ? 0 : bits_for(keys.count / KEYS_PER_BUCKET),
        .slot_bits = bits_for(few ? keys.count * 2 : keys.count + keys.count / 8),
    };
    /* A seed fails only when two keys of one bucket agree in 32 bits of their hashes. */
    for (uint64_t attempt = 1;; attempt++) {
        ArenaMark start = arena_mark(arena);
        hash.seed = (uint32_t)hash_mix(attempt, 0);
        hash.pilots = NEW_ARRAY(arena, int64_t, (size_t)1 << hash.bucket_bits);
        hash.slots = NEW_ARRAY(arena, int64_t, (size_t)1 << hash.slot_bits);
        ArenaMark kept = arena_mark(arena);
        bool placed = place_keys(arena, &hash, keys);
        arena_rewind(arena, placed ? kept : start);
        if (placed)
            return hash;
    }
}
