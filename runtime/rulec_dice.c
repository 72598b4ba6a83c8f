#include "rulec_dice.h"

#include "rulec_compiler.h"

static uint16_t at_most(uint16_t value, uint16_t limit) {
    return value < limit ? value : limit;
}

static int16_t within(int16_t value, int16_t limit) {
    return (int16_t)(value > limit ? limit : value < -limit ? -limit : value);
}

void rulec_dice_clamp(rulec_dice *out, const rulec_dice *in) {
    static const rulec_dice zero = {0, 1, 0, 0};
    if (!out)
        return;
    if (!in)
        in = &zero;
    out->count = at_most(in->count, in->keep ? RULEC_DICE_MAX_KEEP_COUNT : RULEC_DICE_MAX_COUNT);
    out->faces = in->faces ? at_most(in->faces, RULEC_DICE_MAX_FACES) : 1;
    out->keep = within(in->keep, (int16_t)out->count);
    out->modifier = within(in->modifier, RULEC_DICE_MAX_MODIFIER);
}

static uint16_t kept_count(const rulec_dice *dice) {
    return dice->keep ? (uint16_t)(dice->keep < 0 ? -dice->keep : dice->keep) : dice->count;
}

static int32_t roll_and_keep(rulec_rng *rng, const rulec_dice *dice) {
    uint16_t kept[RULEC_DICE_MAX_KEEP_COUNT];
    unsigned wanted = kept_count(dice), held = 0;
    int32_t sum = 0;
    for (unsigned rolled = 0; rolled < dice->count; rolled++) {
        uint16_t die = (uint16_t)rulec_rng_range(rng, 1, dice->faces);
        sum += die;
        /* Each swap leaves the worse die in hand, so the worst of all is there at the end. */
        for (unsigned i = 0; i < held; i++) {
            uint16_t other = kept[i];
            if ((die > other) == (dice->keep > 0)) {
                kept[i] = die;
                die = other;
            }
        }
        if (held < wanted)
            kept[held++] = die;
        else
            sum -= die;
    }
    return sum;
}

static int32_t roll_any(rulec_rng *rng, const rulec_dice *dice, unsigned times) {
    rulec_dice safe;
    rulec_dice_clamp(&safe, dice);
    int32_t sum = safe.modifier;
    for (; times; times--) {
        if (safe.keep)
            sum += roll_and_keep(rng, &safe);
        else
            for (unsigned left = safe.count; left; left--)
                sum += rulec_rng_range(rng, 1, safe.faces);
    }
    return sum;
}

/* Nearly all dice are a plain sum within the bounds, which needs no copy to be safe. */
static inline int32_t roll_times(rulec_rng *rng, const rulec_dice *dice, unsigned times) {
#ifndef __OPTIMIZE_SIZE__
    if (dice && !dice->keep && dice->count <= RULEC_DICE_MAX_COUNT && dice->faces >= 1 &&
        dice->faces <= RULEC_DICE_MAX_FACES && dice->modifier >= -RULEC_DICE_MAX_MODIFIER &&
        dice->modifier <= RULEC_DICE_MAX_MODIFIER) {
        int32_t sum = dice->modifier, faces = dice->faces;
        for (unsigned left = times * dice->count; left; left--)
            sum += rulec_rng_range(rng, 1, faces);
        return sum;
    }
#endif
    return roll_any(rng, dice, times);
}

int32_t rulec_dice_roll(rulec_rng *rng, const rulec_dice *dice) {
    return roll_times(rng, dice, 1);
}

int32_t rulec_dice_roll_crit(rulec_rng *rng, const rulec_dice *dice) {
    return roll_times(rng, dice, 2);
}

/* The sum when each die shows 1, or each its highest face. */
RULEC_HELPER int32_t bound(const rulec_dice *dice, bool highest) {
    rulec_dice safe;
    rulec_dice_clamp(&safe, dice);
    uint32_t sum = kept_count(&safe);
    if (highest)
        sum *= safe.faces;
    return (int32_t)sum + safe.modifier;
}

int32_t rulec_dice_min(const rulec_dice *dice) {
    return bound(dice, false);
}

int32_t rulec_dice_max(const rulec_dice *dice) {
    return bound(dice, true);
}
