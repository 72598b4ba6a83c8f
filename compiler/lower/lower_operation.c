/* Operations on values: their operands in order, whether they are present, and comparisons. */
#include "compiler/lower/lower.h"

static const Range *arg_range(const Node *node, size_t index) {
    return &node->args.items[index]->range;
}

Operator comparison_of(Op op) {
    return op == OP_EQUAL        ? DO_EQUAL
           : op == OP_NOT_EQUAL  ? DO_NOT_EQUAL
           : op == OP_LESS       ? DO_LESS
           : op == OP_LESS_EQUAL ? DO_LESS_EQUAL
           : op == OP_GREATER    ? DO_GREATER
                                 : DO_GREATER_EQUAL;
}

const Ir *lower_between(Lowering *lowering, const Ir *a, const Range *range, int64_t low,
                        int64_t high) {
    if (range->values.low > high || range->values.high < low)
        return ir_truth(lowering, false);
    const Ir *test = ir_truth(lowering, true);
    if (range->values.low < low)
        test = ir_compare(lowering, a, DO_GREATER_EQUAL, ir_number(lowering, low));
    if (range->values.high > high)
        test = ir_both(lowering, test,
                       ir_compare(lowering, a, DO_LESS_EQUAL, ir_number(lowering, high)));
    return test;
}

static const Ir *lower_in_range(Lowering *lowering, const Node *node, const Ir *const *args) {
    Interval a = arg_range(node, 0)->values;
    const Ir *test = ir_truth(lowering, true);
    if (a.low < arg_range(node, 1)->values.high)
        test = ir_compare(lowering, args[0], DO_GREATER_EQUAL, args[1]);
    if (a.high > arg_range(node, 2)->values.low)
        test = ir_both(lowering, test, ir_compare(lowering, args[0], DO_LESS_EQUAL, args[2]));
    return test;
}

static Operand apply(Lowering *lowering, const Node *node, const Operand *args, const Ir *guard) {
    Op op = node->expr->op;
    const Ir **values = NEW_ARRAY(lowering->arena, const Ir *, node->args.count + 1), *value = NULL;
    for (size_t i = 0; i < node->args.count; i++)
        values[i] = args[i].value;
    switch (op_family(op)) {
    case FAMILY_CALL: return lower_call(lowering, node, args, guard);
    case FAMILY_DATA:
        return op == OP_FIELD ? lower_field(lowering, node, args[0])
                              : lower_lookup(lowering, node, args, guard);
    case FAMILY_ROLL:
    case FAMILY_DICE: value = lower_dice(lowering, node, args, guard); break;
    case FAMILY_LOGIC: value = ir_not(lowering, values[0]); break;
    case FAMILY_ARITHMETIC: value = lower_arithmetic(lowering, node, values, guard); break;
    case FAMILY_CONVERSION: value = ir_cast(lowering, values[0], node_sort(node)); break;
    case FAMILY_COMPARISON:
        value = op == OP_IN_RANGE ? lower_in_range(lowering, node, values)
                                  : ir_compare(lowering, values[0], comparison_of(op), values[1]);
        break;
    case FAMILY_CONTROL: /* lower_node takes these itself, unless they are tabulated */
    case FAMILY_LOOP:
    case FAMILY_REDUCER:
    case FAMILY_TEXT:
    case FAMILY_SYNTAX: break;
    }
    return (Operand){.value = value};
}

/* Whether the operation may name an operand more than once, or not at all. */
static bool repeats_operand(const Node *node) {
    Op op = node->expr->op;
    return op == OP_IN_RANGE || op == OP_IN_TABLE || op == OP_LOOKUP ||
           (op == OP_FIELD && (node->range.absent || !type_is_scalar(node->expr->type)));
}

/* Compilers warn of some comparisons with such a one. */
static bool is_bitwise(const Ir *ir) {
    while (ir->kind == IR_CAST)
        ir = ir->args[0];
    Operator operation = ir->kind == IR_BINARY ? ir->as.operation : DO_ADD;
    return operation == DO_BIT_AND || operation == DO_BIT_XOR || operation == DO_BIT_OR ||
           operation == DO_SHIFT_LEFT || operation == DO_SHIFT_RIGHT;
}

static Operand lower_operand(Lowering *lowering, const Node *node, size_t index) {
    const Node *arg = node->args.items[index];
    Op op = node->tabulation ? OP_LITERAL : node->expr->op;
    if (op == OP_CALL)
        return lower_as(lowering, arg, node->expr->as.fn->params.items[index].type);
    if (op == OP_CALL_CELL && index)
        return lower_as(lowering, arg,
                        node->expr->args.items[0]->type->formula.params.items[index - 1].type);
    Operand operand = lower_node(lowering, arg);
    if (operand.value && ir_is_unsigned(operand.value) && op_family(op) != FAMILY_ARITHMETIC)
        operand.value = ir_cast(lowering, operand.value, node_sort(arg));
    return operand;
}

/* C evaluates operands in any order, so one that rolls is held unless it is the last to. */
static Operand *lower_operands(Lowering *lowering, const Node *node, bool is_used) {
    size_t count = node->args.count, last_roll = 0;
    bool compares = op_family(node->expr->op) == FAMILY_COMPARISON, may_lack = false;
    for (size_t i = 0; i < count; i++) {
        last_roll = node->args.items[i]->expr->rolls ? i : last_roll;
        may_lack |= arg_range(node, i)->absent;
    }
    Operand *args = NEW_ARRAY(lowering->arena, Operand, count + 1);
    for (size_t i = 0; i < count; i++) {
        Operand arg = lower_operand(lowering, node, i);
        if (arg.value && arg.value->rolls &&
            (i < last_roll || may_lack || !is_used || repeats_operand(node)))
            arg = hold(lowering, arg, "rolled");
        else if (arg.value &&
                 ((is_used && repeats_operand(node)) || (compares && is_bitwise(arg.value))))
            arg = hold(lowering, arg, "operand");
        args[i] = hold_if_long(lowering, arg);
    }
    return args;
}

Operand lower_operation(Lowering *lowering, const Node *node) {
    bool is_single = node_is_constant(node), is_empty = range_is_empty(&node->range), runs = true;
    if (!node->tabulation)
        EACH (arg, node->args)
            runs &= !range_is_empty(&(*arg)->range);
    /* Without a roll or a test of presence of its own, only its value matters. */
    if (!op_rolls(node->expr) && (is_empty || (is_single && !node->range.absent)))
        runs = false;
    Operand *args = lower_operands(lowering, node, runs && !is_single && !node->tabulation);
    if (!runs)
        return is_single ? (Operand){.value = ir_constant(lowering, node->expr->type,
                                                          node->range.values.low)}
                         : operand_nothing(lowering, node);
    if (node->tabulation)
        return lower_tabulated(lowering, node, args);
    const Ir *guard = NULL;
    for (size_t i = 0; i < node->args.count; i++) {
        guard = ir_both(lowering, guard, args[i].present);
        args[i].present = NULL;
    }
    Operand result = apply(lowering, node, args, guard);
    result.present = ir_both(lowering, guard, result.present);
    return result;
}
