#include "compiler/query/sheet.h"

enum { COLUMN_DIGITS = 4, FIGURE_DIGITS = 6 };

static const Message *const spread_titles[] = {WORDS(title_deviation), WORDS(title_min),
                                               WORDS(title_median), WORDS(title_max)};

static void start_row(Wording wording, Sheet *sheet, double bar) {
    PUSH(wording.arena, sheet->rows, (SheetRow){.bar = bar});
}

static void add_cell(Wording wording, Sheet *sheet, Cell cell) {
    PUSH(wording.arena, sheet->rows.items[sheet->rows.count - 1].cells, cell);
}

static void add_figure(Wording wording, Sheet *sheet, const char *text) {
    add_cell(wording, sheet, (Cell){.text = text});
}

static void add_word(Wording wording, Sheet *sheet, const char *text) {
    add_cell(wording, sheet, (Cell){.text = text, .is_word = true});
}

/* Of a column about one expression, which it names if there are several. */
static void add_title(Wording wording, Sheet *sheet, Message title, const Query *query,
                      size_t expression, size_t count) {
    const char *series = count > 1 ? series_name(wording, query, expression) : NULL;
    add_cell(wording, sheet, (Cell){.text = worded(wording, title), .series = series});
}

static void add_spread_titles(Wording wording, Sheet *sheet) {
    for (size_t i = 0; i < COUNT_OF(spread_titles); i++)
        add_figure(wording, sheet, worded(wording, *spread_titles[i]));
}

static bool is_chance(const Answer *answer) {
    return distribution_is(answer->distribution, VALUE_BOOL);
}

static double mean_size(const Answer *answer) {
    return value_known(&answer->mean) ? mpq_get_d(answer->mean.as.exact->fraction) : 0;
}

Heading heading_of(Wording wording, const Query *query, size_t expression) {
    Heading heading = {HEADING_VALUE, wording.for_page ? 0 : COLUMN_DIGITS};
    for (size_t i = 0; i < query->case_count; i++) {
        const Answer *answer = query_result(query, i, expression);
        if (!value_known(&answer->mean))
            continue;
        if (answer->distribution->count > 1)
            heading.kind = is_chance(answer) ? HEADING_CHANCE : HEADING_MEAN;
        if (mpz_cmp_ui(mpq_denref(answer->mean.as.exact->fraction), 1) != 0)
            heading.digits = COLUMN_DIGITS;
    }
    return heading;
}

const char *headline(Wording wording, const Answer *answer, Heading heading) {
    const Value *first = &answer->distribution->outcomes[0].value;
    if (!value_known(&answer->mean) ||
        (heading.kind == HEADING_VALUE && first->kind != VALUE_EXACT))
        return answer->distribution->count == 1 ? outcome_text(wording, answer->type, first)
                                                : worded(wording, SAY(outcome_varies));
    mpq_srcptr mean = answer->mean.as.exact->fraction;
    return is_chance(answer)
               ? percent_text(wording, mpq_numref(mean), mpq_denref(mean))
               : figure_text(wording, fraction_fixed(wording.arena, mean, heading.digits));
}

/* The min, the median or the max, by its position among the titles. */
static const char *landmark(Wording wording, const Distribution *distribution, size_t title) {
    const Value *values[] = {&distribution->outcomes[0].value, distribution_median(distribution),
                             &distribution->outcomes[distribution->count - 1].value};
    return outcome_text(wording, NULL, values[title - 1]);
}

static void add_spread(Wording wording, Sheet *sheet, const Answer *answer) {
    bool spreads = value_known(&answer->mean) && !is_chance(answer);
    add_figure(wording, sheet,
               spreads ? figure_text(wording, fraction_fixed(wording.arena,
                                                             answer->deviation.as.exact->fraction,
                                                             COLUMN_DIGITS))
                       : "");
    for (size_t i = 1; i < COUNT_OF(spread_titles); i++)
        add_figure(wording, sheet, spreads ? landmark(wording, answer->distribution, i) : "");
}

Sheet sheet_of_figures(Wording wording, const Answer *answer) {
    Sheet sheet = {0};
    start_row(wording, &sheet, 0);
    add_word(wording, &sheet,
             worded(wording, is_chance(answer) ? SAY(title_chance) : SAY(title_mean)));
    add_word(wording, &sheet, outcome_text(wording, NULL, &answer->mean));
    for (size_t i = 0; i < COUNT_OF(spread_titles) && !is_chance(answer); i++) {
        start_row(wording, &sheet, 0);
        add_word(wording, &sheet, worded(wording, *spread_titles[i]));
        add_word(wording, &sheet,
                 i ? landmark(wording, answer->distribution, i)
                   : figure_text(wording, fraction_decimal(wording.arena,
                                                           answer->deviation.as.exact->fraction,
                                                           FIGURE_DIGITS)));
    }
    return sheet;
}

