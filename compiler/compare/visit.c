/* Going through some of a table's values, at any depth. */
#include "compiler/compare/comparer.h"

bool wants_field(const Visitor *visitor, const Field *field, const Type *type) {
    return field == visitor->field && !item_of(type);
}

static bool wants_within(const Visitor *visitor, const Field *field, const Type *type) {
    if (visitor->wants(visitor, field, type))
        return true;
    if (item_of(type))
        return wants_within(visitor, field, item_of(type));
    if (record_of(type))
        EACH (inner, type->record->fields)
            if (wants_within(visitor, *inner, (*inner)->type))
                return true;
    return false;
}

static void visit_within(Visitor *visitor, const Field *field, const Type *type,
                         const Value *value) {
    if (value->kind == VALUE_LIST && item_of(type)) {
        for (size_t i = 0; i < value->len; i++)
            visit_within(visitor, field, item_of(type), &value->as.items[i]);
    } else if (value->kind == VALUE_RECORD && record_of(type)) {
        EACH (inner, type->record->fields)
            visit_within(visitor, *inner, (*inner)->type, &value->as.items[(*inner)->slot]);
    } else if (value_known(value) && visitor->wants(visitor, field, type)) {
        visitor->visit(visitor, value);
    }
}

void visit_values(Visitor *visitor, const Table *table) {
    if (table->faulty || !table->record)
        return;
    visitor->table = table;
    EACH (it, table->record->fields) {
        const Field *field = *it;
        if (field->faulty || !wants_within(visitor, field, field->type))
            continue;
        for (visitor->id = 0; visitor->id < table->row_count; visitor->id++) {
            Value value = row_field(table, visitor->id, field);
            visit_within(visitor, field, field->type, &value);
        }
    }
}

const Table *table_of_field(const Field *field) {
    while (field->owner && field->owner->within)
        field = field->owner->within;
    return field->owner ? field->owner->table : NULL;
}
