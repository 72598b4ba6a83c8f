/* Expressions: their sorts, and the conversions that keep C from choosing other ones. */
#include "compiler/lower/lower.h"

/* The narrower widths are not given their lowest value, whose opposite and whose remainder by -1
   would overflow. */
Width width_of(const Range *range) {
    return range_within(range, -INT16_MAX, INT16_MAX)   ? WIDTH_16
           : range_within(range, -INT32_MAX, INT32_MAX) ? WIDTH_32
                                                        : WIDTH_64;
}

Width width_up_to(int64_t most) {
    Range range = range_between(0, most);
    return width_of(&range);
}

Sort width_sort(Width width) {
    return sort_plain(width == WIDTH_64 ? SORT_INT64 : width == WIDTH_32 ? SORT_INT32 : SORT_SHORT);
}

static Width sort_width(Sort sort) {
    return sort.kind == SORT_INT64   ? WIDTH_64
           : sort.kind == SORT_INT32 ? WIDTH_32
           : sort.kind == SORT_SHORT ? WIDTH_16
                                     : WIDTH_NONE;
}

static bool same_sort(Sort a, Sort b) {
    return a.kind == b.kind && (a.kind != SORT_ROW || a.type->ref.table == b.type->ref.table);
}

Sort sort_passed(const Type *type, const Range *range) {
    if (type->kind == TYPE_NUMBER) {
        Range bounds = argument_range(type);
        return width_sort(range_within(range ? range : &bounds, INT32_MIN, INT32_MAX) ? WIDTH_32
                                                                                      : WIDTH_64);
    }
    if (type->kind == TYPE_ROW || type->kind == TYPE_ENUM)
        return (Sort){.kind = type->kind == TYPE_ROW ? SORT_ROW : SORT_MEMBER, .type = type};
    return sort_plain(type->kind == TYPE_BOOL   ? SORT_BOOL
                      : type->kind == TYPE_DICE ? SORT_DICE
                                                : SORT_UINT32);
}

Sort sort_held(const Type *type, const Range *range) {
    Sort sort = type->kind == TYPE_NUMBER ? width_sort(width_of(range)) : sort_passed(type, NULL);
    sort.access = sort.kind == SORT_DICE ? BY_READING_POINTER : BY_VALUE;
    return sort;
}

Sort node_sort(const Node *node) {
    return sort_held(node->expr->type, &node->range);
}

Ir *ir_new(Lowering *lowering, IrKind kind, Sort sort, const Ir *const *args, size_t count) {
    Ir *ir = NEW(lowering->arena, Ir);
    *ir = (Ir){.kind = kind, .sort = sort, .count = count, .size = kind == IR_CALL ? 3 : 1};
    ir->args = count ? arena_copy(lowering->arena, args, count * sizeof *args) : NULL;
    for (size_t i = 0; i < count; i++) {
        ir->size += args[i]->size;
        ir->rolls |= args[i]->rolls;
    }
    return ir;
}

static const Ir *constant_of(Lowering *lowering, Sort sort, int64_t value) {
    Ir *ir = ir_new(lowering, IR_CONSTANT, sort, NULL, 0);
    ir->as.value = value;
    return ir;
}

const Ir *ir_number(Lowering *lowering, int64_t value) {
    Range range = range_between(value, value);
    return constant_of(lowering, width_sort(width_of(&range)), value);
}

const Ir *ir_truth(Lowering *lowering, bool truth) {
    return constant_of(lowering, sort_plain(SORT_BOOL), truth);
}

const Ir *ir_constant(Lowering *lowering, const Type *type, int64_t value) {
    return type->kind == TYPE_NUMBER ? ir_number(lowering, value)
                                     : constant_of(lowering, sort_passed(type, NULL), value);
}

static const Ir *dice_constant(Lowering *lowering, rulec_dice dice) {
    Constants constants = {.dice = arena_copy(lowering->arena, &dice, sizeof dice)};
    Ir *ir = ir_new(lowering, IR_CONSTANTS, sort_plain(SORT_DICE), NULL, 0);
    ir->as.constants = arena_copy(lowering->arena, &constants, sizeof constants);
    return ir_address(lowering, ir);
}

const Ir *ir_value(Lowering *lowering, const Type *type, const Value *value) {
    if (!value_known(value))
        return ir_nothing(lowering, sort_held(type, &(Range){0}));
    if (type->kind == TYPE_DICE)
        return dice_constant(lowering, value->as.dice);
    return ir_constant(lowering, type, is_flags(type) ? flags_mask(value) : value_integer(value));
}

