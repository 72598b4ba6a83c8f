/* Names, conditions and fallbacks: the expressions that decide what runs. */
#include "compiler/lower/lower.h"

/* One side of a condition: the statements that it needs, then its value. */
typedef struct Branch {
    Block block;
    Operand operand;
} Branch;

bool node_is_constant(const Node *node) {
    const Type *type = node->expr->type;
    return range_is_single(&node->range) && type_is_scalar(type) && type->kind != TYPE_DICE;
}

Operand operand_nothing(Lowering *lowering, const Node *node) {
    const Type *type = node->expr->type;
    Operand nothing = {0};
    if (type_is_held(type))
        nothing = value_among(lowering, type, &(Value){.kind = VALUE_ABSENT}, 1, NULL);
    nothing.present = ir_truth(lowering, false);
    return nothing;
}

static Branch lower_branch(Lowering *lowering, const Node *node, const Type *type) {
    Branch branch = {0};
    Block *outer = lowering->block;
    lowering->block = &branch.block;
    branch.operand = hold_if_long(lowering, lower_as(lowering, node, type));
    lowering->block = outer;
    return branch;
}

static void assign_in(Lowering *lowering, Branch *branch, const Type *type, Operand chosen) {
    Block *outer = lowering->block;
    lowering->block = &branch->block;
    Operand value =
        branch->operand.present ? hold(lowering, branch->operand, "part") : branch->operand;
    if (chosen.present)
        assign(lowering, chosen.present, value.present ? value.present : ir_truth(lowering, true));
    if (chosen.parts) {
        within(lowering, value.present);
        slot_store(lowering, chosen, type, value);
    } else {
        assign(lowering, chosen.value, value.value);
    }
    lowering->block = outer;
}

static Operand choose(Lowering *lowering, const Node *node, const Ir *test, Branch yes, Branch no) {
    const Type *type = node->expr->type;
    Op op = node->expr->op;
    bool may_lack = yes.operand.present || no.operand.present,
         is_record = type->kind == TYPE_RECORD;
    if (!yes.block.count && !no.block.count && !may_lack && !is_record)
        return (Operand){.value = op == OP_AND ? ir_logic(lowering, test, DO_AND, yes.operand.value)
                                  : op == OP_OR ? ir_logic(lowering, test, DO_OR, no.operand.value)
                                                : ir_choice(lowering, node_sort(node), test,
                                                            yes.operand.value, no.operand.value)};
    Operand chosen = is_record
                         ? slot_new(lowering, type, node->parts, "chosen")
                         : (Operand){.value = declare(lowering, node_sort(node), "chosen", NULL)};
    if (may_lack)
        chosen.present = declare(lowering, sort_plain(SORT_BOOL), "has_chosen", NULL);
    assign_in(lowering, &yes, type, chosen);
    assign_in(lowering, &no, type, chosen);
    Statement *statement = statement_add(lowering, STATEMENT_IF, NULL, test);
    statement->body = yes.block;
    statement->otherwise = no.block;
    return chosen;
}

/* The branch that runs when the condition has this value; NULL where the condition is the result.
 */
static const Node *branch_of(const Node *node, bool truth) {
    Op op = node->expr->op;
    if (op == OP_IF)
        return node->args.items[truth ? 1 : 2];
    return truth == (op == OP_AND) ? node->args.items[1] : NULL;
}

static Operand lower_choice(Lowering *lowering, const Node *node) {
    const Range *truths = &node->args.items[0]->range;
    Operand test = hold_if_long(lowering, lower_node(lowering, node->args.items[0]));
    if (range_span(truths) < 2) {
        discard(lowering, test);
        const Node *taken = branch_of(node, range_has(truths, 1));
        return taken ? lower_as(lowering, taken, node->expr->type)
               : range_is_single(truths)
                   ? (Operand){.value = ir_truth(lowering, range_has(truths, 1))}
                   : operand_nothing(lowering, node);
    }
    Branch branches[2];
    for (int truth = 1; truth >= 0; truth--) {
        const Node *branch = branch_of(node, truth);
        branches[truth] = branch ? lower_branch(lowering, branch, node->expr->type)
                                 : (Branch){.operand.value = ir_truth(lowering, truth)};
    }
    return choose(lowering, node, test.value, branches[1], branches[0]);
}

static Operand lower_default(Lowering *lowering, const Node *node) {
    const Node *first = node->args.items[0], *second = node->args.items[1];
    const Type *type = node->expr->type;
    Operand value = lower_as(lowering, first, type);
    if (!value.present || !second)
        return value;
    if (range_is_empty(&first->range))
        return lower_as(lowering, second, type);
    value = hold_if_long(lowering, value);
    const Ir *test = value.present;
    value.present = NULL;
    return choose(lowering, node, test, (Branch){.operand = value},
                  lower_branch(lowering, second, type));
}

static Operand lower_has(Lowering *lowering, const Node *node) {
    Operand value = lower_node(lowering, node->args.items[0]);
    discard(lowering, value);
    return (Operand){.value = value.present ? value.present : ir_truth(lowering, true)};
}

