/* What draws one value from a list: sums and their kin, items, `first`, `fold` and `pick`. */
#include "compiler/lower/lower.h"

static Width width_held(const Ir *variable) {
    return variable->sort.kind == SORT_INT64   ? WIDTH_64
           : variable->sort.kind == SORT_INT32 ? WIDTH_32
                                               : WIDTH_16;
}

static void add_to(Lowering *lowering, const Ir *total, Operator operation, const Ir *number) {
    assign(lowering, total, ir_arithmetic(lowering, width_held(total), total, operation, number));
}

static void reduce_item(Lowering *lowering, const Visitor *visitor, Operand item) {
    Op op = visitor->node->expr->op;
    const Ir *result = visitor->result.value, *value = item.value;
    if (op == OP_SUM) {
        add_to(lowering, result, DO_ADD, value);
    } else if (op == OP_LEN) {
        discard(lowering, item);
        add_to(lowering, result, DO_ADD, ir_number(lowering, 1));
    } else if (op == OP_LIST_MIN || op == OP_LIST_MAX) {
        assign(lowering, result,
               ir_helper(lowering, op == OP_LIST_MIN ? CALL_MIN : CALL_MAX, width_held(result),
                         (const Ir *[]){result, value}, 2));
        assign(lowering, visitor->result.present, ir_truth(lowering, true));
    } else {
        if (op == OP_IN_LIST) {
            const Node *list = visitor->node->args.items[1];
            value =
                ir_fit(lowering, value, sort_held(item_of(list->expr->type), &list->items.range));
            value = ir_compare(lowering, hold_value(lowering, value, "item"), DO_EQUAL,
                               visitor->other.value);
        }
        within(lowering, op == OP_ALL ? ir_not(lowering, value) : value);
        assign(lowering, result, ir_truth(lowering, op != OP_ALL));
    }
}

/* The result before any item. */
static Operand reduction_begin(Lowering *lowering, const Node *node, const Items *items) {
    Op op = node->expr->op;
    if (op == OP_SUM || op == OP_LEN)
        return (Operand){.value =
                             declare(lowering,
                                     width_sort(op == OP_SUM ? width_of(node->running)
                                                             : width_up_to(items->count.high)),
                                     op == OP_SUM ? "total" : "count", ir_number(lowering, 0))};
    if (op != OP_LIST_MIN && op != OP_LIST_MAX)
        return (Operand){.value = declare(lowering, sort_plain(SORT_BOOL),
                                          op == OP_ALL ? "all" : "found",
                                          ir_truth(lowering, op == OP_ALL))};
    Interval ends = range_is_empty(&items->range) ? (Interval){0, 0} : items->range.values;
    const Ir *best = declare(lowering, width_sort(width_of(&items->range)), "best",
                             ir_number(lowering, op == OP_LIST_MIN ? ends.high : ends.low));
    return (Operand){
        .value = best,
        .present = declare(lowering, sort_plain(SORT_BOOL), "has_best", ir_truth(lowering, false))};
}

static Operand lower_flag_test(Lowering *lowering, const Node *node) {
    Operand member = lower_node(lowering, node->args.items[0]);
    if (member.value->rolls)
        member = hold(lowering, member, "rolled");
    Operand flags = lower_node(lowering, node->args.items[1]);
    if (flags.value->rolls)
        flags = hold(lowering, flags, "rolled");
    return (Operand){.value = has_flag(lowering, flags.value, member.value),
                     .present = ir_both(lowering, member.present, flags.present)};
}

Operand lower_reducer(Lowering *lowering, const Node *node) {
    Op op = node->expr->op;
    const Node *first = node->args.items[0], *source = node->args.items[op == OP_IN_LIST];
    if (op == OP_IN_LIST && is_flags(source->expr->type))
        return lower_flag_test(lowering, node);
    Visitor visitor = {.visit = reduce_item, .node = node};
    if (op == OP_IN_LIST) {
        visitor.other = lower_node(lowering, first);
        visitor.other.value = ir_fit(lowering, visitor.other.value, node_sort(first));
        visitor.other = hold(lowering, visitor.other, "sought");
    }
    Operand list = hold(lowering, open_list(lowering, source), "items");
    const Sequence *sequence = list.list;
    const Ir *present = ir_both(lowering, visitor.other.present, list.present);
    if (op == OP_LEN && sequence->kind != SEQUENCE_FLAGS && sequence->kind != SEQUENCE_STREAM)
        return (Operand){.value = sequence->to, .present = present};
    visitor.result = reduction_begin(lowering, node, &source->items);
    if (node->expr->type->kind == TYPE_BOOL && !source->expr->rolls)
        visitor.done = op == OP_ALL ? ir_not(lowering, visitor.result.value) : visitor.result.value;
    visit_items(lowering, list, NULL, &visitor);
    visitor.result.present = ir_both(lowering, present, visitor.result.present);
    return visitor.result;
}

