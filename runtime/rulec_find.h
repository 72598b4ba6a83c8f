/* How generated code finds a row by its key, and a number in a long array. rulec places the keys
   with these same functions, whose results do not depend on byte order or on the width of int. */
#ifndef RULEC_FIND_H
#define RULEC_FIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "rulec_place.h"

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define RULEC_FIND_INLINE static inline __attribute__((always_inline))
#elif defined(__SDCC) /* which would copy an inline function into every caller */
#define RULEC_FIND_INLINE static
#else
#define RULEC_FIND_INLINE static inline
#endif

#define RULEC_FIND_ODD UINT64_C(0x9E3779B97F4A7C15)

/* sdcc's own 64-bit product takes a Z80 half a million cycles. Pass the smaller factor first. */
RULEC_FIND_INLINE uint64_t rulec_find_times(uint64_t a, uint64_t b) {
#ifdef __SDCC
    uint64_t product = 0;
    for (; a; a >>= 1, b += b)
        if ((uint8_t)a & 1)
            product += b;
    return product;
#else
    return a * b;
#endif
}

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

/* Number n of a long array that is written as bytes, `width` for each: 1 to 4. One more byte
   follows the last number. */
RULEC_FIND_INLINE uint32_t rulec_find_number(const RULEC_ROM unsigned char *bytes, size_t n,
                                             size_t width) {
    const RULEC_ROM unsigned char *at = bytes + n * width;
    if (width <= 2)
        return width == 2 ? at[0] | (uint32_t)at[1] << 8 : at[0];
#ifdef RULEC_ROM_IS_APART
    uint32_t word = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
#else
    uint32_t word = rulec_find_word(at);
#endif
    return width == 3 ? word & UINT32_C(0xFFFFFF) : word;
}

/* Every byte of a text of 0 to 3 bytes. */
RULEC_FIND_INLINE uint32_t rulec_find_short(const unsigned char *at, size_t len) {
    return len ? (uint32_t)at[0] | (uint32_t)at[len / 2] << 8 | (uint32_t)at[len - 1] << 16 : 0;
}

/* Whether two texts of `len` bytes are equal. */
bool rulec_find_equal(const char *one, const char *other, size_t len);

/* The same for 4 to 16 bytes. Four overlapping words cover them, with no branch on the length to
   mispredict. */
RULEC_FIND_INLINE bool rulec_find_equal_block(const char *one, const char *other, size_t len) {
    const unsigned char *a = (const unsigned char *)one, *b = (const unsigned char *)other;
    size_t step = len / 8 * 4, last = len - 4;
    return !((rulec_find_word(a) ^ rulec_find_word(b)) |
             (rulec_find_word(a + step) ^ rulec_find_word(b + step)) |
             (rulec_find_word(a + last - step) ^ rulec_find_word(b + last - step)) |
             (rulec_find_word(a + last) ^ rulec_find_word(b + last)));
}

/* The same against those four words and the length, which are stored in place of the text. */
#define RULEC_FIND_WORDS 5
RULEC_FIND_INLINE bool rulec_find_is(const char *key, size_t len, const RULEC_ROM uint32_t *words) {
    const unsigned char *at = (const unsigned char *)key;
    size_t step = len / 8 * 4, last = len - 4;
    if ((rulec_find_word(at) ^ words[0]) | (rulec_find_word(at + last) ^ words[1]))
        return false; /* the sooner a miss is known, the less a wrong guess of the branch costs */
    return !((rulec_find_word(at + step) ^ words[2]) |
             (rulec_find_word(at + last - step) ^ words[3]) | ((uint32_t)len ^ words[4]));
}

/* -1, 0 or 1, as a key comes before, with or after a stored one. */
RULEC_FIND_INLINE int rulec_find_order32(int32_t key, int32_t stored) {
    return (key > stored) - (key < stored);
}

RULEC_FIND_INLINE int rulec_find_order64(int64_t key, int64_t stored) {
    return (key > stored) - (key < stored);
}

/* The same for texts, byte by byte. The stored one ends with a NUL. */
RULEC_FIND_INLINE int rulec_find_order(const char *key, size_t len, const char *stored) {
    const RULEC_TEXT_ROM unsigned char *at = RULEC_TEXT_BYTES(stored);
    for (; len && *at; len--, key++, at++)
        if ((unsigned char)*key != *at)
            return (unsigned char)*key < *at ? -1 : 1;
    return (len > 0) - (*at > 0);
}

/* Whether a key equals a stored text of its length, given the quickest test for ordinary memory. */
#if defined(RULEC_TEXT_IN_FLASH) && defined(RULEC_ROM_IS_APART)
#define RULEC_FIND_SAME(test, key, stored, len) (rulec_find_order(key, len, stored) == 0)
#else
#define RULEC_FIND_SAME(test, key, stored, len) test(key, stored, len)
#endif

/* A seed is odd. A hash's high bits are its best. */
RULEC_FIND_INLINE uint64_t rulec_find_hash_number(uint64_t key, uint64_t seed) {
    return rulec_find_times(key ^ key >> 32, seed);
}

uint64_t rulec_find_hash_text(const char *key, size_t len, uint64_t seed);

/* A cheaper hash, for keys that differ in their length or their first or last four bytes. */
RULEC_FIND_INLINE uint64_t rulec_find_hash_ends(const char *key, size_t len, uint64_t seed) {
    const unsigned char *at = (const unsigned char *)key;
    uint64_t ends = len < 4 ? (uint64_t)rulec_find_short(at, len) << 8
                            : (uint64_t)rulec_find_word(at) << 32 | rulec_find_word(at + len - 4);
    return rulec_find_times(ends + len, seed);
}

/* A hash picks one of 2^bits buckets, for `bits` in 1..24. With few keys, that is the key's slot.
 */
RULEC_FIND_INLINE size_t rulec_find_bucket(uint64_t hash, int bits) {
    return (size_t)(hash >> (64 - bits));
}

/* With more, the bucket's odd pilot, chosen so that no two keys meet, picks one of 2^bits slots. */
RULEC_FIND_INLINE size_t rulec_find_slot(uint64_t hash, uint32_t pilot, int bits) {
    uint64_t mixed = rulec_find_hash_number(hash, RULEC_FIND_ODD);
    return (size_t)(rulec_find_times(pilot, mixed) >> (64 - bits));
}

/* Kept beside each slot with its key's length, so that nearly every miss is known before any text
 * is read. */
RULEC_FIND_INLINE uint8_t rulec_find_tag(uint64_t hash) {
    return (uint8_t)(hash >> 32);
}

#ifdef __cplusplus
}
#endif

#endif
