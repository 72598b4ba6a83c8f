/* The answers as rows and columns of text, for the terminal and the HTML page alike. */
#ifndef QUERY_SHEET_H
#define QUERY_SHEET_H

#include "compiler/query/histogram.h"

typedef struct Cell {
    const char *text; /* users' text as it is */
    const char
        *series;  /* the name of the expression that it is about, to follow the text; or NULL */
    bool is_word; /* set to the left, where numbers go to the right */
} Cell;

typedef struct SheetRow {
    VEC(Cell) cells;
    double bar; /* what a bar beside the row stands for */
} SheetRow;

/* Its first row holds the titles, if it has any. */
typedef struct Sheet {
    VEC(SheetRow) rows;
    bool has_titles, has_bars;
    const char *remark; /* a sentence to go under it, or NULL */
} Sheet;

/* How a column of a sweep shows each answer in one cell. A chart shows the same text. */
typedef struct Heading {
    enum { HEADING_VALUE, HEADING_CHANCE, HEADING_MEAN } kind;
    int digits; /* after the point */
} Heading;
Heading heading_of(Wording wording, const Query *query, size_t expression);
const char *headline(Wording wording, const Answer *answer, Heading heading);

/* The mean, deviation, min, median and max of one numeric answer, a row each. */
Sheet sheet_of_figures(Wording wording, const Answer *answer);
/* The same in columns, with a row for each expression. For a query without sweeps. */
Sheet sheet_of_expressions(Wording wording, const Query *query);
/* A row for each case: the figures of a single expression, or the mean of each of several. Unless
   it is NULL, `order` gives the positions of the first sweep's values, in the order to show. */
Sheet sheet_of_cases(Wording wording, const Query *query, const size_t *order);
Sheet sheet_of_histogram(Wording wording, const Query *query, const Histogram *histogram);

#endif
