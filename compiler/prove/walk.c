/* Goes through a formula in the order of evaluation, and makes a node of each expression. */
#include "compiler/prove/walk.h"

/* The most items for which `x in [...]` becomes comparisons; a longer list is tabulated. */
enum { MOST_COMPARISONS = 32 };

Node *node_new(Walk *walk, const Expr *expr) {
    Node *node = NEW(walk->arena, Node);
    node->expr = expr;
    node->range = range_none();
    return node;
}

static Expr *expr_new(Walk *walk, Op op, Type *type, Span span, Expr *a, Expr *b) {
    Expr *expr = NEW(walk->arena, Expr);
    *expr = (Expr){.op = op, .type = type, .span = span};
    if (a) {
        PUSH(walk->arena, expr->args, a);
        PUSH(walk->arena, expr->args, b);
        expr->rolls = a->rolls || b->rolls;
    }
    return expr;
}

void bind_local(Walk *walk, size_t slot, Str name, Term *term, bool in_c) {
    Local *local = &walk->locals.items[slot];
    *local = (Local){term, in_c, walk->proof->variable_count++};
    if (term->holder || !in_c || !type_is_scalar(term->type))
        return;
    Expr *expr = expr_new(walk, OP_LOCAL, (Type *)term->type, (Span){0}, NULL, NULL);
    expr->name = name;
    term->holder = node_new(walk, expr);
    term->holder->term = term;
    term->holder->variable = local->variable;
}

/* Whether it is a compiled field of a row, which accessors reach by the row's id. */
static bool is_stored(const Walk *walk, const Expr *expr) {
    if (expr->op == OP_LOCAL)
        return walk->locals.items[expr->as.slot].in_c;
    if (expr->op != OP_FIELD || expr->as.field->omit)
        return false;
    const Expr *owner = expr->args.items[0];
    return owner->type->kind == TYPE_ROW ? type_is_scalar(owner->type) : is_stored(walk, owner);
}

static bool is_direct(const Walk *walk, const Expr *expr) {
    Op op = expr->op;
    if (op == OP_FIELD)
        return is_stored(walk, expr);
    for (size_t i = 0; i < expr->args.count; i++) {
        const Expr *arg = expr->args.items[i];
        bool is_cell = op == OP_CALL_CELL && !i;
        if (is_cell && uncompiled_param(&arg->type->formula.params))
            return false;
        if (!type_is_scalar(arg->type) && !((is_cell || op == OP_HAS) && is_stored(walk, arg)))
            return false;
    }
    return op == OP_HAS || op == OP_CALL_CELL || op_is_modelled(expr);
}

static Node *walk_let(Walk *walk, const Expr *expr, Need need) {
    const Expr *value = expr->args.items[0];
    Node *node = node_new(walk, expr), *definition = NULL;
    if (type_is_scalar(value->type) || is_stored(walk, value) || value->rolls)
        definition = walk_expr(walk, value, ALLOW_ABSENT);
    /* Text or a list is worked out again wherever it is used, but must not fail here either. */
    const Node *named = definition ? definition : tabulate(walk, value, ALLOW_ABSENT);
    Term *term = named->term;
    learn(walk, term, named->range);
    Node *holder = term->holder;
    bind_local(walk, expr->as.slot, expr->name, term, definition != NULL);
    node->variable = walk->locals.items[expr->as.slot].variable;
    Node *body = walk_expr(walk, expr->args.items[1], need);
    walk->locals.items[expr->as.slot].term = NULL;
    term->holder = holder;
    PUSH(walk->arena, node->args, definition);
    PUSH(walk->arena, node->args, body);
    node->term = body->term;
    node->range = body->range;
    return node;
}

/* Walks `expr`, if there is one, where the condition has this value; joins its range, or else
   `instead`, to the node's. Returns false when that never happens. */
static bool walk_branch(Walk *walk, Node *node, Condition condition, const Expr *expr, Need need,
                        Range instead) {
    Scope scope = scope_begin(walk);
    bool possible = assume(walk, condition.term, condition.truth);
    Node *branch = possible && expr ? walk_expr(walk, expr, need) : NULL;
    scope_end(walk, scope);
    if (possible)
        node->range = range_join(walk->arena, &node->range, branch ? &branch->range : &instead);
    if (expr)
        PUSH(walk->arena, node->args, branch);
    return possible;
}

