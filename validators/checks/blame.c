/* Finds the part of a false condition that made it so, to show its values and to suggest a name. */
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

Value eval_quietly(Eval *eval, const Expr *expr, Value *frame) {
    Value value = eval_expr(eval, expr, frame);
    eval->fault = (Fault){0};
    return value;
}

const Message *false_comparison(Eval *eval, const Expr *expr, Value *frame) {
    while (expr->op == OP_AND || expr->op == OP_LET) {
        Value first = eval_quietly(eval, expr->args.items[0], frame);
        if (expr->op == OP_LET)
            frame[expr->as.slot] = first;
        expr = expr->args.items[expr->op == OP_LET || !value_known(&first) || first.as.integer];
    }
    if (expr->op == OP_EXISTS) {
        Value path = eval_quietly(eval, expr->args.items[0], frame);
        return KEEP(eval->arena, no_file_at_path, value_show(eval->arena, &path));
    }
    if (op_family(expr->op) != FAMILY_COMPARISON)
        return NULL;
    Value left = eval_quietly(eval, expr->args.items[0], frame);
    Value right = eval_quietly(eval, expr->args.items[1], frame);
    return KEEP(eval->arena, comparison_is_false, quoted(eval->arena, &left),
                op_table[expr->op].spelling, quoted(eval->arena, &right));
}

/* Whether a name that is missing from a list could help to make this true, rather than false. Past
   its allowance of nodes, it is taken to. */
static bool may_want_misses(const Expr *expr, size_t *allowance) {
    if (!*allowance || expr->op == OP_NOT || expr->op == OP_IF ||
        op_family(expr->op) == FAMILY_COMPARISON)
        return true;
    --*allowance;
    EACH (arg, expr->args)
        if (may_want_misses(*arg, allowance))
            return true;
    return expr->op == OP_CALL && may_want_misses(expr->as.fn->body, allowance);
}

static void suggest_at(Eval *eval, const Expr *expr, Value *frame) {
    size_t allowance = 1000;
    bool is_test = expr->op == OP_IN_LIST || expr->op == OP_IN_TABLE || expr->op == OP_EXISTS;
    if (!is_test && may_want_misses(expr, &allowance))
        return;
    bool had_one = eval->suggestion.found;
    eval->suggesting = true;
    eval_quietly(eval, expr, frame);
    if (expr->op == OP_EXISTS && !had_one)
        eval->misspelt = (Value){0}; /* a whole path is suggested, not a word of the data */
    eval->suggesting = false;
}

static void suggest_in_call(Eval *eval, const Expr *call, Value *frame, bool wanted) {
    Value *args = NEW_ARRAY(eval->arena, Value, call->args.count);
    for (size_t i = 0; i < call->args.count; i++)
        args[i] = eval_quietly(eval, call->args.items[i], frame);
    seek_suggestion(eval, call->as.fn->body, eval_frame(eval, call->as.fn, args), wanted);
}

static void suggest_in_turns(Eval *eval, const Expr *loop, Value *frame, bool wanted) {
    Value list = eval_sequence(eval, loop->args.items[0], frame);
    eval->fault = (Fault){0};
    for (size_t i = 0; list.kind == VALUE_LIST && i < list.len; i++) {
        frame[loop->as.slot] = list.as.items[i];
        Value kept = eval_quietly(eval, loop->args.items[1], frame);
        if (kept.kind == VALUE_BOOL && kept.as.integer)
            seek_suggestion(eval, loop->args.items[2], frame, wanted);
    }
}

void seek_suggestion(Eval *eval, const Expr *expr, Value *frame, bool wanted) {
    Value value = eval_quietly(eval, expr, frame);
    if (value.kind != VALUE_BOOL || (value.as.integer != 0) == wanted)
        return;
    Expr *const *args = expr->args.items;
    if (expr->op == OP_AND || expr->op == OP_OR) {
        seek_suggestion(eval, args[0], frame, wanted);
        seek_suggestion(eval, args[1], frame, wanted);
    } else if (expr->op == OP_NOT) {
        seek_suggestion(eval, args[0], frame, !wanted);
    } else if (expr->op == OP_LET) {
        frame[expr->as.slot] = eval_quietly(eval, args[0], frame);
        seek_suggestion(eval, args[1], frame, wanted);
    } else if (expr->op == OP_IF) {
        bool first = eval_quietly(eval, args[0], frame).as.integer;
        seek_suggestion(eval, args[first ? 1 : 2], frame, wanted);
    } else if (expr->op == OP_CALL) {
        suggest_in_call(eval, expr, frame, wanted);
    } else if ((expr->op == OP_ANY || expr->op == OP_ALL) && args[0]->op == OP_FOR) {
        suggest_in_turns(eval, args[0], frame, wanted);
    } else if (wanted) {
        suggest_at(eval, expr, frame);
    }
}
