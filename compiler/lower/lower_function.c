/* Whole functions: their parameters, the checks of their arguments, and their results. */
#include "compiler/lower/lower.h"

typedef struct Plan {
    const Params *params;
    const Type *result;
    const Proof *proof; /* NULL for a function that gets no body */
    FunctionEntry entry;
    bool rolls;
    const Table *table; /* for a column's function, with the lists that enclose it */
    size_t depth;
} Plan;

/* A parameter as it arrives, and the variable that holds it once it is checked. */
typedef struct Arrival {
    const Ir *named, *raw;
} Arrival;

static const Ir *add_parameter(Lowering *lowering, const Ir *raw, const Ir *named) {
    PUSH(lowering->arena, lowering->function->parameters, raw->as.variable);
    PUSH(lowering->arena, lowering->function->shown, named->as.variable);
    return raw;
}

static const Ir *add_plain_parameter(Lowering *lowering, Sort sort, const char *hint) {
    const Ir *variable = variable_new(lowering, sort, hint);
    return add_parameter(lowering, variable, variable);
}

static Sort pointer_to(Sort sort, Access access) {
    sort.access = access;
    return sort;
}

static Sort sort_of_record(const Type *type) {
    return (Sort){.kind = SORT_RECORD, .type = type};
}

/* Whether it arrives as one variable, and is checked into another. */
static bool is_clamped(const Type *type) {
    Range range = argument_range(type);
    bool is_whole = (range.values.low == INT32_MIN || range.values.low == INT64_MIN) &&
                    range.values.high == -1 - range.values.low;
    return (type->kind == TYPE_NUMBER && !is_whole) || type->kind == TYPE_DICE || is_flags(type);
}

static Sort sort_checked(const Type *type) {
    Range range = argument_range(type);
    bool narrows = type->kind == TYPE_NUMBER && width_of(&range) == WIDTH_16;
    return narrows ? sort_plain(SORT_SHORT) : sort_passed(type, NULL);
}

static Arrival *add_public_parameters(Lowering *lowering, const Params *params) {
    Arrival *arrivals = NEW_ARRAY(lowering->arena, Arrival, params->count + 1);
    for (size_t i = 0; i < params->count; i++) {
        const Type *type = params->items[i].type;
        Sort sort = type->kind == TYPE_RECORD ? pointer_to(sort_of_record(type), BY_READING_POINTER)
                                              : sort_checked(type);
        arrivals[i].named =
            variable_new(lowering, sort, str_copy(lowering->arena, params->items[i].name));
    }
    for (size_t i = 0; i < params->count; i++) {
        const Type *type = params->items[i].type;
        const Ir *named = arrivals[i].named;
        Sort sort = pointer_to(sort_passed(type, NULL),
                               type->kind == TYPE_DICE ? BY_READING_POINTER : BY_VALUE);
        const Ir *raw =
            is_clamped(type)
                ? variable_new(lowering, sort,
                               format(lowering->arena, "%s_in", named->as.variable->hint))
                : named;
        arrivals[i].raw = add_parameter(lowering, raw, named);
    }
    return arrivals;
}

/* Gives `named` the value of an argument, brought within its type. */
static Operand clamp_into(Lowering *lowering, const Type *type, const Ir *named, const Ir *raw) {
    if (type->kind == TYPE_DICE) {
        statement_add(lowering, STATEMENT_DECLARE, named, NULL);
        copy_dice(lowering, NULL, ir_address(lowering, named), raw);
        return (Operand){.value = ir_address(lowering, named), .unclamped = raw};
    }
    const Ir *value = raw;
    if (is_flags(type)) {
        const Enum *members = item_of(type)->enumeration;
        int64_t all = 0;
        for (size_t i = 0; i < members->members.count; i++)
            all |= (int64_t)1 << enum_value(members, i);
        value = ir_binary(lowering, raw->sort, raw, DO_BIT_AND, ir_constant(lowering, type, all));
    } else if (is_clamped(type)) {
        Interval ends = argument_range(type).values;
        const Ir *args[] = {raw, ir_number(lowering, ends.low), ir_number(lowering, ends.high)};
        value = ir_helper(lowering, CALL_LIMIT, raw->sort.kind == SORT_INT32 ? WIDTH_32 : WIDTH_64,
                          args, 3);
    }
    statement_add(lowering, STATEMENT_DECLARE, named, ir_fit(lowering, value, named->sort));
    return (Operand){.value = named};
}

