/* Types the forms that bind names: `let` and the loops. */
#include "validators/base/messages/expressions.h"
#include "validators/rules/typer.h"

static Expr *type_sequence(Typer *typer, Expr *expr) {
    if (expr->op != OP_RANGE)
        return as_list(typer, type_expr(typer, expr, NULL));
    EACH (end, expr->args)
        *end = type_as(typer, *end, plain_type(TYPE_NUMBER));
    if (expr->args.count == 2)
        return typed(typer, expr, plain_type(TYPE_RANGE));
    mismatch(typer, expr, SAY(loop_open_range));
    return expr;
}

/* Types what a `let` or a loop takes its name's value from, and brings that name in reach. */
static void enter_binder(Typer *typer, Expr *expr) {
    Expr **source = &expr->args.items[0];
    *source = expr->op == OP_LET ? type_expr(typer, *source, NULL) : type_sequence(typer, *source);
    expr->as.slot = typer->fn->slot_count++;
    rebind(typer, expr);
}

static void type_filter(Typer *typer, Expr *loop) {
    loop->args.items[1] = type_as(typer, loop->args.items[1], plain_type(TYPE_BOOL));
}

/* Where dice stand for their roll, they do so before a name or a list can hold them. */
static Expr *type_held(Typer *typer, Expr *expr, const Type *hint, const Type *outer_hint) {
    expr = type_expr(typer, expr, hint);
    bool stay_dice = !typer->dice_roll || (outer_hint && outer_hint->kind == TYPE_DICE);
    return is_a(expr, TYPE_DICE) && !stay_dice ? as_number(typer, expr) : expr;
}

Expr *type_binder(Typer *typer, Expr *expr, const Type *hint) {
    Expr **body = &expr->args.items[expr->args.count - 1];
    const NameScope *outer = typer->scope;
    enter_binder(typer, expr);
    if (expr->op == OP_FOR)
        type_filter(typer, expr);
    *body = type_held(typer, *body, expr->op == OP_LET ? hint : NULL, hint);
    typer->scope = outer;
    Type *type = (*body)->type;
    if (expr->op == OP_FOR)
        type = list_type(typer->arena, type->kind == TYPE_LIST ? type->list.item : type);
    return typed(typer, expr, type);
}

/* The value keeps the type that it starts with. */
Expr *type_fold(Typer *typer, Expr *expr, const Type *hint) {
    Expr **body = &expr->args.items[2], **start = &expr->args.items[3];
    const NameScope *outer = typer->scope;
    *start = type_held(typer, *start, hint, hint);
    if (is_a(*start, TYPE_LIST) && (*start)->type->list.item->kind == TYPE_ERROR)
        mismatch(typer, *start, SAY(fold_empty_start));
    if (str_equal(expr->name, expr->carried))
        mismatch(typer, *start, SAY(fold_same_name, expr->name));
    Type *type = computed_type(typer, (*start)->type);
    enter_binder(typer, expr);
    bind_name(typer, expr->carried, type, NULL);
    type_filter(typer, expr);
    *body = type_expr(typer, *body, type);
    if (type->kind == TYPE_NUMBER && scale_of((*body)->type) > scale_of(type) &&
        (*body)->op != OP_LITERAL)
        add_help(typer->worker, mismatch(typer, *body, SAY(fold_gains_digits, expr->carried)),
                 SAY(help_fold_digits));
    *body = convert(typer, *body, type);
    typer->scope = outer;
    return typed(typer, expr, type);
}

Expr *type_pick(Typer *typer, Expr *expr) {
    Expr **weight = &expr->args.items[2];
    const NameScope *outer = typer->scope;
    enter_binder(typer, expr);
    Type *item = typer->scope->type;
    type_filter(typer, expr);
    *weight = as_number(typer, type_expr(typer, *weight, NULL));
    if (is_a(*weight, TYPE_EXACT))
        wrong_type(typer, *weight, WORDS(wanted_no_fraction));
    typer->scope = outer;
    if (item->kind == TYPE_ERROR && !any_poisoned(expr))
        mismatch(typer, expr->args.items[0], SAY(list_always_empty));
    return typed(typer, expr, item);
}

Expr *local_at(Typer *typer, size_t slot, Type *type, Span span) {
    Expr *local = NEW(typer->arena, Expr);
    *local = (Expr){OP_LOCAL, span, type, .name = STR("item"), .as.slot = slot};
    return local;
}

Expr *loop_over(Typer *typer, Expr *list) {
    Expr *loop = wrap(typer, OP_FOR, list, list->type), *keep = NEW(typer->arena, Expr);
    *keep = (Expr){OP_LITERAL, list->span, plain_type(TYPE_BOOL),
                   .as.value = value_bool(true, (Span){0})};
    Expr *item = local_at(typer, typer->fn->slot_count++, item_of(list->type), list->span);
    loop->name = item->name;
    loop->as.slot = item->as.slot;
    PUSH(typer->arena, loop->args, keep);
    PUSH(typer->arena, loop->args, item);
    return loop;
}

/* A `for` gives a flat list, so the first of its items is the first of some turn's. */
static Expr *first_of(Typer *typer, Expr *list) {
    bool written = list->op == OP_FOR;
    Expr *loop = written ? list : loop_over(typer, list), **body = &loop->args.items[2];
    if (written && is_a(*body, TYPE_LIST))
        *body = first_of(typer, *body);
    loop->op = OP_FIRST;
    loop->type = (*body)->type;
    return loop;
}

Expr *type_first(Typer *typer, Expr *expr) {
    Expr *list = as_list(typer, type_expr(typer, expr->args.items[0], NULL));
    if (!is_a(list, TYPE_ERROR) && item_of(list->type)->kind == TYPE_ERROR)
        mismatch(typer, list, SAY(list_always_empty));
    if (is_a(list, TYPE_ERROR))
        return poisoned(typer, expr);
    Expr *loop = first_of(typer, list);
    loop->span = expr->span;
    return loop;
}
