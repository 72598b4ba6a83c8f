/* Answers as one page that needs no other file and no script: charts, then their figures. */
#include <math.h>
#include <stdlib.h>

#include "compiler/query/chart.h"
#include "compiler/query/sheet.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"
#include "validators/report/html_text.h"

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
    ".plot{padding:1rem 1rem 1.5rem max(3rem,var(--margin))}.bars{padding-right:var(--margin)}\n"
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
    ".figures{overflow:auto;max-height:80vh;margin:1rem 0}\n"
    "@media print{.figures{overflow:visible;max-height:none}}\n"
    "thead th{position:sticky;top:0;background:var(--page);box-shadow:0 1px var(--rule);"
    "vertical-align:bottom}\n"
    "table code{display:block;max-width:16rem;min-width:min(100%,4rem);white-space:normal;"
    "overflow-wrap:break-word;font-weight:400}\n"
    "table{border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.2rem .6rem;text-align:right;white-space:nowrap;"
    "border-bottom:1px solid var(--rule)}\n"
    ".word{text-align:left}\n"
    "@media(max-width:30rem){table{font-size:.8rem}th,td{padding:.2rem .3rem}}\n";

static void add_words(Buf *out, Wording wording, const char *before, Message message,
                      const char *after) {
    buf_puts(out, before);
    html_add_text(out, worded(wording, message));
    buf_puts(out, after);
}

static void add_code(Buf *out, const char *text) {
    buf_puts(out, "<code>");
    html_add_text(out, text);
    buf_puts(out, "</code>");
}

static void add_sheet(Buf *out, Sheet sheet) {
    buf_puts(out, "<div class=\"figures\" tabindex=\"0\"><table>\n");
    EACH (row, sheet.rows) {
        bool titles = sheet.has_titles && row == sheet.rows.items;
        buf_puts(out, titles ? "<thead><tr>" : "<tr>");
        EACH (cell, row->cells) {
            buf_printf(out, "<%s%s>", titles ? "th" : "td", cell->is_word ? " class=\"word\"" : "");
            html_add_text(out, cell->text);
            buf_puts(out, cell->series && *cell->text ? " " : "");
            if (cell->series)
                add_code(out, cell->series);
            buf_puts(out, titles ? "</th>" : "</td>");
        }
        buf_puts(out, titles ? "</tr></thead>\n" : "</tr>\n");
    }
    buf_puts(out, "</table></div>\n");
    if (sheet.remark) {
        buf_puts(out, "<p>");
        html_add_text(out, sheet.remark);
        buf_puts(out, "</p>\n");
    }
}

/* NAN for what is no number, or too large to draw. */
static double size_of(const Value *value) {
    if (value->kind == VALUE_NUMBER)
        return (double)value->as.integer / (double)power_of_ten((int)value->len);
    double size = value->kind == VALUE_EXACT ? mpq_get_d(value->as.exact->fraction) : NAN;
    return fabs(size) < 1e100 ? size : NAN;
}

static Point *add_point(Chart *chart, const char *label, const Value *at) {
    Arena *arena = chart->wording.arena;
    Str tick = str_of(at->kind == VALUE_NUMBER ? outcome_text(chart->wording, NULL, at) : label);
    size_t end = 0;
    for (int i = 0; i < LONGEST_TICK && end < tick.len; i++)
        utf8_next(tick, &end);
    Point point = {label,
                   format(arena, "%.*s%s", (int)end, tick.ptr, end < tick.len ? "…" : ""),
                   size_of(at),
                   NEW_ARRAY(arena, double, chart->series.count),
                   NEW_ARRAY(arena, const char *, chart->series.count),
                   chart->points.count};
    PUSH(arena, chart->points, point);
    return &chart->points.items[chart->points.count - 1];
}

