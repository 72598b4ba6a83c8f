/* The staged crit engine, for generated code: effects prevent a crit, force one, or move a count
   along a table of rates. */
#ifndef RULEC_CRIT_ENGINE_H
#define RULEC_CRIT_ENGINE_H

#include "rulec_compiler.h"
#include "rulec_crit.h"

/* A chance or a multiplier is a position among the rules' `ratios`, so the larger has the larger
   position. In an effect, 0 is none. */
typedef struct rulec_crit_rate {
    uint16_t chance, multiplier;
} rulec_crit_rate;

typedef struct rulec_crit_effect {
    uint32_t on; /* applies in any of these circumstances; 0 is always */
    uint16_t chance, multiplier;
    int16_t modifier;
    uint8_t side;
    uint8_t does; /* RULEC_CRIT_PREVENTS, RULEC_CRIT_FORCES or 0 */
} rulec_crit_effect;

enum { RULEC_CRIT_PREVENTS = 1, RULEC_CRIT_FORCES = 2 };

typedef struct rulec_crit_rules {
    const rulec_ratio *ratios;    /* 1/1, then ascending */
    const rulec_crit_rate *rates; /* one for each count, from `first_count` up */
    const rulec_crit_effect *effects;
    uint16_t rate_count, effect_count;
    int16_t first_count;
} rulec_crit_rules;

/* What the effects in play add up to. */
typedef struct rulec_crit_tally {
    int32_t count;
    unsigned does, chance, multiplier;
} rulec_crit_tally;

RULEC_STEP void rulec_crit_add_effects(rulec_crit_tally *sum, const rulec_crit_rules *rules,
                                       const rulec_crit *crit) {
    unsigned count =
        rules->effects && rules->effect_count <= RULEC_FLAGS_MAX ? rules->effect_count : 0;
    RULEC_UNROLL for (unsigned id = 0; id < count; id++) {
        const rulec_crit_effect *effect = &rules->effects[id];
        /* A mask instead of branches, which a processor would often guess wrong. */
        unsigned applies = (unsigned)(crit->held[effect->side % RULEC_CRIT_SIDES] >> id & 1);
        if (effect->on)
            applies &= (effect->on & crit->situation) != 0;
        unsigned chance = effect->chance & (0U - applies);
        unsigned multiplier = effect->multiplier & (0U - applies);
        sum->count += effect->modifier * (int)applies;
        sum->does |= effect->does & (0U - applies);
        sum->chance = chance > sum->chance ? chance : sum->chance;
        sum->multiplier = multiplier > sum->multiplier ? multiplier : sum->multiplier;
    }
}

/* On a crit, `sum` holds its multiplier. */
RULEC_HELPER bool rulec_crit_resolve(rulec_rng *rng, const rulec_crit_rules *rules,
                                     const rulec_crit *crit, rulec_crit_tally *sum) {
    rulec_crit_add_effects(sum, rules, crit);
    if ((sum->does & RULEC_CRIT_PREVENTS) || (crit->prevents && crit->prevents(crit->context)))
        return false;

    bool decided = (crit->own_chance.denominator | sum->chance | sum->does) != 0;
    if (crit->forces && !decided)
        decided = crit->forces(crit->context);
    if (crit->modifier && !decided)
        sum->count += crit->modifier(crit->context);

    int32_t stage = sum->count + crit->count - rules->first_count;
    stage = stage < 0 ? 0 : stage;
    stage = stage < rules->rate_count ? stage : rules->rate_count - 1;
    const rulec_crit_rate *rate = &rules->rates[stage];
    unsigned usual = rate->multiplier, position = rate->chance;
    sum->multiplier = sum->multiplier ? sum->multiplier : usual;
    position = decided ? sum->chance : position; /* when forced, that of the 1/1 */
    const rulec_ratio *chance =
        crit->own_chance.denominator ? &crit->own_chance : &rules->ratios[position];
    unsigned wins = chance->numerator, faces = chance->denominator;
    if (wins - 1 >= faces - 1) /* none of the faces, or all */
        return wins != 0;
    return (unsigned)rulec_rng_range(rng, 1, (int32_t)faces) <= wins;
}

/* Decides in this order: prevention, the move's own rule, forcing, the count. A chance n/d is one
   roll of 1..d, a crit at n or less; what is certain takes no roll. `multiplier`, unless NULL, gets
   1/1 without a crit, else the largest that an effect gives, else the rate's. */
RULEC_ENGINE bool rulec_crit_roll(rulec_rng *rng, const rulec_crit_rules *rules,
                                  const rulec_crit *crit, rulec_ratio *multiplier) {
    rulec_crit_tally sum;
    if (!rules || !rules->ratios || !rules->rates || !rules->rate_count)
        return false;
    sum.count = 0;
    sum.does = sum.chance = sum.multiplier = 0;
    bool is_crit = crit && rulec_crit_resolve(rng, rules, crit, &sum);
    if (multiplier) {
        const rulec_ratio *found = &rules->ratios[sum.multiplier & (0U - is_crit)];
        multiplier->numerator = found->numerator;
        multiplier->denominator = found->denominator;
    }
    return is_crit;
}

#endif
