/* Repeats: among a list's items, and in the fields of a table's rows or a list's records. */
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

/* Baselines know a repeated record by its first field where the file gives that as a single value,
   and otherwise by all its fields. */
static const Value *known_by(const Value *item) {
    const Value *first = item->kind == VALUE_RECORD && item->len ? item->as.items : item;
    return emblem_of(item) == first && first->kind != VALUE_LIST ? first : item;
}

static bool is_typed_in(const Checker *checker, const Value *item) {
    const Type *type = checker->field->type;
    while (item_of(type))
        type = type->list.item;
    Str saved = span_text(&checker->worker->run->sources, value_span(item));
    const Source *source = sources_get(&checker->worker->run->sources, item->source);
    bool has_braces = source && source->format != FORMAT_YAML && source->format != FORMAT_XML;
    return item->kind == VALUE_RECORD && saved.len &&
           (type->pattern || (has_braces && *saved.ptr != '{'));
}

static void report_twice(Checker *checker, const Message *list, const Value *item,
                         const Value *first) {
    Worker *worker = checker->worker;
    bool typed_in = is_typed_in(checker, item);
    Value shown = typed_in ? value_of_text(span_text(&worker->run->sources, value_span(item)),
                                           value_span(item))
                           : *emblem_of(item);
    Finding *finding = fault(checker, RULE_DUPLICATE_ITEM, typed_in ? &shown : known_by(item),
                             shown.kind == VALUE_RECORD || shown.kind == VALUE_LIST
                                 ? SAY(has_item_twice, list)
                                 : SAY(has_value_twice, list, quoted(&worker->arena, &shown)));
    if (shown.start < shown.end)
        finding->span = value_span(&shown);
    add_note(worker, finding, value_span(typed_in ? first : emblem_of(first)),
             SAY(first_written_here));
}

void check_distinct(Checker *checker, const Value *list) {
    Worker *worker = checker->worker;
    ArenaMark mark = arena_mark(&worker->scratch);
    Index *seen = index_new(&worker->scratch, list->len);
    const Path *outer = checker->path;
    for (size_t i = 0; i < list->len; i++) {
        const Value *item = &list->as.items[i];
        const IndexEntry *first = value_known(item) ? index_add(seen, item, i) : NULL;
        if (!first)
            continue;
        const Message *whole = subject(checker);
        checker->path = &(Path){outer, .position = i};
        report_twice(checker, whole, item, first->key);
        checker->path = outer;
    }
    arena_rewind(&worker->scratch, mark);
}

/* The records among which some fields must be unique. */
typedef struct Siblings {
    const Table *table; /* whose rows they are; NULL for the items of a list */
    const Value *records;
    size_t count;
} Siblings;

static Value sibling_field(const Siblings *siblings, size_t i, const Field *field) {
    if (siblings->table)
        return row_field(siblings->table, i, field);
    const Value *record = &siblings->records[i];
    return record->kind == VALUE_RECORD ? record->as.items[field->slot] : (Value){0};
}

/* One field's value, or a list of several; NULL when any is absent or bad. */
static const Value *identity(Arena *arena, const Siblings *siblings, size_t at,
                             Field *const *fields, size_t count) {
    Value *parts = arena_alloc(arena, (count + (count > 1)) * sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        parts[i] = sibling_field(siblings, at, fields[i]);
        if (!value_known(&parts[i]))
            return NULL;
    }
    if (count == 1)
        return parts;
    parts[count] = value_of_items(VALUE_LIST, parts, count, value_span(&parts[count - 1]));
    return &parts[count];
}

/* A default stands nowhere, and an inherited value in another row, so the record is shown instead.
 */
static Span place_in(const Value *value, const Siblings *siblings, size_t i) {
    Span record =
        siblings->table ? row_span(siblings->table, i) : value_span(&siblings->records[i]);
    bool is_inherited = siblings->table && siblings->table->base &&
                        (value->start < record.start || value->end > record.end);
    return value->source == record.source && !is_inherited ? value_span(value) : record;
}

static void report_repeat(Checker *checker, const Value *value, Span place, Field *const *fields,
                          size_t count, Span first) {
    Arena *arena = &checker->worker->arena;
    const Message *what = NULL;
    for (size_t i = 0; i < count; i++) {
        const Message *one = KEEP(arena, field_with_value, fields[i]->name,
                                  quoted(arena, count == 1 ? value : &value->as.items[i]));
        what = what ? KEEP(arena, this_and_that, what, one) : one;
    }
    Value shown = value_moved(*value, place);
    Finding *finding =
        fault(checker, RULE_DUPLICATE_VALUE, &shown,
              fields[0]->owner->table ? SAY(another_row_has, what) : SAY(another_item_has, what));
    finding->is_rows_own = may_share_values(checker->worker, checker->table, place);
    finding->blocking =
        count == 1 && (fields[0]->dense || fields[0]->referenced || fields[0]->indexed);
    add_note(checker->worker, finding, first, SAY(first_written_here));
}

static void check_fields_unique(Checker outer, Siblings siblings, Field *const *fields,
                                size_t count) {
    const Table *table = siblings.table;
    if (count == 1 && table && table->store.packed &&
        is_plainly_unique(outer.worker, table, *fields))
        return;
    Arena *scratch = &outer.worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Index *seen = index_new(scratch, siblings.count);
    for (size_t position = 0; position < siblings.count; position++) {
        size_t i = siblings.table ? siblings.table->store.file_order[position] : position;
        const Value *value = identity(scratch, &siblings, i, fields, count);
        const IndexEntry *first = value ? index_add(seen, value, i) : NULL;
        if (!first)
            continue;
        Checker checker = outer;
        Path item = {outer.path, .position = i};
        checker.field = fields[count - 1];
        checker.record = checker.field->owner;
        checker.row = siblings.table ? i : outer.row;
        checker.path = &(Path){siblings.table ? NULL : &item, checker.field->name, 0};
        report_repeat(&checker, value, place_in(value, &siblings, i), fields, count,
                      place_in(first->key, &siblings, first->position));
    }
    arena_rewind(scratch, mark);
}

static void check_siblings(const Checker *checker, const Record *record, Siblings siblings) {
    if (siblings.count < 2)
        return;
    EACH (field, record->fields)
        if ((*field)->unique && !(*field)->is_key &&
            !((*field)->dense && checker->table->dense_is_sound))
            check_fields_unique(*checker, siblings, field, 1);
    EACH (unique, record->uniques)
        check_fields_unique(*checker, siblings, unique->fields.items, unique->fields.count);
}

void check_unique_items(Checker *checker, const Record *record, const Value *list) {
    check_siblings(checker, record, (Siblings){NULL, list->as.items, list->len});
}

void check_unique_rows(Worker *worker, const Table *table) {
    Checker checker = {.worker = worker, .table = table};
    check_siblings(&checker, table->record, (Siblings){table, NULL, table->row_count});
}
