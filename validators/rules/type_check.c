/* Types what a table's body says about its rows: checks, messages and engines' roles. */
#include "validators/base/messages/expressions.h"
#include "validators/rules/settle.h"

/* A record and those around it, out to the row. */
typedef struct Nest {
    Type *type;
    const struct Nest *outer;
} Nest;

static void add_param(Typer *typer, Str name, Type *type, const Record *record) {
    PUSH(typer->arena, typer->fn->params, (Param){name, typer->fn->span, type});
    bind_name(typer, name, type, record);
}

static void enter(Typer *typer, const Nest *nest) {
    if (!nest)
        return;
    enter(typer, nest->outer);
    Type *type = nest->type;
    if (type->kind == TYPE_ROW)
        add_param(typer, STR("this"), type, type->ref.table->record);
    else
        add_param(typer, STR(""), type, type->record);
}

static Expr *type_aside(Typer *typer, Expr *expr) {
    if (!expr)
        return NULL;
    expr = type_expr(typer, expr, NULL);
    finish_typing(typer, expr, WORDS(rolls_in_a_check));
    return expr;
}

static bool is_binder(const Expr *expr) {
    return expr->op == OP_LET || expr->op == OP_FOR;
}

static void type_condition(Typer *typer, Check *check) {
    Expr **condition = &check->fn.body;
    *condition = type_expr(typer, *condition, NULL);
    for (; is_binder(*condition) && (*condition)->args.items[0]->type;
         condition = &(*condition)->args.items[(*condition)->args.count - 1])
        rebind(typer, *condition);
    bool is_list = is_a(*condition, TYPE_LIST);
    *condition = convert(typer, *condition, plain_type(TYPE_BOOL));
    if (is_list)
        typer->worker->findings.items[typer->worker->findings.count - 1]->help =
            WORDS(make_one_truth);
    finish_typing(typer, check->fn.body, WORDS(rolls_in_a_check));
}

static void type_check(Worker *worker, Program *program, Check *check, const Nest *nest) {
    if (rule_named(check->fn.name) != RULE_COUNT)
        report(worker, RULE_DUPLICATE_NAME, check->fn.span,
               SAY(check_takes_built_in_name, check->fn.name));
    Typer typer = typer_begin(worker, program, &check->fn);
    enter(&typer, nest);
    type_condition(&typer, check);
    check->first_field = typer.first_field;
    check->at = type_aside(&typer, check->at);
    check->message = type_aside(&typer, check->message);
    check->help = type_aside(&typer, check->help);
    EACH (note, check->notes) {
        note->place = type_aside(&typer, note->place);
        note->message = type_aside(&typer, note->message);
    }
    check->fn.broken = typer.failed || rule_named(check->fn.name) != RULE_COUNT;
    check->fn.stage = STAGE_TYPED;
}

static const Speller *rule_speller(Arena *arena, Program *program) {
    if (program->rule_speller)
        return program->rule_speller;
    Strs names = {0};
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        PUSH(arena, names, str_of(rule_name(rule)));
    EACH (check, program->all_checks)
        PUSH(arena, names, (*check)->fn.name);
    return program->rule_speller = speller_new(arena, names.items, names.count);
}

static void check_rule_name(Worker *worker, Program *program, Str name, Span span) {
    if (map_get(&program->check_names, name) || rule_named(name) != RULE_COUNT)
        return;
    Finding *finding = report(worker, RULE_UNKNOWN_NAME, span, SAY(no_rule_of_name, name));
    Suggestion near = speller_closest(rule_speller(&worker->arena, program), worker, name);
    if (near.found)
        add_suggestion(worker, finding, near.name);
}

static void type_policies(Worker *worker, Program *program, const Policies *policies,
                          const Table *table) {
    EACH (policy, *policies) {
        check_rule_name(worker, program, policy->rule, policy->span);
        if (!policy->message)
            continue;
        Typer typer = typer_begin(worker, program, policy->message);
        add_param(&typer, table ? STR("this") : STR(""),
                  table ? table->row_type : plain_type(TYPE_BOOL), table ? table->record : NULL);
        add_param(&typer, STR("row"), plain_type(TYPE_TEXT), NULL);
        add_param(&typer, STR("field"), plain_type(TYPE_TEXT), NULL);
        add_param(&typer, STR("value"), plain_type(TYPE_TEXT), NULL);
        add_param(&typer, STR("cause"), plain_type(TYPE_TEXT), NULL);
        policy->message->body = type_aside(&typer, policy->message->body);
        policy->message->broken = typer.failed;
    }
}

