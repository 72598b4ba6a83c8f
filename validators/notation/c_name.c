#include "validators/notation/c_name.h"

static bool is_letter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool holds_only(Str text, const char *others) {
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!is_letter(c) && !(c >= '0' && c <= '9') && !(c && strchr(others, c)))
            return false;
    }
    return text.len > 0;
}

static bool is_c_keyword(Str word) {
    static const char keywords[] =
        " alignas alignof asm auto bool break case char const constexpr continue default do double"
        " else enum extern float for goto if inline int long register restrict return short signed"
        " sizeof static static_assert struct switch thread_local typedef typeof union unsigned void"
        " volatile while _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn"
        " _Pragma _Static_assert _Thread_local __asm__ __attribute__ ";
    for (const char *at = keywords; (at = strchr(at, ' ')) && *++at;)
        if (strncmp(at, word.ptr, word.len) == 0 && at[word.len] == ' ')
            return true;
    return false;
}

bool is_c_identifier(Str text) {
    return holds_only(text, "") && is_letter(*text.ptr) && !is_c_keyword(text);
}

bool is_c_type_name(Str text) {
    return holds_only(text, " *") && is_letter(*text.ptr);
}

bool is_c_header_name(Str text) {
    if (text.len > 2 && *text.ptr == '<' && text.ptr[text.len - 1] == '>')
        text = str_slice(text, 1, text.len - 1);
    return holds_only(text, "./-+ ") && str_find(text, STR("//")) < 0;
}
