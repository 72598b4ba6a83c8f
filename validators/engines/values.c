/* Works out each role on each row, and reads the results. */
#include <inttypes.h>
#include <stdlib.h>

#include "validators/base/number.h"
#include "validators/engines/internal.h"
#include "validators/rules/eval.h"
#include "validators/validate.h"

Finding *report_row(Worker *worker, const EngineData *data, size_t row, Rule rule, Span span,
                    const char *message, ...) {
    va_list args;
    va_start(args, message);
    Finding *finding =
        report_printf(worker, rule, span, "%s", format_list(&worker->arena, message, args));
    va_end(args);
    finding_set_row(worker, finding, data->table, row, NULL);
    return finding;
}

const char *row_label(Worker *worker, const EngineData *data, size_t row) {
    if (!data->table->key)
        return format(&worker->arena, "row %zu", row);
    Value value = row_value(data->table, row);
    return str_copy(&worker->arena, value_show(&worker->arena, &value));
}

bool number_is_within(const Value *number, int64_t low, int64_t high) {
    int64_t unit = power_of_ten((int)number->len);
    int64_t whole = floor_divide(number->as.integer, unit);
    return whole >= low && (whole < high || (whole == high && number->as.integer % unit == 0));
}

static bool check_value(Worker *worker, const EngineData *data, size_t row, size_t index) {
    const Role *role = &data->engine->roles[index];
    const Value *value = role_value(data, row, index);
    if (value->kind == VALUE_ABSENT && role->required && !role->many) {
        Finding *finding =
            report_row(worker, data, row, RULE_MISSING_FIELD, row_span(data->table, row),
                       "%s gives the engine %s no value for %s", row_label(worker, data, row),
                       data->engine->name, role->name);
        add_note_printf(worker, finding, data->fns[index]->body->span, "the role is given here");
        return false;
    }
    Values items = role_items(data, row, index);
    bool sound = true;
    EACH (item, items) {
        if (!value_known(item) || (item->flags & VALUE_FAULTY) ||
            (role->kind == ROLE_ROW && item->kind != VALUE_ROW)) {
            sound = false;
        } else if (role->kind != ROLE_ANY && item->kind == VALUE_NUMBER &&
                   !number_is_within(item, role->low, role->high)) {
            report_row(worker, data, row, RULE_OUT_OF_RANGE, value_span(item),
                       "%s is outside %" PRId64 "..%" PRId64 ", which the engine %s takes for %s",
                       number_text(&worker->arena, item->as.integer, (int)item->len), role->low,
                       role->high, data->engine->name, role->name);
            sound = false;
        }
    }
    return sound;
}

/* Beside a row, text stands for its key. */
static void find_rows(Worker *worker, const Table *table, Value *value) {
    if (value->kind == VALUE_LIST && value->len) {
        value->as.items = arena_copy(&worker->arena, value->as.items, value->len * sizeof *value);
        for (size_t i = 0; i < value->len; i++)
            find_rows(worker, table, &value->as.items[i]);
    }
    if (value->kind != VALUE_TEXT)
        return;
    Span span = value_span(value);
    int64_t id = table->lost_keys ? NOT_FOUND : index_find(table->key->index, value);
    if (id == NOT_FOUND && !table->lost_keys) {
        /* Not about a row, so that a slip in the rules file is reported once. */
        Finding *finding = report_printf(worker, RULE_UNKNOWN_REF, span, "%.*s has no row \"%.*s\"",
                                         STR_ARG(table->name), STR_ARG(value_text(value)));
        Suggestion closest = index_closest(table->key->index, worker, value_text(value));
        if (closest.found)
            add_suggestion(worker, finding, closest.name);
    }
    *value = id == NOT_FOUND ? value_at(VALUE_BAD, span)
                             : value_moved(row_value(table, (size_t)id), span);
}

