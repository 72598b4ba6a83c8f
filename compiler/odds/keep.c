/* `highest` and `lowest` of numbers that are rolled one by one. Their sum comes from order
   statistics. Otherwise the rolls are added one at a time to a list that holds only the best. */
#include "compiler/odds/order.h"
#include "compiler/odds/solver.h"

typedef struct Keeping {
    Node *keep, *sum;
    Value count;
} Keeping;

typedef VEC(Distribution *) Rolls;

bool keeps_from_pool(const Node *node) {
    if (!node->rolls || (node->expr->op != OP_HIGHEST && node->expr->op != OP_LOWEST))
        return false;
    const Node *list = node->args.items[0];
    return list->rolls &&
           (list->expr->op == OP_LIST ||
            (list->expr->op == OP_FOR && list->args.items[2]->expr->type->kind != TYPE_LIST));
}

static Distribution *keep_one_more(const Join *join, const Value *values, Value *certain) {
    const Keeping *keeping = join->context;
    Eval *eval = join->scope->solver->eval;
    Value *items = arena_alloc(eval->arena, (values[0].len + 1) * sizeof *items);
    for (size_t i = 0; i <= values[0].len; i++)
        items[i] = i < values[0].len ? values[0].as.items[i] : values[1];
    Value args[] = {value_of_items(VALUE_LIST, items, values[0].len + 1, (Span){0}),
                    keeping->count};
    *certain = eval_apply(eval, keeping->keep->expr, args);
    return NULL;
}

static Distribution *add_up(const Join *join, const Value *list, Value *certain) {
    *certain = eval_apply(join->scope->solver->eval, join->node->expr, list);
    return NULL;
}

static bool fill_pool(Pool *pool, const Keeping *keeping, Rolls rolls) {
    if (!keeping->sum || keeping->count.as.integer < 1 || !rolls.count)
        return false;
    pool->lowest = keeping->keep->expr->op == OP_LOWEST;
    pool->kept = (size_t)MIN((uint64_t)keeping->count.as.integer, rolls.count);
    pool->scale = scale_of(keeping->sum->expr->type);
    EACH (one, rolls)
        if (is_missed(&(*one)->outcomes[0].value) || !pool_add(pool, *one))
            return false;
    return pool_is_dense(pool);
}

static Distribution *one_at_a_time(const OddsScope *scope, const Keeping *keeping, Rolls rolls) {
    Distribution *best = distribution_certain((Value){.kind = VALUE_LIST});
    for (size_t i = 0; best && i < rolls.count; i++)
        best = join_parts((Join){scope, keeping->keep, .sequel = keep_one_more, .context = keeping},
                          (Distribution *[]){best, distribution_share(rolls.items[i])}, 2);
    return keeping->sum ? join_parts((Join){scope, keeping->sum, .sequel = add_up}, &best, 1)
                        : best;
}

/* `items` matter only to a loop. */
static Distribution *run_pool(const OddsScope *scope, Node *list, Items items,
                              const void *keeping) {
    bool is_loop = list->expr->op == OP_FOR;
    uint64_t count = is_loop ? items.count : list->args.count;
    bool sound = budget_allows(budget_at(scope, list), (double)count * STEPS_FOR_A_NODE);
    Arena arena = {0};
    Rolls rolls = {0};
    for (uint64_t i = 0; sound && i < count; i++) {
        Distribution *one =
            is_loop ? solve_turn(scope, list, items, i) : solve(scope, list->args.items[i]);
        PUSH(&arena, rolls, one);
        sound = one != NULL;
    }
    Pool pool = {0};
    Distribution *result = !sound ? NULL
                           : fill_pool(&pool, keeping, rolls)
                               ? pool_sum(budget_at(scope, list), &pool)
                               : one_at_a_time(scope, keeping, rolls);
    release_each(rolls.items, rolls.count);
    arena_free(&arena);
    return result;
}

static Distribution *as_absent(const Join *join, const Value *value, Value *certain) {
    (void)join, (void)value;
    *certain = (Value){.kind = VALUE_ABSENT};
    return NULL;
}

static Distribution *keep_this_many(const Join *join, const Value *count, Value *certain) {
    (void)certain;
    Keeping keeping = *(const Keeping *)join->context;
    keeping.count = value_known(count) ? *count : value_number(0, 0, (Span){0});
    Node *list = keeping.keep->args.items[0];
    Distribution *kept = list->expr->op == OP_FOR
                             ? over_items(join->scope, list, run_pool, &keeping)
                             : run_pool(join->scope, list, (Items){0}, &keeping);
    /* Without a count there is no result, but the list may still fail. */
    return value_known(count)
               ? kept
               : join_parts((Join){join->scope, list, .sequel = as_absent}, &kept, 1);
}

Distribution *solve_keep(const OddsScope *scope, Node *keep, Node *sum) {
    Distribution *count = solve(scope, keep->args.items[1]);
    Keeping keeping = {.keep = keep, .sum = sum};
    return join_parts((Join){scope, keep, .sequel = keep_this_many, .context = &keeping}, &count,
                      1);
}
