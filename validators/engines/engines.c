#include "validators/engines/internal.h"

static const Engine *const engines[ENGINE_COUNT] = {&states_engine,       &crit_rates_engine,
                                                    &crit_effects_engine, &roll_table_engine,
                                                    &type_chart_engine,   &saved_ids_engine};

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

static void check_binding(Worker *worker, Program *program, const Table *table, Binding *binding) {
    EngineData *data = NEW(&worker->arena, EngineData);
    *data =
        (EngineData){.engine = engine_named(worker, binding), .table = table, .binding = binding};
    if (!data->engine || !is_first_of_its_engine(worker, table, binding) ||
        !roles_bind(worker, data))
        return;
    /* With rows lost, gaps would be reported that are not in the data. */
    if (table->broken || !has_room_for_rows(worker, data) || !roles_evaluate(worker, program, data))
        return;
    size_t findings = worker->findings.count;
    if (data->engine->check)
        data->engine->check(worker, program, data);
    if (!has_blocking_since(worker, findings))
        binding->data = data;
}

void engines_check_early(Worker *worker, Program *program) {
    (void)worker, (void)program;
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

void engines_check(Worker *worker, Program *program) {
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            check_binding(worker, program, *table, binding);
}

const EngineData *engine_find(const Program *program, EngineKind kind) {
    EACH (table, program->tables)
        EACH (binding, (*table)->bindings)
            if (binding->data && binding->data->engine->kind == kind)
                return binding->data;
    return NULL;
}
