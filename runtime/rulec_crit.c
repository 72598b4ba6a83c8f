#include "rulec_crit.h"

/* What the effects in play add up to. */
typedef struct tally {
    int32_t count;
    const rulec_ratio *chance, *multiplier; /* NULL when no effect gives one */
    bool forced;
} tally;

static bool is_larger(const rulec_ratio *a, const rulec_ratio *b) {
    return (uint32_t)a->numerator * b->denominator > (uint32_t)b->numerator * a->denominator;
}

/* False when an effect prevents the crit. */
static bool add_effects(tally *sum, const rulec_crit_rules *rules, const rulec_crit *crit) {
    if (!crit->held || !rules->effects)
        return true;
    for (unsigned i = 0; i < crit->held_count; i++) {
        if (crit->held[i].effect >= rules->effect_count)
            continue;
        const rulec_crit_effect *effect = &rules->effects[crit->held[i].effect];
        if (effect->side != crit->held[i].side || (effect->on && !(effect->on & crit->situation)))
            continue;
        if (effect->prevents)
            return false;
        sum->forced |= effect->forces;
        sum->count += effect->modifier;
        if (effect->chance.denominator && !sum->chance)
            sum->chance = &effect->chance;
        if (effect->multiplier.denominator &&
            (!sum->multiplier || is_larger(&effect->multiplier, sum->multiplier)))
            sum->multiplier = &effect->multiplier;
    }
    return true;
}

static bool passes(rulec_rng *rng, const rulec_ratio *chance) {
    if (!chance->numerator)
        return false;
    return chance->numerator >= chance->denominator ||
           rulec_rng_range(rng, 1, chance->denominator) <= chance->numerator;
}

/* The multiplier of the crit, or NULL when there is none. */
static const rulec_ratio *resolve(rulec_rng *rng, const rulec_crit_rules *rules,
                                  const rulec_crit *crit) {
    tally sum;
    sum.count = crit->count;
    sum.chance = crit->own_chance.denominator ? &crit->own_chance : NULL;
    sum.multiplier = NULL;
    sum.forced = false;
    if (!add_effects(&sum, rules, crit) || (crit->prevents && crit->prevents(crit->context)))
        return NULL;
    bool forced = !sum.chance && (sum.forced || (crit->forces && crit->forces(crit->context)));
    if (crit->modifier && !sum.chance && !forced)
        sum.count += crit->modifier(crit->context);

    int32_t stage = sum.count - rules->first_count, last = (int32_t)rules->rate_count - 1;
    const rulec_crit_rate *rate = &rules->rates[stage < 0 ? 0 : stage > last ? last : stage];
    if (!forced && !passes(rng, sum.chance ? sum.chance : &rate->chance))
        return NULL;
    return sum.multiplier ? sum.multiplier : &rate->multiplier;
}

bool rulec_crit_roll(rulec_rng *rng, const rulec_crit_rules *rules, const rulec_crit *crit,
                     rulec_ratio *multiplier) {
    const rulec_ratio *found =
        crit && rules && rules->rates && rules->rate_count ? resolve(rng, rules, crit) : NULL;
    if (multiplier) {
        multiplier->numerator = found ? found->numerator : 1;
        multiplier->denominator = found ? found->denominator : 1;
    }
    return found != NULL;
}
