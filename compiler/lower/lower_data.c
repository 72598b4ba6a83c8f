/* Operations that read data: fields, rows by their keys, constants and what was tabulated. */
#include "compiler/lower/lower.h"

/* Keys that lie this close together are looked up in an array, and others are searched for. */
enum { FEW_KEYS = 256, SPARSEST_KEYS = 4 };

Spot spot_within(Lowering *lowering, const Spot *list, const Ir *index) {
    Spot spot = {.field = list->field, .nesting = list->nesting + 1, .type = item_of(list->type)};
    EACH (step, list->path)
        PUSH(lowering->arena, spot.path, *step);
    PUSH(lowering->arena, spot.path, index);
    return spot;
}

static Spot spot_of_field(const Spot *record, size_t slot) {
    const Field *field = record->type->record->fields.items[slot];
    return (Spot){.field = field, .type = field->type, .path = record->path};
}

Irs spot_arguments(Lowering *lowering, const Spot *spot) {
    Irs args = {0};
    EACH (step, spot->path)
        PUSH(lowering->arena, args,
             step == spot->path.items ? *step : ir_cast(lowering, *step, sort_plain(SORT_SIZE)));
    return args;
}

const Ir *spot_call(Lowering *lowering, const Spot *spot, Routine routine, Sort sort) {
    Irs args = spot_arguments(lowering, spot);
    return ir_call(lowering, sort, (Callee){routine, .column = {spot->field, spot->nesting}},
                   args.items, args.count);
}

Operand spot_read(Lowering *lowering, Spot spot, Sort sort) {
    if (!type_is_scalar(spot.type) && !is_flags(spot.type))
        return (Operand){.spot = arena_copy(lowering->arena, &spot, sizeof spot)};
    const Ir *read = spot_call(lowering, &spot, CALL_GET,
                               spot.type->kind == TYPE_NUMBER ? sort_plain(SORT_STORED) : sort);
    return (Operand){.value = ir_cast(lowering, read, sort)};
}

Operand as_parts(Lowering *lowering, Operand record, const Node *node) {
    if (!record.spot)
        return record;
    record = hold(lowering, record, "row");
    Parts parts = parts_of(lowering->arena, node->expr->type);
    Operand *operands = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        Spot spot = *record.spot;
        EACH (field, parts.items[i].path)
            spot = spot_of_field(&spot, (*field)->slot);
        operands[i] = spot_read(lowering, spot, sort_held(spot.type, &node->parts[i]));
        if (spot.field->optional)
            operands[i].present = spot_call(lowering, &spot, CALL_HAS, sort_plain(SORT_BOOL));
    }
    return (Operand){.parts = operands, .present = record.present};
}

Operand lower_field(Lowering *lowering, const Node *node, Operand owner) {
    const Field *field = node->expr->as.field;
    if (owner.parts) {
        const Operand *first = &owner.parts[first_part(field)];
        return field->type->kind == TYPE_RECORD ? (Operand){.parts = first} : *first;
    }
    Spot spot = {.field = field, .type = field->type};
    if (owner.spot)
        spot = spot_of_field(owner.spot, field->slot);
    else
        PUSH(lowering->arena, spot.path, owner.value);
    Operand operand = spot_read(lowering, spot, node_sort(node));
    if (node->range.absent &&
        (field->optional || (owner.spot && owner.spot->type->kind == TYPE_EITHER)))
        operand.present = spot_call(lowering, &spot, CALL_HAS, sort_plain(SORT_BOOL));
    return operand;
}

/* value - first, which is known to be in 0..count. */
static const Ir *offset(Lowering *lowering, const Ir *value, const Range *range, int64_t first,
                        size_t count) {
    Range ends = range_between(MIN(range->values.low, first), MAX(range->values.high, first));
    Width width = MAX(width_of(&ends), width_up_to((int64_t)count));
    if (!first)
        return value;
    bool adds = first < 0 && first != INT64_MIN;
    return ir_arithmetic(lowering, width, value, adds ? DO_ADD : DO_SUBTRACT,
                         ir_number(lowering, adds ? -first : first));
}

