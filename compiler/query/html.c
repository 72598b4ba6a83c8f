/* Answers as one page that needs no other file and no script: charts, then their figures. */
#include <math.h>
#include <stdlib.h>

#include "compiler/query/chart.h"
#include "compiler/query/sheet.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

enum { MOST_BINS = 60, MOST_BARS = 60, LONGEST_TICK = 36 };

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1c2128;--soft:#57606a;--rule:#d8dee4;--page:#fff}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6edf3;--soft:#9da7b3;--rule:#30363d;"
    "--page:#0d1117}}\n"
    "body{margin:0;background:var(--page);color:var(--ink);font:16px/1.45 system-ui,sans-serif}\n"
    "main{max-width:52rem;margin:auto;padding:1rem 1rem 3rem;overflow-wrap:anywhere}\n"
    "h1{font-size:1.3rem}h2{font-size:1.1rem;margin-top:2rem}\n"
    "code{font-family:ui-monospace,monospace}\n"
    "figure{margin:1.75rem 0}figcaption{font-weight:600}\n"
    ".plot{padding:1rem 1rem 1.5rem 3rem}.bars{padding-right:4.5rem}\n"
    "svg{overflow:visible}text{font-size:12px;fill:var(--soft)}text.name{fill:var(--ink)}\n"
    ".grid{stroke:var(--rule)}.zero{stroke:var(--soft)}\n"
    "rect,circle{fill:var(--c)}\n"
    "path{fill:none;stroke:var(--c);stroke-width:2;vector-effect:non-scaling-stroke}\n"
    ".s0{--c:#2b7bba}.s1{--c:#e07b00}.s2{--c:#009e73}.s3{--c:#cc5fa0}\n"
    ".s4{--c:#8a63d2}.s5{--c:#d1372f}.s6{--c:#8a8a00}.s7{--c:#768390}\n"
    "ul{list-style:none;padding:0;margin:.4rem 0}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:0 1.2rem;font-size:.9rem}\n"
    ".legend li::before{content:'';display:inline-block;width:.7em;height:.7em;margin-right:.4em;"
    "background:var(--c)}\n"
    ".figures{overflow-x:auto;margin:1rem 0}\n"
    "table{border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.2rem .6rem;text-align:right;white-space:nowrap;"
    "border-bottom:1px solid var(--rule)}\n"
    ".word{text-align:left}\n"
    "@media(max-width:30rem){table{font-size:.8rem}th,td{padding:.2rem .3rem}}\n";

static void add_sheet(Buf *out, Sheet sheet) {
    buf_puts(out, "<div class=\"figures\" tabindex=\"0\"><table>\n");
    EACH (row, sheet.rows) {
        const char *tag = sheet.has_titles && row == sheet.rows.items ? "th" : "td";
        buf_puts(out, "<tr>");
        EACH (cell, row->cells) {
            buf_printf(out, "<%s%s>", tag, cell->is_word ? " class=\"word\"" : "");
            html_add_text(out, cell->text);
            buf_printf(out, "</%s>", tag);
        }
        buf_puts(out, "</tr>\n");
    }
    buf_puts(out, "</table></div>\n");
    if (sheet.remark)
        buf_printf(out, "<p>%s</p>\n", sheet.remark);
}

/* NAN for what is no number, or too large to draw. */
static double size_of(const Value *value) {
    if (value->kind == VALUE_NUMBER)
        return (double)value->as.integer / (double)power_of_ten((int)value->len);
    double size = value->kind == VALUE_EXACT ? mpq_get_d(value->as.exact->fraction) : NAN;
    return fabs(size) < 1e100 ? size : NAN;
}

static Point *add_point(Arena *arena, Chart *chart, const char *label, const Value *at) {
    Str tick = str_of(at->kind == VALUE_NUMBER ? outcome_text(arena, at) : label);
    size_t end = 0;
    for (int i = 0; i < LONGEST_TICK && end < tick.len; i++)
        utf8_next(tick, &end);
    Point point = {label, format(arena, "%.*s%s", (int)end, tick.ptr, end < tick.len ? "…" : ""),
                   size_of(at), NEW_ARRAY(arena, double, chart->series.count),
                   NEW_ARRAY(arena, const char *, chart->series.count)};
    PUSH(arena, chart->points, point);
    return &chart->points.items[chart->points.count - 1];
}

static Chart histogram_chart(Arena *arena, const Histogram *histogram, bool at_least) {
    Chart chart = {.in_percent = true};
    chart.title = at_least            ? "Chance of at least each value"
                  : histogram->folded ? "Chance of each range of values"
                                      : "Chance of each value";
    for (size_t i = 0; i < histogram->series_count && i < MOST_SERIES; i++)
        PUSH(arena, chart.series, series_letter(arena, i));
    EACH (bin, histogram->bins) {
        Point *point = add_point(arena, &chart, bin->label, &bin->low);
        if (histogram->folded) /* a folded tail would take most of the width */
            point->x = (double)chart.points.count;
        for (size_t i = 0; i < chart.series.count; i++) {
            Share share = (at_least ? bin->at_least : bin->exactly)[i];
            point->y[i] = share.size;
            point->figures[i] = share.percent;
        }
    }
    if (histogram->folded && histogram->ordered)
        chart.points.items[0].tick = "";
    return chart;
}

