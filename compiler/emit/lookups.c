/* Which look-ups a table has, and their names. */
#include "compiler/emit/parts.h"

/* An extern's name is not kept in C, so nothing can be found by it. */
static bool can_find_by(const Emitter *emitter, Fields fields) {
    EACH (field, fields)
        if (!column_of(emitter, *field) || is_extern((*field)->type))
            return false;
    return fields.count > 0;
}

static bool has_index(const Emitter *emitter, Field *field) {
    return field->indexed && can_find_by(emitter, (Fields){&field, 1, 1});
}

static bool is_unique(const Field *field) {
    return field->unique || field->dense || field->is_key;
}

static const char *index_name(Emitter *emitter, const char *verb, const Field *field) {
    const Column *column = column_of(emitter, field);
    const char *words = format(emitter->arena, "%s_%s", verb, column->path);
    return c_name(emitter, column->table->name, str_of(words));
}

void claim_lookups(Emitter *emitter, const Table *table) {
    if (can_find_by(emitter, table_key_fields(table)))
        claim_c_name(emitter, c_name(emitter, table->name, STR("find")), table->span,
                     SAY(c_what_find, table->name));
    EACH (it, table->record->fields) {
        Field *field = *it;
        if (!has_index(emitter, field))
            continue;
        Message what = SAY(c_what_index, table->name, field->name);
        claim_c_name(emitter, index_name(emitter, is_unique(field) ? "find_by" : "by", field),
                     field->span, what);
        if (!is_unique(field))
            claim_c_name(emitter, index_name(emitter, "count_by", field), field->span, what);
    }
}

void emit_lookups(Emitter *emitter, const Table *table, Field *field) {
    Fields key = table_key_fields(table);
    size_t last = 0;
    EACH (part, key)
        last = MAX(last, (*part)->slot);
    if (field->slot == last && can_find_by(emitter, key))
        emit_find(emitter, table, key, c_name(emitter, table->name, STR("find")));
    if (!has_index(emitter, field))
        return;
    if (is_unique(field))
        emit_find(emitter, table, (Fields){&field, 1, 1}, index_name(emitter, "find_by", field));
    else
        emit_groups(emitter, table, field, index_name(emitter, "count_by", field),
                    index_name(emitter, "by", field));
}
