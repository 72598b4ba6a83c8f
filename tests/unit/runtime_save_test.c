/* The runtime's saves. */
#include <string.h>

#include "runtime/rulec_save.h"
#include "tests/unit/rolls.h"

enum { PRINT = 0x11223344 };

static const uint8_t wounds[2] = {19, 15};

/* The last four bytes of each are zlib's CRC-32 of the others. */
static const uint8_t version_1[] = {1, 0x44, 0x33, 0x22, 0x11, 1,    0,    0,    0,
                                    2, 0,    0,    0,    3,    0,    0,    0,    4,
                                    0, 0,    0x80, 19,   15,   0x8F, 0x9A, 0x63, 0xA2};
static const uint8_t version_2[] = {2, 0x44, 0x33, 0x22, 0x11, 0x0C, 0x56, 0xBB, 0x43};

TEST(runtime_save, the_format_is_fixed) {
    uint8_t out[RULEC_SAVE_SIZE(2)];
    const rulec_rng rng = {.state = {1, 2, 3, 0x80000004}};
    CU_ASSERT_EQUAL(rulec_save(out, sizeof out, PRINT, &rng, wounds, 2), sizeof version_1);
    CU_ASSERT_EQUAL(memcmp(out, version_1, sizeof out), 0);
}

TEST(runtime_save, a_loaded_generator_goes_on_as_the_saved_one) {
    uint8_t out[RULEC_SAVE_SIZE(0)];
    rulec_rng saved, loaded = {0};
    rulec_rng_seed(&saved, 7);
    size_t size = rulec_save(out, sizeof out, 0, &saved, NULL, 0);
    CU_ASSERT_EQUAL(rulec_load(out, size, 0, &loaded, NULL, 0), RULEC_LOAD_OK);
    for (int i = 0; i < 20; i++)
        CU_ASSERT_EQUAL(rulec_rng_range(&loaded, 1, 1000), rulec_rng_range(&saved, 1, 1000));
}

TEST(runtime_save, the_generator_may_be_left_out) {
    uint8_t out[RULEC_SAVE_SIZE(2)], back[3] = {0};
    rulec_rng rng = {0};
    size_t size = rulec_save(out, sizeof out, PRINT, NULL, wounds, 2);
    CU_ASSERT_EQUAL(size, sizeof out - 16);
    CU_ASSERT_EQUAL(rulec_load(out, size, PRINT, &rng, back, 2), RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(rulec_load(out, size, PRINT, NULL, back, 2), RULEC_LOAD_OK);
    CU_ASSERT(memcmp(back, wounds, 2) == 0 && back[2] == 0);
}

TEST(runtime_save, nothing_is_written_without_room) {
    uint8_t out[RULEC_SAVE_SIZE(2)] = {0};
    const rulec_rng rng = {0};
    for (size_t room = 0; room < sizeof out; room++)
        CU_ASSERT_EQUAL(rulec_save(out, room, PRINT, &rng, wounds, 2), 0);
    CU_ASSERT_EQUAL(rulec_save(out, sizeof out, PRINT, &rng, wounds, SIZE_MAX), 0);
    CU_ASSERT_EQUAL(rulec_save(out, sizeof out, PRINT, &rng, NULL, 2), 0);
    CU_ASSERT_EQUAL(rulec_save(NULL, sizeof out, PRINT, &rng, wounds, 2), 0);
    CU_ASSERT_EQUAL(out[0], 0);
}

static rulec_load_status refusal(const uint8_t *in, size_t size, uint32_t print, size_t count) {
    rulec_rng rng = {0};
    uint8_t back[2] = {0};
    rulec_load_status status = rulec_load(in, size, print, &rng, back, count);
    CU_ASSERT_EQUAL(rng.state[0] | rng.state[1] | rng.state[2] | rng.state[3], 0);
    CU_ASSERT_EQUAL(back[0] | back[1], 0);
    return status;
}

TEST(runtime_save, damage_is_refused_and_changes_nothing) {
    uint8_t in[sizeof version_1];
    for (size_t bit = 0; bit < 8 * sizeof in; bit++) {
        memcpy(in, version_1, sizeof in);
        in[bit / 8] ^= (uint8_t)(1U << bit % 8);
        CU_ASSERT_EQUAL(refusal(in, sizeof in, PRINT, 2), RULEC_LOAD_DAMAGED);
    }
    for (size_t size = 0; size < sizeof in; size++)
        CU_ASSERT_EQUAL(refusal(version_1, size, PRINT, 2), RULEC_LOAD_DAMAGED);
    CU_ASSERT_EQUAL(refusal(NULL, sizeof in, PRINT, 2), RULEC_LOAD_DAMAGED);
}

TEST(runtime_save, other_versions_and_rules_are_told_apart) {
    size_t size = sizeof version_1;
    CU_ASSERT_EQUAL(refusal(version_2, sizeof version_2, PRINT, 2), RULEC_LOAD_OTHER_VERSION);
    CU_ASSERT_EQUAL(refusal(version_1, size, PRINT + 1, 2), RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(refusal(version_1, size, PRINT, 1), RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(refusal(version_1, size, PRINT, SIZE_MAX), RULEC_LOAD_OTHER_RULES);
    /* A count with which the size, less the generator's share, wraps round to the right one. */
    uint8_t bare[RULEC_SAVE_SIZE(0)];
    size_t bare_size = rulec_save(bare, sizeof bare, PRINT, NULL, NULL, 0);
    CU_ASSERT_EQUAL(refusal(bare, bare_size, PRINT, SIZE_MAX - 15), RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(rulec_load(version_1, size, PRINT, NULL, NULL, 18), RULEC_LOAD_OTHER_RULES);
}
