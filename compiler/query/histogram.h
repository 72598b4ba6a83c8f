/* Distributions side by side, folded into few enough rows to read. */
#ifndef QUERY_HISTOGRAM_H
#define QUERY_HISTOGRAM_H

#include "compiler/query/wording.h"

typedef struct Share {
    double size;
    const char *percent; /* rounded from the exact fraction */
} Share;

typedef struct Bin {
    Value low, high;
    const char *label;
    bool empty;
    Share *exactly, *at_least; /* one of each for each distribution */
} Bin;

typedef struct Histogram {
    VEC(Bin) bins;
    size_t series_count;
    bool ordered; /* "at least" means something */
    bool folded;
} Histogram;

/* Whether their values can share rows. */
bool answers_are_comparable(const Answer *answers, size_t count);
Histogram histogram_of(Wording wording, const Answer *answers, size_t count, size_t most_bins);

#endif
