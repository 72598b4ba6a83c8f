#include "compiler/cli/rule_docs.h"

#include "compiler/cli/embedded.h"
#include "validators/base/language.h"
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"

static const Check *first_check(const Games *games, Str name) {
    EACH (game, *games)
        EACH (check, (*game)->all_checks)
            if (str_equal((*check)->fn.name, name))
                return *check;
    return NULL;
}

bool rule_exists(const Games *games, Str name) {
    return rule_named(name) != RULE_COUNT || first_check(games, name);
}

Status fail_unknown_rule(Worker *worker, const Games *games, Str name) {
    Arena *arena = &worker->arena;
    Strs names = {0};
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        PUSH(arena, names, str_of(rule_name(rule)));
    EACH (game, *games)
        EACH (check, (*game)->all_checks)
            PUSH(arena, names, (*check)->fn.name);
    Suggestion near = closest_name(worker, name, names.items, names.count);
    if (near.found)
        return complain(worker, SAY(explain_unknown_near, QUOTED(name), QUOTED(near.name)));
    return complain(worker, SAY(explain_unknown, QUOTED(name)));
}

static Str up_to(Str text, Str end) {
    ptrdiff_t at = str_find(text, end);
    return at < 0 ? text : str_slice(text, 0, (size_t)at);
}

static Str english_section(Arena *arena, Str name) {
    const EmbeddedFile *page = embedded_files;
    while (page->path && strcmp(page->path, "docs/rules.md") != 0)
        page++;
    Str heading = str_of(format(arena, "\n## %.*s\n", STR_ARG(name)));
    ptrdiff_t at = page->path ? str_find(page->bytes, heading) : -1;
    if (at < 0)
        return STR("");
    Str rest = str_slice(page->bytes, (size_t)at + heading.len, page->bytes.len);
    return str_trim(up_to(rest, STR("\n## ")));
}

static void add_wrapped(Buf *out, Str text) {
    enum { WIDTH = 120 };
    for (size_t column = 0; text.len;) {
        Str word = up_to(text, STR(" "));
        size_t width = utf8_count(word);
        if (column) {
            bool fits = column + 1 + width <= WIDTH;
            buf_putc(out, fits ? ' ' : '\n');
            column = fits ? column + 1 : 0;
        }
        buf_add(out, word);
        column += width;
        text = str_slice(text, MIN(word.len + 1, text.len), text.len);
    }
}

/* Takes a fence from the front of `text`. Only a transcript has words of ours. */
static void translate_fence(Buf *out, const Language *language, Str *text) {
    Str opening = take_line(text),
        body = str_starts_with(*text, STR("```")) ? STR("") : up_to(*text, STR("\n```"));
    const char *translated =
        str_is(opening, "```console") ? language_translate(language, "transcript", body, 1) : NULL;
    buf_printf(out, "%.*s\n", STR_ARG(opening));
    buf_add(out, translated ? str_of(translated) : body);
    buf_puts(out, "\n```");
    *text = str_slice(*text, MIN(body.len + (body.len ? 4 : 3), text->len), text->len);
}

/* Its key is the paragraph as one line, without the targets of its links. */
static void translate_paragraph(Buf *out, const Language *language, Str *text) {
    Str paragraph = up_to(*text, STR("\n\n"));
    *text = str_slice(*text, paragraph.len, text->len);
    Buf key = {0};
    for (Str rest = paragraph; rest.len;) {
        buf_puts(&key, key.len ? " " : "");
        buf_add_unlinked(&key, str_trim(take_line(&rest)));
    }
    const char *translated = language_translate(language, "explain", buf_str(&key), 1);
    if (translated)
        add_wrapped(out, str_of(translated));
    else
        buf_add(out, paragraph);
    buf_free(&key);
}

Str rule_section(Arena *arena, const Language *language, Str name) {
    Str text = english_section(arena, name);
    if (!language)
        return text;
    Buf out = {0};
    for (; text.len; text = str_trim(text)) {
        buf_puts(&out, out.len ? "\n\n" : "");
        (str_starts_with(text, STR("```")) ? translate_fence : translate_paragraph)(&out, language,
                                                                                    &text);
    }
    return buf_finish(&out, arena);
}

Str take_line(Str *text) {
    Str line = up_to(*text, STR("\n"));
    *text = str_slice(*text, MIN(line.len + 1, text->len), text->len);
    line.len -= str_ends_with(line, STR("\r"));
    return line;
}

void buf_add_unlinked(Buf *out, Str line) {
    for (ptrdiff_t middle; (middle = str_find(line, STR("]("))) >= 0;) {
        size_t words = (size_t)middle;
        while (words > 0 && line.ptr[words - 1] != '[')
            words--;
        size_t end =
            (size_t)middle + up_to(str_slice(line, (size_t)middle, line.len), STR(")")).len;
        if (words == 0 || end == line.len)
            break;
        buf_add(out, str_slice(line, 0, words - 1));
        buf_add(out, str_slice(line, words, (size_t)middle));
        line = str_slice(line, end + 1, line.len);
    }
    buf_add(out, line);
}

const char *rule_summary(Arena *arena, const Language *language, const Games *games, Str name) {
    const Check *check = first_check(games, name);
    Str text =
        check && check->fn.comment.len ? check->fn.comment : rule_section(arena, language, name);
    Buf reason = {0};
    for (Str line; text.len && (line = str_trim(take_line(&text))).len;) {
        buf_puts(&reason, reason.len ? " " : "");
        buf_add_unlinked(&reason, line);
    }
    return reason.len ? buf_finish(&reason, arena).ptr : NULL;
}
