/* Types look-ups, lists, choices and the forms that bind names, and hands on the rest. */
#include "validators/base/limits.h"
#include "validators/rules/typer.h"

static Expr *type_index(Typer *typer, Expr *expr) {
    Expr *owner = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    Expr **index = &expr->args.items[1];
    if (owner->op == OP_TABLE && owner->as.table->key) {
        *index = type_as(typer, *index, key_type(owner->as.table->key->type));
        Expr *row = wrap(typer, OP_LOOKUP, *index, owner->as.table->row_type);
        row->span = expr->span;
        row->as.table = owner->as.table;
        return any_poisoned(row) ? poisoned(typer, row) : row;
    }
    if (is_a(owner, TYPE_MAP)) {
        const Fields *parts = &owner->type->list.item->record->fields;
        *index = type_as(typer, *index, parts->items[0]->type);
        expr->op = OP_MAP_GET;
        expr->as.field = parts->items[1];
        expr->type = expr->as.field->type;
    } else if (is_a(owner, TYPE_LIST) && owner->type->list.item->kind != TYPE_ERROR) {
        *index = type_as(typer, *index, plain_type(TYPE_NUMBER));
        expr->op = OP_ITEM;
        expr->type = owner->type->list.item;
    } else {
        wrong_type(typer, owner, "a table, a map or a list");
    }
    return is_a(owner, TYPE_ERROR) || any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_list(Typer *typer, Expr *expr, const Type *hint) {
    const Type *item_hint = hint && hint->kind == TYPE_LIST ? hint->list.item : NULL;
    EACH (item, expr->args)
        *item = type_expr(typer, *item, item_hint);
    expr->type = list_type(typer->arena, plain_type(TYPE_ERROR));
    if (expr->args.count &&
        (expr->type->list.item = unify_args(typer, expr, 0, false))->kind == TYPE_ERROR)
        return poisoned(typer, expr);
    return expr;
}

static Expr *type_template(Typer *typer, Expr *expr) {
    EACH (part, expr->args) {
        *part = type_expr(typer, *part, NULL);
        if (is_a(*part, TYPE_PATTERN))
            wrong_type(typer, *part, "something to show");
    }
    expr->type = plain_type(TYPE_TEXT);
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

/* `if` and `??`: the arguments from `first` on are the values to choose between. */
static Expr *type_choice(Typer *typer, Expr *expr, size_t first, const Type *hint) {
    Expr **args = expr->args.items;
    if (first)
        args[0] = type_as(typer, args[0], plain_type(TYPE_BOOL));
    args[first] = type_expr(typer, args[first], hint);
    args[first + 1] = type_expr(typer, args[first + 1], hint ? hint : args[first]->type);
    expr->type = unify_args(typer, expr, first, false);
    return expr;
}

static Expr *type_sequence(Typer *typer, Expr *expr) {
    if (expr->op != OP_RANGE)
        return as_list(typer, type_expr(typer, expr, NULL));
    EACH (end, expr->args)
        *end = type_as(typer, *end, plain_type(TYPE_NUMBER));
    expr->type = plain_type(TYPE_RANGE);
    if (expr->args.count < 2)
        mismatch(typer, expr, "a `for` needs both ends of its range");
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_binder(Typer *typer, Expr *expr, const Type *hint) {
    Expr **args = expr->args.items, **body = &args[expr->args.count - 1];
    const Scope *outer = typer->scope;
    args[0] = expr->op == OP_LET ? type_expr(typer, args[0], NULL) : type_sequence(typer, args[0]);
    expr->as.slot = typer->fn->slot_count++;
    rebind(typer, expr);
    if (expr->op == OP_FOR)
        args[1] = type_as(typer, args[1], plain_type(TYPE_BOOL));
    *body = type_expr(typer, *body, expr->op == OP_LET ? hint : NULL);
    if (is_a(*body, TYPE_DICE) && typer->dice_roll && !(hint && hint->kind == TYPE_DICE))
        *body = as_number(typer, *body);
    typer->scope = outer;
    expr->type = (*body)->type;
    if (expr->op == OP_FOR && !is_a(*body, TYPE_LIST))
        expr->type = list_type(typer->arena, expr->type);
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_literal(Typer *typer, Expr *expr) {
    static const TypeKind kinds[] = {[VALUE_BOOL] = TYPE_BOOL,
                                     [VALUE_TEXT] = TYPE_TEXT,
                                     [VALUE_DICE] = TYPE_DICE,
                                     [VALUE_PATTERN] = TYPE_PATTERN};
    expr->type = expr->as.value.kind == VALUE_NUMBER
                     ? number_type(typer->arena, (int)expr->as.value.len)
                     : plain_type(kinds[expr->as.value.kind]);
    return expr;
}

static Expr *type_node(Typer *typer, Expr *expr, const Type *hint) {
    switch (expr->op) {
    case OP_LITERAL: return type_literal(typer, expr);
    case OP_NAME: return type_name(typer, expr, hint);
    case OP_MEMBER: return type_member(typer, expr);
    case OP_INDEX: return type_index(typer, expr);
    case OP_APPLY: return type_call(typer, expr);
    case OP_LIST: return type_list(typer, expr, hint);
    case OP_TEMPLATE: return type_template(typer, expr);
    case OP_IF:
    case OP_DEFAULT: return type_choice(typer, expr, expr->op == OP_IF, hint);
    case OP_LET:
    case OP_FOR: return type_binder(typer, expr, hint);
    case OP_RANGE:
        mismatch(typer, expr, "a range stands only after `in`, or within roll(...)");
        return expr;
    default: return type_operator(typer, expr);
    }
}

Expr *type_expr(Typer *typer, Expr *expr, const Type *hint) {
    if (typer->depth > LIMIT_TOTAL_NESTING) {
        if (!typer->program->broken)
            report_printf(typer->worker, RULE_LIMIT_EXCEEDED, expr->span,
                          "this is nested too deeply, with what calls it: the limit is %d",
                          LIMIT_TOTAL_NESTING);
        typer->program->broken = true;
        return poisoned(typer, expr);
    }
    typer->depth++;
    expr = type_node(typer, expr, hint);
    typer->depth--;
    return expr;
}

Expr *type_as(Typer *typer, Expr *expr, Type *type) {
    return convert(typer, type_expr(typer, expr, type), type);
}
