/* Operations on values: their operands in order, whether they are present, and comparisons. */
#include "compiler/emit/formula_writer.h"

static const Range *arg_range(const Node *node, size_t index) {
    return &node->args.items[index]->range;
}

Code write_between(Writer *writer, Code a, const Range *range, int64_t low, int64_t high) {
    if (range->values.low > high || range->values.high < low)
        return code_truth(false);
    Code above = range->values.low < low ? code_compare(writer, a, ">=", code_number(writer, low))
                                         : code_truth(true);
    Code below = range->values.high > high
                     ? code_compare(writer, a, "<=", code_number(writer, high))
                     : code_truth(true);
    return code_logic(writer, above, LEVEL_AND, below);
}

static Code write_in_range(Writer *writer, const Node *node, const Code *args) {
    Interval a = arg_range(node, 0)->values;
    Code above = a.low < arg_range(node, 1)->values.high
                     ? code_compare(writer, args[0], ">=", args[1])
                     : code_truth(true);
    Code below = a.high > arg_range(node, 2)->values.low
                     ? code_compare(writer, args[0], "<=", args[2])
                     : code_truth(true);
    return code_logic(writer, above, LEVEL_AND, below);
}

static Code apply(Writer *writer, const Node *node, const Code *args, const Code *guard) {
    static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">="};
    Op op = node->expr->op;
    if (is_dice_or_call(op))
        return write_dice_or_call(writer, node, args, guard);
    if (op >= OP_EQUAL && op <= OP_GREATER_EQUAL)
        return code_compare(writer, args[0], comparisons[op - OP_EQUAL], args[1]);
    switch (op) {
    case OP_FIELD: return write_field(writer, node, args[0]);
    case OP_LOOKUP:
    case OP_IN_TABLE: return write_lookup(writer, node, args[0], guard);
    case OP_NOT: return code_not(writer, args[0]);
    case OP_INT: return code_cast(writer, args[0], node_type(writer, node));
    case OP_IN_RANGE: return write_in_range(writer, node, args);
    default: return write_arithmetic(writer, node, args, guard);
    }
}

/* Whether the operation's C may name an operand more than once, or not at all. */
static bool repeats_operand(const Node *node) {
    Op op = node->expr->op;
    return op == OP_IN_RANGE || op == OP_IN_TABLE || op == OP_LOOKUP ||
           (op == OP_FIELD && node->range.absent);
}

/* C evaluates operands in any order, so one that rolls is held unless it is the last to. */
static Code *write_operands(Writer *writer, const Node *node, bool is_used) {
    size_t count = node->args.count, last_roll = 0;
    Op op = node->expr->op;
    bool is_comparison = op >= OP_EQUAL && op <= OP_IN_RANGE, may_lack = false;
    for (size_t i = 0; i < count; i++) {
        last_roll = node->args.items[i]->expr->rolls ? i : last_roll;
        may_lack |= arg_range(node, i)->absent;
    }
    Code *args = NEW_ARRAY(writer->arena, Code, count + 1);
    for (size_t i = 0; i < count; i++) {
        Code arg = write_node(writer, node->args.items[i]);
        if (code_is_unsigned(arg) && (node->tabulation || op < OP_NEGATE || op > OP_SCALE))
            arg = code_cast(writer, arg, node_type(writer, node->args.items[i]));
        if (arg.rolls && (i < last_roll || may_lack || !is_used || repeats_operand(node)))
            arg = hold(writer, arg, "rolled");
        else if ((is_used && repeats_operand(node)) || (is_comparison && arg.is_bitwise))
            arg = hold(writer, arg, "operand");
        args[i] = hold_if_long(writer, arg);
    }
    return args;
}

Code write_operation(Writer *writer, const Node *node) {
    const Type *type = node->expr->type;
    bool is_single =
        range_is_single(&node->range) && type_is_scalar(type) && type->kind != TYPE_DICE;
    bool runs = true;
    if (!node->tabulation)
        EACH (arg, node->args)
            runs &= !range_is_empty(&(*arg)->range);
    /* Without a roll or a test of presence of its own, only its value matters. */
    bool is_empty = range_is_empty(&node->range);
    if (!op_rolls(node->expr) && (is_empty || (is_single && !node->range.absent)))
        runs = false;
    Code *args = write_operands(writer, node, runs && !is_single && !node->tabulation);
    Code code = code_nothing(writer, node_type(writer, node));
    if (runs && node->tabulation) {
        code = write_tabulated(writer, node, args);
    } else if (runs) {
        const Code *guard = NULL;
        for (size_t i = 0; i < node->args.count; i++) {
            guard = both_present(writer, guard, args[i].present);
            args[i].present = NULL;
        }
        code = apply(writer, node, args, guard);
        code.present = both_present(writer, guard, code.present);
    }
    if (is_single || is_empty) {
        discard(writer, code);
        Code absent = code_truth(false);
        const Code *present = is_empty ? both_present(writer, &absent, NULL) : code.present;
        code = is_empty ? code_nothing(writer, node_type(writer, node))
                        : code_constant(writer, type, node->range.values.low);
        code.present = present;
    }
    return code;
}
