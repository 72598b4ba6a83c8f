/* The answers as rows and columns of text, for the terminal and the HTML page alike. */
#ifndef QUERY_SHEET_H
#define QUERY_SHEET_H

#include "compiler/query/histogram.h"

typedef struct Cell {
    const char *text; /* users' text as it is */
    bool is_word;     /* set to the left, where numbers go to the right */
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

/* "A", "B"... by which columns name the expressions that are compared. */
const char *series_letter(Arena *arena, size_t index);

/* The mean, deviation, min, median and max of one numeric answer, a row each. */
Sheet sheet_of_figures(Arena *arena, const Answer *answer);
/* The same in columns, with a row for each expression. For a query without sweeps. */
Sheet sheet_of_expressions(const Query *query);
/* A row for each case: the figures of a single expression, or the mean of each of several. */
Sheet sheet_of_cases(const Query *query);
Sheet sheet_of_histogram(Arena *arena, const Histogram *histogram);

#endif
