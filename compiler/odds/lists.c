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

static Distribution *piece_of(const Scope *scope, Node *list, Node *item) {
    Distribution *values = solve(scope, item);
    return join_parts((Join){scope, list, as_piece}, &values, 1);
}

static Distribution *append(const Scope *scope, Node *list, Distribution *so_far,
                            Distribution *piece) {
    return join_parts((Join){scope, list, concatenate}, (Distribution *[]){so_far, piece}, 2);
}

Distribution *solve_list(const Scope *scope, Node *list) {
    Distribution *so_far = distribution_certain(empty_list);
    for (size_t i = 0; so_far && i < list->args.count; i++)
        so_far = append(scope, list, so_far, piece_of(scope, list, list->args.items[i]));
    return so_far;
}

static Distribution *piece_if_kept(const Join *join, const Value *kept, Value *certain) {
    if (value_known(kept) && kept->as.integer)
        return piece_of(join->scope, join->node, join->node->args.items[2]);
    *certain = empty_list;
    return NULL;
}

static Distribution *turn(const Join *join, Distribution *so_far, Value item) {
    if (item.kind == VALUE_ABSENT)
        return so_far;
    if (item.kind == VALUE_BAD) {
        distribution_release(so_far);
        return NULL;
    }
    join->scope->frame[join->node->expr->as.slot] = item;
    Distribution *kept = solve(join->scope, join->node->args.items[1]);
    Distribution *piece = join_parts((Join){join->scope, join->node, piece_if_kept}, &kept, 1);
    return append(join->scope, join->node, so_far, piece);
}

static Distribution *loop_over_list(const Join *join, const Value *list, Value *certain) {
    if (!value_known(list)) {
        *certain = *list;
        return NULL;
    }
    Distribution *so_far = distribution_certain(empty_list);
    for (size_t i = 0; so_far && i < list->len; i++)
        so_far = turn(join, so_far, list->as.items[i]);
    return so_far;
}

static Distribution *loop_over_range(const Join *join, const Value *ends, Value *certain) {
    if (!value_known(&ends[0]) || !value_known(&ends[1])) {
        *certain = (Value){.kind = VALUE_ABSENT};
        return NULL;
    }
    int64_t low = ends[0].as.integer, high = ends[1].as.integer;
    double turns = (double)high - (double)low;
    if (!budget_allows(budget_at(join->scope, join->node), turns * STEPS_FOR_A_NODE))
        return NULL;
    Distribution *so_far = distribution_certain(empty_list);
    for (int64_t i = low; so_far && i <= high; i++) {
        so_far = turn(join, so_far, value_number(i, 0, (Span){0}));
        if (i == INT64_MAX)
            break;
    }
    return so_far;
}

Distribution *solve_for(const Scope *scope, Node *loop) {
    Node *items = loop->args.items[0];
    Distribution *parts[2];
    if (items->expr->op == OP_RANGE) {
        solve_each(scope, items->args.items, 2, parts);
        return join_parts((Join){scope, loop, loop_over_range}, parts, 2);
    }
    parts[0] = solve(scope, items);
    return join_parts((Join){scope, loop, loop_over_list}, parts, 1);
}
