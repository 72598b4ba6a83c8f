/* Lists at run time: where their items come from, and the loop that visits each. */
#include "compiler/lower/lower.h"

static Sequence *sequence_new(Lowering *lowering, SequenceKind kind, const Node *node) {
    int64_t most = node->items.count.high;
    Sequence sequence = {.kind = kind,
                         .node = node,
                         .width = width_up_to(most),
                         .from = ir_number(lowering, 0),
                         .to = ir_number(lowering, most)};
    return arena_copy(lowering->arena, &sequence, sizeof sequence);
}

Operand open_list(Lowering *lowering, const Node *node) {
    Operand operand = lower_node(lowering, node);
    if (operand.list)
        return operand;
    operand = hold(lowering, operand, operand.spot ? "row" : "flags");
    Sequence *sequence =
        sequence_new(lowering, operand.spot ? SEQUENCE_STORED : SEQUENCE_FLAGS, node);
    sequence->spot = operand.spot;
    sequence->store = operand.value;
    if (range_is_empty(&node->range))
        sequence->kind = SEQUENCE_NONE;
    else if (operand.spot && node->items.count.low < node->items.count.high)
        sequence->to =
            declare(lowering, width_sort(sequence->width), "length",
                    spot_call(lowering, operand.spot, CALL_LENGTH, sort_plain(SORT_SIZE)));
    return (Operand){.list = sequence, .present = operand.present};
}

/* The bit of a member. */
static const Ir *flag_of(Lowering *lowering, const Ir *member) {
    Sort flags = sort_plain(SORT_UINT32);
    return ir_binary(lowering, flags, ir_cast(lowering, ir_number(lowering, 1), flags),
                     DO_SHIFT_LEFT, ir_cast(lowering, member, sort_plain(SORT_SHORT)));
}

const Ir *has_flag(Lowering *lowering, const Ir *flags, const Ir *member) {
    const Ir *common =
        ir_binary(lowering, flags->sort, flags, DO_BIT_AND, flag_of(lowering, member));
    return ir_compare(lowering, common, DO_NOT_EQUAL, ir_number(lowering, 0));
}

static Operand flag_at(Lowering *lowering, const Sequence *flags, const Ir *index) {
    const Type *type = item_of(flags->node->expr->type);
    const Ir *member = ir_cast(lowering, index, sort_passed(type, NULL));
    if (type->enumeration->values) {
        size_t count = type->enumeration->members.count;
        Value *members = NEW_ARRAY(lowering->arena, Value, count);
        for (size_t i = 0; i < count; i++)
            members[i] = value_of_integer(type, (int64_t)i);
        member = hold_value(lowering, value_among(lowering, type, members, count, index).value,
                            "member");
    }
    return (Operand){.value = member, .present = has_flag(lowering, flags->store, member)};
}

Operand item_at(Lowering *lowering, const Sequence *sequence, const Ir *index) {
    const Node *node = sequence->node;
    const Type *type = item_of(node->expr->type);
    switch (sequence->kind) {
    case SEQUENCE_RANGE: return (Operand){.value = index};
    case SEQUENCE_TABLE:
        return (Operand){.value = ir_cast(lowering, index, sort_passed(type, NULL))};
    case SEQUENCE_STORED:
        return spot_read(lowering, spot_within(lowering, sequence->spot, index),
                         sort_held(type, &node->items.range));
    case SEQUENCE_CONSTANT:
        return value_among(lowering, type, node->expr->as.value.as.items, node->expr->as.value.len,
                           index);
    case SEQUENCE_ARRAY:
        return (Operand){.value = ir_item(lowering, sequence->store->sort, sequence->store, index)};
    case SEQUENCE_FLAGS: return flag_at(lowering, sequence, index);
    case SEQUENCE_NONE:
    case SEQUENCE_STREAM: break;
    }
    return (Operand){0};
}

const Ir *begin_loop(Lowering *lowering, const Sequence *sequence, const char *hint) {
    Sort sort = width_sort(sequence->width);
    const Ir *index = variable_new(lowering, sort, hint);
    const Ir *test = ir_compare(
        lowering, index, sequence->kind == SEQUENCE_RANGE ? DO_LESS_EQUAL : DO_LESS, sequence->to);
    Statement *loop = statement_add(lowering, STATEMENT_LOOP, index, test);
    loop->start = ir_fit(lowering, sequence->from, sort);
    lowering->block = &loop->body;
    return index;
}

