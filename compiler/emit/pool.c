/* A column's texts, reached by offset so that they need no relocation. C99 promises only 4,095
   bytes in a string literal, so a large pool is a struct of many arrays. */
#include "compiler/emit/parts.h"
#include "validators/base/unicode.h"

enum {
    LITERAL_LIMIT = 4095,
    PIECE_LIMIT = 2000, /* MSVC takes 2,048 bytes between two quotes */
    BYTES_PER_LINE = 24,
};

/* Texts first..end, which take `size` bytes with their NULs. */
typedef struct Part {
    size_t first, end, size;
} Part;

static bool is_plain(unsigned char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/* What an editor would not show, or would let change the look of the line. */
static bool is_unseen(int32_t point) {
    return point < 0 || is_control(point) || point == 0x61C || point == 0xFEFF ||
           (point >= 0x200B && point <= 0x200F) || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2060 && point <= 0x206F);
}

/* An octal escape ends after three digits, where a hex one would swallow the next letter. */
static void add_literal(Buf *out, Str text, bool with_nul) {
    buf_puts(out, "\n    \"");
    size_t done = 0, opened = out->len;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        if (out->len - opened + at - done > PIECE_LIMIT) {
            buf_add(out, str_slice(text, done, at));
            buf_puts(out, "\"\n    \"");
            done = at;
            opened = out->len;
        }
        unsigned char c = (unsigned char)text.ptr[at];
        int32_t point = c < 0x80 ? text.ptr[at++] : utf8_next(text, &at);
        bool trigraph = c == '?' && start && text.ptr[start - 1] == '?';
        if (c < 0x80 ? is_plain(c) && !trigraph : !is_unseen(point))
            continue;
        buf_add(out, str_slice(text, done, start));
        done = at;
        if (c == '\n' || !is_unseen(point))
            buf_printf(out, "\\%c", c == '\n' ? 'n' : c);
        else
            for (; start < at; start++)
                buf_printf(out, "\\%03o", (unsigned char)text.ptr[start]);
    }
    buf_add(out, text.len ? str_slice(text, done, text.len) : text);
    buf_puts(out, with_nul ? "\\0\"" : "\"");
}

/* For a text too long for a literal. The array's last byte is left to be zero. */
static void add_bytes(Buf *out, Str text) {
    buf_puts(out, "\n    {");
    for (size_t at = 0; at < text.len; at++) {
        unsigned char c = (unsigned char)text.ptr[at];
        buf_puts(out, at && at % BYTES_PER_LINE == 0 ? "\n     " : "");
        char quoted[] = {'\'', (char)c, '\'', ','};
        if (is_plain(c) && c != '\'')
            buf_add(out, (Str){quoted, sizeof quoted});
        else
            buf_printf(out, "%d,", c);
    }
    buf_putc(out, '}');
}

static Part next_part(const TextPool *pool, size_t first) {
    Part part = {first, first, 0};
    for (; part.end < pool->texts.count; part.end++) {
        size_t size = pool->texts.items[part.end].len + 1;
        if (part.size && part.size + size > LITERAL_LIMIT)
            break;
        part.size += size;
    }
    return part;
}

static void add_part(Buf *out, const TextPool *pool, Part part) {
    if (part.size > LITERAL_LIMIT)
        add_bytes(out, pool->texts.items[part.first]);
    else
        for (size_t i = part.first; i < part.end; i++)
            add_literal(out, pool->texts.items[i], i + 1 < part.end);
}

static void add_parts(Buf *out, const TextPool *pool, const char *name) {
    buf_puts(out, "static RULEC_TEXT struct {\n");
    size_t number = 0;
    for (Part part = next_part(pool, 0); part.size; part = next_part(pool, part.end))
        buf_printf(out, "    unsigned char part%zu[%zu];\n", number++, part.size);
    buf_printf(out, "} %s = {", name);
    size_t offset = 0;
    for (Part part = next_part(pool, 0); part.size; part = next_part(pool, part.end)) {
        buf_printf(out, "\n    /* %zu */", offset);
        offset += part.size;
        size_t start = out->len, lines = 0;
        add_part(out, pool, part);
        for (size_t at = start; at < out->len; at++)
            lines += out->data[at] == '\n';
        buf_puts(out, lines == 2 ? THIRD_LITERAL "," : ",");
    }
    buf_puts(out, "\n};\n");
}

const char *emit_pool(Emitter *emitter, Str first, const char *second, const TextPool *pool) {
    Buf *out = &emitter->source;
    const char *words = format(emitter->arena, "%s_text", second);
    const char *name = c_private(emitter, first, str_of(words));
    if (pool->size <= LITERAL_LIMIT) {
        buf_printf(out, "static RULEC_TEXT unsigned char %s[] =", name);
        add_part(out, pool, next_part(pool, 0));
        buf_puts(out, ";\n");
        return name;
    }
    add_parts(out, pool, name);
    words = format(emitter->arena, "%s_has_no_padding", words);
    buf_printf(out, "typedef char %s[sizeof %s == %zu ? 1 : -1];\n",
               c_private(emitter, first, str_of(words)), name, pool->size);
    return name;
}

const char *pool_text(Emitter *emitter, const char *pool, const char *offset) {
    return format(emitter->arena, "RULEC_TEXT_AT(%s, %s)", pool, offset);
}
