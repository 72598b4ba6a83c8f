#include "compiler/odds/plan.h"

/* Moving a `let` makes the tree deeper, and the evaluator's stack is sized for what is written. */
enum { DEEPEST_MOVE = 300, NOWHERE = -1 };

static bool is_sum_like(Op op) {
    return op_has(op, TRAIT_REGROUPS);
}

static bool is_reducer(Op op) {
    return op_family(op) == FAMILY_REDUCER;
}

/* Whether the order of the list that is its first argument makes no difference. */
static bool ignores_order(Op op) {
    return is_reducer(op) || op == OP_HIGHEST || op == OP_LOWEST;
}

/* How many slots it gives a name to, from its own on. */
static size_t slots_bound(const Expr *expr) {
    return expr->op == OP_FOLD ? 2 : op_has(expr->op, TRAIT_BINDS);
}

static size_t slots_needed(const Expr *expr) {
    size_t own = expr->op == OP_LOCAL ? 1 : slots_bound(expr),
           count = own ? expr->as.slot + own : 0;
    EACH (arg, expr->args) {
        size_t more = *arg ? slots_needed(*arg) : 0;
        count = MAX(count, more);
    }
    return count;
}

bool node_uses(const Node *node, size_t slot) {
    return node->uses[slot / 64] >> slot % 64 & 1;
}

static bool uses_only(const Plan *plan, const Node *node, const Node *other) {
    for (size_t i = 0; i < plan->words; i++)
        if (node->uses[i] & ~other->uses[i])
            return false;
    return true;
}

static Node *new_node(Plan *plan, const Expr *expr) {
    Node *node = NEW(plan->arena, Node);
    node->expr = expr;
    node->uses = NEW_ARRAY(plan->arena, uint64_t, plan->words);
    plan->size++;
    return node;
}

/* Works out what a node has from its arguments. */
static Node *update(const Plan *plan, Node *node) {
    const Expr *expr = node->expr;
    node->rolls = op_has(expr->op, TRAIT_ROLLS) ||
                  (expr->op == OP_CALL && expr->as.fn->body->rolls) ||
                  (expr->op == OP_CALL_CELL && expr->args.items[0]->type->formula.rolls);
    memset(node->uses, 0, plan->words * sizeof *node->uses);
    EACH (arg, node->args) {
        node->rolls |= (*arg)->rolls && expr->op != OP_MEAN && expr->op != OP_CHANCE;
        node->changed |= (*arg)->changed;
        for (size_t i = 0; i < plan->words; i++)
            node->uses[i] |= (*arg)->uses[i];
    }
    if (expr->op == OP_LOCAL)
        node->uses[expr->as.slot / 64] |= UINT64_C(1) << expr->as.slot % 64;
    for (size_t i = 0; i < slots_bound(expr); i++)
        node->uses[(expr->as.slot + i) / 64] &= ~(UINT64_C(1) << (expr->as.slot + i) % 64);
    return node;
}

static Node *new_pair(Plan *plan, const Expr *expr, Node *first, Node *second) {
    Node *node = new_node(plan, expr);
    PUSH(plan->arena, node->args, first);
    PUSH(plan->arena, node->args, second);
    node->changed = true;
    return update(plan, node);
}

/* As a tree of pairs, which is shallow however many there are. */
static Node *in_pairs(Plan *plan, const Expr *expr, Node **args, size_t count) {
    if (count == 1)
        return args[0];
    size_t half = (count + 1) / 2;
    return new_pair(plan, expr, in_pairs(plan, expr, args, half),
                    in_pairs(plan, expr, args + half, count - half));
}

/* The argument that a `let` of this slot can move into, or NOWHERE. It must stay outside a loop's
   body and a `mean`, which would roll it anew, and outside what `has` and `??` forgive. */
static int way_down(const Node *node, size_t slot) {
    int only = NOWHERE;
    for (size_t i = 0; i < node->args.count; i++) {
        if (node_uses(node->args.items[i], slot) && only != NOWHERE)
            return NOWHERE;
        if (node_uses(node->args.items[i], slot))
            only = (int)i;
    }
    switch (node->expr->op) {
    case OP_MEAN:
    case OP_CHANCE:
    case OP_HAS: return NOWHERE;
    case OP_DEFAULT: return only == 1 ? only : NOWHERE;
    case OPS(LOOP): {
        const Node *items = node->args.items[0];
        bool splits_range = items->expr->op == OP_RANGE && way_down(items, slot) == NOWHERE;
        return (only == 0 && !splits_range) || only == 3 ? only : NOWHERE;
    }
    case OP_LITERAL:
    case OP_LOCAL:
    case OP_CONST:
    case OP_LET:
    case OP_IF:
    case OP_AND:
    case OP_OR:
    case OP_RANGE:
    case OPS(ROLL):
    case STRICT_OPS:
    case OPS(SYNTAX): break;
    }
    return only;
}

/* `let`s that stop at one place keep their order, which is likely the order of their uses. */
static bool stops_with(const Node *let, size_t slot) {
    const Node *node = let;
    while (node != let->anchor && node->expr->op == OP_LET && way_down(node, slot) == 1)
        node = node->args.items[1];
    return node == let->anchor && node->expr->op != OP_LOCAL && way_down(node, slot) == NOWHERE;
}

