/* The formulas that a change reaches, and what it does to their odds. */
#ifndef COMPARE_FORMULAS_H
#define COMPARE_FORMULAS_H

#include "compiler/compare/comparer.h"
#include "compiler/odds/distribution.h"

/* A `fn`, a `watch` or a formula column that both versions have. */
typedef struct ReachedFormula {
    const char *name;
    const Params *params[2];
    const Fn *fns[2];      /* NULL for a column */
    const Pairing *column; /* or NULL */
    TablePair *pair;       /* the column's */
    bool rolls;
    /* The change may reach it whichever rows it is given: it is in its rules, or in a table that it
       looks into by itself. */
    bool for_any_row;
} ReachedFormula;

typedef VEC(ReachedFormula) ReachedFormulas;

/* reach.c */
ReachedFormulas reached_formulas(Comparer *comparer);

/* cases.c */
/* One value that a formula is given: an argument, a field of one, or a column's row. */
typedef struct Input {
    const char *name;
    const Type *types[2];
    TablePair *pair; /* of a row */
    /* The likeliest first: numbers, new ids or positions in the new enum. */
    VEC(int64_t) choices;
    int64_t chosen;
    bool is_sampled; /* its choices are only some of its numbers, dice, flags or members */
} Input;

typedef struct Inputs {
    Comparer *comparer;
    const ReachedFormula *formula;
    VEC(Input) all;
} Inputs;

/* False when the two versions cannot be given the same arguments. */
bool find_case_inputs(Inputs *inputs);
/* How many ways there are to choose all but the subject, which may be NULL; at most `most` + 1. */
size_t count_settings(const Inputs *inputs, const Input *subject, size_t most);
/* Chooses them. The first setting is the most ordinary. Up to `most` differ, as far as can be. */
void choose_setting(Inputs *inputs, const Input *subject, size_t setting, size_t most);
/* The chosen case's odds, for the caller to release; NULL if they cannot be worked out. */
Distribution *odds_of_case(const Inputs *inputs, Side side, Eval *eval);
const char *case_text(const Inputs *inputs);

/* figures.c */
double value_as_double(const Value *number);
/* Dice stand for their roll. It takes over the distribution. */
Distribution *rolled(Comparer *comparer, Side side, Eval *eval, Distribution *distribution);
/* NULL if it cannot be worked out. */
const char *mean_of_dice(Comparer *comparer, Side side, const Value *dice);
/* Adds a change like `model` for each way in which the two differ, and says whether they do. */
bool add_results(const Inputs *inputs, Change model, Distribution *const odds[2]);

/* results.c */
void compare_results(Comparer *comparer, ReachedFormulas formulas);

#endif
