/* Settles declared types: gives fields their slots, links references, works out bounds and
   defaults, and refuses what makes no sense. */
#include "validators/base/number.h"
#include "validators/base/unicode.h"
#include "validators/rules/typer.h"

static PRINTF(3, 4) Finding *refuse(Typer *typer, Span span, const char *message, ...) {
    va_list args;
    va_start(args, message);
    const char *text = format_list(typer->arena, message, args);
    va_end(args);
    return report_printf(typer->worker, RULE_BAD_DECLARATION, span, "%s", text);
}

static void refuse_repeat(Typer *typer, Str name, Span span, Span first) {
    add_note_printf(typer->worker,
                    report_printf(typer->worker, RULE_DUPLICATE_NAME, span,
                                  "`%.*s` is declared twice", STR_ARG(name)),
                    first, "first here");
}

static void lay_out(Typer *typer, Type *type, Field *within);

static bool lay_out_record(Typer *typer, Record *record, Field *within) {
    bool has_checks = record->checks.count > 0;
    record->within = within;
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

static Field *field_named(Typer *typer, const Record *record, Str name, Span span) {
    Field *field = record_field(record, name);
    Strs names = {0};
    if (field || record->incomplete)
        return field;
    EACH (each, record->fields)
        PUSH(typer->arena, names, (*each)->name);
    report_unknown_name(typer, &(Expr){.name = name, .name_span = span}, "there is no field",
                        names);
    return NULL;
}

static bool can_be_key(const Type *type) {
    return (type->kind == TYPE_TEXT && !is_html(type)) || type->kind == TYPE_ENUM ||
           (type->kind == TYPE_NUMBER && !is_decimal(type)) ||
           (type->kind == TYPE_ROW && !type->ref.by_name.len) || type->kind == TYPE_ERROR;
}

static void link_ref(Typer *typer, Type *type) {
    const Table *table = type->ref.table;
    Field *by = type->ref.by_name.len
                    ? field_named(typer, table->record, type->ref.by_name, type->ref.by_span)
                    : table->key;
    if (!by && !type->ref.by_name.len)
        refuse(typer, type->span, "the table %.*s has no key to refer to", STR_ARG(table->name))
            ->help =
            message_legacy("write `key` before one of its fields, or name a unique one with `by`");
    else if (by && !by->is_key && (!by->unique || !can_be_key(by->type)))
        add_note_printf(
            typer->worker,
            refuse(typer, type->ref.by_span, "`by` needs a `unique` field that could be a key"),
            by->span, "declared here");
    else if (by)
        (type->ref.by = by)->indexed = true;
}

static Expr *typed_constant(Typer *outer, Expr *expr, Type *type) {
    Typer typer = typer_begin(outer->worker, outer->program, NEW(outer->arena, Fn));
    typer.depth = outer->depth;
    expr = type ? type_as(&typer, expr, type) : as_number(&typer, type_expr(&typer, expr, NULL));
    expr->as.value = constant_value(&typer, expr);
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
            sound = !refuse(typer, written[i]->span, "this bound must be a whole number");
        else if (written[i] && may_have_digits)
            type->number.scale = MAX(scale_of(type), scale_of(written[i]->type));
    }
    for (size_t i = 0; i < 2 && sound; i++)
        if (written[i] && __builtin_mul_overflow(
                              written[i]->as.value.as.integer,
                              power_of_ten(scale_of(type) - scale_of(written[i]->type)), ends[i]))
            sound = !refuse(typer, written[i]->span,
                            "with %d digits after the point, this "
                            "bound does not fit in 64 bits",
                            scale_of(type));
    if (sound && type->bounds.low > type->bounds.high)
        refuse(typer, type->span, "this range is empty: its lower bound is above its upper");
    if (sound && is_decimal(type) && !scale_of(type))
        refuse(typer, type->span, "a decimal's bounds must show how many digits it has")->help =
            message_legacy("write `decimal 0.00..9.99` for hundredths");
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
            refuse(typer, (*field)->span,
                   "the pattern has no group (?<%.*s>...) to fill this field",
                   STR_ARG((*field)->name));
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
    Type *written = type->kind == TYPE_FORMULA ? plain_type(TYPE_TEXT) : key_type(type);
    const Expr *value = typed_constant(typer, field->default_expr, written);
    field->optional = false;
    if (!value)
        return;
    field->default_value = later ? value_moved(value->as.value, value->span) : value->as.value;
    if (!fits_bounds(type, &value->as.value))
        refuse(typer, value->span, "this default is not within `%s`",
               type_text(typer->arena, type));
}