Operand hold_named(Lowering *lowering, Operand operand, const Type *type, Str name) {
    operand = hold(lowering, operand, str_copy(lowering->arena, name));
    if (!operand.parts)
        return operand;
    Parts parts = parts_of(lowering->arena, type);
    Operand *held = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        held[i] = operand.parts[i];
        held[i].present = ir_both(lowering, operand.present, held[i].present);
        held[i] = hold(lowering, held[i], part_name(lowering->arena, name, &parts.items[i], '_'));
        held[i].present = operand.parts[i].present ? held[i].present : NULL;
    }
    operand.parts = held;
    return operand;
}

void lower_definition(Lowering *lowering, const Node *let) {
    const Node *definition = let->args.items[0];
    if (!definition)
        return;
    Operand operand = lower_node(lowering, definition);
    if (definition->expr->type->kind == TYPE_NUMBER && !ir_is_simple(operand.value))
        operand.value = ir_fit(lowering, operand.value, node_sort(definition));
    lowering->bound[let->variable] =
        hold_named(lowering, operand, definition->expr->type, let->expr->name);
}

static Operand lower_local(Lowering *lowering, const Node *node) {
    Operand whole = lowering->bound[node->variable];
    if (!node->part)
        return whole;
    Operand part = whole.parts[node->part_number];
    part.present = ir_both(lowering, whole.present, part.present);
    return part;
}

static Operand lower_record(Lowering *lowering, const Node *node) {
    VEC(Operand) parts = {0};
    for (size_t i = 0; i < node->args.count; i++) {
        const Field *field = node->expr->type->record->fields.items[i];
        Operand operand = lower_as(lowering, node->args.items[i], field->type);
        operand = hold_named(lowering, operand, field->type, field->name);
        for (size_t k = 0; k < part_count(field->type); k++)
            PUSH(lowering->arena, parts, operand.parts ? operand.parts[k] : operand);
    }
    return (Operand){.parts = parts.items};
}

static Operand lower_any(Lowering *lowering, const Node *node) {
    const Expr *expr = node->expr;
    bool is_list = type_is_list(expr->type) && !is_flags(expr->type);
    if (node->tabulation)
        return lower_operation(lowering, node);
    switch (expr->op) {
    case OP_LITERAL:
        return is_list ? lower_list(lowering, node)
                       : value_among(lowering, expr->type, &expr->as.value, 1, NULL);
    case OP_LOCAL: return lower_local(lowering, node);
    case OP_LET: lower_definition(lowering, node); return lower_node(lowering, node->args.items[1]);
    case OP_IF:
    case OP_AND:
    case OP_OR: return is_list ? lower_list(lowering, node) : lower_choice(lowering, node);
    case OP_DEFAULT: return is_list ? lower_list(lowering, node) : lower_default(lowering, node);
    case OP_HAS: return lower_has(lowering, node);
    case OP_RECORD: return lower_record(lowering, node);
    case OP_RANGE:
    case OP_TABLE:
    case OP_FOR:
    case OP_LIST:
    case OP_HIGHEST:
    case OP_LOWEST: return lower_list(lowering, node);
    case OP_FOLD: return lower_fold(lowering, node);
    case OP_FIRST: return lower_first(lowering, node);
    case OP_PICK: return lower_pick(lowering, node);
    case OP_ITEM: return lower_item(lowering, node);
    case OP_IN_LIST:
    case OPS(REDUCER): return lower_reducer(lowering, node);
    case OPS(ARITHMETIC): return lower_operation(lowering, in_lowest_terms(lowering, node));
    case OP_FIELD:
    case OP_LOOKUP:
    case OP_IN_TABLE:
    case OPS(ROLL):
    case OPS(CALL):
    case OPS(LOGIC):
    case OPS(CONVERSION):
    case OPS(COMPARISON):
    case OPS(DICE): return lower_operation(lowering, node);
    /* The prover tabulates these, or spells them otherwise. */
    case OP_CONST:
    case OP_MEAN:
    case OP_CHANCE:
    case OP_PROJECT:
    case OP_KEY:
    case OP_MAP_GET:
    case OPS(TEXT):
    case OPS(SYNTAX): break;
    }
    return operand_nothing(lowering, node);
}

Operand lower_node(Lowering *lowering, const Node *node) {
    const Type *type = node->expr->type;
    /* A node that is not even absent is never reached, and may have been left unfinished. */
    if (range_is_impossible(&node->range))
        return operand_nothing(lowering, node);
    Operand operand = lower_any(lowering, node);
    if (range_is_empty(&node->range)) {
        discard(lowering, operand);
        return operand_nothing(lowering, node);
    }
    if (!node->range.absent)
        operand.present = NULL;
    if (node_is_constant(node)) {
        discard(lowering, operand);
        operand.value = ir_constant(lowering, type, node->range.values.low);
    }
    if (operand.list && is_flags(type))
        return as_flags(lowering, operand);
    if (operand.list && node->in_array)
        return as_array(lowering, operand, node);
    return type->kind == TYPE_RECORD && !node->is_place ? as_parts(lowering, operand, node)
                                                        : operand;
}

Operand lower_as(Lowering *lowering, const Node *node, const Type *type) {
    if (is_flags(type) && !is_flags(node->expr->type))
        return as_flags(lowering, open_list(lowering, node));
    Operand operand = lower_node(lowering, node);
    return type->kind == TYPE_RECORD ? as_parts(lowering, operand, node) : operand;
}
