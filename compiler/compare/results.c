/* Tries each formula that a change reaches, within a fixed amount of work. */
#include <math.h>
#include <stdlib.h>

#include "compiler/compare/formulas.h"
#include "validators/base/limits.h"

enum {
    ALL_STEPS = 40000000, /* of the evaluator, shared among the formulas */
    STEPS_FOR_A_CASE = 4000000,
    LEAST_STEPS = 200,    /* that a case counts for */
    MOST_SUBJECTS = 2000, /* rows, for one formula */
    SETTINGS = 64,        /* of the other inputs, for one row */
    SETTINGS_WITH_ROLLS = 16,
};

typedef struct Trial {
    Inputs inputs;
    uint64_t steps, allowance;
    size_t lucky_setting; /* the last that showed a difference */
    size_t subjects, untried, failed, differing, cases;
    bool is_sampled; /* some settings were not tried */
} Trial;

static bool differs(Trial *trial, const Input *subject, bool *failed) {
    Comparer *comparer = trial->inputs.comparer;
    Distribution *odds[2];
    ArenaMark marks[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        Eval eval = eval_begin(comparer->versions[side].worker, comparer->versions[side].game);
        marks[side] = arena_mark(eval.arena);
        uint64_t start = eval.steps = LIMIT_EVAL_STEPS - STEPS_FOR_A_CASE;
        odds[side] = odds_of_case(&trial->inputs, side, &eval);
        trial->steps += MIN(eval.steps - start, STEPS_FOR_A_CASE) + LEAST_STEPS;
    }
    const ReachedFormula *formula = trial->inputs.formula;
    Change model = {.kind = CHANGE_RESULT, .fn = formula->name};
    bool differ = false;
    *failed |= !odds[BEFORE] || !odds[AFTER];
    size_t first = comparer->comparison->changes.count;
    if (odds[BEFORE] && odds[AFTER])
        differ = add_results(&trial->inputs, model, odds);
    for (size_t i = first; subject && subject->pair && i < comparer->comparison->changes.count;
         i++) {
        Change *change = &comparer->comparison->changes.items[i];
        change->table = subject->pair->name;
        change->row =
            row_name(comparer, AFTER, subject->pair->tables[AFTER], (size_t)subject->chosen);
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        distribution_release(odds[side]);
        arena_rewind(&comparer->versions[side].worker->scratch, marks[side]);
    }
    trial->cases++;
    return differ;
}

/* Shows the first setting in which the subject fares otherwise. Unless it has changed itself, only
   the likeliest are tried. */
static void try_subject(Trial *trial, const Input *subject, bool is_suspect) {
    if (trial->steps > trial->allowance || trial->subjects++ >= MOST_SUBJECTS) {
        trial->untried++;
        return;
    }
    size_t most = trial->inputs.formula->rolls ? SETTINGS_WITH_ROLLS : SETTINGS;
    size_t count = count_settings(&trial->inputs, subject, most),
           tried = is_suspect ? MIN(count, most) : MIN(count, 2);
    trial->is_sampled |= tried < count;
    bool failed = false;
    for (size_t turn = 0; turn < tried && (!turn || trial->steps <= trial->allowance); turn++) {
        size_t lucky = trial->lucky_setting < MIN(count, most) ? MAX(trial->lucky_setting, 1) : 1;
        size_t setting = turn == 1 ? lucky : turn == lucky ? 1 : turn;
        choose_setting(&trial->inputs, subject, setting, most);
        if (differs(trial, subject, &failed)) {
            trial->lucky_setting = setting ? setting : trial->lucky_setting;
            trial->differing++;
            return;
        }
    }
    trial->failed += failed;
}

static void try_rows(Trial *trial, Input *subject, Touch touch) {
    const TablePair *pair = subject->pair;
    size_t seen = 0;
    for (size_t id = 0; id < pair->tables[AFTER]->row_count; id++) {
        if (pair->touches[id] != touch || pair->partners[AFTER][id] == NO_ROW)
            continue;
        subject->chosen = (int64_t)id;
        try_subject(trial, subject, touch == TOUCHED || seen++ < 2);
    }
}

