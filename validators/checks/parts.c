/* References to keys of several fields: written as one value, or made of the fields beside them. */
#include "validators/checks/checker.h"

const Message *key_in_words(Arena *arena, const Value *key) {
    if (key->kind != VALUE_LIST)
        return quoted(arena, key);
    const Message *parts = quoted(arena, key->as.items);
    for (size_t i = 1; i < key->len; i++)
        parts = KEEP(arena, this_comma_that, parts, quoted(arena, &key->as.items[i]));
    return KEEP(arena, key_in_parts, parts);
}

const Value *written_part(const Table *table, const Value *written, size_t part) {
    if (written->len != table->key_parts.count)
        return NULL;
    return written->kind == VALUE_LIST ? &written->as.items[part]
                                       : value_member(written, table->key_parts.items[part]->name);
}

/* A part that is itself a reference may be a slip for a row of its own table. */
static void suggest_part(Checker *checker, Finding *finding, Fields fields, const Value *parts) {
    for (size_t i = 0; i < fields.count && !finding->help; i++) {
        const Type *type = fields.items[i]->type;
        Index *keys = type->kind == TYPE_ROW && type->ref.by ? type->ref.by->index : NULL;
        if (keys && parts[i].kind == VALUE_TEXT && index_find(keys, &parts[i]) == NOT_FOUND)
            offer(checker->worker, finding, &parts[i],
                  index_closest(keys, checker->worker, value_text(&parts[i])));
    }
}

/* The row of some plain parts; or, as for any reference, its key or a bad value. */
static Value resolve_parts(Checker *checker, Table *table, const Value *parts, Span place) {
    Arena *arena = &checker->worker->arena;
    Fields fields = table_key_fields(table);
    int64_t id = table_find(table, parts);
    if (id != NOT_FOUND)
        return row_at(table, (size_t)id, place);
    Value key = table->key ? *parts
                           : value_of_items(VALUE_LIST,
                                            arena_copy(arena, parts, fields.count * sizeof *parts),
                                            fields.count, place);
    table->wanted |= table->absent;
    if (table->absent || table->broken)
        return table->absent ? key : value_at(VALUE_BAD, place);
    Finding *finding = fault(checker, RULE_UNKNOWN_REF, &key,
                             SAY(no_such_key, key_in_words(arena, &key), table->name));
    if (checker->trying)
        return value_at(VALUE_BAD, place);
    finding->value = str_copy(arena, value_show(arena, &key));
    if (!note_deletion(checker->worker, finding, table, &key))
        suggest_part(checker, finding, fields, parts);
    finding->missed_in = table->lost_keys && !finding->help ? table : NULL;
    return value_at(VALUE_BAD, place);
}

void check_ref_in_parts(Checker *checker, const Type *type, Value *value) {
    Table *table = type->ref.table;
    Value parts[MOST_KEY_PARTS] = {0};
    bool known = true;
    for (size_t i = 0; i < table->key_parts.count; i++) {
        if (!written_part(table, value, i)) {
            refuse_shape(checker, type, value);
            return;
        }
    }
    const Path *outer = checker->path;
    for (size_t i = 0; i < table->key_parts.count; i++) {
        const Field *field = table->key_parts.items[i];
        Value written = *written_part(table, value, i);
        checker->path = &(Path){outer, field->name, 0};
        if (!read_key(checker->worker, key_type(field->type), &written, &parts[i])) {
            check_value(checker, key_type(field->type), &written); /* which says why not */
            known = false;
        }
        checker->path = outer;
    }
    Span place = value_span(value);
    *value = known ? resolve_parts(checker, table, parts, place) : value_at(VALUE_BAD, place);
    if (value->kind == VALUE_ROW) {
        Value key = row_key(table, value->len);
        tell_of_key(checker->worker, checker->program, table->key_parts, parts, key.as.items);
    }
}

/* The parts that were given last are the ones to blame: an overlay's, then the record's own, then
   those of its base. */
static Span place_of_parts(const Checker *checker, const Value *parts, size_t count, Span own) {
    Value latest[MOST_KEY_PARTS];
    size_t kept = 0, best = 0;
    for (const Value *part = parts; part < parts + count; part++) {
        const Source *source = sources_get(&checker->worker->run->sources, part->source);
        bool is_own =
            part->source == own.source && own.start <= part->start && part->end <= own.end;
        size_t rank = 2 * (source ? (size_t)source->layer : 0) + is_own;
        kept = rank > best ? 0 : kept;
        best = MAX(best, rank);
        if (rank == best)
            latest[kept++] = *part;
    }
    Value key = parts_as_key(latest, kept);
    return value_span(&key);
}

static Value made_value(Checker *checker, const Field *field, const Value *values, Span own) {
    Value parts[MOST_KEY_PARTS] = {0};
    size_t count = field->made_of.count;
    for (size_t i = 0; i < count; i++) {
        const Value *part = &values[field->made_of.items[i]->slot];
        if (!value_known(part))
            return value_at(part->kind, value_span(part));
        parts[i] = part->kind == VALUE_ROW
                       ? value_moved(row_key(part->as.table, part->len), value_span(part))
                       : *part;
    }
    Table *table = field->type->ref.table;
    Span place = place_of_parts(checker, parts, count, own);
    Value row =
        table->faulty ? value_at(VALUE_BAD, place) : resolve_parts(checker, table, parts, place);
    if (row.kind == VALUE_ROW && !table->key && checker->program->on_key)
        tell_of_key(checker->worker, checker->program, table->key_parts, parts,
                    row_key(table, row.len).as.items);
    return row;
}

void fill_made_fields(Checker *checker, const Record *record, Value *values, Span own) {
    Checker inner = *checker;
    EACH (each, record->fields) {
        const Field *field = inner.field = *each;
        inner.path = &(Path){checker->path, field->name, 0};
        if (field->made_of.count && !field->faulty)
            values[field->slot] = made_value(&inner, field, values, own);
    }
}

void tell_of_key(Worker *worker, const Program *program, Fields fields, const Value *written,
                 const Value *key) {
    for (size_t i = 0; program->on_key && i < fields.count; i++) {
        const Type *type = fields.items[i]->type;
        const Field *by = type->kind == TYPE_ROW ? type->ref.by : NULL;
        int64_t id = by && by->index ? index_find(by->index, &written[i]) : NOT_FOUND;
        Value named = id == NOT_FOUND ? key[i] : row_key(type->ref.table, (size_t)id);
        program->on_key(worker, &written[i], &named, program->on_key_context);
    }
}