static void settle(Typer *typer, Type *type, bool in_list);

static void settle_field(Typer *typer, Field *field, bool has_siblings) {
    Type *type = field->type;
    settle(typer, type, false);
    if (type->kind == TYPE_ROW &&
        str_equal(span_text(&typer->worker->run->sources, type->span), type->ref.table->name))
        add_help_printf(typer->worker, refuse(typer, type->span, "a table is not a field's type"),
                        "write `ref %.*s`", STR_ARG(type->name));
    if (field->default_expr && type->kind != TYPE_ERROR)
        settle_default(typer, field);
    if (field->is_key && !field->owner->table)
        refuse(typer, field->span, "only a table has a key")->help =
            message_legacy("`unique` keeps a field distinct among the items of a list");
    else if (field->dense && (!field->owner->table || type->kind != TYPE_NUMBER ||
                              is_decimal(type) || field->optional || field->default_expr))
        refuse(typer, field->span, "`dense` is for a required `int` field of a table");
    else if (field->unique && !has_siblings)
        refuse(typer, field->span, "`unique` is for the fields of a table, or of a list's items");
}

static void settle_record(Typer *typer, Record *record, bool has_siblings) {
    EACH (field, record->fields)
        settle_field(typer, *field, has_siblings);
    EACH (unique, record->uniques) {
        if (!has_siblings)
            refuse(typer, unique->span,
                   "`unique` is for the fields of a table, or of a list's items");
        EACH (name, unique->names) {
            Field *field = field_named(typer, record, name->name, name->span);
            if (field)
                PUSH(typer->arena, unique->fields, field);
        }
    }
}

static void settle(Typer *typer, Type *type, bool in_list) {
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
    if (is_split(type))
        EACH (separator, type->list.separators)
            if (!separator->len)
                refuse(typer, type->span, "a separator cannot be empty");
}

void settle_params(Typer *typer, const Params *params) {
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
        settle(typer, param->type, true);
    }
}

static void find_key(Typer *typer, Table *table) {
    EACH (each, table->record->fields) {
        Field *field = *each;
        Field *earlier = field->is_key && table->key ? table->key
                         : field->dense              ? table->dense
                                                     : NULL;
        if (earlier)
            add_note_printf(typer->worker,
                            refuse(typer, field->span, "a table has at most one %s",
                                   earlier == table->key && field->is_key ? "key" : "dense index"),
                            earlier->span, "the first");
        if (field->is_key && (!can_be_key(field->type) || field->optional || field->default_expr))
            refuse(typer, field->span, "a key is a required text, int, enum or ref");
        else if (field->is_key)
            (table->key = field)->indexed = true;
        table->dense = field->dense ? field : table->dense;
    }
}

static void link_refs(Typer *typer, Type *type) {
    if (type->kind == TYPE_ROW)
        link_ref(typer, type);
    if (item_of(type))
        link_refs(typer, type->list.item);
    if (record_of(type))
        EACH (field, type->record->fields)
            link_refs(typer, (*field)->type);
}

/* Keys that refer to each other in a ring would never come down to a value. */
static void refuse_key_ring(Typer *typer, Table *table) {
    const Table *next = table;
    for (size_t i = 0; i < typer->program->tables.count; i++) {
        if (!next->key || next->key->type->kind != TYPE_ROW)
            return;
        next = next->key->type->ref.table;
        if (next == table) {
            refuse(typer, table->key->span, "this key refers back to its own table");
            table->key->type->kind = TYPE_ERROR;
        }
    }
}

void settle_tables(Typer *typer) {
    const Program *program = typer->program;
    EACH (table, program->tables) {
        Type *row = (*table)->row_type = list_type(typer->arena, NULL);
        row->kind = TYPE_ROW;
        row->name = (*table)->name;
        row->ref.table = *table;
        row->has_checks = lay_out_record(typer, (*table)->record, NULL);
        find_key(typer, *table);
        row->ref.by = (*table)->key;
    }
    EACH (table, program->tables)
        refuse_key_ring(typer, *table);
    EACH (table, program->tables)
        EACH (field, (*table)->record->fields)
            link_refs(typer, (*field)->type);
    EACH (table, program->tables)
        settle_record(typer, (*table)->record, true);
}
