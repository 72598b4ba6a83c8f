#include "compiler/query/sheet.h"

enum { COLUMN_DIGITS = 4, FIGURE_DIGITS = 6 };

static const char *const figure_names[] = {"mean", "deviation", "min", "median", "max"};

const char *series_letter(Arena *arena, size_t index) {
    char letter = (char)('A' + index % 26);
    return index < 26 ? format(arena, "%c", letter)
                      : format(arena, "%c%zu", letter, index / 26 + 1);
}

static void start_row(Arena *arena, Sheet *sheet, double bar) {
    PUSH(arena, sheet->rows, (SheetRow){.bar = bar});
}

static void add_cell(Arena *arena, Sheet *sheet, const char *text, bool is_word) {
    PUSH(arena, sheet->rows.items[sheet->rows.count - 1].cells, (Cell){text, is_word});
}

static void add_figure(Arena *arena, Sheet *sheet, const char *text) {
    add_cell(arena, sheet, text, false);
}

static bool is_chance(const Answer *answer) {
    return distribution_is(answer->distribution, VALUE_BOOL);
}

static double mean_size(const Answer *answer) {
    return value_known(&answer->mean) ? mpq_get_d(answer->mean.as.exact->fraction) : 0;
}

/* One cell for a whole answer: the value if it is certain, else the chance or the mean. */
static const char *headline(Arena *arena, const Answer *answer, bool among_certain) {
    const Value *first = &answer->distribution->outcomes[0].value;
    if (!value_known(&answer->mean) || (among_certain && first->kind != VALUE_EXACT))
        return answer->distribution->count == 1 ? outcome_text(arena, first) : "varies";
    mpq_srcptr mean = answer->mean.as.exact->fraction;
    return is_chance(answer) ? percent_text(arena, mpq_numref(mean), mpq_denref(mean))
                             : fraction_fixed(arena, mean, COLUMN_DIGITS);
}

static const char *landmark(Arena *arena, const Distribution *distribution, size_t figure) {
    const Value *values[] = {&distribution->outcomes[0].value, distribution_median(distribution),
                             &distribution->outcomes[distribution->count - 1].value};
    return outcome_text(arena, values[figure - 2]);
}

static void add_figures(Arena *arena, Sheet *sheet, const Answer *answer) {
    bool spreads = value_known(&answer->mean) && !is_chance(answer);
    add_figure(arena, sheet, headline(arena, answer, false));
    add_figure(arena, sheet,
               spreads ? fraction_fixed(arena, answer->deviation.as.exact->fraction, COLUMN_DIGITS)
                       : "");
    for (size_t i = 2; i < COUNT_OF(figure_names); i++)
        add_figure(arena, sheet, spreads ? landmark(arena, answer->distribution, i) : "");
}

Sheet sheet_of_figures(Arena *arena, const Answer *answer) {
    const char *figures[COUNT_OF(figure_names)] = {
        outcome_text(arena, &answer->mean),
        fraction_decimal(arena, answer->deviation.as.exact->fraction, FIGURE_DIGITS),
    };
    Sheet sheet = {0};
    for (size_t i = 0; i < (is_chance(answer) ? 1 : COUNT_OF(figures)); i++) {
        start_row(arena, &sheet, 0);
        add_cell(arena, &sheet, is_chance(answer) ? "chance" : figure_names[i], true);
        add_cell(arena, &sheet, i < 2 ? figures[i] : landmark(arena, answer->distribution, i),
                 true);
    }
    return sheet;
}

Sheet sheet_of_expressions(const Query *query) {
    Arena *arena = &query->worker->arena;
    Sheet sheet = {.has_titles = true};
    start_row(arena, &sheet, 0);
    add_cell(arena, &sheet, "", true);
    for (size_t i = 0; i < COUNT_OF(figure_names); i++)
        add_figure(arena, &sheet, figure_names[i]);
    for (size_t i = 0; i < query->expressions.count; i++) {
        start_row(arena, &sheet, 0);
        add_cell(arena, &sheet, series_letter(arena, i), true);
        add_figures(arena, &sheet, query_result(query, 0, i));
    }
    return sheet;
}

