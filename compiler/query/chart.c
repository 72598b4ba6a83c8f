/* Nothing here sets a locale, so numbers print with a point. */
#include "compiler/query/chart.h"

#include <math.h>

#include "validators/base/unicode.h"

enum {
    HEIGHT = 240,
    MOST_DOTS = 60,
    TICK_CHARACTERS = 36, /* that fit under a chart on a phone */
    LABEL_HEIGHT = 20,
    BAR_HEIGHT = 16,
};

void html_add_text(Buf *out, const char *text) {
    Buf shown = {0};
    buf_add_printable(&shown, str_of(text));
    for (const char *at = buf_str(&shown).ptr; *at; at++) {
        if (strchr("<>&\"'", *at))
            buf_printf(out, "&#%d;", *at);
        else
            buf_putc(out, *at);
    }
    buf_free(&shown);
}

/* From a round number to a round number, and through zero. */
typedef struct Axis {
    double low, high, step;
} Axis;

static Axis axis_for(const Chart *chart) {
    Axis axis = {0, 0, 1};
    EACH (point, chart->points) {
        for (size_t i = 0; i < chart->series.count; i++) {
            axis.low = fmin(axis.low, point->y[i]);
            axis.high = fmax(axis.high, point->y[i]);
        }
    }
    if (axis.high - axis.low < 1e-100)
        axis.high = 1;
    double rough = (axis.high - axis.low) / 5, unit = pow(10, floor(log10(rough)));
    axis.step = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
    axis.low = floor(axis.low / axis.step) * axis.step;
    axis.high = ceil(axis.high / axis.step - 1e-9) * axis.step;
    return axis;
}

static double along(Axis axis, double value) {
    return (value - axis.low) / (axis.high - axis.low);
}

static double height_at(Axis axis, double value) {
    return HEIGHT * (1 - along(axis, value));
}

static void begin(Buf *out, const Chart *chart, const char *style, size_t height) {
    buf_puts(out, "<figure><figcaption>");
    html_add_text(out, chart->title);
    buf_puts(out, "</figcaption>\n");
    for (size_t i = 0; chart->series.count > 1 && i < chart->series.count; i++) {
        buf_printf(out, "%s<li class=\"s%zu\">", i ? "" : "<ul class=\"legend\">", i);
        html_add_text(out, chart->series.items[i]);
        buf_puts(out, i + 1 < chart->series.count ? "</li>" : "</li></ul>\n");
    }
    buf_printf(out,
               "<div class=\"%s\"><svg width=\"100%%\" height=\"%zu\" role=\"img\" aria-label=\"",
               style, height);
    html_add_text(out, chart->title);
    buf_puts(out, "\">\n");
}

static void finish(Buf *out) {
    buf_puts(out, "</svg></div></figure>\n");
}

static void add_grid(Buf *out, const Chart *chart, Axis axis) {
    for (long i = lround(axis.low / axis.step); i <= lround(axis.high / axis.step); i++) {
        double value = (double)i * axis.step, y = height_at(axis, value);
        buf_printf(out, "<line class=\"%s\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\"/>",
                   i ? "grid" : "zero", y, y);
        buf_printf(out, "<text x=\"-6\" y=\"%.1f\" text-anchor=\"end\">%.5g%s</text>\n", y + 4,
                   chart->in_percent ? 100 * value : value, chart->in_percent ? "%" : "");
    }
}

/* Where a point stands, in percent of the width. */
static double across(const Chart *chart, size_t index, bool evenly) {
    const Point *points = chart->points.items;
    size_t count = chart->points.count;
    double span = points[count - 1].x - points[0].x, margin = 50.0 / (double)count;
    if (evenly || !(span > 0))
        return margin * (double)(2 * index + 1);
    return margin + (100 - 2 * margin) * (points[index].x - points[0].x) / span;
}

static void add_ticks(Buf *out, const Chart *chart, bool evenly) {
    size_t longest = 1;
    EACH (point, chart->points)
        longest = MAX(longest, utf8_count(str_of(point->tick)));
    double room = 100.0 * (double)(longest + 1) / TICK_CHARACTERS, free_from = room / 2 - 12;
    for (size_t i = 0; i < chart->points.count; i++) {
        double x = across(chart, i, evenly);
        if (x < free_from || x + room / 2 > 106)
            continue;
        free_from = x + room;
        buf_printf(out, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">", x, HEIGHT + 17);
        html_add_text(out, chart->points.items[i].tick);
        buf_puts(out, "</text>\n");
    }
}

