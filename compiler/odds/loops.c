/* Loops whose turns roll, and `pick`. A `fold` or a `first` is a chain of distributions, each made
   from the one before, so that histories that reach the same value merge. */
#include "compiler/odds/solver.h"

static const Value absent = {.kind = VALUE_ABSENT};

typedef struct Runner {
    LoopRun *run;
    const void *context;
} Runner;

static Distribution *run_over(const Join *join, const Value *values, Value *certain) {
    const Runner *runner = join->context;
    bool is_range = join->node->args.items[0]->expr->op == OP_RANGE;
    if (!value_known(&values[0]) || !value_known(&values[is_range])) {
        *certain = absent;
        return NULL;
    }
    Items items = {.list = values, .count = values->len};
    if (is_range) {
        int64_t low = values[0].as.integer, high = values[1].as.integer;
        uint64_t last = MIN((uint64_t)high - (uint64_t)low, (uint64_t)INT64_MAX);
        items = (Items){.low = low, .count = high < low ? 0 : last + 1};
    }
    return runner->run(join->scope, join->node, items, runner->context);
}

Distribution *over_items(const OddsScope *scope, Node *loop, LoopRun *run, const void *context) {
    Node *source = loop->args.items[0];
    bool is_range = source->expr->op == OP_RANGE;
    Distribution *parts[2];
    solve_each(scope, is_range ? source->args.items : &source, is_range ? 2 : 1, parts);
    Runner runner = {run, context};
    return join_parts((Join){scope, loop, .sequel = run_over, .context = &runner}, parts,
                      is_range ? 2 : 1);
}

static Value item_at(Items items, uint64_t position) {
    return items.list ? items.list->as.items[position]
                      : value_number(items.low + (int64_t)position, 0, (Span){0});
}

static Distribution *body_if_kept(const Join *join, const Value *kept, Value *certain) {
    if (value_known(kept) && kept->as.integer)
        return solve(join->scope, join->node->args.items[2]);
    *certain = absent;
    return NULL;
}

Distribution *solve_turn(const OddsScope *scope, Node *loop, Items items, uint64_t position) {
    Value item = scope->frame[loop->expr->as.slot] = item_at(items, position);
    if (!value_known(&item))
        return distribution_certain(item);
    Distribution *kept = solve(scope, loop->args.items[1]);
    return join_parts((Join){scope, loop, .sequel = body_if_kept}, &kept, 1);
}

typedef struct Turn {
    Items items;
    uint64_t position;
} Turn;

static Distribution *or_as_before(const Join *join, const Value *next, Value *certain) {
    *certain = value_known(next) ? *next : *(const Value *)join->context;
    return NULL;
}

static Distribution *fold_once(const Join *join, const Value *before, Value *certain) {
    (void)certain;
    const Turn *turn = join->context;
    join->scope->frame[carried_slot(join->node->expr)] = *before;
    Distribution *next = solve_turn(join->scope, join->node, turn->items, turn->position);
    if (!next || value_known(&next->outcomes[0].value))
        return next;
    return join_parts((Join){join->scope, join->node, .sequel = or_as_before, .context = before},
                      &next, 1);
}

/* `start` has no absent outcome. */
static Distribution *run_fold(const OddsScope *scope, Node *loop, Items items, const void *start) {
    if (!budget_allows(budget_at(scope, loop), (double)items.count * STEPS_FOR_A_NODE))
        return NULL;
    Distribution *value = distribution_share((Distribution *)start);
    for (Turn turn = {items, 0}; value && turn.position < items.count; turn.position++)
        value = join_parts((Join){scope, loop, .sequel = fold_once, .context = &turn}, &value, 1);
    return value;
}

static Distribution *fold_from(const OddsScope *scope, Node *loop, Distribution *start) {
    Distribution *result = start ? over_items(scope, loop, run_fold, start) : NULL;
    distribution_release(start);
    return result;
}

static Distribution *fold_from_one(const Join *join, const Value *start, Value *certain) {
    if (value_known(start))
        return fold_from(join->scope, join->node, distribution_certain(*start));
    *certain = *start;
    return NULL;
}

Distribution *solve_fold(const OddsScope *scope, Node *loop) {
    Distribution *start = solve(scope, loop->args.items[3]);
    if (start && !value_known(&start->outcomes[0].value))
        return join_parts((Join){scope, loop, .sequel = fold_from_one}, &start, 1);
    return fold_from(scope, loop, start);
}

static Distribution *unless_found(const Join *join, const Value *found, Value *certain) {
    if (!value_known(found))
        return distribution_share((Distribution *)join->context);
    *certain = *found;
    return NULL;
}

/* A missed outcome comes before an absent one. */
static bool may_be_absent(const Distribution *distribution) {
    size_t first = is_missed(&distribution->outcomes[0].value);
    return first < distribution->count && !value_known(&distribution->outcomes[first].value);
}

static Distribution *run_first(const OddsScope *scope, Node *loop, Items items,
                               const void *context) {
    (void)context;
    Distribution *found = distribution_certain(absent);
    for (uint64_t i = 0; found && i < items.count && may_be_absent(found); i++) {
        Distribution *next = solve_turn(scope, loop, items, i);
        if (!next || !budget_spend(budget_at(scope, loop), 1)) {
            release_each((Distribution *[]){found, next}, 2);
            return NULL;
        }
        if (next->count > 1 || !may_be_absent(next))
            found =
                join_parts((Join){scope, loop, .sequel = unless_found, .context = next}, &found, 1);
        distribution_release(next);
    }
    return found;
}

Distribution *solve_first(const OddsScope *scope, Node *loop) {
    return over_items(scope, loop, run_first, NULL);
}

static Distribution *run_pick(const OddsScope *scope, Node *loop, Items items,
                              const void *context) {
    (void)context;
    Choices choices = {0};
    for (uint64_t i = 0; i < items.count; i++)
        if (!eval_choice(scope->solver->eval, loop->expr, item_at(items, i), scope->frame,
                         &choices))
            return NULL;
    if (!choices.total)
        return distribution_certain(absent);
    mpz_t weight;
    mpz_init(weight);
    integer_set(weight, choices.total);
    Mixer mixer;
    mixer_begin(&mixer, budget_at(scope, loop), weight);
    bool fits = true;
    for (size_t i = 0; fits && i < choices.items.count; i++) {
        integer_set(weight, choices.weights.items[i]);
        fits = mixer_add_value(&mixer, weight, &choices.items.items[i]);
    }
    mpz_clear(weight);
    return mixer_finish(&mixer, fits);
}

Distribution *solve_pick(const OddsScope *scope, Node *loop) {
    return over_items(scope, loop, run_pick, NULL);
}
