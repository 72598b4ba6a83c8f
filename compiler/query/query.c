#include "compiler/query/query.h"

#include "compiler/odds/odds.h"
#include "compiler/odds/value_set.h"
#include "validators/base/messages/odds.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"

static Value typed_text(Worker *worker, const char *origin, Str text) {
    const Source *source = sources_add_text(&worker->run->sources, origin, text);
    return value_of_text(source->text, (Span){source->id, 0, (uint32_t)text.len});
}

static bool too_many(Query *query, Span span, double answers) {
    if (answers > LIMIT_ANSWERS)
        report(
            query->worker, RULE_LIMIT_EXCEEDED, span,
            SAY(too_many_answers, format(&query->worker->arena, "%.0f", answers), LIMIT_ANSWERS));
    return answers > LIMIT_ANSWERS;
}

static bool read_range(Str text, int64_t *low, int64_t *high) {
    ptrdiff_t dots = str_find(text, STR(".."));
    return dots > 0 &&
           number_parse(str_trim(str_slice(text, 0, (size_t)dots)), 0, low) == NUMBER_OK &&
           number_parse(str_trim(str_slice(text, (size_t)dots + 2, text.len)), 0, high) ==
               NUMBER_OK;
}

static bool looks_like_range(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if (!strchr("0123456789.- ", text.ptr[i]))
            return false;
    return str_find(text, STR("..")) >= 0;
}

static Type *sweep_range(Query *query, const Value *text, Values *values) {
    Arena *arena = &query->worker->arena;
    Span span = value_span(text);
    int64_t low = 0, high = 0;
    if (!read_range(value_text(text), &low, &high)) {
        report(query->worker, RULE_TYPE_MISMATCH, span, SAY(sweep_range_ends))->help =
            WORDS(help_sweep_list);
        return NULL;
    }
    if (low > high) {
        report(query->worker, RULE_TYPE_MISMATCH, span, SAY(sweep_range_empty));
        return NULL;
    }
    uint64_t last = (uint64_t)high - (uint64_t)low;
    if (too_many(query, span, (double)last + 1))
        return NULL;
    for (uint64_t i = 0; i <= last; i++)
        PUSH(arena, *values, value_number(low + (int64_t)i, 0, (Span){0}));
    return plain_type(TYPE_NUMBER);
}

static Type *sweep_enum(Arena *arena, Enum *enumeration, Values *values) {
    for (uint32_t i = 0; i < enumeration->members.count; i++)
        PUSH(arena, *values, (Value){.kind = VALUE_ENUM, .len = i, .as.enumeration = enumeration});
    Type type = {.kind = TYPE_ENUM, .name = enumeration->name, .enumeration = enumeration};
    return arena_copy(arena, &type, sizeof type);
}

/* Each distinct item of a list. Numbers ascend; the rest keep their order. */
static Type *sweep_list(Query *query, const Value *text, Values *values) {
    Worker *worker = query->worker;
    const Fn *fn = program_expression(worker, query->program, text, (Params){0});
    if (!fn)
        return NULL;
    if (fn->body->type->kind != TYPE_LIST || fn->body->rolls) {
        Message fault = fn->body->rolls
                            ? SAY(sweep_over_roll)
                            : SAY(sweep_over_value, type_in_words(&worker->arena, fn->body->type));
        report(worker, RULE_TYPE_MISMATCH, value_span(text), fault)->help = WORDS(help_sweep_forms);
        return NULL;
    }
    Eval eval = eval_begin(worker, query->program);
    Value list = eval_call(&eval, fn, NULL);
    if (eval_report(&eval))
        return NULL;
    ValueSet seen = {0};
    for (size_t i = 0; value_known(&list) && i < list.len; i++)
        if (value_known(&list.as.items[i]) &&
            value_set_add(&seen, &eval, &list.as.items[i]) == values->count)
            PUSH(&worker->arena, *values, list.as.items[i]);
    value_set_free(&seen);
    if (values->count && values->items[0].kind == VALUE_NUMBER)
        values_sort(values->items, values->count);
    return item_of(fn->body->type);
}

bool query_add_sweep(Query *query, Str name, Str values) {
    Arena *arena = &query->worker->arena;
    Value whole = typed_text(query->worker, "--over",
                             str_of(format(arena, "%.*s=%.*s", STR_ARG(name), STR_ARG(values))));
    Value text = text_slice(arena, &whole, name.len + 1, whole.len);
    const Declaration *declared = map_get(&query->program->names, values);
    Sweep sweep = {.name = name};
    Param param = {.name = name, .span = {whole.source, 0, (uint32_t)name.len}};
    if (looks_like_range(values))
        param.type = sweep_range(query, &text, &sweep.values);
    else if (declared && declared->enumeration)
        param.type = sweep_enum(arena, declared->enumeration, &sweep.values);
    else
        param.type = sweep_list(query, &text, &sweep.values);
    double cases = (double)sweep.values.count;
    EACH (earlier, query->sweeps)
        cases *= (double)earlier->values.count;
    if (!param.type || too_many(query, value_span(&text), cases))
        return false;
    if (!sweep.values.count) {
        report(query->worker, RULE_EVALUATION_FAILED, value_span(&text), SAY(sweep_empty));
        return false;
    }
    PUSH(arena, query->sweeps, sweep);
    PUSH(arena, query->params, param);
    return true;
}