static void try_cases(Trial *trial) {
    Input *first = NULL;
    EACH (input, trial->inputs.all) {
        if (input->pair && input->pair->is_touched)
            try_rows(trial, input, TOUCHED);
        if (!first || (input->pair && !first->pair))
            first = input->pair || enum_of(input->types[AFTER]) ? input : first;
    }
    /* Rows that only refer to a changed one matter if the change shows through none of its own. */
    bool shown = trial->differing > 0;
    EACH (input, trial->inputs.all)
        if (input->pair && input->pair->is_touched && (!shown || input == first))
            try_rows(trial, input, TOUCHED_THROUGH_REF);
    if (!trial->inputs.formula->for_any_row && trial->subjects)
        return;
    if (!first) {
        try_subject(trial, NULL, true);
    } else if (first->pair) {
        if (trial->inputs.formula->for_any_row)
            try_rows(trial, first, UNTOUCHED);
    } else {
        EACH (member, first->choices) {
            first->chosen = *member;
            try_subject(trial, first, true);
        }
    }
}

/* Text and lists serve checks, whose findings are compared instead. */
static bool serves_checks(const ReachedFormula *formula) {
    if (formula->column)
        return false;
    const Type *result = formula->fns[AFTER]->body->type;
    bool does = result->kind == TYPE_TEXT || result->kind == TYPE_PATTERN || item_of(result);
    EACH (param, *formula->params[AFTER])
        does |= param->type->kind == TYPE_TEXT || (item_of(param->type) && !is_flags(param->type));
    return does;
}

static uint64_t try_formula(Comparer *comparer, const ReachedFormula *formula, uint64_t allowance) {
    Trial trial = {.inputs = {.comparer = comparer, .formula = formula}, .allowance = allowance};
    if (serves_checks(formula))
        return 0;
    if (!find_case_inputs(&trial.inputs)) {
        leave_out(comparer, SAY(diff_no_case, formula->name));
        return 0;
    }
    try_cases(&trial);
    EACH (input, trial.inputs.all)
        trial.is_sampled |= input->is_sampled && trial.cases;
    if (trial.untried)
        leave_out(comparer, SAY(diff_rows_untried, formula->name, trial.untried));
    if (trial.failed)
        leave_out(comparer, SAY(diff_cases_failed, formula->name, trial.failed));
    if (!trial.differing && trial.is_sampled && !trial.failed)
        leave_out(comparer, SAY(diff_none_differs, formula->name, trial.cases));
    return trial.steps;
}

static int by_growth(const void *a, const void *b) {
    const Change *one = a, *other = b;
    double first = fabs(one->result->growth), second = fabs(other->result->growth);
    return first != second ? (first < second) - (first > second)
                           : strcmp(one->result->call, other->result->call);
}

void compare_results(Comparer *comparer, ReachedFormulas formulas) {
    Comparison *comparison = comparer->comparison;
    size_t first = comparison->changes.count;
    uint64_t left = ALL_STEPS;
    exact_setup();
    for (size_t i = 0; i < formulas.count; i++) {
        uint64_t spent = try_formula(comparer, &formulas.items[i], left / (formulas.count - i));
        left -= MIN(left, spent);
    }
    if (comparison->changes.count == first)
        return;
    /* Two changed rows may meet in one case, which is then found through each. */
    Change *results = comparison->changes.items + first;
    size_t count = comparison->changes.count - first, kept = 1;
    qsort(results, count, sizeof *results, by_growth);
    for (size_t i = 1; i < count; i++)
        if (by_growth(&results[kept - 1], &results[i]) != 0)
            results[kept++] = results[i];
    comparison->changes.count = first + kept;
}
