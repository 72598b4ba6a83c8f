#include "compiler/query/histogram.h"

#include "compiler/odds/value_set.h"
#include "validators/base/number.h"

enum {
    TAIL = 2000,       /* when folding, each end that holds less than 1/TAIL is one row */
    MOST_NAMES = 1000, /* a range of names says little, so they fold late */
};

static const Value *end_of(const Distribution *distribution, bool high) {
    return &distribution->outcomes[high ? distribution->count - 1 : 0].value;
}

bool answers_are_comparable(const Answer *answers, size_t count) {
    const Value *first = end_of(answers->distribution, false);
    for (size_t i = 0; i < count; i++)
        if (!distribution_is_numeric(answers[i].distribution) ||
            !distribution_is(answers[i].distribution, first->kind) ||
            end_of(answers[i].distribution, false)->len != first->len)
            return count == 1;
    return true;
}

/* The distinct values of all of them, in order. */
static Values merged_values(Arena *arena, const Answer *answers, size_t count) {
    Values merged = {0};
    size_t *passed = NEW_ARRAY(arena, size_t, count);
    for (;;) {
        const Value *least = NULL;
        for (size_t i = 0; i < count; i++) {
            const Distribution *distribution = answers[i].distribution;
            if (merged.count && passed[i] < distribution->count &&
                !value_order(&distribution->outcomes[passed[i]].value,
                             &merged.items[merged.count - 1]))
                passed[i]++;
            if (passed[i] < distribution->count &&
                (!least || value_order(&distribution->outcomes[passed[i]].value, least) < 0))
                least = &distribution->outcomes[passed[i]].value;
        }
        if (!least)
            return merged;
        PUSH(arena, merged, *least);
    }
}

/* The outermost value that is not in the thin tail of every distribution. */
static int64_t tail_end(const Answer *answers, size_t count, bool high) {
    int64_t end = high ? INT64_MIN : INT64_MAX;
    mpz_t weight;
    mpz_init(weight);
    for (const Answer *answer = answers; answer < answers + count; answer++) {
        const Distribution *distribution = answer->distribution;
        int64_t value = 0;
        mpz_set_ui(weight, 0);
        for (size_t i = 0; mpz_cmp(weight, distribution->total) < 0; i++) {
            const Outcome *outcome =
                &distribution->outcomes[high ? distribution->count - 1 - i : i];
            mpz_addmul_ui(weight, outcome->weight, TAIL);
            value = outcome->value.as.integer;
        }
        end = high ? MAX(end, value) : MIN(end, value);
    }
    mpz_clear(weight);
    return end;
}

static uint64_t distance(int64_t from, int64_t to) {
    return (uint64_t)to - (uint64_t)from;
}

/* 1, 2, 5, 10, 20, 50 and so on. */
static int64_t round_width(uint64_t span, size_t bins) {
    for (int64_t unit = 1;; unit *= 10)
        for (int64_t factor = 1; factor <= 5; factor = factor == 2 ? 5 : factor + 1)
            if (span / (uint64_t)(unit * factor) < bins)
                return unit * factor;
}

static void add_numbers(Arena *arena, Histogram *histogram, int64_t low, int64_t high, int scale) {
    PUSH(arena, histogram->bins,
         (Bin){.low = value_number(low, scale, (Span){0}),
               .high = value_number(high, scale, (Span){0})});
}

/* Rows of one width from `low` to past `high`, and a row for what lies beyond on each side. */
static void bin_evenly(Arena *arena, Histogram *histogram, Values all, int64_t low, int64_t high,
                       int64_t width) {
    int64_t least = all.items[0].as.integer, most = all.items[all.count - 1].as.integer;
    int scale = (int)all.items[0].len;
    int64_t start = low - (int64_t)MIN((uint64_t)floor_modulo(low, width), distance(least, low));
    if (start > least)
        add_numbers(arena, histogram, least, start - 1, scale);
    for (;;) {
        int64_t end = start + (int64_t)MIN((uint64_t)width - 1, distance(start, most));
        add_numbers(arena, histogram, start, end, scale);
        if (end == most)
            return;
        start = end + 1;
        if (start > high)
            break;
    }
    add_numbers(arena, histogram, start, most, scale);
}

static void bin_in_runs(Arena *arena, Histogram *histogram, Values all, size_t run) {
    for (size_t i = 0; i < all.count;) {
        size_t end = value_known(&all.items[i]) ? MIN(i + run, all.count) : i + 1;
        PUSH(arena, histogram->bins, (Bin){.low = all.items[i], .high = all.items[end - 1]});
        i = end;
    }
}

static Share share_of(Wording wording, mpz_srcptr weight, mpz_srcptr total) {
    mpq_t fraction;
    mpq_init(fraction);
    mpq_set_num(fraction, weight);
    mpq_set_den(fraction, total);
    Share share = {mpq_get_d(fraction), percent_text(wording, weight, total)};
    mpq_clear(fraction);
    return share;
}

static void fill(Wording wording, Histogram *histogram, size_t series,
                 const Distribution *distribution) {
    const Outcome *next = distribution->outcomes, *end = next + distribution->count;
    mpz_t within, left;
    mpz_init(within);
    mpz_init_set(left, distribution->total);
    EACH (bin, histogram->bins) {
        for (mpz_set_ui(within, 0); next < end && value_order(&next->value, &bin->high) <= 0;
             next++)
            mpz_add(within, within, next->weight);
        bin->exactly[series] = share_of(wording, within, distribution->total);
        bin->at_least[series] = share_of(wording, left, distribution->total);
        bin->empty &= mpz_sgn(within) == 0;
        mpz_sub(left, left, within);
    }
    mpz_clears(within, left, NULL);
}

Histogram histogram_of(Wording wording, const Answer *answers, size_t count, size_t most_bins) {
    Arena *arena = wording.arena;
    Values all = merged_values(arena, answers, count);
    bool numbers = distribution_is(answers->distribution, VALUE_NUMBER);
    bool ordered = numbers || distribution_is(answers->distribution, VALUE_EXACT);
    most_bins = ordered ? most_bins : MOST_NAMES;
    Histogram histogram = {
        .series_count = count,
        .ordered = ordered,
        .folded = all.count > most_bins,
    };
    if (!all.count)
        return histogram;
    int64_t least = all.items[0].as.integer, most = all.items[all.count - 1].as.integer;
    if (numbers && distance(least, most) < most_bins) {
        bin_evenly(arena, &histogram, all, least, most, 1);
    } else if (numbers && histogram.folded) {
        int64_t low = tail_end(answers, count, false), high = tail_end(answers, count, true);
        bin_evenly(arena, &histogram, all, low, high,
                   round_width(distance(low, high), most_bins - 3));
    } else {
        bin_in_runs(arena, &histogram, all, (all.count + most_bins - 1) / most_bins);
    }
    EACH (bin, histogram.bins) {
        bin->label = outcome_text(wording, answers->type, &bin->low);
        if (value_order(&bin->low, &bin->high))
            bin->label = format(arena, "%s..%s", bin->label,
                                outcome_text(wording, answers->type, &bin->high));
        bin->empty = true;
        bin->exactly = NEW_ARRAY(arena, Share, count);
        bin->at_least = NEW_ARRAY(arena, Share, count);
    }
    for (size_t i = 0; i < count; i++)
        fill(wording, &histogram, i, answers[i].distribution);
    return histogram;
}
