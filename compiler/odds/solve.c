/* The distribution of a node, by its operation. With the names in the frame fixed, the arguments of
   a node are independent, since only a `let` can share a roll. */

#include <stdlib.h>

#include "compiler/odds/pairs.h"
#include "compiler/odds/play.h"
#include "compiler/odds/rolls.h"
#include "compiler/odds/solver.h"
#include "validators/base/messages/odds.h"

Value forgiven(const Solver *solver, Value value) {
    if (value.kind != VALUE_BAD || !solver->forgiving || !solver->eval->fault.missing)
        return value;
    solver->eval->fault = (Fault){0};
    return missed_value();
}

void drop_values(Eval *eval, ArenaMark mark, uint64_t items) {
    if (eval->arena->next == mark.next || eval->fault.reason)
        return;
    arena_rewind(eval->arena, mark);
    eval->items = items;
    eval->plain_text_count = 0;
}

static Distribution *apply(const Join *join, const Value *values, Value *certain) {
    *certain = eval_apply(join->scope->solver->eval, join->node->expr, values);
    return NULL;
}

static Distribution *decisive_or_absent(const Join *join, const Value *right, Value *certain) {
    bool decides = value_known(right) && right->as.integer == (join->node->expr->op == OP_OR);
    *certain = decides ? *right : (Value){.kind = VALUE_ABSENT};
    return NULL;
}

/* As in the evaluator, the right side of `and` or `or` can still decide, and may fail unguarded. */
static Distribution *after_absent(const Join *join, Value *certain) {
    Fault *fault = &join->scope->solver->eval->fault;
    Distribution *right = solve(join->scope, join->node->args.items[1]);
    if (!right && fault->rule != RULE_LIMIT_EXCEEDED) {
        *fault = (Fault){0};
        *certain = (Value){.kind = VALUE_ABSENT};
    }
    return join_parts(
        (Join){join->scope, join->node, .sequel = decisive_or_absent, .sees_missed = true}, &right,
        1);
}

/* What follows the first argument of `if`, `and`, `or`, `??` or `has`. */
static Distribution *choose(const Join *join, const Value *first, Value *certain) {
    Op op = join->node->expr->op;
    Node *const *args = join->node->args.items;
    bool known = value_known(first);
    if (op == OP_DEFAULT && !known)
        return solve(join->scope, args[1]);
    if (op == OP_IF && known)
        return solve(join->scope, args[first->as.integer ? 1 : 2]);
    if ((op == OP_AND || op == OP_OR) && !known)
        return after_absent(join, certain);
    if ((op == OP_AND || op == OP_OR) && first->as.integer == (op == OP_AND))
        return solve(join->scope, args[1]);
    *certain = op == OP_HAS ? value_bool(known, join->node->expr->span) : *first;
    return NULL;
}

static Distribution *solve_choice(const OddsScope *scope, Node *node) {
    bool was_forgiving = scope->solver->forgiving;
    bool forgives = node->expr->op == OP_DEFAULT || node->expr->op == OP_HAS;
    scope->solver->forgiving |= forgives;
    Distribution *first = solve(scope, node->args.items[0]);
    scope->solver->forgiving = was_forgiving;
    return join_parts((Join){scope, node, .sequel = choose, .sees_missed = forgives}, &first, 1);
}

static Distribution *roll(const Join *join, const Value *values, Value *certain) {
    Solver *solver = join->scope->solver;
    Budget budget = budget_at(join->scope, join->node);
    if (!value_known(&values[0]) || !value_known(&values[join->node->args.count - 1])) {
        *certain = (Value){.kind = VALUE_ABSENT};
        return NULL;
    }
    if (join->node->expr->op == OP_ROLL_RANGE) {
        int64_t low = values[0].as.integer, high = values[1].as.integer;
        if (low <= high)
            return roll_range(budget, low, high);
        eval_fail(solver->eval, budget.span, SAY(odds_empty_range, low, high));
        return NULL;
    }
    int64_t place = memo_place(solver, solver->dice, values);
    if (place != NOT_FOUND && solver->dice->results.items[place])
        return distribution_share(solver->dice->results.items[place]);
    Distribution *result = roll_dice(budget, values->as.dice);
    memo_keep(solver, solver->dice, place, result);
    return result;
}

