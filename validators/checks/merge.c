/* Merges the rows of overlays into those that were read before them, while they are still untyped.
   Each value keeps its span, so a finding points at the file that gave it. */
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"
#include "validators/read/cell.h"

/* All the rows that have had one key. */
typedef struct Slot {
    size_t row; /* among those kept */
    bool deleted;
    unsigned layer;      /* that last gave it */
    const Value *latest; /* the key, as that layer wrote it */
} Slot;

typedef struct Merge {
    Worker *worker;
    const Program *program;
    Table *table;
    Fields identity; /* the key's fields, then any language */
    size_t key_count;
    Index *index; /* from an identity to its slot */
    Slot *slots;
    size_t slot_count, kept;
    bool *dropped;
} Merge;

static unsigned layer_of(const Worker *worker, const Value *row) {
    const Source *source = sources_get(&worker->run->sources, row->source);
    return source ? (unsigned)source->layer : 0;
}

/* Starts where a file with the same columns would have it. */
static size_t pair_named(const Value *object, Str name, size_t likely) {
    for (size_t step = 0; step < object->len; step++) {
        size_t i = (likely + step) % object->len;
        if (str_equal(value_text(&object->as.items[2 * i]), name))
            return i;
    }
    return SIZE_MAX;
}

static bool identifies(const Merge *merge, const Field *field) {
    EACH (each, merge->identity)
        if (*each == field)
            return true;
    return false;
}

/* A record takes the fields that the overlay gives it; any other value is replaced whole. */
static void merge_object(const Merge *merge, const Record *record, Value *old, const Value *given) {
    Worker *worker = merge->worker;
    Value *pairs = NEW_ARRAY(&worker->arena, Value, 2 * ((size_t)old->len + given->len));
    size_t count = old->len;
    for (size_t i = 0; i < 2 * count; i++)
        pairs[i] = old->as.items[i];
    for (size_t i = 0; i < count; i++)
        compose(worker, &pairs[2 * i]);
    old->as.items = pairs;
    for (size_t i = 0; i < given->len; i++) {
        Value *pair = &given->as.items[2 * i];
        compose(worker, pair);
        const Field *field = record_field(record, value_text(pair));
        size_t at = pair_named(old, value_text(pair), i);
        /* A name that the overlay repeats is kept twice, for the field checks to report. */
        bool repeated = value_member(given, value_text(pair)) != pair + 1;
        if (is_empty_cell(worker, pair + 1) || (!repeated && identifies(merge, field)))
            continue;
        Value *into = &pairs[2 * (at == SIZE_MAX || repeated ? count++ : at)];
        if (field && field->type->kind == TYPE_RECORD && into[1].kind == VALUE_OBJECT &&
            pair[1].kind == VALUE_OBJECT)
            merge_object(merge, field->type->record, into + 1, pair + 1);
        else
            memcpy(into, pair, 2 * sizeof *pair);
    }
    old->len = (uint32_t)count;
}

static Value *as_identity(const Merge *merge, Value *parts) {
    for (size_t i = 0; i < merge->identity.count; i++)
        if (!value_known(&parts[i]))
            return NULL;
    if (merge->identity.count == 1)
        return parts;
    Value identity = value_of_items(VALUE_LIST, parts, merge->identity.count, (Span){0});
    return arena_copy(&merge->worker->arena, &identity, sizeof identity);
}

static Value *read_parts(const Merge *merge, const Value *row) {
    Value *parts = NEW_ARRAY(&merge->worker->arena, Value, merge->identity.count);
    for (size_t i = 0; i < merge->identity.count; i++)
        parts[i] = read_row_key(merge->worker, row, merge->identity.items[i]);
    return parts;
}

static Value *parts_of(const Value *identity) {
    return identity->kind == VALUE_LIST ? identity->as.items : (Value *)identity;
}

static Value key_of(const Merge *merge, const Value *identity) {
    return merge->table->key ? *parts_of(identity)
                             : parts_as_key(parts_of(identity), merge->key_count);
}

static Finding *report_here(const Merge *merge, Rule rule, Span span, Message message) {
    Finding *finding = report(merge->worker, rule, span, message);
    finding_set_table(merge->worker, finding, merge->table);
    return finding;
}

static void tell_of_match(const Merge *merge, const Value *identity, const Slot *slot) {
    const Value *first = merge->index->entries[slot - merge->slots].key;
    tell_of_key(merge->worker, merge->program, table_key_fields(merge->table), parts_of(identity),
                parts_of(first));
}

static void take_row(Merge *merge, Value row) {
    Worker *worker = merge->worker;
    Value *rows = merge->table->store.rows;
    const Value *identity = as_identity(merge, read_parts(merge, &row));
    const IndexEntry *known =
        identity ? index_add(merge->index, identity, merge->slot_count) : NULL;
    Slot *slot = known ? &merge->slots[known->position] : NULL;
    unsigned layer = layer_of(worker, &row);
    if (identity && !known)
        merge->slots[merge->slot_count++] = (Slot){merge->kept, false, layer, identity};
    else if (slot && slot->deleted)
        *slot = (Slot){merge->kept, false, layer, identity};
    else if (slot && layer) {
        Value key = key_of(merge, identity), first = key_of(merge, slot->latest);
        if (slot->layer == layer)
            add_note(worker,
                     report_here(
                         merge, RULE_DUPLICATE_KEY, value_span(&key),
                         SAY(key_is_taken, merge->table->name, key_in_words(&worker->arena, &key))),
                     value_span(&first), SAY(first_written_here));
        tell_of_match(merge, identity, slot);
        merge_object(merge, merge->table->record, &rows[slot->row], &row);
        *slot = (Slot){slot->row, false, layer, identity};
        return;
    }
    rows[merge->kept++] = row;
}

