#include "compiler/lower/layout_numbers.h"

#include "validators/base/map.h"

enum {
    /* A compiler reads bytes from a string ten times as fast as numbers from a list. People read
       the list better. */
    LEAST_PACKED = 1024,
    LEAST_WITH_BASES = 4096, /* since they cost each read a second load */
    LEAST_SEQUENCE = 3,
    /* The first of a long run of bytes that a string can hold as they are. */
    PLAIN_BYTE = '#',
};

Numbers layout_list(const int64_t *items, size_t count) {
    Numbers numbers = {.form = NUMBERS_LISTED, .items = items, .count = count};
    if (count)
        numbers.low = numbers.high = items[0];
    for (size_t n = 1; n < count; n++) {
        numbers.low = MIN(numbers.low, items[n]);
        numbers.high = MAX(numbers.high, items[n]);
    }
    return numbers;
}

static bool is_sequence(const Numbers *numbers) {
    for (size_t n = 0; n < numbers->count; n++)
        if ((uint64_t)numbers->items[n] - (uint64_t)numbers->low != n)
            return false;
    return numbers->count >= LEAST_SEQUENCE;
}

/* Where there is room, small numbers are raised to where their bytes are plain. */
static void pack(Numbers *numbers, uint64_t span) {
    numbers->form = NUMBERS_PACKED;
    uint64_t most = 0, raise = 0;
    do {
        most = most << 8 | UINT8_MAX;
        raise = raise << 8 | PLAIN_BYTE;
        numbers->width++;
    } while (span > most);
    bool has_room = span <= most - raise && numbers->low > INT64_MIN + (int64_t)raise;
    numbers->bias = numbers->low - (has_room ? (int64_t)raise : 0);
}

/* Columns that are nearly in order, as ids and the keys beside them are, often lose a byte so. */
static void try_bases(Arena *arena, Numbers *numbers) {
    size_t count = numbers->count, blocks = (count + NUMBERS_PER_BASE - 1) / NUMBERS_PER_BASE;
    int64_t *bases = NEW_ARRAY(arena, int64_t, blocks), *rests = NEW_ARRAY(arena, int64_t, count);
    for (size_t first = 0; first < count; first += NUMBERS_PER_BASE) {
        size_t size = MIN(count - first, NUMBERS_PER_BASE);
        int64_t base = bases[first / NUMBERS_PER_BASE] =
            layout_list(numbers->items + first, size).low;
        for (size_t n = first; n < first + size; n++)
            rests[n] = numbers->items[n] - base;
    }
    Numbers rest = layout_list(rests, count);
    pack(&rest, (uint64_t)rest.high);
    if (rest.width >= numbers->width)
        return;
    Numbers stored = layout_numbers(arena, bases, blocks);
    rest.bases = arena_copy(arena, &stored, sizeof stored);
    rest.low = numbers->low;
    rest.high = numbers->high;
    *numbers = rest;
}

Numbers layout_numbers(Arena *arena, const int64_t *items, size_t count) {
    Numbers numbers = layout_list(items, count);
    uint64_t span = (uint64_t)numbers.high - (uint64_t)numbers.low;
    if (!span)
        numbers.form = NUMBERS_CONSTANT;
    else if (is_sequence(&numbers))
        numbers.form = NUMBERS_SEQUENCE;
    else if (count >= LEAST_PACKED && span <= UINT32_MAX)
        pack(&numbers, span);
    if (numbers.width > 1 && count >= LEAST_WITH_BASES)
        try_bases(arena, &numbers);
    return numbers;
}

TextPool layout_texts(Arena *arena, const Str *texts, size_t count, int64_t *offsets) {
    TextPool pool = {.size = 1};
    PUSH(arena, pool.texts, STR(""));
    Map first_use = {0};
    for (size_t n = 0; n < count; n++) {
        offsets[n] = 0;
        if (!texts[n].len)
            continue;
        void **first = map_slot(arena, &first_use, texts[n]);
        if (!*first) {
            *first = &offsets[n];
            offsets[n] = (int64_t)pool.size;
            PUSH(arena, pool.texts, texts[n]);
            pool.size += texts[n].len + 1;
        }
        offsets[n] = *(int64_t *)*first;
    }
    return pool;
}
