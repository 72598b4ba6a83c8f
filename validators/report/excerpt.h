/* The part of a line around a finding, cut to a width. The work does not grow with the line. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "validators/report/report.h"

/* The three parts are printable, and each may be empty. */
typedef struct Excerpt {
    Str before, marked, after;
    size_t before_width, marked_width; /* in terminal cells */
} Excerpt;

/* Of the span's first line, in at most `width` cells, with … where it is cut. */
Excerpt excerpt_of(const Report *report, Span span, size_t width);

#endif
