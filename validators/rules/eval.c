/* Walks expressions: control flow, calls, faults and limits. */
#include "validators/base/limits.h"
#include "validators/rules/evaluator.h"

Eval eval_begin(Worker *worker, const Program *program) {
    return (Eval){.worker = worker, .program = program, .arena = &worker->scratch};
}

Value eval_fail(Eval *eval, Span span, const char *message, ...) {
    if (!eval->fault.message) {
        va_list args;
        va_start(args, message);
        eval->fault =
            (Fault){format_list(eval->arena, message, args), span, .rule = RULE_EVALUATION_FAILED};
        va_end(args);
    }
    return value_at(VALUE_BAD, (Span){0});
}

Finding *eval_report(Eval *eval) {
    Fault fault = eval->fault;
    if (!fault.message)
        return NULL;
    eval->fault = (Fault){0};
    Finding *finding = report_printf(eval->worker, fault.rule, fault.span, "%s", fault.message);
    if (fault.cause.source && fault.cause.source != fault.span.source)
        add_note_printf(eval->worker, finding, fault.cause, "with this value");
    if (fault.suggestion.len)
        add_suggestion(eval->worker, finding, fault.suggestion);
    return finding;
}

static void exceed(Eval *eval, const Expr *expr, const char *what, int limit) {
    if (eval->fault.message)
        return;
    eval_fail(eval, expr->span, "this takes too many %s: the limit is %d", what, limit);
    eval->fault.rule = RULE_LIMIT_EXCEEDED;
}

bool eval_spend(Eval *eval, const Expr *expr, uint64_t steps) {
    eval->steps += steps;
    if (eval->steps > LIMIT_EVAL_STEPS)
        exceed(eval, expr, "steps", LIMIT_EVAL_STEPS);
    return !eval->fault.message;
}

/* A list that holds another many times over costs that much to compare or to show. */
static uint64_t size_written_out(const Value *value) {
    uint64_t size = 1;
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->len; i++)
        size += size_written_out(&value->as.items[i]);
    return size;
}

void eval_push(Eval *eval, const Expr *expr, Values *list, Value item) {
    if (eval->fault.message || (eval->items += size_written_out(&item)) > LIMIT_EVAL_ITEMS)
        exceed(eval, expr, "list items", LIMIT_EVAL_ITEMS);
    else
        PUSH(eval->arena, *list, item);
}

Span first_place(const Expr *expr, const Value *args) {
    for (size_t i = 0; i < expr->args.count; i++)
        if (args[i].source)
            return value_span(&args[i]);
    return (Span){0};
}

static void fill_frame(Value *frame, const Fn *fn, const Value *args) {
    for (size_t i = 0; i < fn->params.count; i++) {
        const Type *type = fn->params.items[i].type;
        frame[i] = args[i];
        if (type->kind == TYPE_NUMBER && args[i].kind == VALUE_NUMBER)
            frame[i].as.integer = MAX(type->bounds.low, MIN(args[i].as.integer, type->bounds.high));
    }
}

Value *eval_frame(Eval *eval, const Fn *fn, const Value *args) {
    Value *frame = NEW_ARRAY(eval->arena, Value, fn->slot_count);
    fill_frame(frame, fn, args);
    return frame;
}

/* The frame is given back unless something newer may outlive it, so that millions of calls in one
   loop need no more memory than one. */
Value eval_call(Eval *eval, const Fn *fn, const Value *args) {
    ArenaMark before = arena_mark(eval->arena);
    Value *frame = eval_frame(eval, fn, args);
    ArenaMark after = arena_mark(eval->arena);
    Value value = eval_expr(eval, fn->body, frame);
    if (eval->arena->next == after.next)
        arena_rewind(eval->arena, before);
    return value;
}

Value eval_apply(Eval *eval, const Expr *expr, const Value *args) {
    const Value *unknown = NULL;
    for (size_t i = 0; i < expr->args.count && expr->op != OP_LIST; i++)
        if (!value_known(&args[i]) && (!unknown || args[i].kind > unknown->kind))
            unknown = &args[i];
    if (unknown)
        return *unknown;
    if (expr->op == OP_CALL)
        return eval_call(eval, expr->as.fn, args);
    if (expr->op == OP_CALL_CELL)
        return eval_call(eval, args[0].as.formula, args + 1);
    if (op_family(expr->op) == FAMILY_TEXT || expr->op == OP_INT)
        return apply_text(eval, expr, args);
    if (expr->op >= OP_NOT && expr->op <= OP_IN_RANGE)
        return apply_number(eval, expr, args);
    if (expr->op >= OP_DICE && expr->op <= OP_DICE_ADD)
        return apply_dice(eval, expr, args);
    return apply_list(eval, expr, args);
}