bool query_add_expression(Query *query, Str text) {
    Value value = typed_text(query->worker, "expression", text);
    Fn *fn = program_expression(query->worker, query->program, &value, query->params);
    if (!fn)
        return false;
    PUSH(&query->worker->arena, query->expressions, fn);
    PUSH(&query->worker->arena, query->texts, str_trim(text));
    return true;
}

bool query_is_blank(const Query *query, size_t at_case) {
    for (size_t i = 0; i < query->expressions.count; i++)
        if (!distribution_is(query_result(query, at_case, i)->distribution, VALUE_ABSENT))
            return false;
    return true;
}

const Value *query_swept(const Query *query, size_t at_case, size_t sweep) {
    for (size_t later = sweep + 1; later < query->sweeps.count; later++)
        at_case /= query->sweeps.items[later].values.count;
    const Values *values = &query->sweeps.items[sweep].values;
    return &values->items[at_case % values->count];
}

const char *query_case_text(const Query *query, size_t at_case, size_t first) {
    Arena *arena = &query->worker->arena;
    Buf text = {0};
    for (size_t i = first; i < query->sweeps.count; i++)
        buf_printf(&text, "%s%.*s = %s", i > first ? ", " : "",
                   STR_ARG(query->sweeps.items[i].name),
                   text_brief(arena, value_show(arena, query_swept(query, at_case, i))));
    return buf_finish(&text, arena).ptr;
}

static Answer summarised(Arena *arena, Distribution *distribution, const Type *type) {
    Answer answer = {.distribution = distribution, .type = type};
    if (distribution_is_numeric(distribution)) {
        mpq_t figure;
        mpq_init(figure);
        distribution_mean(figure, distribution);
        answer.mean = exact_value(arena, figure, (Span){0});
        distribution_deviation(figure, distribution);
        answer.deviation = exact_value(arena, figure, (Span){0});
        mpq_clear(figure);
    }
    return answer;
}

static Distribution *answer_one(Query *query, size_t at_case, const Fn *fn) {
    Worker *worker = query->worker;
    Eval eval = eval_begin(worker, query->program);
    ArenaMark mark = arena_mark(eval.arena);
    Value *frame = NEW_ARRAY(eval.arena, Value, fn->slot_count);
    for (size_t i = 0; i < query->sweeps.count; i++)
        frame[i] = *query_swept(query, at_case, i);
    Distribution *distribution = odds_of(&eval, fn->body, frame);
    if (!distribution) {
        eval_fail(&eval, fn->body->span, SAY(odds_on_faulty_value));
        Finding *finding = eval_report(&eval);
        if (finding->span.source != fn->body->span.source)
            add_note(worker, finding, fn->body->span, SAY(while_answering));
        if (query->sweeps.count)
            add_note(worker, finding, (Span){0},
                     SAY(with_swept_values, query_case_text(query, at_case, 0)));
    } else if (distribution_is(distribution, VALUE_NUMBER) ||
               distribution_is(distribution, VALUE_BOOL)) {
        arena_rewind(eval.arena, mark); /* other values may point into it */
    }
    return distribution;
}

bool query_answer(Query *query) {
    Worker *worker = query->worker;
    query->case_count = 1;
    EACH (sweep, query->sweeps)
        query->case_count *= sweep->values.count;
    size_t count = query->case_count * query->expressions.count, bytes = 0;
    if (too_many(query, query->expressions.items[0]->body->span, (double)count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Fn *fn = query->expressions.items[i % query->expressions.count];
        Distribution *distribution = answer_one(query, i / query->expressions.count, fn);
        if (!distribution)
            return false;
        PUSH(&worker->arena, query->answers,
             summarised(&worker->arena, distribution, fn->body->type));
        if ((bytes += distribution_bytes(distribution)) >> 20 >= LIMIT_ANSWERS_MIB) {
            report(worker, RULE_LIMIT_EXCEEDED, fn->body->span,
                   SAY(answers_too_large, i + 1, count, LIMIT_ANSWERS_MIB));
            return false;
        }
    }
    return true;
}

void query_free(Query *query) {
    EACH (answer, query->answers)
        distribution_release(answer->distribution);
    query->answers.count = 0;
}
