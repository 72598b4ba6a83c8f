/* What is made of a whole list: its length, its sum, its extremes. */
#include <stdlib.h>

#include "validators/base/unicode.h"
#include "validators/rules/evaluator.h"
#include "validators/rules/lasting.h"

static Value combine(Eval *eval, const Expr *expr, Op op, Value a, Value b) {
    Expr *operands[] = {(Expr *)expr, (Expr *)expr};
    Expr step = {op, expr->span, expr->type, {operands, op == OP_EXACT ? 1 : 2, 2}, .depth = 0};
    return eval_apply(eval, &step, (Value[]){a, b});
}

static Value reduce(Eval *eval, const Expr *expr, Op step, const Value *list) {
    Value total = value_at(VALUE_ABSENT, value_span(list));
    for (size_t i = 0; i < list->len && total.kind != VALUE_BAD && eval_spend(eval, expr, 1); i++) {
        Value item = list->as.items[i];
        if (item.kind != VALUE_ABSENT)
            total = value_known(&total) && value_known(&item)
                        ? combine(eval, expr, step, total, item)
                        : item;
    }
    if (expr->op != OP_SUM || total.kind != VALUE_ABSENT)
        return total;
    Value zero = value_number(0, scale_of(expr->type), value_span(list));
    return expr->type->kind == TYPE_EXACT ? combine(eval, expr, OP_EXACT, zero, zero) : zero;
}

static Value any_or_all(Eval *eval, const Expr *expr, const Value *list) {
    bool decisive = expr->op == OP_ANY, doubtful = false;
    eval->steps += list->len;
    for (size_t i = 0; i < list->len; i++) {
        const Value *item = &list->as.items[i];
        if (value_known(item) && item->as.integer == decisive)
            return *item;
        doubtful |= item->kind == VALUE_BAD;
    }
    return doubtful ? value_at(VALUE_BAD, value_span(list))
                    : value_bool(!decisive, value_span(list));
}

static Value length_of(const Value *value) {
    if (has_bad_item(value))
        return value_at(VALUE_BAD, value_span(value));
    size_t length = value->kind == VALUE_TEXT ? utf8_count(value_text(value)) : value->len;
    return value_number((int64_t)length, 0, value_span(value));
}

static Value reduce_afresh(Eval *eval, const Expr *expr, const Value *list) {
    switch (expr->op) {
    case OP_LEN: return length_of(list);
    case OP_SUM: return reduce(eval, expr, OP_ADD, list);
    case OP_LIST_MIN: return reduce(eval, expr, OP_MIN, list);
    case OP_LIST_MAX: return reduce(eval, expr, OP_MAX, list);
    case OP_ANY:
    case OP_ALL: return any_or_all(eval, expr, list);
    case OPS(CALL):
    case OPS(DATA):
    case OPS(LOGIC):
    case OPS(ARITHMETIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(DICE):
    case OPS(TEXT):
    case LAZY_OPS: break;
    }
    return eval_misplaced(eval, expr);
}

Value apply_reducer(Eval *eval, const Expr *expr, const Value *args) {
    return lasting_apply(eval, expr, args, &op_table[expr->op], reduce_afresh);
}

static int ascending(const void *left, const void *right) {
    const Value *a = left, *b = right;
    if (a->as.integer != b->as.integer)
        return a->as.integer < b->as.integer ? -1 : 1;
    /* Equal numbers differ in their place, which no sort may choose differently. */
    return a->source != b->source ? (int)a->source - (int)b->source
                                  : (a->start > b->start) - (a->start < b->start);
}

static Value sorted_numbers(Eval *eval, const Expr *expr, const Value *list) {
    if (has_bad_item(list) || !eval_spend(eval, expr, 4 * (uint64_t)list->len))
        return bad_value();
    Values numbers = {0};
    for (size_t i = 0; i < list->len; i++)
        if (value_known(&list->as.items[i]))
            eval_push(eval, expr, &numbers, list->as.items[i]);
    if (numbers.count)
        qsort(numbers.items, numbers.count, sizeof(Value), ascending);
    return value_of_items(eval->fault.reason ? VALUE_BAD : VALUE_LIST, numbers.items, numbers.count,
                          value_span(list));
}

Value apply_keep(Eval *eval, const Expr *expr, const Value *args) {
    Value sorted = lasting_apply(eval, expr, args, &op_table[OP_LOWEST], sorted_numbers);
    if (!value_known(&sorted))
        return sorted;
    Values kept = {0};
    for (size_t i = 0; i < sorted.len && (int64_t)i < args[1].as.integer; i++)
        eval_push(eval, expr, &kept,
                  sorted.as.items[expr->op == OP_LOWEST ? i : sorted.len - 1 - i]);
    return value_of_items(eval->fault.reason ? VALUE_BAD : VALUE_LIST, kept.items, kept.count,
                          value_span(&sorted));
}
