/* Goes through the values from best to worst, deciding at each how many more rolls show it. A state
   is how many rolls of each kind are decided, with a weight for each sum so far. Once enough are
   decided, the rest may show anything that has not been passed, which is one product. */
#include "compiler/odds/order.h"

#include <stdlib.h>

#include "compiler/odds/value_set.h"

enum { MOST_STATES = 4096, MOST_SUMS = 1 << 22 };

static bool distributed_alike(const Distribution *a, const Distribution *b) {
    bool alike = a->count == b->count && mpz_cmp(a->total, b->total) == 0;
    for (size_t i = 0; alike && a != b && i < a->count; i++)
        alike = value_order(&a->outcomes[i].value, &b->outcomes[i].value) == 0 &&
                mpz_cmp(a->outcomes[i].weight, b->outcomes[i].weight) == 0;
    return alike;
}

bool pool_add(Pool *pool, Distribution *one) {
    size_t kind = 0;
    while (kind < pool->kinds && !distributed_alike(pool->dice[kind].one, one))
        kind++;
    if (kind == MOST_KINDS)
        return false;
    if (kind == pool->kinds)
        pool->dice[pool->kinds++].one = one;
    pool->dice[kind].count++;
    return true;
}

/* A roll that gives nothing is the worst of all, and adds nothing. */
static int64_t amount_of(const Outcome *outcome) {
    return value_known(&outcome->value) ? outcome->value.as.integer : 0;
}

/* Every value is low + step * place, for a place from 0 to `last`. */
typedef struct Ruler {
    int64_t low;
    uint64_t step, last;
} Ruler;

static Ruler ruler_of(const Pool *pool) {
    int64_t low = INT64_MAX, high = INT64_MIN, first = amount_of(pool->dice[0].one->outcomes);
    uint64_t step = 0;
    for (size_t kind = 0; kind < pool->kinds; kind++) {
        for (size_t i = 0; i < pool->dice[kind].one->count; i++) {
            int64_t amount = amount_of(&pool->dice[kind].one->outcomes[i]);
            low = MIN(low, amount);
            high = MAX(high, amount);
            for (uint64_t other = (uint64_t)MAX(amount, first) - (uint64_t)MIN(amount, first);
                 other;) {
                uint64_t rest = step % other;
                step = other;
                other = rest;
            }
        }
    }
    step = MAX(step, 1);
    return (Ruler){low, step, ((uint64_t)high - (uint64_t)low) / step};
}

static size_t radix_of(const Pool *pool, size_t kind) {
    return MIN(pool->dice[kind].count + 1, pool->kept);
}

static double state_count(const Pool *pool) {
    double states = 1;
    for (size_t kind = 0; kind < pool->kinds; kind++)
        states *= (double)radix_of(pool, kind);
    return states;
}

bool pool_is_dense(const Pool *pool) {
    Ruler ruler = ruler_of(pool);
    double kept = (double)pool->kept, states = state_count(pool);
    double reach =
        (double)ruler.step * (double)ruler.last + (double)ruler.low * (ruler.low < 0 ? -1 : 1);
    return states <= MOST_STATES && states * kept * (double)ruler.last <= MOST_SUMS &&
           kept * (double)ruler.last < LIMIT_OUTCOMES && kept * reach < 4e18;
}

typedef struct Tally {
    size_t decided[MOST_KINDS], total;
    mpz_t *weights; /* for each sum of places; NULL when `total` is enough */
    size_t length;
} Tally;

typedef struct Descent {
    const Pool *pool;
    Ruler ruler;
    Tally *states, done;
    size_t state_count, strides[MOST_KINDS], passed[MOST_KINDS];
    mpz_t rests[MOST_KINDS]; /* the weight of each kind's values that are not yet passed */
    mpz_t ways, term, power;
} Descent;

static void make_weights(Tally *tally, const Ruler *ruler) {
    tally->length = tally->total * ruler->last + 1;
    tally->weights = heap_resize(NULL, tally->length * sizeof(mpz_t));
    for (size_t i = 0; i < tally->length; i++)
        mpz_init(tally->weights[i]);
}

static void free_weights(Tally *tally) {
    for (size_t i = 0; i < tally->length; i++)
        mpz_clear(tally->weights[i]);
    free(tally->weights);
}

static void add_shifted(Tally *to, const Tally *from, size_t shift, mpz_srcptr factor) {
    for (size_t i = 0; i < from->length && mpz_sgn(factor); i++)
        if (mpz_sgn(from->weights[i]))
            mpz_addmul(to->weights[i + shift], from->weights[i], factor);
}

/* From one state, lets one or more of a kind's undecided rolls show a value. */
static void decide(Descent *descent, Tally *state, size_t kind, const Outcome *shown) {
    const Pool *pool = descent->pool;
    size_t place =
        ((uint64_t)amount_of(shown) - (uint64_t)descent->ruler.low) / descent->ruler.step;
    size_t open = pool->dice[kind].count - state->decided[kind], wanted = pool->kept - state->total;
    /* The ways for enough to show it are all the ways, less those in which too few do. */
    mpz_add(descent->ways, descent->rests[kind], shown->weight);
    mpz_pow_ui(descent->ways, descent->ways, open);
    for (size_t count = 0; count < wanted && count <= open; count++) {
        mpz_bin_uiui(descent->term, open, count);
        mpz_pow_ui(descent->power, shown->weight, count);
        mpz_mul(descent->term, descent->term, descent->power);
        if (count)
            add_shifted(state + count * descent->strides[kind], state, count * place,
                        descent->term);
        mpz_pow_ui(descent->power, descent->rests[kind], open - count);
        mpz_submul(descent->ways, descent->term, descent->power);
    }
    for (size_t other = 0; other < pool->kinds; other++) {
        size_t left = other == kind ? 0 : pool->dice[other].count - state->decided[other];
        mpz_pow_ui(descent->power, descent->rests[other], left);
        mpz_mul(descent->ways, descent->ways, descent->power);
    }
    add_shifted(&descent->done, state, wanted * place, descent->ways);
}

