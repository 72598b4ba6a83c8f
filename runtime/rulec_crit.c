#include "rulec_crit.h"

/* What the effects in play add up to. */
typedef struct tally {
    int32_t count;
    unsigned does, chance, multiplier;
} tally;

static unsigned larger(unsigned a, unsigned b) {
    return a > b ? a : b;
}

static void add_effect(tally *sum, const rulec_crit_effect *effect, uint8_t side,
                       uint32_t situation) {
    /* A mask instead of branches, which a processor would guess wrong half the time. */
    bool applies = (effect->side == side) & (!effect->on | ((effect->on & situation) != 0));
    unsigned mask = 0U - applies;
    sum->count += applies * effect->modifier;
    sum->does |= effect->does & mask;
    sum->chance = larger(sum->chance, effect->chance & mask);
    sum->multiplier = larger(sum->multiplier, effect->multiplier & mask);
}

static bool passes(rulec_rng *rng, const rulec_ratio *chance) {
    if (!chance->numerator)
        return false;
    return chance->numerator >= chance->denominator ||
           rulec_rng_range(rng, 1, chance->denominator) <= chance->numerator;
}

/* On a crit, `sum` holds its multiplier. */
static bool resolve(rulec_rng *rng, const rulec_crit_rules *rules, const rulec_crit *crit,
                    tally *sum) {
    const rulec_crit_held *held = crit->held;
    for (unsigned left = held && rules->effects ? crit->held_count : 0; left; left--, held++)
        if (held->effect < rules->effect_count)
            add_effect(sum, &rules->effects[held->effect], held->side, crit->situation);
    if ((sum->does & RULEC_CRIT_PREVENTS) || (crit->prevents && crit->prevents(crit->context)))
        return false;

    const rulec_ratio *chance = NULL;
    if (crit->own_chance.denominator)
        chance = &crit->own_chance;
    else if (sum->chance || sum->does || (crit->forces && crit->forces(crit->context)))
        chance = &rules->ratios[sum->chance]; /* forced, it is the 1/1 */
    else if (crit->modifier)
        sum->count += crit->modifier(crit->context);

    int32_t stage = sum->count + crit->count - rules->first_count;
    stage = stage < 0 ? 0 : stage;
    stage = stage < rules->rate_count ? stage : rules->rate_count - 1;
    const rulec_crit_rate *rate = &rules->rates[stage];
    sum->multiplier = sum->multiplier ? sum->multiplier : rate->multiplier;
    return passes(rng, chance ? chance : &rules->ratios[rate->chance]);
}

bool rulec_crit_roll(rulec_rng *rng, const rulec_crit_rules *rules, const rulec_crit *crit,
                     rulec_ratio *multiplier) {
    tally sum;
    if (!rules || !rules->ratios || !rules->rates || !rules->rate_count)
        return false;
    sum.count = 0;
    sum.does = sum.chance = sum.multiplier = 0;
    bool is_crit = crit && resolve(rng, rules, crit, &sum);
    if (multiplier) {
        const rulec_ratio *found = &rules->ratios[sum.multiplier * is_crit];
        multiplier->numerator = found->numerator;
        multiplier->denominator = found->denominator;
    }
    return is_crit;
}