const Ir *ir_nothing(Lowering *lowering, Sort sort) {
    if (sort.kind == SORT_DICE)
        return dice_constant(lowering, (rulec_dice){.faces = 1});
    return sort.kind == SORT_BOOL ? ir_truth(lowering, false)
                                  : ir_fit(lowering, ir_number(lowering, 0), sort);
}

const Ir *ir_row_count(Lowering *lowering, const Table *table) {
    return ir_new(lowering, IR_ROW_COUNT, sort_passed(table->row_type, NULL), NULL, 0);
}

bool ir_is_constant(const Ir *ir) {
    return ir->kind == IR_CONSTANT || (ir->kind == IR_CAST && ir_is_constant(ir->args[0]));
}

bool ir_is_truth(const Ir *ir, bool truth) {
    return ir->kind == IR_CONSTANT && ir->sort.kind == SORT_BOOL && ir->as.value == truth;
}

bool ir_is_simple(const Ir *ir) {
    return !ir->count ? ir->kind != IR_CALL
                      : ir_is_constant(ir) || (ir->kind == IR_ADDRESS && !ir->args[0]->count);
}

bool ir_is_unsigned(const Ir *ir) {
    return ir->sort.kind == SORT_UINT32 || ir->sort.kind == SORT_UINT64;
}

const Ir *ir_cast(Lowering *lowering, const Ir *ir, Sort sort) {
    return same_sort(ir->sort, sort) ? ir : ir_new(lowering, IR_CAST, sort, &ir, 1);
}

const Ir *ir_fit(Lowering *lowering, const Ir *ir, Sort sort) {
    bool widens = sort_width(ir->sort) && sort_width(ir->sort) <= sort_width(sort);
    return widens ? ir : ir_cast(lowering, ir, sort);
}

const Ir *ir_binary(Lowering *lowering, Sort sort, const Ir *a, Operator operation, const Ir *b) {
    Ir *ir = ir_new(lowering, IR_BINARY, sort, (const Ir *[]){a, b}, 2);
    ir->as.operation = operation;
    return ir;
}

const Ir *ir_arithmetic(Lowering *lowering, Width width, const Ir *a, Operator operation,
                        const Ir *b) {
    Sort sort = width_sort(width);
    bool is_shift = operation == DO_SHIFT_LEFT || operation == DO_SHIFT_RIGHT;
    a = ir_fit(lowering, a, sort);
    b = ir_fit(lowering, b, is_shift ? sort_plain(SORT_SHORT) : sort);
    /* A constant's own type depends on the target, so it never sets the width. */
    bool b_sets_width = !is_shift && same_sort(b->sort, sort) && !ir_is_constant(b);
    if (!b_sets_width && ir_is_constant(a) && !is_shift && !ir_is_constant(b))
        b = ir_cast(lowering, b, sort);
    else if (!b_sets_width)
        a = ir_cast(lowering, a, sort);
    return ir_binary(lowering, sort, a, operation, b);
}

static const Ir *as_unsigned(Lowering *lowering, const Ir *ir, Sort sort, bool sets_sort) {
    if (ir->kind != IR_CONSTANT || sets_sort)
        return ir_cast(lowering, ir, sort);
    /* Above INT32_MAX, a plain constant would widen the operation. */
    return ir->sort.kind == SORT_INT64 && sort.kind == SORT_UINT32
               ? constant_of(lowering, sort, ir->as.value)
               : ir;
}

const Ir *ir_unsigned(Lowering *lowering, Width width, const Ir *a, Operator operation,
                      const Ir *b) {
    Sort sort = sort_plain(width == WIDTH_64 ? SORT_UINT64 : SORT_UINT32);
    a = as_unsigned(lowering, a, sort, b->kind == IR_CONSTANT);
    return ir_binary(lowering, sort, a, operation, as_unsigned(lowering, b, sort, false));
}

static bool same_callee(const Callee *a, const Callee *b) {
    if (a->routine != b->routine)
        return false;
    if (a->routine == CALL_GET || a->routine == CALL_HAS || a->routine == CALL_LENGTH)
        return a->column.field == b->column.field && a->column.nesting == b->column.nesting;
    return a->routine == CALL_INNER ? a->fn == b->fn
                                    : a->routine != CALL_FIND || a->table == b->table;
}

static bool same_constants(const Constants *a, const Constants *b) {
    if (a->count != b->count || !a->dice != !b->dice)
        return false;
    return a->dice ? !memcmp(a->dice, b->dice, MAX(a->count, 1) * sizeof *a->dice)
                   : !memcmp(a->numbers, b->numbers, a->count * sizeof *a->numbers);
}