static void return_nothing_if(Lowering *lowering, const Ir *test) {
    Block *outer = lowering->block;
    within(lowering, test);
    statement_add(lowering, STATEMENT_RETURN, NULL,
                  ir_nothing(lowering, lowering->function->result));
    lowering->block = outer;
}

static void refuse_bad_id(Lowering *lowering, const Type *type, const Ir *id, const Ir *present) {
    const Ir *count = NULL;
    if (type->kind == TYPE_ROW) {
        count = ir_row_count(lowering, type->ref.table);
    } else if (type->kind == TYPE_ENUM) {
        count = ir_number(lowering, (int64_t)type->enumeration->members.count);
        id = ir_cast(lowering, position_of(lowering, id), sort_plain(SORT_UINT32));
    }
    if (count)
        return_nothing_if(lowering, ir_both(lowering, present,
                                            ir_compare(lowering, id, DO_GREATER_EQUAL, count)));
}

/* A part of the record that a pointer leads to, or its presence. */
static const Ir *member_at(Lowering *lowering, const Ir *record, const Part *part, Sort sort,
                           MemberKind kind) {
    EACH (field, part->path) {
        bool is_last = field + 1 == field_end;
        record = ir_member(lowering, is_last ? sort : sort_of_record((*field)->type), record,
                           (Member){is_last ? kind : MEMBER_FIELD, *field});
    }
    return record;
}

/* Each field is read at once, since the result may be written over the record. */
static Operand read_record(Lowering *lowering, const Param *param, const Ir *record) {
    return_nothing_if(lowering, ir_not(lowering, record));
    Parts parts = parts_of(lowering->arena, param->type);
    Operand *operands = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        const Part *part = &parts.items[i];
        const char *hint = part_name(lowering->arena, param->name, part, '_');
        const Ir *raw =
            member_at(lowering, record, part, sort_passed(part->type, NULL), MEMBER_FIELD);
        const Ir *named = variable_new(lowering, sort_checked(part->type), hint);
        operands[i].value =
            clamp_into(lowering, part->type, named,
                       part->type->kind == TYPE_DICE ? ir_address(lowering, raw) : raw)
                .value;
        if (part->optional)
            operands[i].present = hold_value(
                lowering, member_at(lowering, record, part, sort_plain(SORT_BOOL), MEMBER_PRESENCE),
                format(lowering->arena, "has_%s", hint));
        refuse_bad_id(lowering, part->type, named, operands[i].present);
    }
    return (Operand){.parts = operands};
}

static void check_arguments(Lowering *lowering, const Params *params, const Arrival *arrivals) {
    for (size_t i = 0; i < params->count; i++)
        refuse_bad_id(lowering, params->items[i].type, arrivals[i].raw, NULL);
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        lowering->bound[i] =
            param->type->kind == TYPE_RECORD ? read_record(lowering, param, arrivals[i].raw)
            : is_clamped(param->type)
                ? clamp_into(lowering, param->type, arrivals[i].named, arrivals[i].raw)
                : (Operand){.value = arrivals[i].raw};
    }
}

