/* Types whole functions: declared ones, expects, cells and expressions given on their own. */
#include "validators/base/limits.h"

#include "validators/base/messages/declarations.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/eval.h"
#include "validators/rules/join.h"
#include "validators/rules/parser.h"
#include "validators/rules/typer.h"

Typer typer_begin(Worker *worker, Program *program, Fn *fn) {
    Typer typer = {.worker = worker, .arena = &worker->arena, .program = program, .fn = fn};
    EACH (param, fn->params)
        bind_name(&typer, param->name, param->type, NULL);
    return typer;
}

static void inherit(Expr *expr, const Expr *part) {
    expr->plays |= part->plays;
    expr->rolls |= part->rolls;
    expr->uses_data |= part->uses_data;
    expr->runs_cells |= part->runs_cells;
    expr->depth = MAX(expr->depth, part->depth + 1);
}

/* Returns the lowest slot that the expression uses and does not bind, or SIZE_MAX. */
static size_t summarise(Fn *owner, Expr *expr) {
    size_t lowest = expr->op == OP_LOCAL ? expr->as.slot : SIZE_MAX;
    expr->depth = 0;
    expr->rolls = op_has(expr->op, TRAIT_ROLLS) ||
                  (expr->op == OP_CALL_CELL && expr->args.items[0]->type->formula.rolls);
    expr->uses_data = op_has(expr->op, TRAIT_READS_DATA);
    expr->runs_cells = expr->op == OP_CALL_CELL;
    expr->plays = expr->op == OP_PLAY;
    EACH (arg, expr->args) {
        size_t used = summarise(owner, *arg);
        lowest = MIN(lowest, used);
        inherit(expr, *arg);
    }
    if (expr->op == OP_CALL || expr->op == OP_CONST) {
        inherit(expr, expr->as.fn->body);
        owner->call_depth = MAX(owner->call_depth, expr->as.fn->call_depth + 1);
    }
    if (expr->op == OP_MEAN || expr->op == OP_CHANCE)
        expr->rolls = expr->plays = false;
    /* Slots are numbered as they are bound, so any that is lower comes from outside. */
    if (op_has(expr->op, TRAIT_BINDS) && lowest >= expr->as.slot)
        lowest = SIZE_MAX;
    expr->closed = lowest == SIZE_MAX && !expr->rolls;
    return lowest;
}

static const Expr *first_roll(const Expr *expr) {
    EACH (arg, expr->args)
        if ((*arg)->rolls)
            return first_roll(*arg);
    return expr;
}

/* Rounding early gives a result that looks right and is not, as in d * (1 + p / 3.0). */
static void refuse_lost_digits(Typer *typer, Expr *expr, Op outer) {
    if (expr->rounds_decimal && is_a(expr, TYPE_NUMBER) && outer != OP_FLOOR)
        mismatch(typer, expr, SAY(division_loses_digits))->help = WORDS(help_divide_last);
    EACH (arg, expr->args)
        refuse_lost_digits(typer, *arg, expr->op);
}

/* C goes through the items twice, to add up the weights and then to count through them. */
static void refuse_rolled_weights(Typer *typer, const Expr *expr) {
    for (size_t i = 0; i < expr->args.count && !typer->failed; i++) {
        Expr *arg = expr->args.items[i];
        if (expr->op == OP_PICK && i > 0 && arg->rolls)
            mismatch(typer, (Expr *)first_roll(arg), SAY(rolls_in_pick))->help =
                WORDS(help_roll_before_pick);
        else
            refuse_rolled_weights(typer, arg);
    }
}

void finish_typing(Typer *typer, Expr *expr, const Message *refusal) {
    if (!typer->failed)
        refuse_lost_digits(typer, expr, OP_LITERAL);
    if (typer->failed)
        return;
    summarise(typer->fn, expr);
    Finding *finding = NULL;
    if (expr->depth > LIMIT_TOTAL_NESTING) {
        finding = report(typer->worker, RULE_LIMIT_EXCEEDED, expr->span,
                         SAY(nested_with_callees, LIMIT_TOTAL_NESTING));
    } else if (typer->fn->call_depth > LIMIT_CALL_DEPTH) {
        finding = report(typer->worker, RULE_LIMIT_EXCEEDED, expr->span,
                         SAY(calls_too_deep, LIMIT_CALL_DEPTH));
    } else if (expr->rolls && refusal) {
        finding = report(typer->worker, RULE_TYPE_MISMATCH, first_roll(expr)->span, *refusal);
        finding->help = typer->dice_hint ? typer->dice_hint : WORDS(help_mean_and_chance);
    }
    typer->failed = finding != NULL;
    refuse_rolled_weights(typer, expr);
    /* A table may have a cell for each row, and an index for each would cost more than it saves. */
    if (!typer->failed && !typer->program->typed)
        plan_joins(typer->arena, expr);
}

