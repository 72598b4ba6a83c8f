/* The hashing behind each table's _find. rulec places the keys with these same functions, whose
   results do not depend on byte order or on the width of int. */
#ifndef RULEC_FIND_H
#define RULEC_FIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define RULEC_FIND_INLINE static inline __attribute__((always_inline))
#elif defined(__SDCC) /* which would copy an inline function into every caller */
#define RULEC_FIND_INLINE static
#else
#define RULEC_FIND_INLINE static inline
#endif

#define RULEC_FIND_ODD UINT64_C(0x9E3779B97F4A7C15)

/* Four bytes, the first one lowest. Optimisers make one load of either form, but take much longer
   over the second. */
RULEC_FIND_INLINE uint32_t rulec_find_word(const unsigned char *at) {
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    typedef uint32_t __attribute__((may_alias, aligned(1))) unaligned;
    return *(const unaligned *)at;
#else
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
#endif
}

/* Every byte of a text of 0 to 3 bytes. */
RULEC_FIND_INLINE uint32_t rulec_find_short(const unsigned char *at, size_t len) {
    return len ? (uint32_t)at[0] | (uint32_t)at[len / 2] << 8 | (uint32_t)at[len - 1] << 16 : 0;
}

/* Four overlapping words cover any 4 to 16 bytes, with no branch on the length to mispredict. Each
   has its own multiplier, which a constant seed makes a constant. */
RULEC_FIND_INLINE uint64_t rulec_find_block(const unsigned char *at, size_t len, uint64_t seed) {
    size_t step = len / 8 * 4;
    uint64_t square = seed * seed;
    return rulec_find_word(at) * seed + rulec_find_word(at + len - 4) * square +
           rulec_find_word(at + step) * (square * seed) +
           rulec_find_word(at + len - 4 - step) * (square * square);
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

/* A seed is odd. A hash's high bits are its best. */
RULEC_FIND_INLINE uint64_t rulec_find_hash_number(uint64_t key, uint64_t seed) {
    return (key ^ key >> 32) * seed;
}

RULEC_FIND_INLINE uint64_t rulec_find_hash_text(const char *key, size_t len, uint64_t seed) {
    const unsigned char *at = (const unsigned char *)key;
    uint64_t hash = len * RULEC_FIND_ODD;
    if (len < 4)
        return hash + rulec_find_short(at, len) * seed;
    size_t tail = len < 16 ? len : 16;
    for (size_t done = 0; done < len - tail; done += 16)
        hash = rulec_find_hash_number(hash + rulec_find_block(at + done, 16, seed), seed);
    return hash + rulec_find_block(at + len - tail, tail, seed);
}

/* A cheaper hash, for keys that differ in their length or their first or last four bytes. */
RULEC_FIND_INLINE uint64_t rulec_find_hash_ends(const char *key, size_t len, uint64_t seed) {
    const unsigned char *at = (const unsigned char *)key;
    uint64_t ends = len < 4 ? (uint64_t)rulec_find_short(at, len) << 8
                            : (uint64_t)rulec_find_word(at) << 32 | rulec_find_word(at + len - 4);
    return (ends + len) * seed;
}

/* Whether two texts of `len` bytes are equal. */
RULEC_FIND_INLINE bool rulec_find_equal(const char *one, const char *other, size_t len) {
    const unsigned char *a = (const unsigned char *)one, *b = (const unsigned char *)other;
    if (len < 4)
        return rulec_find_short(a, len) == rulec_find_short(b, len);
    size_t tail = len < 16 ? len : 16;
    for (size_t done = 0; done < len - tail; done += 16)
        if (rulec_find_differ(a + done, b + done, 16))
            return false;
    return !rulec_find_differ(a + len - tail, b + len - tail, tail);
}

/* A hash picks one of 2^bits buckets, for `bits` in 1..24. With few keys, that is the key's slot.
 */
RULEC_FIND_INLINE size_t rulec_find_bucket(uint64_t hash, int bits) {
    return (size_t)(hash >> (64 - bits));
}

/* With more, the bucket's odd pilot, chosen so that no two keys meet, picks one of 2^bits slots. */
RULEC_FIND_INLINE size_t rulec_find_slot(uint64_t hash, uint32_t pilot, int bits) {
    return (size_t)((hash ^ hash >> 32) * RULEC_FIND_ODD * pilot >> (64 - bits));
}

/* Kept beside each slot, so that nearly every miss is known before any text is read. */
RULEC_FIND_INLINE uint8_t rulec_find_tag(uint64_t hash) {
    return (uint8_t)(hash >> 32);
}

#endif