Operand lower_item(Lowering *lowering, const Node *node) {
    const Node *place = node->args.items[1];
    Operand list = open_list(lowering, node->args.items[0]);
    Operand index = lower_node(lowering, place);
    index.value = ir_fit(lowering, index.value, node_sort(place));
    index = hold(lowering, index, "index");
    Interval count = node->args.items[0]->items.count, ends = place->range.values;
    if (!has_items(list.list) || ends.high < 0 || ends.low >= count.high)
        return operand_nothing(lowering, node);
    Operand item = item_at(lowering, list.list, index.value);
    item.present = ir_both(lowering, list.present, index.present);
    if (ends.low < 0)
        item.present =
            ir_both(lowering, item.present,
                    ir_compare(lowering, index.value, DO_GREATER_EQUAL, ir_number(lowering, 0)));
    if (ends.high >= count.low)
        item.present = ir_both(lowering, item.present,
                               ir_compare(lowering, index.value, DO_LESS, list.list->to));
    return item;
}

static void take_first(Lowering *lowering, const Visitor *visitor, Operand item) {
    Operand body;
    if (!begin_turn(lowering, visitor->node, item, &body))
        return;
    slot_store(lowering, visitor->result, visitor->node->expr->type, body);
    assign(lowering, visitor->done, ir_truth(lowering, true));
}

Operand lower_first(Lowering *lowering, const Node *node) {
    Operand list = open_list(lowering, node->args.items[0]);
    Visitor visitor = {.visit = take_first,
                       .node = node,
                       .result = slot_new(lowering, node->expr->type, node_parts(node), "first")};
    visitor.done = declare(lowering, sort_plain(SORT_BOOL), "has_first", ir_truth(lowering, false));
    visit_items(lowering, list, node, &visitor);
    visitor.result.present = visitor.done;
    return visitor.result;
}

static void fold_item(Lowering *lowering, const Visitor *visitor, Operand item) {
    const Node *node = visitor->node;
    const Type *type = node->expr->type;
    Operand body;
    lowering->bound[node->accumulator] = visitor->result;
    if (!begin_turn(lowering, node, item, &body))
        return;
    /* One new field may be another's old value. */
    if (body.parts) {
        Operand next = slot_new(lowering, type, node->running, "next");
        slot_store(lowering, next, type, body);
        body = next;
    }
    slot_store(lowering, visitor->result, type, body);
}

Operand lower_fold(Lowering *lowering, const Node *node) {
    const Type *type = node->expr->type;
    const char *hint = str_copy(lowering->arena, node->expr->carried);
    Operand start = lower_as(lowering, node->args.items[3], type), running = {0};
    if (start.parts || type->kind == TYPE_DICE) {
        running = slot_new(lowering, type, node->running, hint);
        slot_store(lowering, running, type, start);
    } else {
        running.value = declare(lowering, sort_held(type, node->running), hint, start.value);
    }
    Operand list = hold(lowering, open_list(lowering, node->args.items[0]), "items");
    visit_items(lowering, list, node,
                &(Visitor){.visit = fold_item, .node = node, .result = running});
    running.present = list.present;
    return running;
}

static void weigh_item(Lowering *lowering, const Visitor *visitor, Operand item) {
    Operand weight;
    if (begin_turn(lowering, visitor->node, item, &weight))
        add_to(lowering, visitor->result.value, DO_ADD, weight.value);
}

/* Rolls, and counts the roll off against the weights. */
static void find_picked(Lowering *lowering, const Node *node, const Sequence *sequence,
                        const Ir *total, const Ir *picked) {
    const Ir *left = declare(lowering, total->sort, "left",
                             roll_between(lowering, ir_number(lowering, 1), total));
    const Ir *index = begin_loop(lowering, sequence, "i");
    Operand weight;
    if (!begin_turn(lowering, node, item_at(lowering, sequence, index), &weight))
        return;
    add_to(lowering, left, DO_SUBTRACT, weight.value);
    within(lowering, ir_compare(lowering, left, DO_LESS_EQUAL, ir_number(lowering, 0)));
    assign(lowering, picked, index);
    statement_add(lowering, STATEMENT_BREAK, NULL, NULL);
}

Operand lower_pick(Lowering *lowering, const Node *node) {
    Operand list = hold(lowering, open_list(lowering, node->args.items[0]), "items");
    if (range_is_empty(&node->range) || !has_items(list.list))
        return operand_nothing(lowering, node);
    bool is_fixed = range_is_single(node->running);
    const Ir *zero = ir_number(lowering, 0);
    const Ir *total = is_fixed
                          ? ir_number(lowering, node->running->values.low)
                          : declare(lowering, width_sort(width_of(node->running)), "total", zero);
    const Ir *picked = declare(lowering, width_sort(list.list->width), "picked", list.list->from);
    Block *outer = lowering->block;
    within(lowering, list.present);
    Sequence sequence = searched(lowering, list.list, node);
    if (!is_fixed)
        visit_items(lowering, (Operand){.list = &sequence}, NULL,
                    &(Visitor){.visit = weigh_item, .node = node, .result.value = total});
    const Ir *has_weight =
        node->running->values.low > 0 ? NULL : ir_compare(lowering, total, DO_GREATER, zero);
    within(lowering, has_weight);
    find_picked(lowering, node, &sequence, total, picked);
    lowering->block = outer;
    Operand item = item_at(lowering, &sequence, picked);
    item.present = ir_both(lowering, list.present, has_weight);
    return item;
}
