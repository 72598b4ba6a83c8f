/* The text of YAML's scalars: escapes decoded, lines folded and indents removed. */
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/read/cell.h"
#include "validators/read/scan.h"
#include "validators/read/yaml.h"

size_t yaml_skip_properties(Str text, size_t at) {
    while (at < text.len && (text.ptr[at] == '&' || text.ptr[at] == '!')) {
        bool is_anchor = text.ptr[at++] == '&';
        /* libyaml ends an anchor's name at any ASCII punctuation. */
        while (at < text.len && !strchr(is_anchor ? " \t\r\n?:,]}%@`" : " \t\r\n", text.ptr[at]))
            at++;
        for (bool in_comment = false; at < text.len; at++) {
            in_comment = !yaml_is_break(text.ptr[at]) && (in_comment || text.ptr[at] == '#');
            if (!in_comment && !yaml_is_blank(text.ptr[at]) && !yaml_is_break(text.ptr[at]))
                break;
        }
    }
    return at;
}

static Value raw_text(const Source *source, size_t start, size_t end) {
    return value_of_text(str_slice(source->text, start, end),
                         (Span){source->id, (uint32_t)start, (uint32_t)end});
}

static Value as_cell(Value text) {
    text.flags |= (VALUE_CELL | CELL_DECIMAL_POINT | unusual_flag(value_text(&text))) & 0x7F;
    return text;
}

static size_t break_length(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : yaml_is_break(*at);
}

static void replace_with_breaks(Rewrite *rewrite, size_t from, size_t to, size_t count) {
    rewrite_replace(rewrite, from, to, count ? STR("\n") : STR(""));
    for (size_t i = 1; i < count; i++)
        rewrite_replace(rewrite, to, to, STR("\n"));
}

/* One break becomes a space, and of several the first is dropped. Blanks around them go too. */
static size_t fold(Rewrite *rewrite, Str raw, size_t from, size_t at, bool is_escaped) {
    size_t breaks = 0;
    while (at < raw.len && (yaml_is_blank(raw.ptr[at]) || yaml_is_break(raw.ptr[at]))) {
        size_t length = break_length(raw.ptr + at);
        breaks += length > 0;
        at += MAX(length, 1U);
    }
    while (!is_escaped && from > rewrite->done && yaml_is_blank(raw.ptr[from - 1]))
        from--;
    if (breaks == 1 && !is_escaped)
        rewrite_replace(rewrite, from, at, STR(" "));
    else
        replace_with_breaks(rewrite, from, at, breaks - 1);
    return at;
}

static int32_t hexadecimal(Str raw, size_t at, size_t count) {
    uint32_t number = 0;
    for (size_t i = at; i < MIN(at + count, raw.len); i++)
        number = number << 4 |
                 ((uint32_t)(raw.ptr[i] <= '9' ? raw.ptr[i] - '0' : raw.ptr[i] - 'A' + 10) & 15);
    return number > 0x10FFFF ? REPLACEMENT_CHARACTER : (int32_t)number;
}

/* libyaml has refused any escape that is not YAML's. */
static size_t unescape(Rewrite *rewrite, Str raw, size_t from) {
    static const char letters[] = "0abtnvfreN_LP";
    static const int32_t meanings[] = {0, 7, 8, 9, 10, 11, 12, 13, 27, 0x85, 0xA0, 0x2028, 0x2029};
    char letter = raw.ptr[from + 1], bytes[4];
    if (yaml_is_break(letter))
        return fold(rewrite, raw, from, from + 1, true);
    const char *known = strchr(letters, letter);
    size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    size_t end = MIN(from + 2 + digits, raw.len);
    int32_t point = digits ? hexadecimal(raw, from + 2, digits) : letter;
    if (known && *known)
        point = meanings[known - letters];
    int32_t low = str_starts_with(str_slice(raw, end, raw.len), STR("\\u"))
                      ? hexadecimal(raw, end + 2, 4)
                      : 0;
    if (point >= 0xD800 && point < 0xDC00 && low >= 0xDC00 && low < 0xE000) {
        point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
        end += 6;
    }
    bool is_half = point >= 0xD800 && point < 0xE000;
    rewrite_replace(rewrite, from, end,
                    utf8_encode(is_half ? REPLACEMENT_CHARACTER : point, bytes));
    return end;
}

static bool is_printable(const char *text, size_t len) {
    bool all = true;
    for (size_t i = 0; i < len; i++)
        all &= (uint8_t)(text[i] - ' ') < 95;
    return all;
}

