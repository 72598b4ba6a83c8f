/* D&D's d20 attack, as compiled from data/dnd5e. */
#include "dnd5e.h"
#include "rulec_roll.h"
#include "tests/unit/rolls.h"

#define MODE(name) DND5E_ROLL_MODE_##name

static const rulec_dice d6 = {1, 6, 0, 0}, d8 = {1, 8, 0, 0}, d6_plus_2 = {1, 6, 0, 2};

TEST(game_dnd5e, misses_hits_and_crits) {
    Rolls r;
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 1), 40, 0, 2, MODE(NORMAL), &d6, 3), 0);
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 7), 5, 13, 20, MODE(NORMAL), &d6, 3), 0);
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 8, 4), 5, 13, 20, MODE(NORMAL), &d6, 3), 7);
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 20, 4, 5), 5, 30, 20, MODE(NORMAL), &d6, 3), 12);
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 18, 4, 5), 5, 13, 18, MODE(NORMAL), &d6_plus_2, 3),
                  14);
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 8, 1), 5, 13, 20, MODE(NORMAL), &d8, -2), 0);
}

TEST(game_dnd5e, the_house_rule_floors_the_two_parts_apart) {
    Rolls r;
    ASSERT_ROLLED(&r, dnd5e_attack(SCRIPT(&r, 20, 1, 5), 5, 13, 20, MODE(NORMAL), &d8, -2), 4);
    ASSERT_ROLLED(&r, dnd5e_house_attack(SCRIPT(&r, 20, 1, 5), 5, 13, 20, MODE(NORMAL), &d8, -2),
                  5);
}

TEST(game_dnd5e, hit_and_crit_chances_come_out_of_every_pair_of_dice) {
    static const struct {
        int32_t ac, crit_on;
        dnd5e_roll_mode mode;
        int hits, crits; /* in 400 */
    } rows[] = {{13, 20, MODE(NORMAL), 260, 20},     {13, 20, MODE(ADVANTAGE), 351, 39},
                {13, 18, MODE(ADVANTAGE), 351, 111}, {13, 18, MODE(DISADVANTAGE), 169, 9},
                {15, 20, MODE(NORMAL), 220, 20},     {15, 19, MODE(ADVANTAGE), 319, 76},
                {30, 20, MODE(NORMAL), 20, 20}};
    Rolls r;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        int hits = 0, crits = 0;
        for (int32_t pair = 0; pair < 400; pair++) {
            const int32_t dice[] = {pair / 20 + 1, pair % 20 + 1};
            script_rolls(&r, dice, rows[i].mode == MODE(NORMAL) ? 1 : 2);
            int result = dnd5e_attack_roll(&r.rng, 5, rows[i].ac, rows[i].crit_on, rows[i].mode);
            ASSERT_ALL_USED(&r);
            hits += result > 0;
            crits += result == 2;
        }
        CU_ASSERT(hits == rows[i].hits && crits == rows[i].crits);
    }
}

TEST(game_dnd5e, the_formula_and_the_runtimes_model_agree) {
    rulec_rng inputs, a, b;
    int differences = 0;
    rulec_rng_seed(&inputs, 1);
    rulec_rng_seed(&a, 2);
    b = a;
    for (int i = 0; i < 20000; i++) {
        rulec_d20 attack = {.damage = {3, 6, (int16_t)(i % 3 - 1), (int16_t)(i % 5 - 2)}};
        attack.bonus = (int16_t)rulec_rng_range(&inputs, -20, 40);
        attack.armour = (int16_t)rulec_rng_range(&inputs, 0, 50);
        attack.crit_on = (uint8_t)rulec_rng_range(&inputs, 2, 20);
        attack.mode = (uint8_t)rulec_rng_range(&inputs, 0, 2);
        attack.modifier = (int16_t)rulec_rng_range(&inputs, -50, 100);
        int32_t damage;
        rulec_d20_attack(&a, &attack, &damage);
        differences += damage != dnd5e_attack(&b, attack.bonus, attack.armour, attack.crit_on,
                                              attack.mode, &attack.damage, attack.modifier);
    }
    CU_ASSERT_EQUAL(differences, 0);
}

static int32_t rogue(rulec_rng *rng) {
    return dnd5e_sneak_round(rng, 5, 13, MODE(ADVANTAGE), &d6, 5, &(rulec_dice){4, 6, 0, 0});
}

TEST(game_dnd5e, the_sneak_dice_go_on_an_early_crit_else_on_the_third_hit) {
    Rolls r;
    /* Three pairs of d20, the weapon's dice for each hit, then the sneak dice. */
    ASSERT_ROLLED(&r, rogue(SCRIPT(&r, 9, 1, 9, 1, 2, 3, 1, 2)), 6 + 7);
    ASSERT_ROLLED(&r, rogue(SCRIPT(&r, 9, 1, 2, 1, 2, 9, 1, 2, 3, 3, 3, 3)), 6 + 2 + 12);
    ASSERT_ROLLED(&r, rogue(SCRIPT(&r, 2, 1, 1, 20, 2, 3, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1)), 8 + 8);
    ASSERT_ROLLED(&r, rogue(SCRIPT(&r, 2, 1, 1, 2, 20, 3, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1)), 3 + 8);
}