static const Ir *constant_at(Lowering *lowering, Constants constants, const Ir *index) {
    Sort sort = sort_plain(constants.dice ? SORT_DICE : SORT_STORED);
    Ir *array = ir_new(lowering, IR_CONSTANTS, sort, NULL, 0);
    array->as.constants = arena_copy(lowering->arena, &constants, sizeof constants);
    return ir_item(lowering, sort, array, index);
}

static int64_t key_of(const Table *table, size_t id) {
    return row_field(table, id, table->key).as.integer;
}

static bool keys_follow_ids(const Table *table) {
    for (size_t id = 1; id < table->row_count; id++)
        if (key_of(table, id - 1) == INT64_MAX || key_of(table, id) != key_of(table, id - 1) + 1)
            return false;
    return true;
}

/* These two give the table's count for a key that no row has. */
static const Ir *id_from_array(Lowering *lowering, const Table *table, const Ir *key,
                               const Range *keys) {
    size_t count = (size_t)range_span(keys);
    int64_t *ids = NEW_ARRAY(lowering->arena, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        Value value = value_of_integer(table->key->type, keys->values.low + (int64_t)i);
        int64_t id = index_find(table->key->index, &value);
        ids[i] = id == NOT_FOUND ? (int64_t)table->row_count : id;
    }
    const Ir *item = constant_at(lowering, (Constants){.numbers = ids, .count = count},
                                 offset(lowering, key, keys, keys->values.low, count));
    return ir_cast(lowering, item, sort_passed(table->row_type, NULL));
}

static const Ir *id_from_search(Lowering *lowering, const Node *node, const Operand *keys,
                                const Ir *guard) {
    const Table *table = node->expr->as.table;
    const Ir *none = ir_row_count(lowering, table),
             *id = declare(lowering, none->sort, "row", none);
    Irs args = {0};
    for (size_t i = 0; i < node->args.count; i++) {
        const Range *range = &node->args.items[i]->range;
        Sort sort = sort_passed((table->key ? table->key : table->key_parts.items[i])->type, NULL);
        if (sort.kind == SORT_INT32 && !range_within(range, INT32_MIN, INT32_MAX))
            guard = ir_both(lowering, guard,
                            lower_between(lowering, keys[i].value, range, INT32_MIN, INT32_MAX));
        PUSH(lowering->arena, args, ir_fit(lowering, keys[i].value, sort));
    }
    PUSH(lowering->arena, args, ir_address(lowering, id));
    const Ir *call = ir_call(lowering, sort_plain(SORT_BOOL), (Callee){CALL_FIND, .table = table},
                             args.items, args.count);
    run_call(lowering, guard, call, args.count - 1, args.count);
    return id;
}

Operand lower_lookup(Lowering *lowering, const Node *node, const Operand *keys, const Ir *guard) {
    const Table *table = node->expr->as.table;
    const Range *range = &node->args.items[0]->range;
    const Ir *id = NULL, *found = NULL, *key = keys->value;
    if (table->key && keys_follow_ids(table)) {
        int64_t first = key_of(table, 0), last = key_of(table, table->row_count - 1);
        id = ir_cast(lowering, offset(lowering, key, range, first, table->row_count),
                     sort_passed(table->row_type, NULL));
        found = lower_between(lowering, key, range, first, last);
    } else {
        uint64_t most = MIN(LIMIT_COMBINATIONS, MAX(FEW_KEYS, SPARSEST_KEYS * table->row_count));
        id = table->key && range_span(range) <= most ? id_from_array(lowering, table, key, range)
                                                     : id_from_search(lowering, node, keys, guard);
        found = ir_compare(lowering, id, DO_NOT_EQUAL, ir_row_count(lowering, table));
    }
    return node->expr->op == OP_IN_TABLE ? (Operand){.value = found}
                                         : (Operand){.value = id, .present = found};
}

const Ir *position_of(Lowering *lowering, const Ir *member) {
    if (member->sort.kind != SORT_MEMBER || !member->sort.type->enumeration->values)
        return member;
    Width width = width_up_to((int64_t)member->sort.type->enumeration->members.count);
    const Ir *value = ir_cast(lowering, member, sort_plain(SORT_INT32));
    return ir_call(lowering, width_sort(width), (Callee){.routine = CALL_POSITION}, &value, 1);
}

