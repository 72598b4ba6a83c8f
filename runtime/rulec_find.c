#include "rulec_find.h"

#include "rulec_compiler.h"

/* Each of the four words has its own multiplier. */
RULEC_HELPER uint64_t rulec_find_block(const unsigned char *at, size_t len, uint64_t seed) {
    size_t step = len / 8 * 4;
#ifdef __OPTIMIZE_SIZE__ /* the same sum, by Horner's rule */
    const unsigned char *words[4] = {at + len - 4 - step, at + step, at + len - 4, at};
    uint64_t sum = 0;
    for (unsigned i = 0; i < 4; i++)
        sum = rulec_find_times(sum + rulec_find_word(words[i]), seed);
    return sum;
#else
    uint64_t square = rulec_find_times(seed, seed);
    return rulec_find_times(rulec_find_word(at), seed) +
           rulec_find_times(rulec_find_word(at + len - 4), square) +
           rulec_find_times(rulec_find_word(at + step), rulec_find_times(square, seed)) +
           rulec_find_times(rulec_find_word(at + len - 4 - step), rulec_find_times(square, square));
#endif
}

uint64_t rulec_find_hash_text(const char *key, size_t len, uint64_t seed) {
    const unsigned char *at = (const unsigned char *)key;
    uint64_t hash = rulec_find_times(len, RULEC_FIND_ODD);
    if (len < 4)
        return hash + rulec_find_times(rulec_find_short(at, len), seed);
    size_t tail = len < 16 ? len : 16;
    for (size_t done = 0; done < len - tail; done += 16)
        hash = rulec_find_hash_number(hash + rulec_find_block(at + done, 16, seed), seed);
    return hash + rulec_find_block(at + len - tail, tail, seed);
}

bool rulec_find_equal(const char *one, const char *other, size_t len) {
#ifdef __OPTIMIZE_SIZE__
    while (len && one[len - 1] == other[len - 1])
        len--;
    return !len;
#else
    const unsigned char *a = (const unsigned char *)one, *b = (const unsigned char *)other;
    if (len < 4)
        return rulec_find_short(a, len) == rulec_find_short(b, len);
    size_t tail = len < 16 ? len : 16;
    for (size_t done = 0; done < len - tail; done += 16)
        if (!rulec_find_equal_block(one + done, other + done, 16))
            return false;
    return rulec_find_equal_block(one + len - tail, other + len - tail, tail);
#endif
}
