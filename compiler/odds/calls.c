/* Calls of a `fn` or a formula cell, where the function or its arguments roll. */
#include <stdlib.h>

#include "compiler/odds/solver.h"

/* Past this many combinations of arguments, planning the body around them pays. */
enum { FEW_COMBINATIONS = 2000 };

static Plan *plan_of(Solver *solver, const Fn *fn) {
    Str key = {(const char *)&fn->body, sizeof fn->body};
    void **plan = map_slot(&solver->arena, &solver->plans[solver->forgiving], key);
    if (!*plan)
        *plan = plan_new(&solver->arena, fn->body, NULL, 0, solver->forgiving);
    return *plan;
}

static Distribution *as_result(const Join *join, const Value *value, Value *certain) {
    *certain = eval_result(join->scope->solver->eval, join->context, *value);
    return NULL;
}

static Distribution *solve_body(const OddsScope *scope, const Fn *fn) {
    Distribution *values = solve(scope, scope->plan->root);
    return fn->result
               ? join_parts((Join){scope, scope->plan->root, .sequel = as_result, .context = fn},
                            &values, 1)
               : values;
}

static Distribution *run_body(const Join *join, const Value *args, Value *certain) {
    Solver *solver = join->scope->solver;
    const Expr *call = join->node->expr;
    bool is_cell = call->op == OP_CALL_CELL, all_known = true;
    for (size_t i = 0; i < call->args.count; i++)
        all_known &= value_known(&args[i]);
    const Fn *fn = !all_known ? NULL : is_cell ? args[0].as.formula : call->as.fn;
    if (!fn || fn->broken || !fn->body->rolls) {
        *certain = eval_apply(solver->eval, call, args);
        return NULL;
    }
    if (!budget_spend(budget_at(join->scope, join->node), (double)fn->slot_count))
        return NULL;
    OddsScope scope = {solver, plan_of(solver, fn), eval_frame(solver->eval, fn, args + is_cell)};
    return solve_body(&scope, fn);
}

static Distribution *clamped(Budget budget, const Distribution *values, const Type *type) {
    if (!budget_spend(budget, (double)values->count))
        return NULL;
    Mixer mixer;
    mixer_begin(&mixer, budget, values->total);
    bool fits = true;
    for (size_t i = 0; fits && i < values->count; i++) {
        Value value = eval_clamped(budget.eval, type, values->outcomes[i].value);
        fits = mixer_add_value(&mixer, values->outcomes[i].weight, &value);
    }
    return mixer_finish(&mixer, fits);
}

/* Treats each argument as a `let` of the body, to be merged away as soon as it is used. */
static Distribution *solve_inline(const OddsScope *caller, Node *call, Distribution **args) {
    Solver *solver = caller->solver;
    const Fn *fn = call->expr->as.fn;
    Budget budget = budget_at(caller, call);
    for (size_t i = 0; i < call->args.count; i++) {
        Distribution *unclamped = args[i];
        args[i] = clamped(budget, unclamped, fn->params.items[i].type);
        distribution_release(unclamped);
    }
    Distribution *result = NULL;
    if (combinations(args, call->args.count) > 0) {
        OddsScope scope = {
            solver, plan_new(&solver->arena, fn->body, args, call->args.count, solver->forgiving),
            NEW_ARRAY(solver->eval->arena, Value, fn->slot_count)};
        if (budget_spend(budget, (double)scope.plan->size * 4 * STEPS_FOR_A_NODE))
            result = solve_body(&scope, fn);
    }
    release_each(args, call->args.count);
    return result;
}

static bool pays_to_inline(const Node *call, Distribution *const *args) {
    double all = combinations(args, call->args.count);
    if (call->expr->op != OP_CALL || call->expr->as.fn->broken || !(all > FEW_COMBINATIONS))
        return false;
    for (size_t i = 0; i < call->args.count; i++)
        if (!value_known(&args[i]->outcomes[0].value) || (double)args[i]->count == all)
            return false;
    return true;
}

Distribution *solve_call(const OddsScope *scope, Node *call) {
    size_t count = call->args.count;
    Distribution **args = heap_resize(NULL, count * sizeof *args);
    solve_each(scope, call->args.items, count, args);
    Distribution *result = pays_to_inline(call, args)
                               ? solve_inline(scope, call, args)
                               : join_parts((Join){scope, call, .sequel = run_body}, args, count);
    free((void *)args);
    return result;
}
