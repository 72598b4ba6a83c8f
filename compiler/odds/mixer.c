#include "compiler/odds/mixer.h"

#include <stdlib.h>

void mixer_begin(Mixer *mixer, Budget budget, mpz_srcptr cases) {
    *mixer = (Mixer){.budget = budget};
    mpz_init_set(mixer->cases, cases);
    mpz_init_set_ui(mixer->common, 1);
    mpz_init(mixer->factor);
}

static double weight_bits(const Mixer *mixer) {
    return bits_in(mixer->cases) + bits_in(mixer->common);
}

/* NULL past a limit. */
static mpz_ptr weight_of(Mixer *mixer, const Value *value) {
    size_t count = mixer->set.count;
    size_t number = value_set_add(&mixer->set, mixer->budget.eval, value);
    if (number < count)
        return mixer->weights[number];
    if (mixer->capacity < mixer->set.capacity) {
        mixer->capacity = mixer->set.capacity;
        mixer->weights = heap_resize(mixer->weights, mixer->capacity * sizeof(mpz_t));
    }
    mpz_init(mixer->weights[number]);
    double bits = weight_bits(mixer);
    bool fits = budget_holds(mixer->budget, (double)mixer->set.count, bits) &&
                budget_spend(mixer->budget, STEPS_FOR_AN_OUTCOME + bits / 128);
    return fits ? mixer->weights[number] : NULL;
}

static bool add_product(Mixer *mixer, const Value *value, mpz_srcptr a, mpz_srcptr b) {
    mpz_ptr weight = weight_of(mixer, value);
    if (weight)
        mpz_addmul(weight, a, b);
    return weight != NULL;
}

bool mixer_add_value(Mixer *mixer, mpz_srcptr weight, const Value *value) {
    return add_product(mixer, value, weight, mixer->common);
}

bool mixer_add_outcome(Mixer *mixer, mpz_srcptr further_weight, const Value *value) {
    return add_product(mixer, value, further_weight, mixer->factor);
}

static bool make_common(Mixer *mixer, mpz_srcptr total) {
    mpz_gcd(mixer->factor, mixer->common, total);
    mpz_divexact(mixer->factor, total, mixer->factor);
    double count = (double)mixer->set.count, more = bits_in(mixer->factor);
    if (!budget_holds(mixer->budget, count, weight_bits(mixer) + more) ||
        !budget_spend(mixer->budget, (count + 1) * product_steps(weight_bits(mixer), more)))
        return false;
    mpz_mul(mixer->common, mixer->common, mixer->factor);
    for (size_t i = 0; i < mixer->set.count; i++)
        mpz_mul(mixer->weights[i], mixer->weights[i], mixer->factor);
    return true;
}

bool mixer_start_case(Mixer *mixer, mpz_srcptr weight, const Distribution *further) {
    if (!mpz_divisible_p(mixer->common, further->total) && !make_common(mixer, further->total))
        return false;
    mpz_divexact(mixer->factor, mixer->common, further->total);
    mpz_mul(mixer->factor, mixer->factor, weight);
    double each = product_steps(bits_in(mixer->factor), bits_in(further->total));
    return budget_spend(mixer->budget, (double)(further->count + 3) * each);
}

bool mixer_add_distribution(Mixer *mixer, mpz_srcptr weight, const Distribution *further) {
    bool fits = mixer_start_case(mixer, weight, further);
    for (size_t i = 0; fits && i < further->count; i++)
        fits = mixer_add_outcome(mixer, further->outcomes[i].weight, &further->outcomes[i].value);
    return fits;
}

/* Short weights keep later products cheap: a hit or a miss need not carry the dice behind it. */
static void reduce(Distribution *distribution, mpz_ptr divisor) {
    mpz_set(divisor, distribution->total);
    for (size_t i = 0; i < distribution->count && mpz_cmp_ui(divisor, 1) > 0; i++)
        mpz_gcd(divisor, divisor, distribution->outcomes[i].weight);
    if (mpz_cmp_ui(divisor, 1) == 0)
        return;
    mpz_divexact(distribution->total, distribution->total, divisor);
    for (size_t i = 0; i < distribution->count; i++)
        mpz_divexact(distribution->outcomes[i].weight, distribution->outcomes[i].weight, divisor);
}

Distribution *mixer_finish_unsorted(Mixer *mixer, bool succeeded) {
    Distribution *made = succeeded ? distribution_new(mixer->set.count) : NULL;
    for (size_t i = 0; i < mixer->set.count; i++) {
        if (made) {
            made->outcomes[i].value = mixer->set.values[i];
            mpz_swap(made->outcomes[i].weight, mixer->weights[i]);
        }
        mpz_clear(mixer->weights[i]);
    }
    if (made) {
        mpz_mul(made->total, mixer->cases, mixer->common);
        reduce(made, mixer->factor);
    }
    mpz_clears(mixer->cases, mixer->common, mixer->factor, NULL);
    free(mixer->weights);
    value_set_free(&mixer->set);
    return made;
}

static int by_value(const void *a, const void *b) {
    return value_order(&((const Outcome *)a)->value, &((const Outcome *)b)->value);
}

Distribution *mixer_finish(Mixer *mixer, bool succeeded) {
    Distribution *made = mixer_finish_unsorted(mixer, succeeded);
    if (made)
        qsort(made->outcomes, made->count, sizeof(Outcome), by_value);
    return made;
}
