#include "validators/engines/states_builder.h"

static const Engine *const engines[ENGINE_COUNT] = {
    &states_engine,     &crit_rates_engine, &crit_effects_engine, &roll_table_engine,
    &type_chart_engine, &saved_ids_engine,  &state_step_engine,   &state_modifier_engine};

static const Engine *engine_named(Worker *worker, const Binding *binding) {
    Buf names = {0};
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        if (str_is(binding->name, engines[i]->name))
            return engines[i];
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        buf_printf(&names, "%s%s", i ? ", " : "", engines[i]->name);
    Finding *finding =
        report(worker, RULE_BAD_ENGINE, binding->span, SAY(engine_unknown, binding->name));
    add_help(worker, finding, SAY(engine_list, buf_str(&names)));
    buf_free(&names);
    return NULL;
}

static bool is_first_of_its_engine(Worker *worker, const Table *table, const Binding *binding) {
    for (const Binding *earlier = table->bindings.items; earlier != binding; earlier++) {
        if (!str_equal(earlier->name, binding->name))
            continue;
        Finding *finding = report(worker, RULE_BAD_ENGINE, binding->span,
                                  SAY(engine_bound_twice, table->name, binding->name));
        add_note(worker, finding, earlier->span, SAY(engine_first_bound));
        return false;
    }
    return true;
}

static bool has_room_for_rows(Worker *worker, const EngineData *data) {
    if (data->table->row_count <= data->engine->max_rows)
        return true;
    report(worker, RULE_LIMIT_EXCEEDED, data->binding->span,
           SAY(engine_too_many_rows, data->table->name, data->table->row_count, data->engine->name,
               data->engine->max_rows));
    return false;
}

bool has_blocking_since(const Worker *worker, size_t first) {
    for (size_t i = first; i < worker->findings.count; i++)
        if (worker->findings.items[i]->blocking)
            return true;
    return false;
}

static bool is_part_of_states(const Binding *binding) {
    return str_is(binding->name, state_step_engine.name) ||
           str_is(binding->name, state_modifier_engine.name);
}

static bool is_about_states(const Binding *binding) {
    return is_part_of_states(binding) || str_is(binding->name, states_engine.name);
}

/* Finds the engine and the roles, and works them out. False when that cannot be done. */
static bool read_binding(Worker *worker, const Program *program, EngineData *data) {
    data->engine = engine_named(worker, data->binding);
    if (!data->engine ||
        !(is_part_of_states(data->binding) ||
          is_first_of_its_engine(worker, data->table, data->binding)) ||
        !roles_bind(worker, data))
        return false;
    /* With rows lost, gaps would be reported that are not in the data. */
    return !data->table->broken && has_room_for_rows(worker, data) &&
           roles_evaluate(worker, program, data);
}

static void check_binding(Worker *worker, Program *program, const Table *table, Binding *binding) {
    EngineData *data = NEW(&worker->arena, EngineData);
    *data = (EngineData){.table = table, .binding = binding};
    if (!read_binding(worker, program, data))
        return;
    size_t findings = worker->findings.count;
    data->engine->check(worker, program, data);
    if (!has_blocking_since(worker, findings))
        binding->data = data;
}

/* The bindings of a table of states are sound together, or not at all. */
static void check_states(Worker *worker, Program *program, Table *table) {
    EngineData *all = NEW_ARRAY(&worker->arena, EngineData, table->bindings.count), *whole = NULL;
    const EngineData *earlier = NULL;
    EngineDatas parts = {0};
    bool sound = true;
    EACH (binding, table->bindings) {
        if (!is_about_states(binding))
            continue;
        EngineData *data = &all[binding - table->bindings.items];
        *data = (EngineData){.table = table, .binding = binding, .earlier = earlier};
        if (!is_bound_to_states(table))
            report(worker, RULE_BAD_ENGINE, binding->span, SAY(states_part_alone, binding->name));
        sound &= read_binding(worker, program, data);
        earlier = data->fns ? data : earlier;
        if (is_part_of_states(binding))
            PUSH(&worker->arena, parts, data);
        else
            whole = data;
    }
    EACH (binding, table->bindings)
        binding->data = NULL;
    if (!sound || !whole)
        return;
    size_t findings = worker->findings.count;
    states_build(worker, program, whole, parts);
    for (size_t i = 0; !has_blocking_since(worker, findings) && i < table->bindings.count; i++)
        if (all[i].binding)
            table->bindings.items[i].data = &all[i];
}

void engines_check_early(Worker *worker, Program *program) {
    /* Until its turn is over, a binding has empty data, by which a role that plays it is found. */
    EngineData *pending = NEW(&worker->arena, EngineData);
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            if (!(*table)->faulty && is_about_states(binding))
                binding->data = pending;
    EACH (table, program->tables)
        if (!(*table)->faulty && (*table)->bindings.count)
            check_states(worker, program, *table);
}

void engines_check(Worker *worker, Program *program) {
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            if (!(*table)->faulty && !is_about_states(binding))
                check_binding(worker, program, *table, binding);
}

Fns engine_formulas(Arena *arena, const Program *program) {
    Fns formulas = {0};
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            EACH (role, binding->roles)
                if (binding->data && role_is_formula(*role))
                    PUSH(arena, formulas, *role);
    return formulas;
}

const EngineData *engine_find(const Program *program, EngineKind kind) {
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            if (binding->data && binding->data->engine->kind == kind)
                return binding->data;
    return NULL;
}
