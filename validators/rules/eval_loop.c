/* Loops, over lists and over ranges. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/join.h"

/* What a loop goes through. A range is counted out, so that only `for` is bounded by its length. */
typedef struct Turns {
    Value list; /* unknown if the loop is; a number for a range, which then starts there */
    uint64_t count, done;
} Turns;

static Turns range_turns(Eval *eval, const Expr *range, Value *frame) {
    Value low = eval_expr(eval, range->args.items[0], frame);
    Value high = value_known(&low) ? eval_expr(eval, range->args.items[1], frame) : low;
    if (!value_known(&high))
        return (Turns){.list = high};
    uint64_t last = (uint64_t)high.as.integer - (uint64_t)low.as.integer;
    return (Turns){low, high.as.integer < low.as.integer ? 0 : MIN(last, (uint64_t)INT64_MAX) + 1,
                   0};
}

static Value next_item(Turns *turns) {
    uint64_t position = turns->done++;
    return turns->list.kind == VALUE_LIST
               ? turns->list.as.items[position]
               : value_number(turns->list.as.integer + (int64_t)position, 0, (Span){0});
}

Value eval_sequence(Eval *eval, const Expr *sequence, Value *frame) {
    if (sequence->op != OP_RANGE)
        return eval_expr(eval, sequence, frame);
    Turns turns = range_turns(eval, sequence, frame);
    if (!value_known(&turns.list))
        return turns.list;
    if (!eval_hold(eval, sequence, MIN(turns.count, (uint64_t)LIMIT_EVAL_ITEMS + 1)))
        return bad_value();
    Value *numbers = arena_alloc(eval->arena, turns.count * sizeof *numbers);
    for (size_t i = 0; i < turns.count; i++)
        numbers[i] = next_item(&turns);
    return value_of_items(VALUE_LIST, numbers, turns.count, (Span){0});
}

Value eval_candidates(Eval *eval, const Expr *loop, Value *frame) {
    return join_candidates(eval, loop, eval_sequence(eval, loop->args.items[0], frame), frame);
}

static Turns turns_of(Eval *eval, const Expr *loop, Value *frame) {
    if (loop->args.items[0]->op == OP_RANGE && loop->op != OP_FOR)
        return range_turns(eval, loop->args.items[0], frame);
    Value list = eval_candidates(eval, loop, frame);
    return (Turns){list, value_known(&list) ? list.len : 0, 0};
}

/* The body's value for one item; absent if the turn is skipped. */
static Value take_turn(Eval *eval, const Expr *loop, Value item, Value *frame) {
    if (!eval_spend(eval, loop, 1))
        return bad_value();
    frame[loop->as.slot] = item;
    Value kept = value_known(&item) ? eval_expr(eval, loop->args.items[1], frame) : item;
    if (!value_known(&kept))
        return kept;
    return kept.as.integer ? eval_expr(eval, loop->args.items[2], frame)
                           : (Value){.kind = VALUE_ABSENT};
}

Value eval_for(Eval *eval, const Expr *expr, Value *frame) {
    Turns turns = turns_of(eval, expr, frame);
    if (!value_known(&turns.list))
        return turns.list;
    bool flattens = expr->args.items[2]->type->kind == TYPE_LIST;
    Values results = {0};
    while (turns.done < turns.count && !eval->fault.reason) {
        Value value = take_turn(eval, expr, next_item(&turns), frame);
        if (value.kind == VALUE_LIST && flattens)
            for (size_t j = 0; j < value.len && !eval->fault.reason; j++)
                eval_push(eval, expr, &results, value.as.items[j]);
        else if (value.kind != VALUE_ABSENT)
            eval_push(eval, expr, &results, value);
    }
    return value_of_items(eval->fault.reason ? VALUE_BAD : VALUE_LIST, results.items, results.count,
                          value_span(&turns.list));
}

Value eval_fold(Eval *eval, const Expr *expr, Value *frame) {
    Value value = eval_expr(eval, expr->args.items[3], frame);
    Turns turns = value_known(&value) ? turns_of(eval, expr, frame) : (Turns){.list = value};
    if (!value_known(&turns.list))
        return turns.list;
    while (turns.done < turns.count && value.kind != VALUE_BAD) {
        frame[carried_slot(expr)] = value;
        Value next = take_turn(eval, expr, next_item(&turns), frame);
        value = next.kind == VALUE_ABSENT ? value : next;
    }
    return value;
}

Value eval_first(Eval *eval, const Expr *expr, Value *frame) {
    Turns turns = turns_of(eval, expr, frame);
    if (!value_known(&turns.list))
        return turns.list;
    while (turns.done < turns.count) {
        Value value = take_turn(eval, expr, next_item(&turns), frame);
        if (value.kind != VALUE_ABSENT)
            return value;
    }
    return value_at(VALUE_ABSENT, (Span){0});
}

bool eval_choice(Eval *eval, const Expr *pick, Value item, Value *frame, Choices *choices) {
    Value weight = take_turn(eval, pick, item, frame);
    if (!value_known(&weight) || weight.as.integer == 0)
        return weight.kind != VALUE_BAD;
    const Expr *written = pick->args.items[2];
    if (weight.as.integer < 0)
        eval_fail_on(eval, written, value_span(&weight),
                     SAY(weight_negative, value_show(eval->arena, &weight)));
    else if (weight.as.integer > INT32_MAX - choices->total)
        eval_fail(eval, written->span, SAY(weights_too_large, INT32_MAX));
    eval_push(eval, pick, &choices->items, item);
    if (eval->fault.reason)
        return false;
    PUSH(eval->arena, choices->weights, weight.as.integer);
    choices->total += weight.as.integer;
    return true;
}
