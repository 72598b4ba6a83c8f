#include "compiler/cli/rule_docs.h"

#include "compiler/cli/embedded.h"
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
        return fail("no rule is named %s; did you mean %s?", text_quote(arena, name),
                    text_quote(arena, near.name));
    return fail("no rule is named %s; `rulec explain` lists them", text_quote(arena, name));
}

static Str up_to(Str text, Str end) {
    ptrdiff_t at = str_find(text, end);
    return at < 0 ? text : str_slice(text, 0, (size_t)at);
}

Str rule_section(Arena *arena, Str name) {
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

const char *rule_reason(Arena *arena, const Games *games, Str name) {
    const Check *check = first_check(games, name);
    Str text = check && check->fn.comment.len ? check->fn.comment : rule_section(arena, name);
    Buf reason = {0};
    for (Str line; text.len && (line = str_trim(take_line(&text))).len;) {
        buf_puts(&reason, reason.len ? " " : "");
        buf_add_unlinked(&reason, line);
    }
    return reason.len ? buf_finish(&reason, arena).ptr : NULL;
}