static void sort_terms(Plan *plan, Node *sum, size_t slot, Nodes *users, Nodes *others) {
    EACH (term, sum->args) {
        if (!node_uses(*term, slot))
            PUSH(plan->arena, *others, *term);
        else if ((*term)->expr->op == sum->expr->op)
            sort_terms(plan, *term, slot, users, others);
        else
            PUSH(plan->arena, *users, *term);
    }
}

/* Turns f(x) + y + g(x) into y + (f(x) + g(x)), so that the `let` of x need not hold y. */
static Node *regroup(Plan *plan, Node *sum, size_t slot) {
    Nodes users = {0}, others = {0};
    sort_terms(plan, sum, slot, &users, &others);
    if (!others.count || !users.count)
        return sum;
    return new_pair(plan, sum->expr, in_pairs(plan, sum->expr, others.items, others.count),
                    in_pairs(plan, sum->expr, users.items, users.count));
}

static Node *move_let(Plan *plan, const Expr *let, Node *value, Node *body, int depth) {
    if (body->expr->op == OP_LOCAL)
        return value;
    if (is_sum_like(body->expr->op) && way_down(body, let->as.slot) == NOWHERE)
        body = regroup(plan, body, let->as.slot);
    int way =
        depth < DEEPEST_MOVE || body->expr->op == OP_RANGE ? way_down(body, let->as.slot) : NOWHERE;
    bool passes_let = body->expr->op == OP_LET && way == 1;
    if (way == NOWHERE || (passes_let && stops_with(body, let->as.slot))) {
        Node *node = new_pair(plan, let, value, body);
        node->anchor = passes_let ? body->anchor : body;
        return node;
    }
    body->args.items[way] = move_let(plan, let, value, body->args.items[way], depth + !passes_let);
    body->changed = true;
    return update(plan, body);
}

static Node *place_let(Plan *plan, const Expr *let, Node *value, Node *body) {
    return node_uses(body, let->as.slot) ? move_let(plan, let, value, body, 0) : body;
}

static bool may_miss(const Expr *expr) {
    EACH (arg, expr->args)
        if (may_miss(*arg))
            return true;
    return expr->op == OP_LOOKUP || expr->op == OP_ITEM || expr->op == OP_MAP_GET ||
           expr->op == OP_CONST || op_family(expr->op) == FAMILY_CALL;
}

/* Where a failed look-up is forgiven, it shows in the result even if the name is never used. So
   that `let` stays where it is. */
static Node *build_let(Plan *plan, Node *let, bool forgiving) {
    if (!forgiving || !may_miss(let->expr->args.items[0]))
        return place_let(plan, let->expr, let->args.items[0], let->args.items[1]);
    let->anchor = let->args.items[1];
    return update(plan, let);
}

static Node *build(Plan *plan, const Expr *expr, bool forgiving) {
    Node *node = new_node(plan, expr);
    if (expr->closed && expr->op != OP_RANGE)
        return node;
    EACH (arg, expr->args) {
        bool forgives = arg == expr->args.items && (expr->op == OP_DEFAULT || expr->op == OP_HAS);
        Node *built = build(plan, *arg, forgiving || forgives);
        node->changed |= built->expr != *arg;
        PUSH(plan->arena, node->args, built);
    }
    if (expr->op == OP_LET)
        return build_let(plan, node, forgiving);
    if (expr->op == OP_MIN || expr->op == OP_MAX)
        return in_pairs(plan, expr, node->args.items, node->args.count);
    return update(plan, node);
}

/* Says that the order of a list's items will never show. `reducer` may be NULL. */
static void mark_unordered(Node *list, const Expr *reducer) {
    Op op = list->expr->op;
    if (!list->rolls)
        return;
    if (op == OP_LIST || op == OP_FOR) {
        list->unordered = true;
        list->reducer = reducer;
    }
    if (op == OP_FOR)
        mark_unordered(list->args.items[0], NULL);
    if (op == OP_LET || op == OP_IF)
        mark_unordered(list->args.items[1], reducer);
    if (op == OP_IF || (op == OP_FOR && list->args.items[2]->expr->type->kind == TYPE_LIST))
        mark_unordered(list->args.items[2], reducer);
}

/* Whether the order of the list in this slot can show. `reduced` says that the node's own cannot.
 */
static bool shows_order(const Node *node, size_t slot, bool reduced) {
    Op op = node->expr->op;
    if (!node_uses(node, slot) || op == OP_LOCAL)
        return node_uses(node, slot) && !reduced;
    for (size_t i = 0; i < node->args.count; i++)
        if (shows_order(node->args.items[i], slot,
                        ignores_order(op) || (reduced && op == OP_FOR && i == 0)))
            return true;
    return false;
}