/* NULL once all of the kind's values are passed. Its outcomes ascend, with any absent one first. */
static const Outcome *next_of(const Descent *descent, size_t kind) {
    const Distribution *one = descent->pool->dice[kind].one;
    size_t passed = descent->passed[kind], absent = !value_known(&one->outcomes[0].value);
    if (passed == one->count)
        return NULL;
    return &one->outcomes[descent->pool->lowest ? (passed + absent) % one->count
                                                : one->count - 1 - passed];
}

static bool is_better(const Pool *pool, const Outcome *a, const Outcome *b) {
    if (!a || !b || !value_known(&a->value) || !value_known(&b->value))
        return a && (!b || value_known(&a->value));
    return (a->value.as.integer < b->value.as.integer) == pool->lowest;
}

static void descend(Descent *descent) {
    for (;;) {
        size_t kind = 0;
        for (size_t other = 1; other < descent->pool->kinds; other++)
            if (is_better(descent->pool, next_of(descent, other), next_of(descent, kind)))
                kind = other;
        const Outcome *shown = next_of(descent, kind);
        if (!shown)
            return;
        descent->passed[kind]++;
        mpz_sub(descent->rests[kind], descent->rests[kind], shown->weight);
        /* States only feed later ones, which must not be decided from again. */
        for (size_t i = descent->state_count; i-- > 0;)
            if (descent->states[i].weights)
                decide(descent, &descent->states[i], kind, shown);
    }
}

/* Numbers the states, and gives how many weights one value must go through. */
static double lay_out_states(Descent *descent) {
    const Pool *pool = descent->pool;
    double work = 0;
    descent->states = heap_resize(NULL, descent->state_count * sizeof(Tally));
    for (size_t i = 0; i < descent->state_count; i++) {
        Tally *state = &descent->states[i];
        *state = (Tally){0};
        for (size_t kind = 0, stride = 1; kind < pool->kinds; stride *= radix_of(pool, kind++)) {
            descent->strides[kind] = stride;
            state->total += state->decided[kind] = i / stride % radix_of(pool, kind);
        }
        if (state->total < pool->kept)
            work += (double)(pool->kept - state->total) *
                    ((double)state->total * (double)descent->ruler.last / 2 + 16);
    }
    return work;
}

static Distribution *sums_of(Descent *descent) {
    size_t count = 0;
    for (size_t i = 0; i < descent->done.length; i++)
        count += mpz_sgn(descent->done.weights[i]) != 0;
    Distribution *sums = distribution_new(count);
    Outcome *outcome = sums->outcomes;
    int64_t low = descent->ruler.low * (int64_t)descent->pool->kept;
    for (size_t i = 0; i < descent->done.length; i++) {
        if (!mpz_sgn(descent->done.weights[i]))
            continue;
        outcome->value =
            value_number(low + (int64_t)(i * descent->ruler.step), descent->pool->scale, (Span){0});
        mpz_add(sums->total, sums->total, descent->done.weights[i]);
        mpz_swap((outcome++)->weight, descent->done.weights[i]);
    }
    return sums;
}

static Distribution *work_out(Descent *descent) {
    const Pool *pool = descent->pool;
    mpz_inits(descent->ways, descent->term, descent->power, NULL);
    for (size_t kind = 0; kind < pool->kinds; kind++)
        mpz_init_set(descent->rests[kind], pool->dice[kind].one->total);
    for (size_t i = 0; i < descent->state_count; i++)
        if (descent->states[i].total < pool->kept)
            make_weights(&descent->states[i], &descent->ruler);
    make_weights(&descent->done, &descent->ruler);
    mpz_set_ui(descent->states[0].weights[0], 1);
    descend(descent);
    Distribution *sums = sums_of(descent);
    free_weights(&descent->done);
    for (size_t i = 0; i < descent->state_count; i++)
        free_weights(&descent->states[i]);
    for (size_t kind = 0; kind < pool->kinds; kind++)
        mpz_clear(descent->rests[kind]);
    mpz_clears(descent->ways, descent->term, descent->power, NULL);
    return sums;
}

Distribution *pool_sum(Budget budget, const Pool *pool) {
    Descent descent = {.pool = pool,
                       .ruler = ruler_of(pool),
                       .done.total = pool->kept,
                       .state_count = (size_t)state_count(pool)};
    double values = 0, bits = 0, work = lay_out_states(&descent);
    for (size_t kind = 0; kind < pool->kinds; kind++) {
        values += (double)pool->dice[kind].one->count;
        bits +=
            (double)mpz_sizeinbase(pool->dice[kind].one->total, 2) * (double)pool->dice[kind].count;
    }
    double sums = (double)pool->kept * (double)descent.ruler.last + 1;
    bool allowed = budget_holds(budget, sums, bits) &&
                   budget_spend(budget, values * work * product_steps(bits / 2, bits / 2) +
                                            sums * STEPS_FOR_AN_OUTCOME);
    Distribution *result = allowed ? work_out(&descent) : NULL;
    free(descent.states);
    return result;
}
