/* The names in an object: repeated, unknown, misspelt and missing ones. */
#include "validators/checks/checker.h"

static void report_repeat(Checker *checker, const Value *name, const Value *first) {
    add_note(checker->worker,
             fault(checker, RULE_DUPLICATE_FIELD, name,
                   SAY(object_repeats_field, quoted(&checker->worker->said, name))),
             value_span(first), SAY(first_written_here));
}

/* Most objects are too small to be worth an index. */
static void find_repeats(Checker *checker, const Value *object) {
    Worker *worker = checker->worker;
    ArenaMark mark = arena_mark(&worker->scratch);
    Index *index = object->len > 16 ? index_new(&worker->scratch, object->len) : NULL;
    for (size_t i = 0; i < object->len; i++) {
        Value *name = &object->as.items[2 * i];
        compose(worker, name);
        const IndexEntry *entry = index ? index_add(index, name, i) : NULL;
        const Value *first = entry ? entry->key : NULL;
        for (size_t j = 0; !index && j < i && !first; j++)
            first = value_equal(name, &object->as.items[2 * j]) ? &object->as.items[2 * j] : NULL;
        if (first)
            report_repeat(checker, name, first);
    }
    arena_rewind(&worker->scratch, mark);
}

void check_repeated_names(Checker *checker, const Value *value, bool deep) {
    if (value->kind == VALUE_OBJECT)
        find_repeats(checker, value);
    for (size_t i = 0; deep && value->kind == VALUE_OBJECT && i < value->len; i++)
        check_repeated_names(checker, &value->as.items[2 * i + 1], true);
    for (size_t i = 0; deep && value->kind == VALUE_LIST && i < value->len; i++)
        check_repeated_names(checker, &value->as.items[i], true);
}

static const Record *record_inside(const Type *type) {
    while (type->kind == TYPE_LIST)
        type = type->list.item;
    return type->kind == TYPE_RECORD ? type->record : NULL;
}

/* Where a field of this name is declared, one level in or out. */
static const Message *rightful_place(Arena *arena, const Record *record, Str name) {
    EACH (field, record->fields) {
        const Record *inner = record_inside((*field)->type);
        if (inner && record_field(inner, name))
            return KEEP(arena, belongs_inside, QUOTED(name), (*field)->name);
    }
    if (record->within && record_field(record->within->owner, name))
        return KEEP(arena, belongs_beside, QUOTED(name), record->within->name);
    return NULL;
}

static Suggestion nearest_field(Checker *checker, const Record *record, const Given *given,
                                Str name, bool unfilled_only) {
    Str *names = NEW_ARRAY(&checker->worker->scratch, Str, record->fields.count);
    for (size_t i = 0; i < record->fields.count; i++)
        names[i] = unfilled_only && given[i] ? STR("") : record->fields.items[i]->name;
    Suggestion near = closest_name(checker->worker, name, names, record->fields.count);
    return near.name.len ? near : (Suggestion){0};
}

/* A misspelt field stands in for the declared one, so that it is not reported missing as well. */
static void report_unknown(Checker *checker, const Record *record, Given *given,
                           const Value *pair) {
    Worker *worker = checker->worker;
    Str name = value_text(pair);
    const Path *outer = checker->path;
    checker->path = &(Path){outer, name, 0};
    Finding *finding =
        fault(checker, RULE_UNKNOWN_FIELD, pair, SAY(field_not_declared, subject(checker)));
    checker->path = outer;
    if (checker->trying)
        return;
    const Message *place = rightful_place(&worker->said, record, name);
    Suggestion near = nearest_field(checker, record, given, name, true);
    if (place) {
        finding->help = place;
    } else if (near.found) {
        offer(worker, finding, pair, near);
        given[near.index] = pair;
        finding->blocking = is_relied_on(record->fields.items[near.index]);
    } else if ((near = nearest_field(checker, record, given, name, false)).found) {
        add_suggestion(worker, finding, near.name);
    } else {
        add_help(worker, finding, SAY(declare_or_allow));
    }
}