Sheet sheet_of_expressions(Wording wording, const Query *query) {
    size_t chances = 0, count = query->expressions.count;
    EACH (answer, query->answers)
        chances += is_chance(answer);
    Sheet sheet = {.has_titles = true};
    start_row(wording, &sheet, 0);
    add_word(wording, &sheet, "");
    if (chances)
        add_figure(wording, &sheet, worded(wording, SAY(title_chance)));
    if (chances < count) {
        add_figure(wording, &sheet, worded(wording, SAY(title_mean)));
        add_spread_titles(wording, &sheet);
    }
    for (size_t i = 0; i < count; i++) {
        const Answer *answer = query_result(query, 0, i);
        const char *figure = headline(wording, answer, (Heading){HEADING_MEAN, COLUMN_DIGITS});
        start_row(wording, &sheet, 0);
        add_cell(wording, &sheet, (Cell){"", series_name(wording, query, i), true});
        if (chances)
            add_figure(wording, &sheet, is_chance(answer) ? figure : "");
        if (chances < count) {
            add_figure(wording, &sheet, is_chance(answer) ? "" : figure);
            add_spread(wording, &sheet, answer);
        }
    }
    return sheet;
}

static bool is_word(const Value *value) {
    return value->kind != VALUE_NUMBER && value->kind != VALUE_EXACT;
}

Sheet sheet_of_cases(Wording wording, const Query *query, const size_t *order) {
    static const Message *const titles[] = {[HEADING_VALUE] = WORDS(title_value),
                                            [HEADING_CHANCE] = WORDS(title_chance),
                                            [HEADING_MEAN] = WORDS(title_mean)};
    size_t count = query->expressions.count,
           run = query->case_count / query->sweeps.items->values.count;
    Sheet sheet = {.has_titles = true, .has_bars = count == 1};
    start_row(wording, &sheet, 0);
    EACH (sweep, query->sweeps)
        add_cell(wording, &sheet,
                 (Cell){.text = str_copy(wording.arena, sweep->name),
                        .is_word = is_word(sweep->values.items)});
    Heading *headings = NEW_ARRAY(wording.arena, Heading, count);
    for (size_t i = 0; i < count; i++) {
        headings[i] = heading_of(wording, query, i);
        add_title(wording, &sheet, *titles[headings[i].kind], query, i, count);
    }
    bool with_spread = count == 1 && headings[0].kind == HEADING_MEAN;
    if (with_spread)
        add_spread_titles(wording, &sheet);
    for (size_t row = 0; row < query->case_count; row++) {
        size_t at = order ? order[row / run] * run + row % run : row;
        if (query_is_blank(query, at))
            continue;
        start_row(wording, &sheet, mean_size(query_result(query, at, 0)));
        for (size_t i = 0; i < query->sweeps.count; i++) {
            const Value *swept = query_swept(query, at, i);
            add_cell(wording, &sheet,
                     (Cell){.text = outcome_text(wording, query->params.items[i].type, swept),
                            .is_word = is_word(swept)});
        }
        for (size_t i = 0; i < count; i++)
            add_figure(wording, &sheet, headline(wording, query_result(query, at, i), headings[i]));
        if (with_spread)
            add_spread(wording, &sheet, query_result(query, at, 0));
    }
    size_t blank = query->case_count + 1 - sheet.rows.count;
    if (blank)
        sheet.remark = worded(wording, SAY(cases_left_out, blank, query->case_count));
    return sheet;
}

Sheet sheet_of_histogram(Wording wording, const Query *query, const Histogram *histogram) {
    size_t count = histogram->series_count, columns = histogram->ordered ? 2 * count : count;
    Sheet sheet = {.has_titles = true, .has_bars = count == 1};
    start_row(wording, &sheet, 0);
    add_cell(wording, &sheet,
             (Cell){.text = worded(wording, SAY(title_value)), .is_word = !histogram->ordered});
    for (size_t i = 0; i < columns; i++)
        add_title(wording, &sheet, i < count ? SAY(title_exactly) : SAY(title_at_least), query,
                  i % count, count);
    EACH (bin, histogram->bins) {
        if (bin->empty)
            continue;
        start_row(wording, &sheet, bin->exactly->size);
        add_cell(wording, &sheet, (Cell){.text = bin->label, .is_word = !histogram->ordered});
        for (size_t i = 0; i < columns; i++)
            add_figure(wording, &sheet,
                       (i < count ? bin->exactly : bin->at_least)[i % count].percent);
    }
    return sheet;
}
