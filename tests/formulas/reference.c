#include "tests/formulas/reference.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void reference_fail(const Reference *reference, Span span, const char *what,
                              int64_t value) {
    Sources *sources = &reference->eval.worker->run->sources;
    (void)fprintf(stderr, "line %" PRIu32 ": %.*s: %s (%" PRId64 ")\n",
                  source_position(sources, span.source, span.start).line,
                  STR_ARG(span_text(sources, span)), what, value);
    exit(1);
}

static void set_node(Reference *reference, const Expr *expr, const Node *node) {
    Str key = {arena_copy(reference->arena, (const void *)&expr, sizeof expr), sizeof expr};
    *map_slot(reference->arena, &reference->nodes, key) = (void *)node;
}

static void unwatch(Reference *reference, const Expr *expr) {
    set_node(reference, expr, NULL);
    EACH (arg, expr->args)
        unwatch(reference, *arg);
}

static void watch(Reference *reference, const Fn *fn, const Node *node) {
    if (!node)
        return;
    const Expr *expr = node->expr;
    set_node(reference, expr, node);
    /* The prover spells `x in [...]` with a name of its own, and reads fewer of the items. */
    bool is_spelt = expr->op == OP_LET && expr->as.slot >= fn->slot_count;
    for (size_t i = 0; i < (is_spelt ? 1 : node->args.count); i++)
        watch(reference, fn, node->args.items[i]);
    /* What is known where such a name is used need not hold where it is defined. */
    if (expr->op == OP_LET && !node->args.items[0])
        unwatch(reference, expr->args.items[0]);
}

void reference_watch(Reference *reference, const Proof *proof) {
    watch(reference, proof->fn, proof->body);
}

static Value run(Reference *reference, const Expr *expr, Value *frame);

static Value run_forgiving(Reference *reference, const Expr *expr, Value *frame) {
    Value value = run(reference, expr, frame);
    if (!reference->eval.fault.missing)
        return value;
    reference->eval.fault = (Fault){0};
    return (Value){.kind = VALUE_ABSENT};
}

static Value run_operation(Reference *reference, const Expr *expr, Value *frame) {
    Eval *eval = &reference->eval;
    Value *args = NEW_ARRAY(eval->arena, Value, expr->args.count + 1);
    for (size_t i = 0; i < expr->args.count; i++) {
        args[i] = run(reference, expr->args.items[i], frame);
        if (args[i].kind == VALUE_BAD)
            return args[i];
    }
    if (!op_rolls(expr))
        return eval_apply(eval, expr, args);
    for (size_t i = 0; i < expr->args.count; i++)
        if (!value_known(&args[i]))
            return args[i];
    if (expr->op == OP_ROLL_DICE)
        return value_number(rulec_dice_roll(&reference->dealer, &args[0].as.dice), 0, expr->span);
    if (expr->op == OP_ROLL_RANGE) {
        int64_t low = args[0].as.integer, high = args[1].as.integer;
        if (low > high || low < INT32_MIN || high > INT32_MAX)
            reference_fail(reference, expr->span, "cannot be rolled", low);
        return value_number(rulec_rng_range(&reference->dealer, (int32_t)low, (int32_t)high), 0,
                            expr->span);
    }
    const Fn *fn = expr->op == OP_CALL ? expr->as.fn : args[0].as.formula;
    return eval_result(
        eval, fn,
        run(reference, fn->body, eval_frame(eval, fn, args + (expr->op == OP_CALL_CELL))));
}

static Value run_range(Reference *reference, const Expr *expr, Value *frame) {
    Value low = run(reference, expr->args.items[0], frame);
    Value high = value_known(&low) ? run(reference, expr->args.items[1], frame) : low;
    Values numbers = {0};
    for (int64_t n = low.as.integer; value_known(&high) && n <= high.as.integer; n++)
        PUSH(reference->eval.arena, numbers, value_number(n, 0, expr->span));
    return value_known(&high) ? value_of_items(VALUE_LIST, numbers.items, numbers.count, expr->span)
                              : high;
}

/* Absent for a turn that is skipped. */
static Value run_turn(Reference *reference, const Expr *loop, Value item, Value *frame) {
    frame[loop->as.slot] = item;
    Value test = value_known(&item) ? run(reference, loop->args.items[1], frame) : item;
    if (!value_known(&test))
        return test;
    return test.as.integer ? run(reference, loop->args.items[2], frame)
                           : (Value){.kind = VALUE_ABSENT};
}

static Value picked(Reference *reference, Values items, Values weights) {
    int64_t total = 0;
    EACH (weight, weights)
        total += weight->as.integer;
    int64_t left = total ? rulec_rng_range(&reference->dealer, 1, (int32_t)total) : 0;
    for (size_t i = 0; total && i < items.count; i++)
        if ((left -= weights.items[i].as.integer) <= 0)
            return items.items[i];
    return (Value){.kind = VALUE_ABSENT};
}

