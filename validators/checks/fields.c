/* Fills records with their fields, and gives each type its check. */
#include "validators/base/rewrite.h"
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

bool spells_null(const Field *field, const Value *value) {
    if (value->kind != VALUE_TEXT && value->kind != VALUE_NUMERAL)
        return false;
    EACH (spelling, field->nulls)
        if (str_equal(*spelling, value_text(value)))
            return true;
    return false;
}

static Value default_of(Checker *checker, const Field *field) {
    Value value = field->default_value;
    if (field->type->kind == TYPE_FORMULA)
        check_scalar(checker, field->type, &value);
    else if (field->type->kind == TYPE_ROW)
        resolve_key(checker, field->type, &value);
    return value;
}

bool is_empty_cell(const Worker *worker, const Value *value) {
    const Source *source = sources_get(&worker->run->sources, value->source);
    return value->kind == VALUE_ABSENT && source && source->header.source;
}

Value left_out(Checker *checker, const Field *field, const Value *object, const Value *given) {
    Span place = given ? value_outer_span(given) : value_span(object);
    if (field->default_expr)
        return default_of(checker, field);
    if (field->optional)
        return value_at(VALUE_ABSENT, place);
    /* Neither columns nor XML have a way to write an empty list. */
    const Source *source = sources_get(&checker->worker->run->sources, object->source);
    bool can_be_empty =
        given ? is_empty_cell(checker->worker, given) : source && source->format == FORMAT_XML;
    if (can_be_empty && field->type->kind == TYPE_LIST && field->type->bounds.low <= 0)
        return value_at(VALUE_LIST, place);
    report_missing(checker, object, given);
    return value_at(VALUE_BAD, (Span){0});
}

/* What tells rows apart is each row's own. */
static bool can_inherit(const Field *field) {
    if (field->owner->table)
        EACH (part, field->owner->table->key_parts)
            if (*part == field)
                return false;
    return !field->is_key && !field->unique && !field->inherit;
}

Value field_value(Checker *checker, const Field *field, const Value *object, const Value *given,
                  bool inherits) {
    Value value = given ? *given : value_at(VALUE_ABSENT, value_span(object));
    if (field->faulty || field->made_of.count) {
        if (!field->faulty && value.kind != VALUE_ABSENT)
            fault(checker, RULE_UNKNOWN_FIELD, given - 1,
                  SAY(field_is_worked_out, subject(checker),
                      field_names(&checker->worker->arena, field->made_of)));
        return value_at(VALUE_BAD, (Span){0});
    }
    if (field->nulls.count && value.kind == VALUE_TEXT)
        compose(checker->worker, &value);
    if (value.kind != VALUE_ABSENT && !spells_null(field, &value)) {
        checker->inherits = inherits && takes_holes(field->type);
        check_value(checker, field->type, &value);
        return value;
    }
    if (inherits && can_inherit(field) && (!given || is_empty_cell(checker->worker, given))) {
        value.len = HOLE_MARK;
        return value;
    }
    return left_out(checker, field, object, given);
}

static bool names_base(const Record *record, const Given *given) {
    const Field *base = record->table->base;
    const Value *value = base && given[base->slot] ? given[base->slot] + 1 : NULL;
    return value && value->kind != VALUE_ABSENT && !spells_null(base, value);
}

static void fill_fields(Checker *checker, const Record *record, const Value *object,
                        const Given *given, Value *values) {
    const Field *outer_field = checker->field;
    const Path *outer_path = checker->path;
    bool inherits =
        record->table ? checker->table->base && names_base(record, given) : checker->inherits;
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = checker->field = record->fields.items[i];
        checker->path = &(Path){outer_path, field->name, 0};
        values[i] = field_value(checker, field, object, given[i] ? given[i] + 1 : NULL, inherits);
    }
    checker->field = outer_field;
    checker->path = outer_path;
    checker->inherits = false;
    if (record->has_made_fields && !inherits)
        fill_made_fields(checker, record, values, value_span(object));
}

/* Each named group becomes a pair, as if the text had been an object. */
static bool match_groups(Checker *checker, const Type *type, Value *text, Given *given) {
    Worker *worker = checker->worker;
    Match match;
    compose(worker, text);
    if (!check_match(checker, type->pattern, text, &match))
        return false;
    EACH (group, type->pattern->named) {
        size_t from = match.offsets[2 * group->number], to = match.offsets[2 * group->number + 1];
        if (from == SIZE_MAX)
            continue;
        Value *pair = NEW_ARRAY(&worker->scratch, Value, 2);
        pair[1] = text_slice(&worker->arena, text, MIN(from, to), to);
        pair[1].flags |= VALUE_CELL;
        given[record_field(type->record, group->name)->slot] = pair;
    }
    check_hygiene(checker, text);
    return true;
}

static void check_record(Checker *checker, const Type *type, const Record *record, Value *object) {
    Worker *worker = checker->worker;
    const Record *outer = checker->record;
    size_t count = record->fields.count;
    ArenaMark mark = arena_mark(&worker->scratch);
    Given *given = NEW_ARRAY(&worker->scratch, Given, count);
    Value *values = arena_alloc(&worker->scratch, count * sizeof *values);
    checker->record = record;
    if (object->kind == VALUE_OBJECT)
        match_names(checker, record, object, given);
    if (object->kind == VALUE_OBJECT || match_groups(checker, type, object, given)) {
        fill_fields(checker, record, object, given, values);
        bool in_place = object->kind == VALUE_OBJECT && count && count <= 2 * (size_t)object->len;
        values = in_place ? memcpy(object->as.items, values, count * sizeof *values)
                          : arena_copy(&worker->arena, values, count * sizeof *values);
        *object = value_of_items(VALUE_RECORD, values, count, value_span(object));
    } else {
        *object = value_at(VALUE_BAD, value_span(object));
    }
    checker->record = outer;
    arena_rewind(&worker->scratch, mark);
}

void check_value(Checker *checker, const Type *type, Value *value) {
    /* Text with a reported fault can still be read as text, but as nothing stricter. */
    if (value->kind == VALUE_BAD || (type->kind == TYPE_ROW && type->ref.table->faulty) ||
        ((value->flags & VALUE_FAULTY) && type->kind != TYPE_TEXT))
        *value = value_at(VALUE_BAD, value_span(value));
    else if (!has_shape(type, value))
        refuse_shape(checker, type, value);
    else if (type->kind == TYPE_RECORD)
        check_record(checker, type, type->record, value);
    else if (type->kind == TYPE_LIST)
        check_list(checker, type, value);
    else if (type->kind == TYPE_MAP)
        check_map(checker, type, value);
    else if (type->kind == TYPE_EITHER)
        check_either(checker, type, value);
    else if (type->kind == TYPE_ROW)
        check_ref(checker, type, value);
    else
        check_scalar(checker, type, value);
}

void check_fields(Worker *worker, Program *program, const Table *table, size_t row) {
    Checker checker = {worker, program, table, row, .record = table->record};
    if (table->store.packed) {
        check_packed_fields(&checker);
        return;
    }
    Value *value = &table->store.rows[row];
    if (value->kind == VALUE_OBJECT)
        check_record(&checker, NULL, table->record, value);
    else if (value->kind != VALUE_BAD)
        refuse_shape(&checker, &(Type){.kind = TYPE_RECORD}, value);
}
