/* Lists that C goes through at run time, and the values that it draws from them. */
#include "compiler/prove/walk.h"
#include "validators/base/limits.h"

Items items_of(ProofWalk *walk, Term *list) {
    const Type *item = item_of(list->type);
    if (is_flags(list->type))
        return (Items){.range = range_of_type(item),
                       .count.high = (int64_t)item->enumeration->members.count};
    const Values *lists = possible_values(walk, list);
    Values *contents = NEW(walk->arena, Values);
    Gather gather = gather_begin(walk->arena, item);
    Interval count = {INT64_MAX, 0};
    for (size_t n = 0; lists && n < lists->count; n++) {
        const Value *one = &lists->items[n];
        if (one->kind != VALUE_LIST)
            continue;
        count = (Interval){MIN(count.low, one->len), MAX(count.high, one->len)};
        for (size_t i = 0; i < one->len; i++) {
            if (!value_known(&one->as.items[i]) ||
                (walk->prover->blocked && one->as.items[i].flags & VALUE_FAULTY))
                continue;
            gather_add(&gather, &one->as.items[i]);
            PUSH(walk->arena, *contents, one->as.items[i]);
        }
    }
    count.low = MIN(count.low, count.high);
    return (Items){
        .range = gather.range, .count = count, .contents = type_is_scalar(item) ? NULL : contents};
}

/* Whether C makes its items one after another, and cannot go back. */
static bool is_stream(const Node *list) {
    Op op = list->expr->op;
    if (op == OP_LET)
        return is_stream(list->args.items[1]);
    return !list->in_array &&
           (op == OP_FOR || op == OP_LIST || op == OP_HIGHEST || op == OP_LOWEST ||
            ((op == OP_IF || op == OP_DEFAULT) && !is_flags(list->expr->type)));
}

bool keep_in_array(ProofWalk *walk, Node *list) {
    if (range_is_impossible(&list->range) || !is_stream(list))
        return true;
    const Type *item = item_of(list->expr->type);
    if (list->items.count.high && (!type_is_scalar(item) || item->kind == TYPE_DICE)) {
        refuse_value(walk, list->expr);
        return false;
    }
    if (list->items.count.high > LIMIT_ARRAY_ITEMS) {
        refuse(walk, RULE_NOT_COMPILABLE, list->expr,
               SAY(array_too_long, list->items.count.high, LIMIT_ARRAY_ITEMS))
            ->help = WORDS(long_array_help);
        return false;
    }
    list->in_array = true;
    return true;
}

Node *walk_operands(ProofWalk *walk, const Expr *expr, Need need) {
    Node *node = node_new(walk, expr);
    Terms terms = {0};
    node->range = range_between(0, 0);
    for (size_t i = 0, last = last_roll(expr); i < expr->args.count; i++) {
        Node *arg = walk_expr(walk, expr->args.items[i], i < last ? NEED_VALUE : need);
        PUSH(walk->arena, node->args, arg);
        PUSH(walk->arena, terms, arg->term);
        node->range.absent |= arg->range.absent;
        if (range_is_empty(&arg->range))
            node->range.values = range_none().values;
    }
    node->term = term_of(walk, expr, terms.items, terms.count);
    return node;
}

Node *node_giving(Node *node, Range values) {
    if (range_is_empty(&node->range))
        return node;
    values.absent |= node->range.absent;
    node->range = values;
    return node;
}

Node *walk_range(ProofWalk *walk, const Expr *expr) {
    Node *node = walk_operands(walk, expr, NEED_VALUE);
    node->term = term_leaf(walk, expr->type, expr, node->range);
    if (range_is_empty(&node->range))
        return node;
    const Node *low = node->args.items[0], *high = node->args.items[1];
    Interval gap = estimate(walk, term_difference(walk, high->term, low->term)).values;
    node->items.range = range_between(low->range.values.low, high->range.values.high);
    node->items.count =
        (Interval){MAX(saturating_add(gap.low, 1), 0), MAX(saturating_add(gap.high, 1), 0)};
    if (node->items.count.high > LIMIT_EVAL_ITEMS)
        refuse(walk, RULE_NOT_COMPILABLE, expr, SAY(loop_too_long, LIMIT_EVAL_ITEMS))->help =
            WORDS(long_loop_help);
    else if (high->range.values.high == INT64_MAX) /* its counter goes one further */
        refuse(walk, RULE_UNSAFE_FORMULA, expr,
               with_operands(walk, WORDS(formula_may_overflow), node->args.items, 2))
            ->help = WORDS(overflow_help);
    else
        return node;
    return node_refused(walk, expr);
}

