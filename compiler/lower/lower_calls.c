/* Rolls, dice, and calls of other formulas. */
#include "compiler/lower/lower.h"

/* Up to this many constant dice are rolled one by one, which saves the runtime's loop and checks.
 */
enum { MOST_UNROLLED = 4 };

static const Ir *as_they_came(Operand dice) {
    return dice.unclamped ? dice.unclamped : dice.value;
}

static const Ir *call_runtime(Lowering *lowering, Routine routine, const Ir *const *args,
                              size_t count) {
    return ir_call(lowering, sort_plain(SORT_INT32), (Callee){.routine = routine}, args, count);
}

const Ir *roll_between(Lowering *lowering, const Ir *low, const Ir *high) {
    Sort sort = sort_plain(SORT_INT32);
    const Ir *args[] = {lowering->generator, ir_fit(lowering, low, sort),
                        ir_fit(lowering, high, sort)};
    return call_runtime(lowering, CALL_ROLL_RANGE, args, COUNT_OF(args));
}

static const Ir *roll_each(Lowering *lowering, const rulec_dice *dice) {
    const Ir *total = NULL;
    int keep = rulec_dice_keep(dice);
    for (size_t i = 0; i < dice->count; i++) {
        const Ir *die =
            roll_between(lowering, ir_number(lowering, 1), ir_number(lowering, dice->faces));
        const Ir *pair[] = {total, dice->count > 1 ? hold_value(lowering, die, "die") : die};
        total = !i     ? pair[1]
                : keep ? ir_helper(lowering, keep > 0 ? CALL_MAX : CALL_MIN, WIDTH_32, pair, 2)
                       : ir_arithmetic(lowering, WIDTH_32, pair[0], DO_ADD, pair[1]);
    }
    if (!dice->modifier)
        return total;
    return ir_arithmetic(lowering, WIDTH_32, total, dice->modifier < 0 ? DO_SUBTRACT : DO_ADD,
                         ir_number(lowering, MAX(dice->modifier, -dice->modifier)));
}

static const Ir *roll_dice(Lowering *lowering, const Node *node, Operand dice) {
    const Expr *expr = node->args.items[0]->expr;
    const rulec_dice *known = expr->op == OP_LITERAL ? &expr->as.value.as.dice : NULL;
    if (known && known->count && known->count <= MOST_UNROLLED &&
        rulec_dice_kind(known) == RULEC_DICE_PLAIN && rulec_dice_keep(known) >= -1 &&
        rulec_dice_keep(known) <= 1)
        return roll_each(lowering, known);
    const Ir *args[] = {lowering->generator, as_they_came(dice)};
    return call_runtime(lowering, CALL_ROLL_DICE, args, COUNT_OF(args));
}

static const Ir *dice_member(Lowering *lowering, const Ir *dice, MemberKind kind) {
    const Ir *member =
        ir_member(lowering, sort_plain(kind == MEMBER_MODIFIER ? SORT_INT16 : SORT_UINT16), dice,
                  (Member){.kind = kind});
    return ir_cast(lowering, member, sort_plain(SORT_SHORT));
}

static const Ir *add_to_dice(Lowering *lowering, const Operand *args, const Ir *guard) {
    const Ir *sum = declare_dice(lowering, "dice"),
             *modifier = dice_member(lowering, sum, MEMBER_MODIFIER);
    Block *outer = lowering->block;
    within(lowering, guard);
    copy_dice(lowering, NULL, sum, as_they_came(args[0]));
    assign(lowering, modifier->args[0],
           ir_arithmetic(lowering, WIDTH_16, modifier, DO_ADD, args[1].value));
    lowering->block = outer;
    return sum;
}

const Ir *lower_dice(Lowering *lowering, const Node *node, const Operand *args, const Ir *guard) {
    Op op = node->expr->op;
    const Ir *dice = as_they_came(args[0]);
    if (op == OP_ROLL_RANGE)
        return roll_between(lowering, args[0].value, args[1].value);
    if (op == OP_ROLL_DICE)
        return roll_dice(lowering, node, args[0]);
    if (op == OP_DICE_ADD)
        return add_to_dice(lowering, args, guard);
    if (op == OP_DICE_MIN || op == OP_DICE_MAX)
        return call_runtime(lowering, op == OP_DICE_MIN ? CALL_DICE_MIN : CALL_DICE_MAX, &dice, 1);
    if (op == OP_DICE_MODIFIER && args[0].unclamped)
        return ir_call(lowering, sort_plain(SORT_SHORT), (Callee){.routine = CALL_MODIFIER}, &dice,
                       1);
    return dice_member(lowering, args[0].value,
                       op == OP_DICE_COUNT   ? MEMBER_COUNT
                       : op == OP_DICE_FACES ? MEMBER_FACES
                                             : MEMBER_MODIFIER);
}

Sort sort_inner(const Type *type) {
    Range range = argument_range(type);
    return type->kind != TYPE_NUMBER || width_of(&range) == WIDTH_16 ? sort_held(type, &range)
                                                                     : sort_passed(type, NULL);
}

