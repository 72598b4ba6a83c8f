/* Types calls of the built-in functions. */
#include "validators/base/messages/expressions.h"
#include "validators/rules/typer.h"

static void type_args(Typer *typer, Expr *expr) {
    EACH (arg, expr->args)
        *arg = type_expr(typer, *arg, NULL);
}

Expr *type_numbers(Typer *typer, Expr *expr) {
    EACH (arg, expr->args)
        *arg = as_number(typer, (*arg)->type ? *arg : type_expr(typer, *arg, NULL));
    return typed(typer, expr, unify_args(typer, expr, 0, true));
}

Expr *type_floor(Typer *typer, Expr *expr) {
    type_numbers(typer, expr);
    return typed(typer, expr, plain_type(TYPE_NUMBER));
}

/* A list of numbers, or of truths. */
Expr *type_reduction(Typer *typer, Expr *expr) {
    Expr **list = &expr->args.items[0];
    *list = as_list(typer, (*list)->type ? *list : type_expr(typer, *list, NULL));
    if (any_poisoned(expr))
        return typed(typer, expr, expr->type);
    const Type *item = (*list)->type->list.item;
    expr->type = expr->op == OP_ANY || expr->op == OP_ALL ? plain_type(TYPE_BOOL)
                 : item->kind == TYPE_EXACT               ? plain_type(TYPE_EXACT)
                                            : number_type(typer->arena, scale_of(item));
    *list = convert(typer, *list, list_type(typer->arena, expr->type));
    return typed(typer, expr, expr->type);
}

Expr *type_keep(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = as_list(typer, type_expr(typer, args[0], NULL));
    args[1] = type_as(typer, args[1], plain_type(TYPE_NUMBER));
    if (any_poisoned(expr))
        return poisoned(typer, expr);
    Type *numbers =
        list_type(typer->arena, number_type(typer->arena, scale_of(item_of(args[0]->type))));
    args[0] = convert(typer, args[0], numbers);
    return typed(typer, expr, numbers);
}

Expr *type_extreme(Typer *typer, Expr *expr) {
    bool is_min = expr->op == OP_MIN;
    type_args(typer, expr);
    if (expr->args.count > 1) {
        type_numbers(typer, expr);
    } else if (is_a(expr->args.items[0], TYPE_DICE)) {
        expr->op = is_min ? OP_DICE_MIN : OP_DICE_MAX;
        expr->type = plain_type(TYPE_NUMBER);
    } else {
        expr->op = is_min ? OP_LIST_MIN : OP_LIST_MAX;
        type_reduction(typer, expr);
    }
    return typed(typer, expr, expr->type);
}

/* What 1d6 + 1d4 has become. */
static bool is_sum_of_rolls(const Expr *expr) {
    if (!is_a(expr, TYPE_NUMBER) || scale_of(expr->type))
        return false;
    if (expr->op != OP_ADD && expr->op != OP_SUBTRACT)
        return expr->op == OP_ROLL_DICE;
    return is_sum_of_rolls(expr->args.items[0]) || is_sum_of_rolls(expr->args.items[1]);
}

Expr *type_roll(Typer *typer, Expr *expr) {
    Expr *source = expr->args.items[0];
    expr->type = plain_type(TYPE_NUMBER);
    if (source->op == OP_RANGE) {
        expr->op = OP_ROLL_RANGE;
        expr->args.count = 0;
        EACH (end, source->args)
            PUSH(typer->arena, expr->args, type_as(typer, *end, expr->type));
        if (expr->args.count < 2)
            mismatch(typer, expr, SAY(roll_open_range));
        return typed(typer, expr, expr->type);
    }
    bool dice_roll = typer->dice_roll;
    typer->dice_roll = true;
    source = expr->args.items[0] = type_expr(typer, source, plain_type(TYPE_DICE));
    typer->dice_roll = dice_roll;
    if (!is_a(source, TYPE_DICE) && !is_sum_of_rolls(source)) {
        wrong_type(typer, source, WORDS(wanted_rollable));
        return typed(typer, expr, expr->type);
    }
    const Expr *rolled = is_a(source, TYPE_DICE) ? as_roll(typer, source) : source;
    expr->op = rolled->op;
    expr->args = rolled->args;
    return typed(typer, expr, expr->type);
}

Expr *type_has(Typer *typer, Expr *expr) {
    type_args(typer, expr);
    return typed(typer, expr, plain_type(TYPE_BOOL));
}

