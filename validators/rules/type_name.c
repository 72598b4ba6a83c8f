/* Types names and what follows a dot: locals, fields, declarations and the members of enums. */

#include "validators/base/messages/expressions.h"
#include "validators/notation/dice.h"
#include "validators/rules/advice.h"
#include "validators/rules/typer.h"

static void bind_slot(Typer *typer, NameScope scope) {
    scope.outer = typer->scope;
    typer->scope = arena_copy(typer->arena, &scope, sizeof scope);
}

void bind_name(Typer *typer, Str name, Type *type, const Record *record) {
    bind_slot(typer, (NameScope){name, typer->fn->slot_count++, type, record, NULL});
}

static Type *bound_type(const Expr *binder) {
    Type *type = binder->args.items[0]->type;
    if (binder->op == OP_LET || type->kind == TYPE_ERROR)
        return type;
    return type->kind == TYPE_RANGE ? plain_type(TYPE_NUMBER) : item_of(type);
}

void rebind(Typer *typer, const Expr *binder) {
    bind_slot(typer, (NameScope){binder->name, binder->as.slot, bound_type(binder), NULL, NULL});
}

static const NameScope *find_scope(const Typer *typer, Str name) {
    const NameScope *scope = typer->scope;
    while (scope && !(scope->record && record_field(scope->record, name)) &&
           !(scope->name.len && str_equal(scope->name, name)))
        scope = scope->outer;
    return scope;
}

const Type *type_in_reach(const Typer *typer, Str name) {
    const NameScope *scope = find_scope(typer, name);
    const Field *field = scope && scope->record ? record_field(scope->record, name) : NULL;
    return field ? field->type : scope ? scope->type : NULL;
}

static void add_field_names(Arena *arena, Strs *names, const Record *record) {
    EACH (field, record->fields)
        PUSH(arena, *names, (*field)->name);
}

Finding *refuse_name(Typer *typer, const Expr *expr, Message message, Strs names) {
    Finding *finding = report(typer->worker, RULE_UNKNOWN_NAME, expr->name_span, message);
    Suggestion near = closest_name(typer->worker, expr->name, names.items, names.count);
    finding->help = name_advice(expr->name);
    if (!finding->help && near.found && !str_equal(near.name, expr->name))
        add_suggestion(typer->worker, finding, near.name);
    return finding;
}

/* Made once, since a game may have thousands of names and as many slips. */
static const Speller *declared_speller(Typer *typer, bool called) {
    _Atomic(const Speller *) *kept = &typer->program->spellers[called];
    if (*kept)
        return *kept;
    Strs names = {0};
    EACH (each, typer->program->declarations)
        if (!called || ((*each)->fn && !(*each)->fn->is_const))
            PUSH(typer->arena, names, (*each)->name);
    const Speller *speller = speller_new(typer->arena, names.items, names.count);
    *kept = speller;
    return speller;
}

/* Of names equally near, a game's fn comes before a built-in, and a local before a declaration. */
Finding *refuse_undeclared(Typer *typer, const Expr *expr, Message message, Strs names,
                           bool called) {
    Suggestion near[2];
    near[called] = closest_name(typer->worker, expr->name, names.items, names.count);
    near[!called] = speller_closest(declared_speller(typer, called), typer->worker, expr->name);
    Str both[] = {near[0].name, near[1].name};
    return refuse_name(typer, expr, message,
                       (Strs){both + !near[0].found, (size_t)near[0].found + near[1].found, 0});
}

static void offer_field_of_row(Typer *typer, Finding *finding, Str name) {
    for (const NameScope *scope = typer->scope; scope; scope = scope->outer)
        if (scope->type->kind == TYPE_ROW && record_field(scope->type->ref.table->record, name))
            add_help(typer->worker, finding, SAY(help_write_field, scope->name, name));
}

/* False if a record in reach may lack fields, or the hinted type has a fault. */
static bool list_names_in_reach(const Typer *typer, const Type *hint, Arena *arena, Strs *names) {
    if (hint && hint->kind == TYPE_ENUM)
        EACH (member, hint->enumeration->members)
            PUSH(arena, *names, value_text(member));
    for (const NameScope *scope = typer->scope; scope; scope = scope->outer) {
        if (scope->record && scope->record->incomplete)
            return false;
        if (scope->record)
            add_field_names(arena, names, scope->record);
        if (scope->name.len)
            PUSH(arena, *names, scope->name);
    }
    return !hint || hint->kind != TYPE_ERROR;
}

static Expr *unknown_name(Typer *typer, Expr *expr, const Type *hint) {
    Arena *scratch = &typer->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Strs names = {0};
    if (list_names_in_reach(typer, hint, scratch, &names)) {
        Finding *finding =
            refuse_undeclared(typer, expr, SAY(nothing_called, expr->name), names, false);
        if (hint && hint->kind == TYPE_ROW && !finding->help)
            add_help(typer->worker, finding, SAY(help_quote_key, expr->name));
        offer_field_of_row(typer, finding, expr->name);
    }
    arena_rewind(scratch, mark);
    return poisoned(typer, expr);
}

static Expr *local_or_field(Typer *typer, Expr *expr, const NameScope *scope) {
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
        add_help(typer->worker, mismatch(typer, expr, SAY(name_is_a_fn, fn->name)),
                 SAY(help_call_it, fn->name));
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
            mismatch(typer, expr, SAY(member_of_both, expr->name, owner->name, (*each)->name));
            return expr;
        }
        owner = *each;
    }
    if (owner)
        return member_literal(typer, expr, owner);
    expr->as.value = value_at(VALUE_DICE, (Span){0});
    /* `df` is likelier a slip for some name than a Fudge die. */
    if (dice_read(expr->name, &expr->as.value.as.dice) || str_is(expr->name, "df"))
        return unknown_name(typer, expr, hint);
    expr->op = OP_LITERAL;
    expr->type = plain_type(TYPE_DICE);
    return expr;
}

Expr *type_name(Typer *typer, Expr *expr, const Type *hint) {
    const NameScope *scope = find_scope(typer, expr->name);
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
    Str parts[COUNT_OF(ops)];
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        parts[i] = str_of(op_table[ops[i]].spelling);
        if (str_equal(parts[i], expr->name)) {
            expr->op = ops[i];
            return typed(typer, expr, plain_type(TYPE_NUMBER));
        }
    }
    refuse_name(typer, expr, SAY(no_such_dice_part, expr->name), (Strs){parts, COUNT_OF(parts), 0});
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
    add_field_names(typer->arena, &names, record);
    Finding *finding = refuse_name(typer, expr,
                                   item->kind == TYPE_EITHER
                                       ? SAY(no_such_alternative, expr->name)
                                       : SAY(value_has_no_field, noun_of(typer, item), expr->name),
                                   names);
    if (finding->help)
        return;
    if (owner->op == OP_TABLE || is_a(owner, TYPE_MAP))
        add_help(typer->worker, finding, SAY(help_look_up_key, expr->name));
    else if (item->kind == TYPE_EITHER && names.count)
        add_help(typer->worker, finding, SAY(help_alternative_first, names.items[0]));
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
        wrong_type(typer, owner, WORDS(wanted_fields));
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
