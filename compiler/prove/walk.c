/* Goes through a formula in the order of evaluation, and makes a node of each expression. */
#include "compiler/prove/walk.h"

/* The most items for which `x in [...]` becomes comparisons. */
enum { MOST_COMPARISONS = 32 };

Node *node_new(ProofWalk *walk, const Expr *expr) {
    Node *node = NEW(walk->arena, Node);
    node->expr = expr;
    node->range = node->items.range = range_none();
    return node;
}

void node_join(ProofWalk *walk, Node *node, const Node *other) {
    bool is_first = range_is_empty(&node->range);
    node->range = range_join(walk->arena, &node->range, &other->range);
    if (range_is_empty(&other->range))
        return;
    Interval *count = &node->items.count, more = other->items.count;
    *count = is_first ? more : (Interval){MIN(count->low, more.low), MAX(count->high, more.high)};
    node->items.range = range_join(walk->arena, &node->items.range, &other->items.range);
    if (is_first || !other->parts || !node->parts) {
        node->parts = is_first ? other->parts : NULL;
        return;
    }
    Range *parts = NEW_ARRAY(walk->arena, Range, part_count(node->expr->type));
    for (size_t i = 0; i < part_count(node->expr->type); i++)
        parts[i] = range_join(walk->arena, &node->parts[i], &other->parts[i]);
    node->parts = parts;
}

size_t last_roll(const Expr *expr) {
    size_t last = 0;
    for (size_t i = 0; i < expr->args.count; i++)
        last = expr->args.items[i]->rolls ? i : last;
    return last;
}

/* Whether C computes it as it stands, so that a table could only be worse. */
static bool is_direct(const ProofWalk *walk, const Expr *expr) {
    Op op = expr->op;
    if (op == OP_FIELD)
        return is_stored(walk, expr);
    for (size_t i = 0; i < expr->args.count; i++) {
        const Expr *arg = expr->args.items[i];
        bool is_cell = op == OP_CALL_CELL && !i;
        if (is_cell && uncompiled_cell_param(&arg->type->formula.params))
            return false;
        if (!type_is_scalar(arg->type) && !((is_cell || op == OP_HAS) && is_stored(walk, arg)))
            return false;
    }
    return type_is_scalar(expr->type) &&
           (op == OP_HAS || op == OP_CALL_CELL || op_is_modelled(expr));
}

/* Walks `expr`, if there is one, where the condition has this value; joins its range, or else
   `instead`, to the node's. Returns false when that never happens. */
static bool walk_branch(ProofWalk *walk, Node *node, Condition condition, const Expr *expr,
                        Need need, Range instead) {
    Knowledge before = knowledge_mark(walk);
    bool possible = assume(walk, condition.term, condition.truth);
    Node *branch = possible && expr ? walk_expr(walk, expr, need) : NULL;
    forget_since(walk, before);
    if (branch)
        node_join(walk, node, branch);
    else if (possible)
        node->range = range_join(walk->arena, &node->range, &instead);
    if (expr)
        PUSH(walk->arena, node->args, branch);
    return possible;
}

/* `if`, `and` and `or`. */
static Node *walk_choice(ProofWalk *walk, const Expr *expr, Need need) {
    Expr *const *args = expr->args.items;
    Node *node = node_new(walk, expr), *test = walk_expr(walk, args[0], NEED_VALUE);
    PUSH(walk->arena, node->args, test);
    const Expr *yes = expr->op == OP_OR ? NULL : args[1];
    const Expr *no = expr->op == OP_AND ? NULL : args[expr->args.count - 1];
    bool may_hold =
        walk_branch(walk, node, (Condition){test->term, true}, yes, need, range_between(1, 1));
    bool may_fail =
        walk_branch(walk, node, (Condition){test->term, false}, no, need, range_between(0, 0));
    test->range = range_between(!may_fail, may_hold);
    Term *terms[3] = {test->term, test->term, test->term};
    node->term = expr->op == OP_IF ? NULL : test->term;
    for (size_t i = 1; i < node->args.count; i++)
        if (node->args.items[i])
            node->term = terms[i] = node->args.items[i]->term;
    if (may_hold && may_fail)
        node->term = term_of(walk, expr, terms, node->args.count);
    else if (!may_hold && !may_fail)
        node->term = term_leaf(walk, expr->type, expr, range_none());
    return node;
}