static Value run_loop(Reference *reference, const Expr *loop, Value *frame) {
    Op op = loop->op;
    Value result =
        op == OP_FOLD ? run(reference, loop->args.items[3], frame) : (Value){.kind = VALUE_ABSENT};
    Value list =
        op != OP_FOLD || value_known(&result) ? run(reference, loop->args.items[0], frame) : result;
    if (!value_known(&list))
        return list;
    Values items = {0}, values = {0};
    for (size_t i = 0; i < list.len; i++) {
        if (op == OP_FOLD)
            frame[carried_slot(loop)] = result;
        Value value = run_turn(reference, loop, list.as.items[i], frame);
        if (value.kind == VALUE_ABSENT)
            continue;
        if (value.kind == VALUE_BAD || op == OP_FIRST)
            return value;
        result = value;
        bool flattens = loop->args.items[2]->type->kind == TYPE_LIST;
        for (size_t k = 0; k < (flattens ? value.len : 1); k++)
            PUSH(reference->eval.arena, values, flattens ? value.as.items[k] : value);
        PUSH(reference->eval.arena, items, list.as.items[i]);
    }
    return op == OP_PICK  ? picked(reference, items, values)
           : op == OP_FOR ? value_of_items(VALUE_LIST, values.items, values.count, loop->span)
                          : result;
}

static Value step(Reference *reference, const Expr *expr, Value *frame) {
    Expr *const *args = expr->args.items;
    Op op = expr->op;
    if (op_family(op) == FAMILY_LOOP)
        return run_loop(reference, expr, frame);
    if (op == OP_RANGE)
        return run_range(reference, expr, frame);
    if (op == OP_DEFAULT || op == OP_HAS) {
        Value first = run_forgiving(reference, args[0], frame);
        return op == OP_HAS          ? value_bool(value_known(&first), expr->span)
               : value_known(&first) ? first
                                     : run(reference, args[1], frame);
    }
    if (op != OP_LET && op != OP_IF && op != OP_AND && op != OP_OR)
        return op_is_strict(op) || op_rolls(expr) ? run_operation(reference, expr, frame)
                                                  : eval_expr(&reference->eval, expr, frame);
    Value first = run(reference, args[0], frame);
    if (op == OP_LET && first.kind != VALUE_BAD) {
        frame[expr->as.slot] = first;
        return run(reference, args[1], frame);
    }
    /* Only what is tabulated decides on an absent value, and that does not roll. */
    if (!value_known(&first))
        return first.kind == VALUE_BAD ? first : eval_expr(&reference->eval, expr, frame);
    if (op == OP_IF)
        return run(reference, args[first.as.integer ? 1 : 2], frame);
    return first.as.integer == (op == OP_OR) ? first : run(reference, args[1], frame);
}

static bool is_within(const Range *range, const Value *value) {
    if (!value_known(value))
        return range->absent;
    Range one = range_between(value_integer(value), value_integer(value));
    if (value->kind == VALUE_DICE)
        one = range_of_value(plain_type(TYPE_DICE), value);
    return range_covers(range, &one);
}

static void check_node(Reference *reference, const Node *node, Value value) {
    const Expr *expr = node->expr;
    bool holds = is_within(&node->range, &value);
    if (value.kind == VALUE_RECORD && node->parts) {
        Parts parts = parts_of(reference->eval.arena, expr->type);
        for (size_t i = 0; i < parts.count; i++)
            holds &= is_within(&node->parts[i], (Value[]){part_value(value, &parts.items[i])});
    }
    if (value.kind == VALUE_LIST && !is_flags(expr->type)) {
        holds &= value.len >= node->items.count.low && value.len <= node->items.count.high;
        for (size_t i = 0; i < value.len; i++)
            holds &= is_within(&node->items.range, &value.as.items[i]);
    }
    if (!holds)
        reference_fail(reference, expr->span, "left its proved range", value_integer(&value));
}

static Value run(Reference *reference, const Expr *expr, Value *frame) {
    Value value = step(reference, expr, frame);
    const Fault *fault = &reference->eval.fault;
    const Node *node = map_get(&reference->nodes, (Str){(const char *)&expr, sizeof expr});
    if (value.kind == VALUE_BAD && !fault->missing)
        reference_fail(
            reference, expr->span,
            fault->reason ? message_words(reference->arena, NULL, fault->reason) : "is bad", 0);
    if (node)
        check_node(reference, node, value);
    return value;
}

Value reference_call(Reference *reference, const Fn *fn, const Value *args) {
    Eval *eval = &reference->eval;
    Value result = eval_result(eval, fn, run(reference, fn->body, eval_frame(eval, fn, args)));
    if (!value_known(&result) || eval->fault.reason)
        reference_fail(reference, fn->span, "gave no value", 0);
    return result;
}