static void bind_item(Lowering *lowering, const Node *loop, Operand item) {
    const Type *list = loop->args.items[0]->expr->type;
    within(lowering, item.present);
    item.present = NULL;
    if (loop->is_indexed && item.spot)
        lowering->bound[loop->index] =
            (Operand){.value = item.spot->path.items[item.spot->path.count - 1]};
    lowering->bound[loop->variable] = hold_named(lowering, item, item_of(list), loop->expr->name);
}

/* The first index at which `key operation bound` holds, as it then does to the end. */
static const Ir *bisect(Lowering *lowering, const Sequence *sequence, const Node *loop,
                        Operator operation, const char *hint) {
    Width width = sequence->width;
    const Ir *low = declare(lowering, width_sort(width), hint, sequence->from);
    const Ir *high = declare(lowering, low->sort, "high", sequence->to),
             *one = ir_number(lowering, 1);
    Block *outer = lowering->block;
    lowering->block =
        &statement_add(lowering, STATEMENT_LOOP, NULL, ir_compare(lowering, low, DO_LESS, high))
             ->body;
    const Ir *half =
        ir_arithmetic(lowering, width, ir_arithmetic(lowering, width, high, DO_SUBTRACT, low),
                      DO_SHIFT_RIGHT, one);
    const Ir *middle =
        declare(lowering, low->sort, "middle", ir_arithmetic(lowering, width, low, DO_ADD, half));
    bind_item(lowering, loop, item_at(lowering, sequence, middle));
    const Node *sides[] = {loop->search->key, loop->search->bound};
    const Ir *values[2];
    for (size_t i = 0; i < 2; i++)
        values[i] = hold_value(
            lowering, ir_fit(lowering, lower_node(lowering, sides[i]).value, node_sort(sides[i])),
            i ? "bound" : "key");
    Statement *test = statement_add(lowering, STATEMENT_IF, NULL,
                                    ir_compare(lowering, values[0], operation, values[1]));
    lowering->block = &test->body;
    assign(lowering, high, middle);
    lowering->block = &test->otherwise;
    assign(lowering, low, ir_arithmetic(lowering, width, middle, DO_ADD, one));
    lowering->block = outer;
    return low;
}

Sequence searched(Lowering *lowering, const Sequence *sequence, const Node *loop) {
    Sequence part = *sequence;
    if (!loop || !loop->search)
        return part;
    Op op = loop->search->op;
    bool descends = loop->search->descends, is_strict = op == OP_LESS || op == OP_GREATER;
    Operator reached = descends ? DO_LESS_EQUAL : DO_GREATER_EQUAL,
             passed = descends ? DO_LESS : DO_GREATER;
    bool holds_last = (op == OP_GREATER || op == OP_GREATER_EQUAL) != descends;
    if (op == OP_EQUAL || holds_last)
        part.from = bisect(lowering, &part, loop, is_strict ? passed : reached, "start");
    if (op == OP_EQUAL || !holds_last)
        part.to = bisect(lowering, &part, loop, is_strict ? reached : passed, "end");
    return part;
}

bool begin_turn(Lowering *lowering, const Node *loop, Operand item, Operand *body) {
    bind_item(lowering, loop, item);
    Operand test = lower_node(lowering, loop->args.items[1]);
    if (!loop->args.items[2]) {
        discard(lowering, test);
        return false;
    }
    within(lowering, ir_both(lowering, test.present, test.value));
    const Node *node = loop->args.items[2];
    bool is_flattened = loop->expr->op == OP_FOR && type_is_list(node->expr->type);
    *body = is_flattened
                ? open_list(lowering, node)
                : lower_as(lowering, node,
                           loop->expr->op == OP_FOLD ? loop->expr->type : node->expr->type);
    if (range_is_empty(&node->range))
        return false;
    within(lowering, body->present);
    body->present = NULL;
    return true;
}

static void visit_for(Lowering *lowering, const Visitor *visitor, Operand item) {
    Operand body;
    if (!begin_turn(lowering, visitor->node, item, &body))
        return;
    if (body.list)
        visit_items(lowering, body, NULL, visitor->next);
    else
        visitor->next->visit(lowering, visitor->next, body);
}

