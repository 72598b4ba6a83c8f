/* Constant arrays of numbers. */
#include "compiler/emit/parts.h"

enum {
    PER_LINE = 10,
    LEAST_PACKED = 2048,
    PACKED_ROW = 2048, /* bytes; C99 promises 4,095 in a string literal */
    PACKED_LINE = 32,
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

void emit_array(Emitter *emitter, const char *name, const int64_t *numbers, size_t count) {
    int64_t low = 0, high = 0;
    for (size_t n = 0; n < count; n++) {
        low = MIN(low, numbers[n]);
        high = MAX(high, numbers[n]);
    }
    Buf *out = &emitter->source;
    buf_printf(out, "static const %s %s[%zu] = {", c_integer_type(low, high), name, count);
    for (size_t n = 0; n < count; n++) {
        if (count > PER_LINE && n % PER_LINE == 0)
            buf_printf(out, "\n    /* %zu */", n);
        add_number(out, numbers[n]);
    }
    out->len--; /* the last comma */
    buf_puts(out, count > PER_LINE ? "\n};\n" : " };\n");
}

/* One byte of each number. */
static void add_packed_rows(Buf *out, const int64_t *numbers, size_t count, int shift) {
    for (size_t n = 0; n < count; n++) {
        if (n % PACKED_LINE == 0)
            buf_puts(out, n == 0 ? "\n    \"" : n % PACKED_ROW ? "\"\n    \"" : "\",\n    \"");
        int byte = (int)(numbers[n] >> shift & 0xFF);
        char octal[] = {'\\', (char)('0' + (byte >> 6)), (char)('0' + (byte >> 3 & 7)),
                        (char)('0' + (byte & 7))};
        buf_add(out, (Str){octal, sizeof octal});
    }
    buf_puts(out, "\",");
}

/* A compiler reads a byte in a string literal ten times as fast as a number in a list. */
const char *emit_packed(Emitter *emitter, const char *name, const int64_t *numbers, size_t count,
                        const char *index) {
    if (count < LEAST_PACKED) {
        emit_array(emitter, name, numbers, count);
        return format(emitter->arena, "%s[%s]", name, index);
    }
    int64_t all_bits = 1;
    for (size_t n = 0; n < count; n++)
        all_bits |= numbers[n];
    Buf *out = &emitter->source, read = {0};
    buf_printf(out, "static const unsigned char %s[][%d] = {", name, PACKED_ROW + 1);
    size_t rows = (count + PACKED_ROW - 1) / PACKED_ROW;
    for (int byte = 0; all_bits >> 8 * byte; byte++) {
        add_packed_rows(out, numbers, count, 8 * byte);
        buf_printf(&read, "%s(uint32_t)%s[%zu + %s / %d][%s %% %d]", byte ? " |\n        " : "(",
                   name, rows * (size_t)byte, index, PACKED_ROW, index, PACKED_ROW);
        if (byte)
            buf_printf(&read, " << %d", 8 * byte);
    }
    buf_puts(out, "\n};\n");
    buf_putc(&read, ')');
    return buf_finish(&read, emitter->arena).ptr;
}
