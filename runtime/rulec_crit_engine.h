/* The staged crit engine, for generated code: effects prevent a crit, force one, or move a count
   along a table of rates. */
#ifndef RULEC_CRIT_ENGINE_H
#define RULEC_CRIT_ENGINE_H

#include "rulec_compiler.h"
#include "rulec_crit.h"
#include "rulec_place.h"

/* A build for speed has a second copy of the engine for an attack without hooks, which then needs
   to keep little across calls. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define RULEC_CRIT_IS_PLAIN(crit)                                                                  \
    ((crit) && !(crit)->prevents && !(crit)->forces && !(crit)->modifier &&                        \
     !(crit)->own_chance.denominator)
#define RULEC_CRIT_APART static __attribute__((noinline))
#define RULEC_SELDOM(condition) __builtin_expect(!!(condition), 0)
#else
#define RULEC_CRIT_IS_PLAIN(crit) 0
#define RULEC_CRIT_APART static
#define RULEC_SELDOM(condition) (condition)
#endif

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
    const RULEC_ROM rulec_ratio *ratios;    /* 1/1, then ascending */
    const RULEC_ROM rulec_crit_rate *rates; /* one for each count, from `first_count` up */
    const RULEC_ROM rulec_crit_effect *effects;
    uint16_t rate_count, effect_count;
    int16_t first_count;
} rulec_crit_rules;

/* What the effects in play add up to. */
typedef struct rulec_crit_tally {
    int32_t count;
    unsigned chance, multiplier;
    bool is_decided;
} rulec_crit_tally;

RULEC_STEP unsigned rulec_crit_effect_count(const rulec_crit_rules *rules) {
    return rules->effects && rules->effect_count <= RULEC_FLAGS_MAX ? rules->effect_count : 0;
}

/* A bit for each effect that is held on its own side, in its own circumstances: of those that
   prevent, or of the others. Here and below, masks stand in for branches, which a processor would
   often guess wrong. */
RULEC_HELPER uint32_t rulec_crit_in_play(const rulec_crit_rules *rules, const rulec_crit *crit,
                                         bool preventing) {
    unsigned count = rules->effects ? rulec_crit_effect_count(rules) : 0;
    uint32_t held = 0, idle = 0;
    RULEC_UNROLL for (unsigned id = 0; id < count; id++) {
        const RULEC_ROM rulec_crit_effect *effect = &rules->effects[id];
        if ((effect->does == RULEC_CRIT_PREVENTS) != preventing)
            continue;
        held |= crit->held[effect->side % RULEC_CRIT_SIDES] & (uint32_t)1 << id;
        if (effect->on)
            idle |= (uint32_t)((effect->on & crit->situation) == 0) << id;
    }
    return held & ~idle;
}

RULEC_STEP void rulec_crit_add_effects(rulec_crit_tally *sum, const rulec_crit_rules *rules,
                                       const rulec_crit *crit) {
    unsigned count = rulec_crit_effect_count(rules);
    uint32_t in_play = rulec_crit_in_play(rules, crit, false), deciding = 0;
    RULEC_UNROLL for (unsigned id = 0; id < count; id++) {
        const RULEC_ROM rulec_crit_effect *effect = &rules->effects[id];
        unsigned applies = (unsigned)(in_play >> id & 1);
        unsigned chance = effect->chance & (0U - applies);
        unsigned multiplier = effect->multiplier & (0U - applies);
        deciding |= (uint32_t)((effect->does | effect->chance) != 0) << id;
        sum->count += effect->modifier * (int)applies;
        sum->chance = chance > sum->chance ? chance : sum->chance;
        sum->multiplier = multiplier > sum->multiplier ? multiplier : sum->multiplier;
    }
    sum->is_decided = (in_play & deciding) != 0;
}

/* Asks the effects that are written in C, each only if its answer is needed. */
RULEC_STEP void rulec_crit_add_hooks(rulec_crit_tally *sum, const rulec_crit *crit) {
    if (crit->forces && !sum->is_decided)
        sum->is_decided = crit->forces(crit->context);
    if (crit->modifier && !sum->is_decided)
        sum->count += crit->modifier(crit->context);
}

/* On a crit, `sum` holds its multiplier. */
RULEC_HELPER bool rulec_crit_resolve(rulec_rng *rng, const rulec_crit_rules *rules,
                                     const rulec_crit *crit, rulec_crit_tally *sum) {
    if (rulec_crit_in_play(rules, crit, true) || (crit->prevents && crit->prevents(crit->context)))
        return false;
    rulec_crit_add_effects(sum, rules, crit);
    if (!crit->own_chance.denominator)
        rulec_crit_add_hooks(sum, crit);
    int32_t stage = sum->count + crit->count - rules->first_count;
    if (RULEC_SELDOM((uint32_t)stage >= rules->rate_count))
        stage = stage < 0 ? 0 : rules->rate_count - 1;
    const RULEC_ROM rulec_crit_rate *rate = &rules->rates[stage];
    unsigned usual = rate->multiplier, wins, faces;
    sum->multiplier = sum->multiplier ? sum->multiplier : usual;
    if (crit->own_chance.denominator) {
        wins = crit->own_chance.numerator;
        faces = crit->own_chance.denominator;
    } else if (RULEC_SELDOM(sum->is_decided)) {
        if (!sum->chance) /* it is forced */
            return true;
        wins = rules->ratios[sum->chance].numerator;
        faces = rules->ratios[sum->chance].denominator;
    } else {
        wins = rules->ratios[rate->chance].numerator;
        faces = rules->ratios[rate->chance].denominator;
    }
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
    sum.chance = sum.multiplier = 0;
    bool is_crit = crit && rulec_crit_resolve(rng, rules, crit, &sum);
    if (multiplier) {
        const RULEC_ROM rulec_ratio *found = &rules->ratios[sum.multiplier & (0U - is_crit)];
        multiplier->numerator = found->numerator;
        multiplier->denominator = found->denominator;
    }
    return is_crit;
}

#endif
