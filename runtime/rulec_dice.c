#include "rulec_dice.h"

#include "rulec_compiler.h"

static uint16_t at_most(uint16_t value, uint16_t limit) {
    return value < limit ? value : limit;
}

static int16_t within(int16_t value, int16_t limit) {
    return (int16_t)(value > limit ? limit : value < -limit ? -limit : value);
}

int rulec_dice_kind(const rulec_dice *dice) {
    int16_t kind = (int16_t)(dice ? (dice->keep & 0x7F00) | 0x80 : 0);
    bool known = (kind == RULEC_DICE_EXPLODING || kind == RULEC_DICE_FUDGE) && dice->keep > 0;
    return known ? kind : RULEC_DICE_PLAIN;
}

int rulec_dice_keep(const rulec_dice *dice) {
    return dice ? dice->keep - rulec_dice_kind(dice) : 0;
}

/* Leaves only the number kept in `keep`, and gives the kind. */
static int16_t unpack(rulec_dice *out, const rulec_dice *in) {
    static const rulec_dice zero = {0, 1, 0, 0};
    if (!in)
        in = &zero;
    int16_t kind = (int16_t)rulec_dice_kind(in), keep = (int16_t)(in->keep - kind);
    bool few = keep || kind == RULEC_DICE_EXPLODING;
    out->count = at_most(in->count, few ? RULEC_DICE_MAX_KEEP_COUNT : RULEC_DICE_MAX_COUNT);
    out->faces = kind == RULEC_DICE_FUDGE ? 3
                 : in->faces              ? at_most(in->faces, RULEC_DICE_MAX_FACES)
                                          : 1;
    out->keep = within(keep, (int16_t)out->count);
    out->modifier = within(in->modifier, RULEC_DICE_MAX_MODIFIER);
    return kind;
}

void rulec_dice_clamp(rulec_dice *out, const rulec_dice *in) {
    if (out) {
        int16_t kind = unpack(out, in);
        out->keep = (int16_t)(out->keep + kind);
    }
}

static uint16_t kept_count(const rulec_dice *dice) {
    return dice->keep ? (uint16_t)(dice->keep < 0 ? -dice->keep : dice->keep) : dice->count;
}

static int16_t roll_die(rulec_rng *rng, uint16_t faces, int16_t kind) {
    int16_t low = kind == RULEC_DICE_FUDGE ? -1 : 1, top = (int16_t)(low + (int16_t)faces - 1);
    int16_t sum = 0, face;
    uint8_t again = kind == RULEC_DICE_EXPLODING ? RULEC_DICE_MAX_EXPLOSIONS : 0;
    do {
        face = (int16_t)rulec_rng_range(rng, low, top);
        sum = (int16_t)(sum + face);
    } while (face == top && again--);
    return sum;
}

static int32_t roll_and_keep(rulec_rng *rng, const rulec_dice *dice, int16_t kind) {
    int16_t kept[RULEC_DICE_MAX_KEEP_COUNT];
    unsigned wanted = kept_count(dice), held = 0;
    int32_t sum = 0;
    for (unsigned rolled = 0; rolled < dice->count; rolled++) {
        int16_t die = roll_die(rng, dice->faces, kind);
        sum += die;
        if (!dice->keep)
            continue;
        /* Each swap leaves the worse die in hand, so the worst of all is there at the end. */
        for (unsigned i = 0; i < held; i++) {
            int16_t other = kept[i];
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
    int16_t kind = unpack(&safe, dice);
    int32_t sum = safe.modifier;
    for (; times; times--)
        sum += roll_and_keep(rng, &safe, kind);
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

/* The sum when each die gives the least that it can, or each the most. */
RULEC_HELPER int32_t bound(const rulec_dice *dice, bool highest) {
    rulec_dice safe;
    int16_t kind = unpack(&safe, dice);
    int32_t die = highest ? safe.faces : 1;
    if (kind == RULEC_DICE_FUDGE)
        die -= 2;
    if (kind == RULEC_DICE_EXPLODING && die == safe.faces)
        die *= RULEC_DICE_MAX_EXPLOSIONS + 1;
    return die * kept_count(&safe) + safe.modifier;
}

int32_t rulec_dice_min(const rulec_dice *dice) {
    return bound(dice, false);
}

int32_t rulec_dice_max(const rulec_dice *dice) {
    return bound(dice, true);
}
