/* A seeded D&D fight. One side attacks through the `attack` formula, the other through the
   runtime's d20 model, which also says whether it was a crit. */
#include <stdio.h>

#include "dnd5e.h"
#include "rulec_damage.h"
#include "rulec_roll.h"

int main(void) {
    enum { KNIGHT_AC = 17, OGRE_AC = 12 };
    static const rulec_d20 club = {6, KNIGHT_AC, 20, RULEC_D20_NORMAL, {2, 8, 0, 0}, 4};
    static const char *const results[] = {"misses", "hits", "scores a crit"};
    const rulec_dice *sword = dnd5e_equipment_get_damage_damage_dice(DND5E_EQUIPMENT_GREATSWORD);
    int32_t knight = 44, ogre = 59;
    rulec_rng rng;
    rulec_rng_seed(&rng, 1);
    for (int round = 1; knight && ogre; round++) {
        dnd5e_roll_mode mode = round == 1 ? DND5E_ROLL_MODE_ADVANTAGE : DND5E_ROLL_MODE_NORMAL;
        int32_t damage = dnd5e_attack(&rng, 5, OGRE_AC, 19, mode, sword, 3);
        ogre = rulec_damage_reduce(ogre, damage, 0);
        printf("Round %d\n  The knight deals %d; the ogre has %d hit points\n", round, (int)damage,
               (int)ogre);
        if (!ogre)
            break;
        rulec_d20_result result = rulec_d20_attack(&rng, &club, &damage);
        knight = rulec_damage_reduce(knight, damage, 0);
        printf("  The ogre %s and deals %d; the knight has %d\n", results[result], (int)damage,
               (int)knight);
    }
    printf("The %s falls.\n", knight ? "ogre" : "knight");
    return 0;
}
