/* From a case's two distributions to the figures that say how they differ. */
#include <math.h>

#include "compiler/compare/formulas.h"
#include "compiler/odds/odds.h"
#include "validators/base/number.h"

double value_as_double(const Value *number) {
    if (number->kind == VALUE_EXACT)
        return mpq_get_d(number->as.exact->fraction);
    return (double)number->as.integer /
           (number->kind == VALUE_NUMBER ? (double)power_of_ten((int)number->len) : 1);
}

static Distribution *odds_of_dice(Comparer *comparer, Side side, Eval *eval, const Value *dice) {
    const Version *version = &comparer->versions[side];
    if (!comparer->rollers[side] && !comparer->is_broken) {
        const Source *source =
            sources_add_text(&version->worker->run->sources, "dice", STR("the_dice"));
        Value text = value_of_text(source->text, (Span){source->id, 0, (uint32_t)source->text.len});
        Params params = {0};
        PUSH(comparer->arena, params, (Param){.name = source->text, .type = plain_type(TYPE_DICE)});
        comparer->rollers[side] = program_expression(version->worker, version->game, &text, params);
    }
    const Fn *roller = comparer->rollers[side];
    return roller ? odds_of(eval, roller->body, eval_frame(eval, roller, dice)) : NULL;
}

Distribution *rolled(Comparer *comparer, Side side, Eval *eval, Distribution *distribution) {
    if (!distribution || distribution->count != 1 || !distribution_is(distribution, VALUE_DICE))
        return distribution;
    Distribution *odds = odds_of_dice(comparer, side, eval, &distribution->outcomes[0].value);
    distribution_release(distribution);
    return odds;
}

static Value mean_of(Arena *arena, const Distribution *distribution) {
    mpq_t mean;
    mpq_init(mean);
    distribution_mean(mean, distribution);
    Value value = exact_value(arena, mean, (Span){0});
    mpq_clear(mean);
    return value;
}

const char *mean_of_dice(Comparer *comparer, Side side, const Value *dice) {
    enum { MOST_OUTCOMES = 2000 };
    if (dice->as.dice.count * dice->as.dice.faces > MOST_OUTCOMES)
        return NULL;
    Eval eval = eval_begin(comparer->versions[side].worker, comparer->versions[side].game);
    ArenaMark mark = arena_mark(eval.arena);
    Distribution *odds = odds_of_dice(comparer, side, &eval, dice);
    const char *text =
        odds ? fraction_decimal(comparer->arena, mean_of(eval.arena, odds).as.exact->fraction, 2)
             : NULL;
    distribution_release(odds);
    arena_rewind(eval.arena, mark);
    return text;
}

static double chance_of(const Distribution *distribution, const Outcome *outcome) {
    mpq_t chance;
    mpq_init(chance);
    distribution_chance(chance, distribution, outcome->weight);
    double share = mpq_get_d(chance);
    mpq_clear(chance);
    return share;
}

static bool same_odds(Comparer *comparer, Distribution *const odds[2]) {
    const Distribution *before = odds[BEFORE], *after = odds[AFTER];
    mpz_t one, other;
    mpz_init(one);
    mpz_init(other);
    bool same = before->count == after->count;
    for (size_t i = 0; same && i < after->count; i++) {
        const Value *old = &before->outcomes[i].value, *new = &after->outcomes[i].value;
        mpz_mul(one, before->outcomes[i].weight, after->total);
        mpz_mul(other, after->outcomes[i].weight, before->total);
        same = mpz_cmp(one, other) == 0 && (old->kind == VALUE_EXACT && new->kind == VALUE_EXACT
                                                ? exact_compare(old, new) == 0
                                                : same_plain(comparer, old, new));
    }
    mpz_clear(one);
    mpz_clear(other);
    return same;
}

/* Widens low..high to the distribution's ends. */
static void find_ends(const Distribution *odds, const Value **low, const Value **high) {
    for (const Outcome *outcome = odds->outcomes; outcome < odds->outcomes + odds->count;
         outcome++) {
        double number = value_as_double(&outcome->value);
        if (number < value_as_double(*low))
            *low = &outcome->value;
        if (number > value_as_double(*high))
            *high = &outcome->value;
    }
}

