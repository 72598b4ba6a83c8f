/* The text of a value that has a fault, the same in whichever format it is written. */
#include "compiler/compare/comparer.h"
#include "validators/base/unicode.h"

static int32_t hex_at(Str text, size_t at, size_t digits) {
    int32_t number = 0;
    for (size_t end = at + digits; at < end; at++) {
        const char *all = "0123456789abcdef0123456789ABCDEF";
        const char *digit = at < text.len && text.ptr[at] ? strchr(all, text.ptr[at]) : NULL;
        if (!digit)
            return -1;
        number = number * 16 + (int32_t)(digit - all) % 16;
    }
    return number;
}

/* Of JSON, and of YAML between double quotes. Returns how many bytes it takes, or 0. */
static size_t add_backslashed(Buf *out, Str text) {
    static const char letters[] = "\"\\/nrtbf", meanings[] = "\"\\/\n\r\t\b\f";
    if (text.len < 2 || text.ptr[0] != '\\' || !text.ptr[1])
        return 0;
    const char *letter = strchr(letters, text.ptr[1]);
    if (letter) {
        buf_putc(out, meanings[letter - letters]);
        return 2;
    }
    int32_t point = text.ptr[1] == 'u' ? hex_at(text, 2, 4) : -1, low = hex_at(text, 8, 4);
    bool is_pair = point >= 0xD800 && point < 0xDC00 && low >= 0xDC00 && low < 0xE000;
    if (point < 0)
        return 0;
    char bytes[4];
    buf_add(out, utf8_encode(is_pair ? 0x10000 + (point - 0xD800) * 0x400 + low - 0xDC00 : point,
                             bytes));
    return is_pair ? 12 : 6;
}

static size_t add_spelt(Buf *out, Str text, const char *const *spellings, const char *meanings) {
    for (size_t i = 0; meanings[i]; i++) {
        if (str_starts_with(text, str_of(spellings[i]))) {
            buf_putc(out, meanings[i]);
            return strlen(spellings[i]);
        }
    }
    return 0;
}

static size_t add_escape(Buf *out, DataFormat format, char quote, Str text) {
    switch (format) {
    case FORMAT_JSON:
    case FORMAT_JSONC:
    case FORMAT_JSON_LINES: return add_backslashed(out, text);
    case FORMAT_YAML:
        return quote == '"'    ? add_backslashed(out, text)
               : quote == '\'' ? add_spelt(out, text, (const char *[]){"''"}, "'")
                               : 0;
    case FORMAT_CSV:
    case FORMAT_TSV: return quote == '"' ? add_spelt(out, text, (const char *[]){"\"\""}, "\"") : 0;
    case FORMAT_XML:
        return add_spelt(out, text, (const char *[]){"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"},
                         "<>&\"'");
    case FORMAT_NONE:
    case FORMAT_XLSX:
    case FORMAT_ODS: break;
    }
    return 0;
}

void buf_add_written(Buf *out, const Sources *sources, Span span) {
    const Source *source = sources_get(sources, span.source);
    if (!source)
        return;
    Str text = span_text(sources, span);
    char quote = *(span.start ? &source->text.ptr[span.start - 1] : "");
    /* Outside its strings, the layout of a list or an object does not count. */
    bool is_tree = quote != '"' && text.len && strchr("[{", *text.ptr), in_string = false;
    while (text.len) {
        size_t taken = add_escape(out, source->format, quote, text);
        in_string ^= !taken && *text.ptr == '"';
        if (!taken && (!is_tree || in_string || !strchr(" \t\r\n", *text.ptr)))
            buf_putc(out, *text.ptr);
        text = str_slice(text, MAX(taken, 1), text.len);
    }
}