static int64_t stored_integer(const Type *type, const Value *value) {
    if (type->kind == TYPE_ENUM)
        return enum_value(type->enumeration, (size_t)value_integer(value));
    return is_flags(type) && value_known(value) ? flags_mask(value) : value_integer(value);
}

static Operand part_among(Lowering *lowering, const Part *part, const Value *values, size_t count,
                          const Ir *index) {
    int64_t *numbers = NEW_ARRAY(lowering->arena, int64_t, count),
            *flags = NEW_ARRAY(lowering->arena, int64_t, count);
    rulec_dice *dice =
        part->type->kind == TYPE_DICE ? NEW_ARRAY(lowering->arena, rulec_dice, count) : NULL;
    Range range = range_between(0, 0);
    bool may_lack = false;
    for (size_t i = 0; i < count; i++) {
        Value value = part_value(values[i], part);
        numbers[i] = stored_integer(part->type, &value);
        range.values =
            (Interval){MIN(range.values.low, numbers[i]), MAX(range.values.high, numbers[i])};
        flags[i] = value_known(&value);
        may_lack |= !flags[i];
        if (dice)
            dice[i] = flags[i] ? value.as.dice : (rulec_dice){.faces = 1};
    }
    if (!index) {
        Value only = part_value(*values, part);
        return (Operand){.value = ir_value(lowering, part->type, &only),
                         .present = may_lack ? ir_truth(lowering, false) : NULL};
    }
    const Ir *item = constant_at(lowering, (Constants){dice ? NULL : numbers, dice, count}, index);
    Operand operand = {.value = dice ? ir_address(lowering, item)
                                     : ir_cast(lowering, item, sort_held(part->type, &range))};
    if (may_lack)
        operand.present = ir_cast(
            lowering, constant_at(lowering, (Constants){.numbers = flags, .count = count}, index),
            sort_plain(SORT_BOOL));
    return operand;
}

Operand value_among(Lowering *lowering, const Type *type, const Value *values, size_t count,
                    const Ir *index) {
    Parts parts = parts_of(lowering->arena, type);
    Operand *operands = NEW_ARRAY(lowering->arena, Operand, parts.count);
    for (size_t i = 0; i < parts.count; i++)
        operands[i] = part_among(lowering, &parts.items[i], values, count, index);
    return type->kind == TYPE_RECORD ? (Operand){.parts = operands} : *operands;
}

/* The place of the inputs' values among a tabulation's results; NULL if it has only one. */
static const Ir *combination(Lowering *lowering, const Node *node, const Operand *args) {
    const Tabulation *tabulation = node->tabulation;
    Width width = width_up_to((int64_t)tabulation->count);
    Sort sort = width_sort(width);
    const Ir *index = NULL;
    EACH (place, tabulation->inputs) {
        const Range *range = &node->args.items[*place]->range;
        size_t span = (size_t)range_span(range), size = span + range->absent;
        if (size == 1)
            continue;
        Operand input = args[*place];
        const Ir *digit = ir_fit(
            lowering,
            offset(lowering, position_of(lowering, input.value), range, range->values.low, span),
            sort);
        if (range->absent && input.present)
            digit =
                ir_choice(lowering, sort, input.present, digit, ir_number(lowering, (int64_t)span));
        if (index) {
            const Ir *(*operate)(Lowering *, Width, const Ir *, Operator, const Ir *) =
                width == WIDTH_16 ? ir_arithmetic : ir_unsigned;
            index =
                operate(lowering, width, index, DO_MULTIPLY, ir_number(lowering, (int64_t)size));
            digit = operate(lowering, width, index, DO_ADD, digit);
        }
        index = hold_if_long(lowering, (Operand){.value = digit}).value;
    }
    return index;
}

Operand lower_tabulated(Lowering *lowering, const Node *node, const Operand *args) {
    const Ir *index = combination(lowering, node, args);
    if (index && node->range.absent)
        index = hold_value(lowering, index, "place");
    return value_among(lowering, node->expr->type, node->tabulation->results,
                       node->tabulation->count, index);
}
