/* Works out each role on each row, and reads the results. */
#include <stdlib.h>

#include "validators/base/number.h"
#include "validators/checks/attribute.h"
#include "validators/engines/internal.h"
#include "validators/rules/eval.h"

Finding *report_row(Worker *worker, const EngineData *data, size_t row, Rule rule, Span span,
                    Message message) {
    Finding *finding = report(worker, rule, span, message);
    finding_set_row(worker, finding, data->table, row, NULL);
    return finding;
}

Finding *report_at_value(Worker *worker, const EngineData *data, size_t row, Rule rule, Span span,
                         Message message) {
    bool is_in_rules = span.source == data->binding->span.source;
    return is_in_rules ? report(worker, rule, span, message)
                       : report_row(worker, data, row, rule, span, message);
}

const Message *row_label(Worker *worker, const EngineData *data, size_t row) {
    if (!data->table->key && !data->table->key_parts.count)
        return KEEP(&worker->arena, engine_row_number, row);
    Value value = row_value(data->table, row);
    return message_verbatim(&worker->arena, value_show(&worker->arena, &value));
}

bool number_is_within(const Value *number, int64_t low, int64_t high) {
    int64_t unit = power_of_ten((int)number->len);
    int64_t whole = floor_divide(number->as.integer, unit);
    return whole >= low && (whole < high || (whole == high && number->as.integer % unit == 0));
}

