/* Walks expressions: control flow, faults and limits. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/exact.h"
#include "validators/rules/lasting.h"

Eval eval_begin(Worker *worker, const Program *program) {
    return (Eval){.worker = worker, .program = program, .arena = &worker->scratch};
}

static Value set_fault(Eval *eval, Fault fault, Message reason) {
    if (!eval->fault.reason) {
        eval->fault = fault;
        eval->fault.reason = message_keep(eval->arena, reason);
    }
    return bad_value();
}

Value eval_fail(Eval *eval, Span span, Message reason) {
    return set_fault(eval, (Fault){.span = span, .rule = RULE_EVALUATION_FAILED}, reason);
}

Value eval_fail_on(Eval *eval, const Expr *expr, Span cause, Message reason) {
    Fault fault = {.span = expr->span, .rule = RULE_EVALUATION_FAILED, .cause = cause};
    return set_fault(eval, fault, reason);
}

Value eval_exceed(Eval *eval, Span span, Message reason) {
    return set_fault(eval, (Fault){.span = span, .rule = RULE_LIMIT_EXCEEDED}, reason);
}

Value eval_misplaced(Eval *eval, const Expr *expr) {
    return eval_fail(eval, expr->span, SAY(no_single_value));
}

Finding *eval_report(Eval *eval) {
    Fault fault = eval->fault;
    if (!fault.reason)
        return NULL;
    eval->fault = (Fault){0};
    Finding *finding = report(eval->worker, fault.rule, fault.span, *fault.reason);
    if (fault.cause.source && fault.cause.source != fault.span.source)
        add_note(eval->worker, finding, fault.cause, SAY(with_this_value));
    if (fault.suggestion.len)
        add_suggestion(eval->worker, finding, fault.suggestion);
    return finding;
}

bool eval_spend(Eval *eval, const Expr *expr, uint64_t steps) {
    eval->steps += steps;
    if (eval->steps > LIMIT_EVAL_STEPS)
        eval_exceed(eval, expr->span, SAY(too_many_steps, LIMIT_EVAL_STEPS));
    return !eval->fault.reason;
}

bool eval_hold(Eval *eval, const Expr *expr, uint64_t items) {
    eval->items += items;
    if (eval->items > LIMIT_EVAL_ITEMS)
        eval_exceed(eval, expr->span, SAY(too_many_list_items, LIMIT_EVAL_ITEMS));
    return !eval->fault.reason;
}

/* A list that holds another many times over costs that much to compare or to show. */
static uint64_t size_written_out(const Value *value) {
    uint64_t size = 1;
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->len; i++)
        size += size_written_out(&value->as.items[i]);
    return size;
}

void eval_push(Eval *eval, const Expr *expr, Values *list, Value item) {
    if (!eval->fault.reason && eval_hold(eval, expr, size_written_out(&item)))
        PUSH(eval->arena, *list, item);
}

Span first_place(const Expr *expr, const Value *args) {
    for (size_t i = 0; i < expr->args.count; i++)
        if (args[i].source)
            return value_span(&args[i]);
    return (Span){0};
}

Value eval_apply(Eval *eval, const Expr *expr, const Value *args) {
    const Value *unknown = NULL;
    for (size_t i = 0; i < expr->args.count; i++)
        if (!value_known(&args[i]) && (!unknown || args[i].kind > unknown->kind))
            unknown = &args[i];
    if (unknown && !op_has(expr->op, TRAIT_HOLDS_ABSENT))
        return *unknown;
    switch (expr->op) {
    case OP_CALL: return eval_call(eval, expr->as.fn, args);
    case OP_CALL_CELL: return eval_call(eval, args[0].as.formula, args + 1);
    case OPS(DATA): return apply_data(eval, expr, args);
    case OPS(REDUCER): return apply_reducer(eval, expr, args);
    case OP_NOT: return value_bool(!args[0].as.integer, value_span(&args[0]));
    case OPS(ARITHMETIC): return apply_arithmetic(eval, expr, args);
    case OP_EXACT: return exact_apply(eval, expr, args);
    case OP_INT: return apply_int(eval, expr, args);
    case OPS(COMPARISON): return apply_comparison(eval, expr, args);
    case OPS(DICE): return apply_dice(eval, expr, args);
    case OPS(TEXT): return apply_text(eval, expr, args);
    case LAZY_OPS: break;
    }
    return eval_misplaced(eval, expr);
}

