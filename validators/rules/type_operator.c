/* Types the unary and binary operators. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/typer.h"

Expr *type_all_as(Typer *typer, Expr *expr, TypeKind kind) {
    EACH (arg, expr->args)
        *arg = type_as(typer, *arg, plain_type(kind));
    return typed(typer, expr, plain_type(kind));
}

Expr *type_sign(Typer *typer, Expr *expr) {
    Expr *operand = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    if (expr->op == OP_PLUS && is_a(operand, TYPE_DICE))
        return operand;
    operand = expr->args.items[0] = as_number(typer, operand);
    if (expr->op == OP_PLUS)
        return operand;
    Type *type = is_a(operand, TYPE_NUMBER) ? number_type(typer->arena, scale_of(operand->type))
                                            : operand->type;
    return fold(typer, typed(typer, expr, type));
}

static bool is_whole(const Expr *expr) {
    return is_a(expr, TYPE_NUMBER) && !scale_of(expr->type);
}

static Expr *type_dice_sum(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    if (expr->op == OP_SUBTRACT)
        args[1] = fold(typer, wrap(typer, OP_NEGATE, args[1], plain_type(TYPE_NUMBER)));
    expr->op = OP_DICE_ADD;
    typed(typer, expr, plain_type(TYPE_DICE));
    bool small = args[1]->op == OP_LITERAL &&
                 args[1]->as.value.as.integer <= RULEC_DICE_MAX_MODIFIER &&
                 args[1]->as.value.as.integer >= -RULEC_DICE_MAX_MODIFIER;
    return small ? fold(typer, expr) : expr;
}

/* The digits after the point that 1 / divisor needs, or -1 when they never end. */
static int reciprocal_digits(const Expr *divisor) {
    int64_t rest = divisor->op == OP_LITERAL ? divisor->as.value.as.integer : 0;
    int twos = 0, fives = 0;
    for (; rest && rest % 2 == 0; rest /= 2)
        twos++;
    for (; rest && rest % 5 == 0; rest /= 5)
        fives++;
    return rest == 1 || rest == -1 ? MAX(twos, fives) : -1;
}

static Expr *type_product(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    int left = scale_of(args[0]->type), right = scale_of(args[1]->type);
    int scale = expr->op == OP_MULTIPLY ? left + right : MAX(left, right);
    if (expr->op == OP_DIVIDE && scale) {
        int digits = reciprocal_digits(args[1]);
        expr->rounds_decimal = digits < 0 || left + digits > LIMIT_DECIMAL_DIGITS;
        scale = expr->rounds_decimal ? scale : MAX(scale, left - right + digits);
    }
    if (expr->op == OP_DIVIDE)
        args[0] = as_scale(typer, args[0], scale + right);
    if (scale <= LIMIT_DECIMAL_DIGITS)
        return typed(typer, expr, number_type(typer->arena, scale));
    mismatch(typer, expr, SAY(too_many_decimals, LIMIT_DECIMAL_DIGITS));
    return expr;
}

Expr *type_arithmetic(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = type_expr(typer, args[0], NULL);
    args[1] = type_expr(typer, args[1], NULL);
    if ((expr->op == OP_ADD || expr->op == OP_SUBTRACT) && is_a(args[0], TYPE_DICE) &&
        is_whole(args[1]))
        return type_dice_sum(typer, expr);
    if (expr->op == OP_ADD && is_a(args[0], TYPE_TEXT)) {
        mismatch(typer, expr, SAY(text_added))->help = WORDS(help_join_texts);
        return expr;
    }
    args[0] = as_number(typer, args[0]);
    args[1] = as_number(typer, args[1]);
    if (any_poisoned(expr))
        return poisoned(typer, expr);
    bool exact = is_a(args[0], TYPE_EXACT) || is_a(args[1], TYPE_EXACT);
    if (exact && expr->op == OP_MODULO) {
        wrong_type(typer, args[is_a(args[1], TYPE_EXACT)], WORDS(wanted_no_fraction));
        return poisoned(typer, expr);
    }
    if (!exact && (expr->op == OP_MULTIPLY || expr->op == OP_DIVIDE))
        return type_product(typer, expr);
    return typed(typer, expr, unify_args(typer, expr, 0, true));
}

static bool is_unknown_word(const Typer *typer, const Expr *expr) {
    return expr->op == OP_NAME && !type_in_reach(typer, expr->name) &&
           !map_get(&typer->program->names, expr->name);
}

/* Members of an enum are in the order of their values. */
static void make_ordered(Typer *typer, Expr *expr) {
    const Type *left = expr->args.items[0]->type, *right = expr->args.items[1]->type;
    bool members = enum_of(left) || enum_of(right);
    if (members && unify_args(typer, expr, 0, true)->kind == TYPE_TEXT)
        mismatch(typer, expr->args.items[1],
                 SAY(does_not_go_with, noun_of(typer, right), noun_of(typer, left)));
    EACH (arg, expr->args)
        if (!any_poisoned(expr))
            *arg = members ? wrap(typer, OP_INT, *arg, plain_type(TYPE_NUMBER))
                           : as_number(typer, *arg);
}

