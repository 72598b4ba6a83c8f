/* Adds variables and statements to a function. */
#include "compiler/lower/lower.h"

/* In Ir.size. */
enum { LONGEST_OPERAND = 18 };

const Ir *variable_new(Lowering *lowering, Sort sort, const char *hint) {
    Variables *all = &lowering->function->variables;
    Variable variable = {.hint = hint, .sort = sort, .number = all->count};
    Ir *ir = ir_new(lowering, IR_VARIABLE, sort, NULL, 0);
    ir->as.variable = arena_copy(lowering->arena, &variable, sizeof variable);
    PUSH(lowering->arena, *all, ir->as.variable);
    return ir;
}

Statement *statement_add(Lowering *lowering, StatementKind kind, const Ir *target,
                         const Ir *value) {
    Statement *statement = NEW(lowering->arena, Statement);
    *statement = (Statement){.kind = kind, .target = target, .value = value};
    PUSH(lowering->arena, *lowering->block, statement);
    return statement;
}

const Ir *declare(Lowering *lowering, Sort sort, const char *hint, const Ir *value) {
    const Ir *variable = variable_new(lowering, sort, hint);
    statement_add(lowering, STATEMENT_DECLARE, variable,
                  value ? ir_fit(lowering, value, sort) : NULL);
    return variable;
}

const Ir *declare_dice(Lowering *lowering, const char *hint) {
    Block *outer = lowering->block;
    lowering->block = &lowering->dice;
    const Ir *dice = declare(lowering, sort_plain(SORT_DICE), hint, NULL);
    lowering->block = outer;
    return ir_address(lowering, dice);
}

void assign(Lowering *lowering, const Ir *target, const Ir *value) {
    /* Compilers warn of a variable that is assigned to itself. */
    if (target->kind != IR_VARIABLE || value->kind != IR_VARIABLE ||
        target->as.variable != value->as.variable)
        statement_add(lowering, STATEMENT_ASSIGN, target, ir_fit(lowering, value, target->sort));
}

void within(Lowering *lowering, const Ir *test) {
    if (test && !ir_is_truth(test, true))
        lowering->block = &statement_add(lowering, STATEMENT_IF, NULL, test)->body;
}

void run_call(Lowering *lowering, const Ir *test, const Ir *call, size_t first, size_t end) {
    Block *outer = lowering->block;
    within(lowering, test);
    Statement *statement = statement_add(lowering, STATEMENT_RUN, NULL, call);
    for (size_t i = first; i < end; i++) {
        const Ir *root = call->args[i];
        while (root->count)
            root = root->args[0];
        PUSH(lowering->arena, statement->outputs, root->as.variable);
    }
    lowering->block = outer;
}

void copy_dice(Lowering *lowering, const Ir *test, const Ir *to, const Ir *from) {
    const Ir *args[] = {to, from};
    run_call(lowering, test,
             ir_call(lowering, sort_plain(SORT_VOID), (Callee){.routine = CALL_COPY_DICE}, args, 2),
             0, 1);
}

const Ir *hold_value(Lowering *lowering, const Ir *value, const char *hint) {
    return ir_is_simple(value) ? value : declare(lowering, value->sort, hint, value);
}

static const Ir *hold_guarded(Lowering *lowering, const Ir *value, const Ir *guard,
                              const char *hint) {
    if (ir_is_simple(value) || !guard)
        return hold_value(lowering, value, hint);
    return declare(
        lowering, value->sort, hint,
        ir_choice(lowering, value->sort, guard, value, ir_nothing(lowering, value->sort)));
}

Operand hold(Lowering *lowering, Operand operand, const char *hint) {
    if (operand.present)
        operand.present =
            hold_value(lowering, operand.present, format(lowering->arena, "has_%s", hint));
    if (operand.value)
        operand.value = hold_guarded(lowering, operand.value, operand.present, hint);
    if (operand.spot) {
        Spot *spot = arena_copy(lowering->arena, operand.spot, sizeof *spot);
        spot->path = (Irs){0};
        EACH (step, operand.spot->path) {
            const Ir *held = hold_guarded(lowering, *step, operand.present, hint);
            PUSH(lowering->arena, spot->path, held);
        }
        operand.spot = spot;
    }
    return operand;
}

Operand hold_if_long(Lowering *lowering, Operand operand) {
    bool is_long = (operand.value && operand.value->size > LONGEST_OPERAND) ||
                   (operand.present && operand.present->size > LONGEST_OPERAND);
    return is_long ? hold(lowering, operand, "part") : operand;
}

void discard(Lowering *lowering, Operand operand) {
    if (operand.value && operand.value->rolls)
        hold(lowering, operand, "rolled");
}

Operand slot_new(Lowering *lowering, const Type *type, const Range *ranges, const char *hint) {
    Parts parts = parts_of(lowering->arena, type);
    Operand *slots = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        const char *name = part_name(lowering->arena, str_of(hint), &parts.items[i], '_');
        Sort sort = sort_held(parts.items[i].type, &ranges[i]);
        slots[i].value = sort.kind == SORT_DICE
                             ? declare_dice(lowering, name)
                             : declare(lowering, sort, name, ir_nothing(lowering, sort));
        if (parts.items[i].optional)
            slots[i].present =
                declare(lowering, sort_plain(SORT_BOOL), format(lowering->arena, "has_%s", name),
                        ir_truth(lowering, false));
    }
    return type->kind == TYPE_RECORD ? (Operand){.parts = slots} : *slots;
}

void slot_store(Lowering *lowering, Operand slot, const Type *type, Operand value) {
    for (size_t i = 0; i < part_count(type); i++) {
        Operand to = slot.parts ? slot.parts[i] : slot, from = value.parts ? value.parts[i] : value;
        if (from.present)
            from = hold(lowering, from, "part");
        if (to.present)
            assign(lowering, to.present, from.present ? from.present : ir_truth(lowering, true));
        if (to.value->sort.kind == SORT_DICE)
            copy_dice(lowering, NULL, to.value, from.unclamped ? from.unclamped : from.value);
        else
            assign(lowering, to.value, from.value);
    }
}