Node *walk_list(ProofWalk *walk, const Expr *expr) {
    if (!type_is_scalar(item_of(expr->type)))
        return refuse_value(walk, expr);
    Node *node = walk_operands(walk, expr, NEED_VALUE);
    node->items = (Items){.range = range_none(),
                          .count = {(int64_t)expr->args.count, (int64_t)expr->args.count}};
    EACH (item, node->args)
        node->items.range = range_join(walk->arena, &node->items.range, &(*item)->range);
    return keep_in_array(walk, node) ? node : node_refused(walk, expr);
}

Node *walk_best(ProofWalk *walk, const Expr *expr, Need need) {
    if (item_of(expr->type)->kind != TYPE_NUMBER)
        return refuse_value(walk, expr);
    Node *node = walk_operands(walk, expr, need);
    Items all = node->args.items[0]->items;
    Interval kept = node->args.items[1]->range.values;
    node->items.range = all.range;
    node->items.count =
        (Interval){MAX(MIN(all.count.low, kept.low), 0), MAX(MIN(all.count.high, kept.high), 0)};
    return keep_in_array(walk, node) ? node : node_refused(walk, expr);
}

static bool may_lack_item(ProofWalk *walk, const Node *list, const Node *index) {
    if (range_within(&index->range, 0, list->items.count.low - 1))
        return false;
    Term *length = term_made(walk, OP_LEN, list->term, NULL);
    Range room = estimate(walk, term_difference(walk, length, index->term));
    return index->range.values.low < 0 || room.values.low < 1;
}

Node *walk_item(ProofWalk *walk, const Expr *expr, Need need) {
    if (is_flags(expr->args.items[0]->type))
        return refuse_value(walk, expr);
    Node *node = walk_operands(walk, expr, need), *list = node->args.items[0];
    if (!keep_in_array(walk, list))
        return node_refused(walk, expr);
    if (range_is_empty(&node->range))
        return node;
    Range items = list->items.range;
    items.absent = may_lack_item(walk, list, node->args.items[1]);
    if (items.absent && !check_found(walk, node, need))
        return node_refused(walk, expr);
    if (list->items.contents)
        learn_contents(walk, node->term, list->items.contents);
    return node_giving(node, items);
}

Range range_of_sums(Interval count, const Range *item) {
    if (range_is_empty(item))
        return range_between(0, 0);
    Interval ends = item->values;
    return range_between(saturating_multiply(ends.low, ends.low < 0 ? count.high : count.low),
                         saturating_multiply(ends.high, ends.high > 0 ? count.high : count.low));
}

static Node *with_sum(ProofWalk *walk, Node *node, Items items) {
    Range *partial = NEW(walk->arena, Range);
    *partial = range_of_sums((Interval){0, items.count.high}, &items.range);
    node->running = partial;
    if (items.count.high < 2 || range_within(partial, INT64_MIN + 1, INT64_MAX - 1))
        return node_giving(node, range_of_sums(items.count, &items.range));
    const char *range = range_text(walk->arena, &items.range, scale_of(node->expr->type));
    refuse(walk, RULE_UNSAFE_FORMULA, node->expr, SAY(sum_may_overflow, items.count.high, range))
        ->help = WORDS(overflow_help);
    return node_refused(walk, node->expr);
}

Node *walk_reducer(ProofWalk *walk, const Expr *expr, Need need) {
    Op op = expr->op;
    const Expr *list = expr->args.items[op == OP_IN_LIST];
    const Type *sought = expr->args.items[0]->type;
    if (!type_is_list(list->type) ||
        (op == OP_IN_LIST && (!type_is_scalar(sought) || sought->kind == TYPE_DICE)))
        return refuse_value(walk, expr);
    Node *node = walk_operands(walk, expr, need);
    Items items = node->args.items[op == OP_IN_LIST]->items;
    if (op == OP_SUM)
        return with_sum(walk, node, items);
    if (op == OP_LEN)
        return node_giving(node, (Range){.values = items.count});
    if (op != OP_LIST_MIN && op != OP_LIST_MAX)
        return node_giving(node, range_between(0, 1));
    items.range.absent = !items.count.low;
    return node_giving(node, items.range);
}