static void add_inner_parameters(Lowering *lowering, const Params *params) {
    for (size_t i = 0; i < params->count; i++) {
        Parts parts = parts_of(lowering->arena, params->items[i].type);
        Operand *operands = NEW_ARRAY(lowering->arena, Operand, parts.count);
        for (size_t k = 0; k < parts.count; k++) {
            const Type *type = parts.items[k].type;
            const char *hint =
                part_name(lowering->arena, params->items[i].name, &parts.items[k], '_');
            const Ir *present = parts.items[k].optional
                                    ? add_plain_parameter(lowering, sort_plain(SORT_BOOL),
                                                          format(lowering->arena, "has_%s", hint))
                                    : NULL;
            bool is_dice = type->kind == TYPE_DICE;
            operands[k].value =
                add_plain_parameter(lowering, sort_inner(type),
                                    is_dice ? format(lowering->arena, "%s_in", hint) : hint);
            if (is_dice)
                operands[k] =
                    clamp_into(lowering, type, variable_new(lowering, sort_plain(SORT_DICE), hint),
                               operands[k].value);
            operands[k].present = present;
        }
        lowering->bound[i] =
            params->items[i].type->kind == TYPE_RECORD ? (Operand){.parts = operands} : *operands;
    }
}

/* Where a record or dice go: into `out`, or through a pointer for each part. */
static Operand add_destination(Lowering *lowering, const Plan *plan, const Ir *out) {
    bool is_apart = plan->entry == ENTRY_INNER && plan->result->kind == TYPE_RECORD;
    if (!is_apart)
        add_parameter(lowering, out, out);
    if (plan->result->kind == TYPE_DICE)
        return (Operand){.value = out};
    Parts parts = parts_of(lowering->arena, plan->result);
    Operand *targets = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        const Part *part = &parts.items[i];
        for (int is_value = !part->optional; is_value < 2; is_value++) {
            Sort sort = is_value ? sort_of_result(plan->proof, part, i) : sort_plain(SORT_BOOL);
            const Ir *target =
                member_at(lowering, out, part, sort, is_value ? MEMBER_FIELD : MEMBER_PRESENCE);
            if (is_apart) {
                target = add_plain_parameter(
                    lowering, pointer_to(sort, BY_WRITING_POINTER),
                    part_name(lowering->arena, is_value ? STR("out") : STR("out_has"), part, '_'));
                target =
                    sort.kind == SORT_DICE ? target : ir_new(lowering, IR_TARGET, sort, &target, 1);
            } else if (sort.kind == SORT_DICE) {
                target = ir_address(lowering, target);
            }
            *(is_value ? &targets[i].value : &targets[i].present) = target;
        }
    }
    return (Operand){.parts = targets};
}

static void give(Lowering *lowering, const Plan *plan, Operand destination, Operand result,
                 const Ir *out) {
    Sort sort = lowering->function->result;
    if (!destination.value && !destination.parts) {
        statement_add(lowering, STATEMENT_RETURN, NULL, ir_fit(lowering, result.value, sort));
        return;
    }
    Block *outer = lowering->block;
    if (destination.parts && plan->entry != ENTRY_INNER)
        within(lowering, out);
    result.present = NULL;
    slot_store(lowering, destination, plan->result, result);
    lowering->block = outer;
    statement_add(lowering, STATEMENT_RETURN, NULL,
                  sort.kind == SORT_VOID ? NULL : ir_truth(lowering, true));
}

/* Each branch of a last `if` returns on its own. */
static void lower_return(Lowering *lowering, const Plan *plan, const Node *node,
                         Operand destination, const Ir *out) {
    Op op = node->tabulation || node_is_constant(node) || range_is_empty(&node->range)
                ? OP_LITERAL
                : node->expr->op;
    if (op == OP_LET) {
        lower_definition(lowering, node);
        lower_return(lowering, plan, node->args.items[1], destination, out);
    } else if (op == OP_IF && range_span(&node->args.items[0]->range) == 2) {
        const Ir *test = lower_node(lowering, node->args.items[0]).value;
        Block *outer = lowering->block;
        lowering->block = &statement_add(lowering, STATEMENT_IF, NULL, test)->body;
        lower_return(lowering, plan, node->args.items[1], destination, out);
        lowering->block = outer;
        lower_return(lowering, plan, node->args.items[2], destination, out);
    } else {
        give(lowering, plan, destination, lower_as(lowering, node, plan->result), out);
    }
}