static Node *walk_default(ProofWalk *walk, const Expr *expr, Need need) {
    Node *node = node_new(walk, expr), *first = walk_expr(walk, expr->args.items[0], ALLOW_MISSING);
    PUSH(walk->arena, node->args, first);
    node->term = first->term;
    node_join(walk, node, first);
    node->range.absent = false;
    Condition lacking = {term_has(walk, first->term), false};
    if (walk_branch(walk, node, lacking, expr->args.items[1], need, range_none()))
        node->term = term_of(walk, expr, (Term *[]){first->term, node->args.items[1]->term}, 2);
    else
        first->range.absent = false;
    return node;
}

/* A choice between two lists fills an array with either. */
static Node *walk_alternatives(ProofWalk *walk, const Expr *expr, Need need) {
    bool is_list = type_is_list(expr->type) && !is_flags(expr->type);
    Node *node = (expr->op == OP_DEFAULT ? walk_default : walk_choice)(walk, expr,
                                                                       is_list ? NEED_VALUE : need);
    return !is_list || keep_in_array(walk, node) ? node : node_refused(walk, expr);
}

/* The range of an operation that rolls. */
static Range rolled_range(ProofWalk *walk, const Node *node, Term **args) {
    Op op = node->expr->op;
    Range range = range_none();
    bool absent = false, empty = false;
    EACH (arg, node->args) {
        absent |= (*arg)->range.absent;
        empty |= range_is_empty(&(*arg)->range);
    }
    if (op == OP_CALL || op == OP_CALL_CELL) {
        range = estimate(walk, term_of(walk, node->expr, args, node->args.count));
    } else if (!empty) {
        Range first = estimate(walk, args[0]), last = estimate(walk, args[node->args.count - 1]);
        range = op == OP_ROLL_RANGE
                    ? range_between(first.values.low, last.values.high)
                    : range_between(first.dice[DICE_MIN].low, first.dice[DICE_MAX].high);
    }
    range.absent = absent;
    return range;
}

Node *walk_operation(ProofWalk *walk, const Expr *expr, Need need) {
    Node *node = node_new(walk, expr);
    Term **args = NEW_ARRAY(walk->arena, Term *, expr->args.count + 1);
    for (size_t i = 0, last = last_roll(expr); i < expr->args.count; i++) {
        Need wanted = expr->op == OP_HAS ? ALLOW_MISSING : i < last ? NEED_VALUE : need;
        Node *arg = walk_expr(walk, expr->args.items[i], wanted);
        PUSH(walk->arena, node->args, arg);
        args[i] = arg->term;
    }
    bool rolls = op_rolls(expr);
    if (!rolls)
        node->term = term_of(walk, expr, args, expr->args.count);
    bool is_refused = expr->op == OP_FIELD && range_is_impossible(&node->args.items[0]->range);
    if (!is_refused && check_operation(walk, node))
        node->range = rolls ? rolled_range(walk, node, args) : estimate(walk, node->term);
    if (rolls)
        node->term = term_leaf(walk, expr->type, expr, node->range);
    return node;
}

/* The items of a short list of constants and names that all have values, else none. */
static size_t simple_items(ProofWalk *walk, const Expr *list, Expr **items) {
    const Value *value = expr_constant(list);
    const Type *type = item_of(list->type);
    size_t count = value ? value->len : list->op == OP_LIST ? list->args.count : 0;
    if (count > MOST_COMPARISONS || !type_is_scalar(type) || type->kind == TYPE_DICE)
        return 0;
    for (size_t i = 0; i < count; i++) {
        if (value) {
            items[i] = expr_made(walk, OP_LITERAL, type, list->span, NULL, NULL);
            items[i]->as.value = value->as.items[i];
        } else {
            items[i] = list->args.items[i];
        }
        const Value *item = expr_constant(items[i]);
        if (!type_is_scalar(items[i]->type) ||
            (item ? !value_known(item)
                  : items[i]->op != OP_LOCAL ||
                        estimate(walk, term_unchecked(walk, items[i])).absent))
            return 0;
    }
    return count;
}