/* Ends a shape's start tag, gives it the text that hovering shows, and closes it. */
static void add_tip(Buf *out, const Point *point, size_t series, const char *shape) {
    buf_puts(out, "><title>");
    html_add_text(out, point->label);
    buf_puts(out, ": ");
    html_add_text(out, point->figures[series]);
    buf_printf(out, "</title></%s>\n", shape);
}

void chart_columns(Buf *out, const Chart *chart) {
    Axis axis = axis_for(chart);
    begin(out, chart, "plot", HEIGHT);
    add_grid(out, chart, axis);
    double width = 84.0 / (double)chart->points.count;
    for (size_t i = 0; i < chart->points.count; i++) {
        const Point *point = &chart->points.items[i];
        double top = height_at(axis, point->y[0]);
        buf_printf(out,
                   "<rect class=\"s0\" x=\"%.2f%%\" width=\"%.2f%%\" y=\"%.1f\" height=\"%.1f\"",
                   across(chart, i, true) - width / 2, width, top, HEIGHT - top);
        add_tip(out, point, 0, "rect");
    }
    add_ticks(out, chart, true);
    finish(out);
}

/* A path takes no percentages, so it is drawn in an inner picture that stretches. */
static void add_line(Buf *out, const Chart *chart, Axis axis, size_t series) {
    buf_printf(out,
               "<svg viewBox=\"0 0 100 %d\" preserveAspectRatio=\"none\"><path class=\"s%zu\" d=\"",
               HEIGHT, series);
    bool joined = false;
    for (size_t i = 0; i < chart->points.count; i++) {
        double y = chart->points.items[i].y[series];
        if (!isnan(y))
            buf_printf(out, "%c%.2f %.1f", joined ? 'L' : 'M', across(chart, i, false),
                       height_at(axis, y));
        joined = !isnan(y);
    }
    buf_puts(out, "\"/></svg>\n");
    for (size_t i = 0; chart->points.count <= MOST_DOTS && i < chart->points.count; i++) {
        const Point *point = &chart->points.items[i];
        if (isnan(point->y[series]))
            continue;
        buf_printf(out, "<circle class=\"s%zu\" cx=\"%.2f%%\" cy=\"%.1f\" r=\"3\"", series,
                   across(chart, i, false), height_at(axis, point->y[series]));
        add_tip(out, point, series, "circle");
    }
}

void chart_lines(Buf *out, const Chart *chart) {
    Axis axis = axis_for(chart);
    begin(out, chart, "plot", HEIGHT);
    add_grid(out, chart, axis);
    for (size_t i = 0; i < chart->series.count; i++)
        add_line(out, chart, axis, i);
    add_ticks(out, chart, false);
    finish(out);
}

void chart_bars(Buf *out, const Chart *chart) {
    Axis axis = axis_for(chart);
    size_t y = 0, each = LABEL_HEIGHT + chart->series.count * BAR_HEIGHT;
    begin(out, chart, "bars", chart->points.count * each);
    EACH (point, chart->points) {
        y += LABEL_HEIGHT;
        buf_printf(out, "<text class=\"name\" y=\"%zu\">", y - 3);
        html_add_text(out, point->tick);
        buf_puts(out, "</text>\n");
        for (size_t i = 0; i < chart->series.count; i++, y += BAR_HEIGHT) {
            double from = 100 * along(axis, fmin(0, point->y[i]));
            double to = 100 * along(axis, fmax(0, point->y[i]));
            buf_printf(out,
                       "<rect class=\"s%zu\" x=\"%.2f%%\" width=\"%.2f%%\" y=\"%zu\" height=\"%d\"",
                       i, from, to - from, y + 1, BAR_HEIGHT - 3);
            add_tip(out, point, i, "rect");
            buf_printf(out, "<text x=\"%.2f%%\" dx=\"5\" y=\"%zu\">", to, y + BAR_HEIGHT - 4);
            html_add_text(out, point->figures[i]);
            buf_puts(out, "</text>\n");
        }
    }
    finish(out);
}
