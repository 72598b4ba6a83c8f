#include "compiler/lower/layout_lookup.h"

#include "runtime/rulec_find.h"
#include "validators/base/index.h"

/* Numbers this close together index an array. Without that, one part still takes a single probe,
   but for as much room; several are searched, most often with no array at all. */
enum { SLOTS_PER_KEY = 4, SLOTS_PER_SEARCHED_KEY = 1, FEW_SLOTS = 256 };

/* How many slots the keys need if they index an array; 0 when that is more than they are worth. */
static size_t measure_direct(Keys keys, size_t slots_per_key) {
    uint64_t slots = 1, most = MAX(keys.count * slots_per_key, FEW_SLOTS);
    for (KeyPart *part = keys.parts; part < keys.parts + keys.part_count; part++) {
        if (part->texts)
            return 0;
        Numbers numbers = layout_list(part->numbers, keys.count);
        uint64_t span = (uint64_t)numbers.high - (uint64_t)numbers.low;
        if (span >= most || slots * (span + 1) > most)
            return 0;
        slots *= span + 1;
        part->low = numbers.low;
        part->span = (uint32_t)span;
    }
    return (size_t)slots;
}

static size_t direct_slot(Keys keys, size_t entry) {
    size_t slot = 0;
    for (const KeyPart *part = keys.parts; part < keys.parts + keys.part_count; part++)
        slot = slot * (part->span + 1) + (size_t)(part->numbers[entry] - part->low);
    return slot;
}

static Lookup direct_lookup(Arena *arena, Keys keys, size_t slots) {
    int64_t *ids = NEW_ARRAY(arena, int64_t, slots);
    for (size_t slot = 0; slot < slots; slot++)
        ids[slot] = NOT_FOUND;
    for (size_t entry = 0; entry < keys.count; entry++)
        ids[direct_slot(keys, entry)] = keys.ids[entry];
    for (size_t slot = 0; slot < slots; slot++)
        if (ids[slot] == NOT_FOUND) /* its neighbour's id packs best */
            ids[slot] = slot ? ids[slot - 1] : keys.ids[0];
    return (Lookup){.kind = LOOKUP_DIRECT, .keys = keys, .ids = layout_numbers(arena, ids, slots)};
}

static void mark_texts(Arena *arena, Lookup *lookup, HashKeys keys, size_t slots) {
    int64_t *marks = NEW_ARRAY(arena, int64_t, slots);
    lookup->shortest = SIZE_MAX;
    for (size_t slot = 0; slot < slots; slot++) {
        size_t entry = lookup->hash.slots[slot], len = keys.texts[entry].len;
        marks[slot] = (int64_t)len << 8 | rulec_find_tag(hash_of_key(&lookup->hash, keys, entry));
        lookup->shortest = MIN(lookup->shortest, len);
        lookup->longest = MAX(lookup->longest, len);
    }
    lookup->marks = layout_numbers(arena, marks, slots);
}

/* A key is then compared where its slot is, with no second and third load to wait for. */
static void spell_slots(Arena *arena, Lookup *lookup, HashKeys keys, size_t slots) {
    int64_t *words = NEW_ARRAY(arena, int64_t, slots * RULEC_FIND_WORDS), *next = words;
    for (size_t slot = 0; slot < slots; slot++) {
        Str key = keys.texts[lookup->hash.slots[slot]];
        size_t step = key.len / 8 * 4, last = key.len - 4;
        const size_t places[] = {0, last, step, last - step};
        for (size_t i = 0; i < COUNT_OF(places); i++)
            *next++ = rulec_find_word((const unsigned char *)key.ptr + places[i]);
        *next++ = (int64_t)key.len;
    }
    lookup->words = layout_list(words, slots * RULEC_FIND_WORDS);
}

