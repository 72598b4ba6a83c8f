/* Constant arrays of numbers. */
#include <inttypes.h>

#include "compiler/emit/parts.h"

enum {
    PER_LINE = 10,
    PER_PACKED_ROW = 512, /* C99 promises only 4,095 bytes in a string literal */
    PER_PACKED_LINE = 32,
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

static void add_list(Buf *out, const char *name, const Numbers *numbers) {
    size_t count = numbers->count;
    buf_printf(out, "static RULEC_TABLE %s %s[%zu] = {",
               c_integer_type(numbers->low, numbers->high), name, count);
    for (size_t n = 0; n < count; n++) {
        if (count > PER_LINE && n % PER_LINE == 0)
            buf_printf(out, "\n    /* %zu */", n);
        add_number(out, numbers->items[n]);
    }
    out->len--; /* the last comma */
    buf_puts(out, count > PER_LINE ? "\n};\n" : " };\n");
}

void emit_array(Emitter *emitter, const char *name, const int64_t *numbers, size_t count) {
    Numbers list = layout_list(numbers, count);
    add_list(&emitter->source, name, &list);
}

/* An octal escape may be short, unless a digit follows it. */
static char *put_byte(char *next, unsigned byte, bool before_digit) {
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
        *next++ = (char)byte;
        return next;
    }
    *next++ = '\\';
    for (int shift = before_digit || byte > 077 ? 6 : byte > 07 ? 3 : 0; shift >= 0; shift -= 3)
        *next++ = (char)('0' + (byte >> shift & 7));
    return next;
}

static void add_packed_line(Buf *out, const Numbers *numbers, size_t first, size_t end) {
    unsigned char bytes[PER_PACKED_LINE * 4 + 1] = {0};
    size_t count = 0;
    for (size_t n = first; n < end; n++)
        for (int place = 0; place < numbers->width; place++)
            bytes[count++] = (unsigned char)((numbers->items[n] - numbers->bias) >> 8 * place);
    char text[sizeof bytes * 4], *next = text;
    for (size_t i = 0; i < count; i++)
        next = put_byte(next, bytes[i], bytes[i + 1] >= '0' && bytes[i + 1] <= '9');
    buf_puts(out, "\n    \"");
    buf_add(out, (Str){text, (size_t)(next - text)});
    buf_puts(out, end % PER_PACKED_ROW ? "\"" : "\",");
}

static void add_packed(Buf *out, const char *name, const Numbers *numbers) {
    buf_printf(out, "static RULEC_TABLE unsigned char %s[][%d] = {", name,
               PER_PACKED_ROW * numbers->width + 1);
    for (size_t n = 0; n < numbers->count; n += PER_PACKED_LINE)
        add_packed_line(out, numbers, n, MIN(n + PER_PACKED_LINE, numbers->count));
    if ((numbers->count - 1) % PER_PACKED_ROW / PER_PACKED_LINE == 1)
        buf_puts(out, THIRD_LITERAL);
    buf_puts(out, "\n};\n");
}

Stored emit_numbers(Emitter *emitter, Str first, const char *second, const Numbers *numbers) {
    Stored stored = {.numbers = *numbers};
    stored.numbers.items = NULL;
    if (numbers->bases) {
        Stored bases = emit_numbers(emitter, first, format(emitter->arena, "%s_bases", second),
                                    numbers->bases);
        stored.bases = arena_copy(emitter->arena, &bases, sizeof bases);
    }
    switch (numbers->form) {
    case NUMBERS_CONSTANT:
    case NUMBERS_SEQUENCE: break;
    case NUMBERS_LISTED:
        stored.name = c_private(emitter, first, str_of(second));
        add_list(&emitter->source, stored.name, numbers);
        break;
    case NUMBERS_PACKED:
        stored.name = c_private(emitter, first, str_of(second));
        add_packed(&emitter->source, stored.name, numbers);
        emitter->uses_find = true;
        break;
    }
    return stored;
}

/* `term`, which is never negative, and a constant, added in a type that holds both and the sum. */
static const char *plus(Emitter *emitter, const char *term, int64_t constant, int64_t high) {
    if (!constant)
        return term;
    bool is_narrow = constant > INT32_MIN && high <= INT32_MAX && high - constant <= INT32_MAX;
    bool subtracts = constant < 0 && constant > INT64_MIN;
    return format(emitter->arena, "((%s)%s %c %s)", is_narrow ? "int32_t" : "int64_t", term,
                  subtracts ? '-' : '+', c_integer(emitter, subtracts ? -constant : constant));
}

const char *stored_at(Emitter *emitter, const Stored *stored, const char *index) {
    const Numbers *numbers = &stored->numbers;
    switch (numbers->form) {
    case NUMBERS_CONSTANT: return c_integer(emitter, numbers->low);
    case NUMBERS_SEQUENCE: return plus(emitter, index, numbers->low, numbers->high);
    case NUMBERS_LISTED: return format(emitter->arena, "%s[%s]", stored->name, index);
    case NUMBERS_PACKED: break;
    }
    const char *bytes =
        format(emitter->arena, "rulec_find_number(%s[%s / %d], %s %% %d, %d)", stored->name, index,
               PER_PACKED_ROW, index, PER_PACKED_ROW, numbers->width);
    if (!stored->bases)
        return plus(emitter, bytes, numbers->bias, numbers->high);
    const char *block = format(emitter->arena, "(%s / %d)", index, NUMBERS_PER_BASE);
    return format(emitter->arena, "((int64_t)%s + (int64_t)%s)",
                  stored_at(emitter, stored->bases, block),
                  plus(emitter, bytes, numbers->bias, UINT32_MAX));
}
