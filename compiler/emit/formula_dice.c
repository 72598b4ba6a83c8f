/* Rolls, dice, and calls of other formulas. */
#include "compiler/emit/formula_writer.h"

/* Up to this many constant dice are rolled one by one, which saves the runtime's loop and checks.
 */
enum { MOST_UNROLLED = 4 };

bool is_dice_or_call(Op op) {
    return op == OP_ROLL_DICE || op == OP_ROLL_RANGE || op == OP_CALL || op == OP_CALL_CELL ||
           (op >= OP_DICE_COUNT && op <= OP_DICE_ADD);
}

static Code generator(void) {
    return (Code){.text = "rng", .type = "rulec_rng *", .rolls = true};
}

Code as_they_came(Code dice) {
    dice.text = dice.unclamped ? dice.unclamped : dice.text;
    return dice;
}

static Code roll_range(Writer *writer, Code low, Code high) {
    Code args[] = {generator(), code_fit(writer, low, "int32_t"),
                   code_fit(writer, high, "int32_t")};
    return code_call(writer, "int32_t", "rulec_rng_range", args, COUNT_OF(args));
}

static Code roll_each(Writer *writer, const rulec_dice *dice) {
    Code total = {0};
    for (size_t i = 0; i < dice->count; i++) {
        Code die = roll_range(writer, code_number(writer, 1), code_number(writer, dice->faces));
        Code pair[] = {total, dice->count > 1 ? hold(writer, die, "die") : die};
        total = !i ? pair[1]
                : dice->keep
                    ? call_helper(writer, dice->keep > 0 ? HELPER_MAX : HELPER_MIN, WIDTH_32, pair)
                    : code_arithmetic(writer, WIDTH_32, pair[0], "+", pair[1]);
    }
    if (!dice->modifier)
        return total;
    return code_arithmetic(writer, WIDTH_32, total, dice->modifier < 0 ? "-" : "+",
                           code_number(writer, MAX(dice->modifier, -dice->modifier)));
}

static Code roll_dice(Writer *writer, const Node *node, Code dice) {
    const Expr *expr = node->args.items[0]->expr;
    const rulec_dice *known = &expr->as.value.as.dice;
    if (expr->op == OP_LITERAL && known->count && known->count <= MOST_UNROLLED &&
        known->keep >= -1 && known->keep <= 1)
        return roll_each(writer, known);
    Code args[] = {generator(), as_they_came(dice)};
    return code_call(writer, "int32_t", "rulec_dice_roll", args, COUNT_OF(args));
}

/* Returns a pointer to it. */
static Code new_dice(Writer *writer) {
    const char *name = new_name(writer, "dice");
    Block *outer = writer->block;
    writer->block = &writer->dice;
    add_statement(writer, STATEMENT_DECLARE, name,
                  (Code){.text = "{0, 1, 0, 0}", .type = "rulec_dice"});
    writer->block = outer;
    return code_new(writer, c_type(writer->emitter, plain_type(TYPE_DICE)), LEVEL_NAME, "&%s",
                    name);
}

static Code dice_member(Writer *writer, Code dice, const char *member) {
    Code code = *dice.text == '&' && dice.level <= LEVEL_UNARY
                    ? code_new(writer, "", LEVEL_UNARY, "%s.%s", dice.text + 1, member)
                    : code_new(writer, "", LEVEL_UNARY, "%s->%s",
                               code_within(writer, dice, LEVEL_UNARY), member);
    code.rolls = dice.rolls;
    return code_cast(writer, code, "int");
}

static Code add_to_dice(Writer *writer, const Code *args, const Code *guard) {
    Code sum = new_dice(writer), copying[] = {sum, as_they_came(args[0])};
    const char *name = sum.text + 1;
    fill(writer, name, guard, code_call(writer, "void", "rulec_dice_clamp", copying, 2));
    Code modifier =
        code_arithmetic(writer, WIDTH_INT, dice_member(writer, sum, "modifier"), "+", args[1]);
    Code store =
        code_new(writer, "void", LEVEL_CHOICE, "%s.modifier = (int16_t)(%s)", name, modifier.text);
    store.rolls = modifier.rolls;
    fill(writer, name, guard, store);
    return sum;
}

static Code argument(Writer *writer, const Param *param, Code arg, const Range *range) {
    Range allowed = param_range(param);
    Interval ends = allowed.values;
    if (param->type->kind == TYPE_NUMBER && !range_within(range, ends.low, ends.high)) {
        Code args[] = {arg, code_number(writer, ends.low), code_number(writer, ends.high)};
        arg = call_helper(writer, HELPER_CLAMP, MAX(width_of(range), width_of(&allowed)), args);
    }
    return code_fit(writer, as_they_came(arg), inner_type(writer->emitter, param));
}

static Code call(Writer *writer, const Node *node, const Code *args, const Code *guard) {
    const Expr *expr = node->expr;
    size_t first = expr->op == OP_CALL_CELL;
    const Params *params =
        first ? &expr->args.items[0]->type->formula.params : &expr->as.fn->params;
    VEC(Code) list = {0};
    if (op_rolls(expr))
        PUSH(writer->arena, list, generator());
    if (first)
        PUSH(writer->arena, list, args[0]);
    for (size_t i = first; i < node->args.count; i++)
        PUSH(writer->arena, list,
             argument(writer, &params->items[i - first], args[i], &node->args.items[i]->range));
    if (first) {
        const Column *column = column_of(writer->emitter, node->args.items[0]->field);
        return code_call(writer, column_result_type(writer->formulas, column), column->get,
                         list.items, list.count);
    }
    const char *name = map_get(&writer->formulas->inners, expr->as.fn->name);
    if (expr->type->kind != TYPE_DICE)
        return code_call(writer, fn_result_type(writer->formulas, expr->as.fn), name, list.items,
                         list.count);
    Code result = new_dice(writer);
    PUSH(writer->arena, list, result);
    fill(writer, result.text + 1, guard,
         code_cast(writer, code_call(writer, "bool", name, list.items, list.count), "void"));
    return result;
}

Code write_dice_or_call(Writer *writer, const Node *node, const Code *args, const Code *guard) {
    switch (node->expr->op) {
    case OP_ROLL_RANGE: return roll_range(writer, args[0], args[1]);
    case OP_ROLL_DICE: return roll_dice(writer, node, args[0]);
    case OP_DICE_COUNT: return dice_member(writer, args[0], "count");
    case OP_DICE_FACES: return dice_member(writer, args[0], "faces");
    case OP_DICE_MODIFIER: {
        Code dice = as_they_came(args[0]);
        return dice.unclamped ? call_helper(writer, HELPER_MODIFIER, WIDTH_INT, &dice)
                              : dice_member(writer, dice, "modifier");
    }
    case OP_DICE_MIN:
    case OP_DICE_MAX: {
        Code dice = as_they_came(args[0]);
        const char *name = node->expr->op == OP_DICE_MIN ? "rulec_dice_min" : "rulec_dice_max";
        return code_call(writer, "int32_t", name, &dice, 1);
    }
    case OP_DICE_ADD: return add_to_dice(writer, args, guard);
    default: return call(writer, node, args, guard);
    }
}