static Distribution *solve_strict(const OddsScope *scope, Node *node, Sequel *sequel) {
    size_t count = node->args.count;
    Distribution **parts = heap_resize(NULL, count * sizeof *parts), *result = NULL;
    solve_each(scope, node->args.items, count, parts);
    if (count == 2 && parts[1] &&
        pairs_shortcut(budget_at(scope, node), node->expr, parts[0], parts[1], &result))
        release_each(parts, count);
    else
        result = join_parts((Join){scope, node, .sequel = sequel}, parts, count);
    free((void *)parts);
    return result;
}

static Distribution *solve_applied(const OddsScope *scope, Node *node) {
    if (node->expr->op == OP_FIELD && node->args.items[0]->expr->op == OP_PLAY)
        return solve_play(scope, node, node->args.items[0]);
    if (node->expr->op == OP_LIST && node->unordered)
        return solve_list(scope, node);
    if (node->expr->op == OP_SUM && keeps_from_pool(node->args.items[0]))
        return solve_keep(scope, node->args.items[0], node);
    return keeps_from_pool(node) ? solve_keep(scope, node, NULL) : solve_strict(scope, node, apply);
}

static Distribution *solve_afresh(const OddsScope *scope, Node *node) {
    switch (node->expr->op) {
    case OP_LET: return solve_lets(scope, node);
    case OP_FOR: return solve_for(scope, node);
    case OP_FOLD: return solve_fold(scope, node);
    case OP_FIRST: return solve_first(scope, node);
    case OP_PICK: return solve_pick(scope, node);
    case OP_PLAY: return solve_play(scope, node, node);
    case OP_IF:
    case OP_AND:
    case OP_OR:
    case OP_DEFAULT:
    case OP_HAS: return solve_choice(scope, node);
    case OP_ROLL_DICE:
    case OP_ROLL_RANGE: return solve_strict(scope, node, roll);
    case OP_CALL:
    case OP_CALL_CELL: return solve_call(scope, node);
    case OPS(DATA):
    case OPS(REDUCER):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(DICE):
    case OPS(TEXT): return solve_applied(scope, node);
    case OP_LITERAL:
    case OP_LOCAL:
    case OP_CONST:
    case OP_MEAN:
    case OP_CHANCE:
    case OP_RANGE:
    case OPS(SYNTAX): break; /* none of these rolls */
    }
    return distribution_certain(eval_expr(scope->solver->eval, node->expr, scope->frame));
}

static Distribution *solve_once(const OddsScope *scope, Node *node) {
    Solver *solver = scope->solver;
    Eval *eval = solver->eval;
    if (!node->memo)
        node->memo = memo_new(solver);
    ArenaMark mark = arena_mark(eval->arena);
    uint64_t items = eval->items;
    Value key = node_key(scope, node);
    int64_t place = memo_place(solver, node->memo, &key);
    if (place != NOT_FOUND && node->memo->results.items[place]) {
        drop_values(eval, mark, items);
        return distribution_share(node->memo->results.items[place]);
    }
    Distribution *result = solve_afresh(scope, node);
    memo_keep(solver, node->memo, place, result);
    return result;
}

Distribution *solve(const OddsScope *scope, Node *node) {

    Budget budget = budget_at(scope, node);
    if (node->given)
        return distribution_share(node->given);
    if (!budget_spend(budget, STEPS_FOR_A_NODE))
        return NULL;
    if (!node->rolls)
        return distribution_certain(
            forgiven(scope->solver, eval_expr(budget.eval, node->expr, scope->frame)));
    if (budget.eval->odds_depth == LIMIT_ODDS_DEPTH) {
        budget_refuse(budget, SAY(odds_too_deep, LIMIT_ODDS_DEPTH));
        return NULL;
    }
    budget.eval->odds_depth++;
    Distribution *result = node->may_repeat ? solve_once(scope, node) : solve_afresh(scope, node);
    budget.eval->odds_depth--;
    return result;
}
