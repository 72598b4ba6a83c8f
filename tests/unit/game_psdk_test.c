/* Pokémon SDK's crits, damage and ailments, as compiled from data/psdk. */
#include "psdk.h"
#include "tests/unit/rolls.h"

#define HAS(effect) RULEC_FLAG(PSDK_CRIT_EFFECTS_##effect)
#define HELD(effect, side) [PSDK_HOLDER_##side] = HAS(effect)
#define WHEN(name) RULEC_FLAG(PSDK_SITUATION_##name)

enum { NEVER = 0, ALWAYS = 1 };

/* Asserts that a crit comes one time in `odds`: on a roll of 1, and on no other. */
static void assert_one_in(int32_t odds, const rulec_crit *crit) {
    Rolls r;
    if (odds <= ALWAYS) {
        ASSERT_ROLLED(&r, psdk_crit_effects_roll(NO_ROLLS(&r), crit, NULL), odds == ALWAYS);
        return;
    }
    for (int32_t roll = 1; roll <= odds; roll++)
        ASSERT_ROLLED(&r, psdk_crit_effects_roll(SCRIPT(&r, roll), crit, NULL), roll == 1);
    psdk_crit_effects_roll(SCRIPT(&r, odds + 1), crit, NULL);
    CU_ASSERT_EQUAL(r.script.status, RULEC_SCRIPT_MISFIT);
}

#define ASSERT_ONE_IN(odds, rate, when, ...)                                                       \
    assert_one_in(odds, &(rulec_crit){.count = (rate), .situation = (when), .held = {__VA_ARGS__}})

TEST(game_psdk, the_rate_table) {
    static const int32_t one_in[] = {NEVER, NEVER, 16, 8, 2, ALWAYS, ALWAYS};
    for (int16_t count = -1; count <= 5; count++)
        assert_one_in(one_in[count + 1], &(rulec_crit){.count = count});
    CU_ASSERT_EQUAL(psdk_moves_get_movecriticalRate(PSDK_MOVES_TACKLE), 1);
    CU_ASSERT_EQUAL(psdk_moves_get_movecriticalRate(PSDK_MOVES_SLASH), 2);
    CU_ASSERT_EQUAL(psdk_moves_get_movecriticalRate(PSDK_MOVES_STONE_EDGE), 2);
}

TEST(game_psdk, modifiers_add_to_the_count) {
    ASSERT_ONE_IN(2, 1, 0, HELD(FOCUS_ENERGY, ATTACKER));
    ASSERT_ONE_IN(2, 1, 0, HELD(LANSAT_BERRY, ATTACKER));
    ASSERT_ONE_IN(8, 1, 0, HELD(SUPER_LUCK, ATTACKER));
    ASSERT_ONE_IN(8, 1, 0, HELD(RAZOR_CLAW, ATTACKER));
    ASSERT_ONE_IN(16, 0, 0, HELD(SCOPE_LENS, ATTACKER));
    ASSERT_ONE_IN(ALWAYS, 1, 0, HELD(FOCUS_ENERGY, ATTACKER) | HAS(SCOPE_LENS));
}

TEST(game_psdk, merciless_forces_on_the_poisoned) {
    ASSERT_ONE_IN(16, 1, WHEN(RAIN), HELD(MERCILESS, ATTACKER));
    ASSERT_ONE_IN(ALWAYS, 0, WHEN(TARGET_POISONED), HELD(MERCILESS, ATTACKER));
    ASSERT_ONE_IN(ALWAYS, 0, WHEN(TARGET_BADLY_POISONED), HELD(MERCILESS, ATTACKER));
}

TEST(game_psdk, prevention_wins) {
    const uint32_t poisoned = WHEN(TARGET_POISONED);
    ASSERT_ONE_IN(NEVER, 4, 0, HELD(BATTLE_ARMOR, TARGET));
    ASSERT_ONE_IN(NEVER, 1, poisoned, HELD(MERCILESS, ATTACKER), HELD(SHELL_ARMOR, TARGET));
    ASSERT_ONE_IN(NEVER, 1, poisoned, HELD(ALWAYS_ON_POISONED, OWN_MOVE),
                  HELD(LUCKY_CHANT, TARGET_SIDE));
}

TEST(game_psdk, an_effect_on_the_wrong_side_does_nothing) {
    ASSERT_ONE_IN(16, 1, WHEN(TARGET_POISONED), HELD(BATTLE_ARMOR, ATTACKER) | HAS(LUCKY_CHANT),
                  HELD(MERCILESS, TARGET) | HAS(FOCUS_ENERGY));
}

TEST(game_psdk, a_moves_own_rule) {
    ASSERT_ONE_IN(ALWAYS, 1, WHEN(TARGET_POISONED), HELD(ALWAYS_ON_POISONED, OWN_MOVE));
    ASSERT_ONE_IN(16, 1, 0, HELD(ALWAYS_ON_POISONED, OWN_MOVE));
    ASSERT_ONE_IN(2, 4, WHEN(RAIN), HELD(HALF_IN_RAIN, OWN_MOVE));
    ASSERT_ONE_IN(8, 2, 0, HELD(HALF_IN_RAIN, OWN_MOVE));
    assert_one_in(NEVER, &(rulec_crit){.count = 4, .own_chance = {0, 1}});
}