/* `range` is NULL for one that is known to fit. */
static const Ir *argument(Lowering *lowering, const Type *type, Operand arg, const Range *range) {
    Range allowed = argument_range(type);
    Interval ends = allowed.values;
    const Ir *value = as_they_came(arg);
    if (range && type->kind == TYPE_NUMBER && !range_within(range, ends.low, ends.high)) {
        const Ir *args[] = {value, ir_number(lowering, ends.low), ir_number(lowering, ends.high)};
        value = ir_helper(lowering, CALL_CLAMP, MAX(width_of(range), width_of(&allowed)), args, 3);
    }
    return ir_fit(lowering, value, sort_inner(type));
}

static void add_arguments(Lowering *lowering, Irs *list, const Params *params, const Operand *args,
                          Node *const *nodes) {
    for (size_t i = 0; i < params->count; i++) {
        Parts parts = parts_of(lowering->arena, params->items[i].type);
        for (size_t k = 0; k < parts.count; k++) {
            Operand arg = args[i].parts ? args[i].parts[k] : args[i];
            const Ir *value = argument(lowering, parts.items[k].type, arg,
                                       nodes ? &node_parts(nodes[i])[k] : NULL);
            if (arg.present && !ir_is_simple(value))
                value = ir_choice(lowering, sort_inner(parts.items[k].type), arg.present, value,
                                  ir_nothing(lowering, value->sort));
            if (parts.items[k].optional)
                PUSH(lowering->arena, *list, arg.present ? arg.present : ir_truth(lowering, true));
            PUSH(lowering->arena, *list, value);
        }
    }
}

Sort sort_of_result(const Proof *proof, const Part *part, size_t number) {
    return sort_passed(part->type, result_has_bounds(proof->fn, part) ? NULL
                                   : proof->parts                     ? &proof->parts[number]
                                                                      : &proof->result);
}

/* Variables for a record or dice that an inner function gives, with pointers to them in `list`. */
static Operand add_outputs(Lowering *lowering, Irs *list, const Proof *proof) {
    const Type *type = fn_result(proof->fn);
    Parts parts = parts_of(lowering->arena, type);
    Operand *outputs = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        const char *hint = parts.items[i].path.count
                               ? part_name(lowering->arena, STR(""), &parts.items[i], '_')
                               : "dice";
        Sort sort = sort_of_result(proof, &parts.items[i], i);
        if (parts.items[i].optional) {
            outputs[i].present =
                declare(lowering, sort_plain(SORT_BOOL), format(lowering->arena, "has_%s", hint),
                        ir_truth(lowering, false));
            PUSH(lowering->arena, *list, ir_address(lowering, outputs[i].present));
        }
        outputs[i].value = sort.kind == SORT_DICE
                               ? declare_dice(lowering, hint)
                               : declare(lowering, sort, hint, ir_nothing(lowering, sort));
        PUSH(lowering->arena, *list,
             sort.kind == SORT_DICE ? outputs[i].value : ir_address(lowering, outputs[i].value));
    }
    return type->kind == TYPE_RECORD ? (Operand){.parts = outputs} : *outputs;
}

Operand call_inner(Lowering *lowering, const Fn *fn, const Operand *args, Node *const *nodes,
                   const Ir *guard) {
    const Proof *proof = prove_fn(lowering->prover, fn);
    const Type *type = fn_result(fn);
    Callee callee = {CALL_INNER, .fn = fn};
    Irs list = {0};
    if (fn->body->rolls)
        PUSH(lowering->arena, list, lowering->generator);
    add_arguments(lowering, &list, &fn->params, args, nodes);
    if (type->kind != TYPE_DICE && type->kind != TYPE_RECORD)
        return (Operand){.value = ir_call(lowering, sort_of_result(proof, &(Part){.type = type}, 0),
                                          callee, list.items, list.count)};
    size_t inputs = list.count;
    Operand result = add_outputs(lowering, &list, proof);
    run_call(lowering, guard,
             ir_call(lowering, sort_plain(SORT_VOID), callee, list.items, list.count), inputs,
             list.count);
    return result;
}

Operand lower_call(Lowering *lowering, const Node *node, const Operand *args, const Ir *guard) {
    if (node->expr->op == OP_CALL)
        return call_inner(lowering, node->expr->as.fn, args, node->args.items, guard);
    const Spot *cell = args[0].spot;
    Irs list = {0}, place = spot_arguments(lowering, cell);
    if (op_rolls(node->expr))
        PUSH(lowering->arena, list, lowering->generator);
    EACH (step, place)
        PUSH(lowering->arena, list, *step);
    add_arguments(lowering, &list, &cell->type->formula.params, args + 1, node->args.items + 1);
    Callee callee = {CALL_GET, .column = {cell->field, cell->nesting}};
    return (Operand){
        .value = ir_cast(lowering,
                         ir_call(lowering, sort_plain(SORT_STORED), callee, list.items, list.count),
                         node_sort(node))};
}
