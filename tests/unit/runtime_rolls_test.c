/* The runtime's generator, dice, d20 attacks, d100 tests and roll tables. */
#include "runtime/rulec_roll.h"
#include "tests/unit/rolls.h"

/* SFC32 as its author describes it, apart from the runtime's. */
static uint32_t reference_bits(uint32_t s[4]) {
    uint32_t a = s[0], b = s[1], c = s[2], result = a + b + s[3];
    s[0] = b ^ (b >> 9);
    s[1] = c * 9;
    s[2] = (c << 21 | c >> 11) + result;
    s[3] += 1;
    return result;
}

TEST(runtime_rng, the_widest_range_gives_the_generators_own_bits) {
    uint32_t reference[4] = {0, 42, 0, 1};
    rulec_rng rng;
    rulec_rng_seed(&rng, 42);
    for (int i = 0; i < 12; i++)
        reference_bits(reference);
    for (int i = 0; i < 100; i++)
        CU_ASSERT_EQUAL(rulec_rng_range(&rng, INT32_MIN, INT32_MAX),
                        (int64_t)reference_bits(reference) + INT32_MIN);
}

/* A replay depends on which bits each roll takes, even where there is one outcome. */
TEST(runtime_rng, a_power_of_two_takes_one_draw) {
    uint32_t reference[4] = {5, 6, 7, 8};
    rulec_rng rng = {.state = {5, 6, 7, 8}};
    for (int i = 0; i < 20; i++) {
        CU_ASSERT_EQUAL(rulec_rng_range(&rng, 0, 0xFFFF),
                        (int32_t)(reference_bits(reference) >> 16));
        CU_ASSERT_EQUAL(rulec_rng_range(&rng, 0, 0x1FFFF),
                        (int32_t)(reference_bits(reference) & 0x1FFFF));
        CU_ASSERT_EQUAL(rulec_rng_range(&rng, 3, 3), 3);
        reference_bits(reference);
    }
}

TEST(runtime_rng, every_roll_lies_in_its_range) {
    static const int32_t ranges[][2] = {{1, 6},     {-3, 3},    {0, 39999},
                                        {0, 65535}, {0, 65536}, {INT32_MAX - 1, INT32_MAX}};
    rulec_rng rng = {0};
    for (size_t r = 0; r < COUNT_OF(ranges); r++) {
        int outside = 0, upper_half = 0;
        for (int i = 0; i < 1000; i++) {
            int64_t roll = rulec_rng_range(&rng, ranges[r][0], ranges[r][1]);
            outside += roll < ranges[r][0] || roll > ranges[r][1];
            upper_half += 2 * roll > (int64_t)ranges[r][0] + ranges[r][1];
        }
        CU_ASSERT_EQUAL(outside, 0);
        CU_ASSERT(upper_half > 350 && upper_half < 600);
    }
}

static int32_t fixed_roll(void *context, int32_t low, int32_t high) {
    (void)low, (void)high;
    return *(const int32_t *)context;
}

/* A million rolls miss a given value of 100,000 once in 22,000 seeds. */
TEST(runtime_rng, wide_ranges_reach_both_ends) {
    static const int32_t tops[] = {65535, 65536, 65537, 100000};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        rulec_rng rng;
        rulec_rng_seed(&rng, 7);
        int32_t least = INT32_MAX, most = 0;
        for (int rolls = 0; rolls < 1000000 && (least > 1 || most < tops[i]); rolls++) {
            int32_t roll = rulec_rng_range(&rng, 1, tops[i]);
            least = MIN(least, roll);
            most = MAX(most, roll);
        }
        CU_ASSERT(least == 1 && most == tops[i]);
    }
}

TEST(runtime_rng, the_callers_generator_is_kept_within_the_range) {
    int32_t value = 4;
    rulec_rng rng = {.roll = fixed_roll, .context = &value};
    CU_ASSERT_EQUAL(rulec_rng_range(&rng, 1, 6), 4);
    CU_ASSERT_EQUAL(rulec_rng_range(&rng, 5, 6), 5);
    CU_ASSERT_EQUAL(rulec_rng_range(&rng, 1, 3), 3);
}

TEST(runtime_rng, a_script_keeps_its_first_fault) {
    Rolls r;
    CU_ASSERT_EQUAL(rulec_rng_range(SCRIPT(&r, 3, 4), 1, 6), 3);
    CU_ASSERT_EQUAL(r.script.status, RULEC_SCRIPT_UNUSED);
    ASSERT_ROLLED(&r, rulec_rng_range(&r.rng, 1, 6), 4);
    CU_ASSERT_EQUAL(rulec_rng_range(&r.rng, 1, 6), 1);
    CU_ASSERT_EQUAL(r.script.status, RULEC_SCRIPT_RAN_OUT);

    rulec_rng_range(SCRIPT(&r, 0), 1, 6);
    CU_ASSERT_EQUAL(r.script.status, RULEC_SCRIPT_MISFIT);
    rulec_rng_range(SCRIPT(&r, 7, 1), 1, 6);
    rulec_rng_range(&r.rng, 1, 6);
    CU_ASSERT_EQUAL(r.script.status, RULEC_SCRIPT_MISFIT);
}

