/* The runtime's part in finding rows and reading long arrays. */
#include <stdlib.h>

#include "runtime/rulec_find.h"
#include "tests/unit/unit.h"

TEST(runtime_find, numbers_are_stored_lowest_byte_first) {
    static const unsigned char bytes[] = {1, 2, 3, 4, 5, 6, 7, 0xF8};
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 7, 1), 0xF8);
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 3, 2), 0xF807);
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 1, 4), 0xF8070605);
    CU_ASSERT_EQUAL(rulec_find_number(bytes, 1, 3), 0x060504);
}

TEST(runtime_find, keys_are_ordered_as_unsigned_bytes) {
    CU_ASSERT_EQUAL(rulec_find_order("abc", 2, "ab"), 0);
    CU_ASSERT_EQUAL(rulec_find_order("ab", 2, "abc"), -1);
    CU_ASSERT_EQUAL(rulec_find_order("ab\0", 3, "ab"), 1);
    CU_ASSERT_EQUAL(rulec_find_order("é", 2, "z"), 1);
    CU_ASSERT_EQUAL(rulec_find_order("a", 1, "é"), -1);
    CU_ASSERT_EQUAL(rulec_find_order32(INT32_MIN, INT32_MAX), -1);
    CU_ASSERT_EQUAL(rulec_find_order64(INT64_MAX, -1), 1);
    CU_ASSERT(rulec_find_order32(4, 4) == 0 && rulec_find_order32(5, 4) == 1);
    CU_ASSERT(rulec_find_order64(4, 4) == 0 && rulec_find_order64(3, 4) == -1);
}

TEST(runtime_find, stored_words_stand_for_the_whole_key) {
    unsigned char key[] = "abcdefghijklmnop";
    for (size_t len = 4; len <= 16; len++) {
        size_t step = len / 8 * 4;
        const uint32_t words[RULEC_FIND_WORDS] = {
            rulec_find_word(key), rulec_find_word(key + len - 4), rulec_find_word(key + step),
            rulec_find_word(key + len - 4 - step), (uint32_t)len};
        CU_ASSERT_TRUE(rulec_find_is((const char *)key, len, words));
        for (size_t i = 0; i < len; i++) {
            key[i] ^= 0x40;
            CU_ASSERT_FALSE(rulec_find_is((const char *)key, len, words));
            key[i] ^= 0x40;
        }
    }
}

/* The two texts fill their block, so a sanitizer sees a read before the one or after the other. */
TEST(runtime_find, every_byte_counts) {
    for (size_t len = 1; len <= 70; len++) {
        char *a = malloc(2 * len), *b = a ? a + len : NULL;
        if (!a)
            abort();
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
    }
    CU_ASSERT_TRUE(rulec_find_equal("a", "b", 0));
    CU_ASSERT_EQUAL(rulec_find_hash_text("a", 0, 3), rulec_find_hash_text("b", 0, 3));
}
