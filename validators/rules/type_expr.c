/* Types names, fields, look-ups and the forms that bind names. */
#include "validators/base/limits.h"
#include "validators/checks/dice.h"
#include "validators/rules/typer.h"

static void bind_slot(Typer *typer, Scope scope) {
    scope.outer = typer->scope;
    typer->scope = arena_copy(typer->arena, &scope, sizeof scope);
}

void bind_name(Typer *typer, Str name, Type *type, const Record *record) {
    bind_slot(typer, (Scope){name, typer->fn->slot_count++, type, record, NULL});
}

static Type *bound_type(const Expr *binder) {
    Type *type = binder->args.items[0]->type;
    if (binder->op == OP_LET || type->kind == TYPE_ERROR)
        return type;
    return type->kind == TYPE_RANGE ? plain_type(TYPE_NUMBER) : type->item;
}

void rebind(Typer *typer, const Expr *binder) {
    bind_slot(typer, (Scope){binder->name, binder->slot, bound_type(binder), NULL, NULL});
}

static const Scope *find_scope(const Typer *typer, Str name) {
    const Scope *scope = typer->scope;
    while (scope && !(scope->record && record_field(scope->record, name)) &&
           !(scope->name.len && str_equal(scope->name, name)))
        scope = scope->outer;
    return scope;
}

const Type *type_in_reach(const Typer *typer, Str name) {
    const Scope *scope = find_scope(typer, name);
    const Field *field = scope && scope->record ? record_field(scope->record, name) : NULL;
    return field ? field->type : scope ? scope->type : NULL;
}

static void add_field_names(Typer *typer, Strs *names, const Record *record) {
    EACH (field, record->fields)
        PUSH(typer->arena, *names, (*field)->name);
}

void report_unknown_name(Typer *typer, const Expr *expr, const char *what, Strs names) {
    Finding *finding = report(typer->worker, RULE_UNKNOWN_NAME, expr->name_span, "%s `%.*s`", what,
                              STR_ARG(expr->name));
    Suggestion near = closest_name(typer->worker, expr->name, names.items, names.count);
    if (near.found && !str_equal(near.name, expr->name))
        add_suggestion(typer->worker, finding, near.name);
}

static Expr *unknown_name(Typer *typer, Expr *expr, const Type *hint) {
    Strs names = {0};
    if (hint && hint->kind == TYPE_ENUM)
        EACH (member, hint->enumeration->members)
            PUSH(typer->arena, names, value_text(member));
    for (const Scope *scope = typer->scope; scope; scope = scope->outer) {
        if (scope->record && scope->record->incomplete)
            return poisoned(typer, expr);
        if (scope->record)
            add_field_names(typer, &names, scope->record);
        if (scope->name.len)
            PUSH(typer->arena, names, scope->name);
    }
    EACH (declared, typer->program->declarations)
        PUSH(typer->arena, names, (*declared)->name);
    if (!hint || hint->kind != TYPE_ERROR)
        report_unknown_name(typer, expr, "nothing here is called", names);
    return poisoned(typer, expr);
}

static Expr *local_or_field(Typer *typer, Expr *expr, const Scope *scope) {
    Field *field = scope->record ? record_field(scope->record, expr->name) : NULL;
    expr->op = OP_LOCAL;
    expr->slot = scope->slot;
    expr->type = scope->type;
    if (field) {
        Expr *access = wrap(typer, OP_FIELD, expr, field->type);
        access->field = field;
        access->name = expr->name;
        expr->name = STR("this");
        expr = access;
        if (!typer->first_field)
            typer->first_field = access;
    }
    return is_a(expr, TYPE_ERROR) ? poisoned(typer, expr) : expr;
}

static bool has_member(const Enum *enumeration, Str name) {
    Value word = value_of_text(name, (Span){0});
    return index_find(enumeration->index, &word) != NOT_FOUND;
}

static Expr *member_literal(Typer *typer, Expr *expr, Enum *enumeration) {
    Type *type = arena_copy(typer->arena, plain_type(TYPE_NUMBER), sizeof *type);
    type->kind = TYPE_ENUM;
    type->name = enumeration->name;
    type->enumeration = enumeration;
    expr->op = OP_LITERAL;
    expr->value = value_of_text(expr->name, (Span){0});
    expr->type = plain_type(TYPE_TEXT);
    return convert(typer, expr, type);
}

static Expr *declared_value(Typer *typer, Expr *expr, const Declaration *declared) {
    Fn *fn = declared->fn;
    if (declared->table) {
        expr->op = OP_TABLE;
        expr->table = declared->table;
        expr->type = list_type(typer->arena, declared->table->row_type);
    } else if (!fn->is_const) {
        add_help(typer->worker, mismatch(typer, expr, "`%.*s` is a fn", STR_ARG(fn->name)),
                 "call it: %.*s(...)", STR_ARG(fn->name));
    } else if (!type_declared_fn(typer, fn, expr->span)) {
        poisoned(typer, expr);
    } else {
        expr->op = fn->body->op == OP_LITERAL ? OP_LITERAL : OP_CONST;
        expr->value = fn->body->value;
        expr->fn = fn;
        expr->type = fn->body->type;
    }
    return expr;
}

