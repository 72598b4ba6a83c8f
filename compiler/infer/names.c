/* What names and short texts look like. */
#include <strings.h>

#include "compiler/infer/shape.h"
#include "validators/base/unicode.h"

bool means_nothing(Str text) {
    static const char *const spellings[] = {"",    "-",    "--",   "–",   "—",
                                            "n/a", "none", "null", "nil", "undefined"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (text.len == strlen(spellings[i]) && strncasecmp(text.ptr, spellings[i], text.len) == 0)
            return true;
    return text.len > 4 && is_spellable(text) && str_starts_with(text, STR("__")) &&
           str_ends_with(text, STR("__"));
}

bool is_spellable(Str text) {
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at);
        if (point < 0 || (is_control(point) && point != '\n' && point != '\t'))
            return false;
    }
    return true;
}

Str plain_name(Arena *arena, Str text) {
    Str folded = text_fold(arena, text);
    Buf name = {0};
    bool between_words = false;
    for (size_t at = 0; at < folded.len;) {
        size_t start = at;
        int32_t point = utf8_next(folded, &at);
        bool is_part = point != '_' && is_word_character(point);
        if (is_part && between_words && name.len)
            buf_putc(&name, '_');
        if (is_part)
            buf_add(&name, str_slice(folded, start, at));
        between_words = !is_part;
    }
    return buf_finish(&name, arena);
}