static void add_place(Lowering *lowering, const Plan *plan) {
    static const char *const indexes[] = {"id", "i", "j", "k"};
    for (size_t depth = 0; plan->table && depth <= plan->depth; depth++)
        add_plain_parameter(
            lowering, depth ? sort_plain(SORT_SIZE) : sort_passed(plan->table->row_type, NULL),
            depth < COUNT_OF(indexes) ? indexes[depth] : format(lowering->arena, "i%zu", depth));
}

static IrFunction lower_function(Arena *arena, Prover *prover, const Plan *plan, Sort result) {
    IrFunction function = {.result = result};
    Lowering state = {.arena = arena,
                      .prover = prover,
                      .function = &function,
                      .block = &function.body},
             *lowering = &state;
    const Proof *proof = plan->proof;
    lowering->bound =
        NEW_ARRAY(arena, Operand, MAX(proof ? proof->variable_count : 0, plan->params->count) + 1);
    lowering->generator =
        variable_new(lowering, (Sort){SORT_GENERATOR, BY_WRITING_POINTER, NULL}, "rng");
    bool gives_record = plan->result->kind == TYPE_RECORD;
    const Ir *out =
        variable_new(lowering,
                     pointer_to(gives_record ? sort_of_record(plan->result) : sort_plain(SORT_DICE),
                                BY_WRITING_POINTER),
                     "out");
    if (plan->rolls)
        add_parameter(lowering, lowering->generator, lowering->generator);
    add_place(lowering, plan);
    const Arrival *arrivals =
        plan->entry == ENTRY_INNER ? NULL : add_public_parameters(lowering, plan->params);
    if (!arrivals)
        add_inner_parameters(lowering, plan->params);
    Operand destination = gives_record || plan->result->kind == TYPE_DICE
                              ? add_destination(lowering, plan, out)
                              : (Operand){0};
    function.named_first = function.variables.count;
    if (!proof || !proof->body) {
        statement_add(lowering, STATEMENT_RETURN, NULL,
                      result.kind == SORT_VOID ? NULL : ir_nothing(lowering, result));
    } else {
        if (arrivals)
            check_arguments(lowering, plan->params, arrivals);
        if (plan->entry == ENTRY_WRAPPER)
            give(lowering, plan, destination,
                 call_inner(lowering, proof->fn, lowering->bound, NULL, NULL), out);
        else
            lower_return(lowering, plan, proof->body, destination, out);
    }
    EACH (statement, function.body)
        PUSH(arena, lowering->dice, *statement);
    function.body = lowering->dice;
    prune(arena, &function);
    return function;
}

IrFunction lower_fn(Arena *arena, Prover *prover, const Fn *fn, FunctionEntry entry) {
    Plan plan = {.params = &fn->params,
                 .result = fn_result(fn),
                 .proof = prove_fn(prover, fn),
                 .entry = entry,
                 .rolls = fn->body->rolls};
    bool is_written = plan.result->kind == TYPE_RECORD || plan.result->kind == TYPE_DICE;
    Sort result = is_written ? sort_plain(entry == ENTRY_INNER ? SORT_VOID : SORT_BOOL)
                             : sort_of_result(plan.proof, &(Part){.type = plan.result}, 0);
    return lower_function(arena, prover, &plan, result);
}

IrFunction lower_cell(Arena *arena, Prover *prover, const Type *column, const Proof *cell,
                      Sort result) {
    Plan plan = {.params = &column->formula.params,
                 .result = plain_type(TYPE_NUMBER),
                 .proof = cell,
                 .rolls = column->formula.rolls};
    return lower_function(arena, prover, &plan, result);
}

IrFunction lower_column(Arena *arena, const Table *table, size_t depth, const Type *column,
                        Sort result) {
    Plan plan = {.params = &column->formula.params,
                 .result = plain_type(TYPE_NUMBER),
                 .rolls = column->formula.rolls,
                 .table = table,
                 .depth = depth};
    return lower_function(arena, NULL, &plan, result);
}
