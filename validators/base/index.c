#include "validators/base/index.h"

typedef struct IndexSlot {
    uint32_t hash, entry; /* entry + 1; 0 in a free slot */
} IndexSlot;

Index *index_new(Arena *arena, size_t capacity) {
    size_t size = 2;
    while (size < capacity * 2)
        size *= 2;
    Index *index = NEW(arena, Index);
    index->entries = arena_alloc(arena, capacity * sizeof(IndexEntry));
    index->slots = NEW_ARRAY(arena, IndexSlot, size);
    index->mask = size - 1;
    return index;
}

Index *index_of_numbers(Arena *arena, const int32_t *numbers, size_t count) {
    enum { SLOTS_A_NUMBER = 8 };
    int64_t low = INT32_MAX, high = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        low = MIN(low, numbers[i]);
        high = MAX(high, numbers[i]);
    }
    if (!count || (uint64_t)(high - low) > SLOTS_A_NUMBER * (uint64_t)count)
        return NULL;
    Index *index = index_new(arena, 0);
    index->lowest = low;
    index->extent = (size_t)(high - low) + 1;
    uint32_t *direct = NEW_ARRAY(arena, uint32_t, index->extent);
    for (size_t i = 0; i < count; i++) {
        if (direct[numbers[i] - low])
            return NULL;
        direct[numbers[i] - low] = (uint32_t)i + 1;
    }
    index->direct = direct;
    return index;
}

static IndexSlot *probe(const Index *index, const Value *key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        IndexSlot *slot = &index->slots[at & index->mask];
        if (!slot->entry ||
            (slot->hash == hash && value_equal(index->entries[slot->entry - 1].key, key)))
            return slot;
    }
}

const IndexEntry *index_add(Index *index, const Value *key, size_t position) {
    uint32_t hash = (uint32_t)value_hash(key);
    IndexSlot *slot = probe(index, key, hash);
    if (slot->entry)
        return &index->entries[slot->entry - 1];
    index->entries[index->count++] = (IndexEntry){key, (uint32_t)position};
    *slot = (IndexSlot){hash, (uint32_t)index->count};
    if (key->kind == VALUE_TEXT)
        index->longest = MAX(index->longest, key->len);
    return NULL;
}

const IndexEntry *index_entry(const Index *index, const Value *key) {
    const IndexSlot *slot = probe(index, key, (uint32_t)value_hash(key));
    return slot->entry ? &index->entries[slot->entry - 1] : NULL;
}

int64_t index_find_number(const Index *index, int64_t number) {
    uint64_t offset = (uint64_t)number - (uint64_t)index->lowest;
    if (index->direct)
        return offset < index->extent ? (int64_t)index->direct[offset] - 1 : NOT_FOUND;
    const IndexEntry *entry =
        index_entry(index, &(Value){.kind = VALUE_NUMBER, .as.integer = number});
    return entry ? (int64_t)entry->position : NOT_FOUND;
}

int64_t index_find_text(const Index *index, Str text) {
    uint32_t hash = (uint32_t)str_hash(text);
    for (size_t at = hash; index->slots[at & index->mask].entry; at++) {
        const IndexSlot *slot = &index->slots[at & index->mask];
        const IndexEntry *entry = &index->entries[slot->entry - 1];
        if (slot->hash == hash && entry->key->kind == VALUE_TEXT &&
            str_equal(value_text(entry->key), text))
            return entry->position;
    }
    return NOT_FOUND;
}

int64_t index_find(const Index *index, const Value *key) {
    if (index->direct && key->kind == VALUE_NUMBER && !key->len)
        return index_find_number(index, key->as.integer);
    const IndexSlot *slot = probe(index, key, (uint32_t)value_hash(key));
    return slot->entry ? (int64_t)index->entries[slot->entry - 1].position : NOT_FOUND;
}

/* Made at the first miss, since clean data never needs it. */
static const Speller *speller_of(Index *index, Worker *worker) {
    Arena *arena = &worker->arena;
    if (index->speller)
        return index->speller;
    run_lock(worker);
    if (!index->speller) {
        Str *names = NEW_ARRAY(arena, Str, index->count);
        for (size_t i = 0; i < index->count; i++) {
            const Value *key = index->entries[i].key;
            names[i] = key->kind == VALUE_TEXT ? value_text(key) : STR("");
        }
        index->speller = speller_new(arena, names, index->count);
    }
    run_unlock(worker);
    return index->speller;
}

Suggestion index_closest(Index *index, Worker *worker, Str word) {
    Suggestion best = speller_closest(speller_of(index, worker), worker, word);
    if (!best.name.len)
        return (Suggestion){0};
    best.index = index->entries[best.index].position;
    return best;
}
