/* The runtime's damage arithmetic and staged crits. */
#define RULEC_KEEP_LOOPS
#include "runtime/rulec_crit_engine.h"
#include "tests/unit/rolls.h"

TEST(runtime_damage, each_step_rounds_down) {
    CU_ASSERT_EQUAL(rulec_damage_scale(7, (const rulec_ratio[]){{3, 2}, {1, 2}}, 2), 5);
    CU_ASSERT_EQUAL(rulec_damage_scale(7, (const rulec_ratio[]){{1, 2}, {3, 2}}, 2), 4);
    CU_ASSERT_EQUAL(rulec_damage_scale(7, (const rulec_ratio[]){{5, 0}, {2, 1}}, 2), 14);
    CU_ASSERT_EQUAL(rulec_damage_scale(7, NULL, 2), 7);
    CU_ASSERT_EQUAL(rulec_damage_scale(-7, &(rulec_ratio){2, 1}, 1), 0);
}

TEST(runtime_damage, scaling_agrees_with_wide_arithmetic_and_never_wraps) {
    static const int32_t amounts[] = {0,          1,          32767,      32768,    65536,
                                      1073741824, 1288490189, 2000000000, INT32_MAX};
    static const uint16_t terms[] = {0, 1, 2, 3, 5, 100, 32768, 65534, 65535};
    for (size_t a = 0; a < COUNT_OF(amounts); a++)
        for (size_t n = 0; n < COUNT_OF(terms); n++)
            for (size_t d = 1; d < COUNT_OF(terms); d++) {
                int64_t exact = (int64_t)amounts[a] * terms[n] / terms[d];
                CU_ASSERT_EQUAL(
                    rulec_damage_scale(amounts[a], &(rulec_ratio){terms[n], terms[d]}, 1),
                    exact > INT32_MAX ? INT32_MAX : exact);
            }
}

TEST(runtime_damage, reduction_stops_at_the_minimum) {
    CU_ASSERT_EQUAL(rulec_damage_reduce(9, 4, 1), 5);
    CU_ASSERT_EQUAL(rulec_damage_reduce(3, 4, 1), 1);
    CU_ASSERT_EQUAL(rulec_damage_reduce(3, -4, 1), 7);
    CU_ASSERT_EQUAL(rulec_damage_reduce(INT32_MAX, INT32_MIN, 0), INT32_MAX);
    CU_ASSERT_EQUAL(rulec_damage_reduce(INT32_MIN, INT32_MAX, 2), 2);
}

enum { KEEN, DULL, SURE, GUARD, COIN, NEVER, HEAVY, HEAVIER, KEEN_AT_NIGHT };

static const rulec_ratio ratios[] = {{1, 1}, {0, 1}, {1, 4},  {1, 2}, {1, 1},
                                     {2, 1}, {5, 2}, {11, 4}, {3, 1}};
static const rulec_crit_rate rates[] = {{1, 5}, {2, 5}, {4, 8}};
static const rulec_crit_effect effects[] = {
    [KEEN] = {.modifier = 1},
    [DULL] = {.modifier = -1},
    [SURE] = {.does = RULEC_CRIT_FORCES},
    [GUARD] = {.does = RULEC_CRIT_PREVENTS, .side = 1},
    [COIN] = {.chance = 3},
    [NEVER] = {.chance = 1},
    [HEAVY] = {.multiplier = 6},
    [HEAVIER] = {.multiplier = 7},
    [KEEN_AT_NIGHT] = {.modifier = 1, .on = RULEC_FLAG(31)},
};
static const rulec_crit_rules rules = {ratios, rates, effects, COUNT_OF(rates), COUNT_OF(effects),
                                       -1};

#define HAS(effect) RULEC_FLAG(effect)

/* The multiplier in hundredths: 100 without a crit. */
static int32_t crit(rulec_rng *rng, rulec_crit attack) {
    rulec_ratio multiplier = {0, 0};
    bool is_crit = rulec_crit_roll(rng, &rules, &attack, &multiplier);
    int32_t hundredths = rulec_damage_scale(100, &multiplier, 1);
    CU_ASSERT_EQUAL(is_crit, hundredths != 100);
    return hundredths;
}

TEST(runtime_crit, the_count_picks_the_nearest_rate) {
    Rolls r;
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), (rulec_crit){.count = INT16_MIN}), 100);
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 1), (rulec_crit){.count = 0}), 200);
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 2), (rulec_crit){.count = 0}), 100);
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), (rulec_crit){.count = INT16_MAX}), 300);
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), (rulec_crit){.held = {HAS(KEEN)}}), 300);
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 4), (rulec_crit){.held = {HAS(KEEN) | HAS(DULL)}}), 100);
}

