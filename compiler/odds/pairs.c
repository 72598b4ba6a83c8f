#include "compiler/odds/pairs.h"

#include "compiler/odds/mixer.h"

static const Value *lowest(const Distribution *distribution) {
    return &distribution->outcomes[0].value;
}

static const Value *highest(const Distribution *distribution) {
    return &distribution->outcomes[distribution->count - 1].value;
}

static uint64_t distance(const Value *from, const Value *to) {
    return (uint64_t)to->as.integer - (uint64_t)from->as.integer;
}

static Value apply(Budget budget, const Expr *expr, const Value *a, const Value *b) {
    return eval_apply(budget.eval, expr, (Value[]){*a, *b});
}

/* Lays the weights side by side in one long integer, `width` limbs apart for each unit of value. */
static void pack(mpz_ptr packed, const Distribution *distribution, size_t width, bool reversed) {
    size_t size = (distance(lowest(distribution), highest(distribution)) + 1) * width;
    mp_limb_t *limbs = memset(mpz_limbs_write(packed, (mp_size_t)size), 0, size * sizeof *limbs);
    for (size_t i = 0; i < distribution->count; i++) {
        const Outcome *outcome = &distribution->outcomes[i];
        size_t place = reversed ? distance(&outcome->value, highest(distribution))
                                : distance(lowest(distribution), &outcome->value);
        memcpy(limbs + place * width, mpz_limbs_read(outcome->weight),
               mpz_size(outcome->weight) * sizeof *limbs);
    }
    mpz_limbs_finish(packed, (mp_size_t)size);
}

static Distribution *unpack(mpz_srcptr packed, size_t width, Value low) {
    size_t size = mpz_size(packed), places = (size + width - 1) / width;
    Distribution *made = distribution_new(places);
    made->count = 0;
    for (size_t place = 0; place < places; place++) {
        mpz_t weight;
        mpz_roinit_n(weight, mpz_limbs_read(packed) + place * width,
                     (mp_size_t)MIN(width, size - place * width));
        if (mpz_sgn(weight) == 0)
            continue;
        Outcome *outcome = &made->outcomes[made->count++];
        outcome->value = value_number(low.as.integer + (int64_t)place, (int)low.len, (Span){0});
        mpz_set(outcome->weight, weight);
    }
    for (size_t unused = made->count; unused < places; unused++)
        mpz_clear(made->outcomes[unused].weight);
    return made;
}

/* Multiplying two packed integers adds up every pair's product in the place of the pair's sum
   (Kronecker substitution), and GMP multiplies in nearly linear time. */
static bool add(Budget budget, const Expr *expr, const Distribution *a, const Distribution *b,
                Distribution **result) {
    size_t bits = mpz_sizeinbase(a->total, 2) + mpz_sizeinbase(b->total, 2);
    size_t width = (bits + GMP_NUMB_BITS - 1) / GMP_NUMB_BITS;
    double places =
        (double)distance(lowest(a), highest(a)) + (double)distance(lowest(b), highest(b)) + 1;
    double steps = places * (STEPS_FOR_AN_OUTCOME + 4 * (double)width);
    double pairs = (double)a->count * (double)b->count;
    *result = NULL;
    if (!budget_holds(budget, (double)(a->count + b->count - 1), (double)bits))
        return true; /* no sum has fewer outcomes */
    if (places > LIMIT_OUTCOMES ||
        steps >= pairs * product_steps(bits_in(a->total), bits_in(b->total)))
        return false;
    bool subtracts = expr->op == OP_SUBTRACT;
    Value low = apply(budget, expr, lowest(a), subtracts ? highest(b) : lowest(b));
    Value high = apply(budget, expr, highest(a), subtracts ? lowest(b) : highest(b));
    if (!value_known(&low) || !value_known(&high) || !budget_holds(budget, places, (double)bits) ||
        !budget_spend(budget, steps))
        return true;
    mpz_t left, right;
    mpz_inits(left, right, NULL);
    pack(left, a, width, false);
    pack(right, b, width, subtracts);
    mpz_mul(left, left, right);
    *result = unpack(left, width, low);
    mpz_mul((*result)->total, a->total, b->total);
    mpz_clears(left, right, NULL);
    return true;
}

/* The outcomes that a sweep through one distribution has passed. */
typedef struct Sweep {
    const Distribution *distribution;
    size_t passed;
    bool descending;
    mpz_t weight;
} Sweep;

