#include "compiler/odds/distribution.h"

#include <stdlib.h>

Distribution *distribution_new(size_t count) {
    Distribution *made = heap_resize(NULL, sizeof *made + count * sizeof(Outcome));
    made->users = 1;
    made->count = count;
    mpz_init(made->total);
    for (size_t i = 0; i < count; i++)
        mpz_init(made->outcomes[i].weight);
    return made;
}

Distribution *distribution_certain(Value value) {
    if (value.kind == VALUE_BAD)
        return NULL;
    Distribution *made = distribution_new(1);
    made->outcomes[0].value = value;
    mpz_set_ui(made->outcomes[0].weight, 1);
    mpz_set_ui(made->total, 1);
    return made;
}

Distribution *distribution_share(Distribution *distribution) {
    if (distribution)
        distribution->users++;
    return distribution;
}

void distribution_release(Distribution *distribution) {
    if (!distribution || --distribution->users)
        return;
    for (size_t i = 0; i < distribution->count; i++)
        mpz_clear(distribution->outcomes[i].weight);
    mpz_clear(distribution->total);
    free(distribution);
}

size_t distribution_bytes(const Distribution *distribution) {
    size_t weight = (mpz_size(distribution->total) + 3) * sizeof(mp_limb_t);
    return (distribution->count + 1) * (sizeof(Outcome) + weight);
}

void distribution_chance(mpq_ptr chance, const Distribution *distribution, mpz_srcptr weight) {
    mpq_set_num(chance, weight);
    mpq_set_den(chance, distribution->total);
    mpq_canonicalize(chance);
}

bool distribution_is(const Distribution *distribution, ValueKind kind) {
    return distribution->outcomes[0].value.kind == kind &&
           distribution->outcomes[distribution->count - 1].value.kind == kind;
}

bool distribution_is_numeric(const Distribution *distribution) {
    return distribution_is(distribution, VALUE_NUMBER) ||
           distribution_is(distribution, VALUE_BOOL) || distribution_is(distribution, VALUE_EXACT);
}

static void fraction_moment(mpq_ptr sum, const Distribution *distribution, unsigned power) {
    mpq_t term;
    mpq_init(term);
    for (size_t i = 0; i < distribution->count; i++) {
        const Outcome *outcome = &distribution->outcomes[i];
        mpq_set_z(term, outcome->weight);
        for (unsigned times = 0; times < power; times++)
            mpq_mul(term, term, outcome->value.as.exact->fraction);
        mpq_add(sum, sum, term);
    }
    mpq_clear(term);
}

static void number_moment(mpq_ptr sum, const Distribution *distribution, unsigned power) {
    mpz_t term;
    mpz_init(term);
    for (size_t i = 0; i < distribution->count; i++) {
        integer_set(term, distribution->outcomes[i].value.as.integer);
        mpz_pow_ui(term, term, power);
        mpz_addmul(mpq_numref(sum), term, distribution->outcomes[i].weight);
    }
    const Value *first = &distribution->outcomes[0].value;
    mpz_ui_pow_ui(mpq_denref(sum), 10, first->kind == VALUE_NUMBER ? first->len * power : 0);
    mpz_clear(term);
}

/* The mean of each value to this power. */
static void moment(mpq_ptr result, const Distribution *distribution, unsigned power) {
    mpq_set_ui(result, 0, 1);
    if (distribution_is(distribution, VALUE_EXACT))
        fraction_moment(result, distribution, power);
    else
        number_moment(result, distribution, power);
    mpz_mul(mpq_denref(result), mpq_denref(result), distribution->total);
    mpq_canonicalize(result);
}

void distribution_mean(mpq_ptr mean, const Distribution *distribution) {
    moment(mean, distribution, 1);
}

void distribution_deviation(mpq_ptr deviation, const Distribution *distribution) {
    enum { DIGITS = 40 };
    mpq_t variance;
    mpq_init(variance);
    moment(deviation, distribution, 1);
    mpq_mul(deviation, deviation, deviation);
    moment(variance, distribution, 2);
    mpq_sub(variance, variance, deviation);
    mpz_ptr root = mpq_numref(deviation), unit = mpq_denref(deviation);
    mpz_ui_pow_ui(unit, 10, DIGITS);
    mpz_mul(root, unit, unit);
    mpz_mul(root, root, mpq_numref(variance));
    mpz_fdiv_q(root, root, mpq_denref(variance));
    mpz_sqrt(root, root);
    mpq_canonicalize(deviation);
    mpq_clear(variance);
}

const Value *distribution_median(const Distribution *distribution) {
    mpz_t twice;
    mpz_init(twice);
    const Outcome *outcome = distribution->outcomes;
    for (;; outcome++) {
        mpz_addmul_ui(twice, outcome->weight, 2);
        if (mpz_cmp(twice, distribution->total) >= 0)
            break;
    }
    mpz_clear(twice);
    return &outcome->value;
}
