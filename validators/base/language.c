#include "validators/base/language.h"

#include "validators/base/messages/odds.h"

/* Codes are compared without regard to case, and with `_` for `-`. */
static bool is_code(Str tag, const char *code) {
    for (size_t i = 0; i < tag.len && code[i]; i++) {
        int given = tag.ptr[i] == '-' ? '_' : tag.ptr[i], ours = code[i] == '-' ? '_' : code[i];
        if ((given | 0x20) != (ours | 0x20))
            return false;
    }
    return tag.len == strlen(code);
}

bool language_find(Str tag, const Language **language) {
    for (size_t end = tag.len; end > 0; end--) {
        if (end < tag.len && !strchr("-_.@", tag.ptr[end]))
            continue;
        for (const Language *const *each = compiled_languages;; each++) {
            if (is_code(str_slice(tag, 0, end), language_code(*each))) {
                *language = *each;
                return true;
            }
            if (!*each)
                break;
        }
    }
    return false;
}

const Language *language_choose(const Str *wishes, size_t count) {
    const Language *language = NULL;
    for (size_t i = 0; i < count && !language_find(wishes[i], &language);)
        i++;
    return language;
}

const char *language_code(const Language *language) {
    return language ? language->code : "en";
}

const char *language_codes(Arena *arena) {
    Buf buf = {0};
    buf_puts(&buf, "en");
    for (const Language *const *each = compiled_languages; *each; each++)
        if (strcmp((*each)->code, "en") != 0)
            buf_printf(&buf, ", %s", (*each)->code);
    return buf_finish(&buf, arena).ptr;
}

static const Rendering *find_rendering(const Language *language, const char *context, Str text) {
    const Rendering *low = language->renderings, *end = low + language->count;
    for (const Rendering *high = end; low < high;) {
        const Rendering *middle = low + (high - low) / 2;
        if (strcmp(middle->context, context) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < end && !strcmp(low->context, context); low++)
        if (str_is(text, low->text))
            return low;
    return NULL;
}

const char *language_translate(const Language *language, const char *context, Str text,
                               uint64_t count) {
    const Rendering *rendering = language ? find_rendering(language, context, text) : NULL;
    if (!rendering)
        return NULL;
    const char *const *form = rendering->forms;
    for (uint64_t left = language->plural_form(count); left && form[1]; left--)
        form++;
    return *form;
}

const char *language_figure(Arena *arena, const Language *language, const char *figure) {
    Buf buf = {0};
    for (; *figure && *figure != '%'; figure++) {
        if (*figure == '.')
            buf_add_message(&buf, language, WORDS(decimal_mark));
        else
            buf_putc(&buf, *figure);
    }
    Str number = buf_finish(&buf, arena);
    return *figure ? message_words(arena, language, &SAY(figure_percent, number)) : number.ptr;
}
