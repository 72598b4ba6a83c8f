/* What names and short texts look like. */

#include "compiler/infer/shape.h"
#include "validators/base/unicode.h"

bool means_nothing(Str text) {
    if (text.len && *text.ptr >= '0' && *text.ptr <= '9')
        return false;
    static const char *const spellings[] = {"",    "-",    "--",   "–",   "—",
                                            "n/a", "none", "null", "nil", "undefined"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (str_equal_caseless(text, str_of(spellings[i])))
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

Str parted_name(Arena *arena, Str text) {
    Buf spaced = {0};
    for (size_t i = 0; i < text.len; i++) {
        if (i && text.ptr[i] >= 'A' && text.ptr[i] <= 'Z' && text.ptr[i - 1] >= 'a' &&
            text.ptr[i - 1] <= 'z')
            buf_putc(&spaced, ' ');
        buf_putc(&spaced, text.ptr[i]);
    }
    return plain_name(arena, buf_finish(&spaced, arena));
}

bool is_one_of(Str name, const char *words) {
    for (size_t len; (len = strcspn(words, " ")); words += len + (words[len] == ' '))
        if (str_equal(name, (Str){words, len}))
            return true;
    return false;
}

bool is_id_name(Str name) {
    return is_one_of(name, "id index key code slug uid uuid") || str_ends_with(name, STR("symbol"));
}

bool is_foreign_id_name(Str name) {
    return str_ends_with(name, STR("_id")) || str_ends_with(name, STR("_ids")) ||
           str_starts_with(name, STR("id_"));
}

bool is_language_code(Str name) {
    bool has_region = name.len > 4 && name.len < 9 && (name.ptr[2] == '-' || name.ptr[2] == '_');
    return (name.len == 2 || has_region) &&
           is_one_of(str_slice(name, 0, 2), "en fr de es it pt nl pl ru uk cs sk hu ro bg el tr sv "
                                            "da fi nb ja ko zh th vi ar he ca");
}

bool make_names(Arena *scratch, const Words *words, size_t longest, bool skip_blanks) {
    ArenaMark mark = arena_mark(scratch);
    Map seen = {0};
    bool can = true;
    for (size_t i = 0; can && i < words->all.count; i++) {
        Word *word = &words->all.items[i];
        if (skip_blanks && !word->text.len)
            continue;
        Str name = word->text.len <= longest && is_spellable(word->text)
                       ? plain_name(scratch, word->text)
                       : STR("");
        void **slot = map_slot(scratch, &seen, name);
        can = name.len && !*slot;
        *slot = word;
    }
    arena_rewind(scratch, mark);
    return can;
}
