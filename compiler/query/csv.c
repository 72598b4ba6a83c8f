/* Answers as CSV: the outcomes of a single one, or else a row of figures for each. */
#include "compiler/query/query.h"
#include "validators/base/unicode.h"

enum { DIGITS = 12 };

/* A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
static void add_text(Buf *out, Str text) {
    Buf shown = {0};
    if (text.len && strchr("=+-@", *text.ptr))
        buf_putc(&shown, '\'');
    buf_add_printable(&shown, text);
    bool quoted = strpbrk(buf_str(&shown).ptr, "\",;") != NULL;
    buf_puts(out, quoted ? "\"" : "");
    for (size_t i = 0; i < shown.len; i++)
        buf_add(out, shown.data[i] == '"' ? STR("\"\"") : (Str){&shown.data[i], 1});
    buf_puts(out, quoted ? "\"" : "");
    buf_free(&shown);
}

static void add_value(Buf *out, Arena *arena, const Value *value) {
    if (value->kind == VALUE_EXACT)
        buf_puts(out, fraction_decimal(arena, value->as.exact->fraction, DIGITS));
    else if (value->kind == VALUE_BOOL)
        buf_putc(out, value->as.integer ? '1' : '0');
    else if (value->kind == VALUE_NUMBER)
        buf_add(out, value_show(arena, value));
    else if (value_known(value))
        add_text(out, value_show(arena, value));
}

static void print_outcomes(Buf *out, Arena *arena, const Distribution *distribution) {
    buf_puts(out, "value,exactly,at_least,fraction\n");
    mpq_t exactly, at_least;
    mpq_inits(exactly, at_least, NULL);
    mpq_set_num(at_least, distribution->total);
    mpq_set_den(at_least, distribution->total);
    for (size_t i = 0; i < distribution->count; i++) {
        const Outcome *outcome = &distribution->outcomes[i];
        ArenaMark mark = arena_mark(arena);
        distribution_chance(exactly, distribution, outcome->weight);
        add_value(out, arena, &outcome->value);
        buf_printf(out, ",%s,%s,%s\n", fraction_decimal(arena, exactly, DIGITS),
                   distribution_is_numeric(distribution) ? fraction_decimal(arena, at_least, DIGITS)
                                                         : "",
                   fraction_text(arena, exactly));
        mpz_sub(mpq_numref(at_least), mpq_numref(at_least), outcome->weight);
        arena_rewind(arena, mark);
    }
    mpq_clears(exactly, at_least, NULL);
}

/* A certain answer that is no number stands as its min, median and max. */
static void add_figures(Buf *out, Arena *arena, const Answer *answer) {
    const Distribution *distribution = answer->distribution;
    const Value *figures[] = {&answer->mean, &answer->deviation, &distribution->outcomes[0].value,
                              distribution_median(distribution),
                              &distribution->outcomes[distribution->count - 1].value};
    bool numeric = value_known(&answer->mean);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        buf_putc(out, ',');
        if (numeric || distribution->count == 1)
            add_value(out, arena, figures[i]);
    }
    buf_printf(out, ",%s\n", numeric ? fraction_text(arena, answer->mean.as.exact->fraction) : "");
}

void print_csv(Buf *out, const Query *query) {
    Arena *arena = &query->worker->arena;
    if (!query->sweeps.count && query->expressions.count == 1) {
        print_outcomes(out, arena, query->answers.items->distribution);
        return;
    }
    EACH (sweep, query->sweeps)
        buf_printf(out, "%.*s,", STR_ARG(sweep->name));
    buf_puts(out, "expression,mean,deviation,min,median,max,mean_fraction\n");
    for (size_t at = 0; at < query->case_count; at++) {
        for (size_t i = 0; i < query->expressions.count; i++) {
            for (size_t j = 0; j < query->sweeps.count; j++) {
                add_value(out, arena, query_swept(query, at, j));
                buf_putc(out, ',');
            }
            add_text(out, query->texts.items[i]);
            add_figures(out, arena, query_result(query, at, i));
        }
    }
}
