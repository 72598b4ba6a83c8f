/* Settles declared types: gives fields their slots, works out bounds and defaults, and refuses what
   makes no sense. */
#include "runtime/rulec_flags.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"
#include "validators/notation/c_name.h"
#include "validators/rules/settle.h"

Finding *refuse_declared(Typer *typer, Span span, Message message) {
    typer->failed = true;
    return report(typer->worker, RULE_BAD_DECLARATION, span, message);
}

static void refuse_repeat(Typer *typer, Str name, Span span, Span first) {
    typer->failed = true;
    add_note(typer->worker,
             report(typer->worker, RULE_DUPLICATE_NAME, span, SAY(name_declared_twice, name)),
             first, SAY(first_written_here));
}

static void lay_out(Typer *typer, Type *type, Field *within);

static bool lay_out_record(Typer *typer, Record *record, Field *within) {
    bool has_checks = record->checks.count > 0;
    record->within = within;
    typer->failed |= record->incomplete && !within;
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = record->fields.items[i];
        void **named = map_slot(typer->arena, &record->by_name, field->name);
        if (*named)
            refuse_repeat(typer, field->name, field->span, ((Field *)*named)->span);
        *named = field;
        field->owner = record;
        field->slot = i;
        field->omit |= within && within->omit;
        lay_out(typer, field->type, field);
        has_checks |= field->type->has_checks;
    }
    EACH (check, record->checks)
        PUSH(typer->arena, typer->program->all_checks, *check);
    return has_checks;
}

/* Needs no expression, so that all of it is done before any is typed. */
static void lay_out(Typer *typer, Type *type, Field *within) {
    if (item_of(type)) {
        lay_out(typer, type->list.item, within);
        type->has_checks = type->list.item->has_checks;
    } else if (record_of(type)) {
        type->has_checks = lay_out_record(typer, type->record, within);
    }
}

Field *field_named(Typer *typer, const Record *record, Str name, Span span) {
    Field *field = record_field(record, name);
    typer->failed |= !field;
    if (field || record->incomplete)
        return field;
    Arena *scratch = &typer->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Strs names = {0};
    EACH (each, record->fields)
        PUSH(scratch, names, (*each)->name);
    Finding *finding = report(typer->worker, RULE_UNKNOWN_NAME, span, SAY(no_field_of_name, name));
    Suggestion near = closest_name(typer->worker, name, names.items, names.count);
    arena_rewind(scratch, mark);
    if (near.found)
        add_suggestion(typer->worker, finding, near.name);
    return NULL;
}

Fields fields_named(Typer *typer, const Record *record, Params names) {
    Fields fields = {0};
    Map seen = {0};
    EACH (name, names) {
        Field *field = field_named(typer, record, name->name, name->span);
        void **earlier = map_slot(typer->arena, &seen, name->name);
        if (field && !*earlier)
            PUSH(typer->arena, fields, field);
        *earlier = name;
    }
    return fields;
}

static Expr *typed_constant(Typer *outer, Expr *expr, Type *type) {
    Typer typer = typer_begin(outer->worker, outer->program, NEW(outer->arena, Fn));
    typer.depth = outer->depth;
    expr = type ? type_as(&typer, expr, type) : as_number(&typer, type_expr(&typer, expr, NULL));
    expr->as.value = constant_value(&typer, expr);
    outer->failed |= !value_known(&expr->as.value);
    return value_known(&expr->as.value) ? expr : NULL;
}

static void settle_bounds(Typer *typer, Type *type) {
    Expr *written[] = {type->bounds.low_expr, type->bounds.high_expr};
    int64_t *ends[] = {&type->bounds.low, &type->bounds.high};
    Str word = span_text(&typer->worker->run->sources, type->span);
    bool may_have_digits = type->kind == TYPE_NUMBER && !str_starts_with(word, STR("int "));
    bool sound = true;
    for (size_t i = 0; i < 2; i++) {
        if (written[i] && !(written[i] = typed_constant(typer, written[i], NULL)))
            sound = false;
        else if (written[i] && scale_of(written[i]->type) && !may_have_digits)
            sound = !refuse_declared(typer, written[i]->span, SAY(bound_not_whole));
        else if (written[i] && may_have_digits)
            type->number.scale = MAX(scale_of(type), scale_of(written[i]->type));
    }
    for (size_t i = 0; i < 2 && sound; i++)
        if (written[i] && __builtin_mul_overflow(
                              written[i]->as.value.as.integer,
                              power_of_ten(scale_of(type) - scale_of(written[i]->type)), ends[i]))
            sound = !refuse_declared(typer, written[i]->span, SAY(bound_too_large, scale_of(type)));
    if (sound && type->bounds.low > type->bounds.high)
        refuse_declared(typer, type->span, SAY(declared_range_empty));
    if (sound && is_decimal(type) && !scale_of(type))
        refuse_declared(typer, type->span, SAY(decimal_needs_digits))->help =
            WORDS(how_to_write_decimal);
    if (scale_of(type))
        type->number.is_decimal = true;
}

