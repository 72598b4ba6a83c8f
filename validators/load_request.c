/* Tells the readers what they need to know of a table's types. */
#include "validators/base/number.h"
#include "validators/load.h"
#include "validators/rules/eval.h"

static const Outline *outline_of_type(Arena *arena, const Type *type, bool has_nulls);

static Outline *outline_of_record(Arena *arena, const Record *record) {
    Outline *outline = NEW(arena, Outline);
    outline->kind = OUTLINE_RECORD;
    EACH (field, record->fields)
        if (!(*field)->made_of.count)
            *map_slot(arena, &outline->fields, (*field)->name) =
                (void *)outline_of_type(arena, (*field)->type, (*field)->nulls.count);
    return outline;
}

static const Outline *outline_of_type(Arena *arena, const Type *type, bool has_nulls) {
    Outline outline = {.kind = OUTLINE_SCALAR};
    switch (type->kind) {
    case TYPE_RECORD:
        if (!type->pattern)
            return outline_of_record(arena, type->record);
        break;
    case TYPE_LIST:
        outline = (Outline){.kind = OUTLINE_LIST,
                            .splits = is_split(type),
                            .item = outline_of_type(arena, item_of(type), false)};
        break;
    case TYPE_MAP:
        outline = (Outline){
            .kind = OUTLINE_MAP,
            .item = outline_of_type(arena, item_of(type)->record->fields.items[1]->type, false)};
        break;
    case TYPE_TEXT: outline.kind = is_html(type) ? OUTLINE_HTML : OUTLINE_TEXT; break;
    case TYPE_NUMBER: outline.kind = has_nulls ? OUTLINE_SCALAR : OUTLINE_NUMBER; break;
    case TYPE_ROW: outline.kind = type->ref.by ? OUTLINE_SCALAR : OUTLINE_ANY; break;
    case TYPE_EITHER: outline.kind = OUTLINE_ANY; break;
    case TYPE_ERROR:
    case TYPE_BOOL:
    case TYPE_DICE:
    case TYPE_ENUM:
    case TYPE_FORMULA:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return arena_copy(arena, &outline, sizeof outline);
}

static void add_nested(Arena *arena, Strs *paths, const Field *field, Str path) {
    if (field->type->kind != TYPE_RECORD)
        return;
    EACH (inner, field->type->record->fields) {
        Str longer = str_of(format(arena, "%.*s.%.*s", STR_ARG(path), STR_ARG((*inner)->name)));
        PUSH(arena, *paths, longer);
        add_nested(arena, paths, *inner, longer);
    }
}

static bool is_from_path(Arena *arena, const TableFrom *from, Str name) {
    Str braced = str_of(format(arena, "{%.*s}", STR_ARG(name)));
    bool found = from->under.len && str_find(from->under, braced) >= 0;
    EACH (path, from->paths)
        found |= str_find(value_text(path), braced) >= 0;
    return found;
}

/* The one field that neither the path nor a keyed object's names fill. In a list it must be the
   key; in a keyed object, it takes a list too. A record's own fields would be the row's. */
static Str plain_field(Arena *arena, const Table *table, Str key_field) {
    const Field *only = NULL;
    size_t count = 0;
    EACH (field, table->record->fields) {
        if ((*field)->made_of.count || is_from_path(arena, &table->from, (*field)->name) ||
            (table->from.keyed && str_equal((*field)->name, key_field)))
            continue;
        only = *field;
        count++;
    }
    return count == 1 && !table->record->open &&
                   (table->from.keyed || str_equal(only->name, key_field))
               ? only->name
               : STR("");
}

/* Numbers are compared by value, so that 7 is the default 7.0. */
static bool is_default(Arena *arena, const Field *field, const Value *literal) {
    const Value *value = &field->default_value;
    int64_t number;
    if (value->kind == VALUE_NUMBER && literal->kind == VALUE_NUMERAL)
        return number_parse(value_text(literal), (int)value->len, &number) == NUMBER_OK &&
               number == value->as.integer;
    return value_known(value) && str_equal(value_show(arena, value), value_show(arena, literal));
}

ReadRequest *table_request(Arena *arena, const Table *table) {
    ReadRequest *request = NEW(arena, ReadRequest);
    *request =
        (ReadRequest){.from = table->from, .outline = outline_of_record(arena, table->record)};
    Fields keys = table_key_fields(table);
    EACH (key, keys)
        if (keys.count == 1 || !is_from_path(arena, &table->from, (*key)->name))
            request->key_field = (*key)->name;
    request->plain_field = plain_field(arena, table, request->key_field);
    const Field *plain = record_field(table->record, request->plain_field);
    request->plain_takes_object = table->from.keyed && plain && plain->type->kind == TYPE_EITHER;
    EACH (field, table->record->fields) {
        if ((*field)->made_of.count)
            continue;
        PUSH(arena, request->fields, (*field)->name);
        add_nested(arena, &request->nested, *field, (*field)->name);
    }
    request->from.filters.count = request->from.filters.capacity = 0;
    request->from.filters.items = NULL;
    EACH (filter, table->from.filters) {
        const Field *field = record_field(table->record, value_text(&filter->field));
        RowFilter own = *filter;
        own.is_default = field && is_default(arena, field, &own.literal);
        PUSH(arena, request->from.filters, own);
        if (!field)
            PUSH(arena, request->fields, value_text(&filter->field));
    }
    return request;
}