static Value eval_strict(Eval *eval, const Expr *expr, Value *frame) {
    Value few[4];
    size_t count = expr->args.count;
    Value *args = count <= COUNT_OF(few) ? few : arena_alloc(eval->arena, count * sizeof *args);
    if (count > COUNT_OF(few) && !eval_spend(eval, expr, count))
        return value_at(VALUE_BAD, (Span){0});
    for (size_t i = 0; i < count; i++) {
        const Expr *arg = expr->args.items[i];
        /* These search a table through its index, and need no list of its rows. */
        bool indexed = arg->op == OP_TABLE && (expr->op == OP_MENTIONS || expr->op == OP_CLOSEST);
        args[i] = indexed ? value_at(VALUE_LIST, (Span){0}) : eval_expr(eval, arg, frame);
        if (eval->fault.message)
            return value_at(VALUE_BAD, (Span){0});
    }
    return eval_apply(eval, expr, args);
}

/* `false and unknown` is false and `true or unknown` is true, in either order. */
static Value eval_logic(Eval *eval, const Expr *expr, Value *frame) {
    bool decisive = expr->op == OP_OR;
    Value left = eval_expr(eval, expr->args.items[0], frame);
    if (eval->fault.message || (value_known(&left) && left.as.integer == decisive))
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

Value eval_sequence(Eval *eval, const Expr *sequence, Value *frame) {
    if (sequence->op != OP_RANGE)
        return eval_expr(eval, sequence, frame);
    Value low = eval_expr(eval, sequence->args.items[0], frame);
    Value high = value_known(&low) ? eval_expr(eval, sequence->args.items[1], frame) : low;
    if (!value_known(&high))
        return high;
    uint64_t last = (uint64_t)high.as.integer - (uint64_t)low.as.integer;
    size_t count = high.as.integer < low.as.integer ? 0 : MIN(last, (uint64_t)LIMIT_EVAL_ITEMS) + 1;
    if ((eval->items += count) > LIMIT_EVAL_ITEMS) {
        exceed(eval, sequence, "list items", LIMIT_EVAL_ITEMS);
        return value_at(VALUE_BAD, (Span){0});
    }
    Value *numbers = arena_alloc(eval->arena, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = value_number(low.as.integer + (int64_t)i, 0, (Span){0});
    return value_of_items(VALUE_LIST, numbers, count, (Span){0});
}

static Value eval_for(Eval *eval, const Expr *expr, Value *frame) {
    Value list = eval_sequence(eval, expr->args.items[0], frame);
    if (!value_known(&list))
        return list;
    const Expr *body = expr->args.items[2];
    Values results = {0};
    for (size_t i = 0; i < list.len && eval_spend(eval, expr, 1); i++) {
        Value value = frame[expr->as.slot] = list.as.items[i];
        if (value_known(&value))
            value = eval_expr(eval, expr->args.items[1], frame);
        if (value_known(&value) && !value.as.integer)
            continue;
        if (value_known(&value))
            value = eval_expr(eval, body, frame);
        if (value.kind == VALUE_LIST && body->type->kind == TYPE_LIST)
            for (size_t j = 0; j < value.len && !eval->fault.message; j++)
                eval_push(eval, expr, &results, value.as.items[j]);
        else if (value.kind != VALUE_ABSENT)
            eval_push(eval, expr, &results, value);
    }
    return value_of_items(eval->fault.message ? VALUE_BAD : VALUE_LIST, results.items,
                          results.count, value_span(&list));
}

static Value eval_node(Eval *eval, const Expr *expr, Value *frame) {
    Expr *const *args = expr->args.items;
    Value value;
    switch (expr->op) {
    case OP_LITERAL: /* a list, cached for the sake of its index */ return expr->as.value;
    case OP_CONST:
        return eval_expr(eval, expr->as.fn->body,
                         NEW_ARRAY(eval->arena, Value, expr->as.fn->slot_count));
    case OP_LET:
        frame[expr->as.slot] = eval_expr(eval, args[0], frame);
        return eval_expr(eval, args[1], frame);
    case OP_FOR: return eval_for(eval, expr, frame);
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
                                   : eval_fail(eval, expr->span, "odds are not available here");
    default:
        return op_is_strict(expr->op) ? eval_strict(eval, expr, frame)
                                      : eval_fail(eval, expr->span, "this has no single value");
    }
}

/* It has its own allowance of steps, so that no result depends on which row came first. */
static Value eval_closed(Eval *eval, const Expr *expr, Value *frame) {
    if (expr->cached)
        return expr->cached->value;
    Eval lasting = eval_begin(eval->worker, eval->program);
    lasting.arena = &eval->worker->arena;
    Value value = eval_node(&lasting, expr, frame);
    if (lasting.fault.message) {
        eval->fault = lasting.fault;
        return value;
    }
    Cached *made = NEW(lasting.arena, Cached);
    made->value = value;
    made->has_bad_item = has_bad_item(&value);
    const Cached *none = NULL;
    atomic_compare_exchange_strong(&((Expr *)expr)->cached, &none, made);
    return expr->cached->value;
}

Value eval_expr(Eval *eval, const Expr *expr, Value *frame) {
    if (!eval_spend(eval, expr, 1))
        return value_at(VALUE_BAD, (Span){0});
    if (expr->op == OP_LITERAL && !(expr->as.value.kind == VALUE_LIST && expr->closed))
        return expr->as.value;
    if (expr->op == OP_LOCAL)
        return frame[expr->as.slot];
    return expr->closed ? eval_closed(eval, expr, frame) : eval_node(eval, expr, frame);
}
