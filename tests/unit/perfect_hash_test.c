/* Perfect hashes: every key must lead to its own index. */
#include "compiler/lower/perfect_hash.h"
#include "runtime/rulec_find.h"
#include "tests/unit/unit.h"

static size_t candidate(const PerfectHash *hash, uint64_t key_hash) {
    size_t slot = rulec_find_bucket(key_hash, hash->bucket_bits);
    if (hash->pilots)
        slot = rulec_find_slot(key_hash, hash->pilots[slot], hash->slot_bits);
    return hash->slots[slot];
}

static size_t misplaced(Arena *arena, HashKeys keys) {
    PerfectHash hash = perfect_hash(arena, keys);
    size_t wrong = 0;
    for (size_t i = 0; i < keys.count; i++)
        wrong += candidate(&hash, hash_of_key(&hash, keys, i)) != i;
    return wrong;
}

TEST(perfect_hash, places_keys_that_are_much_alike) {
    static const char *const before[] = {"", "move_", "a long start that every key shares, "};
    static const size_t counts[] = {1, 2, 3, 16, 24, 25, 102, 728, 1638, 52428};
    for (size_t shape = 0; shape < COUNT_OF(before); shape++) {
        for (size_t size = 0; size < COUNT_OF(counts); size++) {
            Arena arena = {0};
            Str *texts = NEW_ARRAY(&arena, Str, counts[size]);
            for (size_t i = 0; i < counts[size]; i++)
                texts[i] = str_of(format(&arena, "%s%zu%s", before[shape], i, before[shape]));
            CU_ASSERT_EQUAL(misplaced(&arena, (HashKeys){.texts = texts, .count = counts[size]}),
                            0);
            arena_free(&arena);
        }
    }
}

TEST(perfect_hash, places_keys_that_differ_only_in_length) {
    static const char same[] =
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
    Arena arena = {0};
    Str texts[sizeof same];
    for (size_t len = 0; len < sizeof same; len++)
        texts[len] = (Str){same, len};
    CU_ASSERT_EQUAL(misplaced(&arena, (HashKeys){.texts = texts, .count = sizeof same}), 0);
    arena_free(&arena);
}

TEST(perfect_hash, places_numbers_at_any_stride) {
    int64_t numbers[1000];
    for (int shift = 0; shift <= 53; shift++) {
        Arena arena = {0};
        for (int64_t i = 0; i < 1000; i++)
            numbers[i] = (i - 500) * ((int64_t)1 << shift);
        CU_ASSERT_EQUAL(misplaced(&arena, (HashKeys){.numbers = numbers, .count = 1000}), 0);
        arena_free(&arena);
    }
}
