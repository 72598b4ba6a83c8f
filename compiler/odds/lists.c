/* Lists whose items roll, built one item at a time. Under `sum`, `min`, `any` and the like, the
   list so far shrinks to what that function would make of it, so that equal totals merge. A pool
   that several of them read is kept sorted. */
#include "compiler/odds/solver.h"

static const Value empty_list = {.kind = VALUE_LIST};

static Value shrink(Eval *eval, const Expr *reducer, Value list) {
    if (reducer->op == OP_LEN) {
        for (size_t i = 0; i < list.len; i++)
            if (value_known(&list.as.items[i]))
                list.as.items[i] = value_bool(true, (Span){0});
    } else if (list.len > 1) {
        list.as.items[0] = eval_apply(eval, reducer, &list);
        list.len = 1;
        if (list.as.items[0].kind == VALUE_BAD)
            return list.as.items[0];
    }
    return list;
}

/* values[1] is a list to put after values[0]. */
static Distribution *concatenate(const Join *join, const Value *values, Value *certain) {
    Eval *eval = join->scope->solver->eval;
    size_t count = (size_t)values[0].len + values[1].len;
    if (!budget_spend(budget_at(join->scope, join->node), (double)count / 2))
        return NULL;
    Value *items = arena_alloc(eval->arena, count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] =
            i < values[0].len ? values[0].as.items[i] : values[1].as.items[i - values[0].len];
    *certain = value_of_items(VALUE_LIST, items, count, join->node->expr->span);
    if (join->node->reducer)
        *certain = shrink(eval, join->node->reducer, *certain);
    else if (join->node->unordered)
        values_sort(items, count);
    return NULL;
}

static Distribution *as_piece(const Join *join, const Value *values, Value *certain) {
    bool in_loop = join->node->expr->op == OP_FOR;
    if (in_loop && values->kind == VALUE_LIST) {
        *certain = *values;
    } else if (in_loop && values->kind == VALUE_ABSENT) {
        *certain = empty_list;
    } else {
        Value *item = arena_copy(join->scope->solver->eval->arena, values, sizeof *values);
        *certain = value_of_items(VALUE_LIST, item, 1, (Span){0});
    }
    return NULL;
}

/* Takes over both shares. */
static Distribution *append(const OddsScope *scope, Node *list, Distribution *so_far,
                            Distribution *item) {
    Distribution *piece = join_parts((Join){scope, list, .sequel = as_piece}, &item, 1);
    return join_parts((Join){scope, list, .sequel = concatenate}, (Distribution *[]){so_far, piece},
                      2);
}

static bool goes_on(const Distribution *so_far) {
    return so_far && !is_missed(&so_far->outcomes[so_far->count - 1].value);
}

Distribution *solve_list(const OddsScope *scope, Node *list) {
    Distribution *so_far = distribution_certain(empty_list);
    for (size_t i = 0; goes_on(so_far) && i < list->args.count; i++)
        so_far = append(scope, list, so_far, solve(scope, list->args.items[i]));
    return so_far;
}

static Distribution *run_for(const OddsScope *scope, Node *loop, Items items, const void *context) {
    (void)context;
    if (!budget_allows(budget_at(scope, loop), (double)items.count * STEPS_FOR_A_NODE))
        return NULL;
    Distribution *so_far = distribution_certain(empty_list);
    for (uint64_t i = 0; goes_on(so_far) && i < items.count; i++)
        so_far = append(scope, loop, so_far, solve_turn(scope, loop, items, i));
    return so_far;
}

Distribution *solve_for(const OddsScope *scope, Node *loop) {
    return over_items(scope, loop, run_for, NULL);
}
