/* Operations that read data: fields, rows by their keys, and what was tabulated. */
#include "compiler/emit/formula_writer.h"

/* Keys that lie this close together are looked up in an array, and others are searched for. */
enum { FEW_KEYS = 256, SPARSEST_KEYS = 4 };

Code write_field(Writer *writer, const Node *node, Code row) {
    const Column *column = column_of(writer->emitter, node->expr->as.field);
    Code id = code_fit(writer, row, c_id_type(writer->emitter, column->table)), code = id;
    if (type_is_scalar(column->type)) {
        code = code_call(writer, c_type(writer->emitter, column->type), column->get, &id, 1);
        if (column->type->kind == TYPE_NUMBER)
            code = code_cast(writer, code, node_type(writer, node));
    }
    if (column->has && node->range.absent) {
        Code has = code_call(writer, "bool", column->has, &id, 1);
        code.present = both_present(writer, &has, NULL);
    }
    return code;
}

/* value - first, which is known to be in 0..count. */
static Code offset(Writer *writer, Code value, const Range *range, int64_t first, size_t count) {
    Range ends = range_between(MIN(range->values.low, first), MAX(range->values.high, first));
    Range offsets = range_between(0, (int64_t)count);
    Width width = MAX(width_of(&ends), width_of(&offsets));
    if (!first)
        return value;
    bool adds = first < 0 && first != INT64_MIN;
    return code_arithmetic(writer, width, value, adds ? "+" : "-",
                           code_number(writer, adds ? -first : first));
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
static Code id_from_array(Writer *writer, const Table *table, Code key, const Range *keys) {
    size_t count = (size_t)range_span(keys);
    int64_t *ids = NEW_ARRAY(writer->arena, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        Value value = value_of_integer(table->key->type, keys->values.low + (int64_t)i);
        int64_t id = index_find(table->key->index, &value);
        ids[i] = id == NOT_FOUND ? (int64_t)table->row_count : id;
    }
    Code item = array_item(writer, ids, count, offset(writer, key, keys, keys->values.low, count));
    return code_cast(writer, item, c_id_type(writer->emitter, table));
}

static Code id_from_search(Writer *writer, const Table *table, Code key, const Range *keys,
                           const Code *guard) {
    Emitter *emitter = writer->emitter;
    const char *name = new_name(writer, "row"), *type = c_parameter_type(emitter, table->key->type);
    Code id =
        code_new(writer, c_id_type(emitter, table), LEVEL_NAME, "%s", c_count(emitter, table));
    add_statement(writer, STATEMENT_DECLARE, name, id);
    id.text = name;
    if (strcmp(type, "int32_t") == 0 && !range_within(keys, INT32_MIN, INT32_MAX)) {
        Code fits = write_between(writer, key, keys, INT32_MIN, INT32_MAX);
        guard = both_present(writer, guard, &fits);
    }
    fill(writer, name, guard,
         code_new(writer, "void", LEVEL_UNARY, "(void)%s(%s, &%s)",
                  c_name(emitter, table->name, STR("find")), code_fit(writer, key, type).text,
                  name));
    return id;
}

Code write_lookup(Writer *writer, const Node *node, Code key, const Code *guard) {
    const Table *table = node->expr->as.table;
    const Range *keys = &node->args.items[0]->range;
    const char *type = c_id_type(writer->emitter, table);
    Code id, found;
    if (keys_follow_ids(table)) {
        int64_t first = key_of(table, 0), last = key_of(table, table->row_count - 1);
        id = code_cast(writer, offset(writer, key, keys, first, table->row_count), type);
        found = write_between(writer, key, keys, first, last);
    } else {
        uint64_t most = MIN(LIMIT_COMBINATIONS, MAX(FEW_KEYS, SPARSEST_KEYS * table->row_count));
        id = range_span(keys) <= most ? id_from_array(writer, table, key, keys)
                                      : id_from_search(writer, table, key, keys, guard);
        found = code_compare(
            writer, id,
            "!=", code_new(writer, type, LEVEL_NAME, "%s", c_count(writer->emitter, table)));
    }
    if (node->expr->op == OP_IN_TABLE)
        return found;
    id.present = both_present(writer, &found, NULL);
    return id;
}

/* The place of the inputs' values among a tabulation's results. */
static Code combination(Writer *writer, const Node *node, const Code *args) {
    const Tabulation *tabulation = node->tabulation;
    Range all = range_between(0, (int64_t)tabulation->count);
    Width width = width_of(&all);
    Code index = {0};
    EACH (place, tabulation->inputs) {
        const Range *range = &node->args.items[*place]->range;
        size_t span = (size_t)range_span(range), size = span + range->absent;
        if (size == 1)
            continue;
        Code input = args[*place];
        Code digit = code_fit(writer, offset(writer, input, range, range->values.low, span),
                              width_type(width));
        if (range->absent && input.present)
            digit = code_choice(writer, width_type(width), *input.present, digit,
                                code_number(writer, (int64_t)span));
        if (index.text) {
            Code (*operate)(Writer *, Width, Code, const char *, Code) =
                width == WIDTH_INT ? code_arithmetic : code_unsigned;
            index = operate(writer, width, index, "*", code_number(writer, (int64_t)size));
            digit = operate(writer, width, index, "+", digit);
        }
        index = digit;
        index.present = NULL;
        index = hold_if_long(writer, index);
    }
    return index;
}

Code write_tabulated(Writer *writer, const Node *node, const Code *args) {
    const Tabulation *tabulation = node->tabulation;
    const Type *type = node->expr->type;
    size_t count = tabulation->count;
    if (count == 1)
        return type->kind == TYPE_DICE
                   ? dice_constant(writer, &tabulation->results->as.dice)
                   : code_constant(writer, type, value_integer(tabulation->results));
    int64_t *numbers = NEW_ARRAY(writer->arena, int64_t, count);
    int64_t *flags = NEW_ARRAY(writer->arena, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = value_integer(&tabulation->results[i]);
        flags[i] = value_known(&tabulation->results[i]);
    }
    Code index = combination(writer, node, args);
    if (node->range.absent)
        index = hold(writer, index, "place");
    Code code =
        type->kind == TYPE_DICE
            ? dice_array_item(writer, tabulation->results, count, index)
            : code_cast(writer, array_item(writer, numbers, count, index), node_type(writer, node));
    if (node->range.absent) {
        Code has = code_cast(writer, array_item(writer, flags, count, index), "bool");
        code.present = both_present(writer, &has, NULL);
    }
    return code;
}
