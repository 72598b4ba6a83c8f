#include "rulec_save.h"

#include "rulec_compiler.h"

/* A save is the version, the fingerprint, the generator if any, the caller's bytes, and a CRC-32
   of all that. Words are little-endian. Every version ends with the CRC, so that a newer save can
   be told from a damaged one. */
enum { VERSION = 1, WORD = 4, HEAD = 1 + WORD, RNG_WORDS = 4 };

RULEC_HELPER uint32_t crc32(const uint8_t *bytes, size_t count) {
    uint32_t crc = 0xFFFFFFFFUL;
    for (size_t i = 0; i < count; i++) {
        crc ^= bytes[i];
        for (unsigned bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? (uint32_t)0xEDB88320UL : 0);
    }
    return ~crc;
}

RULEC_HELPER uint8_t *put_word(uint8_t *out, uint32_t word) {
    for (unsigned i = 0; i < WORD; i++, word >>= 8)
        *out++ = (uint8_t)word;
    return out;
}

RULEC_HELPER uint32_t get_word(const uint8_t *in) {
    uint32_t word = 0;
    for (unsigned i = WORD; i; i--)
        word = word << 8 | in[i - 1];
    return word;
}

/* Through `volatile`, or the compiler may turn the loop into a call to memcpy. */
static void copy(volatile uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; to && from && i < count; i++)
        to[i] = from[i];
}

static size_t overhead(const rulec_rng *rng) {
    return rng ? HEAD + RNG_WORDS * WORD + WORD : HEAD + WORD;
}

size_t rulec_save_format(uint8_t format, uint8_t *out, size_t room, uint32_t fingerprint,
                         const rulec_rng *rng, const uint8_t *bytes, size_t count) {
    if (!out || room < count || room - count < overhead(rng))
        return 0;
    out[0] = format;
    uint8_t *at = put_word(out + 1, fingerprint);
    for (unsigned i = 0; rng && i < RNG_WORDS; i++)
        at = put_word(at, rng->state[i]);
    copy(at, bytes, count);
    size_t size = overhead(rng) + count;
    put_word(at + count, crc32(out, size - WORD));
    return size;
}

rulec_load_status rulec_load_format(uint8_t format, const uint8_t *in, size_t size,
                                    uint32_t fingerprint, rulec_rng *rng, uint8_t *bytes,
                                    size_t count) {
    if (!in || size < HEAD + WORD || get_word(in + size - WORD) != crc32(in, size - WORD))
        return RULEC_LOAD_DAMAGED;
    if (in[0] != format)
        return RULEC_LOAD_OTHER_VERSION;
    if (get_word(in + 1) != fingerprint || size - count != overhead(rng) || size < count)
        return RULEC_LOAD_OTHER_RULES;
    in += HEAD;
    for (unsigned i = 0; rng && i < RNG_WORDS; i++, in += WORD)
        rng->state[i] = get_word(in);
    copy(bytes, in, count);
    return RULEC_LOAD_OK;
}

size_t rulec_save(uint8_t *out, size_t room, uint32_t fingerprint, const rulec_rng *rng,
                  const uint8_t *bytes, size_t count) {
    if (count && !bytes)
        return 0;
    return rulec_save_format(VERSION, out, room, fingerprint, rng, bytes, count);
}

rulec_load_status rulec_load(const uint8_t *in, size_t size, uint32_t fingerprint, rulec_rng *rng,
                             uint8_t *bytes, size_t count) {
    /* With nowhere to put the bytes, ask for more than any save holds. */
    return rulec_load_format(VERSION, in, size, fingerprint, rng, bytes,
                             count && !bytes ? SIZE_MAX : count);
}
