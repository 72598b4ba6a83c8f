/* Nothing here sets a locale, so numbers print with a point. */
#include "compiler/query/chart.h"

#include <math.h>

#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"
#include "validators/report/html_text.h"

enum {
    HEIGHT = 240,
    MOST_DOTS = 60,
    TICK_CHARACTERS = 36, /* that fit under a chart on a phone */
    USUAL_MARGIN = 5,     /* characters beside it */
    WIDEST_MARGIN = 20,
    LABEL_HEIGHT = 20,
    BAR_HEIGHT = 16,
};

/* From a round number to a round number, and through zero. */
typedef struct Axis {
    double low, high, step;
} Axis;

/* 1, 2, 5, 10, 20 and so on, and their tenths. */
static double round_up(double rough) {
    double unit = pow(10, floor(log10(rough))), factor = rough / unit - 1e-9;
    return unit * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

/* A multiple of a round step, with as many digits as the step has. */
static const char *round_text(const Chart *chart, double value, double step) {
    int digits = (int)fmax(0, ceil(-log10(step) - 1e-9));
    bool plain = digits <= 12 && fabs(value) < 1e15;
    Arena *arena = chart->wording.arena;
    return figure_text(chart->wording,
                       plain ? format(arena, "%.*f", digits, value) : format(arena, "%g", value));
}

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
    axis.step = round_up((axis.high - axis.low) / 5);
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

static const char *grid_text(const Chart *chart, Axis axis, double value) {
    if (!chart->in_percent)
        return round_text(chart, value, axis.step);
    return worded(chart->wording,
                  SAY(figure_percent, round_text(chart, 100 * value, 100 * axis.step)));
}

/* `margin` is the most characters that stand beside the picture. */
static void begin(Buf *out, const Chart *chart, const char *style, size_t margin, size_t height) {
    buf_puts(out, "<figure><figcaption>");
    html_add_text(out, chart->title);
    buf_puts(out, "</figcaption>\n");
    for (size_t i = 0; chart->series.count > 1 && i < chart->series.count; i++) {
        buf_printf(out, "%s<li class=\"s%zu\">", i ? "" : "<ul class=\"legend\">", i);
        html_add_text(out, chart->series.items[i]);
        buf_puts(out, i + 1 < chart->series.count ? "</li>" : "</li></ul>\n");
    }
    buf_printf(out,
               "<div class=\"%s\" style=\"--margin:%zupx\">"
               "<svg width=\"100%%\" height=\"%zu\" role=\"img\" aria-label=\"",
               style, 8 + 8 * MIN(margin, WIDEST_MARGIN), height);
    html_add_text(out, chart->title);
    buf_puts(out, "\">\n");
}

static void finish(Buf *out) {
    buf_puts(out, "</svg></div></figure>\n");
}

/* Gives how many characters fit under it on a phone. */
static size_t begin_plot(Buf *out, const Chart *chart, Axis axis) {
    size_t low = utf8_count(str_of(grid_text(chart, axis, axis.low))),
           high = utf8_count(str_of(grid_text(chart, axis, axis.high)));
    begin(out, chart, "plot", MAX(low, high), HEIGHT);
    for (long i = lround(axis.low / axis.step); i <= lround(axis.high / axis.step); i++) {
        double value = (double)i * axis.step, y = height_at(axis, value);
        buf_printf(out, "<line class=\"%s\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\"/>",
                   i ? "grid" : "zero", y, y);
        buf_printf(out, "<text x=\"-6\" y=\"%.1f\" text-anchor=\"end\">", y + 4);
        html_add_text(out, grid_text(chart, axis, value));
        buf_puts(out, "</text>\n");
    }
    return TICK_CHARACTERS + USUAL_MARGIN - MIN(MAX(MAX(low, high), USUAL_MARGIN), WIDEST_MARGIN);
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

/* Leaves out one that would be cut by the edge of a phone. */
static void add_tick(Buf *out, double x, double room, const char *text) {
    if (x - room / 2 < -12 || x + room / 2 > 106)
        return;
    buf_printf(out, "<text class=\"tick\" x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\">", x,
               HEIGHT + 17);
    html_add_text(out, text);
    buf_puts(out, "</text>\n");
}

/* The step from each point to the next, or 0 if they differ. */
static double common_gap(const Chart *chart) {
    const Point *points = chart->points.items;
    double gap = chart->points.count > 1 ? points[1].x - points[0].x : 1;
    for (size_t i = 1; i < chart->points.count; i++)
        if (!(fabs(points[i].x - points[i - 1].x - gap) <= gap * 1e-6))
            return 0;
    return gap;
}

/* Round numbers along the axis, for points that are spread unevenly. */
static void add_scale(Buf *out, const Chart *chart, double room) {
    double low = chart->points.items[0].x, high = chart->points.items[chart->points.count - 1].x;
    double left = across(chart, 0, false), width = 100 - 2 * left;
    double step = round_up((high - low) * fmin(0.5, 1.3 * room / width));
    for (int i = 0; i <= TICK_CHARACTERS && (ceil(low / step) + i) * step <= high; i++) {
        double value = (ceil(low / step) + i) * step;
        add_tick(out, left + width * (value - low) / (high - low), room,
                 round_text(chart, value, step));
    }
}

/* Every point's, or every second, fifth, tenth... at round values where there are any. */
static void add_ticks(Buf *out, const Chart *chart, size_t characters, bool evenly) {
    const Point *points = chart->points.items;
    size_t longest = 1, count = chart->points.count;
    EACH (point, chart->points)
        longest = MAX(longest, utf8_count(str_of(point->tick)));
    double room = 100.0 * (double)(longest + 1) / (double)characters, gap = common_gap(chart);
    if (!evenly && gap == 0 && points[count - 1].x > points[0].x) {
        add_scale(out, chart, room);
        return;
    }
    size_t stride = (size_t)round_up(fmax(1, room * (double)count / 100)), first = 0;
    for (size_t i = MIN(stride, count); gap > 0 && i-- > 0;)
        if (fabs(remainder(points[i].x / gap, (double)stride)) < 1e-6)
            first = i;
    for (size_t i = first; i < count; i += stride)
        add_tick(out, across(chart, i, evenly), room, points[i].tick);
}

/* Ends a shape's start tag, gives it the text that hovering shows, and closes it. */
static void add_tip(Buf *out, const Chart *chart, const Point *point, size_t series,
                    const char *shape) {
    buf_puts(out, "><title>");
    html_add_text(out, point->label);
    html_add_text(out, worded(chart->wording, SAY(label_colon)));
    html_add_text(out, point->figures[series]);
    buf_printf(out, "</title></%s>\n", shape);
}

void chart_columns(Buf *out, const Chart *chart) {
    Axis axis = axis_for(chart);
    size_t characters = begin_plot(out, chart, axis);
    double width = 84.0 / (double)chart->points.count;
    for (size_t i = 0; i < chart->points.count; i++) {
        const Point *point = &chart->points.items[i];
        double top = height_at(axis, point->y[0]);
        buf_printf(out,
                   "<rect class=\"s0\" x=\"%.2f%%\" width=\"%.2f%%\" y=\"%.1f\" height=\"%.1f\"",
                   across(chart, i, true) - width / 2, width, top, HEIGHT - top);
        add_tip(out, chart, point, 0, "rect");
    }
    add_ticks(out, chart, characters, true);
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
        add_tip(out, chart, point, series, "circle");
    }
}

void chart_lines(Buf *out, const Chart *chart) {
    Axis axis = axis_for(chart);
    size_t characters = begin_plot(out, chart, axis);
    for (size_t i = 0; i < chart->series.count; i++)
        add_line(out, chart, axis, i);
    add_ticks(out, chart, characters, false);
    finish(out);
}

void chart_bars(Buf *out, const Chart *chart) {
    Axis axis = axis_for(chart);
    size_t y = 0, each = LABEL_HEIGHT + chart->series.count * BAR_HEIGHT;
    size_t longest = 0;
    EACH (point, chart->points)
        for (size_t i = 0; i < chart->series.count; i++)
            longest = MAX(longest, utf8_count(str_of(point->figures[i])));
    begin(out, chart, "bars", longest, chart->points.count * each);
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
            add_tip(out, chart, point, i, "rect");
            buf_printf(out, "<text x=\"%.2f%%\" dx=\"5\" y=\"%zu\">", to, y + BAR_HEIGHT - 4);
            html_add_text(out, point->figures[i]);
            buf_puts(out, "</text>\n");
        }
    }
    finish(out);
}