Expr *type_len(Typer *typer, Expr *expr) {
    type_args(typer, expr);
    Expr **arg = &expr->args.items[0];
    if (!is_a(*arg, TYPE_LIST) && !is_a(*arg, TYPE_MAP))
        *arg = convert(typer, *arg, plain_type(TYPE_TEXT));
    return typed(typer, expr, plain_type(TYPE_NUMBER));
}

/* int(...), dice(...) and lower(...) */
Expr *type_conversion(Typer *typer, Expr *expr) {
    type_args(typer, expr);
    Expr **arg = &expr->args.items[0];
    expr->type = plain_type(expr->op == OP_INT    ? TYPE_NUMBER
                            : expr->op == OP_DICE ? TYPE_DICE
                                                  : TYPE_TEXT);
    if (expr->op != OP_LOWER && is_a(*arg, TYPE_NUMBER)) {
        *arg = convert(typer, *arg, plain_type(TYPE_NUMBER));
        expr->op = expr->op == OP_INT ? OP_FLOOR : OP_DICE;
    } else if (expr->op != OP_INT || !(is_a(*arg, TYPE_BOOL) || is_a(*arg, TYPE_ENUM))) {
        *arg = convert(typer, *arg, plain_type(TYPE_TEXT));
    }
    return typed(typer, expr, expr->type);
}

static Expr *type_prose(Typer *typer, Expr *expr) {
    expr = type_expr(typer, expr, NULL);
    Type *text = plain_type(TYPE_TEXT);
    /* An either-or of text and paragraphs is searched as whichever it holds. */
    if (is_a(expr, TYPE_EITHER))
        return expr;
    return convert(typer, expr, is_a(expr, TYPE_LIST) ? list_type(typer->arena, text) : text);
}

static Expr *type_pattern(Typer *typer, Expr *expr) {
    expr = type_as(typer, expr, plain_type(TYPE_PATTERN));
    if (!is_a(expr, TYPE_ERROR) && expr->op != OP_LITERAL)
        mismatch(typer, expr, SAY(pattern_not_constant));
    return expr;
}

static Type *type_of_groups(Typer *typer, const Expr *pattern) {
    Type *type = record_type(typer, pattern->span);
    EACH (group, pattern->as.value.as.pattern->named)
        add_record_field(typer, type, group->name, pattern->span, plain_type(TYPE_TEXT))->optional =
            true;
    return type;
}

Expr *type_find(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = type_prose(typer, args[0]);
    args[1] = type_pattern(typer, args[1]);
    if (any_poisoned(expr))
        return poisoned(typer, expr);
    return typed(typer, expr,
                 list_type(typer->arena, args[1]->as.value.as.pattern->named.count
                                             ? type_of_groups(typer, args[1])
                                             : plain_type(TYPE_TEXT)));
}

/* A table with text keys stays as it is, since it has an index. */
static Expr *type_names(Typer *typer, Expr *expr) {
    expr = type_expr(typer, expr, NULL);
    if (expr->op == OP_TABLE && expr->as.table->key &&
        key_type(expr->as.table->key->type)->kind == TYPE_TEXT)
        return expr;
    return convert(typer, expr, list_type(typer->arena, plain_type(TYPE_TEXT)));
}

Expr *type_mentions(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = type_prose(typer, args[0]);
    args[1] = type_pattern(typer, args[1]);
    for (size_t i = 2; i < expr->args.count; i++)
        args[i] = type_names(typer, args[i]);
    return typed(typer, expr, list_type(typer->arena, plain_type(TYPE_TEXT)));
}

Expr *type_closest(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    expr->type = plain_type(TYPE_TEXT);
    args[0] = type_as(typer, args[0], expr->type);
    args[1] = type_names(typer, args[1]);
    return typed(typer, expr, expr->type);
}

Expr *type_exists(Typer *typer, Expr *expr) {
    expr->args.items[0] = type_as(typer, expr->args.items[0], plain_type(TYPE_TEXT));
    return typed(typer, expr, plain_type(TYPE_BOOL));
}

Expr *type_odds(Typer *typer, Expr *expr) {
    Expr **arg = &expr->args.items[0];
    bool dice_roll = typer->dice_roll;
    typer->dice_roll = true;
    *arg = type_expr(typer, *arg, NULL);
    if (expr->op == OP_CHANCE)
        *arg = convert(typer, *arg, plain_type(TYPE_BOOL));
    else if (is_a(*arg, TYPE_DICE))
        *arg = as_roll(typer, *arg);
    else if (!is_a(*arg, TYPE_NUMBER))
        wrong_kind(typer, *arg, WORDS(wanted_number_or_dice), plain_type(TYPE_EXACT));
    typer->dice_roll = dice_roll;
    return typed(typer, expr, plain_type(TYPE_EXACT));
}
