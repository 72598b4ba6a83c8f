/* Answers as JSON: every outcome, with its probability as a fraction in lowest terms. */
#include "compiler/query/query.h"
#include "validators/base/number.h"
#include "validators/report/json_out.h"

/* JSON has no number for a fraction, so one that is not whole is a string, like a probability. */
static cJSON *json_value(Arena *arena, const Type *type, const Value *value) {
    switch ((ValueKind)value->kind) {
    case VALUE_ABSENT: return cJSON_CreateNull();
    case VALUE_BOOL: return json_integer(value->as.integer);
    case VALUE_NUMBER:
        return cJSON_CreateRaw(number_text(arena, value->as.integer, (int)value->len));
    case VALUE_EXACT: {
        const char *text = fraction_text(arena, value->as.exact->fraction);
        return strchr(text, '/') ? cJSON_CreateString(text) : cJSON_CreateRaw(text);
    }
    case VALUE_LIST: {
        cJSON *items = json_array();
        const Type *item = type ? item_of(type) : NULL;
        for (size_t i = 0; i < value->len; i++)
            cJSON_AddItemToArray(items, json_value(arena, item, &value->as.items[i]));
        return items;
    }
    case VALUE_RECORD: {
        if (!type || !shows_fields(type, value))
            break;
        cJSON *fields = json_object();
        EACH (field, type->record->fields)
            cJSON_AddItemToObject(
                fields, str_copy(arena, (*field)->name),
                json_value(arena, (*field)->type, &value->as.items[(*field)->slot]));
        return fields;
    }
    case VALUE_BAD:
    case VALUE_TEXT:
    case VALUE_NUMERAL:
    case VALUE_OBJECT:
    case VALUE_DICE:
    case VALUE_ENUM:
    case VALUE_ROW:
    case VALUE_FORMULA:
    case VALUE_PATTERN: break;
    }
    return json_text(value_show(arena, value));
}

static void add_answer(Arena *arena, cJSON *object, const Answer *answer) {
    const Distribution *distribution = answer->distribution;
    const Outcome *first = distribution->outcomes, *end = first + distribution->count;
    if (value_known(&answer->mean)) {
        json_set_text(object, "mean", fraction_text(arena, answer->mean.as.exact->fraction));
        cJSON_AddItemToObjectCS(object, "min", json_value(arena, NULL, &first->value));
        cJSON_AddItemToObjectCS(object, "max", json_value(arena, NULL, &end[-1].value));
    }
    cJSON *outcomes = cJSON_AddArrayToObject(object, "outcomes");
    mpq_t p;
    mpq_init(p);
    for (const Outcome *outcome = first; outcome < end; outcome++) {
        ArenaMark mark = arena_mark(arena);
        cJSON *item = json_append_object(outcomes);
        cJSON_AddItemToObjectCS(item, "value", json_value(arena, answer->type, &outcome->value));
        distribution_chance(p, distribution, outcome->weight);
        cJSON_AddItemToObjectCS(item, "p", cJSON_CreateString(fraction_text(arena, p)));
        arena_rewind(arena, mark);
    }
    mpq_clear(p);
}

static void add_results(cJSON *results, const Query *query) {
    Arena *arena = &query->worker->arena;
    for (size_t at = 0; at < query->case_count; at++) {
        for (size_t i = 0; i < query->expressions.count; i++) {
            cJSON *result = json_append_object(results);
            cJSON_AddItemToObjectCS(result, "expression", json_text(query->texts.items[i]));
            cJSON *over = cJSON_AddObjectToObject(result, "over");
            for (size_t j = 0; j < query->sweeps.count; j++)
                cJSON_AddItemToObject(
                    over, str_copy(arena, query->sweeps.items[j].name),
                    json_value(arena, query->params.items[j].type, query_swept(query, at, j)));
            add_answer(arena, result, query_result(query, at, i));
        }
    }
}

void print_json(Buf *out, const Query *query) {
    cJSON *root = json_object();
    if (query->sweeps.count || query->expressions.count > 1) {
        json_set_count(root, "version", 1);
        add_results(cJSON_AddArrayToObject(root, "results"), query);
    } else {
        add_answer(&query->worker->arena, root, query->answers.items);
    }
    json_print_line(out, root);
    buf_putc(out, '\n');
}