void name_record(Worker *worker, Finding *finding, const Value *object) {
    const Value *emblem = emblem_of(object);
    if (emblem == object || emblem->start < object->start)
        return;
    Str between =
        span_text(&worker->run->sources, (Span){object->source, object->start, emblem->start});
    if (memchr(between.ptr, '\n', between.len))
        add_note(worker, finding, value_span(emblem),
                 SAY(within_record, quoted(&worker->said, emblem)));
}

/* A row that an overlay merges keeps the place of the base's, so one in an overlay's file is new.
   Its key is the likelier fault: an overlay seldom means to give every column. */
static bool report_new_row(Checker *checker, const Value *object) {
    Worker *worker = checker->worker;
    if (!checker->record->table || !sources_get(&worker->run->sources, object->source)->layer)
        return false;
    Value key = row_key(checker->table, checker->row);
    if (value_known(&key))
        fault(checker, RULE_MISSING_FIELD, &key,
              SAY(new_row_lacks, key_in_words(&worker->said, &key), subject(checker)))
            ->help = WORDS(how_to_change_a_row);
    return value_known(&key);
}

void report_missing(Checker *checker, const Value *object, const Value *empty) {
    Worker *worker = checker->worker;
    Span header = sources_get(&worker->run->sources, object->source)->header;
    if (empty) {
        fault(checker, RULE_MISSING_FIELD, empty,
              is_empty_cell(worker, empty) ? SAY(required_but_empty, subject(checker))
                                           : SAY(required_but_null, subject(checker)));
        return;
    }
    if (report_new_row(checker, object))
        return;
    bool is_column = header.source && object->kind == VALUE_OBJECT;
    Value place = value_at(VALUE_ABSENT, is_column ? header : value_span(object));
    if (!is_column && object->kind == VALUE_OBJECT)
        place.end = MIN(place.end, place.start + 1);
    Finding *finding = fault(checker, RULE_MISSING_FIELD, &place,
                             is_column ? SAY(required_column_missing, subject(checker))
                                       : SAY(required_field_missing, subject(checker)));
    if (!is_column && !checker->trying)
        name_record(worker, finding, object);
    for (size_t i = 0; object->kind == VALUE_OBJECT && !checker->trying && i < object->len; i++) {
        const Value *name = &object->as.items[2 * i];
        if (!record_field(checker->record, value_text(name)) &&
            closest_name(worker, value_text(name), &checker->field->name, 1).found)
            add_note(worker, finding, value_span(name), SAY(is_this_a_slip));
    }
}

void match_names(Checker *checker, const Record *record, const Value *object, Given *given) {
    /* Of two values for one field, neither can be trusted. */
    static const Value undecided[2] = {{.kind = VALUE_BAD}, {.kind = VALUE_BAD}};
    size_t matched = 0, next = 0;
    for (size_t i = 0; i < object->len; i++) {
        Value *pair = &object->as.items[2 * i];
        compose(checker->worker, pair);
        /* Most files keep the declared order, which spares a look-up. */
        const Field *field = next < record->fields.count ? record->fields.items[next] : NULL;
        if (!field || !str_equal(field->name, value_text(pair)))
            field = record_field(record, value_text(pair));
        if (field && !given[field->slot]) {
            next = field->slot + 1;
            given[field->slot] = pair;
            matched++;
        }
    }
    if (matched == object->len)
        return;
    check_repeated_names(checker, object, false);
    for (size_t i = 0; i < object->len; i++) {
        const Value *pair = &object->as.items[2 * i];
        const Field *field = record_field(record, value_text(pair));
        if (field && given[field->slot] != pair)
            given[field->slot] = undecided;
        if (field)
            continue;
        /* An editor finds a file's JSON Schema by this name. */
        if (record->open || (record->table && str_is(value_text(pair), "$schema")))
            check_repeated_names(checker, pair + 1, true);
        else
            report_unknown(checker, record, given, pair);
    }
}
