/* Names, conditions and fallbacks: the expressions that decide what runs. */
#include "compiler/emit/formula_writer.h"

/* One side of a condition: the statements that it needs, then its value. */
typedef struct Branch {
    Block block;
    Code code;
} Branch;

static Branch write_branch(Writer *writer, const Node *node) {
    Branch branch = {0};
    Block *outer = writer->block;
    writer->block = &branch.block;
    branch.code = hold_if_long(writer, write_node(writer, node));
    writer->block = outer;
    return branch;
}

static void assign_in(Writer *writer, Branch *branch, Code variable) {
    Block *outer = writer->block;
    writer->block = &branch->block;
    Code value = branch->code.present ? hold(writer, branch->code, "part") : branch->code;
    if (variable.present)
        add_statement(writer, STATEMENT_ASSIGN, variable.present->text,
                      value.present ? *value.present : code_truth(true));
    add_statement(writer, STATEMENT_ASSIGN, variable.text, code_fit(writer, value, variable.type));
    writer->block = outer;
}

static Code declare(Writer *writer, const char *type, const char *name) {
    name = new_name(writer, "%s", name);
    add_statement(writer, STATEMENT_DECLARE, name, (Code){.type = type});
    return code_new(writer, type, LEVEL_NAME, "%s", name);
}

static Code choose(Writer *writer, const Node *node, Code test, Branch yes, Branch no) {
    const char *type = node_type(writer, node);
    Op op = node->expr->op;
    if (!yes.block.count && !no.block.count && !yes.code.present && !no.code.present)
        return op == OP_AND  ? code_logic(writer, test, LEVEL_AND, yes.code)
               : op == OP_OR ? code_logic(writer, test, LEVEL_OR, no.code)
                             : code_choice(writer, type, test, yes.code, no.code);
    Code variable = declare(writer, type, "chosen");
    if (yes.code.present || no.code.present) {
        Code flag = declare(writer, "bool", "has_chosen");
        variable.present = both_present(writer, &flag, NULL);
    }
    assign_in(writer, &yes, variable);
    assign_in(writer, &no, variable);
    Statement *statement = add_statement(writer, STATEMENT_IF, NULL, test);
    statement->yes = yes.block;
    statement->no = no.block;
    return variable;
}

/* The branch that runs when the condition has this value; NULL where the condition is the result.
 */
static const Node *branch_of(const Node *node, bool truth) {
    Op op = node->expr->op;
    if (op == OP_IF)
        return node->args.items[truth ? 1 : 2];
    return truth == (op == OP_AND) ? node->args.items[1] : NULL;
}

static Code write_choice(Writer *writer, const Node *node) {
    const Range *truths = &node->args.items[0]->range;
    Code test = hold_if_long(writer, write_node(writer, node->args.items[0]));
    if (range_span(truths) < 2) {
        discard(writer, test);
        const Node *taken = branch_of(node, range_has(truths, 1));
        return taken                     ? write_node(writer, taken)
               : range_is_single(truths) ? code_truth(range_has(truths, 1))
                                         : code_nothing(writer, node_type(writer, node));
    }
    Branch branches[2];
    for (int truth = 1; truth >= 0; truth--) {
        const Node *branch = branch_of(node, truth);
        branches[truth] =
            branch ? write_branch(writer, branch) : (Branch){.code = code_truth(truth)};
    }
    return choose(writer, node, test, branches[1], branches[0]);
}

static Code write_default(Writer *writer, const Node *node) {
    const Node *first = node->args.items[0], *second = node->args.items[1];
    Code value = write_node(writer, first);
    if (!value.present || !second)
        return value;
    if (range_is_empty(&first->range)) {
        discard(writer, value);
        return write_node(writer, second);
    }
    value = hold_if_long(writer, value);
    Code test = *value.present;
    value.present = NULL;
    return choose(writer, node, test, (Branch){.code = value}, write_branch(writer, second));
}

static Code write_has(Writer *writer, const Node *node) {
    Code value = write_node(writer, node->args.items[0]);
    discard(writer, value);
    return value.present ? *value.present : code_truth(true);
}

static void write_definition(Writer *writer, const Node *let) {
    const Node *definition = let->args.items[0];
    if (!definition)
        return;
    Code value = write_node(writer, definition);
    if (definition->expr->type->kind == TYPE_NUMBER && value.level != LEVEL_NAME)
        value = code_fit(writer, value, node_type(writer, definition));
    writer->variables[let->variable] =
        hold(writer, value, str_copy(writer->arena, let->expr->name));
}

static Code write_any(Writer *writer, const Node *node) {
    const Expr *expr = node->expr;
    if (node->tabulation)
        return write_operation(writer, node);
    switch (expr->op) {
    case OP_LITERAL:
        return expr->as.value.kind == VALUE_DICE
                   ? dice_constant(writer, &expr->as.value.as.dice)
                   : code_constant(writer, expr->type, value_integer(&expr->as.value));
    case OP_LOCAL: return writer->variables[node->variable];
    case OP_LET: write_definition(writer, node); return write_node(writer, node->args.items[1]);
    case OP_IF:
    case OP_AND:
    case OP_OR: return write_choice(writer, node);
    case OP_DEFAULT: return write_default(writer, node);
    case OP_HAS: return write_has(writer, node);
    default: return write_operation(writer, in_lowest_terms(writer, node));
    }
}

Code write_node(Writer *writer, const Node *node) {
    const Type *type = node->expr->type;
    Code code = write_any(writer, node);
    if (!node->range.absent)
        code.present = NULL;
    if (range_is_single(&node->range) && type_is_scalar(type) && type->kind != TYPE_DICE) {
        discard(writer, code);
        const Code *present = code.present;
        code = code_constant(writer, type, node->range.values.low);
        code.present = present;
    }
    return code;
}

void write_return(Writer *writer, const Node *node, const char *type) {
    Op op = node->tabulation || range_is_single(&node->range) ? OP_LITERAL : node->expr->op;
    if (op == OP_LET) {
        write_definition(writer, node);
        write_return(writer, node->args.items[1], type);
    } else if (op == OP_IF && range_span(&node->args.items[0]->range) == 2) {
        Code test = write_node(writer, node->args.items[0]);
        Block *outer = writer->block;
        writer->block = &add_statement(writer, STATEMENT_IF, NULL, test)->yes;
        write_return(writer, node->args.items[1], type);
        writer->block = outer;
        write_return(writer, node->args.items[2], type);
    } else if (node->expr->type->kind == TYPE_DICE) {
        Code args[] = {{.text = "out"}, write_node(writer, node)};
        fill(writer, NULL, NULL, code_call(writer, "void", "rulec_dice_clamp", args, 2));
        add_statement(writer, STATEMENT_RETURN, NULL, code_truth(true));
    } else {
        Code value = write_node(writer, node);
        add_statement(writer, STATEMENT_RETURN, NULL, code_fit(writer, value, type));
    }
}