typedef enum ColumnKind { COLUMN_VALUE, COLUMN_CHANCE, COLUMN_MEAN } ColumnKind;

static ColumnKind column_kind(const Query *query, size_t expression) {
    for (size_t i = 0; i < query->case_count; i++) {
        const Answer *answer = query_result(query, i, expression);
        if (answer->distribution->count > 1 && value_known(&answer->mean))
            return is_chance(answer) ? COLUMN_CHANCE : COLUMN_MEAN;
    }
    return COLUMN_VALUE;
}

static bool is_word(const Value *value) {
    return value->kind != VALUE_NUMBER && value->kind != VALUE_EXACT;
}

Sheet sheet_of_cases(const Query *query) {
    static const char *const titles[] = {"value", "chance", "mean"};
    Arena *arena = &query->worker->arena;
    size_t count = query->expressions.count;
    Sheet sheet = {.has_titles = true, .has_bars = count == 1};
    start_row(arena, &sheet, 0);
    EACH (sweep, query->sweeps)
        add_cell(arena, &sheet, str_copy(arena, sweep->name), is_word(sweep->values.items));
    ColumnKind *kinds = NEW_ARRAY(arena, ColumnKind, count);
    for (size_t i = 0; i < count; i++) {
        const char *title = titles[kinds[i] = column_kind(query, i)];
        add_figure(arena, &sheet,
                   count > 1 ? format(arena, "%s %s", title, series_letter(arena, i)) : title);
    }
    bool all_figures = count == 1 && kinds[0] == COLUMN_MEAN;
    for (size_t i = 1; all_figures && i < COUNT_OF(figure_names); i++)
        add_figure(arena, &sheet, figure_names[i]);
    for (size_t at = 0; at < query->case_count; at++) {
        if (query_is_blank(query, at))
            continue;
        start_row(arena, &sheet, mean_size(query_result(query, at, 0)));
        for (size_t i = 0; i < query->sweeps.count; i++)
            add_cell(arena, &sheet, outcome_text(arena, query_swept(query, at, i)),
                     is_word(query_swept(query, at, i)));
        if (all_figures)
            add_figures(arena, &sheet, query_result(query, at, 0));
        for (size_t i = 0; i < count && !all_figures; i++)
            add_figure(arena, &sheet,
                       headline(arena, query_result(query, at, i), kinds[i] == COLUMN_VALUE));
    }
    size_t blank = query->case_count + 1 - sheet.rows.count;
    if (blank)
        sheet.remark = format(arena, "Left out: %zu of %zu, for which the answer is absent.", blank,
                              query->case_count);
    return sheet;
}

Sheet sheet_of_histogram(Arena *arena, const Histogram *histogram) {
    size_t count = histogram->series_count;
    Sheet sheet = {.has_titles = true, .has_bars = count == 1};
    start_row(arena, &sheet, 0);
    add_cell(arena, &sheet, "value", !histogram->ordered);
    size_t columns = histogram->ordered ? 2 * count : count;
    for (size_t i = 0; i < columns; i++) {
        const char *title = i < count ? "exactly" : "at least";
        add_figure(arena, &sheet,
                   count > 1 ? format(arena, "%s %s", title, series_letter(arena, i % count))
                             : title);
    }
    EACH (bin, histogram->bins) {
        if (bin->empty)
            continue;
        start_row(arena, &sheet, bin->exactly->size);
        add_cell(arena, &sheet, bin->label, !histogram->ordered);
        for (size_t i = 0; i < columns; i++)
            add_figure(arena, &sheet,
                       (i < count ? bin->exactly : bin->at_least)[i % count].percent);
    }
    return sheet;
}
