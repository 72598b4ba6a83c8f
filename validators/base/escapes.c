#include "validators/base/escapes.h"

#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"

/* Each digit's value plus one, so that 0 is no digit. */
static const uint8_t hex_digits[256] = {
    ['0'] = 1,  2,  3,  4,  5,  6,  7, 8, 9, 10, //
    ['A'] = 11, 12, 13, 14, 15, 16,              //
    ['a'] = 11, 12, 13, 14, 15, 16,
};

/* Negative unless there are four digits. A source's padding makes it safe to read them. */
static int32_t read_unit(const char *at) {
    const uint8_t *digits = (const uint8_t *)at;
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++)
        unit |= (hex_digits[digits[i]] - 1U) << (12 - 4 * i);
    return unit > 0xFFFF ? -1 : (int32_t)unit;
}

const char *escape_read(const char *at, int32_t *point) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (at[1] != 'u') {
        const char *found = memchr(letters, at[1], sizeof letters - 1);
        *point = found ? meanings[found - letters] : 0;
        return found ? at + 2 : NULL;
    }
    *point = read_unit(at + 2);
    if (*point < 0xD800 || *point > 0xDFFF)
        return *point < 0 ? NULL : at + 6;
    int32_t low = *point < 0xDC00 && at[6] == '\\' && at[7] == 'u' ? read_unit(at + 8) : 0;
    *point = 0x10000 + ((*point - 0xD800) << 10) + (low - 0xDC00);
    return low >= 0xDC00 && low <= 0xDFFF ? at + 12 : NULL;
}

Value escapes_rewrite(Arena *arena, const Value *spelt) {
    Str text = value_text(spelt);
    Rewrite rewrite = rewrite_begin(spelt);
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = memchr(at, '\\', (size_t)(end - at)));) {
        size_t from = (size_t)(at - text.ptr);
        int32_t point;
        char bytes[4];
        at = escape_read(at, &point);
        rewrite_replace(&rewrite, from, (size_t)(at - text.ptr), utf8_encode(point, bytes));
    }
    return rewrite_finish(&rewrite, arena);
}

Value escapes_decode(Arena *arena, const Value *spelt) {
    const char *at = value_text(spelt).ptr, *end = at + spelt->len;
    char *start = arena_alloc(arena, spelt->len + SOURCE_PADDING), *out = start;
    for (const char *escape; (escape = memchr(at, '\\', (size_t)(end - at)));) {
        memcpy(out, at, (size_t)(escape - at));
        out += escape - at;
        int32_t point;
        at = escape_read(escape, &point);
        out += utf8_encode(point, out).len;
    }
    memcpy(out, at, (size_t)(end - at));
    out += end - at;
    memset(out, 0, SOURCE_PADDING);
    Value text = *spelt;
    text.as.text = start;
    text.len = (uint32_t)(out - start);
    return text;
}
