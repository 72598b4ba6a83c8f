/* A seeded Zombi fight: one aimed shot, then melee, with a save and a load on the way. */
#include <stdio.h>

#include "zombi.h"

enum { HIT_POINTS, STRENGTH, GAUGES };

static rulec_rng rng;
static uint8_t enemy[GAUGES];
static uint8_t f = 70, h = 80;

static void shoot(zombi_weapons_id weapon, int32_t tick) {
    int32_t cell = zombi_cursor_cell(tick), width = zombi_aim_width(h, weapon, false);
    enemy[HIT_POINTS] = (uint8_t)zombi_after_shot(enemy[HIT_POINTS], cell, width);
    enemy[STRENGTH] = (uint8_t)zombi_after_shot(enemy[STRENGTH], cell, width);
    printf("A %s shot at cell %d leaves %d hit points and %d strength; wait %d ticks\n",
           zombi_weapons_get_name(weapon), (int)cell, enemy[HIT_POINTS], enemy[STRENGTH],
           (int)zombi_ticks_after_shot(cell, width));
}

/* Push, peak and timer begin at rest. False when the fight is over. */
static bool exchange(zombi_weapons_id weapon) {
    int32_t push = 0, peak = 0;
    for (int32_t tick = 1;; tick++) {
        if (zombi_push_is_due(tick)) {
            push = zombi_next_push(push, rulec_rng_range(&rng, 1, 7)); /* the player's presses */
            peak = zombi_next_peak(peak, push, zombi_threshold(f, h));
        }
        if (zombi_exchange_is_due(tick))
            break;
    }
    int32_t threshold = zombi_threshold(f, h);
    int32_t loss = zombi_enemy_hits(&rng, enemy[HIT_POINTS]) ? zombi_enemy_loss(&rng) : 0;
    f = (uint8_t)zombi_lowered(f, loss);
    h = (uint8_t)zombi_lowered(h, loss);
    int32_t damage = zombi_is_beaten(f, h) ? 0 : zombi_melee_damage(peak, threshold, f, weapon);
    enemy[HIT_POINTS] = (uint8_t)zombi_lowered(enemy[HIT_POINTS], damage);
    enemy[STRENGTH] = (uint8_t)zombi_lowered(enemy[STRENGTH], damage);
    printf("Peak %d of %d: lost %d (F %d, H %d), dealt %d (%d hit points, %d strength)\n",
           (int)peak, (int)threshold, (int)loss, f, h, (int)damage, enemy[HIT_POINTS],
           enemy[STRENGTH]);
    return !zombi_is_beaten(f, h) && !zombi_is_beaten(enemy[HIT_POINTS], enemy[STRENGTH]);
}

int main(void) {
    uint8_t save[RULEC_SAVE_SIZE(GAUGES)];
    zombi_weapons_id pistol, knife;
    if (!zombi_weapons_find(34, &pistol) || !zombi_weapons_find(37, &knife))
        return 1;
    rulec_rng_seed(&rng, 1);
    enemy[HIT_POINTS] = zombi_enemies_get_hit_points(ZOMBI_ENEMIES_REFERENCE);
    enemy[STRENGTH] = zombi_enemies_get_strength(ZOMBI_ENEMIES_REFERENCE);
    shoot(pistol, 10);

    size_t size = rulec_save(save, sizeof save, ZOMBI_ENEMIES_FINGERPRINT, &rng, enemy, GAUGES);
    rulec_rng_seed(&rng, 0);
    enemy[HIT_POINTS] = enemy[STRENGTH] = 0;
    if (rulec_load(save, size, ZOMBI_ENEMIES_FINGERPRINT, &rng, enemy, GAUGES) != RULEC_LOAD_OK)
        return 1;
    printf("Saved and loaded %d bytes\n", (int)size);

    while (exchange(knife))
        continue;
    printf("The %s falls.\n", zombi_is_beaten(f, h) ? "survivor" : "zombie");
    return 0;
}
