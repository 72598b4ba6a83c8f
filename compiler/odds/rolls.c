/* The weights of a roll are the coefficients of a polynomial, in which x^s stands for a sum of s.
   Plain dice, all summed or some kept, have a closed form that spares adding one die at a time. */
#include "compiler/odds/rolls.h"
#include "compiler/odds/order.h"
#include "compiler/odds/pairs.h"

#include <math.h>
#include <stdlib.h>

/* The values low, low + 1 and so on, with weights still to be set. */
static Distribution *consecutive(Budget budget, int64_t low, double count, double bits,
                                 double steps) {
    if (!budget_holds(budget, count, bits) ||
        !budget_spend(budget, steps + count * (STEPS_FOR_AN_OUTCOME + bits / 128)))
        return NULL;
    Distribution *made = distribution_new((size_t)count);
    for (size_t i = 0; i < made->count; i++)
        made->outcomes[i].value = value_number(low + (int64_t)i, 0, (Span){0});
    return made;
}

Distribution *roll_range(Budget budget, int64_t low, int64_t high) {
    Distribution *made =
        consecutive(budget, low, (double)((uint64_t)high - (uint64_t)low) + 1, 64, 0);
    if (!made)
        return NULL;
    for (size_t i = 0; i < made->count; i++)
        mpz_set_ui(made->outcomes[i].weight, 1);
    mpz_set_ui(made->total, made->count);
    return made;
}

/* P = ((1 - x^f) / (1 - x))^n satisfies (1 - x)(1 - x^f) P' = n (1 - f x^(f-1) + (f-1) x^f) P,
   which gives each coefficient from three earlier ones. The second half mirrors the first. */
static void weigh_sums(Distribution *sums, unsigned long n, unsigned long f) {
    Outcome *at = sums->outcomes;
    size_t last = sums->count - 1;
    mpz_t sum;
    mpz_init(sum);
    mpz_set_ui(at[0].weight, 1);
    for (size_t k = 1; k <= last / 2; k++) {
        mpz_mul_ui(sum, at[k - 1].weight, k - 1 + n);
        if (k >= f)
            mpz_submul_ui(sum, at[k - f].weight, n * f + f - k);
        if (k > f)
            mpz_addmul_ui(sum, at[k - f - 1].weight, last + f + 1 - k);
        mpz_divexact_ui(at[k].weight, sum, k);
    }
    for (size_t k = last / 2 + 1; k <= last; k++)
        mpz_set(at[k].weight, at[last - k].weight);
    mpz_clear(sum);
}

/* For one face t as the lowest kept die. */
typedef struct Threshold {
    mpz_t ways;  /* to roll the dice not above t so that no more than the dropped ones are below */
    mpz_t below; /* (t - 1)^(dropped + 1) */
} Threshold;

/* Adds ways * x^first * (1 - x^span)^above, leaving out the powers past the highest sum. */
static void add_terms(Distribution *sums, mpz_srcptr ways, size_t first, size_t span, size_t above,
                      mpz_t *binomials) {
    for (size_t j = 0; j <= above && first + j * span < sums->count; j++)
        mpz_addmul(sums->outcomes[first + j * span].weight, ways, binomials[j]);
}

/* With t the lowest kept die and `above` dice higher, the kept sum is keep * t plus `above` dice of
   faces - t sides: x^(keep t + above) (1 - x^(faces - t))^above / (1 - x)^above. The numerators are
   sparse, and dividing by 1 - x is a running sum, shared by every t through Horner's rule. */