static bool check_value(Worker *worker, const EngineData *data, size_t row, size_t index) {
    const Role *role = &data->engine->roles[index];
    const Value *value = role_value(data, row, index);
    Values items = role_items(data, row, index);
    bool lacks_value = value->kind == VALUE_ABSENT && role->required && !role->many;
    EACH (item, items)
        lacks_value |= role->many && item->kind == VALUE_ABSENT;
    if (lacks_value) {
        Finding *finding = report_row(
            worker, data, row, RULE_MISSING_FIELD, row_span(data->table, row),
            SAY(role_without_value, row_label(worker, data, row), data->engine->name, role->name));
        add_note(worker, finding, data->fns[index]->body->span, SAY(role_is_given_here));
        return false;
    }
    bool sound = true;
    EACH (item, items) {
        if (item->kind == VALUE_BAD || (item->flags & VALUE_FAULTY) ||
            (role->kind == ROLE_ROW && item->kind != VALUE_ROW)) {
            sound = false;
        } else if (role->kind != ROLE_ANY && item->kind == VALUE_NUMBER &&
                   !number_is_within(item, role->low, role->high)) {
            report_row(worker, data, row, RULE_OUT_OF_RANGE, value_span(item),
                       SAY(role_out_of_range,
                           number_text(&worker->arena, item->as.integer, (int)item->len), role->low,
                           role->high, data->engine->name, role->name));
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
        Finding *finding = report(worker, RULE_UNKNOWN_REF, span,
                                  SAY(role_no_such_row, table->name, value_text(value)));
        Suggestion closest = index_closest(table->key->index, worker, value_text(value));
        if (closest.found)
            add_suggestion(worker, finding, closest.name);
    }
    *value = id == NOT_FOUND ? value_at(VALUE_BAD, span)
                             : value_moved(row_value(table, (size_t)id), span);
}

/* A set simply lacks an absent item. In a list that lines up with another, it stays as a fault. */
static void drop_absent(Arena *arena, const Role *role, Value *value) {
    bool is_set = role->kind == ROLE_ROW || role->kind == ROLE_FLAG || role->kind == ROLE_ANY;
    if (value->kind != VALUE_LIST || !role->many || !is_set || role->required)
        return;
    Values present = {0};
    for (size_t i = 0; i < value->len; i++)
        if (value->as.items[i].kind != VALUE_ABSENT)
            PUSH(arena, present, value->as.items[i]);
    *value = value_of_items(VALUE_LIST, present.items, present.count, value_span(value));
}

/* Text or a member becomes its position among the role's words. */
static void find_word(Worker *worker, const EngineData *data, size_t row, const Role *role,
                      Value *value) {
    if (value->kind == VALUE_LIST && value->len) {
        value->as.items = arena_copy(&worker->arena, value->as.items, value->len * sizeof *value);
        for (size_t i = 0; i < value->len; i++)
            find_word(worker, data, row, role, &value->as.items[i]);
    }
    if (value->kind != VALUE_TEXT && value->kind != VALUE_ENUM)
        return;
    Span span = value_span(value);
    Str word = value_show(&worker->arena, value);
    Buf words = {0};
    *value = value_at(VALUE_BAD, span);
    for (int64_t i = 0; i <= role->high; i++) {
        buf_printf(&words, "%s%s", i ? ", " : "", role->words[i]);
        if (str_is(word, role->words[i]))
            *value = value_number(i, 0, span);
    }
    if (value->kind == VALUE_BAD)
        report_at_value(worker, data, row, RULE_UNKNOWN_VALUE, span,
                        SAY(role_unknown_word, role->name, buf_str(&words), QUOTED(word)));
    buf_free(&words);
}

static bool evaluate(Worker *worker, const Program *program, EngineData *data, size_t row,
                     size_t role) {
    Value *value = &data->values[row * data->engine->role_count + role];
    if (role_is_formula(data->fns[role])) {
        *value = value_at(VALUE_FORMULA, data->fns[role]->body->span);
        value->as.formula = data->fns[role];
        return true;
    }
    Eval eval = eval_begin(worker, program);
    eval.arena = &worker->arena;
    Value argument = row_value(data->table, row);
    *value = eval_call(&eval, data->fns[role], &argument);
    if (!value->source)
        *value = value_moved(*value, data->fns[role]->body->span);
    Finding *fault = eval_report(&eval);
    if (fault) {
        fault->blocking = true;
        finding_set_row(worker, fault, data->table, row, NULL);
    }
    drop_absent(&worker->arena, &data->engine->roles[role], value);
    if (data->engine->roles[role].kind == ROLE_ROW)
        find_rows(worker, data->table, value);
    if (data->engine->roles[role].kind == ROLE_WORD)
        find_word(worker, data, row, &data->engine->roles[role], value);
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
    return value_known(value) ? item_int(value) : otherwise;
}

int64_t item_int(const Value *item) {
    if (item->kind == VALUE_ENUM)
        return enum_value(item->as.enumeration, item->len);
    return item->kind == VALUE_ROW ? item->len : item->as.integer;
}

Values role_items(const EngineData *data, size_t row, size_t role) {
    Value *value = &data->values[row * data->engine->role_count + role];
    if (value->kind == VALUE_LIST)
        return (Values){.items = value->as.items, .count = value->len};
    return (Values){.items = value, .count = value->kind != VALUE_ABSENT};
}

uint32_t set_of(Values items) {
    uint32_t set = 0;
    EACH (item, items)
        set |= (uint32_t)1 << item_int(item);
    return set;
}

const Field *role_column(const EngineData *data, size_t role) {
    const Fn *fn = data->fns[role];
    return fn && fn->body->type->kind == TYPE_FORMULA ? fn->body->as.field : NULL;
}

const Enum *role_enum(const EngineData *data, size_t role) {
    const Type *type = data->fns[role] ? data->fns[role]->body->type : NULL;
    return type ? enum_of(item_of(type) ? item_of(type) : type) : NULL;
}

bool role_is_formula(const Fn *role) {
    return role->params.count > 1 || role->body->rolls;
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
    const char *shown = number_text(&worker->arena, number->as.integer, (int)number->len);
    if (divisor != 1)
        shown = format(&worker->arena, "%s/%s", shown, number_text(&worker->arena, divisor, 0));
    Finding *finding = report_row(worker, data, row, RULE_TOO_PRECISE, value_span(number),
                                  SAY(role_too_precise, shown, data->engine->name));
    add_help(worker, finding, SAY(role_ratio_help, UINT16_MAX));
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
