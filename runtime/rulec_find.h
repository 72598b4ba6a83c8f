/* The hashing behind each table's _find. rulec places the keys with these same functions, whose
   results do not depend on byte order or on the width of int. */
#ifndef RULEC_FIND_H
#define RULEC_FIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define RULEC_FIND_INLINE static inline __attribute__((always_inline))
#else
#define RULEC_FIND_INLINE static inline
#endif

#define RULEC_FIND_ODD UINT64_C(0x9E3779B97F4A7C15)

/* Optimisers make one load of this. */
RULEC_FIND_INLINE uint32_t rulec_find_word(const unsigned char *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* Every byte of a text of 0 to 3 bytes. */
RULEC_FIND_INLINE uint32_t rulec_find_short(const unsigned char *at, size_t len) {
    return len ? (uint32_t)at[0] | (uint32_t)at[len / 2] << 8 | (uint32_t)at[len - 1] << 16 : 0;
}

/* Four overlapping words cover any 4 to 16 bytes, with no branch on the length to mispredict. */
RULEC_FIND_INLINE uint64_t rulec_find_block(const unsigned char *at, size_t len, uint32_t seed) {
    size_t step = len / 8 * 4;
    uint32_t a = rulec_find_word(at) + seed;
    uint32_t b = rulec_find_word(at + step) + (seed ^ UINT32_C(0x85EBCA6B));
    uint32_t c = rulec_find_word(at + len - 4 - step) + (seed ^ UINT32_C(0xC2B2AE35));
    uint32_t d = rulec_find_word(at + len - 4) + (seed ^ UINT32_C(0x27D4EB2F));
    return (uint64_t)a * b + (uint64_t)c * d;
}

/* Zero when two such blocks are equal. */
RULEC_FIND_INLINE uint32_t rulec_find_differ(const unsigned char *a, const unsigned char *b,
                                             size_t len) {
    size_t step = len / 8 * 4, last = len - 4;
    return (rulec_find_word(a) ^ rulec_find_word(b)) |
           (rulec_find_word(a + step) ^ rulec_find_word(b + step)) |
           (rulec_find_word(a + last - step) ^ rulec_find_word(b + last - step)) |
           (rulec_find_word(a + last) ^ rulec_find_word(b + last));
}

RULEC_FIND_INLINE uint64_t rulec_find_hash_number(uint64_t key, uint32_t seed) {
    key = (key ^ key >> 32 ^ seed) * RULEC_FIND_ODD;
    return key ^ key >> 32;
}

RULEC_FIND_INLINE uint64_t rulec_find_hash_text(const char *key, size_t len, uint32_t seed) {
    const unsigned char *at = (const unsigned char *)key;
    uint64_t hash = (uint64_t)len << 24;
    if (len < 4)
        return rulec_find_hash_number(hash | rulec_find_short(at, len), seed);
    size_t tail = len < 16 ? len : 16;
    for (size_t done = 0; done < len - tail; done += 16)
        hash = rulec_find_hash_number(hash + rulec_find_block(at + done, 16, seed), seed);
    hash += rulec_find_block(at + len - tail, tail, seed);
    return hash ^ hash >> 32;
}

/* Whether two texts of `len` bytes are equal. */
RULEC_FIND_INLINE bool rulec_find_equal(const char *one, const char *other, size_t len) {
    const unsigned char *a = (const unsigned char *)one, *b = (const unsigned char *)other;
    if (len < 4)
        return rulec_find_short(a, len) == rulec_find_short(b, len);
    size_t tail = len < 16 ? len : 16;
    uint32_t difference = rulec_find_differ(a + len - tail, b + len - tail, tail);
    for (size_t done = 0; done < len - tail; done += 16)
        difference |= rulec_find_differ(a + done, b + done, 16);
    return difference == 0;
}

/* A hash picks one of 2^bits buckets. The bucket's pilot, which rulec chose so that no two keys
   meet, then picks one of 2^bits slots. `bits` is 1..31. */
RULEC_FIND_INLINE uint32_t rulec_find_bucket(uint64_t hash, int bits) {
    return (uint32_t)(hash * RULEC_FIND_ODD >> 32) >> (32 - bits);
}

RULEC_FIND_INLINE uint32_t rulec_find_slot(uint64_t hash, uint32_t pilot, int bits) {
    uint32_t mixed = (uint32_t)hash ^ (uint32_t)(pilot * UINT32_C(0x85EBCA6B));
    return (uint32_t)(mixed * UINT32_C(0xC2B2AE35)) >> (32 - bits);
}

#endif