static void settle_pattern(Typer *typer, Type *type) {
    const Expr *pattern = typed_constant(typer, type->pattern_expr, plain_type(TYPE_PATTERN));
    type->pattern = pattern ? pattern->as.value.as.pattern : NULL;
    if (!pattern || !record_of(type))
        return;
    EACH (group, type->pattern->named)
        field_named(typer, type->record, group->name, type->pattern_expr->span);
    EACH (field, type->record->fields) {
        bool filled = (*field)->optional || (*field)->default_expr;
        EACH (group, type->pattern->named)
            filled |= str_equal(group->name, (*field)->name);
        if (!filled)
            refuse_declared(typer, (*field)->span, SAY(pattern_lacks_group, (*field)->name));
    }
}

static bool fits_bounds(const Type *type, const Value *value) {
    int64_t size = type->kind == TYPE_NUMBER ? value->as.integer
                   : type->kind == TYPE_TEXT ? (int64_t)utf8_count(value_text(value))
                                             : value->len;
    for (size_t i = 0; type->kind == TYPE_LIST && i < value->len; i++)
        if (!value_known(&value->as.items[i]) || !fits_bounds(type->list.item, &value->as.items[i]))
            return false;
    return size >= type->bounds.low && size <= type->bounds.high;
}

/* A key or a formula is only understood once the tables are read, so it is kept as written. */
static void settle_default(Typer *typer, Field *field) {
    Type *type = field->type;
    bool later = type->kind == TYPE_ROW || type->kind == TYPE_FORMULA;
    if (type->kind == TYPE_ROW && type->ref.table->key_parts.count && !type->ref.by) {
        refuse_declared(typer, field->span, SAY(default_of_several_parts));
        return;
    }
    Type *written = type->kind == TYPE_FORMULA ? plain_type(TYPE_TEXT) : key_type(type);
    const Expr *value = typed_constant(typer, field->default_expr, written);
    field->optional = false;
    if (!value)
        return;
    field->default_value = later ? value_moved(value->as.value, value->span) : value->as.value;
    if (!fits_bounds(type, &value->as.value))
        refuse_declared(typer, value->span, SAY(default_not_within, type_text(typer->arena, type)));
    else if (is_extern(type) && !is_c_identifier(value_text(&value->as.value)))
        refuse_declared(typer, value->span, SAY(default_not_identifier));
}

static void settle_flags(Typer *typer, const Type *type) {
    const Enum *members = enum_of(type->list.item);
    if (!members && type->list.item->kind != TYPE_ERROR)
        refuse_declared(typer, type->span, SAY(flags_need_enum));
    for (size_t i = 0; members && i < members->members.count; i++) {
        const Value *member = &members->members.items[i];
        int64_t bit = enum_value(members, i);
        if (bit >= 0 && bit < RULEC_FLAGS_MAX)
            continue;
        Finding *finding =
            refuse_declared(typer, type->span, SAY(flag_past_last_bit, value_text(member), bit));
        add_note(typer->worker, finding, value_span(member), SAY(it_is_declared_here));
        finding->help = WORDS(flag_values_are_bits);
        return;
    }
}

static void settle(Typer *typer, Type *type, bool in_list);

static void settle_field(Typer *typer, Field *field, bool has_siblings) {
    Type *type = field->type;
    settle(typer, type, false);
    if (type->kind == TYPE_ROW &&
        str_equal(span_text(&typer->worker->run->sources, type->span), type->ref.table->name))
        add_help(typer->worker, refuse_declared(typer, type->span, SAY(table_is_no_type)),
                 SAY(write_ref, type->name));
    settle_relation(typer, field);
    if (field->default_expr && type->kind != TYPE_ERROR && !field->made_of.count)
        settle_default(typer, field);
    if (field->is_key && !field->owner->table)
        refuse_declared(typer, field->span, SAY(only_table_has_key))->help =
            WORDS(unique_within_list);
    else if (field->dense && (!field->owner->table || type->kind != TYPE_NUMBER ||
                              is_decimal(type) || field->optional || field->default_expr))
        refuse_declared(typer, field->span, SAY(dense_misplaced));
    else if (field->unique && !has_siblings)
        refuse_declared(typer, field->span, SAY(unique_misplaced));
}