TEST(runtime_rng, unusable_arguments_take_no_roll) {
    Rolls r;
    ASSERT_ROLLED(&r, rulec_rng_range(NO_ROLLS(&r), 6, 1), 6);
    CU_ASSERT_EQUAL(rulec_rng_range(NULL, 2, 6), 2);
    rulec_rng_seed(NULL, 1);
    rulec_rng_script(NULL, &r.script, r.values, 1);
    ASSERT_ALL_USED(&r);
    rulec_rng_script(&r.rng, &r.script, NULL, 3);
    ASSERT_ALL_USED(&r);
    rulec_rng_script(&r.rng, NULL, r.values, 1);
    CU_ASSERT(!r.rng.roll);
}

TEST(runtime_dice, sum_and_keep) {
    Rolls r;
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 2, 5), &(rulec_dice){2, 6, 0, 3}), 10);
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 3, 1, 6, 4), &(rulec_dice){4, 6, 3, 0}), 13);
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 17, 4), &(rulec_dice){2, 20, -1, 0}), 4);
    ASSERT_ROLLED(&r, rulec_dice_roll(NO_ROLLS(&r), &(rulec_dice){0, 1, 0, 3}), 3);
    ASSERT_ROLLED(&r, rulec_dice_roll(NO_ROLLS(&r), NULL), 0);
}

TEST(runtime_dice, a_crit_doubles_the_dice_but_not_the_modifier) {
    Rolls r;
    ASSERT_ROLLED(&r, rulec_dice_roll_crit(SCRIPT(&r, 1, 2, 3, 4), &(rulec_dice){2, 6, 0, 3}), 13);
    ASSERT_ROLLED(&r, rulec_dice_roll_crit(SCRIPT(&r, 6, 5, 1, 2), &(rulec_dice){2, 6, 1, 0}), 8);
}

TEST(runtime_dice, exploding) {
    Rolls r;
    rulec_dice one = {1, 6, RULEC_DICE_EXPLODING, 1}, best = {3, 4, RULEC_DICE_EXPLODING + 1, 0};
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 5), &one), 6);
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 6, 6, 2), &one), 15);
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6), &one), 61);
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 3, 4, 1, 2), &best), 5);
    ASSERT_ROLLED(&r, rulec_dice_roll_crit(SCRIPT(&r, 6, 1, 2), &one), 10);
    CU_ASSERT(rulec_dice_min(&one) == 2 && rulec_dice_max(&one) == 61);
    CU_ASSERT_EQUAL(rulec_dice_min(&(rulec_dice){2, 1, RULEC_DICE_EXPLODING, 0}), 20);
    CU_ASSERT_EQUAL(rulec_dice_max(&(rulec_dice){65535, 65535, RULEC_DICE_EXPLODING, 0}), 1000000);
    CU_ASSERT(rulec_dice_kind(&best) == RULEC_DICE_EXPLODING && rulec_dice_keep(&best) == 1);
}

TEST(runtime_dice, other_keeps_are_plain) {
    static const int16_t keeps[] = {INT16_MAX, INT16_MIN, -1, RULEC_DICE_EXPLODING + INT16_MIN};
    for (size_t i = 0; i < COUNT_OF(keeps); i++) {
        rulec_dice dice = {2, 6, keeps[i], 0};
        CU_ASSERT(rulec_dice_kind(&dice) == RULEC_DICE_PLAIN && rulec_dice_keep(&dice) == keeps[i]);
    }
    CU_ASSERT(rulec_dice_kind(NULL) == RULEC_DICE_PLAIN && rulec_dice_keep(NULL) == 0);
}

TEST(runtime_dice, fudge) {
    Rolls r;
    rulec_dice four = {4, 3, RULEC_DICE_FUDGE, 2}, worst = {3, 0, RULEC_DICE_FUDGE - 9, 0};
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, -1, 0, 1, -1), &four), 1);
    CU_ASSERT(rulec_dice_min(&four) == -2 && rulec_dice_max(&four) == 6);
    rulec_dice_clamp(&worst, &worst);
    CU_ASSERT(worst.faces == 3 && worst.keep == RULEC_DICE_FUDGE - 3);
    worst.keep = RULEC_DICE_FUDGE - 2;
    ASSERT_ROLLED(&r, rulec_dice_roll(SCRIPT(&r, 1, -1, 0), &worst), -1);
}

