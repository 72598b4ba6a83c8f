/* Types records that are written out, and fits one record to another's type by its fields' names.
 */
#include "validators/base/messages/expressions.h"
#include "validators/rules/typer.h"

Type *record_type(Typer *typer, Span span) {
    Type *type = arena_copy(typer->arena, plain_type(TYPE_NUMBER), sizeof *type);
    type->kind = TYPE_RECORD;
    type->span = span;
    type->record = NEW(typer->arena, Record);
    return type;
}

Field *add_record_field(Typer *typer, Type *record, Str name, Span span, Type *type) {
    Record *owner = record->record;
    Field *field = NEW(typer->arena, Field);
    *field = (Field){
        .name = name, .span = span, .type = type, .owner = owner, .slot = owner->fields.count};
    PUSH(typer->arena, owner->fields, field);
    *map_slot(typer->arena, &owner->by_name, name) = field;
    return field;
}

Type *computed_type(Typer *typer, Type *type) {
    if (type->kind == TYPE_NUMBER)
        return number_type(typer->arena, scale_of(type));
    if (type->kind == TYPE_LIST && type->list.item->kind != TYPE_ENUM)
        return list_type(typer->arena, computed_type(typer, type->list.item));
    return type->kind == TYPE_TEXT ? plain_type(TYPE_TEXT) : type;
}

static Expr *type_field_value(Typer *typer, Expr *value, const Field *wanted) {
    value = type_expr(typer, value, wanted ? wanted->type : NULL);
    if (wanted && value->op == OP_LITERAL && is_a(value, TYPE_TEXT))
        return convert(typer, value, wanted->type);
    bool stay_dice = !typer->dice_roll || (wanted && wanted->type->kind == TYPE_DICE);
    return is_a(value, TYPE_DICE) && !stay_dice ? as_number(typer, value) : value;
}

Expr *type_record_literal(Typer *typer, Expr *expr, const Type *hint) {
    const Record *wanted = hint && hint->kind == TYPE_RECORD ? hint->record : NULL;
    Type *type = record_type(typer, expr->span);
    EACH (arg, expr->args) {
        const Expr *named = *arg;
        const Field *earlier = record_field(type->record, named->name);
        *arg = type_field_value(typer, named->args.items[0],
                                wanted ? record_field(wanted, named->name) : NULL);
        if (earlier) {
            add_note(typer->worker,
                     report(typer->worker, RULE_DUPLICATE_NAME, named->name_span,
                            SAY(record_field_twice, named->name)),
                     earlier->span, SAY(record_field_first));
            poisoned(typer, *arg);
        }
        add_record_field(typer, type, named->name, named->name_span,
                         computed_type(typer, (*arg)->type));
    }
    typed(typer, expr, type);
    /* Another branch may leave out other fields, so a declared type is taken at once. */
    return wanted && hint->name.len ? convert(typer, expr, (Type *)hint) : expr;
}

static const Record *fields_of(const Type *type) {
    return type->kind == TYPE_ROW ? type->ref.table->record : type->record;
}

static bool may_be_left_out(const Field *field) {
    return field->optional || field->default_expr;
}

/* The field's default, which is absent if it has none. */
static Expr *left_out(Typer *typer, const Field *field, Span span) {
    Expr *literal = NEW(typer->arena, Expr);
    *literal = (Expr){OP_LITERAL, span, field->type, .as.value = field->default_value};
    return literal;
}

static bool has_only_known_fields(Typer *typer, const Expr *literal, const Type *type) {
    bool known = true;
    EACH (given, literal->type->record->fields) {
        if (record_field(type->record, (*given)->name))
            continue;
        Strs names = {0};
        EACH (field, type->record->fields)
            PUSH(typer->arena, names, (*field)->name);
        refuse_name(typer, &(Expr){.name = (*given)->name, .name_span = (*given)->span},
                    SAY(record_extra_field, (*given)->name), names);
        known = false;
    }
    return known;
}

static bool has_needed_fields(Typer *typer, Expr *expr, const Type *type) {
    EACH (field, type->record->fields) {
        if (!record_field(fields_of(expr->type), (*field)->name) && !may_be_left_out(*field)) {
            const Message *noun = noun_of(typer, expr->type);
            add_note(typer->worker,
                     mismatch(typer, expr, SAY(record_lacks_field, noun, (*field)->name)),
                     (*field)->span, SAY(parameter_declared));
            return false;
        }
    }
    return true;
}

static Expr *read_field(Typer *typer, const Expr *let, Field *field, const Field *wanted) {
    const Expr *source = let->args.items[0];
    Expr *read = wrap(typer, OP_FIELD, local_at(typer, let->as.slot, source->type, source->span),
                      field->type);
    read->name = field->name;
    read->as.field = field;
    read = convert(typer, read, wanted->type);
    if (!field->optional || !wanted->default_expr || is_a(read, TYPE_ERROR))
        return read;
    Expr *either = wrap(typer, OP_DEFAULT, read, read->type);
    PUSH(typer->arena, either->args, left_out(typer, wanted, source->span));
    return either;
}

/* What is not written out becomes `let item = expr; { a: item.a, ... }`. */
Expr *to_record(Typer *typer, Expr *expr, Type *type) {
    bool written = expr->op == OP_RECORD;
    if ((written && !has_only_known_fields(typer, expr, type)) ||
        !has_needed_fields(typer, expr, type))
        return poisoned(typer, expr);
    Expr *record = NEW(typer->arena, Expr), *let = written ? NULL : wrap(typer, OP_LET, expr, type);
    *record = (Expr){.op = OP_RECORD, .span = expr->span};
    if (let) {
        let->name = STR("item");
        let->as.slot = typer->fn->slot_count++;
        PUSH(typer->arena, let->args, record);
    }
    EACH (wanted, type->record->fields) {
        Field *given = record_field(fields_of(expr->type), (*wanted)->name);
        Expr *value = !given ? left_out(typer, *wanted, expr->span)
                      : let  ? read_field(typer, let, given, *wanted)
                             : convert(typer, expr->args.items[given->slot], (*wanted)->type);
        PUSH(typer->arena, record->args, value);
    }
    typed(typer, record, type);
    return let ? typed(typer, let, type) : record;
}

static const Field *field_lacking(const Record *from, const Record *other) {
    EACH (field, from->fields)
        if (!record_field(other, (*field)->name) && !may_be_left_out(*field))
            return *field;
    return NULL;
}

const Field *unshared_field(const Type *a, const Type *b) {
    const Field *field = field_lacking(a->record, b->record);
    return field ? field : field_lacking(b->record, a->record);
}

/* A new type, since a declared one would lend its bounds to values that nothing has clamped. */
Type *common_record(Typer *typer, Type *a, Type *b, bool comparing) {
    if (unshared_field(a, b))
        return NULL;
    Type *common = record_type(typer, (Span){0});
    for (int side = 0; side < 2; side++) {
        EACH (each, (side ? b : a)->record->fields) {
            const Field *own = *each, *other = record_field((side ? a : b)->record, own->name);
            if (side && other)
                continue;
            Type *type = other ? common_type(typer, own->type, other->type, comparing) : own->type;
            if (!type)
                return NULL;
            Field *field =
                add_record_field(typer, common, own->name, own->span, computed_type(typer, type));
            field->optional = own->optional || (other && other->optional);
            field->default_expr = other ? NULL : own->default_expr;
            field->default_value = other ? (Value){0} : own->default_value;
        }
    }
    return common;
}
