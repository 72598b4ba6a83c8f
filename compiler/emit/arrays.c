/* Constant arrays of numbers. */
#include "compiler/emit/parts.h"

enum {
    PER_LINE = 10,
    LEAST_PACKED = 4096,
    PER_PACKED_ROW = 512, /* C99 promises only 4,095 bytes in a string literal */
    PER_PACKED_LINE = 16,
};

static void add_number(Buf *out, int64_t number) {
    if (number == INT64_MIN) {
        buf_puts(out, " INT64_MIN,");
        return;
    }
    char text[24], *end = text + sizeof text, *start = end;
    *--start = ',';
    uint64_t rest = (uint64_t)(number < 0 ? -number : number);
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--start = '-';
    *--start = ' ';
    buf_add(out, (Str){start, (size_t)(end - start)});
}

/* It includes 0. */
static Bounds range_of(const int64_t *numbers, size_t count) {
    Bounds range = {0};
    for (size_t n = 0; n < count; n++) {
        range.low = MIN(range.low, numbers[n]);
        range.high = MAX(range.high, numbers[n]);
    }
    return range;
}

void emit_array(Emitter *emitter, const char *name, const int64_t *numbers, size_t count) {
    Bounds range = range_of(numbers, count);
    Buf *out = &emitter->source;
    buf_printf(out, "static const %s %s[%zu] = {", c_integer_type(range.low, range.high), name,
               count);
    for (size_t n = 0; n < count; n++) {
        if (count > PER_LINE && n % PER_LINE == 0)
            buf_printf(out, "\n    /* %zu */", n);
        add_number(out, numbers[n]);
    }
    out->len--; /* the last comma */
    buf_puts(out, count > PER_LINE ? "\n};\n" : " };\n");
}

/* Each number, less `low`, as `width` bytes with the lowest first, after a comment that shows them.
 */
static void add_packed_line(Buf *out, const int64_t *numbers, size_t first, size_t end, int64_t low,
                            int width) {
    buf_printf(out, "\n    /* %zu:", first);
    for (size_t n = first; n < end; n++)
        add_number(out, numbers[n]);
    out->len--; /* the last comma */
    buf_puts(out, " */ \"");
    char text[PER_PACKED_LINE * 4 * 4], *next = text;
    for (size_t n = first; n < end; n++) {
        for (int place = 0; place < width; place++) {
            int byte = (int)((numbers[n] - low) >> 8 * place & 0xFF);
            *next++ = '\\';
            for (int shift = byte > 077 ? 6 : byte > 07 ? 3 : 0; shift >= 0; shift -= 3)
                *next++ = (char)('0' + (byte >> shift & 7));
        }
    }
    buf_add(out, (Str){text, (size_t)(next - text)});
    buf_puts(out, end % PER_PACKED_ROW ? "\"" : "\",");
}

/* A compiler reads a number from a string literal ten times as fast as from a list. */
const char *emit_numbers(Emitter *emitter, const char *name, const int64_t *numbers, size_t count,
                         const char *index) {
    Bounds range = range_of(numbers, count);
    uint64_t span = (uint64_t)range.high - (uint64_t)range.low;
    if (count < LEAST_PACKED || span > UINT32_MAX) {
        emit_array(emitter, name, numbers, count);
        return format(emitter->arena, "%s[%s]", name, index);
    }
    int width = span > UINT16_MAX ? 4 : span > UINT8_MAX ? 2 : 1;
    Buf *out = &emitter->source;
    buf_printf(out, "static const unsigned char %s[][%d] = {", name, PER_PACKED_ROW * width + 1);
    for (size_t n = 0; n < count; n += PER_PACKED_LINE)
        add_packed_line(out, numbers, n, MIN(n + PER_PACKED_LINE, count), range.low, width);
    buf_puts(out, "\n};\n");
    emitter->uses_find = true;
    const char *bytes = format(emitter->arena, "rulec_find_number(%s[%s / %d], %s %% %d, %d)", name,
                               index, PER_PACKED_ROW, index, PER_PACKED_ROW, width);
    return range.low
               ? format(emitter->arena, "((int64_t)%s - %s)", bytes, c_integer(emitter, -range.low))
               : bytes;
}