static bool says_yes(Worker *worker, Value written) {
    if (written.kind == VALUE_TEXT && (written.flags & VALUE_CELL))
        cell_as_bool(worker, &written);
    return written.kind == VALUE_BOOL && written.as.integer;
}

/* `delete` gives the key, or is true in a row that has one. NULL when it cannot be read. */
static const Value *deleted_identity(const Merge *merge, const Value *row, const Value *written) {
    Value *parts = read_parts(merge, row);
    const Value *own = says_yes(merge->worker, *written) ? as_identity(merge, parts) : NULL;
    if (own)
        return own;
    for (size_t i = 0; i < merge->key_count; i++) {
        const Value *part = merge->table->key ? written : written_part(merge->table, written, i);
        if (!part ||
            !read_key(merge->worker, key_type(merge->identity.items[i]->type), part, &parts[i]))
            return NULL;
    }
    return as_identity(merge, parts);
}

static void warn(Finding *finding) {
    finding->severity = SEVERITY_WARNING;
    finding->blocking = false;
}

static void report_absent(const Merge *merge, const Value *key) {
    Worker *worker = merge->worker;
    Finding *finding =
        report_here(merge, RULE_UNKNOWN_REF, value_span(key),
                    SAY(nothing_to_delete, key_in_words(&worker->arena, key), merge->table->name));
    Suggestion near = key->kind == VALUE_TEXT ? index_closest(merge->index, worker, value_text(key))
                                              : (Suggestion){0};
    if (near.found)
        add_suggestion(worker, finding, near.name);
    warn(finding);
}

static void refuse_other_fields(const Merge *merge, const Value *row, const Value *deletion) {
    for (const Value *pair = row->as.items; pair < row->as.items + 2 * (size_t)row->len; pair += 2)
        if (pair + 1 != deletion && pair[1].kind != VALUE_ABSENT && pair[1].start < pair[1].end &&
            !identifies(merge, record_field(merge->table->record, value_text(pair))))
            warn(report_here(merge, RULE_UNKNOWN_FIELD, value_span(pair + 1),
                             SAY(deleted_row_has_more, QUOTED(value_text(pair)))));
}

static void delete_row(Merge *merge, const Value *row, const Value *written) {
    Arena *arena = &merge->worker->arena;
    const Value *identity = deleted_identity(merge, row, written);
    if (!identity) {
        if (written->kind != VALUE_BAD)
            report_here(merge, RULE_WRONG_TYPE, value_outer_span(written),
                        SAY(delete_needs_key, merge->table->name));
        return;
    }
    refuse_other_fields(merge, row, written);
    Value key = key_of(merge, identity);
    int64_t found = index_find(merge->index, identity);
    if (found == NOT_FOUND) {
        if (!merge->table->broken)
            report_absent(merge, &key);
        return;
    }
    Slot *slot = &merge->slots[found];
    tell_of_match(merge, identity, slot);
    slot->deleted = merge->dropped[slot->row] = true;
    index_add(merge->table->store.deleted, arena_copy(arena, &key, sizeof key), 0);
}

/* The key that a row deletes, or NULL. Where a column for that is empty, it is taken away. */
static const Value *take_deletion(const Merge *merge, Value *row) {
    if (!layer_of(merge->worker, row) || record_field(merge->table->record, STR("delete")))
        return NULL;
    Value *written = value_member(row, STR("delete"));
    if (!written || written->kind != VALUE_ABSENT)
        return written;
    const Value *end = row->as.items + 2 * (size_t)row->len--;
    memmove(written - 1, written + 1, (size_t)(end - written - 1) * sizeof *written);
    return NULL;
}

void merge_overlays(Worker *worker, const Program *program, Table *table) {
    Arena *arena = &worker->arena;
    size_t count = table->row_count;
    Fields keys = table_key_fields(table);
    if (!program->overlays.count || !keys.count || !count || table->store.packed ||
        !layer_of(worker, &table->store.rows[count - 1]))
        return;
    Fields identity = {NEW_ARRAY(arena, Field *, keys.count + 1),
                       keys.count + (table->language != NULL), 0};
    memcpy(identity.items, keys.items, keys.count * sizeof(Field *));
    identity.items[keys.count] = table->language;
    Merge merge = {worker,
                   program,
                   table,
                   .identity = identity,
                   .key_count = keys.count,
                   .index = index_new(arena, count),
                   .slots = NEW_ARRAY(arena, Slot, count),
                   .dropped = NEW_ARRAY(arena, bool, count)};

    table->store.deleted = index_new(arena, count);
    for (size_t i = 0; i < count; i++) {
        Value row = table->store.rows[i];
        const Value *deletion = take_deletion(&merge, &row);
        if (deletion)
            delete_row(&merge, &row, deletion);
        else
            take_row(&merge, row);
    }
    table->row_count = 0;
    for (size_t i = 0; i < merge.kept; i++)
        if (!merge.dropped[i])
            table->store.rows[table->row_count++] = table->store.rows[i];
}

bool note_deletion(Worker *worker, Finding *finding, const Table *table, const Value *key) {
    const IndexEntry *entry = table->store.deleted ? index_entry(table->store.deleted, key) : NULL;
    if (entry)
        add_note(worker, finding, value_span(entry->key), SAY(deleted_here));
    return entry != NULL;
}