/* `x in [a, b]` as `let item = x; item == a or item == b`, or NULL. */
static const Expr *as_comparisons(ProofWalk *walk, const Expr *expr) {
    Expr *items[MOST_COMPARISONS], *sought = expr->args.items[0], *test = NULL;
    size_t count = simple_items(walk, expr->args.items[1], items);
    if (!count)
        return NULL;
    Expr *name = local_made(walk, sought->type, sought->span, (Str){0});
    for (size_t i = 0; i < count; i++) {
        Expr *equal = expr_made(walk, OP_EQUAL, expr->type, expr->span, name, items[i]);
        test = test ? expr_made(walk, OP_OR, expr->type, expr->span, test, equal) : equal;
    }
    Expr *let = expr_made(walk, OP_LET, expr->type, expr->span, sought, test);
    let->as.slot = name->as.slot;
    let->name = STR("item");
    return let;
}

static Node *walk_membership(ProofWalk *walk, const Expr *expr, Need need) {
    const Expr *list = expr->args.items[1];
    if (is_flags(list->type) && is_stored(walk, list))
        return walk_reducer(walk, expr, need);
    const Expr *spelt = need != ALLOW_MISSING ? as_comparisons(walk, expr) : NULL;
    return spelt ? walk_let(walk, spelt, need) : compute_or_tabulate(walk, expr, need);
}

static Node *walk_any(ProofWalk *walk, const Expr *expr, Need need) {
    Op op = expr->op;
    const Type *type = expr->type;
    if (op == OP_LOCAL)
        return walk_local(walk, expr, need);
    if (op == OP_PLAY)
        return refuse_value(walk, expr);
    if (op == OP_LITERAL && (type_is_scalar(type) || !value_known(&expr->as.value))) {
        Node *node = node_new(walk, expr);
        node->term = term_unchecked(walk, expr);
        node->range = estimate(walk, node->term);
        return node;
    }
    if (!type_is_scalar(type) && !is_placed(walk, expr) && op != OP_RANGE) {
        if (!type_is_held(type) && !type_is_list(type))
            return refuse_value(walk, expr);
        if ((expr->closed || op == OP_LITERAL) && op != OP_TABLE && op != OP_PROJECT &&
            !is_stored(walk, expr))
            return walk_constant(walk, expr);
    }
    if (op == OP_LET)
        return walk_let(walk, expr, need);
    if (op == OP_IF || op == OP_AND || op == OP_OR || op == OP_DEFAULT)
        return walk_alternatives(walk, expr, need);
    if (op == OP_IN_LIST)
        return walk_membership(walk, expr, need);
    return is_direct(walk, expr) ? walk_operation(walk, expr, need)
                                 : compute_or_tabulate(walk, expr, need);
}

/* What the node knew of a record's parts goes to their terms, and what those know to the node. */
static void settle_parts(ProofWalk *walk, Node *node) {
    Parts parts = parts_of(walk->arena, node->expr->type);
    Range *ranges = NEW_ARRAY(walk->arena, Range, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        Term *term = term_part(walk, node->term, &parts.items[i]);
        if (node->parts) {
            Range range = node->parts[i];
            range.absent |= node->range.absent;
            learn(walk, term, range);
        }
        ranges[i] = range_is_empty(&node->range) ? range_none() : estimate(walk, term);
        ranges[i].absent &= parts.items[i].optional;
    }
    node->parts = ranges;
}

Node *walk_expr(ProofWalk *walk, const Expr *expr, Need need) {
    /* A look-up that finds nothing is a fault, not an absent value that a name can hold. */
    if (expr->op == OP_LOOKUP && need == ALLOW_ABSENT && op_is_modelled(expr))
        need = NEED_VALUE;
    Node *node = walk_any(walk, unless_fileless(walk, expr), need);
    learn(walk, node->term, node->range);
    if (need == NEED_VALUE && !check_present(walk, node))
        learn(walk, node->term, range_none());
    node->range = node->term->known;
    node->is_place = is_placed(walk, expr);
    if (expr->type->kind == TYPE_RECORD && type_is_held(expr->type))
        settle_parts(walk, node);
    if (type_is_list(expr->type) && (node->is_place || is_flags(expr->type))) {
        node->items = items_of(walk, node->term);
        node->items.are_places = node->is_place;
    }
    return node;
}
