/* Decides which tables are read into packed rows. */
#include "validators/load.h"
#include "validators/read/packing.h"

static bool holds_single_values(const Field *field) {
    TypeKind kind = field->type->kind;
    if (field->faulty || field->made_of.count)
        return false;
    if (kind == TYPE_ROW)
        return field->type->ref.by && !field->type->ref.table->faulty;
    return kind == TYPE_BOOL || kind == TYPE_NUMBER || kind == TYPE_TEXT || kind == TYPE_DICE ||
           kind == TYPE_ENUM || kind == TYPE_FORMULA;
}

/* Inheritance and languages move whole rows about, and the clauses reshape them. */
static bool is_flat(const Table *table, const ReadRequest *request) {
    const TableFrom *from = &table->from;
    EACH (field, table->record->fields)
        if (!holds_single_values(*field))
            return false;
    return table->record->fields.count && !table->base && !table->language && !from->under.len &&
           !from->keyed && !from->transposed && !from->comments.count && !from->filters.count &&
           !request->filled.count;
}

static PackingPlan plan_for(Arena *arena, const Table *table, const ReadRequest *request) {
    Fields fields = table->record->fields;
    bool *required = NEW_ARRAY(arena, bool, fields.count);
    for (size_t i = 0; i < fields.count; i++)
        required[i] = !fields.items[i]->optional && !fields.items[i]->default_expr;
    return (PackingPlan){request->fields, required, table->record->open};
}

Rows packed_rows(Document *document, const Table *table, const ReadRequest *request) {
    DataFormat format = document->source->format;
    if (document->is_shared || document->source->text.len < PACKED_FILE_BYTES ||
        !is_flat(table, request))
        return (Rows){0};
    PackingPlan plan = plan_for(&document->worker->arena, table, request);
    if (format == FORMAT_CSV || format == FORMAT_TSV)
        return pack_csv(document, &plan, request);
    bool is_json = format == FORMAT_JSON || format == FORMAT_JSONC || format == FORMAT_JSON_LINES;
    return is_json ? pack_json(document, &plan) : (Rows){0};
}
