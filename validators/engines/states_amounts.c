/* The numbers and formulas of a table of states, and where each formula's arguments come from. */
#include "validators/base/suggest.h"
#include "validators/base/unicode.h"
#include "validators/engines/states_builder.h"
#include "validators/rules/eval.h"

static const char *const supplied_names[] = {
    [SUPPLY_STACKS] = "stacks",         [SUPPLY_ROUNDS] = "rounds",
    [SUPPLY_STRENGTH] = "strength",     [SUPPLY_HEALTH] = "health",
    [SUPPLY_MAX_HEALTH] = "max_health", [SUPPLY_ROLLED] = "rolled",
    [SUPPLY_MODIFIER] = "modifier",
};

#define STACKS_OF "stacks_of_"

/* "En flammes" is asked for as stacks_of_en_flammes. */
static Str stacks_name(Arena *arena, const Table *table, size_t row) {
    Value value = row_value(table, row);
    Str key = text_fold(arena, value_show(arena, &value));
    char *name = format(arena, STACKS_OF "%.*s", STR_ARG(key));
    for (char *c = name; *c; c++)
        if ((unsigned char)*c < 0x80 && !is_word_character(*c))
            *c = '_';
    return str_of(name);
}

static size_t state_asked_for(StatesBuilder *builder, const Param *param) {
    Worker *worker = builder->worker;
    const Table *table = builder->data->table;
    Str wanted = text_fold(builder->arena, param->name);
    Strs names = {0};
    size_t found = 0, matches = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        PUSH(builder->arena, names, stacks_name(builder->arena, table, row));
        if (str_equal(names.items[row], wanted))
            found = row, matches++;
    }
    if (matches == 1)
        return found;
    Finding *finding = report(worker, RULE_UNKNOWN_REF, param->span,
                              matches ? SAY(states_stacks_of_several, param->name, table->name)
                                      : SAY(states_stacks_of_none, param->name, table->name));
    Suggestion closest = closest_name(worker, wanted, names.items, names.count);
    if (!matches && closest.found)
        add_suggestion(worker, finding, closest.name);
    return 0;
}

static size_t input_named(StatesBuilder *builder, Str name, unsigned use) {
    States *states = builder->states;
    size_t index = 0;
    while (index < states->inputs.count && !str_equal(states->inputs.items[index].name, name))
        index++;
    if (index == states->inputs.count)
        PUSH(builder->arena, states->inputs, (StateInput){name, 0});
    states->inputs.items[index].uses |= use;
    return index;
}

static StateArgument argument_for(StatesBuilder *builder, const Param *param, unsigned supplies,
                                  unsigned use) {
    for (size_t supply = 0; supply < COUNT_OF(supplied_names); supply++)
        if (supplied_names[supply] && (supplies >> supply & 1) &&
            str_is(param->name, supplied_names[supply]))
            return (StateArgument){(Supply)supply, 0};
    if ((supplies & SUPPLIES(STACKS_OF)) && str_starts_with(param->name, STR(STACKS_OF)))
        return (StateArgument){SUPPLY_STACKS_OF, state_asked_for(builder, param)};
    return (StateArgument){SUPPLY_INPUT, input_named(builder, param->name, use)};
}

AmountRole amount_role(StatesBuilder *builder, const EngineData *data, size_t role,
                       unsigned supplies, unsigned use) {
    const Fn *fn = data->fns[role];
    const Field *column = role_column(data, role);
    if (!fn || !(column || role_is_formula(fn)))
        return (AmountRole){data, role, NULL};
    Params params = column ? column->type->formula.params : fn->params;
    StateArgument *arguments = NEW_ARRAY(builder->arena, StateArgument, params.count + 1);
    arguments[0].supply = SUPPLY_ROW;
    for (size_t i = column ? 0 : 1; i < params.count; i++) {
        const Param *param = &params.items[i];
        if (param->type->kind != TYPE_NUMBER || scale_of(param->type) != 0)
            report(builder->worker, RULE_BAD_ENGINE, param->span,
                   SAY(states_whole_numbers_only, data->engine->roles[role].name));
        arguments[i] = argument_for(builder, param, supplies, use);
    }
    return (AmountRole){data, role, arguments};
}

Amount amount_at(AmountRole role, size_t row) {
    const Value *value = role_value(role.data, row, role.role);
    if (value->kind == VALUE_FORMULA)
        return (Amount){.given = true,
                        .fn = value->as.formula,
                        .column = role_column(role.data, role.role),
                        .arguments = role.arguments};
    bool given = value->kind == VALUE_NUMBER || value->kind == VALUE_BOOL;
    return (Amount){.given = given, .number = given ? value->as.integer : 0};
}

Amount amount_of_text(StatesBuilder *builder, const char *text, Span span) {
    static const StateArgument arguments[] = {{SUPPLY_ROLLED, 0}, {SUPPLY_STACKS, 0}};
    Type *type = arena_copy(builder->arena, plain_type(TYPE_NUMBER), sizeof *type);
    type->bounds = (Bounds){.low = 0, .high = INT16_MAX};
    Params params = {0};
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        PUSH(builder->arena, params,
             (Param){str_of(supplied_names[arguments[i].supply]), span, type});
    Value value = value_of_text(str_of(text), span);
    const Fn *fn = program_expression(builder->worker, builder->program, &value, params);
    return (Amount){.given = fn != NULL, .fn = fn, .arguments = arguments};
}

bool amount_reads(const Amount *amount, Supply supply) {
    for (size_t i = 0; amount->fn && i < amount->fn->params.count; i++)
        if (amount->arguments[i].supply == supply)
            return true;
    return false;
}

void refuse_rolls(StatesBuilder *builder, const EngineData *data, size_t role) {
    const Field *column = role_column(data, role);
    const Fn *fn = data->fns[role];
    if (!fn || !(column ? column->type->formula.rolls : fn->body->rolls))
        return;
    report(builder->worker, RULE_BAD_ENGINE, fn->body->span,
           column && data->engine->kind == ENGINE_STATES
               ? SAY(states_fatal_after_rolls)
               : SAY(states_role_rolls, data->engine->roles[role].name));
}
