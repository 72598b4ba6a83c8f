/* Constant arrays of numbers. */
#include "compiler/emit/parts.h"

enum { PER_LINE = 10 };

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

const char *emit_packed(Emitter *emitter, const char *name, const int64_t *numbers, size_t count,
                        const char *index) {
    emit_array(emitter, name, numbers, count);
    return format(emitter->arena, "%s[%s]", name, index);
}