bool has_items(const Sequence *sequence) {
    return sequence->kind != SEQUENCE_NONE &&
           (sequence->kind == SEQUENCE_STREAM ||
            (sequence->node->items.count.high && !range_is_empty(&sequence->node->items.range)));
}

static void ignore_item(Lowering *lowering, const Visitor *visitor, Operand item) {
    (void)visitor;
    discard(lowering, item);
}

void visit_items(Lowering *lowering, Operand list, const Node *loop, const Visitor *visitor) {
    static const Visitor ignoring = {.visit = ignore_item};
    if (!has_items(list.list))
        return;
    /* Its items never reach this loop's condition, but making them may roll. */
    if (loop && !loop->args.items[1])
        visitor = &ignoring;
    Block *outer = lowering->block;
    within(lowering, list.present);
    if (list.list->kind == SEQUENCE_STREAM) {
        Visitor each = {
            .visit = visit_for, .node = list.list->node, .done = visitor->done, .next = visitor};
        visit_items(lowering, (Operand){.list = list.list->source}, each.node, &each);
    } else {
        Sequence sequence = searched(lowering, list.list, loop);
        bool is_named = loop && sequence.kind == SEQUENCE_RANGE;
        const Ir *index = begin_loop(lowering, &sequence,
                                     is_named ? str_copy(lowering->arena, loop->expr->name) : "i");
        Block *turn = lowering->block;
        Operand item = item_at(lowering, &sequence, index);
        within(lowering, item.present);
        item.present = NULL;
        visitor->visit(lowering, visitor, item);
        lowering->block = turn;
        if (visitor->done) {
            within(lowering, visitor->done);
            statement_add(lowering, STATEMENT_BREAK, NULL, NULL);
        }
    }
    lowering->block = outer;
}

static Sequence *array_new(Lowering *lowering, const Node *node, const char *hint) {
    Sequence *array = sequence_new(lowering, SEQUENCE_ARRAY, node);
    bool is_empty = range_is_empty(&node->items.range);
    array->store = declare(lowering,
                           is_empty ? sort_plain(SORT_SHORT)
                                    : sort_held(item_of(node->expr->type), &node->items.range),
                           hint, NULL);
    array->store->as.variable->length = (size_t)MAX(node->items.count.high, 1);
    if (node->expr->op != OP_LIST)
        array->to = declare(lowering, sort_plain(SORT_SHORT), "count", ir_number(lowering, 0));
    return array;
}

static void append_item(Lowering *lowering, const Visitor *visitor, Operand item) {
    const Sequence *array = visitor->result.list;
    assign(lowering, item_at(lowering, array, array->to).value, item.value);
    assign(lowering, array->to,
           ir_arithmetic(lowering, WIDTH_16, array->to, DO_ADD, ir_number(lowering, 1)));
}

static void append_all(Lowering *lowering, const Sequence *array, Operand list) {
    visit_items(lowering, list, NULL, &(Visitor){.visit = append_item, .result.list = array});
}

Operand as_array(Lowering *lowering, Operand list, const Node *node) {
    if (list.list->kind != SEQUENCE_STREAM)
        return list;
    list = hold(lowering, list, "items");
    const Sequence *array = array_new(lowering, node, "items");
    append_all(lowering, array, list);
    return (Operand){.list = array, .present = list.present};
}

static void add_flag(Lowering *lowering, const Visitor *visitor, Operand item) {
    const Ir *flags = visitor->result.value;
    assign(lowering, flags,
           ir_binary(lowering, flags->sort, flags, DO_BIT_OR, flag_of(lowering, item.value)));
}

Operand as_flags(Lowering *lowering, Operand list) {
    const Expr *expr = list.list->node->expr;
    Sort sort = sort_plain(SORT_UINT32);
    if (list.list->kind == SEQUENCE_CONSTANT)
        return (Operand){
            .value = ir_cast(lowering, ir_number(lowering, flags_mask(&expr->as.value)), sort)};
    Operand flags = {.value = declare(lowering, sort, "flags", ir_number(lowering, 0))};
    visit_items(lowering, list, NULL, &(Visitor){.visit = add_flag, .result = flags});
    flags.present = list.present;
    return flags;
}

