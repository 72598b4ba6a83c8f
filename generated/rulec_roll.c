#include "rulec_roll.h"

static rulec_d20_result roll_to_hit(rulec_rng *rng, const rulec_d20 *attack) {
    int32_t natural = rulec_rng_range(rng, 1, 20);
    if (attack->mode == RULEC_D20_ADVANTAGE || attack->mode == RULEC_D20_DISADVANTAGE) {
        int32_t other = rulec_rng_range(rng, 1, 20);
        if ((other > natural) == (attack->mode == RULEC_D20_ADVANTAGE))
            natural = other;
    }
    if (natural == 1)
        return RULEC_D20_MISS;
    if (natural >= (attack->crit_on ? attack->crit_on : 20))
        return RULEC_D20_CRIT;
    return natural + attack->bonus >= attack->armour ? RULEC_D20_HIT : RULEC_D20_MISS;
}

rulec_d20_result rulec_d20_attack(rulec_rng *rng, const rulec_d20 *attack, int32_t *damage) {
    rulec_d20_result result = attack ? roll_to_hit(rng, attack) : RULEC_D20_MISS;
    int32_t total = 0;
    if (result == RULEC_D20_HIT)
        total = rulec_dice_roll(rng, &attack->damage) + attack->modifier;
    else if (result == RULEC_D20_CRIT)
        total = rulec_dice_roll_crit(rng, &attack->damage) + attack->modifier;
    if (damage)
        *damage = total < 0 ? 0 : total;
    return result;
}

bool rulec_d100_test(rulec_rng *rng, int32_t skill, int32_t *degrees) {
    int32_t roll = rulec_rng_range(rng, 1, 100);
    if (degrees)
        *degrees = (skill < 0 ? 0 : skill / 10) - roll / 10;
    return roll <= skill;
}

size_t rulec_roll_find(const int32_t *highs, size_t count, int32_t roll) {
    size_t first = 0, last = highs && count ? count - 1 : 0;
    while (first < last) {
        size_t middle = first + (last - first) / 2;
        if (roll > highs[middle])
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}
