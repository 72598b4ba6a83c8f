#include "compiler/assist/respell.h"

#include "validators/read/spell.h"

/* Each of `marks` gets `before` in front of it. */
static Str escaped(Arena *arena, Str text, const char *marks, char before) {
    Buf out = {0};
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] && strchr(marks, text.ptr[i]))
            buf_putc(&out, before);
        buf_putc(&out, text.ptr[i]);
    }
    return buf_finish(&out, arena);
}

static Str as_html(Arena *arena, Str text) {
    Buf out = {0};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        buf_add(&out, c == '&' ? STR("&amp;") : c == '<' ? STR("&lt;") : str_slice(text, i, i + 1));
    }
    return buf_finish(&out, arena);
}

static char quote_around(const Source *source, Span scalar) {
    char mark = (char)(scalar.start ? source->text.ptr[scalar.start - 1] : 0);
    return (char)((mark == '"' || mark == '\'') && source->text.ptr[scalar.end] == mark ? mark : 0);
}

static Respelling just(Arena *arena, Span span, Str text) {
    return (Respelling){{{span, str_copy(arena, text)}}, 1};
}

static Respelling within_new_quotes(Arena *arena, Surroundings where, Str text) {
    Span start = where.scalar, end = where.scalar;
    start.end = start.start;
    end.start = end.end;
    if (where.span.start == start.start && where.span.end == end.end)
        return just(arena, where.span, str_of(format(arena, "\"%.*s\"", STR_ARG(text))));
    return (Respelling){{{where.span, str_copy(arena, text)}, {start, "\""}, {end, "\""}}, 3};
}

static Respelling in_cell(Arena *arena, const Source *source, Surroundings where, Str name) {
    Str doubled = escaped(arena, name, "\"", '"');
    if (where.is_unclosed || quote_around(source, where.scalar) == '"')
        return just(arena, where.span, doubled);
    bool is_plain = doubled.len == name.len && !memchr(name.ptr, source->separator, name.len) &&
                    str_trim(name).len == name.len;
    return is_plain ? just(arena, where.span, name) : within_new_quotes(arena, where, doubled);
}

static Respelling in_markup(Arena *arena, const Source *source, Surroundings where, Str name) {
    Str spelt;
    Span span = where.span;
    if (!spell_text(arena, source, &span, name, &spelt))
        return (Respelling){0};
    if (source->format != FORMAT_XML || span.end == where.span.end)
        return just(arena, span, spelt);
    /* An element's two tags are edited apart, so that the value between them keeps its place. */
    Respelling tags = just(arena, where.span, name);
    span.start = span.end - (where.span.end - where.span.start);
    tags.edits[tags.count++] = (Fix){span, tags.edits[0].text};
    return tags;
}

/* Whether the text ends with the header of a block scalar: `|`, `>-`, `|2+`. */
static bool opens_block(Str before) {
    before = str_trim(before);
    for (int i = 0; i < 2 && before.len && strchr("+-123456789", before.ptr[before.len - 1]); i++)
        before.len--;
    return str_ends_with(before, STR("|")) || str_ends_with(before, STR(">"));
}

static Respelling in_yaml(Arena *arena, const Source *source, Surroundings where, Str name) {
    char quote = (char)(where.is_unclosed ? source->text.ptr[where.scalar.start - 1]
                                          : quote_around(source, where.scalar));
    if (quote)
        return just(arena, where.span,
                    quote == '"' ? escaped(arena, name, "\"\\", '\\')
                                 : escaped(arena, name, "'", '\''));
    /* A block takes any text, and a plain scalar any that does not end it. */
    if (opens_block(str_slice(source->text, 0, where.scalar.start)))
        return just(arena, where.span, name);
    if (where.span.start == where.scalar.start && where.span.end == where.scalar.end)
        return in_markup(arena, source, where, name);
    bool is_block =
        memchr(source->text.ptr + where.scalar.start, '\n', where.scalar.end - where.scalar.start);
    bool ends_it =
        str_find(name, STR(": ")) >= 0 || str_find(name, STR(" #")) >= 0 ||
        (where.span.start == where.scalar.start && strchr("-?#&*!|>'\"%@`[{", *name.ptr));
    return is_block || !ends_it
               ? just(arena, where.span, name)
               : within_new_quotes(arena, where, escaped(arena, name, "\"\\", '\\'));
}

Respelling respell(Arena *arena, const Source *source, Surroundings where, Str name) {
    name = where.in_html ? as_html(arena, name) : name;
    switch (source->format) {
    case FORMAT_NONE: /* a rules file */
        return just(arena, where.span,
                    quote_around(source, where.span) ? escaped(arena, name, "\"\\{", '\\') : name);
    case FORMAT_JSON:
    case FORMAT_JSONC:
    case FORMAT_JSON_LINES: return just(arena, where.span, escaped(arena, name, "\"\\", '\\'));
    case FORMAT_CSV:
    case FORMAT_TSV: return in_cell(arena, source, where, name);
    case FORMAT_YAML: return in_yaml(arena, source, where, name);
    case FORMAT_XML: return in_markup(arena, source, where, name);
    case FORMAT_XLSX:
    case FORMAT_ODS: break;
    }
    return (Respelling){0};
}