static void draw_bars(Result *result, Distribution *const odds[2]) {
    const Value *low = &odds[BEFORE]->outcomes->value, *high = low;
    find_ends(odds[BEFORE], &low, &high);
    find_ends(odds[AFTER], &low, &high);
    uint32_t scale = MAX(odds[BEFORE]->outcomes->value.len, odds[AFTER]->outcomes->value.len);
    result->unit = 1 / (double)power_of_ten((int)scale);
    result->first_bar = value_as_double(low);
    double units = round((value_as_double(high) - result->first_bar) / result->unit) + 1,
           per_bar = ceil(units / MOST_BARS);
    result->bar_width = per_bar * result->unit;
    result->bar_count = MIN((size_t)ceil(units / per_bar), MOST_BARS);
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (const Outcome *outcome = odds[side]->outcomes;
             outcome < odds[side]->outcomes + odds[side]->count; outcome++) {
            double place =
                round((value_as_double(&outcome->value) - result->first_bar) / result->unit) /
                per_bar;
            result->figures[side].bars[MIN((size_t)place, result->bar_count - 1)] +=
                chance_of(odds[side], outcome);
        }
    }
}

/* A fraction stands without its decimals, as a mean does. */
static const char *end_text(Comparer *comparer, Side side, const Value *end) {
    return end->kind == VALUE_EXACT ? fraction_text(comparer->arena, end->as.exact->fraction)
                                    : shown_value(comparer, comparer->arena, side, NULL, end);
}

static Result *figures_of(const Inputs *inputs, Distribution *const odds[2]) {
    Arena *arena = inputs->comparer->arena;
    Result *result = NEW(arena, Result);
    result->is_chance =
        distribution_is(odds[BEFORE], VALUE_BOOL) && distribution_is(odds[AFTER], VALUE_BOOL);
    result->is_certain = odds[BEFORE]->count == 1 && odds[AFTER]->count == 1;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Value *low = &odds[side]->outcomes->value, *high = low;
        find_ends(odds[side], &low, &high);
        result->figures[side].mean = mean_of(arena, odds[side]);
        result->figures[side].low = end_text(inputs->comparer, side, low);
        result->figures[side].high = end_text(inputs->comparer, side, high);
    }
    double before = value_as_double(&result->figures[BEFORE].mean),
           after = value_as_double(&result->figures[AFTER].mean);
    result->growth = before != 0  ? (after - before) / fabs(before)
                     : after != 0 ? copysign(INFINITY, after)
                                  : 0;
    /* Fractions have no common step for the bars to stand at. */
    if (!result->is_certain && distribution_is(odds[BEFORE], VALUE_NUMBER) &&
        distribution_is(odds[AFTER], VALUE_NUMBER))
        draw_bars(result, odds);
    return result;
}

static void add_result(const Inputs *inputs, Change change, Result *result) {
    result->call = case_text(inputs);
    change.result = result;
    for (Side side = BEFORE; side <= AFTER; side++)
        change.values[side] =
            fraction_text(inputs->comparer->arena, result->figures[side].mean.as.exact->fraction);
    add_change(inputs->comparer, change);
}

/* The same weights, for the caller to give other values, which need not ascend or differ. */
static Distribution *copy_of(const Distribution *odds) {
    Distribution *copy = distribution_new(odds->count);
    mpz_set(copy->total, odds->total);
    for (size_t i = 0; i < odds->count; i++) {
        copy->outcomes[i].value = odds->outcomes[i].value;
        mpz_set(copy->outcomes[i].weight, odds->outcomes[i].weight);
    }
    return copy;
}

