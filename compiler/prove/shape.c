#include "compiler/prove/shape.h"

bool type_is_scalar(const Type *type) {
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_NUMBER:
    case TYPE_ENUM:
    case TYPE_DICE: return true;
    case TYPE_ROW: return !type->ref.table->absent;
    case TYPE_ERROR:
    case TYPE_TEXT:
    case TYPE_RECORD:
    case TYPE_EITHER:
    case TYPE_LIST:
    case TYPE_MAP:
    case TYPE_FORMULA:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return false;
}

bool type_is_list(const Type *type) {
    return type->kind == TYPE_LIST || type->kind == TYPE_MAP;
}

bool type_is_held(const Type *type) {
    if (type->kind == TYPE_RECORD)
        return type->record->fields.count && !unheld_field(type->record);
    return type_is_scalar(type) || is_flags(type);
}

const Field *unheld_field(const Record *record) {
    EACH (it, record->fields) {
        const Field *field = *it;
        bool nests = field->type->kind == TYPE_RECORD && field->type->record->fields.count;
        if (field->omit || (nests ? field->optional : !type_is_held(field->type)))
            return field;
        const Field *inner = nests ? unheld_field(field->type->record) : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

static void add_parts(Arena *arena, Parts *parts, Part part) {
    if (part.type->kind != TYPE_RECORD) {
        PUSH(arena, *parts, part);
        return;
    }
    EACH (field, part.type->record->fields) {
        Part inner = {.type = (*field)->type,
                      .optional = (*field)->optional,
                      .in_named = part.in_named || part.type->name.len};
        EACH (outer, part.path)
            PUSH(arena, inner.path, *outer);
        PUSH(arena, inner.path, *field);
        add_parts(arena, parts, inner);
    }
}

Parts parts_of(Arena *arena, const Type *type) {
    Parts parts = {0};
    add_parts(arena, &parts, (Part){.type = type});
    return parts;
}

size_t part_count(const Type *type) {
    if (type->kind != TYPE_RECORD)
        return 1;
    size_t count = 0;
    EACH (field, type->record->fields)
        count += part_count((*field)->type);
    return count;
}

size_t first_part(const Field *field) {
    size_t first = 0;
    for (size_t slot = 0; slot < field->slot; slot++)
        first += part_count(field->owner->fields.items[slot]->type);
    return first;
}

Value part_value(Value whole, const Part *part) {
    EACH (field, part->path)
        if (whole.kind == VALUE_RECORD)
            whole = whole.as.items[(*field)->slot];
    return whole;
}

const char *part_name(Arena *arena, Str whole, const Part *part, char separator) {
    Buf name = {0};
    buf_add(&name, whole);
    EACH (field, part->path) {
        if (name.len)
            buf_putc(&name, separator);
        buf_add(&name, (*field)->name);
    }
    return buf_finish(&name, arena).ptr;
}

/* No id is good in a table without files, so a function that takes one has only to say so. */
static bool is_passable(const Type *type) {
    return type_is_held(type) || type->kind == TYPE_ROW;
}

const Param *uncompiled_param(const Params *params) {
    EACH (param, *params)
        if (!is_passable(param->type))
            return param;
    return NULL;
}

const Param *uncompiled_cell_param(const Params *params) {
    EACH (param, *params)
        if (!is_passable(param->type) || param->type->kind == TYPE_RECORD)
            return param;
    return NULL;
}

const Type *fn_result(const Fn *fn) {
    return fn->result ? fn->result : fn->body->type;
}

bool result_has_bounds(const Fn *fn, const Part *part) {
    return fn->result || part->in_named;
}

bool fn_is_compiled(const Fn *fn) {
    return !fn->broken && fn->body && !fn->body->plays && !uncompiled_param(&fn->params) &&
           is_passable(fn_result(fn));
}

bool fn_has_records(const Fn *fn) {
    EACH (param, fn->params)
        if (param->type->kind == TYPE_RECORD)
            return true;
    return fn_result(fn)->kind == TYPE_RECORD;
}
