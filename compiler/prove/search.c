/* Finds the loops whose condition compares a sorted column, so that C can search it by halves. */
#include "compiler/prove/walk.h"

/* Fewer items are as soon gone through one by one. */
enum { FEWEST_SEARCHED = 8 };

static bool uses_slot(const Expr *expr, size_t slot) {
    bool uses = expr->op == OP_LOCAL && expr->as.slot == slot;
    EACH (arg, expr->args)
        uses = uses || uses_slot(*arg, slot);
    return uses;
}

static bool is_key(const Expr *expr, size_t slot) {
    if (expr->op == OP_FIELD || expr->op == OP_SCALE || expr->op == OP_INT)
        return is_key(expr->args.items[0], slot);
    return expr->op == OP_LOCAL && expr->as.slot == slot;
}

static bool is_bound(const Expr *expr, const Expr *loop) {
    return !expr->rolls && !uses_slot(expr, loop->as.slot) &&
           !(loop->op == OP_FOLD && uses_slot(expr, carried_slot(loop)));
}

typedef struct Order {
    bool rises, falls, is_unknown;
} Order;

/* `list` is NULL for the rows of `table`. */
static void note_order(ProofWalk *walk, const Node *loop, const Expr *key, const Value *list,
                       Order *order) {
    Prover *prover = walk->prover;
    const Table *table = list ? NULL : loop->args.items[0]->expr->as.table;
    Value *frame = NEW_ARRAY(walk->arena, Value, walk->locals.count);
    int64_t last = 0;
    for (size_t i = 0; i < (list ? list->len : table->row_count) && !(order->rises && order->falls);
         i++) {
        ArenaMark mark = arena_mark(&prover->evaluation);
        Eval eval = eval_begin(prover->worker, prover->program);
        eval.arena = &prover->evaluation;
        frame[loop->expr->as.slot] = list ? list->as.items[i] : row_value(table, i);
        Value value = eval_expr(&eval, key, frame);
        order->is_unknown |= !value_known(&value);
        order->rises |= i && value_integer(&value) > last;
        order->falls |= i && value_integer(&value) < last;
        last = value_integer(&value);
        arena_rewind(&prover->evaluation, mark);
    }
}

static Order order_of(ProofWalk *walk, const Node *loop, const Expr *key) {
    const Node *sequence = loop->args.items[0];
    Order order = {0};
    if (sequence->expr->op == OP_TABLE) {
        note_order(walk, loop, key, NULL, &order);
        return order;
    }
    bool is_data =
        (sequence->is_place || sequence->expr->op == OP_LITERAL) && !is_flags(sequence->expr->type);
    const Values *lists = is_data ? possible_values(walk, sequence->term) : NULL;
    order.is_unknown = !lists;
    for (size_t i = 0; lists && i < lists->count; i++)
        if (lists->items[i].kind == VALUE_LIST)
            note_order(walk, loop, key, &lists->items[i], &order);
    return order;
}

static Op mirrored(Op op) {
    return op == OP_LESS            ? OP_GREATER
           : op == OP_GREATER       ? OP_LESS
           : op == OP_LESS_EQUAL    ? OP_GREATER_EQUAL
           : op == OP_GREATER_EQUAL ? OP_LESS_EQUAL
                                    : op;
}

const Search *find_search(ProofWalk *walk, const Node *loop) {
    const Node *test = loop->args.items[1];
    while (test->expr->op == OP_AND)
        test = test->args.items[0];
    Op op = test->expr->op;
    if (loop->args.items[0]->items.count.high < FEWEST_SEARCHED || test->tabulation ||
        test->range.absent || range_span(&test->range) != 2 || op_family(op) != FAMILY_COMPARISON ||
        op == OP_NOT_EQUAL || op == OP_IN_RANGE)
        return NULL;
    bool is_mirrored = !is_key(test->args.items[0]->expr, loop->expr->as.slot);
    Search search = {.key = test->args.items[is_mirrored],
                     .bound = test->args.items[!is_mirrored],
                     .op = is_mirrored ? mirrored(op) : op};
    const Expr *key = search.key->expr;
    /* The operands as written, since the prover may have spelt them otherwise. */
    if ((key->type->kind != TYPE_NUMBER && key->type->kind != TYPE_ROW) ||
        !is_key(key, loop->expr->as.slot) ||
        !is_bound(test->expr->args.items[!is_mirrored], loop->expr))
        return NULL;
    Order order = order_of(walk, loop, key);
    search.descends = order.falls;
    return order.is_unknown || order.rises == order.falls
               ? NULL
               : arena_copy(walk->arena, &search, sizeof search);
}