static void add_histogram(Buf *out, Arena *arena, const Answer *answers, size_t count,
                          Sheet figures) {
    Histogram histogram = histogram_of(arena, answers, count, MOST_BINS);
    Chart exactly = histogram_chart(arena, &histogram, false);
    (!histogram.ordered ? chart_bars : count == 1 ? chart_columns : chart_lines)(out, &exactly);
    if (histogram.ordered) {
        Chart at_least = histogram_chart(arena, &histogram, true);
        chart_lines(out, &at_least);
    }
    if (count > MOST_SERIES)
        buf_printf(out, "<p>The charts show the first %d of %zu.</p>\n", MOST_SERIES, count);
    if (figures.rows.count)
        add_sheet(out, figures);
    add_sheet(out, sheet_of_histogram(arena, &histogram));
}

static void add_alone(Buf *out, Arena *arena, const Answer *answer) {
    add_histogram(out, arena, answer, 1,
                  value_known(&answer->mean) ? sheet_of_figures(arena, answer) : (Sheet){0});
}

static void add_comparison(Buf *out, const Query *query) {
    Arena *arena = &query->worker->arena;
    size_t count = query->expressions.count;
    if (answers_are_comparable(query->answers.items, count)) {
        add_histogram(out, arena, query->answers.items, count, sheet_of_expressions(query));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "<h2>%s</h2>\n", series_letter(arena, i));
        add_alone(out, arena, &query->answers.items[i]);
    }
}

static int by_first_series(const void *a, const void *b) {
    const Point *left = a, *right = b;
    double one = fmax(left->y[0], -INFINITY), other = fmax(right->y[0], -INFINITY);
    return one < other ? 1 : one > other ? -1 : strcmp(left->label, right->label);
}

/* The first sweep runs along the chart. Each expression, for each value of the others, is a series.
 */
static Chart sweep_chart(const Query *query, size_t all_series) {
    Arena *arena = &query->worker->arena;
    const Sweep *first = query->sweeps.items;
    size_t count = query->expressions.count;
    Chart chart = {.in_percent = true};
    EACH (expression, query->expressions)
        chart.in_percent &= (*expression)->body->type->kind == TYPE_BOOL;
    chart.title =
        format(arena, "%s by %.*s", chart.in_percent ? "Chance" : "Mean", STR_ARG(first->name));
    for (size_t i = 0; i < all_series && i < MOST_SERIES; i++) {
        const char *others = query_case_text(query, i / count, 1);
        const char *letter = count > 1 ? series_letter(arena, i % count) : "";
        PUSH(arena, chart.series,
             format(arena, "%s%s%s", letter, *letter && *others ? ", " : "", others));
    }
    const Answer *answers = query->answers.items;
    EACH (value, first->values) {
        Point *point = add_point(arena, &chart, outcome_text(arena, value), value);
        for (size_t i = 0; i < chart.series.count; i++) {
            point->y[i] = size_of(&answers[i].mean);
            point->figures[i] = isnan(point->y[i]) ? "no mean"
                                : chart.in_percent ? format(arena, "%.2f%%", 100 * point->y[i])
                                                   : format(arena, "%.5g", point->y[i]);
        }
        answers += all_series;
    }
    return chart;
}

static void add_ranking(Buf *out, Chart *chart) {
    size_t count = 0;
    EACH (point, chart->points) {
        bool has_mean = false;
        for (size_t i = 0; i < chart->series.count; i++)
            has_mean |= !isnan(point->y[i]);
        if (has_mean)
            chart->points.items[count++] = *point;
    }
    if (!count)
        return;
    qsort(chart->points.items, count, sizeof(Point), by_first_series);
    chart->points.count = MIN(count, (size_t)MOST_BARS);
    chart_bars(out, chart);
    if (count > MOST_BARS)
        buf_printf(out, "<p>The chart shows the highest %d of %zu.</p>\n", MOST_BARS, count);
}

static void add_sweep(Buf *out, const Query *query) {
    const Values *values = &query->sweeps.items->values;
    size_t all_series = query->answers.count / values->count;
    Chart chart = sweep_chart(query, all_series);
    if (values->items->kind == VALUE_NUMBER)
        chart_lines(out, &chart);
    else
        add_ranking(out, &chart);
    if (all_series > MOST_SERIES)
        buf_printf(out, "<p>The chart shows the first %d of %zu series.</p>\n", MOST_SERIES,
                   all_series);
    add_sheet(out, sheet_of_cases(query));
}

static void add_heading(Buf *out, const Query *query) {
    Arena *arena = &query->worker->arena;
    size_t count = query->expressions.count;
    buf_puts(out, count > 1 ? "<h1>Exact odds, compared</h1>\n<ul>" : "<h1>Exact odds of ");
    for (size_t i = 0; i < count; i++) {
        if (count > 1)
            buf_printf(out, "<li><b>%s</b> ", series_letter(arena, i));
        buf_puts(out, "<code>");
        html_add_text(out, str_copy(arena, query->texts.items[i]));
        buf_puts(out, count > 1 ? "</code></li>\n" : "</code>");
    }
    buf_puts(out, count > 1 ? "</ul>\n" : "</h1>\n");
}

void print_html(Buf *out, const Query *query) {
    Arena *arena = &query->worker->arena;
    buf_puts(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>Odds of ");
    html_add_text(out, text_brief(arena, query->texts.items[0]));
    buf_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<main>\n", style);
    add_heading(out, query);
    if (query->sweeps.count)
        add_sweep(out, query);
    else if (query->expressions.count > 1)
        add_comparison(out, query);
    else
        add_alone(out, arena, query->answers.items);
    buf_puts(out, "</main>\n</body>\n</html>\n");
}
