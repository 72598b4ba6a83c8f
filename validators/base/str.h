/* Byte strings: a view that owns nothing, and a buffer that grows. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "validators/base/vec.h"

#ifdef __MINGW32__ /* where `printf` means Microsoft's, which we do not link */
#define PRINTF(format_at, args_at) __attribute__((format(gnu_printf, format_at, args_at)))
#else
#define PRINTF(format_at, args_at) __attribute__((format(printf, format_at, args_at)))
#endif

/* Not NUL-terminated, and may hold NULs. */
typedef struct Str {
    const char *ptr;
    size_t len;
} Str;

typedef VEC(Str) Strs;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
/* The two arguments of "%.*s". */
#define STR_ARG(s) (int)(s).len, (s).ptr ? (s).ptr : ""

static inline Str str_of(const char *text) {
    return (Str){text, strlen(text)};
}
static inline Str str_slice(Str s, size_t from, size_t to) {
    return (Str){s.ptr + from, to - from};
}
static inline bool str_equal(Str a, Str b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}
static inline bool str_is(Str s, const char *text) {
    return str_equal(s, str_of(text));
}

/* Bytewise, whatever the locale. */
int str_compare(Str a, Str b);
void strs_sort(Strs *names);
/* Ignoring the case of ASCII letters. */
bool str_equal_caseless(Str a, Str b);
bool str_starts_with(Str s, Str prefix);
bool str_ends_with(Str s, Str suffix);
/* The offset of the first occurrence, or -1. */
ptrdiff_t str_find(Str s, Str part);
/* Without the ASCII white space at both ends. */
Str str_trim(Str s);
uint64_t str_hash(Str s);
uint64_t hash_mix(uint64_t hash, uint64_t more);

/* These results are NUL-terminated. */
char *str_copy(Arena *arena, Str s);
char *format(Arena *arena, const char *pattern, ...) PRINTF(2, 3);
char *format_list(Arena *arena, const char *pattern, va_list args) PRINTF(2, 0);

/* Lives on the heap; a zeroed buffer is empty. `data` is NUL-terminated once it is not NULL. */
typedef struct Buf {
    char *data;
    size_t len, capacity;
} Buf;

void buf_add(Buf *buf, Str s);
void buf_puts(Buf *buf, const char *text);
void buf_putc(Buf *buf, char c);
void buf_printf(Buf *buf, const char *pattern, ...) PRINTF(2, 3);
void buf_vprintf(Buf *buf, const char *pattern, va_list args) PRINTF(2, 0);
static inline Str buf_str(const Buf *buf) {
    return (Str){buf->data ? buf->data : "", buf->len};
}
void buf_free(Buf *buf);
/* Moves the text into the arena, NUL-terminated, and frees the buffer. */
Str buf_finish(Buf *buf, Arena *arena);

#endif
