#include "validators/read/spell.h"

#include "validators/base/unicode.h"

static bool holds_any(Str text, const char *bytes) {
    for (size_t i = 0; i < text.len; i++)
        if ((uint8_t)text.ptr[i] < ' ' || strchr(bytes, text.ptr[i]))
            return true;
    return false;
}

static void add_double_quoted(Buf *out, Str text) {
    for (const char *c = text.ptr; c < text.ptr + text.len; c++) {
        if ((uint8_t)*c < ' ')
            buf_printf(out, "\\x%02X", (unsigned)*c);
        else
            buf_printf(out, *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
    }
}

/* Whether nothing but YAML's own punctuation stands on each side. */
static bool is_whole_scalar(Str file, Span span) {
    size_t before = span.start;
    while (before && file.ptr[before - 1] == ' ')
        before--;
    const char *after = file.ptr + span.end + strspn(file.ptr + span.end, " \t");
    return (!before || strchr("\n:-[{,?", file.ptr[before - 1])) && strchr("\r\n#:,]}", *after);
}

static bool spell_yaml(Buf *out, Str file, Span *span, Str text) {
    char quote = (char)(span->start ? file.ptr[span->start - 1] : 0);
    bool is_quoted = (quote == '"' || quote == '\'') && file.ptr[span->end] == quote;
    bool is_word = text.len && str_trim(text).len == text.len && !str_is(text, "-") &&
                   !str_starts_with(text, STR("- ")) && !strchr("?&*!|>%@`~", *text.ptr) &&
                   !str_is(text, "<<") && !str_is(text, "null") && !str_is(text, "Null") &&
                   !str_is(text, "NULL");
    if (!holds_any(text, is_quoted ? (quote == '"' ? "\"\\" : "'") : "\"'\\:#,[]{}") &&
        (is_quoted || is_word)) {
        buf_add(out, text);
        return true;
    }
    if (!is_quoted && !is_whole_scalar(file, *span))
        return false;
    span->start -= is_quoted;
    span->end += is_quoted;
    buf_putc(out, '"');
    add_double_quoted(out, text);
    buf_putc(out, '"');
    return true;
}

/* The start of the tag or CDATA section that an offset lies in, or NULL in plain text. Sets *quote
   within an attribute's value. */
static const char *markup_around(Str file, size_t offset, char *quote) {
    const char *open = file.ptr + offset;
    while (open > file.ptr && *--open != '<')
        continue;
    for (const char *at = open; at < file.ptr + offset; at++) {
        if (open[1] == '!' ? strncmp(at, open[2] == '[' ? "]]>" : "-->", 3) == 0
                           : *at == '>' && !*quote)
            return NULL;
        if (open[1] != '!' && (*quote ? *at == *quote : *at == '"' || *at == '\''))
            *quote = (char)(*quote ? 0 : *at);
    }
    return open;
}

static bool is_xml_name(Str text) {
    for (size_t at = 0; at < text.len;) {
        bool is_first = !at;
        int32_t point = utf8_next(text, &at);
        bool may_follow = point == '-' || point == '.' || (point >= '0' && point <= '9');
        if (may_follow ? is_first : !is_word_character(point))
            return false;
    }
    return text.len;
}

/* An element is renamed along with its end tag, if it has no children. */
static bool spell_element(Buf *out, Str file, Span *span, Str text) {
    Str name = str_slice(file, span->start, span->end), rest = str_slice(file, span->end, file.len);
    const char *close = rest.ptr;
    for (char quote = 0; *close && (quote || *close != '>'); close++)
        if (quote ? *close == quote : *close == '"' || *close == '\'')
            quote = (char)(quote ? 0 : *close);
    buf_add(out, text);
    if (close[-1] == '/')
        return true;
    const char *next = strchr(close, '<');
    if (!next || next[1] != '/' || strncmp(next + 2, name.ptr, name.len) != 0)
        return false;
    buf_add(out, (Str){rest.ptr, (size_t)(next + 2 - rest.ptr)});
    buf_add(out, text);
    span->end = (uint32_t)(next + 2 + name.len - file.ptr);
    return true;
}

static bool spell_xml(Buf *out, Str file, Span *span, Str text) {
    char quote = 0;
    const char *open = markup_around(file, span->start, &quote);
    if (open && !quote) {
        bool is_cdata = open[1] == '!';
        if (is_cdata ? str_find(text, STR("]]>")) >= 0 : !is_xml_name(text))
            return false;
        if (open + 1 == file.ptr + span->start)
            return spell_element(out, file, span, text);
        buf_add(out, text);
        return true;
    }
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if ((uint8_t)c < ' ' && !strchr("\t\r\n", c ? c : ' '))
            return false;
        if (c == '&' || c == '<' || c == '>')
            buf_puts(out, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
        else if (c == quote)
            buf_puts(out, c == '"' ? "&quot;" : "&apos;");
        else if ((uint8_t)c < ' ' || (c == ' ' && !quote && (!i || i + 1 == text.len)))
            buf_printf(out, "&#%d;", c);
        else
            buf_putc(out, c);
    }
    return true;
}

bool spell_text(Arena *arena, const Source *source, Span *span, Str text, Str *spelt) {
    Buf out = {0};
    bool can = true;
    if (source->format == FORMAT_YAML)
        can = spell_yaml(&out, source->text, span, text);
    else if (source->format == FORMAT_XML)
        can = spell_xml(&out, source->text, span, text);
    else
        buf_add(&out, text);
    *spelt = buf_finish(&out, arena);
    return can;
}