static Operand lower_range(Lowering *lowering, const Node *node) {
    Sequence *range = sequence_new(lowering, SEQUENCE_RANGE, node);
    const Node *low = node->args.items[0], *high = node->args.items[1];
    Range ends = range_between(low->range.values.low,
                               MAX(low->range.values.high, high->range.values.high + 1));
    range->width = MAX(width_of(&ends), width_of(&high->range));
    range->from = hold_value(
        lowering, ir_fit(lowering, lower_node(lowering, low).value, node_sort(low)), "from");
    range->to = hold_value(
        lowering, ir_fit(lowering, lower_node(lowering, high).value, node_sort(high)), "last");
    return (Operand){.list = range};
}

/* `if` and `??` between lists. */
static Operand lower_either(Lowering *lowering, const Node *node) {
    const Sequence *array = array_new(lowering, node, "items");
    Node *const *args = node->args.items;
    bool is_if = node->expr->op == OP_IF;
    Operand first = hold(
        lowering, is_if ? lower_node(lowering, args[0]) : open_list(lowering, args[0]), "chosen");
    const Ir *test = is_if ? first.value : first.present ? first.present : ir_truth(lowering, true);
    Block *outer = lowering->block;
    Statement *choice = statement_add(lowering, STATEMENT_IF, NULL, test);
    lowering->block = &choice->body;
    if (!is_if || args[1])
        append_all(lowering, array,
                   is_if ? open_list(lowering, args[1]) : (Operand){.list = first.list});
    lowering->block = &choice->otherwise;
    if (args[1 + is_if])
        append_all(lowering, array, open_list(lowering, args[1 + is_if]));
    lowering->block = outer;
    return (Operand){.list = array};
}

static void keep_item(Lowering *lowering, const Visitor *visitor, Operand item) {
    const Sequence *array = visitor->result.list;
    const Ir *store = array->store;
    const Ir *args[] = {store, array->to, ir_number(lowering, (int64_t)store->as.variable->length),
                        ir_fit(lowering, item.value, store->sort)};
    Callee keep = {.routine = visitor->node->expr->op == OP_HIGHEST ? CALL_KEEP_HIGHEST
                                                                    : CALL_KEEP_LOWEST};
    Statement *statement =
        statement_add(lowering, STATEMENT_ASSIGN, array->to,
                      ir_call(lowering, array->to->sort, keep, args, COUNT_OF(args)));
    PUSH(lowering->arena, statement->outputs, store->as.variable);
}

/* Keeps as many as may be wanted, then drops those that are not. */
static Operand lower_best(Lowering *lowering, const Node *node) {
    const Node *wanted = node->args.items[1];
    Operand list = hold(lowering, open_list(lowering, node->args.items[0]), "items");
    const Sequence *array = array_new(lowering, node, "best");
    visit_items(lowering, list, NULL,
                &(Visitor){.visit = keep_item, .node = node, .result.list = array});
    Operand count = hold(lowering, lower_node(lowering, wanted), "wanted");
    if (wanted->range.values.low < (int64_t)array->store->as.variable->length) {
        const Ir *args[] = {count.value, ir_number(lowering, 0), array->to};
        assign(lowering, array->to,
               ir_helper(lowering, CALL_CLAMP, width_of(&wanted->range), args, 3));
    }
    return (Operand){.list = array, .present = ir_both(lowering, list.present, count.present)};
}

Operand lower_list(Lowering *lowering, const Node *node) {
    Op op = node->expr->op;
    if (op == OP_RANGE)
        return lower_range(lowering, node);
    if (op == OP_IF || op == OP_DEFAULT)
        return lower_either(lowering, node);
    if (op == OP_HIGHEST || op == OP_LOWEST)
        return lower_best(lowering, node);
    if (op == OP_LIST) {
        const Sequence *array = array_new(lowering, node, "items");
        for (size_t i = 0; i < node->args.count; i++) {
            const Ir *item = lower_node(lowering, node->args.items[i]).value;
            assign(lowering, item_at(lowering, array, ir_number(lowering, (int64_t)i)).value, item);
        }
        return (Operand){.list = array};
    }
    if (op != OP_FOR)
        return (Operand){.list = sequence_new(
                             lowering, op == OP_TABLE ? SEQUENCE_TABLE : SEQUENCE_CONSTANT, node)};
    Operand source = open_list(lowering, node->args.items[0]);
    Sequence *stream = sequence_new(lowering, SEQUENCE_STREAM, node);
    stream->source = source.list;
    return (Operand){.list = stream, .present = source.present};
}
