/* Settles what ties rows together: keys, references, `indexed`, `inherit` and `acyclic`. */
#include "validators/rules/settle.h"

static bool is_key_type(const Type *type) {
    return (type->kind == TYPE_TEXT && !is_html(type)) || type->kind == TYPE_ENUM ||
           (type->kind == TYPE_NUMBER && !is_decimal(type)) || type->kind == TYPE_ERROR ||
           (type->kind == TYPE_ROW && !type->ref.by_name.len && !type->ref.made_of.count);
}

bool can_be_key(const Field *field) {
    return is_key_type(field->type) && !field->optional && !field->default_expr;
}

static void refuse_second(Typer *typer, Span span, Message message, Span first) {
    add_note(typer->worker, refuse_declared(typer, span, message), first, SAY(the_first_declared));
}

static void take_key_field(Typer *typer, Table *table, Field *field) {
    if (table->key) {
        Finding *finding = refuse_declared(typer, field->span, SAY(second_key));
        add_note(typer->worker, finding, table->key->span, SAY(the_first_declared));
        add_help(typer->worker, finding, SAY(how_to_join_keys, table->key->name, field->name));
    }
    if (can_be_key(field))
        (table->key = field)->referenced = field->is_key = true;
    else
        refuse_declared(typer, field->span, SAY(unfit_key));
}

/* `key a, b` */
static void take_key_parts(Typer *typer, Table *table, const Unique *key) {
    Fields named = fields_named(typer, table->record, key->names), parts = {0};
    EACH (name, key->names)
        for (const Param *earlier = key->names.items; earlier < name; earlier++)
            if (str_equal(earlier->name, name->name))
                refuse_declared(typer, name->span, SAY(key_repeats_field, name->name));
    EACH (field, named) {
        if (!can_be_key(*field))
            add_note(typer->worker, refuse_declared(typer, (*field)->span, SAY(unfit_key)),
                     key->span, SAY(it_is_declared_here));
        else if (*field != table->language)
            PUSH(typer->arena, parts, *field);
    }
    if (parts.count > MOST_KEY_PARTS)
        refuse_declared(typer, key->span, SAY(too_many_key_parts, MOST_KEY_PARTS));
    else if (parts.count == 1)
        take_key_field(typer, table, parts.items[0]);
    else
        table->key_parts = parts;
}

static void take_options(Typer *typer, Table *table, Field *field) {
    if (field->dense && table->dense)
        refuse_second(typer, field->span, SAY(second_dense_index), table->dense->span);
    if (field->inherit && table->base)
        refuse_second(typer, field->span, SAY(second_inherit), table->base->span);
    if (field->inherit && field->type->kind == TYPE_ROW && field->type->ref.made_of.count)
        refuse_declared(typer, field->span, SAY(inherit_is_written));
    table->dense = field->dense ? field : table->dense;
    table->base = field->inherit ? field : table->base;
}

void find_key(Typer *typer, Table *table) {
    const Record *record = table->record;
    EACH (field, record->fields) {
        if ((*field)->is_key)
            take_key_field(typer, table, *field);
        take_options(typer, table, *field);
    }
    EACH (key, record->keys) {
        if (key != record->keys.items || table->key)
            refuse_second(typer, key->span, SAY(second_key),
                          table->key ? table->key->span : record->keys.items->span);
        else
            take_key_parts(typer, table, key);
    }
    if (typer->failed || record->incomplete)
        return;
    if (table->language && table->language == table->key)
        refuse_declared(typer, table->key->span, SAY(unfit_language_field));
    else if (table->from.keyed && !table_key_fields(table).count)
        refuse_declared(typer, table->span, SAY(keyed_without_key))->help = WORDS(how_to_write_key);
    else if (table->language && !table_key_fields(table).count)
        refuse_declared(typer, table->translations.items->span, SAY(translation_needs_key));
}

static void refuse_key(Typer *typer, Field *field, Message message) {
    refuse_declared(typer, field->span, message);
    field->type->kind = TYPE_ERROR;
}

/* A key must come down to one value: not to several, and not to itself through a ring of refs. */
void check_key_chain(Typer *typer, Table *table) {
    Fields keys = table_key_fields(table);
    EACH (key, keys)
        if ((*key)->type->kind == TYPE_ROW && (*key)->type->ref.table->key_parts.count)
            refuse_key(typer, *key, SAY(key_refers_to_parts, (*key)->type->ref.table->name));
    const Table *next = table;
    for (size_t i = 0; i < typer->program->tables.count; i++) {
        if (!next->key || next->key->type->kind != TYPE_ROW)
            return;
        next = next->key->type->ref.table;
        if (next == table)
            refuse_key(typer, table->key, SAY(key_refers_to_own_table));
    }
}