static bool same_subject(const Ir *a, const Ir *b) {
    switch (a->kind) {
    case IR_CONSTANT: return a->as.value == b->as.value;
    case IR_VARIABLE: return a->as.variable == b->as.variable;
    case IR_CONSTANTS: return same_constants(a->as.constants, b->as.constants);
    case IR_BINARY: return a->as.operation == b->as.operation;
    case IR_MEMBER:
        return a->as.member.kind == b->as.member.kind && a->as.member.field == b->as.member.field;
    case IR_CALL: return same_callee(&a->as.callee, &b->as.callee);
    case IR_ROW_COUNT:
    case IR_CAST:
    case IR_NOT:
    case IR_NEGATE:
    case IR_CHOICE:
    case IR_ADDRESS:
    case IR_TARGET:
    case IR_ITEM: break;
    }
    return true;
}

/* Whether they are written alike, and so have one value. */
static bool ir_same(const Ir *a, const Ir *b) {
    bool same = !a->rolls && a->kind == b->kind && same_sort(a->sort, b->sort) &&
                a->count == b->count && same_subject(a, b);
    for (size_t i = 0; same && i < a->count; i++)
        same = ir_same(a->args[i], b->args[i]);
    return same;
}

/* Compilers warn of a value that is compared with itself. */
const Ir *ir_compare(Lowering *lowering, const Ir *a, Operator operation, const Ir *b) {
    if (ir_same(a, b))
        return ir_truth(lowering, operation == DO_EQUAL || operation == DO_LESS_EQUAL ||
                                      operation == DO_GREATER_EQUAL);
    return ir_binary(lowering, sort_plain(SORT_BOOL), a, operation, b);
}

const Ir *ir_not(Lowering *lowering, const Ir *a) {
    return a->kind == IR_NOT ? a->args[0] : ir_new(lowering, IR_NOT, sort_plain(SORT_BOOL), &a, 1);
}

const Ir *ir_logic(Lowering *lowering, const Ir *a, Operator operation, const Ir *b) {
    bool neutral = operation == DO_AND;
    if (ir_is_truth(a, neutral) || ir_is_truth(b, neutral))
        return ir_is_truth(a, neutral) ? b : a;
    return ir_same(a, b) ? a : ir_binary(lowering, sort_plain(SORT_BOOL), a, operation, b);
}

const Ir *ir_both(Lowering *lowering, const Ir *a, const Ir *b) {
    return a && b ? ir_logic(lowering, a, DO_AND, b) : a ? a : b;
}

const Ir *ir_choice(Lowering *lowering, Sort sort, const Ir *test, const Ir *yes, const Ir *no) {
    const Ir *args[] = {test, ir_fit(lowering, yes, sort), ir_fit(lowering, no, sort)};
    if (sort_width(sort))
        return ir_new(lowering, IR_CHOICE,
                      width_sort(MAX(sort_width(args[1]->sort), sort_width(args[2]->sort))), args,
                      3);
    /* C promotes an id to int. */
    bool is_promoted = sort.kind == SORT_ROW || sort.kind == SORT_MEMBER;
    return ir_cast(
        lowering, ir_new(lowering, IR_CHOICE, is_promoted ? sort_plain(SORT_SHORT) : sort, args, 3),
        sort);
}

const Ir *ir_call(Lowering *lowering, Sort sort, Callee callee, const Ir *const *args,
                  size_t count) {
    Ir *ir = ir_new(lowering, IR_CALL, sort, args, count);
    ir->as.callee = callee;
    ir->rolls |= count && args[0]->sort.kind == SORT_GENERATOR;
    return ir;
}

const Ir *ir_helper(Lowering *lowering, Routine routine, Width width, const Ir *const *args,
                    size_t count) {
    const Ir *fitted[3] = {0};
    for (size_t i = 0; i < count; i++)
        fitted[i] = ir_fit(lowering, args[i], width_sort(width));
    return ir_call(lowering, width_sort(width), (Callee){.routine = routine}, fitted, count);
}

const Ir *ir_address(Lowering *lowering, const Ir *ir) {
    Sort pointer = ir->sort;
    pointer.access = BY_READING_POINTER;
    return ir_new(lowering, IR_ADDRESS, pointer, &ir, 1);
}

const Ir *ir_member(Lowering *lowering, Sort sort, const Ir *owner, Member member) {
    Ir *ir = ir_new(lowering, IR_MEMBER, sort, owner->kind == IR_ADDRESS ? owner->args : &owner, 1);
    ir->as.member = member;
    return ir;
}

const Ir *ir_item(Lowering *lowering, Sort sort, const Ir *array, const Ir *index) {
    return ir_new(lowering, IR_ITEM, sort, (const Ir *[]){array, index}, 2);
}
