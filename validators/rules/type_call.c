/* Types calls of a `fn` and of a formula cell, and finds the built-in function that others name. */
#include "validators/base/messages/expressions.h"
#include "validators/base/number.h"
#include "validators/rules/typer.h"

static Finding *wrong_count(Typer *typer, Expr *expr, size_t given, size_t least, size_t most) {
    if (given >= least && (given <= most || most == MANY))
        return NULL;
    return mismatch(typer, expr,
                    most > least ? SAY(takes_at_least, expr->name, least, given)
                                 : SAY(takes_arguments, expr->name, least, given));
}

/* An expect or a query may well be trying what happens beyond the range. */
static void warn_if_clamped(Typer *typer, const Expr *arg, Str name, Span declared,
                            const Type *type) {
    if (arg->op == OP_RECORD && is_a(arg, TYPE_RECORD))
        EACH (field, type->record->fields)
            warn_if_clamped(typer, arg->args.items[(*field)->slot], (*field)->name, (*field)->span,
                            (*field)->type);
    if (arg->op != OP_LITERAL || !is_a(arg, TYPE_NUMBER) || arg->as.value.kind != VALUE_NUMBER ||
        typer->is_trial)
        return;
    int64_t given = arg->as.value.as.integer,
            taken = MAX(type->bounds.low, MIN(given, type->bounds.high));
    if (taken == given)
        return;
    Finding *finding = report(typer->worker, RULE_CLAMPED_ARGUMENT, arg->span,
                              SAY(argument_clamped, name,
                                  bounds_in_words(typer->arena, type->bounds, scale_of(type)),
                                  number_text(typer->arena, taken, scale_of(type))));
    add_note(typer->worker, finding, declared, SAY(parameter_declared));
}

static Expr *type_arguments(Typer *typer, Expr *expr, size_t first, const Params *params,
                            Span declared) {
    Finding *finding =
        wrong_count(typer, expr, expr->args.count - first, params->count, params->count);
    if (finding) {
        add_note(typer->worker, finding, declared, SAY(parameter_declared));
        return expr;
    }
    for (size_t i = 0; i < params->count; i++) {
        Expr **arg = &expr->args.items[first + i];
        const Param *param = &params->items[i];
        *arg = type_as(typer, *arg, param->type);
        warn_if_clamped(typer, *arg, param->name, param->span, param->type);
    }
    return any_poisoned(expr) ? poisoned(typer, expr) : expr;
}

static Expr *type_cell_call(Typer *typer, Expr *expr) {
    Expr *cell = expr->args.items[0] = type_expr(typer, expr->args.items[0], NULL);
    if (!is_a(cell, TYPE_FORMULA)) {
        wrong_type(typer, cell, WORDS(wanted_callable));
        return poisoned(typer, expr);
    }
    expr->op = OP_CALL_CELL;
    expr->name = cell->name;
    expr->type = plain_type(TYPE_NUMBER);
    return type_arguments(typer, expr, 1, &cell->type->formula.params, cell->type->span);
}

static Expr *unknown_function(Typer *typer, Expr *expr) {
    Arena *scratch = &typer->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Strs names = {0};
    for (const OpInfo *info = op_table; info < op_table + op_count; info++)
        if (info->notation == WRITTEN_AS_CALL)
            PUSH(scratch, names, str_of(info->spelling));
    refuse_undeclared(typer, expr, SAY(no_such_function, expr->name), names, true);
    arena_rewind(scratch, mark);
    return poisoned(typer, expr);
}

/* A game's own fn comes first, so that a built-in added later breaks no rules file. */
Expr *type_call(Typer *typer, Expr *expr) {
    const Expr *callee = expr->args.items[0];
    const Declaration *declared = map_get(&typer->program->names, callee->name);
    Fn *fn = declared && declared->fn && !declared->fn->is_const ? declared->fn : NULL;
    const OpInfo *builtin = op_called(callee->name);
    const Type *in_reach = type_in_reach(typer, callee->name);
    if (callee->op != OP_NAME ||
        (in_reach && (in_reach->kind == TYPE_FORMULA || (!fn && !builtin))))
        return type_cell_call(typer, expr);
    expr->name = callee->name;
    expr->name_span = callee->name_span;
    memmove(expr->args.items, expr->args.items + 1, --expr->args.count * sizeof(Expr *));
    if (fn) {
        if (!type_declared_fn(typer, fn, expr->name_span))
            return poisoned(typer, expr);
        expr->op = OP_CALL;
        expr->as.fn = fn;
        expr->type = fn->body->type;
        return type_arguments(typer, expr, 0, &fn->params, fn->span);
    }
    if (!builtin)
        return unknown_function(typer, expr);
    Finding *finding = wrong_count(typer, expr, expr->args.count, builtin->least, builtin->most);
    if (finding && builtin->op == OP_ROLL_DICE)
        finding->help = WORDS(help_roll_forms);
    if (finding)
        return expr;
    expr->op = builtin->op;
    return type_by_rule(typer, expr, NULL);
}