/* Gives each changed node an expression of its own. */
static void write_exprs(Plan *plan, Node *node) {
    if (!node->changed)
        return;
    node->changed = false;
    Expr *expr = arena_copy(plan->arena, node->expr, sizeof *expr);
    expr->rolls = node->rolls;
    expr->args.count = expr->args.capacity = node->args.count;
    expr->args.items = NEW_ARRAY(plan->arena, Expr *, node->args.count);
    for (size_t i = 0; i < node->args.count; i++) {
        write_exprs(plan, node->args.items[i]);
        expr->args.items[i] = (Expr *)node->args.items[i]->expr;
    }
    if (expr->op == OP_LET)
        expr->type = expr->args.items[1]->type;
    node->expr = expr;
}

/* A part is worth remembering when it sees less than the whole does, is chosen by a roll, or starts
 * a run of `let`s. */
static void annotate(const Plan *plan, Node *node) {
    Op op = node->expr->op;
    for (size_t i = 0; node->rolls && i < node->args.count; i++) {
        Node *arg = node->args.items[i];
        bool chosen = arg->expr->op == OP_LET || (i > 0 && !op_is_strict(op));
        arg->may_repeat = op == OP_LET ? i == 0 : chosen || !uses_only(plan, node, arg);
        annotate(plan, arg);
    }
    if (node->rolls && ignores_order(op))
        mark_unordered(node->args.items[0], is_reducer(op) ? node->expr : NULL);
    if (node->rolls && op == OP_LET && node->args.items[0]->expr->type->kind == TYPE_LIST &&
        !shows_order(node->args.items[1], node->expr->as.slot, false))
        mark_unordered(node->args.items[0], NULL);
}

Plan *plan_new(Arena *arena, const Expr *expr, Distribution *const *given, size_t given_count,
               bool forgiving) {
    Plan *plan = NEW(arena, Plan);
    plan->arena = arena;
    size_t slots = slots_needed(expr);
    plan->words = MAX(slots, given_count) / 64 + 1;
    plan->root = build(plan, expr, forgiving);
    for (size_t slot = given_count; slot-- > 0;) {
        if (!given[slot])
            continue;
        Expr *let = NEW(arena, Expr);
        *let = (Expr){
            .op = OP_LET, .span = expr->span, .type = plain_type(TYPE_ERROR), .as.slot = slot};
        Expr *roll = NEW(arena, Expr);
        *roll = (Expr){.op = OP_ROLL_DICE, .span = expr->span, .type = let->type, .rolls = true};
        Node *value = update(plan, new_node(plan, roll));
        value->given = given[slot];
        plan->root = place_let(plan, let, value, plan->root);
    }
    write_exprs(plan, plan->root);
    annotate(plan, plan->root);
    plan->root->may_repeat = true;
    return plan;
}

static bool is_settled(const Plan *plan, const Node *part, const Node *whole) {
    return !part->rolls && part->expr->op != OP_RANGE && uses_only(plan, part, whole);
}

static void find_inputs(Plan *plan, Node *part, Node *whole);

/* Goes through the terms of a sum, a `min` or a `max`, and keeps the settled ones. */
static void find_terms(Plan *plan, Node *part, Node *whole, Nodes *terms) {
    EACH (arg, part->args) {
        if (is_settled(plan, *arg, whole))
            PUSH(plan->arena, *terms, *arg);
        else if ((*arg)->expr->op == part->expr->op)
            find_terms(plan, *arg, whole, terms);
        else
            find_inputs(plan, *arg, whole);
    }
}

static void add_input(Plan *plan, Node *input, Node *whole) {
    for (size_t i = 0; i < plan->words; i++) {
        if (input->uses[i]) {
            PUSH(plan->arena, whole->inputs, input);
            return;
        }
    }
}

/* Of sum([a, x, b]), only sum([a, b]) matters. */
static void find_listed(Plan *plan, Node *reducer, Node *whole) {
    Node *list = new_node(plan, reducer->args.items[0]->expr),
         *reduced = new_node(plan, reducer->expr);
    EACH (item, reducer->args.items[0]->args) {
        if (is_settled(plan, *item, whole))
            PUSH(plan->arena, list->args, *item);
        else
            find_inputs(plan, *item, whole);
    }
    list->changed = true;
    PUSH(plan->arena, reduced->args, update(plan, list));
    write_exprs(plan, update(plan, reduced));
    add_input(plan, reduced, whole);
}

static void find_inputs(Plan *plan, Node *part, Node *whole) {
    Op op = part->expr->op;
    if (is_settled(plan, part, whole)) {
        add_input(plan, part, whole);
    } else if (is_reducer(op) && part->args.items[0]->expr->op == OP_LIST) {
        find_listed(plan, part, whole);
    } else if (is_sum_like(op)) {
        /* Of a + x + b, only a + b matters. */
        Nodes terms = {0};
        find_terms(plan, part, whole, &terms);
        if (!terms.count)
            return;
        Node *together = in_pairs(plan, part->expr, terms.items, terms.count);
        write_exprs(plan, together);
        add_input(plan, together, whole);
    } else {
        EACH (arg, part->args)
            find_inputs(plan, *arg, whole);
    }
}

Nodes node_inputs(Plan *plan, Node *node) {
    if (!node->has_inputs)
        find_inputs(plan, node, node);
    node->has_inputs = true;
    return node->inputs;
}