static void type_role(Worker *worker, Program *program, const Table *table, Fn *role,
                      bool is_formula) {
    Params declared = role->params;
    role->params = (Params){0};
    Typer typer = typer_begin(worker, program, role);
    settle_params(&typer, &declared);
    add_param(&typer, STR("this"), table->row_type, table->record);
    EACH (param, declared) {
        PUSH(typer.arena, role->params, *param);
        bind_name(&typer, param->name, param->type, NULL);
    }
    role->body = type_expr(&typer, role->body, NULL);
    finish_typing(&typer, role->body, is_formula ? NULL : WORDS(rolls_in_a_role));
    role->broken = typer.failed;
    role->stage = STAGE_TYPED;
}

static void type_roles(Worker *worker, Program *program, const Table *table) {
    EACH (binding, table->bindings)
        for (size_t i = 0; i < binding->roles.count; i++)
            type_role(worker, program, table, binding->roles.items[i],
                      binding->is_formula.items[i]);
}

static void type_inside(Worker *worker, Program *program, Type *type, const Nest *outer,
                        const Table *table);

static void type_record(Worker *worker, Program *program, const Record *record, const Nest *nest,
                        const Table *table) {
    EACH (check, record->checks)
        type_check(worker, program, *check, nest);
    type_policies(worker, program, &record->policies, table);
    EACH (field, record->fields) {
        type_policies(worker, program, &(*field)->policies, table);
        type_inside(worker, program, (*field)->type, nest, table);
    }
}

/* The pairs of a map and the alternatives of an either-or bring no names in reach. */
static void type_inside(Worker *worker, Program *program, Type *type, const Nest *outer,
                        const Table *table) {
    Nest nest = {type, outer};
    if (type->kind == TYPE_LIST)
        type_inside(worker, program, type->list.item, outer, table);
    else if (type->kind == TYPE_MAP)
        type_record(worker, program, type->list.item->record, outer, table);
    else if (record_of(type))
        type_record(worker, program, type->record, type->kind == TYPE_RECORD ? &nest : outer,
                    table);
}

void type_program(Worker *worker, Program *program) {
    Fn nothing = {0};
    Typer typer = typer_begin(worker, program, &nothing);
    EACH (check, program->checks)
        PUSH(&worker->arena, program->all_checks, *check);
    settle_tables(&typer);
    EACH (check, program->all_checks)
        *map_slot(&worker->arena, &program->check_names, (*check)->fn.name) = *check;
    EACH (fn, program->consts)
        type_declared_fn(&typer, *fn, (*fn)->span);
    EACH (fn, program->fns)
        type_declared_fn(&typer, *fn, (*fn)->span);
    Map watched = {0};
    EACH (fn, program->watches) {
        void **first = map_slot(&worker->arena, &watched, (*fn)->name);
        if (*first)
            add_note(worker,
                     report(worker, RULE_DUPLICATE_NAME, (*fn)->span,
                            SAY(name_declared_twice, (*fn)->name)),
                     ((Fn *)*first)->span, SAY(first_written_here));
        *first = *fn;
        type_declared_fn(&typer, *fn, (*fn)->span);
    }
    EACH (each, program->tables) {
        const Table *table = *each;
        type_record(worker, program, table->record, &(Nest){table->row_type, NULL}, table);
        type_roles(worker, program, table);
        EACH (waiver, table->waivers)
            check_rule_name(worker, program, waiver->rule, waiver->rule_span);
    }
    EACH (check, program->checks)
        type_check(worker, program, *check, NULL);
    EACH (fn, program->expects)
        type_expect(worker, program, *fn);
    type_policies(worker, program, &program->policies, NULL);
}
