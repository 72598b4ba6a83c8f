/* References between tables. */
#include "validators/base/number.h"
#include "validators/checks/checker.h"
#include "validators/read/cell.h"

static bool read_number_key(Worker *worker, Value raw, Value *key) {
    size_t first = worker->findings.count;
    if (raw.kind == VALUE_TEXT && (raw.flags & VALUE_CELL))
        cell_as_number(worker, &raw, (NumberWanted){0, INT64_MIN, INT64_MAX});
    worker->findings.count = first;
    int64_t number;
    if (raw.kind != VALUE_NUMERAL || number_parse(value_text(&raw), 0, &number) != NUMBER_OK)
        return false;
    *key = value_number(number, 0, value_span(&raw));
    return true;
}

bool read_key(Worker *worker, const Type *type, const Value *raw, Value *key) {
    if (type->kind == TYPE_NUMBER)
        return read_number_key(worker, *raw, key);
    Value text = *raw;
    if (text.kind != VALUE_TEXT)
        return false;
    compose(worker, &text);
    int64_t member = type->kind == TYPE_ENUM ? index_find(type->enumeration->index, &text) : 0;
    if (member == NOT_FOUND)
        return false;
    *key = text;
    if (type->kind == TYPE_ENUM) {
        *key = value_at(VALUE_ENUM, value_span(&text));
        key->as.enumeration = type->enumeration;
        key->len = (uint32_t)member;
    }
    return true;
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
    Arena *arena = &checker->worker->arena;
    const char *tables = "";
    for (size_t i = 0; i < count; i++)
        tables =
            format(arena, "%s%s%.*s", tables, i ? " or " : "", STR_ARG(refs[i]->ref.table->name));
    const Field *by = refs[0]->ref.by;
    Finding *finding = by->is_key
                           ? fault(checker, RULE_UNKNOWN_REF, key, "there is no %s in %s",
                                   quoted(arena, key), tables)
                           : fault(checker, RULE_UNKNOWN_REF, key, "no row of %s has the %.*s %s",
                                   tables, STR_ARG(by->name), quoted(arena, key));
    if (!checker->trying)
        offer(checker->worker, finding, key, nearest_key(checker, refs, count, key));
    for (size_t i = 0; i < count && !finding->help; i++)
        finding->missed_in =
            refs[i]->ref.table->lost_keys ? refs[i]->ref.table : finding->missed_in;
}

void resolve_key(Checker *checker, const Type *type, Value *key) {
    Table *table = type->ref.table;
    int64_t id = index_find(type->ref.by->index, key);
    if (id != NOT_FOUND) {
        *key = value_at(VALUE_ROW, value_span(key));
        key->as.table = table;
        key->len = (uint32_t)id;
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
    if (read_key(checker->worker, key_type(type), value, value))
        resolve_key(checker, type, value);
    else
        check_scalar(checker, key_type(type), value); /* which says why it is no key */
}