Expr *type_comparison(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    size_t first = is_unknown_word(typer, args[0]);
    args[first] = type_expr(typer, args[first], NULL);
    args[!first] = type_expr(typer, args[!first], args[first]->type);
    note_key_literals(typer, args[0]->type, args[1]);
    note_key_literals(typer, args[1]->type, args[0]);
    if (expr->op != OP_EQUAL && expr->op != OP_NOT_EQUAL) {
        make_ordered(typer, expr);
    } else if (is_a(args[0], TYPE_PATTERN) || is_a(args[1], TYPE_PATTERN)) {
        mismatch(typer, args[is_a(args[1], TYPE_PATTERN)], SAY(pattern_compared))->help =
            WORDS(help_matches);
    }
    /* `weapon.damage == 1d6` asks what the dice are, even where bare dice stand for a roll. */
    if (!is_a(args[0], TYPE_DICE) || !is_a(args[1], TYPE_DICE) ||
        (args[0]->op == OP_LITERAL && args[1]->op == OP_LITERAL))
        unify_args(typer, expr, 0, true);
    return typed(typer, expr, plain_type(TYPE_BOOL));
}

static Expr *type_in_range(Typer *typer, Expr *expr) {
    const Expr *range = expr->args.items[1];
    expr->op = range->args.count == 2 ? OP_IN_RANGE : OP_GREATER_EQUAL;
    expr->args.count = 1;
    EACH (end, range->args)
        PUSH(typer->arena, expr->args, *end);
    EACH (arg, expr->args)
        *arg = as_number(typer, type_expr(typer, *arg, NULL));
    unify_args(typer, expr, 0, true);
    return typed(typer, expr, plain_type(TYPE_BOOL));
}

static Expr *keys_of_map(Typer *typer, Expr *map) {
    Field *key = map->type->list.item->record->fields.items[0];
    Expr *keys = wrap(typer, OP_PROJECT, map, list_type(typer->arena, key->type));
    keys->as.field = key;
    return keys;
}

static bool lists_quoted_text(const Expr *list) {
    EACH (item, list->args)
        if ((*item)->op != OP_LITERAL || !is_a(*item, TYPE_TEXT))
            return false;
    return list->op == OP_LIST;
}

static void type_in_list(Typer *typer, Expr *expr) {
    Expr **item = &expr->args.items[0], **list = &expr->args.items[1];
    expr->op = OP_IN_LIST;
    *list = is_a(*list, TYPE_MAP) ? keys_of_map(typer, *list) : as_list(typer, *list);
    if (any_poisoned(expr) || (*list)->type->list.item->kind == TYPE_ERROR)
        return;
    Type *listed = (*list)->type->list.item;
    note_key_literals(typer, (*item)->type, *list);
    Type *type = is_a(*item, TYPE_ENUM) && lists_quoted_text(*list) ? (*item)->type
                 : listed->kind == TYPE_ENUM && (*item)->op == OP_LITERAL
                     ? listed
                     : common_type(typer, (*item)->type, listed, true);
    *item = convert(typer, *item, type ? type : listed);
    if (type)
        *list = convert(typer, *list, list_type(typer->arena, type));
}

/* `a in b` and `b contains a` are one test. */
Expr *type_membership(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    size_t inner = expr->op == OP_CONTAINS;
    if (args[!inner]->op == OP_RANGE && !inner)
        return type_in_range(typer, expr);
    Expr *item = args[inner], *whole = args[!inner];
    if (inner || is_unknown_word(typer, item)) {
        whole = type_expr(typer, whole, NULL);
        item = type_expr(typer, item, is_a(whole, TYPE_ERROR) ? whole->type : item_of(whole->type));
    } else {
        item = type_expr(typer, item, NULL);
        whole = type_expr(typer, whole, list_type(typer->arena, item->type));
    }
    args[0] = item;
    args[1] = whole;
    if (whole->op == OP_TABLE && whole->as.table->key) {
        expr->op = OP_IN_TABLE;
        expr->as.table = whole->as.table;
        expr->args.count = 1;
        args[0] = convert(typer, item, key_type(whole->as.table->key->type));
    } else if (is_a(whole, TYPE_LIST) || is_a(whole, TYPE_MAP)) {
        type_in_list(typer, expr);
    } else {
        expr->op = OP_CONTAINS;
        args[0] = convert(typer, whole, plain_type(TYPE_TEXT));
        args[1] = is_a(args[0], TYPE_ERROR) ? item : convert(typer, item, plain_type(TYPE_TEXT));
    }
    return typed(typer, expr, plain_type(TYPE_BOOL));
}

Expr *type_matches(Typer *typer, Expr *expr) {
    Expr **args = expr->args.items;
    args[0] = type_as(typer, args[0], plain_type(TYPE_TEXT));
    args[1] = type_as(typer, args[1], plain_type(TYPE_PATTERN));
    return typed(typer, expr, plain_type(TYPE_BOOL));
}
