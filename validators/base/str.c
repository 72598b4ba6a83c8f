#define _GNU_SOURCE /* memmem */
#define _DARWIN_C_SOURCE
#include "validators/base/str.h"

#include <stdio.h>
#include <stdlib.h>

int str_compare(Str a, Str b) {
    size_t shared = MIN(a.len, b.len);
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool str_equal_caseless(Str a, Str b) {
    for (size_t at = 0; a.len == b.len && at < a.len; at++)
        if (lower(a.ptr[at]) != lower(b.ptr[at]))
            return false;
    return a.len == b.len;
}

bool str_starts_with(Str s, Str prefix) {
    return s.len >= prefix.len && str_equal((Str){s.ptr, prefix.len}, prefix);
}

bool str_ends_with(Str s, Str suffix) {
    return !suffix.len ||
           (s.len >= suffix.len && str_equal(str_slice(s, s.len - suffix.len, s.len), suffix));
}

#ifdef _WIN32
static const void *memmem(const char *text, size_t len, const char *part, size_t part_len) {
    for (const char *end = text + len; (size_t)(end - text) >= part_len; text++) {
        text = memchr(text, *part, (size_t)(end - text) - part_len + 1);
        if (!text || memcmp(text, part, part_len) == 0)
            return text;
    }
    return NULL;
}
#endif

ptrdiff_t str_find(Str s, Str part) {
    if (!part.len)
        return 0;
    const char *found = s.len ? memmem(s.ptr, s.len, part.ptr, part.len) : NULL;
    return found ? found - s.ptr : -1;
}

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

Str str_trim(Str s) {
    while (s.len && is_space(s.ptr[s.len - 1]))
        s.len--;
    while (s.len && is_space(*s.ptr))
        s = str_slice(s, 1, s.len);
    return s;
}

uint64_t hash_mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 32);
}

uint64_t str_hash(Str s) {
    uint64_t hash = s.len * 0x9E3779B97F4A7C15U, word = 0;
    for (; s.len >= 8; s = str_slice(s, 8, s.len)) {
        memcpy(&word, s.ptr, 8);
        hash = hash_mix(hash, word);
    }
    word = 0;
    for (size_t i = 0; i < s.len; i++)
        word = word << 8 | (unsigned char)s.ptr[i];
    return hash_mix(hash, word);
}

char *str_copy(Arena *arena, Str s) {
    char *copy = arena_alloc(arena, s.len + 1);
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return copy;
}

char *format_list(Arena *arena, const char *pattern, va_list args) {
    Buf buf = {0};
    buf_vprintf(&buf, pattern, args);
    char *text = str_copy(arena, buf_str(&buf));
    buf_free(&buf);
    return text;
}

char *format(Arena *arena, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    char *text = format_list(arena, pattern, args);
    va_end(args);
    return text;
}

static void reserve(Buf *buf, size_t more) {
    if (buf->data && buf->capacity - buf->len > more)
        return;
    buf->capacity = MAX(buf->capacity * 2, buf->len + more + 128);
    buf->data = heap_resize(buf->data, buf->capacity);
}

void buf_add(Buf *buf, Str s) {
    reserve(buf, s.len);
    if (s.len)
        memcpy(buf->data + buf->len, s.ptr, s.len);
    buf->len += s.len;
    buf->data[buf->len] = '\0';
}

void buf_puts(Buf *buf, const char *text) {
    buf_add(buf, str_of(text));
}

void buf_putc(Buf *buf, char c) {
    buf_add(buf, (Str){&c, 1});
}

void buf_vprintf(Buf *buf, const char *pattern, va_list args) {
    va_list again;
    va_copy(again, args);
    reserve(buf, 64);
    int written = vsnprintf(buf->data + buf->len, buf->capacity - buf->len, pattern, args);
    if (written < 0)
        out_of_memory();
    if ((size_t)written >= buf->capacity - buf->len) {
        reserve(buf, (size_t)written);
        vsnprintf(buf->data + buf->len, buf->capacity - buf->len, pattern, again);
    }
    va_end(again);
    buf->len += (size_t)written;
}

void buf_printf(Buf *buf, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    buf_vprintf(buf, pattern, args);
    va_end(args);
}

void buf_free(Buf *buf) {
    free(buf->data);
    *buf = (Buf){0};
}

Str buf_finish(Buf *buf, Arena *arena) {
    Str text = {str_copy(arena, buf_str(buf)), buf->len};
    buf_free(buf);
    return text;
}

static int compare_names(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

void strs_sort(Strs *names) {
    if (names->count)
        qsort(names->items, names->count, sizeof(Str), compare_names);
}