TEST(runtime_dice, bounds) {
    CU_ASSERT_EQUAL(rulec_dice_min(&(rulec_dice){2, 4, 0, -3}), -1);
    CU_ASSERT_EQUAL(rulec_dice_max(&(rulec_dice){2, 4, 0, -3}), 5);
    CU_ASSERT_EQUAL(rulec_dice_max(&(rulec_dice){4, 6, -3, 0}), 18);
    CU_ASSERT_EQUAL(rulec_dice_max(&(rulec_dice){65535, 65535, 0, 32767}), 1010000);
    CU_ASSERT_EQUAL(rulec_dice_max(&(rulec_dice){65535, 0, 32767, -32768}), -9900);
    CU_ASSERT_EQUAL(rulec_dice_roll(NULL, &(rulec_dice){65535, 6, -32768, 0}), 100);
    /* Without a generator every die shows 1. */
    CU_ASSERT_EQUAL(rulec_dice_roll(NULL, &(rulec_dice){1001, 6, 0, 0}), 1000);
    CU_ASSERT_EQUAL(rulec_dice_roll(NULL, &(rulec_dice){1, 0, 0, 0}), 1);
    CU_ASSERT_EQUAL(rulec_dice_roll(NULL, &(rulec_dice){1, 6, 0, 10001}), 10001);
    CU_ASSERT_EQUAL(rulec_dice_roll(NULL, &(rulec_dice){1, 6, 0, -10001}), -9999);
    int32_t most = INT32_MAX;
    CU_ASSERT_EQUAL(rulec_dice_roll(&(rulec_rng){.roll = fixed_roll, .context = &most},
                                    &(rulec_dice){1, 1001, 0, 0}),
                    1000);
    rulec_dice_clamp(NULL, NULL);
}

static void assert_attack(Rolls *r, rulec_rng *rng, rulec_d20 attack, rulec_d20_result result,
                          int32_t damage) {
    int32_t dealt = -1;
    ASSERT_ROLLED(r, rulec_d20_attack(rng, &attack, &dealt), result);
    CU_ASSERT_EQUAL(dealt, damage);
}

TEST(runtime_d20, misses_hits_and_crits) {
    Rolls r;
    rulec_d20 attack = {.bonus = 5, .armour = 13, .damage = {1, 6, 0, 1}, .modifier = 2};
    assert_attack(&r, SCRIPT(&r, 7), attack, RULEC_D20_MISS, 0);
    assert_attack(&r, SCRIPT(&r, 8, 4), attack, RULEC_D20_HIT, 7);
    assert_attack(&r, SCRIPT(&r, 19, 4), attack, RULEC_D20_HIT, 7);
    assert_attack(&r, SCRIPT(&r, 20, 4, 5), attack, RULEC_D20_CRIT, 12);
    attack.crit_on = 18;
    attack.armour = 30;
    assert_attack(&r, SCRIPT(&r, 17), attack, RULEC_D20_MISS, 0);
    assert_attack(&r, SCRIPT(&r, 18, 1, 1), attack, RULEC_D20_CRIT, 5);
    attack.crit_on = 1;
    attack.bonus = 40;
    assert_attack(&r, SCRIPT(&r, 1), attack, RULEC_D20_MISS, 0);
}

TEST(runtime_d20, advantage_and_disadvantage) {
    Rolls r;
    rulec_d20 attack = {.armour = 10, .mode = RULEC_D20_ADVANTAGE, .damage = {1, 8, 0, -2}};
    assert_attack(&r, SCRIPT(&r, 1, 12, 5), attack, RULEC_D20_HIT, 3);
    assert_attack(&r, SCRIPT(&r, 12, 1, 1), attack, RULEC_D20_HIT, 0);
    attack.mode = RULEC_D20_DISADVANTAGE;
    assert_attack(&r, SCRIPT(&r, 20, 9), attack, RULEC_D20_MISS, 0);
    assert_attack(&r, SCRIPT(&r, 10, 20, 8), attack, RULEC_D20_HIT, 6);
    ASSERT_ROLLED(&r, rulec_d20_attack(NO_ROLLS(&r), NULL, NULL), RULEC_D20_MISS);
}

TEST(runtime_d100, degrees_are_the_difference_of_the_tens) {
    static const struct {
        int32_t skill, roll, passes, degrees;
    } tests[] = {{45, 45, 1, 0},   {45, 46, 0, 0},   {45, 9, 1, 4}, {45, 71, 0, -3},
                 {45, 100, 0, -6}, {120, 100, 1, 2}, {-15, 1, 0, 0}};
    Rolls r;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        int32_t degrees = 99;
        ASSERT_ROLLED(&r, rulec_d100_test(SCRIPT(&r, tests[i].roll), tests[i].skill, &degrees),
                      tests[i].passes);
        CU_ASSERT_EQUAL(degrees, tests[i].degrees);
    }
    ASSERT_ROLLED(&r, rulec_d100_test(SCRIPT(&r, 5), 5, NULL), true);
}

TEST(runtime_roll_table, a_roll_beyond_the_table_takes_the_nearest_row) {
    static const int32_t highs[] = {10, 50, 99, 100};
    for (int32_t roll = -15; roll <= 125; roll++)
        CU_ASSERT_EQUAL(rulec_roll_find(highs, 4, roll),
                        (size_t)((roll > 10) + (roll > 50) + (roll > 99)));
    CU_ASSERT_EQUAL(rulec_roll_find(highs, 0, 70), 0);
    CU_ASSERT_EQUAL(rulec_roll_find(NULL, 4, 70), 0);
}