static Lookup hashed_lookup(Arena *arena, Keys keys) {
    HashKeys hashed = {keys.parts->texts, keys.parts->numbers, keys.count};
    Lookup lookup = {.kind = LOOKUP_HASHED, .keys = keys, .hash = perfect_hash(arena, hashed)};
    if (lookup.hash.pilots) {
        size_t buckets = (size_t)1 << lookup.hash.bucket_bits;
        int64_t *pilots = NEW_ARRAY(arena, int64_t, buckets);
        for (size_t bucket = 0; bucket < buckets; bucket++)
            pilots[bucket] = lookup.hash.pilots[bucket];
        lookup.pilots = layout_numbers(arena, pilots, buckets);
    }
    size_t slots = (size_t)1 << lookup.hash.slot_bits;
    int64_t *ids = NEW_ARRAY(arena, int64_t, slots);
    for (size_t slot = 0; slot < slots; slot++)
        ids[slot] = keys.ids[lookup.hash.slots[slot]];
    lookup.ids = layout_numbers(arena, ids, slots);
    if (hashed.texts)
        mark_texts(arena, &lookup, hashed, slots);
    if (hashed.texts && !lookup.hash.pilots && lookup.shortest >= 4 && lookup.longest <= 16)
        spell_slots(arena, &lookup, hashed, slots);
    return lookup;
}

static bool comes_before(Keys keys, int64_t a, int64_t b) {
    for (const KeyPart *part = keys.parts; part < keys.parts + keys.part_count; part++) {
        int order = part->texts ? str_compare(part->texts[a], part->texts[b])
                                : rulec_find_order64(part->numbers[a], part->numbers[b]);
        if (order)
            return order < 0;
    }
    return false;
}

/* A merge sort, which keeps equal keys in order, and is quick on rows that are in order already. */
static void sort_entries(Keys keys, int64_t *entries, int64_t *spare, size_t count) {
    size_t half = count / 2;
    if (!half)
        return;
    sort_entries(keys, entries, spare, half);
    sort_entries(keys, entries + half, spare, count - half);
    memcpy(spare, entries, half * sizeof *entries);
    for (size_t left = 0, right = half, next = 0; left < half; next++) {
        bool from_right = right < count && comes_before(keys, entries[right], spare[left]);
        entries[next] = from_right ? entries[right++] : spare[left++];
    }
}

static Lookup sorted_lookup(Arena *arena, Keys keys) {
    int64_t *order = NEW_ARRAY(arena, int64_t, keys.count);
    for (size_t entry = 0; entry < keys.count; entry++)
        order[entry] = (int64_t)entry;
    sort_entries(keys, order, NEW_ARRAY(arena, int64_t, keys.count), keys.count);
    for (size_t place = 0; place < keys.count; place++)
        order[place] = keys.ids[order[place]];
    return (Lookup){
        .kind = LOOKUP_SORTED, .keys = keys, .ids = layout_numbers(arena, order, keys.count)};
}

Lookup layout_lookup(Arena *arena, Keys keys) {
    if (!keys.count)
        return (Lookup){.kind = LOOKUP_EMPTY, .keys = keys};
    bool single = keys.part_count == 1;
    size_t slots = measure_direct(keys, single ? SLOTS_PER_KEY : SLOTS_PER_SEARCHED_KEY);
    if (slots)
        return direct_lookup(arena, keys, slots);
    return single ? hashed_lookup(arena, keys) : sorted_lookup(arena, keys);
}

Lookup layout_groups(Arena *arena, Keys keys) {
    if (!keys.count)
        return (Lookup){.kind = LOOKUP_EMPTY, .keys = keys};
    Lookup lookup = sorted_lookup(arena, keys);
    size_t slots = measure_direct(keys, SLOTS_PER_SEARCHED_KEY);
    if (!slots)
        return lookup;
    int64_t *starts = NEW_ARRAY(arena, int64_t, slots + 1);
    for (size_t entry = 0; entry < keys.count; entry++)
        starts[direct_slot(keys, entry) + 1]++;
    for (size_t slot = 0; slot < slots; slot++)
        starts[slot + 1] += starts[slot];
    lookup.kind = LOOKUP_DIRECT;
    lookup.starts = layout_numbers(arena, starts, slots + 1);
    return lookup;
}