Value yaml_flow_scalar(Arena *arena, const Source *source, size_t start, size_t end) {
    const char *first = source->text.ptr + start;
    char quote = *first;
    if (quote != '"' && quote != '\'' && is_printable(first, end - start))
        return (Value){VALUE_TEXT,
                       VALUE_CELL | CELL_DECIMAL_POINT,
                       source->id & 0xFFFFFU,
                       (uint32_t)(end - start),
                       (uint32_t)start,
                       (uint32_t)end,
                       {.text = first}};
    bool is_quoted = end - start >= 2 && (quote == '"' || quote == '\'');
    Value text = raw_text(source, start + is_quoted, end - is_quoted);
    text.flags = is_quoted ? VALUE_QUOTED : 0;
    Str raw = value_text(&text);
    Rewrite rewrite = rewrite_begin(&text);
    for (size_t at = 0; at < raw.len;) {
        char c = raw.ptr[at];
        if (yaml_is_break(c)) {
            at = fold(&rewrite, raw, at, at, false);
        } else if (c == '\\' && quote == '"' && at + 1 < raw.len) {
            at = unescape(&rewrite, raw, at);
        } else if (c == '\'' && quote == '\'' && at + 1 < raw.len) {
            rewrite_replace(&rewrite, at, at + 2, STR("'"));
            at += 2;
        } else {
            at++;
        }
    }
    return as_cell(rewrite_finish(&rewrite, arena));
}

typedef struct BlockLine {
    size_t start, spaces, end, next;
} BlockLine;

static BlockLine line_at(Str text, size_t start) {
    BlockLine line = {start, strspn(text.ptr + start, " "), start, 0};
    while (line.end < text.len && !yaml_is_break(text.ptr[line.end]))
        line.end++;
    line.next = line.end + break_length(text.ptr + line.end);
    return line;
}

typedef struct BlockScalar {
    bool folds, strips, keeps;
    size_t indent;
    size_t first, last, end; /* its first line; the end of its last text; the end of its lines */
} BlockScalar;

/* SIZE_MAX for a scalar without text. */
static size_t indent_of(Str text, size_t first, Str parsed, bool is_stated, bool is_root) {
    BlockLine line = line_at(text, first);
    while (line.next > line.end && line.start + line.spaces == line.end)
        line = line_at(text, line.next);
    size_t kept = 0, at = 0;
    for (; at < parsed.len && (parsed.ptr[at] == ' ' || parsed.ptr[at] == '\n'); at++)
        kept = parsed.ptr[at] == ' ' ? kept + 1 : 0;
    if (at == parsed.len && !is_root)
        return SIZE_MAX;
    return line.spaces - (is_stated ? MIN(kept, line.spaces) : 0);
}

static BlockScalar measure(Str text, size_t start, Str parsed, bool is_root) {
    Str header = {text.ptr + start, 1 + strspn(text.ptr + start + 1, "+-123456789")};
    BlockScalar block = {.folds = *header.ptr == '>', .first = line_at(text, start).next};
    size_t stated = 0;
    for (size_t i = 1; i < header.len; i++) {
        block.strips |= header.ptr[i] == '-';
        block.keeps |= header.ptr[i] == '+';
        stated = header.ptr[i] > '0' ? (size_t)(header.ptr[i] - '0') : stated;
    }
    block.indent =
        is_root && stated ? stated : indent_of(text, block.first, parsed, stated, is_root);
    for (block.last = block.end = block.first; block.end < text.len;) {
        BlockLine line = line_at(text, block.end);
        bool is_empty = line.start + line.spaces == line.end && line.spaces <= block.indent;
        if (!is_empty && (line.spaces < block.indent || yaml_is_marker(text.ptr + line.start)))
            break;
        block.last = is_empty ? block.last : line.end;
        block.end = line.next;
    }
    return block;
}

Value yaml_block_scalar(Arena *arena, const Source *source, size_t start, Str parsed,
                        bool is_root) {
    Str text = source->text;
    BlockScalar block = measure(text, start, parsed, is_root);
    /* The span runs from the first character of the text to the last. Without text it is at the
       header, since the next line belongs to another value. */
    size_t origin =
        MIN(block.first + MIN(strspn(text.ptr + block.first, " "), block.indent), block.last);
    Value raw =
        origin < block.last ? raw_text(source, origin, block.last) : raw_text(source, start, start);
    Rewrite rewrite = rewrite_begin(&raw);
    size_t gap = 0, breaks = 0;
    bool after_prose = false;
    for (size_t at = block.first; at < block.end;) {
        BlockLine line = line_at(text, at);
        at = line.next;
        if (line.start + line.spaces < line.end || line.spaces > block.indent) {
            size_t content = line.start + block.indent;
            bool is_prose = block.folds && !yaml_is_blank(text.ptr[content]);
            bool joins = is_prose && after_prose;
            if (joins && breaks == 1)
                rewrite_replace(&rewrite, gap, content - origin, STR(" "));
            else if (breaks)
                replace_with_breaks(&rewrite, gap, content - origin, breaks - joins);
            after_prose = is_prose;
            gap = line.end - origin;
            breaks = 0;
        }
        breaks += line.next > line.end;
    }
    breaks = block.keeps ? breaks : block.strips || !raw.len ? 0 : MIN(breaks, 1U);
    if (breaks)
        replace_with_breaks(&rewrite, raw.len, raw.len, breaks);
    return as_cell(rewrite_finish(&rewrite, arena));
}
