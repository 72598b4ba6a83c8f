/* Arithmetic, each operation in the narrowest width that is safe for it. */
#include "compiler/lower/lower.h"
#include "compiler/prove/arithmetic.h"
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

/* Where no value is negative, unsigned arithmetic divides faster and holds more. */
static const Ir *lower_binary(Lowering *lowering, Width width, const Ir *const *args,
                              Operator operation, const Range *ranges[3]) {
    bool natural = true, fits_32 = true;
    for (size_t i = 0; i < 3; i++) {
        natural &= ranges[i]->values.low >= 0;
        fits_32 &= ranges[i]->values.high <= UINT32_MAX;
    }
    bool widens = operation == DO_MULTIPLY && width == WIDTH_32 &&
                  range_within(ranges[0], INT16_MIN, INT16_MAX) &&
                  range_within(ranges[1], INT16_MIN, INT16_MAX);
    bool pays = widens || operation == DO_DIVIDE || operation == DO_REMAINDER ||
                (fits_32 && width == WIDTH_64) || ir_is_unsigned(args[0]) ||
                ir_is_unsigned(args[1]);
    if (natural && pays && width != WIDTH_16)
        return ir_unsigned(lowering, fits_32 ? WIDTH_32 : WIDTH_64, args[0], operation, args[1]);
    return widens ? ir_helper(lowering, CALL_TIMES, width, args, 2)
                  : ir_arithmetic(lowering, width, args[0], operation, args[1]);
}

static const Ir *lower_plain(Lowering *lowering, const Node *node, const Ir *const *args,
                             Operator operation) {
    return lower_binary(lowering, operation_width(node), args, operation,
                        (const Range *[]){arg_range(node, 0), arg_range(node, 1), &node->range});
}

/* Rounding down. C's own division is right when the signs agree. */
static const Ir *lower_division(Lowering *lowering, Width width, Operator operation,
                                const Ir *const *args, const Range *a, const Range *b) {
    bool agree = (a->values.low >= 0 && b->values.low >= 0) ||
                 (a->values.high <= 0 && b->values.high <= 0 && a->values.low != INT64_MIN);
    if (agree)
        return lower_binary(lowering, width, args, operation, (const Range *[]){a, b, a});
    int64_t size = b->values.low;
    if (operation == DO_REMAINDER && range_is_single(b) && size > 0 && !(size & (size - 1)))
        return ir_arithmetic(lowering, width, args[0], DO_BIT_AND, ir_number(lowering, size - 1));
    return ir_helper(lowering, operation == DO_REMAINDER ? CALL_MODULO : CALL_DIVIDE, width, args,
                     2);
}

static const Ir *lower_shift(Lowering *lowering, const Node *node, Width width,
                             const Ir *const *args) {
    const Range *count = arg_range(node, 1);
    int64_t power = (int64_t)1 << MIN(MAX(count->values.high, 0), LONGEST_SHIFT);
    Range powers = range_between(0, power);
    width = MAX(width, width_of(&powers));
    bool is_left = node->expr->op == OP_SHIFT_LEFT;
    if (arg_range(node, 0)->values.low >= 0)
        return ir_arithmetic(lowering, width, args[0], is_left ? DO_SHIFT_LEFT : DO_SHIFT_RIGHT,
                             args[1]);
    if (!is_left)
        return ir_helper(lowering, CALL_SHIFT, width, args, 2);
    const Ir *factor =
        ir_is_constant(args[1])
            ? ir_number(lowering, power)
            : ir_arithmetic(lowering, width, ir_number(lowering, 1), DO_SHIFT_LEFT, args[1]);
    return lower_binary(lowering, width, (const Ir *[]){args[0], factor}, DO_MULTIPLY,
                        (const Range *[]){arg_range(node, 0), &powers, &node->range});
}

static const Ir *lower_rescaling(Lowering *lowering, const Node *node, Width width,
                                 const Ir *number) {
    int digits = scale_of(node->expr->type) - scale_of(node->args.items[0]->expr->type);
    int64_t factor = power_of_ten(digits < 0 ? -digits : digits);
    Range by = range_between(factor, factor);
    const Ir *args[] = {number, ir_number(lowering, factor)};
    width = MAX(width, width_of(&by));
    if (!digits)
        return number;
    return digits > 0 ? lower_binary(lowering, width, args, DO_MULTIPLY,
                                     (const Range *[]){arg_range(node, 0), &by, &node->range})
                      : lower_division(lowering, width, DO_DIVIDE, args, arg_range(node, 0), &by);
}

