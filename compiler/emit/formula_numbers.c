/* Arithmetic, each operation in the narrowest type that is safe for it. */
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

/* + - * / or %. Where no value is negative, unsigned arithmetic divides faster and holds more. */
static Code write_binary(Writer *writer, Width width, const Code *args, const char *op,
                         const Range *ranges[3]) {
    bool natural = true, fits_32 = true;
    for (size_t i = 0; i < 3; i++) {
        natural &= ranges[i]->values.low >= 0;
        fits_32 &= ranges[i]->values.high <= UINT32_MAX;
    }
    bool widens = *op == '*' && width == WIDTH_32 &&
                  range_within(ranges[0], INT16_MIN, INT16_MAX) &&
                  range_within(ranges[1], INT16_MIN, INT16_MAX);
    bool pays = widens || *op == '/' || *op == '%' || (fits_32 && width == WIDTH_64) ||
                code_is_unsigned(args[0]) || code_is_unsigned(args[1]);
    if (natural && pays && width != WIDTH_INT)
        return code_unsigned(writer, fits_32 ? WIDTH_32 : WIDTH_64, args[0], op, args[1]);
    return widens ? call_helper(writer, HELPER_TIMES, width, args)
                  : code_arithmetic(writer, width, args[0], op, args[1]);
}

/* C's own division is right when the signs agree. */
static Code write_division(Writer *writer, Width width, bool is_modulo, const Code *args,
                           const Range *a, const Range *b) {
    bool agree = (a->values.low >= 0 && b->values.low >= 0) ||
                 (a->values.high <= 0 && b->values.high <= 0 && a->values.low != INT64_MIN);
    if (agree)
        return write_binary(writer, width, args, is_modulo ? "%" : "/", (const Range *[]){a, b, a});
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
    return write_binary(writer, width, (Code[]){args[0], factor}, "*",
                        (const Range *[]){arg_range(node, 0), &powers, &node->range});
}

static Code write_rescaling(Writer *writer, const Node *node, Width width, Code number) {
    int digits = scale_of(node->expr->type) - scale_of(node->args.items[0]->expr->type);
    int64_t factor = power_of_ten(digits < 0 ? -digits : digits);
    Range by = range_between(factor, factor);
    Code args[] = {number, code_number(writer, factor)};
    width = MAX(width, width_of(&by));
    if (!digits)
        return number;
    return digits > 0 ? write_binary(writer, width, args, "*",
                                     (const Range *[]){arg_range(node, 0), &by, &node->range})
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

static Code write_negation(Writer *writer, Width width, Code a) {
    a = code_cast(writer, a, width_type(width));
    if (*a.text == '-')
        a.level = LEVEL_CHOICE;
    Code code = code_new(writer, a.type, LEVEL_UNARY, "-%s", code_within(writer, a, LEVEL_UNARY));
    code.rolls = a.rolls;
    return code;
}

Code write_arithmetic(Writer *writer, const Node *node, const Code *args, const Code *guard) {
    static const char *const signs[] = {
        [OP_ADD] = "+",     [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*",
        [OP_BIT_AND] = "&", [OP_BIT_XOR] = "^",  [OP_BIT_OR] = "|"};
    Op op = node->expr->op;
    Width width = operation_width(node);
    switch (op) {
    case OP_NEGATE: return write_negation(writer, width, args[0]);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
        return write_binary(
            writer, width, args, signs[op],
            (const Range *[]){arg_range(node, 0), arg_range(node, 1), &node->range});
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
    default: return code_arithmetic(writer, width, args[0], signs[op], args[1]);
    }
}

static Node *literal_node(Writer *writer, int64_t value) {
    Expr *expr = NEW(writer->arena, Expr);
    expr->op = OP_LITERAL;
    expr->type = plain_type(TYPE_NUMBER);
    expr->as.value = value_number(value, 0, (Span){0});
    Node node = {.expr = expr, .range = range_between(value, value)};
    return arena_copy(writer->arena, &node, sizeof node);
}

static Node *binary_node(Writer *writer, Op op, Range range, Node *a, Node *b) {
    Expr *expr = NEW(writer->arena, Expr);
    expr->op = op;
    expr->type = plain_type(TYPE_NUMBER);
    expr->rolls = a->expr->rolls || b->expr->rolls;
    Node node = {.expr = expr, .range = range};
    PUSH(writer->arena, node.args, a);
    PUSH(writer->arena, node.args, b);
    return arena_copy(writer->arena, &node, sizeof node);
}

/* Its value if it is a literal above zero, else 0. */
static int64_t positive_literal(const Node *node) {
    return node->expr->op == OP_LITERAL ? MAX(node->expr->as.value.as.integer, 0) : 0;
}

const Node *in_lowest_terms(Writer *writer, const Node *node) {
    Op op = node->expr->op;
    if (op != OP_FLOOR && op != OP_DIVIDE)
        return node;
    const Node *product = node->args.items[0];
    if (product->expr->op != OP_MULTIPLY || product->tabulation || range_is_empty(&node->range))
        return node;
    bool factor_is_last = positive_literal(product->args.items[1]) != 0;
    int64_t factor = positive_literal(product->args.items[factor_is_last]);
    int64_t divisor = op == OP_FLOOR ? power_of_ten(scale_of(product->expr->type))
                                     : positive_literal(node->args.items[1]);
    int64_t common = factor;
    for (int64_t rest = divisor; rest;) {
        int64_t next = common % rest;
        common = rest;
        rest = next;
    }
    if (!factor || !divisor || common == 1)
        return node;
    Node *top = product->args.items[!factor_is_last];
    Range range = product->range;
    range.values = (Interval){range.values.low / common, range.values.high / common};
    if (factor != common)
        top = binary_node(writer, OP_MULTIPLY, range, top, literal_node(writer, factor / common));
    return binary_node(writer, OP_DIVIDE, node->range, top, literal_node(writer, divisor / common));
}
