/* Comments in generated C, and the places that they cite. */
#include "compiler/emit/parts.h"
#include "validators/base/input.h"
#include "validators/base/path.h"
#include "validators/base/unicode.h"

/* As the rules spell it where they can, so that symbolic links change nothing. */
static const char *path_from_root(Emitter *emitter, const Source *source) {
    Arena *arena = emitter->arena;
    Str root = str_of(path_join(arena, emitter->program->folder, STR("")));
    Str path = str_of(path_join(arena, STR(""), str_of(source->path)));
    const char *inside = format(arena, "%s%s", root.ptr, root.len && !str_is(root, "/") ? "/" : "");
    if (str_starts_with(path, str_of(inside)) && path.ptr[strlen(inside)] != '/')
        return path.ptr + strlen(inside);
    const char *real_root = input_real(emitter->worker, root.ptr),
               *real = input_real(emitter->worker, path.ptr);
    return real_root && real ? path_relative(arena, str_of(real_root), str_of(real))
                             : path_name(path).ptr;
}

/* "moves/slash.json:3", from the root rules file's folder. */
static const char *source_place(Emitter *emitter, Span span) {
    Sources *sources = &emitter->worker->run->sources;
    const Source *source = sources_get(sources, span.source);
    if (!source)
        return "";
    if (!emitter->paths)
        emitter->paths = NEW_ARRAY(emitter->arena, const char *, sources->all.count + 1);
    const char **path = &emitter->paths[span.source];
    if (!*path)
        *path = path_from_root(emitter, source);
    unsigned line = source_position(sources, span.source, span.start).line;
    return source->sheet ? format(emitter->arena, "%s[%s]:%u", *path, source->sheet, line)
                         : format(emitter->arena, "%s:%u", *path, line);
}

/* A space parts the pairs that would open or close a comment, or start a trigraph. */
static void add_comment_line(Buf *out, Str line) {
    size_t done = 0;
    for (size_t at = 1; at < line.len; at++) {
        char before = line.ptr[at - 1], c = line.ptr[at];
        bool trigraph = before == '?' && c == '?' && at + 1 < line.len && line.ptr[at + 1] &&
                        strchr("=/'()!<>-", line.ptr[at + 1]);
        if (trigraph || (before == '*' && c == '/') || (before == '/' && c == '*')) {
            buf_add_printable(out, str_slice(line, done, at));
            buf_putc(out, ' ');
            done = at;
        }
    }
    if (line.len)
        buf_add_printable(out, str_slice(line, done, line.len));
}

void emit_comment(Emitter *emitter, Buf *out, int indent, Str text, Span span) {
    text = str_trim(text);
    bool has_text = text.len > 0;
    buf_printf(out, "%*s/* ", indent, "");
    for (ptrdiff_t end; (end = str_find(text, STR("\n"))) >= 0;) {
        bool crlf = end > 0 && text.ptr[end - 1] == '\r';
        add_comment_line(out, str_slice(text, 0, (size_t)end - crlf));
        text = str_slice(text, (size_t)end + 1, text.len);
        buf_printf(out, "\n%*s", indent + 3, "");
    }
    add_comment_line(out, text);
    if (span.source) {
        buf_puts(out, has_text ? "  (" : "(");
        add_comment_line(out, str_of(source_place(emitter, span)));
        buf_putc(out, ')');
    }
    buf_puts(out, " */\n");
}
