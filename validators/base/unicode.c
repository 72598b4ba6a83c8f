#include "validators/base/unicode.h"

#include <utf8proc.h>

enum { BRIEF_LENGTH = 80 };

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

int32_t utf8_next(Str text, size_t *at) {
    const uint8_t *bytes = (const uint8_t *)text.ptr + *at;
    if (*bytes < 0x80) {
        ++*at;
        return *bytes;
    }
    int32_t point;
    utf8proc_ssize_t len = utf8proc_iterate(bytes, (utf8proc_ssize_t)(text.len - *at), &point);
    *at += len > 0 ? (size_t)len : 1;
    return len > 0 ? point : -1;
}

int32_t utf8_before(Str text, size_t at) {
    if (at == 0)
        return -1;
    do
        at--;
    while (at > 0 && is_continuation(text.ptr[at]));
    return utf8_next(text, &at);
}

Str utf8_encode(int32_t point, char bytes[4]) {
    return (Str){bytes, (size_t)utf8proc_encode_char(point, (uint8_t *)bytes)};
}

size_t utf8_count(Str text) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += !is_continuation(text.ptr[i]);
    return count;
}

size_t utf8_valid_length(Str text) {
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        if (utf8_next(text, &at) < 0)
            return start;
    }
    return text.len;
}

bool is_word_character(int32_t point) {
    if (point < 0x80)
        return point == '_' || (point >= '0' && point <= '9') ||
               ((point | 0x20) >= 'a' && (point | 0x20) <= 'z');
    utf8proc_category_t category = utf8proc_category(point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

bool is_capital(int32_t point) {
    return point >= 0 && utf8proc_category(point) == UTF8PROC_CATEGORY_LU;
}

bool is_control(int32_t point) {
    return (point >= 0 && point < 0x20) || (point >= 0x7F && point <= 0x9F);
}

int character_width(int32_t point) {
    return point < 0 ? 1 : utf8proc_charwidth(point);
}

static void add_point(Buf *buf, int32_t point) {
    char bytes[4];
    buf_add(buf, utf8_encode(point < 0 ? REPLACEMENT_CHARACTER : point, bytes));
}

Str text_lower(Arena *arena, Str text) {
    Buf buf = {0};
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at);
        add_point(&buf, point < 0 ? point : utf8proc_tolower(point));
    }
    return buf_finish(&buf, arena);
}

static void add_folded(Buf *buf, int32_t point) {
    int32_t parts[32];
    int boundary = 0;
    utf8proc_ssize_t count = utf8proc_decompose_char(
        point, parts, COUNT_OF(parts),
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK, &boundary);
    for (utf8proc_ssize_t i = 0; i < MIN(count, (utf8proc_ssize_t)COUNT_OF(parts)); i++) {
        if (parts[i] == 0x153 || parts[i] == 0xE6)
            buf_puts(buf, parts[i] == 0x153 ? "oe" : "ae");
        else
            add_point(buf, parts[i] == 0x2019 ? '\'' : parts[i]);
    }
}

Str text_fold(Arena *arena, Str text) {
    Buf buf = {0};
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at);
        if (point >= 0 && point < 0x80)
            buf_putc(&buf, (char)(point >= 'A' && point <= 'Z' ? point + ('a' - 'A') : point));
        else
            add_folded(&buf, point < 0 ? REPLACEMENT_CHARACTER : point);
    }
    return buf_finish(&buf, arena);
}

/* Line and paragraph separators, and what reorders the text after it. */
static bool steers_layout(int32_t point) {
    return (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

void buf_add_printable(Buf *buf, Str text) {
    size_t plain = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        int32_t point = utf8_next(text, &at);
        if (point >= 0 && !is_control(point) && !steers_layout(point))
            continue;
        buf_add(buf, str_slice(text, plain, start));
        plain = at;
        if (point < 0)
            buf_printf(buf, "\\x%02X", (unsigned char)text.ptr[start]);
        else if (point == '\n' || point == '\r' || point == '\t')
            buf_puts(buf, point == '\n' ? "\\n" : point == '\r' ? "\\r" : "\\t");
        else
            buf_printf(buf, "\\u%04X", (unsigned)point);
    }
    buf_add(buf, text.len ? str_slice(text, plain, text.len) : text);
}

void buf_add_valid(Buf *buf, Str text) {
    size_t plain = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        if (utf8_next(text, &at) > 0)
            continue;
        buf_add(buf, str_slice(text, plain, start));
        add_point(buf, REPLACEMENT_CHARACTER);
        plain = at;
    }
    buf_add(buf, text.len ? str_slice(text, plain, text.len) : text);
}

static const char *brief_between(Arena *arena, Str text, const char *quote) {
    size_t end = 0;
    for (int count = 0; count < BRIEF_LENGTH && end < text.len; count++)
        utf8_next(text, &end);
    Buf buf = {0};
    buf_puts(&buf, quote);
    buf_add_valid(&buf, (Str){text.ptr, end});
    buf_puts(&buf, end < text.len ? "…" : "");
    buf_puts(&buf, quote);
    return buf_finish(&buf, arena).ptr;
}

const char *text_brief(Arena *arena, Str text) {
    return brief_between(arena, text, "");
}

const char *text_quote(Arena *arena, Str text) {
    return brief_between(arena, text, "\"");
}
