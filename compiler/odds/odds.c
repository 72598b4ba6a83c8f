#include "compiler/odds/odds.h"

#include "compiler/odds/play.h"
#include "compiler/odds/solver.h"

Distribution *odds_of(Eval *eval, const Expr *expr, Value *frame) {
    exact_setup();
    Solver solver = {.eval = eval};
    solver.dice = memo_new(&solver);
    OddsScope scope = {&solver, plan_new(&solver.arena, expr, NULL, 0, false), frame};
    scope.plan->root->may_repeat = false;
    eval->steps += scope.plan->size * STEPS_FOR_A_NODE;
    Distribution *result = solve(&scope, scope.plan->root);
    memos_free(&solver);
    arena_free(&solver.arena);
    return result;
}

/* The many values made on the way go in an arena of their own, since the caller's may last. */
Value odds_eval(Eval *eval, const Expr *expr, Value *frame) {
    Arena arena = {0};
    Eval inner = eval_begin(eval->worker, eval->program);
    inner.arena = &arena;
    inner.steps = eval->steps;
    inner.odds_depth = eval->odds_depth;
    const Expr *of = expr->args.items[0];
    Value result;
    bool is_solved = of->op == OP_FIELD && of->args.items[0]->op == OP_PLAY &&
                     play_mean(&inner, of, frame, eval->arena, &result);
    Distribution *distribution = is_solved ? NULL : odds_of(&inner, of, frame);
    if (!is_solved)
        result = value_at(distribution ? VALUE_ABSENT : VALUE_BAD, (Span){0});
    if (distribution && distribution_is_numeric(distribution)) {
        mpq_t mean;
        mpq_init(mean);
        distribution_mean(mean, distribution);
        result = exact_value(eval->arena, mean, (Span){0});
        mpq_clear(mean);
    }
    eval->steps = inner.steps;
    if (inner.fault.reason && !eval->fault.reason) {
        eval->fault = inner.fault;
        eval->fault.reason = message_copy(eval->arena, inner.fault.reason);
        eval->fault.suggestion.ptr = str_copy(eval->arena, inner.fault.suggestion);
    }
    distribution_release(distribution);
    arena_free(&arena);
    return result;
}
