/* Operations on values: their operands in order, then the narrowest arithmetic that is safe. */
#include "compiler/emit/formula_writer.h"
#include "validators/base/number.h"

static const Range *arg_range(const Node *node, size_t index) {
    return &node->args.items[index]->range;
}

static Width operation_width(const Node *node) {
    Width width = width_of(&node->range);
    EACH (arg, node->args)
        width = MAX(width, width_of(&(*arg)->range));
    return width;
}

/* C's own division is right when the signs agree. */
static Code write_division(Writer *writer, Width width, bool is_modulo, const Code *args,
                           const Range *a, const Range *b) {
    bool agree = (a->values.low >= 0 && b->values.low >= 0) ||
                 (a->values.high <= 0 && b->values.high <= 0 && a->values.low != INT64_MIN);
    if (agree)
        return code_arithmetic(writer, width, args[0], is_modulo ? "%" : "/", args[1]);
    int64_t size = b->values.low;
    if (is_modulo && range_is_single(b) && size > 0 && !(size & (size - 1)))
        return code_arithmetic(writer, width, args[0], "&", code_number(writer, size - 1));
    return call_helper(writer, is_modulo ? HELPER_MODULO : HELPER_DIVIDE, width, args);
}

static Code write_shift(Writer *writer, const Node *node, Width width, const Code *args) {
    const Range *count = arg_range(node, 1);
    int64_t power = (int64_t)1 << MIN(MAX(count->values.high, 0), 62);
    Range powers = range_between(0, power);
    width = MAX(width, width_of(&powers));
    bool is_left = node->expr->op == OP_SHIFT_LEFT;
    if (arg_range(node, 0)->values.low >= 0)
        return code_arithmetic(writer, width, args[0], is_left ? "<<" : ">>", args[1]);
    if (!is_left)
        return call_helper(writer, HELPER_SHIFT, width, args);
    Code factor = range_is_single(count)
                      ? code_number(writer, power)
                      : code_arithmetic(writer, width, code_number(writer, 1), "<<", args[1]);
    return code_arithmetic(writer, width, args[0], "*", factor);
}

static Code write_rescaling(Writer *writer, const Node *node, Width width, Code number) {
    int digits = node->expr->type->scale - node->args.items[0]->expr->type->scale;
    int64_t factor = power_of_ten(digits < 0 ? -digits : digits);
    Range by = range_between(factor, factor);
    Code args[] = {number, code_number(writer, factor)};
    width = MAX(width, width_of(&by));
    if (!digits)
        return number;
    return digits > 0 ? code_arithmetic(writer, width, args[0], "*", args[1])
                      : write_division(writer, width, false, args, arg_range(node, 0), &by);
}

static Code write_extreme(Writer *writer, const Node *node, const Code *args, const Code *guard) {
    Helper helper = node->expr->op == OP_MIN ? HELPER_MIN : HELPER_MAX;
    Width width = operation_width(node);
    Code code = args[0];
    for (size_t i = 1; i < node->args.count; i++) {
        code.present = guard;
        Code pair[] = {hold_if_long(writer, code), args[i]};
        code = call_helper(writer, helper, width, pair);
    }
    return code;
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

static Code write_negation(Writer *writer, Width width, Code a) {
    a = code_cast(writer, a, width_type(width));
    if (*a.text == '-')
        a.level = LEVEL_CHOICE;
    Code code = code_new(writer, a.type, LEVEL_UNARY, "-%s", code_within(writer, a, LEVEL_UNARY));
    code.rolls = a.rolls;
    return code;
}

static Code apply(Writer *writer, const Node *node, const Code *args, const Code *guard) {
    static const char *const signs[] = {
        [OP_ADD] = "+",         [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*",
        [OP_BIT_AND] = "&",     [OP_BIT_XOR] = "^",  [OP_BIT_OR] = "|",
        [OP_EQUAL] = "==",      [OP_LESS] = "<",     [OP_NOT_EQUAL] = "!=",
        [OP_LESS_EQUAL] = "<=", [OP_GREATER] = ">",  [OP_GREATER_EQUAL] = ">="};
    Op op = node->expr->op;
    Width width = operation_width(node);
    if (is_dice_or_call(op))
        return write_dice_or_call(writer, node, args, guard);
    if (op >= OP_EQUAL && op <= OP_GREATER_EQUAL)
        return code_compare(writer, args[0], signs[op], args[1]);
    switch (op) {
    case OP_FIELD: return write_field(writer, node, args[0]);
    case OP_LOOKUP:
    case OP_IN_TABLE: return write_lookup(writer, node, args[0], guard);
    case OP_NOT: return code_not(writer, args[0]);
    case OP_NEGATE: return write_negation(writer, width, args[0]);
    case OP_DIVIDE:
    case OP_MODULO:
        return write_division(writer, width, op == OP_MODULO, args, arg_range(node, 0),
                              arg_range(node, 1));
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return write_shift(writer, node, width, args);
    case OP_MIN:
    case OP_MAX: return write_extreme(writer, node, args, guard);
    case OP_CLAMP: return call_helper(writer, HELPER_CLAMP, width, args);
    case OP_ABS: return call_helper(writer, HELPER_ABS, width, args);
    case OP_FLOOR:
    case OP_SCALE: return write_rescaling(writer, node, width, args[0]);
    case OP_U8:
    case OP_U16:
        return code_cast(writer, code_cast(writer, args[0], op == OP_U8 ? "uint8_t" : "uint16_t"),
                         node_type(writer, node));
    case OP_INT: return code_cast(writer, args[0], "int");
    case OP_IN_RANGE: return write_in_range(writer, node, args);
    default: return code_arithmetic(writer, width, args[0], signs[op], args[1]);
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
