/* Zombi's melee and aimed shots, as compiled from data/zombi. */
#include "tests/unit/rolls.h"
#include "zombi.h"

enum { PISTOL = 34, RIFLE = 36 };

static zombi_weapons_id weapon(int32_t item) {
    zombi_weapons_id id = 0;
    CU_ASSERT_TRUE(zombi_weapons_find(item, &id));
    return id;
}

TEST(game_zombi, melee_damage_of_each_weapon) {
    static const int32_t rows[][3] = {{0, 0, 4},  {34, 6, 7},  {35, 6, 7}, {36, 8, 8},
                                      {37, 6, 7}, {38, 10, 9}, {39, 8, 8}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        CU_ASSERT_EQUAL(zombi_weapons_get_melee_bonus(weapon(rows[i][0])), rows[i][1]);
        CU_ASSERT_EQUAL(zombi_melee_damage(20, 9, 70, weapon(rows[i][0])), rows[i][2]);
        CU_ASSERT_EQUAL(zombi_melee_damage(8, 9, 70, weapon(rows[i][0])), 0);
    }
}

TEST(game_zombi, the_push_follows_the_presses) {
    static const int32_t from_five[] = {4, 4, 5, 6, 6};
    for (int32_t presses = 0; presses < 5; presses++)
        CU_ASSERT_EQUAL(zombi_next_push(5, presses), from_five[presses]);
    CU_ASSERT_EQUAL(zombi_next_push(0, 0), 0);
    CU_ASSERT_EQUAL(zombi_next_push(28, 3), 28);
    CU_ASSERT(zombi_next_peak(0, 8, 9) == 0 && zombi_next_peak(0, 9, 9) == 9);
    CU_ASSERT_EQUAL(zombi_next_peak(20, 3, 9), 20);
}

TEST(game_zombi, timers) {
    int pushes = 0, exchanges = 0;
    for (int32_t tick = 0; tick <= 400; tick++) {
        pushes += zombi_push_is_due(tick);
        exchanges += zombi_exchange_is_due(tick);
    }
    CU_ASSERT(pushes == 40 && exchanges == 2);
    CU_ASSERT(!zombi_aiming_is_over(511) && zombi_aiming_is_over(512));
    /* 55 cells in 20 ticks are 137.5 a second. */
    CU_ASSERT_EQUAL(ZOMBI_TICKS_PER_SECOND, 50);
    CU_ASSERT(zombi_cursor_cell(0) == 2 && zombi_cursor_cell(20) == 57 &&
              zombi_cursor_cell(40) == 2);
}

TEST(game_zombi, the_threshold_wraps_twice) {
    CU_ASSERT_EQUAL(zombi_threshold(70, 80), 9);
    CU_ASSERT_EQUAL(zombi_threshold(200, 100), 22);
    CU_ASSERT_EQUAL(zombi_threshold(120, 120), 253);
}

TEST(game_zombi, the_enemy_strikes_on_one_byte_and_wounds_on_another) {
    static const int32_t losses[] = {3, 3, 4, 4, 5, 5, 6, 6};
    Rolls r;
    int hits = 0;
    for (int32_t byte = 0; byte < 256; byte++) {
        hits += zombi_enemy_hits(SCRIPT(&r, byte), 31);
        ASSERT_ALL_USED(&r);
        ASSERT_ROLLED(&r, zombi_enemy_loss(SCRIPT(&r, byte)), losses[byte % 8]);
    }
    CU_ASSERT_EQUAL(hits, 256 * 13 / 64);
}

TEST(game_zombi, either_gauge_at_zero_ends_the_fight) {
    CU_ASSERT(zombi_lowered(27, 9) == 18 && zombi_lowered(3, 9) == 0);
    CU_ASSERT(zombi_is_beaten(0, 5) && zombi_is_beaten(5, 0) && !zombi_is_beaten(1, 1));
}

TEST(game_zombi, aim_width) {
    CU_ASSERT_EQUAL(zombi_aim_width(80, weapon(PISTOL), false), 4);
    CU_ASSERT_EQUAL(zombi_aim_width(80, weapon(PISTOL), true), 6);
    CU_ASSERT_EQUAL(zombi_aim_width(80, weapon(RIFLE), false), 5);
    CU_ASSERT_EQUAL(zombi_aim_width(80, weapon(RIFLE), true), 7);
    CU_ASSERT_EQUAL(zombi_aim_width(81, weapon(PISTOL), false), 5);
    CU_ASSERT_EQUAL(zombi_aim_width(196, weapon(RIFLE), true), 1);
}

TEST(game_zombi, a_central_shot_wounds_and_any_other_kills) {
    for (int32_t cell = 2; cell <= 57; cell++) {
        bool central = cell >= 27 && cell <= 30;
        CU_ASSERT_EQUAL(zombi_shot_is_central(cell, 4), central);
        CU_ASSERT_EQUAL(zombi_shot_is_central(cell, 5), cell >= 26 && cell <= 31);
        CU_ASSERT_EQUAL(zombi_after_shot(31, cell, 4), central ? 19 : 0);
        CU_ASSERT_EQUAL(zombi_ticks_after_shot(cell, 4), central ? 96 : 0);
    }
}

TEST(game_zombi, enemies) {
    CU_ASSERT_EQUAL(zombi_enemies_get_hit_points(ZOMBI_ENEMIES_REFERENCE), 31);
    CU_ASSERT_EQUAL(zombi_enemies_get_strength(ZOMBI_ENEMIES_REFERENCE), 27);
    CU_ASSERT_EQUAL(zombi_enemies_get_strength(ZOMBI_ENEMIES_STRAGGLER), 27);
}

TEST(game_zombi, a_save_keeps_the_wounds_and_the_generator) {
    uint8_t save[RULEC_SAVE_SIZE(2)], wounds[2] = {19, 15}, loaded[2] = {0};
    rulec_rng rng, other = {0};
    rulec_rng_seed(&rng, 3);
    size_t size = rulec_save(save, sizeof save, ZOMBI_ENEMIES_FINGERPRINT, &rng, wounds, 2);
    CU_ASSERT_EQUAL(rulec_load(save, size, ZOMBI_ENEMIES_FINGERPRINT, &other, loaded, 2),
                    RULEC_LOAD_OK);
    CU_ASSERT(loaded[0] == 19 && loaded[1] == 15);
    for (int i = 0; i < 20; i++)
        CU_ASSERT_EQUAL(zombi_enemy_loss(&other), zombi_enemy_loss(&rng));
}
