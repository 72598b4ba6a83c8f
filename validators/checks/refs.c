/* References between tables. */
#include "validators/base/number.h"
#include "validators/checks/checker.h"
#include "validators/read/cell.h"

static bool read_number_key(Worker *worker, Value raw, int scale, Value *key) {
    size_t first = worker->findings.count;
    if (raw.kind == VALUE_TEXT && (raw.flags & VALUE_CELL))
        cell_as_number(worker, &raw, (NumberWanted){scale, INT64_MIN, INT64_MAX});
    worker->findings.count = first;
    int64_t number;
    if (raw.kind != VALUE_NUMERAL || number_parse(value_text(&raw), scale, &number) != NUMBER_OK)
        return false;
    *key = value_number(number, scale, value_span(&raw));
    return true;
}

/* Where the members are given values, a file may write those. */
static bool read_member(Worker *worker, const Enum *enumeration, Value raw, Value *key) {
    int64_t member = raw.kind == VALUE_TEXT ? index_find(enumeration->index, &raw) : NOT_FOUND;
    Value number;
    if (member == NOT_FOUND && enumeration->by_value && read_number_key(worker, raw, 0, &number))
        member = index_find(enumeration->by_value, &number);
    if (member == NOT_FOUND)
        return false;
    *key = value_at(VALUE_ENUM, value_span(&raw));
    key->as.enumeration = enumeration;
    key->len = (uint32_t)member;
    return true;
}

bool read_key(Worker *worker, const Type *type, const Value *raw, Value *key) {
    if (type->kind == TYPE_NUMBER)
        return read_number_key(worker, *raw, scale_of(type), key);
    Value text = *raw;
    if (text.kind == VALUE_TEXT)
        compose(worker, &text);
    if (type->kind == TYPE_ENUM)
        return read_member(worker, type->enumeration, text, key);
    if (text.kind == VALUE_TEXT)
        *key = text;
    return text.kind == VALUE_TEXT;
}

static Suggestion nearest_key(Checker *checker, const Type *const *refs, size_t count,
                              const Value *key) {
    Suggestion best = {0};
    for (size_t i = 0; i < count && key->kind == VALUE_TEXT; i++) {
        Suggestion near = index_closest(refs[i]->ref.by->index, checker->worker, value_text(key));
        if (near.certain && best.certain)
            best.certain = str_equal(best.name, near.name);
        else if (near.found && (near.certain || !best.found))
            best = near;
    }
    return best;
}

void report_unknown_ref(Checker *checker, const Type *const *refs, size_t count, const Value *key) {
    Arena *arena = &checker->worker->said;
    const Message *tables = message_verbatim(arena, refs[0]->ref.table->name);
    for (size_t i = 1; i < count; i++)
        tables = KEEP(arena, this_or_that, tables, refs[i]->ref.table->name);
    const Field *by = refs[0]->ref.by;
    Finding *finding =
        fault(checker, RULE_UNKNOWN_REF, key,
              by->is_key ? SAY(no_such_key, quoted(arena, key), tables)
                         : SAY(no_row_has_value, tables, by->name, quoted(arena, key)));
    for (size_t i = 0; i < count; i++)
        if (checker->trying || (refs[i]->ref.by->is_key &&
                                note_deletion(checker->worker, finding, refs[i]->ref.table, key)))
            return;
    offer(checker->worker, finding, key, nearest_key(checker, refs, count, key));
    for (size_t i = 0; i < count && !finding->help; i++)
        finding->missed_in =
            refs[i]->ref.table->lost_keys ? refs[i]->ref.table : finding->missed_in;
}

Value row_at(const Table *table, size_t id, Span place) {
    Value row = value_at(VALUE_ROW, place);
    row.as.table = table;
    row.len = (uint32_t)id;
    return row;
}

void resolve_key(Checker *checker, const Type *type, Value *key) {
    Table *table = type->ref.table;
    int64_t id = table->faulty ? NOT_FOUND : index_find(type->ref.by->index, key);
    if (id != NOT_FOUND) {
        *key = row_at(table, (size_t)id, value_span(key));
        return;
    }
    if (table->absent) {
        table->wanted = true;
        return;
    }
    /* The row may be one of those that a broken file has cost. */
    if (!table->broken)
        report_unknown_ref(checker, &type, 1, key);
    *key = value_at(VALUE_BAD, value_span(key));
}

void check_ref(Checker *checker, const Type *type, Value *value) {
    if (!type->ref.by)
        check_ref_in_parts(checker, type, value);
    else if (read_key(checker->worker, key_type(type), value, value))
        resolve_key(checker, type, value);
    else
        check_scalar(checker, key_type(type), value); /* which says why it is no key */
}
