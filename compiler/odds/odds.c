#include "compiler/odds/odds.h"

#include "compiler/odds/solver.h"

Distribution *odds_of(Eval *eval, const Expr *expr, Value *frame) {
    exact_setup();
    Solver solver = {.eval = eval};
    solver.dice = memo_new(&solver);
    Scope scope = {&solver, plan_new(&solver.arena, expr, NULL, 0), frame};
    scope.plan->root->may_repeat = false;
    eval->steps += scope.plan->size * STEPS_FOR_A_NODE;
    Distribution *result = solve(&scope, scope.plan->root);
    memos_free(&solver);
    arena_free(&solver.arena);
    return result;
}

Value odds_eval(Eval *eval, const Expr *expr, Value *frame) {
    ArenaMark mark = arena_mark(eval->arena);
    uint64_t items = eval->items;
    Distribution *distribution = odds_of(eval, expr->args.items[0], frame);
    if (!distribution)
        return value_at(VALUE_BAD, expr->span);
    Value result = value_at(VALUE_ABSENT, expr->span);
    if (distribution_is_numeric(distribution)) {
        mpq_t mean;
        mpq_init(mean);
        distribution_mean(mean, distribution);
        drop_values(eval, mark, items);
        result = exact_value(eval->arena, mean, expr->span);
        mpq_clear(mean);
    }
    distribution_release(distribution);
    return result;
}