/* `if`, `and` and `or`. */
static Node *walk_choice(Walk *walk, const Expr *expr, Need need) {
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

static Node *walk_default(Walk *walk, const Expr *expr, Need need) {
    Node *node = node_new(walk, expr), *first = walk_expr(walk, expr->args.items[0], ALLOW_MISSING);
    PUSH(walk->arena, node->args, first);
    node->term = first->term;
    node->range = first->range;
    node->range.absent = false;
    Condition lacking = {term_has(walk, first->term), false};
    if (walk_branch(walk, node, lacking, expr->args.items[1], need, range_none()))
        node->term = term_of(walk, expr, (Term *[]){first->term, node->args.items[1]->term}, 2);
    else
        first->range.absent = false;
    return node;
}

/* The range of an operation that rolls. */
static Range rolled_range(Walk *walk, const Node *node, Term **args) {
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

static Node *walk_operation(Walk *walk, const Expr *expr, Need need) {
    Node *node = node_new(walk, expr);
    size_t last_roll = 0;
    for (size_t i = 0; i < expr->args.count; i++)
        last_roll = expr->args.items[i]->rolls ? i : last_roll;
    Term **args = NEW_ARRAY(walk->arena, Term *, expr->args.count + 1);
    for (size_t i = 0; i < expr->args.count; i++) {
        /* Whether a roll is made must not hang on an earlier operand being there. */
        Need wanted = expr->op == OP_HAS ? ALLOW_MISSING : i < last_roll ? NEED_VALUE : need;
        Node *arg = walk_expr(walk, expr->args.items[i], wanted);
        PUSH(walk->arena, node->args, arg);
        args[i] = arg->term;
    }
    bool rolls = op_rolls(expr);
    if (!rolls)
        node->term = term_of(walk, expr, args, expr->args.count);
    if (check_operation(walk, node))
        node->range = rolls ? rolled_range(walk, node, args) : estimate(walk, node->term);
    if (rolls)
        node->term = term_leaf(walk, expr->type, expr, node->range);
    return node;
}

/* The items of a short list of constants and names, else none. */
static size_t simple_items(Walk *walk, const Expr *list, Expr **items) {
    const Value *value = expr_constant(list);
    size_t count = value ? value->len : list->op == OP_LIST ? list->args.count : 0;
    if (count > MOST_COMPARISONS || !type_is_scalar(list->type->list.item) ||
        list->type->list.item->kind == TYPE_DICE)
        return 0;
    for (size_t i = 0; i < count; i++) {
        if (value) {
            items[i] = expr_new(walk, OP_LITERAL, list->type->list.item, list->span, NULL, NULL);
            items[i]->as.value = value->as.items[i];
        } else {
            items[i] = list->args.items[i];
        }
        const Value *item = expr_constant(items[i]);
        if (!type_is_scalar(items[i]->type) ||
            (item ? !value_known(item) : items[i]->op != OP_LOCAL))
            return 0;
    }
    return count;
}

/* `x in [a, b]` as `let item = x; item == a or item == b`, or NULL. */
static const Expr *as_comparisons(Walk *walk, const Expr *expr) {
    Expr *items[MOST_COMPARISONS], *sought = expr->args.items[0], *test = NULL;
    size_t count = simple_items(walk, expr->args.items[1], items);
    if (!count)
        return NULL;
    Expr *name = expr_new(walk, OP_LOCAL, sought->type, sought->span, NULL, NULL);
    name->as.slot = walk->locals.count;
    PUSH(walk->arena, walk->locals, (Local){0});
    for (size_t i = 0; i < count; i++) {
        Expr *equal = expr_new(walk, OP_EQUAL, expr->type, expr->span, name, items[i]);
        test = test ? expr_new(walk, OP_OR, expr->type, expr->span, test, equal) : equal;
    }
    Expr *let = expr_new(walk, OP_LET, expr->type, expr->span, sought, test);
    let->as.slot = name->as.slot;
    let->name = STR("item");
    return let;
}

static Node *walk_any(Walk *walk, const Expr *expr, Need need) {
    if (expr_constant(expr) || expr->op == OP_LOCAL) {
        Node *node = node_new(walk, expr);
        node->term = term_unchecked(walk, expr);
        node->range = estimate(walk, node->term);
        if (expr->op == OP_LOCAL)
            node->variable = walk->locals.items[expr->as.slot].variable;
        return node;
    }
    if (!type_is_scalar(expr->type) && !is_stored(walk, expr))
        return refuse_roll(walk, expr);
    if (expr->op == OP_LET)
        return walk_let(walk, expr, need);
    if (expr->op == OP_IF || expr->op == OP_AND || expr->op == OP_OR)
        return walk_choice(walk, expr, need);
    if (expr->op == OP_DEFAULT)
        return walk_default(walk, expr, need);
    const Expr *spelt =
        expr->op == OP_IN_LIST && need != ALLOW_MISSING ? as_comparisons(walk, expr) : NULL;
    if (spelt)
        return walk_let(walk, spelt, need);
    return is_direct(walk, expr) ? walk_operation(walk, expr, need) : tabulate(walk, expr, need);
}

Node *walk_expr(Walk *walk, const Expr *expr, Need need) {
    /* A look-up that finds nothing is a fault, not an absent value that a name can hold. */
    if (expr->op == OP_LOOKUP && need == ALLOW_ABSENT && op_is_modelled(expr))
        need = NEED_VALUE;
    Node *node = walk_any(walk, expr, need);
    learn(walk, node->term, node->range);
    if (need == NEED_VALUE && !check_present(walk, node))
        learn(walk, node->term, range_none());
    node->range = node->term->known;
    if (node->term->op == OP_FIELD)
        node->field = node->term->expr->as.field;
    return node;
}
