/* Reads the arguments of `play`. */
#include <stddef.h>

#include "compiler/odds/play_chain.h"

enum { MOST_ROUNDS = 1000000, MOST_HEALTH = 1000000000, SECOND = 1000 };

typedef struct Setting {
    const char *name;
    size_t offset;
    int64_t low, high;
    bool needs_list;
} Setting;

static const Setting settings[] = {
    {"stacks", offsetof(Question, stacks), -INT16_MAX, INT16_MAX, false},
    {"rounds", offsetof(Question, rounds), 0, MOST_ROUNDS, false},
    {"health", offsetof(Question, health), 0, MOST_HEALTH, false},
    {"max_health", offsetof(Question, max_health), 0, MOST_HEALTH, true},
    {"duration", offsetof(Question, duration), 0, INT32_MAX, true},
    {"strength", offsetof(Question, strength), -INT16_MAX, INT16_MAX, true},
    {"milliseconds", offsetof(Question, milliseconds), 1, INT32_MAX, true},
};

static void refuse_setting(Budget budget, const States *states, const Field *field) {
    Buf names = {0};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (states->capacity || !settings[i].needs_list)
            buf_printf(&names, "%s, ", settings[i].name);
    buf_puts(&names, "situation");
    EACH (input, states->inputs)
        buf_printf(&names, ", %.*s", STR_ARG(input->name));
    eval_fail(budget.eval, field->span, SAY(play_unknown_setting, field->name, buf_str(&names)));
    buf_free(&names);
}

static uint32_t situation_of(const Value *value) {
    uint32_t set = 0;
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->len; i++)
        set |= situation_of(&value->as.items[i]);
    return value->kind == VALUE_ENUM ? RULEC_FLAG(item_int(value)) : set;
}

static bool read_setting(Budget budget, Question *question, const Field *field,
                         const Value *value) {
    const States *states = question->states;
    bool is_known = str_is(field->name, "situation");
    if (is_known && enum_of(item_of(field->type) ? item_of(field->type) : field->type) !=
                        states->circumstances) {
        eval_fail(budget.eval, field->span,
                  SAY(play_other_circumstances, states->data->table->name));
        return false;
    }
    if (is_known)
        question->situation = situation_of(value);
    for (size_t i = 0; i < states->inputs.count; i++) {
        if (str_equal(states->inputs.items[i].name, field->name)) {
            question->inputs[i] = *value;
            is_known = true;
        }
    }
    for (const Setting *setting = settings; setting != settings + COUNT_OF(settings); setting++) {
        if (!str_is(field->name, setting->name) || (setting->needs_list && !states->capacity))
            continue;
        if (!value_known(value))
            return true;
        if (value->as.integer < setting->low || value->as.integer > setting->high) {
            eval_fail(budget.eval, field->span,
                      SAY(play_setting_out_of_range, field->name, setting->low, setting->high,
                          value->as.integer));
            return false;
        }
        memcpy((char *)question + setting->offset, &value->as.integer, sizeof(int64_t));
        return true;
    }
    if (!is_known)
        refuse_setting(budget, states, field);
    return is_known;
}

bool read_question(Budget budget, const Expr *play, const Value *values, Question *question) {
    const Type *type = play->args.items[0]->type;
    const Table *table = (item_of(type) ? item_of(type) : type)->ref.table;
    bool is_list = values[0].kind == VALUE_LIST;
    *question = (Question){.states = states_of(table),
                           .given = {.items = is_list ? values[0].as.items : (Value *)values,
                                     .count = is_list ? values[0].len : 1},
                           .stacks = 1,
                           .milliseconds = SECOND,
                           .rounds = NOT_GIVEN,
                           .health = NOT_GIVEN,
                           .max_health = NOT_GIVEN};
    if (!question->states) {
        if (!states_were_refused(table))
            eval_fail(budget.eval, play->span, SAY(play_not_ready, table->name));
        return false;
    }
    EACH (row, question->given)
        if (row->kind != VALUE_ROW)
            return false;
    question->inputs = NEW_ARRAY(budget.eval->arena, Value, question->states->inputs.count + 1);
    if (play->args.count > 1)
        EACH (field, play->args.items[1]->type->record->fields)
            if (!read_setting(budget, question, *field, &values[1].as.items[(*field)->slot]))
                return false;
    if (question->health == NOT_GIVEN)
        question->health = question->max_health;
    if (question->max_health == NOT_GIVEN)
        question->max_health = question->health;
    return true;
}