static const Outcome *nth(const Sweep *sweep, size_t index) {
    size_t count = sweep->distribution->count;
    if (index >= count)
        return NULL;
    return &sweep->distribution->outcomes[sweep->descending ? count - 1 - index : index];
}

static bool add_pairs(Mixer *mixer, const Expr *expr, const Value *a, mpz_srcptr a_weight,
                      const Value *b, mpz_srcptr b_weight) {
    if (mpz_sgn(a_weight) == 0 || mpz_sgn(b_weight) == 0)
        return true;
    Value value = apply(mixer->budget, expr, a, b);
    mpz_t weight;
    mpz_init(weight);
    mpz_mul(weight, a_weight, b_weight);
    bool added = value.kind != VALUE_BAD && mixer_add_value(mixer, weight, &value);
    mpz_clear(weight);
    return added;
}

static void pass(Sweep *sweep) {
    mpz_add(sweep->weight, sweep->weight, nth(sweep, sweep->passed++)->weight);
}

/* Goes through both in order. A value gives one result against everything already passed on the
   other side, so those count as one. */
static bool sweep_both(Mixer *mixer, const Expr *expr, Sweep *a, Sweep *b) {
    for (bool fits = true; fits;) {
        const Outcome *x = nth(a, a->passed), *y = nth(b, b->passed);
        if (!x && !y)
            return true;
        int order = x && y ? value_order(&x->value, &y->value) * (a->descending ? -1 : 1) : 0;
        x = order > 0 ? NULL : x;
        y = order < 0 ? NULL : y;
        fits = (!x || add_pairs(mixer, expr, &x->value, x->weight, &nth(b, 0)->value, b->weight)) &&
               (!y || add_pairs(mixer, expr, &nth(a, 0)->value, a->weight, &y->value, y->weight)) &&
               (!x || !y || add_pairs(mixer, expr, &x->value, x->weight, &y->value, y->weight));
        if (x)
            pass(a);
        if (y)
            pass(b);
    }
    return false;
}

static Distribution *compare(Budget budget, const Expr *expr, const Distribution *a,
                             const Distribution *b) {
    double each = 2 * product_steps(bits_in(a->total), bits_in(b->total));
    if (!budget_spend(budget, (double)(a->count + b->count) * each))
        return NULL;
    Sweep left = {.distribution = a, .descending = expr->op == OP_MIN};
    Sweep right = {.distribution = b, .descending = left.descending};
    mpz_t total;
    mpz_inits(left.weight, right.weight, total, NULL);
    mpz_mul(total, a->total, b->total);
    Mixer mixer;
    mixer_begin(&mixer, budget, total);
    bool fits = sweep_both(&mixer, expr, &left, &right);
    mpz_clears(left.weight, right.weight, total, NULL);
    return mixer_finish(&mixer, fits);
}

bool pairs_shortcut(Budget budget, const Expr *expr, const Distribution *a, const Distribution *b,
                    Distribution **result) {
    if (a->count == 1 || b->count == 1 || !distribution_is(a, VALUE_NUMBER) ||
        !distribution_is(b, VALUE_NUMBER))
        return false;
    if (expr->op == OP_ADD || expr->op == OP_SUBTRACT)
        return add(budget, expr, a, b, result);
    if (expr->op != OP_MIN && expr->op != OP_MAX && op_family(expr->op) != FAMILY_COMPARISON)
        return false;
    *result = compare(budget, expr, a, b);
    return true;
}

Distribution *sum_of_copies(Budget budget, const Distribution *one, unsigned count) {
    size_t bits = mpz_sizeinbase(one->total, 2) * MAX(count, 1U); /* one is packed, even for none */
    size_t width = (bits + GMP_NUMB_BITS - 1) / GMP_NUMB_BITS;
    double places = (double)distance(lowest(one), highest(one)) * count + 1;
    if (!budget_holds(budget, places, (double)bits) ||
        !budget_spend(budget, places * (STEPS_FOR_AN_OUTCOME + 4 * (double)width)))
        return NULL;
    mpz_t packed;
    mpz_init(packed);
    pack(packed, one, width, false);
    mpz_pow_ui(packed, packed, count);
    Distribution *sum =
        unpack(packed, width, value_number(lowest(one)->as.integer * count, 0, (Span){0}));
    mpz_pow_ui(sum->total, one->total, count);
    mpz_clear(packed);
    return sum;
}
