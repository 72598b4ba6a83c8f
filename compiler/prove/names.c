/* Names: what they stand for, and whether C keeps their values in variables. */
#include "compiler/prove/walk.h"

enum { SHORT_LIST = 32 };

static void hold_part(ProofWalk *walk, Term *term, Str name, Node holder) {
    Expr *expr = expr_made(walk, OP_LOCAL, term->type, (Span){0}, NULL, NULL);
    expr->name = name;
    if (term->is_leaf && !term->expr)
        term->expr = expr;
    if (term->holder || !type_is_scalar(term->type))
        return;
    holder.expr = expr;
    holder.term = term;
    term->holder = arena_copy(walk->arena, &holder, sizeof holder);
    PUSH(walk->arena, walk->held, term);
}

size_t bind_local(ProofWalk *walk, size_t slot, Str name, Term *term, Local from) {
    from.term = term;
    from.variable = walk->proof->variable_count++;
    from.held = walk->held.count;
    walk->locals.items[slot] = from;
    Node holder = {.range = range_none(), .variable = from.variable};
    if (from.definition)
        return from.variable;
    hold_part(walk, term, name, holder);
    if (term->type->kind != TYPE_RECORD || from.is_place)
        return from.variable;
    Parts parts = parts_of(walk->arena, term->type);
    for (holder.part_number = 0; holder.part_number < parts.count; holder.part_number++) {
        holder.part = &parts.items[holder.part_number];
        hold_part(walk, term_part(walk, term, holder.part),
                  str_of(part_name(walk->arena, name, holder.part, '.')), holder);
    }
    return from.variable;
}

void unbind_local(ProofWalk *walk, size_t slot) {
    Local *local = &walk->locals.items[slot];
    while (walk->held.count > local->held)
        walk->held.items[--walk->held.count]->holder = NULL;
    local->term = NULL;
}

Expr *local_made(ProofWalk *walk, const Type *type, Span span, Str name) {
    Expr *local = expr_made(walk, OP_LOCAL, type, span, NULL, NULL);
    local->name = name;
    local->as.slot = walk->locals.count;
    PUSH(walk->arena, walk->locals, (Local){0});
    return local;
}

bool is_stored(const ProofWalk *walk, const Expr *expr) {
    if (expr->op == OP_LOCAL)
        return !walk->locals.items[expr->as.slot].definition;
    if (expr->op != OP_FIELD || expr->as.field->omit)
        return false;
    const Expr *owner = expr->args.items[0];
    return owner->type->kind == TYPE_ROW ? type_is_scalar(owner->type) : is_stored(walk, owner);
}

bool is_placed(const ProofWalk *walk, const Expr *expr) {
    if (type_is_scalar(expr->type) || is_flags(expr->type))
        return false;
    if (expr->op == OP_LOCAL) {
        const Local *local = &walk->locals.items[expr->as.slot];
        return local->definition ? is_placed(walk, local->definition) : local->is_place;
    }
    if (expr->op == OP_ITEM || expr->op == OP_PICK)
        return is_placed(walk, expr->args.items[0]);
    if (expr->op != OP_FIELD || expr->as.field->omit)
        return false;
    const Expr *owner = expr->args.items[0];
    return owner->type->kind == TYPE_ROW ? type_is_scalar(owner->type) : is_placed(walk, owner);
}

Node *walk_local(ProofWalk *walk, const Expr *expr, Need need) {
    const Local local = walk->locals.items[expr->as.slot];
    if (local.definition)
        return may_retry(walk) ? walk_expr(walk, local.definition, need) : refuse_value(walk, expr);
    Node *node = node_new(walk, expr);
    node->term = local.term;
    node->range = estimate(walk, node->term);
    node->variable = local.variable;
    node->items = local.items;
    return node;
}

/* Text or a list that does not roll is worked out again wherever it is used, but must not fail here
   either. */
static Node *check_definition(ProofWalk *walk, const Expr *value) {
    Attempt attempt = attempt_begin(walk);
    Node *checked = tabulate(walk, value, ALLOW_ABSENT, LIMIT_COMBINATIONS);
    if (!attempt_failed(walk, &attempt) || !(type_is_list(value->type) || is_placed(walk, value)) ||
        !may_retry(walk))
        return checked;
    Findings findings = attempt_findings(walk, &attempt);
    checked = walk_expr(walk, value, ALLOW_ABSENT);
    if (attempt_failed(walk, &attempt))
        attempt_explain(walk, &attempt, findings);
    return checked;
}

/* One that C works out, and that is better kept than worked out again. */
static bool is_short_list(const Node *node) {
    const Type *item = node->expr->type->kind == TYPE_LIST ? item_of(node->expr->type) : NULL;
    return item && type_is_scalar(item) && item->kind != TYPE_DICE && !node->tabulation &&
           !range_is_empty(&node->range) && node->items.count.high <= SHORT_LIST;
}

/* NULL when no variable is to hold it. */
static Node *walk_definition(ProofWalk *walk, const Expr *value) {
    if (type_is_scalar(value->type) || is_stored(walk, value) || value->rolls) {
        Node *definition = walk_expr(walk, value, ALLOW_ABSENT);
        bool is_kept = !type_is_list(value->type) || keep_in_array(walk, definition);
        return is_kept ? definition : node_refused(walk, value);
    }
    if (!type_is_held(value->type) || is_placed(walk, value) || !may_retry(walk))
        return NULL;
    Attempt attempt = attempt_begin(walk);
    Node *definition = walk_expr(walk, value, ALLOW_ABSENT);
    if (!attempt_failed(walk, &attempt))
        return definition;
    attempt_undo(walk, &attempt);
    return NULL;
}

Node *walk_let(ProofWalk *walk, const Expr *expr, Need need) {
    const Expr *value = expr->args.items[0];
    Node *node = node_new(walk, expr), *definition = walk_definition(walk, value);
    Node *named = definition ? definition : check_definition(walk, value);
    if (!definition && is_short_list(named) && keep_in_array(walk, named))
        definition = named;
    learn(walk, named->term, named->range);
    Local from = {.definition = definition ? NULL : value,
                  .is_place = named->is_place,
                  .items = named->items};
    node->variable = bind_local(walk, expr->as.slot, expr->name, named->term, from);
    Node *body = walk_expr(walk, expr->args.items[1], need);
    unbind_local(walk, expr->as.slot);
    PUSH(walk->arena, node->args, definition);
    PUSH(walk->arena, node->args, body);
    node->term = body->term;
    node->range = body->range;
    node->items = body->items;
    return node;
}
