/* Types names and what follows a dot: locals, fields, declarations and the members of enums. */
#include "validators/notation/dice.h"
#include "validators/rules/advice.h"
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
    return type->kind == TYPE_RANGE ? plain_type(TYPE_NUMBER) : item_of(type);
}

void rebind(Typer *typer, const Expr *binder) {
    bind_slot(typer, (Scope){binder->name, binder->as.slot, bound_type(binder), NULL, NULL});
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

Finding *report_unknown_name(Typer *typer, const Expr *expr, const char *what, Strs names) {
    Finding *finding = report_printf(typer->worker, RULE_UNKNOWN_NAME, expr->name_span, "%s `%.*s`",
                                     what, STR_ARG(expr->name));
    Suggestion near = closest_name(typer->worker, expr->name, names.items, names.count);
    finding->help = message_legacy(name_advice(expr->name));
    if (!finding->help && near.found && !str_equal(near.name, expr->name))
        add_suggestion(typer->worker, finding, near.name);
    return finding;
}

static void offer_field_of_row(Typer *typer, Finding *finding, Str name) {
    for (const Scope *scope = typer->scope; scope; scope = scope->outer)
        if (scope->type->kind == TYPE_ROW && record_field(scope->type->ref.table->record, name))
            add_help_printf(typer->worker, finding, "write %.*s.%.*s", STR_ARG(scope->name),
                            STR_ARG(name));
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
    if (hint && hint->kind == TYPE_ERROR)
        return poisoned(typer, expr);
    Finding *finding = report_unknown_name(typer, expr, "nothing here is called", names);
    if (hint && hint->kind == TYPE_ROW && !finding->help)
        add_help_printf(typer->worker, finding, "a row's key goes in quotes: \"%.*s\"",
                        STR_ARG(expr->name));
    offer_field_of_row(typer, finding, expr->name);
    return poisoned(typer, expr);
}

static Expr *local_or_field(Typer *typer, Expr *expr, const Scope *scope) {
    Field *field = scope->record ? record_field(scope->record, expr->name) : NULL;
    expr->op = OP_LOCAL;
    expr->as.slot = scope->slot;
    expr->type = scope->type;
    if (field) {
        Expr *access = wrap(typer, OP_FIELD, expr, field->type);
        access->as.field = field;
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
    expr->as.value = value_of_text(expr->name, (Span){0});
    expr->type = plain_type(TYPE_TEXT);
    return convert(typer, expr, type);
}

static Expr *declared_value(Typer *typer, Expr *expr, const Declaration *declared) {
    Fn *fn = declared->fn;
    if (declared->table) {
        expr->op = OP_TABLE;
        expr->as.table = declared->table;
        expr->type = list_type(typer->arena, declared->table->row_type);
    } else if (!fn->is_const) {
        add_help_printf(typer->worker, mismatch(typer, expr, "`%.*s` is a fn", STR_ARG(fn->name)),
                        "call it: %.*s(...)", STR_ARG(fn->name));
    } else if (!type_declared_fn(typer, fn, expr->span)) {
        poisoned(typer, expr);
    } else {
        expr->op = fn->body->op == OP_LITERAL ? OP_LITERAL : OP_CONST;
        if (expr->op == OP_LITERAL)
            expr->as.value = fn->body->as.value;
        else
            expr->as.fn = fn;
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
    expr->as.value = value_at(VALUE_DICE, (Span){0});
    if (dice_parse(expr->name, &expr->as.value.as.dice))
        return unknown_name(typer, expr, hint);
    expr->op = OP_LITERAL;
    expr->type = plain_type(TYPE_DICE);
    return expr;
}

Expr *type_name(Typer *typer, Expr *expr, const Type *hint) {
    const Scope *scope = find_scope(typer, expr->name);
    if (hint && hint->kind == TYPE_ENUM && has_member(hint->enumeration, expr->name)) {
        if (!scope || enum_of(type_in_reach(typer, expr->name)) != hint->enumeration)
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
        type = type->list.item;
    return type;
}

static void report_unknown_member(Typer *typer, const Expr *expr, const Type *item,
                                  const Record *record) {
    const Expr *owner = expr->args.items[0];
    Strs names = {0};
    add_field_names(typer, &names, record);
    const char *noun = item->kind == TYPE_EITHER
                           ? "this has no alternative"
                           : format(typer->arena, "%s has no field", type_noun(typer->arena, item));
    Finding *finding = report_unknown_name(typer, expr, noun, names);
    if (finding->help)
        return;
    if (owner->op == OP_TABLE || is_a(owner, TYPE_MAP))
        add_help_printf(typer->worker, finding, "to look up a key, write [\"%.*s\"]",
                        STR_ARG(expr->name));
    else if (item->kind == TYPE_EITHER && names.count)
        add_help_printf(typer->worker, finding, "name the alternative first, such as `.%.*s`",
                        STR_ARG(names.items[0]));
}

/* The enum that `name.member` starts with, or NULL. */
static Enum *qualifying_enum(const Typer *typer, const Expr *owner) {
    const Declaration *declared = map_get(&typer->program->names, owner->name);
    const Type *hiding = type_in_reach(typer, owner->name);
    bool visible = owner->op == OP_NAME && (!hiding || hiding->kind == TYPE_ENUM);
    return declared && visible ? declared->enumeration : NULL;
}

Expr *type_member(Typer *typer, Expr *expr) {
    Enum *enumeration = qualifying_enum(typer, expr->args.items[0]);
    if (enumeration) {
        expr->args.count = 0;
        return member_literal(typer, expr, enumeration);
    }
    Expr *owner = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    if (is_a(owner, TYPE_DICE))
        return type_dice_part(typer, expr);
    Type *item = innermost_item(owner->type);
    item = item->kind == TYPE_MAP ? item->list.item : item;
    const Record *record = item->kind == TYPE_ROW ? item->ref.table->record : record_of(item);
    if (!record) {
        wrong_type(typer, owner, "something that has fields");
        return poisoned(typer, expr);
    }
    expr->as.field = record_field(record, expr->name);
    if (!expr->as.field && !record->incomplete)
        report_unknown_member(typer, expr, item, record);
    if (!expr->as.field || expr->as.field->type->kind == TYPE_ERROR)
        return poisoned(typer, expr);
    expr->op = item == owner->type ? OP_FIELD : OP_PROJECT;
    expr->type = expr->as.field->type;
    if (expr->op == OP_PROJECT) {
        bool many = expr->type->kind == TYPE_LIST || expr->type->kind == TYPE_MAP;
        expr->type = list_type(typer->arena, many ? expr->type->list.item : expr->type);
    }
    if (owner == typer->first_field)
        typer->first_field = expr->op == OP_FIELD && item->kind != TYPE_ROW ? expr : owner;
    return expr;
}
