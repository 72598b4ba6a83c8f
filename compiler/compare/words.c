#include "compiler/compare/words.h"

#include "validators/base/unicode.h"

enum { LONG_TEXT = 48, MOST_CELLS = 1 << 20, FIRST_WIDE_POINT = 0x2E80 };

/* A word, or any other character. Scripts without spaces go character by character. */
static Strs words_of(Arena *arena, Str text) {
    Strs words = {0};
    bool in_word = false;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        int32_t point = utf8_next(text, &at);
        bool is_letter = point > 0 && point < FIRST_WIDE_POINT && is_word_character(point);
        if (is_letter && in_word)
            words.items[words.count - 1].len += at - start;
        else
            PUSH(arena, words, str_slice(text, start, at));
        in_word = is_letter;
    }
    return words;
}

static void extend(Str *stretch, Str word) {
    *stretch = (Str){stretch->len ? stretch->ptr : word.ptr, stretch->len + word.len};
}

static Rewording *last_of(Arena *arena, Rewordings *all, bool is_same) {
    Rewording *last = all->count ? &all->items[all->count - 1] : NULL;
    if (!last || (is_same && (last->removed.len || last->added.len)))
        PUSH(arena, *all, (Rewording){0});
    return &all->items[all->count - 1];
}

/* Cell (i, k) is the length of the longest run of words common to old[i..] and new[k..]. */
static uint32_t *common_lengths(Arena *arena, const Str *old, size_t rows, const Str *new,
                                size_t columns) {
    uint32_t *cells = NEW_ARRAY(arena, uint32_t, (rows + 1) * (columns + 1));
    for (size_t i = rows; i--;) {
        uint32_t *row = cells + i * (columns + 1), *below = row + columns + 1;
        for (size_t k = columns; k--;)
            row[k] = str_equal(old[i], new[k]) ? below[k + 1] + 1 : MAX(below[k], row[k + 1]);
    }
    return cells;
}

/* A space that is common to two rewritten stretches is not worth showing as such. */
static void add_middle(Arena *arena, Rewordings *all, const Str *old, size_t rows, const Str *new,
                       size_t columns) {
    Arena scratch = {0};
    const uint32_t *cells = (double)rows * (double)columns <= MOST_CELLS
                                ? common_lengths(&scratch, old, rows, new, columns)
                                : NULL;
    for (size_t i = 0, k = 0; i < rows || k < columns;) {
        bool both = cells && i < rows && k < columns;
        if (both && str_equal(old[i], new[k])) {
            bool is_gap = str_is(old[i], " ") && i + 1 < rows && k + 1 < columns &&
                          !str_equal(old[i + 1], new[k + 1]);
            Rewording *last = last_of(arena, all, !is_gap);
            if (last->removed.len || last->added.len) {
                extend(&last->removed, old[i]);
                extend(&last->added, new[k]);
            } else {
                extend(&last->same, old[i]);
            }
            i++;
            k++;
        } else if (both ? cells[(i + 1) * (columns + 1) + k] >= cells[i * (columns + 1) + k + 1]
                        : i < rows) {
            extend(&last_of(arena, all, false)->removed, old[i++]);
        } else {
            extend(&last_of(arena, all, false)->added, new[k++]);
        }
    }
    arena_free(&scratch);
}

Rewordings reworded(Arena *arena, const char *before, const char *after) {
    Rewordings all = {0};
    if (!before || !after || !*before || !*after || MAX(strlen(before), strlen(after)) < LONG_TEXT)
        return all;
    Arena scratch = {0};
    Strs old = words_of(&scratch, str_of(before)), new = words_of(&scratch, str_of(after));
    size_t head = 0, tail = 0, fewest = MIN(old.count, new.count);
    for (; head < fewest && str_equal(old.items[head], new.items[head]); head++)
        extend(&last_of(arena, &all, true)->same, old.items[head]);
    while (head + tail < fewest &&
           str_equal(old.items[old.count - 1 - tail], new.items[new.count - 1 - tail]))
        tail++;
    add_middle(arena, &all, old.items + head, old.count - head - tail, new.items + head,
               new.count - head - tail);
    for (size_t i = old.count - tail; i < old.count; i++)
        extend(&last_of(arena, &all, true)->same, old.items[i]);
    arena_free(&scratch);
    size_t common = 0;
    EACH (part, all)
        common += part->same.len;
    return common * 3 >= MIN(strlen(before), strlen(after)) ? all : (Rewordings){0};
}
