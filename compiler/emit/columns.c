/* A table's type taken apart into columns, each with its names. */
#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"

static Str field_key(const Field *const *field) {
    return (Str){(const char *)field, sizeof *field};
}

const Column *column_of(const Emitter *emitter, const Field *field) {
    return map_get(&emitter->columns, field_key(&field));
}

const char *column_scale_name(Emitter *emitter, const Column *column) {
    const char *rest = format(emitter->arena, "%s_scale", column->path);
    return c_constant(emitter, column->table->name, str_of(rest));
}

/* "moves.inflicts.chance" */
static const char *dotted_name(Arena *arena, const Column *column) {
    if (!column->parent)
        return str_copy(arena, column->table->name);
    const char *outer = dotted_name(arena, column->parent);
    return column->parent->item == column
               ? outer
               : format(arena, "%s.%.*s", outer, STR_ARG(column->field->name));
}

static const char *claim_accessor(Emitter *emitter, const Column *column, const char *verb,
                                  const char *suffix) {
    const char *rest = format(emitter->arena, "%s_%s%s", verb, column->path, suffix);
    const char *name = c_name(emitter, column->table->name, str_of(rest));
    claim_c_name(emitter, name, column->field->span,
                 SAY(c_what_field, dotted_name(emitter->arena, column)));
    return name;
}

/* After the innermost named type that holds it, so that its name does not depend on which field
   uses that type first; else after its table. */
static void name_enum(Emitter *emitter, const Column *column) {
    const Column *named = column;
    while (named->parent && !named->type->name.len)
        named = named->parent;
    Str path = str_of(column->path + strlen(named->path));
    if (str_starts_with(path, STR("_")))
        path = str_slice(path, 1, path.len);
    if (!named->parent && (str_is(path, "id") || str_is(path, "count") || str_is(path, "find")))
        path = str_of(format(emitter->arena, "%s_enum", column->path));
    claim_enum(emitter, column->type->enumeration,
               named->parent ? named->type->name : column->table->name, path);
}

static void claim_scalar(Emitter *emitter, Column *column) {
    const Type *type = column->type;
    column->get = claim_accessor(emitter, column, type->kind == TYPE_FORMULA ? "eval" : "get", "");
    if (is_decimal(type))
        claim_c_name(emitter, column_scale_name(emitter, column), column->field->span,
                     SAY(c_what_field_scale, dotted_name(emitter->arena, column)));
    if (type->kind == TYPE_ENUM)
        name_enum(emitter, column);
    if (is_flags(type) && type->list.item->kind == TYPE_ENUM)
        name_enum(emitter, &(Column){.table = column->table,
                                     .type = type->list.item,
                                     .parent = column,
                                     .path = column->path});
    if (is_extern(type) && type->text.c_header.len)
        add_once(emitter->arena, &emitter->own_headers, type->text.c_header);
}

static void add_fields(Emitter *emitter, Column *column, const Record *record);

static void add_parts(Emitter *emitter, Column *column) {
    if (cell_kind(column->type) == CELL_RECORD) {
        add_fields(emitter, column, column->type->record);
    } else if (cell_kind(column->type) == CELL_LIST) {
        const char *suffix = ""; /* tells the lists in a list from the list itself */
        for (const Column *inner = column; inner->parent->item == inner; inner = inner->parent)
            suffix = format(emitter->arena, "%s_item", suffix);
        column->len = claim_accessor(emitter, column, "len", suffix);
        column->item = NEW(emitter->arena, Column);
        *column->item = (Column){.table = column->table,
                                 .field = column->field,
                                 .type = column->type->list.item,
                                 .parent = column,
                                 .depth = column->depth + 1,
                                 .path = column->path};
        add_parts(emitter, column->item);
    } else {
        claim_scalar(emitter, column);
    }
}

static void add_fields(Emitter *emitter, Column *column, const Record *record) {
    Arena *arena = emitter->arena;
    EACH (it, record->fields) {
        const Field *field = *it;
        if (field->omit)
            continue;
        const char *word = spelling(arena, field->name, false);
        Column *inner = NEW(arena, Column);
        *inner =
            (Column){.table = column->table,
                     .field = field,
                     .type = field->type,
                     .parent = column,
                     .depth = column->depth,
                     .path = column->parent ? format(arena, "%s_%s", column->path, word) : word};
        PUSH(arena, column->fields, inner);
        *map_slot(arena, &emitter->columns, field_key(&inner->field)) = inner;
        if (field->optional || column->type->kind == TYPE_EITHER)
            inner->has = claim_accessor(emitter, inner, "has", "");
        add_parts(emitter, inner);
    }
}

void claim_tables(Emitter *emitter) {
    EACH (it, emitter->program->tables) {
        const Table *table = *it;
        claim_c_name(emitter, c_id_type(emitter, table), table->span,
                     SAY(c_what_id_type, table->name));
        claim_c_name(emitter, c_count(emitter, table), table->span, SAY(c_what_count, table->name));
        Column *row = NEW(emitter->arena, Column);
        *row = (Column){.table = table, .type = table->row_type, .path = ""};
        PUSH(emitter->arena, emitter->rows, row);
        add_fields(emitter, row, table->record);
        claim_lookups(emitter, table);
        claim_translations(emitter, table);
    }
}