TEST(runtime_crit, an_effect_needs_its_side_and_its_circumstance) {
    Rolls r;
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 1), (rulec_crit){.held = {HAS(GUARD) | HAS(31)}}), 200);
    rulec_crit night = {.held = {HAS(KEEN_AT_NIGHT)}, .situation = RULEC_FLAG(30)};
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 2), night), 100);
    night.situation |= RULEC_FLAG(31);
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), night), 300);
}

TEST(runtime_crit, prevention_then_the_own_rule_then_forcing) {
    Rolls r;
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), (rulec_crit){.held = {HAS(SURE)}}), 200);
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), (rulec_crit){.held = {HAS(SURE), HAS(GUARD)}}), 100);
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), (rulec_crit){.held = {HAS(SURE) | HAS(NEVER)}}), 100);
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 1), (rulec_crit){.held = {HAS(COIN) | HAS(NEVER)}}), 200);
    rulec_crit yes = {.held = {HAS(NEVER)}, .own_chance = {1, 1}};
    ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), yes), 200);
}

TEST(runtime_crit, the_largest_multiplier_wins) {
    Rolls r;
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 1), (rulec_crit){.held = {HAS(HEAVY)}}), 250);
    ASSERT_ROLLED(&r, crit(SCRIPT(&r, 1), (rulec_crit){.held = {HAS(HEAVIER) | HAS(HEAVY)}}), 275);
}

typedef struct Hooks {
    bool prevents, forces;
    int16_t modifier;
    int calls;
} Hooks;

static Hooks *called(void *context) {
    ((Hooks *)context)->calls++;
    return context;
}

static bool prevents(void *context) {
    return called(context)->prevents;
}

static bool forces(void *context) {
    return called(context)->forces;
}

static int16_t modifier(void *context) {
    return called(context)->modifier;
}

TEST(runtime_crit, hooks_are_asked_in_order_until_one_decides) {
    static const struct {
        Hooks hooks;
        rulec_ratio own_chance;
        int32_t hundredths, calls;
    } tests[] = {{{true, true, 1, 0}, {1, 1}, 100, 1},
                 {{false, true, 1, 0}, {0, 1}, 100, 1},
                 {{false, true, 1, 0}, {0, 0}, 200, 2},
                 {{false, false, 1, 0}, {0, 0}, 300, 3},
                 {{false, false, -1, 0}, {0, 0}, 100, 3}};
    Rolls r;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        Hooks hooks = tests[i].hooks;
        rulec_crit attack = {.own_chance = tests[i].own_chance,
                             .prevents = prevents,
                             .forces = forces,
                             .modifier = modifier,
                             .context = &hooks};
        ASSERT_ROLLED(&r, crit(NO_ROLLS(&r), attack), tests[i].hundredths);
        CU_ASSERT_EQUAL(hooks.calls, tests[i].calls);
    }
}

TEST(runtime_crit, no_hook_is_asked_what_an_effect_has_decided) {
    Hooks hooks = {false, false, 1, 0};
    rulec_crit attack = {
        .held = {UINT32_MAX}, .forces = forces, .modifier = modifier, .context = &hooks};
    rulec_crit_roll(NULL, &rules, &attack, NULL);
    CU_ASSERT_EQUAL(hooks.calls, 0);
}

TEST(runtime_crit, the_last_of_32_effects_counts) {
    static const rulec_crit_effect many[RULEC_FLAGS_MAX] = {[31] = {.does = RULEC_CRIT_FORCES}};
    const rulec_crit_rules full = {ratios, rates, many, COUNT_OF(rates), COUNT_OF(many), 0};
    CU_ASSERT_FALSE(rulec_crit_roll(NULL, &full, &(rulec_crit){.held = {HAS(30)}}, NULL));
    CU_ASSERT_TRUE(rulec_crit_roll(NULL, &full, &(rulec_crit){.held = {HAS(31)}}, NULL));
}

TEST(runtime_crit, missing_arguments_give_no_crit) {
    const rulec_crit sure = {.count = 9, .held = {0, HAS(GUARD)}};
    CU_ASSERT_FALSE(rulec_crit_roll(NULL, &rules, NULL, NULL));
    CU_ASSERT_FALSE(rulec_crit_roll(NULL, NULL, &sure, NULL));
    const rulec_crit_rules partial[] = {{NULL, rates, NULL, 3, 9, 0},
                                        {ratios, NULL, NULL, 3, 9, 0},
                                        {ratios, rates, NULL, 0, 9, 0},
                                        {ratios, rates, NULL, 3, 9, 0},
                                        {ratios, rates, effects, 3, 33, 0}};
    for (size_t i = 0; i < COUNT_OF(partial); i++)
        CU_ASSERT_EQUAL(rulec_crit_roll(NULL, &partial[i], &sure, NULL), i >= 3);
}
