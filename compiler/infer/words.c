#include "compiler/infer/words.h"

static uint32_t *slot_of(const Words *words, const Word *word) {
    uint64_t hash = words->are_numbers ? ((uint64_t)word->number * 0x9E3779B97F4A7C15U) >> 32
                                       : str_hash(word->text);
    for (size_t at = (size_t)hash;; at++) {
        uint32_t *slot = &words->slots[at & (words->slot_count - 1)];
        const Word *other = *slot ? &words->all.items[*slot - 1] : NULL;
        if (!other || (words->are_numbers ? other->number == word->number
                                          : str_equal(other->text, word->text)))
            return slot;
    }
}

static void make_room(Arena *arena, Words *words) {
    words->slot_count = 16;
    while (words->slot_count < 4 * (words->all.count + 1))
        words->slot_count *= 2;
    words->slots = NEW_ARRAY(arena, uint32_t, words->slot_count);
    for (size_t i = 0; i < words->all.count; i++)
        *slot_of(words, &words->all.items[i]) = (uint32_t)i + 1;
}

/* Ids most often come in order, and then need no index. */
uint32_t words_add(Arena *arena, Words *words, Word word) {
    uint32_t position = (uint32_t)words->all.count;
    const Word *last = position ? &words->all.items[position - 1] : NULL;
    if (words->are_numbers && !words->slots && (!position || word.number >= last->number)) {
        position -= position && word.number == last->number;
    } else {
        if (2 * words->all.count >= words->slot_count)
            make_room(arena, words);
        uint32_t *slot = slot_of(words, &word);
        *slot = *slot ? *slot : position + 1;
        position = *slot - 1;
    }
    word.count = 0;
    if (position == words->all.count)
        PUSH(arena, words->all, word);
    words->all.items[position].count++;
    words->total++;
    return position;
}

const Word *words_find(const Words *words, const Word *word) {
    if (words->slots) {
        uint32_t position = *slot_of(words, word);
        return position ? &words->all.items[position - 1] : NULL;
    }
    for (size_t low = 0, high = words->all.count; low < high;) {
        const Word *middle = &words->all.items[low + (high - low) / 2];
        if (middle->number == word->number)
            return middle;
        *(middle->number < word->number ? &low : &high) =
            (size_t)(middle - words->all.items) + (middle->number < word->number);
    }
    return NULL;
}

Words words_keep(Arena *arena, const Words *words) {
    Words kept = *words;
    kept.all.items = arena_copy(arena, words->all.items, words->all.count * sizeof(Word));
    kept.all.capacity = kept.all.count;
    kept.slots =
        words->slots ? arena_copy(arena, words->slots, words->slot_count * sizeof(uint32_t)) : NULL;
    for (size_t i = 0; !words->are_numbers && i < kept.all.count; i++)
        kept.all.items[i].text.ptr = str_copy(arena, kept.all.items[i].text);
    return kept;
}