static int16_t minus_two(void *context) {
    (void)context;
    return -2;
}

TEST(game_psdk, a_hook_may_lower_the_count) {
    assert_one_in(8, &(rulec_crit){.count = 4, .modifier = minus_two});
}

/* Level 50, power 70, attack 120 and defence 80, through the runtime. */
static int32_t damage(int16_t count, psdk_crit_effects_id effect, uint16_t r) {
    rulec_ratio steps[] = {{0, 0}, {r, 100}};
    rulec_crit crit = {.count = count, .held = {[PSDK_HOLDER_ATTACKER] = RULEC_FLAG(effect)}};
    psdk_crit_effects_roll(NULL, &crit, steps);
    return rulec_damage_scale(psdk_base_damage(50, 70, 120, 80), steps, COUNT_OF(steps));
}

TEST(game_psdk, damage_through_the_runtime) {
    CU_ASSERT_EQUAL(damage(0, PSDK_CRIT_EFFECTS_SNIPER, 85), 40);
    CU_ASSERT_EQUAL(damage(0, PSDK_CRIT_EFFECTS_SNIPER, 100), 48);
    CU_ASSERT_EQUAL(damage(4, PSDK_CRIT_EFFECTS_SCOPE_LENS, 100), 72);
    CU_ASSERT_EQUAL(damage(4, PSDK_CRIT_EFFECTS_SNIPER, 100), 108);
    int32_t dealt =
        rulec_damage_scale(damage(4, PSDK_CRIT_EFFECTS_SCOPE_LENS, 85), &(rulec_ratio){3, 2}, 1);
    dealt = psdk_types_scale(dealt, PSDK_TYPES_FIRE, PSDK_TYPES_GRASS);
    CU_ASSERT_EQUAL(dealt, 182);
    CU_ASSERT_EQUAL(psdk_types_scale(dealt, PSDK_TYPES_FIRE, PSDK_TYPES_WATER), 91);
}

TEST(game_psdk, a_factor_absent_from_the_chart_is_one) {
    CU_ASSERT_EQUAL(psdk_types_scale(91, PSDK_TYPES_FIRE, PSDK_TYPES_NORMAL), 91);
    CU_ASSERT_EQUAL(psdk_types_scale(91, psdk_types_count, PSDK_TYPES_GRASS), 91);
    CU_ASSERT_EQUAL(psdk_types_scale(91, PSDK_TYPES_FIRE, psdk_types_count), 91);
    CU_ASSERT_EQUAL(psdk_types_scale(2000000000, PSDK_TYPES_FIRE, PSDK_TYPES_GRASS), INT32_MAX);
}

TEST(game_psdk, damage_as_one_formula) {
    Rolls r;
    CU_ASSERT_EQUAL(psdk_damage(50, 70, 120, 80, 100, 85, false, 100, 100), 40);
    CU_ASSERT_EQUAL(psdk_damage(50, 70, 120, 80, 100, 100, false, 100, 100), 48);
    CU_ASSERT_EQUAL(psdk_damage(50, 70, 120, 80, 150, 100, false, 100, 100), 72);
    CU_ASSERT_EQUAL(psdk_damage(50, 70, 120, 80, 225, 100, false, 100, 100), 108);
    CU_ASSERT_EQUAL(psdk_damage(50, 70, 120, 80, 150, 85, true, 200, 50), 91);
    ASSERT_ROLLED(&r, psdk_damage_roll(SCRIPT(&r, 85)), 85);
    ASSERT_ROLLED(&r, psdk_damage_roll(SCRIPT(&r, 100)), 100);
}

static void assert_ticks(psdk_ailments_id ailment, int32_t max_hp, const int32_t lost[3]) {
    Rolls r;
    psdk_ailments_held states = {0};
    psdk_ailments_add(&states, ailment, 2, NULL);
    CU_ASSERT_EQUAL(psdk_ailments_stacks(&states, ailment), 1);
    for (int turn = 0; turn < 3; turn++) {
        rulec_round round = {.health = max_hp};
        ASSERT_ROLLED(&r, psdk_ailments_end_round(NO_ROLLS(&r), &states, &round, NULL, max_hp),
                      true);
        CU_ASSERT_EQUAL(max_hp - round.health, lost[turn]);
    }
}

TEST(game_psdk, ailments_take_a_share_of_max_hp_and_at_least_one) {
    assert_ticks(PSDK_AILMENTS_POISON, 100, (const int32_t[]){12, 12, 12});
    assert_ticks(PSDK_AILMENTS_BAD_POISON, 100, (const int32_t[]){6, 12, 18});
    assert_ticks(PSDK_AILMENTS_BURN, 100, (const int32_t[]){6, 6, 6});
    assert_ticks(PSDK_AILMENTS_POISON, 7, (const int32_t[]){1, 1, 1});
    assert_ticks(PSDK_AILMENTS_BAD_POISON, 12, (const int32_t[]){1, 1, 2});
    assert_ticks(PSDK_AILMENTS_BURN, 9, (const int32_t[]){1, 1, 1});
}