static Expr *member_or_dice(Typer *typer, Expr *expr, const Type *hint) {
    Enum *owner = NULL;
    EACH (each, typer->program->enums) {
        if (!has_member(*each, expr->name))
            continue;
        if (owner) {
            mismatch(typer, expr, "`%.*s` is a member of both %.*s and %.*s", STR_ARG(expr->name),
                     STR_ARG(owner->name), STR_ARG((*each)->name));
            return expr;
        }
        owner = *each;
    }
    if (owner)
        return member_literal(typer, expr, owner);
    expr->value = value_at(VALUE_DICE, (Span){0});
    if (dice_parse(expr->name, &expr->value.as.dice))
        return unknown_name(typer, expr, hint);
    expr->op = OP_LITERAL;
    expr->type = plain_type(TYPE_DICE);
    return expr;
}

static Expr *type_name(Typer *typer, Expr *expr, const Type *hint) {
    const Scope *scope = find_scope(typer, expr->name);
    if (hint && hint->kind == TYPE_ENUM && has_member(hint->enumeration, expr->name)) {
        if (!scope || type_in_reach(typer, expr->name)->enumeration != hint->enumeration)
            return member_literal(typer, expr, hint->enumeration);
    }
    if (scope)
        return local_or_field(typer, expr, scope);
    const Declaration *declared = map_get(&typer->program->names, expr->name);
    if (declared && (declared->table || declared->fn))
        return declared_value(typer, expr, declared);
    return member_or_dice(typer, expr, hint);
}

static Expr *type_dice_part(Typer *typer, Expr *expr) {
    static const Op ops[] = {OP_DICE_COUNT, OP_DICE_FACES, OP_DICE_MODIFIER};
    Str parts[] = {STR("count"), STR("faces"), STR("modifier")};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        if (str_equal(parts[i], expr->name)) {
            expr->op = ops[i];
            expr->type = plain_type(TYPE_NUMBER);
            return expr;
        }
    }
    report_unknown_name(typer, expr, "dice have a count, faces and a modifier, but no",
                        (Strs){parts, COUNT_OF(parts), 0});
    return poisoned(typer, expr);
}

static Type *innermost_item(Type *type) {
    while (type->kind == TYPE_LIST)
        type = type->item;
    return type;
}

static Expr *type_member(Typer *typer, Expr *expr) {
    Expr *owner = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    if (is_a(owner, TYPE_DICE))
        return type_dice_part(typer, expr);
    Type *item = innermost_item(owner->type);
    item = item->kind == TYPE_MAP ? item->item : item;
    const Record *record = item->kind == TYPE_ROW ? item->table->record : item->record;
    if (!record) {
        wrong_type(typer, owner, "something that has fields");
        return poisoned(typer, expr);
    }
    expr->field = record_field(record, expr->name);
    if (!expr->field && !record->incomplete) {
        Strs names = {0};
        add_field_names(typer, &names, record);
        const char *noun = item->kind == TYPE_EITHER ? "this has no alternative"
                                                     : format(typer->arena, "%s has no field",
                                                              type_noun(typer->arena, item));
        report_unknown_name(typer, expr, noun, names);
    }
    if (!expr->field || expr->field->type->kind == TYPE_ERROR)
        return poisoned(typer, expr);
    expr->op = item == owner->type ? OP_FIELD : OP_PROJECT;
    expr->type = expr->field->type;
    if (expr->op == OP_PROJECT) {
        bool many = expr->type->kind == TYPE_LIST || expr->type->kind == TYPE_MAP;
        expr->type = list_type(typer->arena, many ? expr->type->item : expr->type);
    }
    if (owner == typer->first_field)
        typer->first_field = expr->op == OP_FIELD && item->kind != TYPE_ROW ? expr : owner;
    return expr;
}

static Expr *type_index(Typer *typer, Expr *expr) {
    Expr *owner = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    Expr **index = &expr->args.items[1];
    if (owner->op == OP_TABLE) {
        if (!owner->table->key) {
            mismatch(typer, owner, "the table %.*s has no key to look rows up by",
                     STR_ARG(owner->table->name));
            return poisoned(typer, expr);
        }
        *index = type_as(typer, *index, key_type(owner->table->key->type));
        Expr *row = wrap(typer, OP_LOOKUP, *index, owner->table->row_type);
        row->span = expr->span;
        row->table = owner->table;
        return any_poisoned(row) ? poisoned(typer, row) : row;
    }
    if (is_a(owner, TYPE_MAP)) {
        const Fields *parts = &owner->type->item->record->fields;
        *index = type_as(typer, *index, parts->items[0]->type);
        expr->op = OP_MAP_GET;
        expr->field = parts->items[1];
        expr->type = expr->field->type;
    } else if (is_a(owner, TYPE_LIST) && owner->type->item->kind != TYPE_ERROR) {
        *index = type_as(typer, *index, plain_type(TYPE_NUMBER));
        expr->op = OP_ITEM;
        expr->type = owner->type->item;
    } else {
        wrong_type(typer, owner, "a table, a map or a list");
    }
    return is_a(owner, TYPE_ERROR) || any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_list(Typer *typer, Expr *expr, const Type *hint) {
    const Type *item_hint = hint && hint->kind == TYPE_LIST ? hint->item : NULL;
    EACH (item, expr->args)
        *item = type_expr(typer, *item, item_hint);
    expr->type = list_type(typer->arena, plain_type(TYPE_ERROR));
    if (expr->args.count &&
        (expr->type->item = unify_args(typer, expr, 0, false))->kind == TYPE_ERROR)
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
    expr->slot = typer->fn->slot_count++;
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
    expr->type = expr->value.kind == VALUE_NUMBER ? number_type(typer->arena, (int)expr->value.len)
                                                  : plain_type(kinds[expr->value.kind]);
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
            report(typer->worker, RULE_LIMIT_EXCEEDED, expr->span,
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