static Value eval_strict(Eval *eval, const Expr *expr, Value *frame) {
    Value few[4];
    size_t count = expr->args.count;
    Value *args = count <= COUNT_OF(few) ? few : arena_alloc(eval->arena, count * sizeof *args);
    if (count > COUNT_OF(few) && !eval_spend(eval, expr, count))
        return bad_value();
    for (size_t i = 0; i < count; i++) {
        const Expr *arg = expr->args.items[i];
        /* These search a table through its index, and need no list of its rows. */
        bool indexed = arg->op == OP_TABLE && (expr->op == OP_MENTIONS || expr->op == OP_CLOSEST);
        args[i] = indexed ? value_at(VALUE_LIST, (Span){0}) : eval_expr(eval, arg, frame);
        if (eval->fault.reason)
            return bad_value();
    }
    return eval_apply(eval, expr, args);
}

/* `false and unknown` is false and `true or unknown` is true, in either order. */
static Value eval_logic(Eval *eval, const Expr *expr, Value *frame) {
    bool decisive = expr->op == OP_OR;
    Value left = eval_expr(eval, expr->args.items[0], frame);
    if (eval->fault.reason || (value_known(&left) && left.as.integer == decisive))
        return left;
    Value right = eval_expr(eval, expr->args.items[1], frame);
    if (value_known(&left) || (value_known(&right) && right.as.integer == decisive))
        return right;
    if (eval->fault.rule != RULE_LIMIT_EXCEEDED)
        eval->fault = (Fault){0}; /* the left side may have been its guard */
    return left;
}

static Value eval_forgiving(Eval *eval, const Expr *expr, Value *frame) {
    Value value = eval_expr(eval, expr, frame);
    if (!eval->fault.missing)
        return value;
    eval->fault = (Fault){0};
    return value_at(VALUE_ABSENT, (Span){0});
}

static Value eval_node(Eval *eval, const Expr *expr, Value *frame) {
    Expr *const *args = expr->args.items;
    Value value;
    switch (expr->op) {
    case OP_LITERAL: /* a list, cached for the sake of its index */ return expr->as.value;
    case OP_LOCAL: return frame[expr->as.slot];
    case OP_CONST:
        return eval_expr(eval, expr->as.fn->body,
                         NEW_ARRAY(eval->arena, Value, expr->as.fn->slot_count));
    case OP_LET:
        frame[expr->as.slot] = eval_expr(eval, args[0], frame);
        return eval_expr(eval, args[1], frame);
    case OP_FOR: return eval_for(eval, expr, frame);
    case OP_FOLD: return eval_fold(eval, expr, frame);
    case OP_FIRST: return eval_first(eval, expr, frame);
    case OP_IF:
        value = eval_expr(eval, args[0], frame);
        return value_known(&value) ? eval_expr(eval, args[value.as.integer ? 1 : 2], frame) : value;
    case OP_AND:
    case OP_OR: return eval_logic(eval, expr, frame);
    case OP_DEFAULT:
        value = eval_forgiving(eval, args[0], frame);
        return value.kind == VALUE_ABSENT ? eval_expr(eval, args[1], frame) : value;
    case OP_HAS:
        value = eval_forgiving(eval, args[0], frame);
        return value.kind == VALUE_BAD ? value
                                       : value_bool(value_known(&value), value_span(&value));
    case OP_MEAN:
    case OP_CHANCE:
        return eval->program->odds ? eval->program->odds(eval, expr, frame)
                                   : eval_fail(eval, expr->span, SAY(odds_unavailable));
    case STRICT_OPS: return eval_strict(eval, expr, frame);
    case OP_RANGE:
    case OP_PICK:
    case OPS(ROLL):
    case OPS(SYNTAX): break;
    }
    return eval_misplaced(eval, expr);
}

static Value eval_closed(Eval *eval, const Expr *expr, Value *frame) {
    if (expr->cached)
        return *expr->cached;
    Eval lasting = lasting_eval(eval);
    Value value = eval_node(&lasting, expr, frame);
    if (lasting.fault.reason) {
        eval->fault = lasting.fault;
        return value;
    }
    value = lasting_copy(lasting.arena, value);
    const Value *none = NULL, *made = arena_copy(lasting.arena, &value, sizeof value);
    atomic_compare_exchange_strong(&((Expr *)expr)->cached, &none, made);
    return *expr->cached;
}

Value eval_expr(Eval *eval, const Expr *expr, Value *frame) {
    if (!eval_spend(eval, expr, 1))
        return bad_value();
    if (expr->op == OP_LITERAL && !(expr->as.value.kind == VALUE_LIST && expr->closed))
        return expr->as.value;
    if (expr->op == OP_LOCAL)
        return frame[expr->as.slot];
    return expr->closed ? eval_closed(eval, expr, frame) : eval_node(eval, expr, frame);
}