static void weigh_highest(Distribution *sums, size_t count, size_t faces, size_t keep) {
    size_t dropped = count - keep;
    Threshold *thresholds = heap_resize(NULL, faces * sizeof *thresholds);
    mpz_t binomials[RULEC_DICE_MAX_KEEP_COUNT], overfull, places, ways;
    mpz_inits(overfull, places, ways, NULL);
    for (size_t j = 0; j < keep; j++)
        mpz_init(binomials[j]);
    for (size_t t = 1; t <= faces; t++) {
        mpz_inits(thresholds[t - 1].ways, thresholds[t - 1].below, NULL);
        mpz_ui_pow_ui(thresholds[t - 1].ways, t, dropped);
        mpz_ui_pow_ui(thresholds[t - 1].below, t - 1, dropped + 1);
    }
    for (size_t above = keep; above-- > 0;) {
        for (size_t j = 0; j <= above; j++) {
            mpz_bin_uiui(binomials[j], above, j);
            if (j % 2)
                mpz_neg(binomials[j], binomials[j]);
        }
        mpz_bin_uiui(overfull, count - above - 1, dropped);
        mpz_bin_uiui(places, count, above);
        for (size_t t = 1; t <= faces; t++) {
            /* One more die may show anything up to t, unless that puts too many below it. */
            Threshold *threshold = &thresholds[t - 1];
            mpz_mul_ui(threshold->ways, threshold->ways, t);
            mpz_submul(threshold->ways, overfull, threshold->below);
            mpz_mul(ways, threshold->ways, places);
            add_terms(sums, ways, keep * (t - 1) + above, faces - t, above, binomials);
        }
        for (Outcome *at = sums->outcomes + 1; above && at < sums->outcomes + sums->count; at++)
            mpz_add(at->weight, at->weight, at[-1].weight);
    }
    for (size_t t = 0; t < faces; t++)
        mpz_clears(thresholds[t].ways, thresholds[t].below, NULL);
    for (size_t j = 0; j < keep; j++)
        mpz_clear(binomials[j]);
    mpz_clears(overfull, places, ways, NULL);
    free(thresholds);
}

static Distribution *roll_plain(Budget budget, rulec_dice dice) {
    int kept = dice.keep ? abs(dice.keep) : dice.count;
    double count = kept * (dice.faces - 1) + 1, bits = ceil(dice.count * log2(dice.faces));
    double steps = dice.keep ? 1.5 * kept * count * product_steps(bits, 64) : 0;
    Distribution *made = consecutive(budget, kept + dice.modifier, count, bits, steps);
    if (!made)
        return NULL;
    mpz_ui_pow_ui(made->total, dice.faces, dice.count);
    if (dice.keep)
        weigh_highest(made, dice.count, dice.faces, (size_t)kept);
    else
        weigh_sums(made, dice.count, dice.faces);
    for (size_t i = 0; dice.keep < 0 && i < made->count / 2; i++)
        mpz_swap(made->outcomes[i].weight, made->outcomes[made->count - 1 - i].weight);
    return made;
}

/* Each explosion makes what follows it `faces` times less likely. */
static Distribution *exploding_die(unsigned faces) {
    Distribution *die = distribution_new((size_t)RULEC_DICE_MAX_EXPLOSIONS * (faces - 1) + faces);
    Outcome *outcome = die->outcomes;
    for (unsigned explosions = 0; explosions <= RULEC_DICE_MAX_EXPLOSIONS; explosions++) {
        unsigned left = RULEC_DICE_MAX_EXPLOSIONS - explosions;
        for (unsigned face = 1; face <= faces - (left > 0); face++, outcome++) {
            outcome->value = value_number((int64_t)explosions * faces + face, 0, (Span){0});
            mpz_ui_pow_ui(outcome->weight, faces, left);
        }
    }
    mpz_ui_pow_ui(die->total, faces, RULEC_DICE_MAX_EXPLOSIONS + 1);
    return die;
}

static Distribution *roll_exploding(Budget budget, rulec_dice dice) {
    Pool pool = {.dice = {{exploding_die(dice.faces), dice.count}},
                 .kinds = 1,
                 .lowest = dice.keep < 0,
                 .kept = (size_t)abs(dice.keep)};
    Distribution *sum =
        dice.keep ? pool_sum(budget, &pool) : sum_of_copies(budget, pool.dice[0].one, dice.count);
    distribution_release(pool.dice[0].one);
    return sum;
}

Distribution *roll_dice(Budget budget, rulec_dice dice) {
    int kind = rulec_dice_kind(&dice);
    dice.keep = (int16_t)rulec_dice_keep(&dice);
    if (kind == RULEC_DICE_FUDGE) /* a d3, less 2 */
        dice.modifier = (int16_t)(dice.modifier - 2 * (dice.keep ? abs(dice.keep) : dice.count));
    if (kind != RULEC_DICE_EXPLODING)
        return roll_plain(budget, dice);
    Distribution *sum = roll_exploding(budget, dice);
    for (size_t i = 0; sum && i < sum->count; i++)
        sum->outcomes[i].value.as.integer += dice.modifier;
    return sum;
}
