/* Combines independent distributions, one value of each at a time. */
#include <stdlib.h>

#include "compiler/odds/solver.h"

typedef struct Odometer {
    Distribution *const *parts;
    size_t count;
    size_t *positions;
    Value *values;
    mpz_t *weights; /* the product of the parts before each; then of all */
} Odometer;

double combinations(Distribution *const *parts, size_t count) {
    double product = 1;
    for (size_t i = 0; i < count; i++)
        product *= parts[i] ? (double)parts[i]->count : 0;
    return product;
}

void solve_each(const OddsScope *scope, Node *const *nodes, size_t count, Distribution **parts) {
    for (size_t i = 0; i < count; i++) {
        Distribution *before = i ? parts[i - 1] : NULL;
        bool unreached =
            i && (!before || (before->count == 1 && is_missed(&before->outcomes[0].value)));
        parts[i] = unreached ? distribution_share(before) : solve(scope, nodes[i]);
    }
}

void release_each(Distribution **parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        distribution_release(parts[i]);
}

static void read_from(Odometer *odometer, size_t first) {
    for (size_t i = first; i < odometer->count; i++) {
        const Outcome *outcome = &odometer->parts[i]->outcomes[odometer->positions[i]];
        odometer->values[i] = outcome->value;
        mpz_mul(odometer->weights[i + 1], odometer->weights[i], outcome->weight);
    }
}

static bool advance(Odometer *odometer) {
    for (size_t i = odometer->count; i-- > 0;) {
        if (++odometer->positions[i] < odometer->parts[i]->count) {
            read_from(odometer, i);
            return true;
        }
        odometer->positions[i] = 0;
    }
    return false;
}

static Distribution *follow(const Join *join, const Value *values, size_t count, Value *certain) {
    for (size_t i = 0; i < count && !join->sees_missed; i++) {
        if (is_missed(&values[i])) {
            *certain = values[i];
            return NULL;
        }
    }
    return join->sequel(join, values, certain);
}

static bool add_case(const Join *join, const Odometer *odometer, Mixer *mixer) {
    Eval *eval = join->scope->solver->eval;
    mpz_srcptr weight = odometer->weights[odometer->count];
    ArenaMark mark = arena_mark(eval->arena);
    uint64_t items = eval->items;
    size_t known = mixer->set.count, kept = join->scope->solver->memo_bytes;
    Value certain = {.kind = VALUE_BAD};
    Distribution *further = follow(join, odometer->values, odometer->count, &certain);
    if (further) {
        bool added = mixer_add_distribution(mixer, weight, further);
        distribution_release(further);
        return added;
    }
    certain = forgiven(join->scope->solver, certain);
    if (certain.kind == VALUE_BAD || !mixer_add_value(mixer, weight, &certain))
        return false;
    if (mixer->set.count == known && join->scope->solver->memo_bytes == kept)
        drop_values(eval, mark, items);
    return true;
}

static Distribution *mix_cases(const Join *join, Odometer *odometer) {
    Budget budget = budget_at(join->scope, join->node);
    double bits = 0, each = 0;
    for (size_t i = 0; i < odometer->count; i++) {
        double more = bits_in(odometer->parts[i]->total);
        each = MAX(each, product_steps(bits, more));
        bits += more;
    }
    if (!budget_spend(budget, combinations(odometer->parts, odometer->count) * each))
        return NULL;
    mpz_t total;
    mpz_init_set_ui(total, 1);
    for (size_t i = 0; i < odometer->count; i++)
        mpz_mul(total, total, odometer->parts[i]->total);
    Mixer mixer;
    mixer_begin(&mixer, budget, total);
    mpz_clear(total);
    bool fits = add_case(join, odometer, &mixer);
    while (fits && advance(odometer))
        fits = add_case(join, odometer, &mixer);
    return mixer_finish(&mixer, fits);
}

static Distribution *only_case(const Join *join, const Value *values, size_t count) {
    Value certain = {.kind = VALUE_BAD};
    Distribution *further = follow(join, values, count, &certain);
    return further ? further : distribution_certain(forgiven(join->scope->solver, certain));
}

Distribution *join_parts(Join join, Distribution **parts, size_t count) {
    Distribution *result = NULL;
    if (combinations(parts, count) > 0) {
        Odometer odometer = {
            .parts = parts,
            .count = count,
            .positions =
                memset(heap_resize(NULL, count * sizeof(size_t)), 0, count * sizeof(size_t)),
            .values = heap_resize(NULL, count * sizeof(Value)),
            .weights = heap_resize(NULL, (count + 1) * sizeof(mpz_t)),
        };
        for (size_t i = 0; i <= count; i++)
            mpz_init_set_ui(odometer.weights[i], 1);
        read_from(&odometer, 0);
        result = combinations(parts, count) > 1 ? mix_cases(&join, &odometer)
                                                : only_case(&join, odometer.values, count);
        for (size_t i = 0; i <= count; i++)
            mpz_clear(odometer.weights[i]);
        free(odometer.weights);
        free(odometer.values);
        free(odometer.positions);
    }
    release_each(parts, count);
    return result;
}
