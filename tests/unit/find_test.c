/* Perfect hashes, and the runtime's functions that read them. */
#include <stdlib.h>

#include "compiler/emit/perfect_hash.h"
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

TEST(find, places_keys_that_are_much_alike) {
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

TEST(find, places_keys_that_differ_only_in_length) {
    static const char same[] =
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
    Arena arena = {0};
    Str texts[sizeof same];
    for (size_t len = 0; len < sizeof same; len++)
        texts[len] = (Str){same, len};
    CU_ASSERT_EQUAL(misplaced(&arena, (HashKeys){.texts = texts, .count = sizeof same}), 0);
    arena_free(&arena);
}

TEST(find, places_numbers_at_any_stride) {
    int64_t numbers[1000];
    for (int shift = 0; shift <= 53; shift++) {
        Arena arena = {0};
        for (int64_t i = 0; i < 1000; i++)
            numbers[i] = (i - 500) * ((int64_t)1 << shift);
        CU_ASSERT_EQUAL(misplaced(&arena, (HashKeys){.numbers = numbers, .count = 1000}), 0);
        arena_free(&arena);
    }
}

TEST(find, numbers_are_stored_lowest_byte_first) {
    static const unsigned char bytes[] = {1, 2, 3, 4, 5, 6, 7, 0xF8};
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 7, 1), 0xF8);
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 3, 2), 0xF807);
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 1, 4), 0xF8070605);
}

/* The blocks are exactly as long as the texts, so a sanitizer sees any read outside them. */
TEST(find, every_byte_counts) {
    for (size_t len = 1; len <= 70; len++) {
        char *a = heap_resize(NULL, len), *b = heap_resize(NULL, len);
        for (size_t i = 0; i < len; i++)
            a[i] = b[i] = (char)(i * 37 + 200);
        CU_ASSERT_TRUE(rulec_find_equal(a, b, len));
        for (size_t i = 0; i < len; i++) {
            b[i] ^= 0x40;
            CU_ASSERT_FALSE(rulec_find_equal(a, b, len));
            CU_ASSERT_NOT_EQUAL(rulec_find_hash_text(a, len, RULEC_FIND_ODD),
                                rulec_find_hash_text(b, len, RULEC_FIND_ODD));
            b[i] ^= 0x40;
        }
        free(a);
        free(b);
    }
    CU_ASSERT_TRUE(rulec_find_equal("a", "b", 0));
}
