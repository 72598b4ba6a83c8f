#include "compiler/lower/perfect_hash.h"

#include "runtime/rulec_find.h"
#include "validators/base/map.h"

enum {
    MOST_WITHOUT_PILOTS = 24,
    MOST_TRIES_WITHOUT_PILOTS = 2000,
    KEYS_PER_BUCKET = 3, /* at most, on average */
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

uint64_t hash_of_key(const PerfectHash *hash, HashKeys keys, size_t index) {
    if (!keys.texts)
        return rulec_find_hash_number((uint64_t)keys.numbers[index], hash->seed);
    Str key = keys.texts[index];
    return hash->kind == HASH_ENDS ? rulec_find_hash_ends(key.ptr, key.len, hash->seed)
                                   : rulec_find_hash_text(key.ptr, key.len, hash->seed);
}

/* An odd seed neither parts nor joins the hashes of two keys' ends, so one seed tells for all. */
static HashKind cheapest_kind(Arena *arena, HashKeys keys) {
    if (!keys.texts)
        return HASH_NUMBER;
    ArenaMark mark = arena_mark(arena);
    Map seen = {0};
    for (size_t i = 0; i < keys.count && seen.count == i; i++) {
        uint64_t ends = rulec_find_hash_ends(keys.texts[i].ptr, keys.texts[i].len, 1);
        map_slot(arena, &seen, (Str){arena_copy(arena, &ends, sizeof ends), sizeof ends});
    }
    arena_rewind(arena, mark);
    return seen.count == keys.count ? HASH_ENDS : HASH_TEXT;
}

static size_t bucket_of(const PerfectHash *hash, uint64_t key_hash) {
    return rulec_find_bucket(key_hash, hash->bucket_bits);
}

static size_t slot_of(const PerfectHash *hash, Entry entry, uint32_t pilot) {
    return hash->pilots ? rulec_find_slot(entry.hash, pilot, hash->slot_bits)
                        : bucket_of(hash, entry.hash);
}

static Buckets fill_buckets(Arena *arena, const PerfectHash *hash, HashKeys keys) {
    Buckets buckets = {.count = (size_t)1 << hash->bucket_bits};
    buckets.entries = arena_alloc(arena, keys.count * sizeof(Entry));
    buckets.starts = NEW_ARRAY(arena, uint32_t, buckets.count + 1);
    for (size_t i = 0; i < keys.count; i++) {
        uint32_t size = ++buckets.starts[bucket_of(hash, hash_of_key(hash, keys, i))];
        buckets.largest = MAX(buckets.largest, size);
    }
    for (size_t b = 0; b < buckets.count; b++)
        buckets.starts[b + 1] += buckets.starts[b];
    for (size_t i = 0; i < keys.count; i++) {
        Entry entry = {hash_of_key(hash, keys, i), (uint32_t)i};
        buckets.entries[--buckets.starts[bucket_of(hash, entry.hash)]] = entry;
    }
    return buckets;
}

/* Takes a slot for each entry, or none. */
static bool try_pilot(const PerfectHash *hash, bool *taken, const Entry *entries, size_t count,
                      uint32_t pilot) {
    for (size_t i = 0; i < count; i++) {
        size_t slot = slot_of(hash, entries[i], pilot);
        if (taken[slot]) {
            while (i--)
                taken[slot_of(hash, entries[i], pilot)] = false;
            return false;
        }
        taken[slot] = true;
    }
    for (size_t i = 0; i < count; i++)
        hash->slots[slot_of(hash, entries[i], pilot)] = entries[i].key;
    return true;
}

/* The largest buckets go first, while most slots are free. */
static bool place_keys(Arena *arena, const PerfectHash *hash, HashKeys keys) {
    Buckets buckets = fill_buckets(arena, hash, keys);
    bool *taken = NEW_ARRAY(arena, bool, (size_t)1 << hash->slot_bits);
    if (!hash->pilots)
        return try_pilot(hash, taken, buckets.entries, keys.count, 0);
    for (uint32_t size = buckets.largest; size; size--) {
        for (size_t b = 0; b < buckets.count; b++) {
            if (buckets.starts[b + 1] - buckets.starts[b] != size)
                continue;
            uint32_t pilot = 1;
            while (!try_pilot(hash, taken, buckets.entries + buckets.starts[b], size, pilot))
                if ((pilot += 2) > UINT16_MAX)
                    return false;
            hash->pilots[b] = (uint16_t)pilot;
        }
    }
    return true;
}

PerfectHash perfect_hash(Arena *arena, HashKeys keys) {
    HashKind kind = cheapest_kind(arena, keys);
    for (uint64_t attempt = 1;; attempt++) {
        /* A few keys soon meet a seed that parts them all. With pilots, nearly any seed will do. */
        bool few = keys.count <= MOST_WITHOUT_PILOTS && attempt <= MOST_TRIES_WITHOUT_PILOTS;
        PerfectHash hash = {.kind = kind, .seed = hash_mix(attempt, 0) | 1};
        hash.slot_bits = bits_for(few ? keys.count * 2 : keys.count + keys.count / 4);
        hash.bucket_bits = few ? hash.slot_bits : bits_for(keys.count / KEYS_PER_BUCKET);
        ArenaMark start = arena_mark(arena);
        hash.pilots = few ? NULL : NEW_ARRAY(arena, uint16_t, (size_t)1 << hash.bucket_bits);
        hash.slots = NEW_ARRAY(arena, uint32_t, (size_t)1 << hash.slot_bits);
        ArenaMark kept = arena_mark(arena);
        bool placed = place_keys(arena, &hash, keys);
        arena_rewind(arena, placed ? kept : start);
        if (placed)
            return hash;
    }
}