static bool evaluate(Worker *worker, const Program *program, EngineData *data, size_t row,
                     size_t role) {
    Eval eval = eval_begin(worker, program);
    eval.arena = &worker->arena;
    Value argument = row_value(data->table, row);
    data->values[row * data->engine->role_count + role] =
        eval_call(&eval, data->fns[role], &argument);
    Finding *fault = eval_report(&eval);
    if (fault) {
        fault->blocking = true;
        finding_set_row(worker, fault, data->table, row, NULL);
    }
    if (data->engine->roles[role].kind == ROLE_ROW)
        find_rows(worker, data->table, &data->values[row * data->engine->role_count + role]);
    return check_value(worker, data, row, role);
}

bool roles_evaluate(Worker *worker, const Program *program, EngineData *data) {
    size_t role_count = data->engine->role_count;
    bool sound = true;
    data->values = NEW_ARRAY(&worker->arena, Value, data->table->row_count * role_count);
    for (size_t row = 0; row < data->table->row_count; row++)
        for (size_t role = 0; role < role_count; role++)
            if (data->fns[role])
                sound &= evaluate(worker, program, data, row, role);
    return sound;
}

const Value *role_value(const EngineData *data, size_t row, size_t role) {
    return &data->values[row * data->engine->role_count + role];
}

int64_t role_int(const EngineData *data, size_t row, size_t role, int64_t otherwise) {
    const Value *value = role_value(data, row, role);
    if (value->kind == VALUE_ENUM || value->kind == VALUE_ROW)
        return value->len;
    return value_known(value) ? value->as.integer : otherwise;
}

Values role_items(const EngineData *data, size_t row, size_t role) {
    Value *value = &data->values[row * data->engine->role_count + role];
    if (value->kind == VALUE_LIST)
        return (Values){.items = value->as.items, .count = value->len};
    return (Values){.items = value, .count = value->kind != VALUE_ABSENT};
}

uint32_t role_set(const EngineData *data, size_t row, size_t role) {
    Values items = role_items(data, row, role);
    uint32_t set = 0;
    EACH (item, items)
        set |= (uint32_t)1 << item->len;
    return set;
}

const Field *role_column(const EngineData *data, size_t role) {
    return data->fns[role] ? data->fns[role]->body->as.field : NULL;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

rulec_ratio ratio_of(const Value *number, int64_t divisor) {
    if (number->kind != VALUE_NUMBER)
        return (rulec_ratio){0, 0};
    /* One factor of the denominator at a time, since their product may not fit. */
    int64_t numerator = number->as.integer, denominator = 1;
    const int64_t factors[] = {power_of_ten((int)number->len), divisor};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        int64_t common = common_divisor(numerator, factors[i]);
        numerator /= common;
        denominator *= MIN(factors[i] / common, UINT16_MAX + 1);
    }
    if (numerator > UINT16_MAX || denominator > UINT16_MAX)
        return (rulec_ratio){0, 0};
    return (rulec_ratio){(uint16_t)numerator, (uint16_t)denominator};
}

bool check_ratio(Worker *worker, const EngineData *data, size_t row, const Value *number,
                 int64_t divisor) {
    if (number->kind == VALUE_ABSENT || ratio_of(number, divisor).denominator)
        return true;
    Finding *finding = report_row(worker, data, row, RULE_TOO_PRECISE, value_span(number),
                                  "%s has too many digits for the engine %s",
                                  number_text(&worker->arena, number->as.integer, (int)number->len),
                                  data->engine->name);
    add_help_printf(worker, finding,
                    "the runtime keeps it as a fraction whose terms are at most %d", UINT16_MAX);
    return false;
}

typedef struct Ranked {
    int64_t rank;
    uint32_t id;
} Ranked;

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void order_by(Worker *worker, EngineData *data, size_t role) {
    size_t count = data->table->row_count;
    Ranked *ranked = NEW_ARRAY(&worker->arena, Ranked, count + 1);
    data->order = NEW_ARRAY(&worker->arena, uint32_t, count);
    for (uint32_t id = 0; id < count; id++)
        ranked[id] = (Ranked){role_int(data, id, role, 0), id};
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < count; i++)
        data->order[i] = ranked[i].id;
}
