/* Skips ordinary text quickly. "Usual" characters are valid, composed, printable, and cannot by
   themselves make up double-encoded text, so text made of them needs no second look. */
#ifndef READ_SCAN_H
#define READ_SCAN_H

#include "validators/base/value.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The length of the usual non-ASCII character at `at`, or 0. */
static inline size_t usual_length(const char *at) {
    const uint8_t *b = (const uint8_t *)at;
    switch (b[0]) {
    case 0xC2: /* no-break space « ° » */
        return b[1] == 0xA0 || b[1] == 0xAB || b[1] == 0xB0 || b[1] == 0xBB ? 2 : 0;
    case 0xC3: /* À Ç È É Ê, and à to ÿ */
        return b[1] == 0x80 || (b[1] >= 0x87 && b[1] <= 0x8A) || (b[1] & 0xE0) == 0xA0 ? 2 : 0;
    case 0xC5: /* Œ œ */ return b[1] == 0x92 || b[1] == 0x93 ? 2 : 0;
    case 0xE2: /* – — ‘ ’ “ ” • … and the narrow no-break space */
        return b[1] == 0x80 && b[2] >= 0x93 && b[2] <= 0xAF && (0x10088663U >> (b[2] - 0x93) & 1)
                   ? 3
                   : 0;
    default: return 0;
    }
}

/* The first byte that is `stop`, `other` or a control, or starts a character that is not usual.
   The text must end in SOURCE_PADDING. */
static inline const char *skip_usual_portably(const char *at, char stop, char other) {
    for (;;) {
        while (*at >= ' ' && *at <= '~' && *at != stop && *at != other)
            at++;
        size_t length = usual_length(at);
        if (!length)
            return at;
        at += length;
    }
}

#ifdef __SSE2__
static inline unsigned bytes_equal(__m128i bytes, char byte) {
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte)));
}

/* The same, 16 bytes at a time. à to ÿ are skipped with the ASCII: a branch for each would cost
   more than all the rest of reading French. */
static inline const char *skip_usual(const char *at, char stop, char other) {
    for (;;) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        unsigned tails = bytes_equal(_mm_and_si128(bytes, _mm_set1_epi8((char)0xE0)), (char)0xA0);
        unsigned letters = bytes_equal(bytes, (char)0xC3) & tails >> 1;
        /* As signed bytes, DEL + 1 and all that is not ASCII are below a space too. */
        __m128i odd = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1));
        unsigned stops = ((unsigned)_mm_movemask_epi8(odd) & ~(letters * 3)) |
                         bytes_equal(bytes, stop) | bytes_equal(bytes, other);
        if (!stops) {
            at += 16;
            continue;
        }
        at += __builtin_ctz(stops);
        size_t length = usual_length(at);
        if (!length)
            return at;
        at += length;
    }
}
#else
#define skip_usual skip_usual_portably
#endif

/* VALUE_UNUSUAL or 0, for valid UTF-8. It needs no padding. */
static inline unsigned unusual_flag(Str text) {
    for (size_t at = 0; at < text.len;) {
        char c = text.ptr[at];
        bool plain = (c >= ' ' && c <= '~') || c == '\t' || c == '\n' || c == '\r';
        size_t length = plain ? 1 : usual_length(text.ptr + at);
        if (!length)
            return VALUE_UNUSUAL;
        at += length;
    }
    return 0;
}

#endif
