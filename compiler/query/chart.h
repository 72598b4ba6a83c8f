/* SVG charts that stretch to the width of the page while their text keeps its size. */
#ifndef QUERY_CHART_H
#define QUERY_CHART_H

#include "compiler/query/wording.h"

enum { MOST_SERIES = 8 }; /* the colours of the style sheet */

typedef struct Point {
    const char *label, *tick; /* in full, and short for the axis */
    double x;                 /* ascending; only lines use it */
    double *y;                /* one for each series; NAN where there is none */
    const char **figures;     /* the same as text */
    size_t position;          /* that it was added at */
} Point;

typedef struct Chart {
    Wording wording;
    const char *title;
    VEC(Point) points;
    VEC(const char *) series; /* their names */
    bool in_percent;
} Chart;

/* Upright bars at even steps, for the first series. */
void chart_columns(Buf *out, const Chart *chart);
void chart_lines(Buf *out, const Chart *chart);
/* Bars that lie under their labels, for points that have names. */
void chart_bars(Buf *out, const Chart *chart);

#endif