static void link_by(Typer *typer, Type *type) {
    Field *by = field_named(typer, type->ref.table->record, type->ref.by_name, type->ref.by_span);
    if (!by)
        return;
    bool is_plain = by->type->kind != TYPE_ROW || by->type->ref.table->key;
    if (by->is_key || (by->unique && is_key_type(by->type) && is_plain && by->type != type))
        (type->ref.by = by)->referenced = true;
    else
        add_note(typer->worker, refuse_declared(typer, type->ref.by_span, SAY(by_needs_unique)),
                 by->span, SAY(it_is_declared_here));
}

static void link_ref(Typer *typer, Type *type) {
    const Table *table = type->ref.table;
    if (type->ref.by_name.len)
        link_by(typer, type);
    else if (table_key_fields(table).count)
        type->ref.by = table->key;
    else if (table->record->incomplete)
        typer->failed = true;
    else
        refuse_declared(typer, type->span, SAY(no_key_to_refer_to, table->name))->help =
            WORDS(how_to_refer);
}

static void link_type(Typer *typer, Type *type, const Field *field) {
    if (type->kind == TYPE_ROW && type->ref.made_of.count && (!field || type != field->type)) {
        refuse_declared(typer, type->span, SAY(made_of_misplaced));
        type->kind = TYPE_ERROR;
    } else if (type->kind == TYPE_ROW) {
        link_ref(typer, type);
    }
    if (item_of(type))
        link_type(typer, type->list.item, NULL);
    if (record_of(type))
        EACH (inner, type->record->fields)
            link_type(typer, (*inner)->type, type->kind == TYPE_RECORD ? *inner : NULL);
}

void link_field(Typer *typer, Field *field) {
    link_type(typer, field->type, field);
}

static bool gives_key_part(const Field *field, const Field *part) {
    const Type *given = field->type, *wanted = key_type(part->type);
    while (given->kind == TYPE_ROW && given->ref.table->key)
        given = given->ref.table->key->type;
    return given->kind == TYPE_ERROR || wanted->kind == TYPE_ERROR ||
           (given->kind == wanted->kind && enum_of(given) == enum_of(wanted) &&
            scale_of(given) == scale_of(wanted));
}

static void settle_made_of(Typer *typer, Field *field) {
    const Table *table = field->type->ref.table;
    Params names = field->type->ref.made_of;
    Fields parts = table_key_fields(table);
    if (parts.count && parts.count != names.count)
        refuse_declared(typer, field->type->span,
                        SAY(made_of_count, table->name, field_names(typer->arena, parts)));
    if (field->default_expr || field->nulls.count)
        refuse_declared(typer, field->span, SAY(made_of_options));
    for (size_t i = 0; i < names.count && parts.count == names.count; i++) {
        Field *given = field_named(typer, field->owner, names.items[i].name, names.items[i].span);
        if (!given)
            return;
        if (given->type->kind == TYPE_ROW && given->type->ref.made_of.count)
            refuse_declared(typer, names.items[i].span, SAY(made_of_made, given->name));
        else if (!gives_key_part(given, parts.items[i]))
            refuse_declared(typer, names.items[i].span,
                            SAY(made_of_mismatch, given->name, type_text(typer->arena, given->type),
                                parts.items[i]->name,
                                type_text(typer->arena, parts.items[i]->type)));
        field->optional |= given->optional && !given->default_expr;
        field->owner->has_made_fields = given->needed = true;
        PUSH(typer->arena, field->made_of, given);
    }
}

static const Table *table_around(const Field *field) {
    while (field->owner->within)
        field = field->owner->within;
    return field->owner->table;
}

void settle_relation(Typer *typer, Field *field) {
    const Type *type = field->type;
    const Table *table = field->owner->table;
    if (type->kind == TYPE_ERROR)
        return;
    if (type->kind == TYPE_ROW && type->ref.made_of.count)
        settle_made_of(typer, field);
    if (field->indexed &&
        (!table || !(is_key_type(type) || type->kind == TYPE_ROW || type->kind == TYPE_BOOL)))
        refuse_declared(typer, field->span, SAY(indexed_misplaced));
    if (field->unnamed && !field->is_key)
        refuse_declared(typer, field->span, SAY(unnamed_misplaced));
    if (field->inherit && (type->kind != TYPE_ROW || type->ref.table != table || !field->optional))
        refuse_declared(typer, field->span, SAY(inherit_misplaced));
    if (field->acyclic && !typer->failed && table_around(field) &&
        !refers_to(type, table_around(field)))
        refuse_declared(typer, field->span, SAY(acyclic_misplaced));
}