static const Ir *lower_extreme(Lowering *lowering, const Node *node, const Ir *const *args,
                               const Ir *guard) {
    Width width = operation_width(node);
    const Ir *best = args[0];
    for (size_t i = 1; i < node->args.count; i++) {
        const Ir *pair[] = {
            hold_if_long(lowering, (Operand){.value = best, .present = guard}).value, args[i]};
        best = ir_helper(lowering, node->expr->op == OP_MIN ? CALL_MIN : CALL_MAX, width, pair, 2);
    }
    return best;
}

const Ir *lower_arithmetic(Lowering *lowering, const Node *node, const Ir *const *args,
                           const Ir *guard) {
    Op op = node->expr->op;
    Width width = operation_width(node);
    const Range *a = arg_range(node, 0), *b = arg_range(node, node->args.count > 1);
    switch (op) {
    case OP_NEGATE:
        return ir_new(lowering, IR_NEGATE, width_sort(width),
                      (const Ir *[]){ir_cast(lowering, args[0], width_sort(width))}, 1);
    case OP_ADD: return lower_plain(lowering, node, args, DO_ADD);
    case OP_SUBTRACT: return lower_plain(lowering, node, args, DO_SUBTRACT);
    case OP_MULTIPLY: return lower_plain(lowering, node, args, DO_MULTIPLY);
    case OP_DIVIDE: return lower_division(lowering, width, DO_DIVIDE, args, a, b);
    case OP_MODULO: return lower_division(lowering, width, DO_REMAINDER, args, a, b);
    case OP_QUOT: return lower_plain(lowering, node, args, DO_DIVIDE);
    case OP_REM:
        return range_has(a, INT64_MIN) && range_has(b, -1)
                   ? ir_helper(lowering, CALL_REMAINDER, width, args, 2)
                   : lower_plain(lowering, node, args, DO_REMAINDER);
    case OP_SQRT: return ir_helper(lowering, CALL_ROOT, width, args, 1);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return lower_shift(lowering, node, width, args);
    case OP_BIT_AND: return ir_arithmetic(lowering, width, args[0], DO_BIT_AND, args[1]);
    case OP_BIT_XOR: return ir_arithmetic(lowering, width, args[0], DO_BIT_XOR, args[1]);
    case OP_BIT_OR: return ir_arithmetic(lowering, width, args[0], DO_BIT_OR, args[1]);
    case OP_MIN:
    case OP_MAX: return lower_extreme(lowering, node, args, guard);
    case OP_CLAMP: return ir_helper(lowering, CALL_CLAMP, width, args, 3);
    case OP_ABS: return ir_helper(lowering, CALL_ABS, width, args, 1);
    case OP_FLOOR:
    case OP_SCALE: return lower_rescaling(lowering, node, width, args[0]);
    case OP_U8:
    case OP_U16:
        return ir_cast(
            lowering,
            ir_cast(lowering, args[0], sort_plain(op == OP_U8 ? SORT_UINT8 : SORT_UINT16)),
            node_sort(node));
    case OPS_BESIDES_ARITHMETIC: break;
    }
    return NULL;
}

static Node *literal_node(Lowering *lowering, int64_t value) {
    Expr *expr = NEW(lowering->arena, Expr);
    expr->op = OP_LITERAL;
    expr->type = plain_type(TYPE_NUMBER);
    expr->as.value = value_number(value, 0, (Span){0});
    Node node = {.expr = expr, .range = range_between(value, value)};
    return arena_copy(lowering->arena, &node, sizeof node);
}

static Node *binary_node(Lowering *lowering, Op op, Range range, Node *a, Node *b) {
    Expr *expr = NEW(lowering->arena, Expr);
    expr->op = op;
    expr->type = plain_type(TYPE_NUMBER);
    expr->rolls = a->expr->rolls || b->expr->rolls;
    Node node = {.expr = expr, .range = range};
    PUSH(lowering->arena, node.args, a);
    PUSH(lowering->arena, node.args, b);
    return arena_copy(lowering->arena, &node, sizeof node);
}

/* Its value if it is a literal above zero, else 0. */
static int64_t positive_literal(const Node *node) {
    return node->expr->op == OP_LITERAL ? MAX(node->expr->as.value.as.integer, 0) : 0;
}

const Node *in_lowest_terms(Lowering *lowering, const Node *node) {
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
        top =
            binary_node(lowering, OP_MULTIPLY, range, top, literal_node(lowering, factor / common));
    return binary_node(lowering, OP_DIVIDE, node->range, top,
                       literal_node(lowering, divisor / common));
}
