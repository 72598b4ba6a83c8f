/* Calls: arguments brought within their parameters' bounds, and results held to theirs. */
#include "validators/base/messages/expressions.h"
#include "validators/rules/evaluator.h"

/* C holds flags as bits, which have neither an order nor repeats. */
static Value as_flags(Eval *eval, const Type *type, Value list) {
    bool ordered = true;
    for (size_t i = 0; i < list.len; i++) {
        const Value *item = &list.as.items[i];
        if (item->kind == VALUE_BAD)
            return list;
        ordered &= item->kind == VALUE_ENUM && (i == 0 || item[-1].len < item->len);
    }
    Values members = {0};
    for (size_t position = 0; !ordered && position < type->list.item->enumeration->members.count;
         position++) {
        size_t i = 0;
        while (i < list.len &&
               (list.as.items[i].kind != VALUE_ENUM || list.as.items[i].len != position))
            i++;
        if (i < list.len)
            PUSH(eval->arena, members, list.as.items[i]);
    }
    return ordered ? list
                   : value_of_items(VALUE_LIST, members.items, members.count, value_span(&list));
}

Value eval_clamped(Eval *eval, const Type *type, Value value) {
    if (type->kind == TYPE_NUMBER && value.kind == VALUE_NUMBER)
        value.as.integer = MAX(type->bounds.low, MIN(value.as.integer, type->bounds.high));
    if (is_flags(type) && value.kind == VALUE_LIST)
        return as_flags(eval, type, value);
    if (type->kind != TYPE_RECORD || value.kind != VALUE_RECORD)
        return value;
    const Value *given = value.as.items;
    EACH (field, type->record->fields) {
        size_t slot = (*field)->slot;
        Value item = eval_clamped(eval, (*field)->type, given[slot]);
        if (item.as.integer == given[slot].as.integer && item.as.items == given[slot].as.items)
            continue;
        if (value.as.items == given)
            value.as.items = arena_copy(eval->arena, given, value.len * sizeof *given);
        value.as.items[slot] = item;
    }
    return value;
}

static bool holds_to(Eval *eval, const Fn *fn, const Type *type, const Value *value) {
    if (type->kind == TYPE_RECORD && value->kind == VALUE_RECORD)
        EACH (field, type->record->fields)
            if (!holds_to(eval, fn, (*field)->type, &value->as.items[(*field)->slot]))
                return false;
    if (type->kind != TYPE_NUMBER || value->kind != VALUE_NUMBER ||
        (value->as.integer >= type->bounds.low && value->as.integer <= type->bounds.high))
        return true;
    eval_fail_on(eval, fn->body, value_span(value),
                 SAY(result_out_of_bounds, fn->name, value_show(eval->arena, value),
                     bounds_in_words(eval->arena, type->bounds, scale_of(type))));
    return false;
}

Value eval_result(Eval *eval, const Fn *fn, Value value) {
    if (!fn->result)
        return value;
    return holds_to(eval, fn, fn->result, &value) ? eval_clamped(eval, fn->result, value)
                                                  : bad_value();
}

/* The records that a check stands in have no name, and it must see them as they are. */
Value *eval_frame(Eval *eval, const Fn *fn, const Value *args) {
    Value *frame = NEW_ARRAY(eval->arena, Value, fn->slot_count);
    for (size_t i = 0; i < fn->params.count; i++) {
        const Param *param = &fn->params.items[i];
        bool stays = param->type->kind == TYPE_RECORD && !param->name.len;
        frame[i] = stays ? args[i] : eval_clamped(eval, param->type, args[i]);
    }
    return frame;
}

static bool points_nowhere(const Value *value) {
    return value->kind == VALUE_NUMBER || value->kind == VALUE_BOOL || value->kind == VALUE_ROW ||
           value->kind == VALUE_ENUM || value->kind == VALUE_DICE;
}

/* The frame is given back unless something newer may outlive it, so that millions of calls in one
   loop need no more memory than one. */
Value eval_call(Eval *eval, const Fn *fn, const Value *args) {
    ArenaMark before = arena_mark(eval->arena);
    Value *frame = eval_frame(eval, fn, args);
    bool only_frame = eval->arena->next == (char *)(frame + fn->slot_count);
    const char *after = eval->arena->next;
    Value value = eval_result(eval, fn, eval_expr(eval, fn->body, frame));
    if (eval->arena->next == after && (only_frame || points_nowhere(&value)))
        arena_rewind(eval->arena, before);
    return value;
}