static Chart histogram_chart(const Query *query, const Histogram *histogram, bool at_least) {
    Chart chart = {.wording = wording_for(query, true), .in_percent = true};
    chart.title = worded(chart.wording, at_least            ? SAY(chart_at_least)
                                        : histogram->folded ? SAY(chart_each_range)
                                                            : SAY(chart_each_value));
    for (size_t i = 0; i < histogram->series_count && i < MOST_SERIES; i++)
        PUSH(chart.wording.arena, chart.series, series_name(chart.wording, query, i));
    EACH (bin, histogram->bins) {
        Point *point = add_point(&chart, bin->label, &bin->low);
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

/* Of one answer, or of all the query's. */
static void add_histogram(Buf *out, const Query *query, const Answer *answers, size_t count) {
    Wording wording = wording_for(query, true);
    Histogram histogram = histogram_of(wording, answers, count, MOST_BINS);
    Chart exactly = histogram_chart(query, &histogram, false);
    (!histogram.ordered ? chart_bars : count == 1 ? chart_columns : chart_lines)(out, &exactly);
    if (histogram.ordered) {
        Chart at_least = histogram_chart(query, &histogram, true);
        chart_lines(out, &at_least);
    }
    if (count > MOST_SERIES)
        add_words(out, wording, "<p>", SAY(charts_show_first, MOST_SERIES, count), "</p>\n");
    if (count > 1)
        add_sheet(out, sheet_of_expressions(wording, query));
    else if (value_known(&answers->mean))
        add_sheet(out, sheet_of_figures(wording, answers));
    add_sheet(out, sheet_of_histogram(wording, query, &histogram));
}

static void add_answers(Buf *out, const Query *query) {
    size_t count = query->expressions.count;
    if (answers_are_comparable(query->answers.items, count)) {
        add_histogram(out, query, query->answers.items, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        buf_puts(out, "<h2>");
        add_code(out, series_name(wording_for(query, true), query, i));
        buf_puts(out, "</h2>\n");
        add_histogram(out, query, &query->answers.items[i], 1);
    }
}

/* Highest first; those without a mean stay last, in their order. */
static int by_first_series(const void *a, const void *b) {
    const Point *left = a, *right = b;
    double one = fmax(left->y[0], -INFINITY), other = fmax(right->y[0], -INFINITY);
    int by_label = one > -INFINITY ? strcmp(left->label, right->label) : 0;
    return one < other                        ? 1
           : one > other                      ? -1
           : by_label                         ? by_label
           : left->position < right->position ? -1
                                              : 1;
}

/* The first sweep runs along the chart. Each expression, for each value of the others, is a series.
 */
static Chart sweep_chart(const Query *query, size_t all_series) {
    Wording wording = wording_for(query, true);
    const Sweep *first = query->sweeps.items;
    size_t count = query->expressions.count;
    Chart chart = {.wording = wording, .in_percent = true};
    EACH (expression, query->expressions)
        chart.in_percent &= (*expression)->body->type->kind == TYPE_BOOL;
    chart.title = worded(wording, chart.in_percent ? SAY(chart_chance_by, first->name)
                                                   : SAY(chart_mean_by, first->name));
    Heading headings[MOST_SERIES] = {0};
    for (size_t i = 0; i < all_series && i < MOST_SERIES; i++) {
        const char *others = query_case_text(query, i / count, 1);
        const char *name = count > 1 ? series_name(wording, query, i % count) : "";
        PUSH(wording.arena, chart.series,
             format(wording.arena, "%s%s%s", name, *name && *others ? ", " : "", others));
        headings[i] = heading_of(wording, query, i % count);
    }
    const Answer *answers = query->answers.items;
    EACH (value, first->values) {
        Point *point =
            add_point(&chart, outcome_text(wording, query->params.items->type, value), value);
        for (size_t i = 0; i < chart.series.count; i++) {
            point->y[i] = size_of(&answers[i].mean);
            point->figures[i] = isnan(point->y[i]) ? worded(wording, SAY(outcome_no_mean))
                                                   : headline(wording, &answers[i], headings[i]);
        }
        answers += all_series;
    }
    return chart;
}

/* Gives the positions of all the points, in the order of the ranking. */
static const size_t *add_ranking(Buf *out, Chart *chart) {
    if (chart->points.count > 1)
        qsort(chart->points.items, chart->points.count, sizeof(Point), by_first_series);
    size_t count = 0, *order = NEW_ARRAY(chart->wording.arena, size_t, chart->points.count);
    EACH (point, chart->points) {
        order[point - chart->points.items] = point->position;
        bool has_mean = false;
        for (size_t i = 0; i < chart->series.count; i++)
            has_mean |= !isnan(point->y[i]);
        if (has_mean)
            chart->points.items[count++] = *point;
    }
    chart->points.count = MIN(count, (size_t)MOST_BARS);
    if (count)
        chart_bars(out, chart);
    if (count > MOST_BARS)
        add_words(out, chart->wording, "<p>", SAY(chart_shows_highest, MOST_BARS, count), "</p>\n");
    return order;
}

static void add_sweep(Buf *out, const Query *query) {
    const Values *values = &query->sweeps.items->values;
    size_t all_series = query->answers.count / values->count;
    Chart chart = sweep_chart(query, all_series);
    const size_t *order = NULL;
    if (values->items->kind == VALUE_NUMBER)
        chart_lines(out, &chart);
    else
        order = add_ranking(out, &chart);
    if (all_series > MOST_SERIES)
        add_words(out, chart.wording, "<p>", SAY(chart_shows_series, MOST_SERIES, all_series),
                  "</p>\n");
    add_sheet(out, sheet_of_cases(chart.wording, query, order));
}

static void add_heading(Buf *out, Wording wording, const Query *query) {
    size_t count = query->expressions.count;
    if (count > 1)
        add_words(out, wording, "<h1>", SAY(odds_heading_compared), "</h1>\n<ul>");
    else
        add_words(out, wording, "<h1>", SAY(odds_heading), " ");
    for (size_t i = 0; i < count; i++) {
        buf_puts(out, count > 1 ? "<li>" : "");
        add_code(out, series_name(wording, query, i));
        buf_puts(out, count > 1 ? "</li>\n" : "");
    }
    buf_puts(out, count > 1 ? "</ul>\n" : "</h1>\n");
}

void print_html(Buf *out, const Query *query) {
    Wording wording = wording_for(query, true);
    const char *first = text_brief(wording.arena, query->texts.items[0]);
    html_add_head(out, wording.language, worded(wording, SAY(odds_title, first)), style);
    buf_puts(out, "<main>\n");
    add_heading(out, wording, query);
    if (query->sweeps.count)
        add_sweep(out, query);
    else
        add_answers(out, query);
    buf_puts(out, "</main>\n</body>\n</html>\n");
}
