/* Types literals, look-ups, lists and choices, and hands on the rest as the table of operators
 * says. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/play.h"
#include "validators/rules/typer.h"

Expr *typed(Typer *typer, Expr *expr, Type *type) {
    expr->type = type;
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_lookup(Typer *typer, Expr *expr, Table *table) {
    Fields parts = table_key_fields(table);
    for (size_t i = 0; i < parts.count; i++)
        expr->args.items[i] =
            type_as(typer, expr->args.items[i + 1], key_type(parts.items[i]->type));
    expr->args.count = parts.count;
    expr->op = OP_LOOKUP;
    expr->as.table = table;
    return typed(typer, expr, table->row_type);
}

static Expr *type_index(Typer *typer, Expr *expr) {
    Expr *owner = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    Expr **index = &expr->args.items[1];
    Fields parts = owner->op == OP_TABLE ? table_key_fields(owner->as.table) : (Fields){0};
    size_t given = expr->args.count - 1, wanted = MAX(parts.count, 1);
    if (given != wanted && !is_a(owner, TYPE_ERROR)) {
        Finding *finding = mismatch(typer, expr, SAY(lookup_count, wanted, given));
        if (parts.count)
            add_help(typer->worker, finding,
                     SAY(help_key_fields, owner->as.table->name, field_names(typer->arena, parts)));
    }
    if (given != wanted)
        return poisoned(typer, expr);
    if (parts.count)
        return type_lookup(typer, expr, owner->as.table);
    if (is_a(owner, TYPE_MAP)) {
        const Fields *pair = &owner->type->list.item->record->fields;
        *index = type_as(typer, *index, pair->items[0]->type);
        expr->op = OP_MAP_GET;
        expr->as.field = pair->items[1];
        expr->type = expr->as.field->type;
    } else if (is_a(owner, TYPE_LIST) && owner->type->list.item->kind != TYPE_ERROR) {
        *index = type_as(typer, *index, plain_type(TYPE_NUMBER));
        expr->op = OP_ITEM;
        expr->type = owner->type->list.item;
    } else {
        wrong_type(typer, owner, WORDS(wanted_indexable));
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
            wrong_type(typer, *part, WORDS(wanted_showable));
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

Expr *type_by_rule(Typer *typer, Expr *expr, const Type *hint) {
    switch (op_table[expr->op].typing) {
    case TYPING_NONE: break;
    case TYPING_LITERAL: return type_literal(typer, expr);
    case TYPING_NAME: return type_name(typer, expr, hint);
    case TYPING_MEMBER: return type_member(typer, expr);
    case TYPING_INDEX: return type_index(typer, expr);
    case TYPING_APPLY: return type_call(typer, expr);
    case TYPING_LIST: return type_list(typer, expr, hint);
    case TYPING_RECORD: return type_record_literal(typer, expr, hint);
    case TYPING_TEMPLATE: return type_template(typer, expr);
    case TYPING_CHOICE: return type_choice(typer, expr, expr->op == OP_IF, hint);
    case TYPING_BINDER: return type_binder(typer, expr, hint);
    case TYPING_FOLD: return type_fold(typer, expr, hint);
    case TYPING_PICK: return type_pick(typer, expr);
    case TYPING_RANGE: mismatch(typer, expr, SAY(range_misplaced)); break;
    case TYPING_TRUTHS: return type_all_as(typer, expr, TYPE_BOOL);
    case TYPING_WHOLES: return type_all_as(typer, expr, TYPE_NUMBER);
    case TYPING_SIGN: return type_sign(typer, expr);
    case TYPING_ARITHMETIC: return type_arithmetic(typer, expr);
    case TYPING_COMPARISON: return type_comparison(typer, expr);
    case TYPING_MEMBERSHIP: return type_membership(typer, expr);
    case TYPING_MATCHES: return type_matches(typer, expr);
    case TYPING_NUMBERS: return type_numbers(typer, expr);
    case TYPING_EXTREME: return type_extreme(typer, expr);
    case TYPING_FLOOR: return type_floor(typer, expr);
    case TYPING_ROLL: return type_roll(typer, expr);
    case TYPING_HAS: return type_has(typer, expr);
    case TYPING_LEN: return type_len(typer, expr);
    case TYPING_REDUCTION: return type_reduction(typer, expr);
    case TYPING_FIRST: return type_first(typer, expr);
    case TYPING_KEEP: return type_keep(typer, expr);
    case TYPING_CONVERSION: return type_conversion(typer, expr);
    case TYPING_FIND: return type_find(typer, expr);
    case TYPING_MENTIONS: return type_mentions(typer, expr);
    case TYPING_CLOSEST: return type_closest(typer, expr);
    case TYPING_EXISTS: return type_exists(typer, expr);
    case TYPING_ODDS: return type_odds(typer, expr);
    case TYPING_PLAY: return type_play(typer, expr);
    }
    return expr;
}

Expr *type_expr(Typer *typer, Expr *expr, const Type *hint) {
    if (typer->depth > LIMIT_TOTAL_NESTING) {
        if (!typer->program->broken)
            report(typer->worker, RULE_LIMIT_EXCEEDED, expr->span,
                   SAY(nested_with_callers, LIMIT_TOTAL_NESTING));
        typer->program->broken = true;
        return poisoned(typer, expr);
    }
    typer->depth++;
    expr = type_by_rule(typer, expr, hint);
    typer->depth--;
    return expr;
}

Expr *type_as(Typer *typer, Expr *expr, Type *type) {
    return convert(typer, type_expr(typer, expr, type), type);
}