static bool add_field_results(const Inputs *inputs, Change model, Distribution *const odds[2],
                              const Type *const types[2]) {
    bool differ = false;
    EACH (it, types[AFTER]->record->fields) {
        const Field *fields[] = {record_field(types[BEFORE]->record, (*it)->name), *it};
        if (!fields[BEFORE])
            continue;
        Distribution *parts[] = {copy_of(odds[BEFORE]), copy_of(odds[AFTER])};
        for (Side side = BEFORE; side <= AFTER; side++)
            for (size_t i = 0; i < parts[side]->count; i++)
                parts[side]->outcomes[i].value =
                    odds[side]->outcomes[i].value.as.items[fields[side]->slot];
        Result *result =
            distribution_is_numeric(parts[BEFORE]) && distribution_is_numeric(parts[AFTER])
                ? figures_of(inputs, parts)
                : NULL;
        const Figures *figures = result ? result->figures : NULL;
        if (result && (exact_compare(&figures[BEFORE].mean, &figures[AFTER].mean) != 0 ||
                       strcmp(figures[BEFORE].low, figures[AFTER].low) != 0 ||
                       strcmp(figures[BEFORE].high, figures[AFTER].high) != 0)) {
            model.field = kept_text(inputs->comparer, fields[AFTER]->name);
            add_result(inputs, model, result);
            result->call = format(inputs->comparer->arena, "%s.%s", result->call, model.field);
            differ = true;
        }
        distribution_release(parts[BEFORE]);
        distribution_release(parts[AFTER]);
    }
    return differ;
}

/* An old row goes by its new name. An absent outcome is "". */
static Str outcome_name(Comparer *comparer, Side side, Value value) {
    const TablePair *pair =
        side == BEFORE && value.kind == VALUE_ROW ? pair_of(comparer, value.as.table) : NULL;
    if (pair && pair->partners[BEFORE][value.len] != NO_ROW)
        value = row_value(pair->tables[AFTER], pair->partners[BEFORE][value.len]);
    const char *name = shown_value(comparer, comparer->scratch, side, NULL, &value);
    return str_of(name ? name : "");
}

/* The outcome whose chance has moved the most; one that has risen, among equals. NULL for none. */
static const char *most_moved(Comparer *comparer, Distribution *const odds[2]) {
    Map moves = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (const Outcome *outcome = odds[side]->outcomes;
             outcome < odds[side]->outcomes + odds[side]->count; outcome++) {
            void **move =
                map_slot(comparer->scratch, &moves, outcome_name(comparer, side, outcome->value));
            *move = *move ? *move : NEW(comparer->scratch, double);
            *(double *)*move += (side == AFTER ? 1 : -1) * chance_of(odds[side], outcome);
        }
    }
    const char *chosen = NULL;
    double most = 1e-15;
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (size_t i = 0; i < odds[side]->count; i++) {
            Str name = outcome_name(comparer, side, odds[side]->outcomes[i].value);
            double move = *(double *)map_get(&moves, name),
                   size = fabs(move) * (move > 0 ? 1 + 1e-9 : 1);
            chosen = size > most ? name.ptr : chosen;
            most = MAX(most, size);
        }
    }
    return chosen;
}

static bool add_outcome_result(const Inputs *inputs, Change model, Distribution *const odds[2]) {
    Comparer *comparer = inputs->comparer;
    ArenaMark mark = arena_mark(comparer->scratch);
    const char *name = most_moved(comparer, odds);
    if (name) {
        Distribution *hits[] = {copy_of(odds[BEFORE]), copy_of(odds[AFTER])};
        for (Side side = BEFORE; side <= AFTER; side++)
            for (Outcome *outcome = hits[side]->outcomes;
                 outcome < hits[side]->outcomes + hits[side]->count; outcome++)
                outcome->value = value_bool(
                    str_is(outcome_name(comparer, side, outcome->value), name), (Span){0});
        Result *result = figures_of(inputs, hits);
        result->outcome = kept_text(comparer, str_of(name));
        add_result(inputs, model, result);
        distribution_release(hits[BEFORE]);
        distribution_release(hits[AFTER]);
    }
    arena_rewind(comparer->scratch, mark);
    return name != NULL;
}

bool add_results(const Inputs *inputs, Change model, Distribution *const odds[2]) {
    const Fn *const *fns = inputs->formula->fns;
    if (distribution_is(odds[BEFORE], VALUE_RECORD) && distribution_is(odds[AFTER], VALUE_RECORD))
        return add_field_results(inputs, model, odds,
                                 (const Type *[]){fns[BEFORE]->body->type, fns[AFTER]->body->type});
    if (!distribution_is_numeric(odds[BEFORE]) || !distribution_is_numeric(odds[AFTER]))
        return add_outcome_result(inputs, model, odds);
    if (same_odds(inputs->comparer, odds))
        return false;
    add_result(inputs, model, figures_of(inputs, odds));
    return true;
}