static void settle_uniques(Typer *typer, Record *record, bool has_siblings) {
    EACH (unique, record->uniques) {
        if (!has_siblings)
            refuse_declared(typer, unique->span, SAY(unique_misplaced));
        unique->fields = fields_named(typer, record, unique->names);
    }
}

static void settle_record(Typer *typer, Record *record, bool has_siblings) {
    typer->failed |= record->incomplete;
    EACH (field, record->fields)
        settle_field(typer, *field, has_siblings);
    settle_uniques(typer, record, has_siblings);
    EACH (key, record->keys)
        refuse_declared(typer, key->span, SAY(only_table_has_key))->help =
            WORDS(unique_within_list);
}

static void settle(Typer *typer, Type *type, bool in_list) {
    typer->failed |= type->kind == TYPE_ERROR;
    if (type->kind == TYPE_NUMBER || type->kind == TYPE_TEXT || type->kind == TYPE_LIST)
        settle_bounds(typer, type);
    if (item_of(type))
        settle(typer, type->list.item, true);
    if (record_of(type))
        settle_record(typer, type->record, in_list);
    if (type->pattern_expr)
        settle_pattern(typer, type);
    if (type->kind == TYPE_FORMULA)
        settle_params(typer, &type->formula.params);
    if (is_flags(type))
        settle_flags(typer, type);
    if (is_split(type))
        EACH (separator, type->list.separators)
            if (!separator->len)
                refuse_declared(typer, type->span, SAY(empty_separator));
}

/* Its faults are not the caller's, which may be a formula that only calls this one. */
void settle_params(Typer *typer, const Params *params) {
    bool failed_before = typer->failed;
    Map seen = {0};
    EACH (param, *params) {
        void **first = map_slot(typer->arena, &seen, param->name);
        if (*first)
            refuse_repeat(typer, param->name, param->span, ((Param *)*first)->span);
        *first = param;
        /* A record's checks belong to the tables that use its type, not to a parameter. */
        size_t checks = typer->program->all_checks.count;
        lay_out(typer, param->type, NULL);
        typer->program->all_checks.count = checks;
        typer->failed = false;
        settle(typer, param->type, true);
        if (typer->failed)
            *param->type = *plain_type(TYPE_ERROR);
    }
    typer->failed = failed_before;
}

static void lay_out_table(Typer *typer, Table *table) {
    Type *row = table->row_type = list_type(typer->arena, NULL);
    row->kind = TYPE_ROW;
    row->name = table->name;
    row->ref.table = table;
    row->has_checks = lay_out_record(typer, table->record, NULL);
    bool failed = typer->failed;
    typer->failed = false;
    settle_translations(typer, table);
    find_key(typer, table);
    typer->failed |= failed;
    row->ref.by = table->key;
}

/* A fault in a field costs only that field, unless rows are found by it. */
static void each_field(Typer *typer, Table *table, void (*step)(Typer *, Field *)) {
    EACH (each, table->record->fields) {
        Field *field = *each;
        typer->failed = false;
        step(typer, field);
        field->faulty |= typer->failed;
    }
    typer->failed = false;
}

static void link_table(Typer *typer, Table *table) {
    each_field(typer, table, link_field);
}

static void settle_table_field(Typer *typer, Field *field) {
    settle_field(typer, field, true);
}

static void settle_table(Typer *typer, Table *table) {
    each_field(typer, table, settle_table_field);
    settle_uniques(typer, table->record, true);
    EACH (field, table->key_parts)
        (*field)->needed = true;
    EACH (each, table->record->fields) {
        Field *field = *each;
        field->needed |=
            field->referenced || field->dense || field->inherit || field == table->language;
        typer->failed |= field->faulty && field->needed;
    }
}

void settle_tables(Typer *typer) {
    static void (*const steps[])(Typer *, Table *) = {lay_out_table, check_key_chain, link_table,
                                                      settle_table};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        EACH (table, typer->program->tables) {
            typer->failed = false;
            steps[i](typer, *table);
            (*table)->faulty |= typer->failed;
        }
    }
    typer->failed = false;
}
