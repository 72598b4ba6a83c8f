#include "compiler/assist/portable_pattern.h"

/* Each of these returns what follows the part that it reads, or NULL to refuse it. */

static const char *after_escape(const char *at, bool in_class) {
    bool alike = at[1] && (strchr("^$\\.*+?()[]{}|/nrt", at[1]) || (in_class && at[1] == '-'));
    return alike ? at + 2 : NULL;
}

static const char *after_class(const char *at) {
    at += at[1] == '^' ? 2 : 1;
    if (*at == ']') /* a member here, but the end there */
        return NULL;
    while (at && *at && *at != ']' && *at != '[')
        at = *at == '\\' ? after_escape(at, true) : at + 1;
    return at && *at == ']' ? at + 1 : NULL;
}

static const char *after_quantifier(const char *at) {
    if (*at == '{') {
        size_t digits = strspn(at + 1, "0123456789");
        at += 1 + digits;
        if (*at == ',')
            at += 1 + strspn(at + 1, "0123456789");
        if (!digits || *at != '}')
            return NULL;
    }
    return at[1] == '+' ? NULL : at + 1; /* possessive */
}

static const char *after_part(const char *at) {
    switch (*at) {
    case '\\': return after_escape(at, false);
    case '[': return after_class(at);
    case '(': return at[1] == '*' ? NULL : at[1] != '?' ? at + 1 : at[2] == ':' ? at + 3 : NULL;
    case '*':
    case '+':
    case '?':
    case '{': return after_quantifier(at);
    case ']':
    case '}': return NULL;
    default: return at + 1;
    }
}

const char *portable_pattern(Arena *arena, const Pattern *pattern) {
    const char *text = str_copy(arena, pattern->text), *at = pattern->ignore_case ? NULL : text;
    Buf portable = {0};
    while (at && *at) {
        const char *part = at;
        at = after_part(part);
        /* JavaScript's dot stops at three more characters than the line feed. */
        if (at)
            buf_add(&portable, *part == '.' ? STR("[^\\n]") : (Str){part, (size_t)(at - part)});
    }
    Str written = buf_finish(&portable, arena);
    return at == text + pattern->text.len ? written.ptr : NULL;
}