Value constant_value(Typer *typer, Expr *expr) {
    bool failed_before = typer->failed;
    typer->failed = is_a(expr, TYPE_ERROR);
    finish_typing(typer, expr, WORDS(rolls_in_constant));
    if (!typer->failed && expr->uses_data)
        mismatch(typer, expr, SAY(constant_needs_tables));
    Value value = value_at(VALUE_BAD, (Span){0});
    if (!typer->failed) {
        Eval eval = eval_begin(typer->worker, typer->program);
        eval.arena = typer->arena;
        value = eval_expr(&eval, expr, NEW_ARRAY(typer->arena, Value, typer->fn->slot_count));
        if (!eval_report(&eval) && !value_known(&value))
            mismatch(typer, expr, SAY(constant_absent));
    }
    typer->failed = failed_before || !value_known(&value);
    return value;
}

static void type_fn_body(Typer *typer) {
    Fn *fn = typer->fn;
    fn->body = fn->result ? type_as(typer, fn->body, fn->result) : type_expr(typer, fn->body, NULL);
    finish_typing(typer, fn->body, fn->is_const ? WORDS(rolls_in_const) : NULL);
    if (fn->is_const && !typer->failed && !fn->body->uses_data) {
        fn->body->as.value = constant_value(typer, fn->body);
        fn->body->op = OP_LITERAL;
        fn->body->args.count = 0;
    }
}

bool type_declared_fn(Typer *caller, Fn *fn, Span use) {
    if (fn->stage == STAGE_TYPING) {
        Finding *finding =
            report(caller->worker, RULE_BAD_DECLARATION, use, SAY(fn_depends_on_itself, fn->name));
        finding->help = WORDS(help_no_recursion);
        return false;
    }
    if (fn->stage == STAGE_PARSED) {
        fn->stage = STAGE_TYPING;
        settle_params(caller, &fn->params);
        if (fn->result)
            settle_params(caller, &(Params){&(Param){fn->name, fn->span, fn->result}, 1, 1});
        Typer typer = typer_begin(caller->worker, caller->program, fn);
        typer.depth = caller->depth + 2;
        type_fn_body(&typer);
        fn->broken = typer.failed;
        fn->stage = STAGE_TYPED;
    }
    return !fn->broken;
}

void type_expect(Worker *worker, Program *program, Fn *fn) {
    Typer typer = typer_begin(worker, program, fn);
    typer.is_trial = true;
    fn->body = type_as(&typer, fn->body, plain_type(TYPE_BOOL));
    finish_typing(&typer, fn->body, WORDS(rolls_in_expect));
    fn->broken = typer.failed;
    fn->stage = STAGE_TYPED;
}

static Fn *parse_alone(Worker *worker, Program *program, const Value *text, Params params) {
    Parser parser = parser_begin(worker, program, text);
    parser.params = params;
    Fn *fn = parse_fn_body(&parser, STR(""), value_span(text));
    if (kind_here(&parser) != TOKEN_END)
        expected(&parser, WORDS(want_formula_end));
    fn->text = parser.text;
    fn->params = params;
    fn->stage = STAGE_TYPED;
    return parser.failed ? NULL : fn;
}

Fn *program_expression(Worker *worker, Program *program, const Value *text, Params params) {
    Fn *fn = parse_alone(worker, program, text, params);
    if (!fn)
        return NULL;
    Typer typer = typer_begin(worker, program, fn);
    typer.dice_roll = typer.is_trial = true;
    fn->body = type_expr(&typer, fn->body, NULL);
    if (is_a(fn->body, TYPE_DICE))
        fn->body = as_roll(&typer, fn->body);
    finish_typing(&typer, fn->body, NULL);
    return typer.failed ? NULL : fn;
}

Fn *program_cell(Worker *worker, Program *program, const Value *text, const Type *type) {
    Fn *fn = parse_alone(worker, program, text, type->formula.params);
    if (!fn)
        return NULL;
    Typer typer = typer_begin(worker, program, fn);
    typer.dice_roll = true;
    typer.dice_hint = WORDS(help_allow_rolls);
    fn->body = type_as(&typer, fn->body, plain_type(TYPE_NUMBER));
    finish_typing(&typer, fn->body, type->formula.rolls ? NULL : WORDS(rolls_in_column));
    if (!typer.failed && fn->body->runs_cells)
        mismatch(&typer, fn->body, SAY(cell_runs_cell));
    return typer.failed ? NULL : fn;
}
