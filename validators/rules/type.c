#include "validators/rules/type.h"

#include "validators/base/number.h"
#include "validators/rules/program.h"

Field *record_field(const Record *record, Str name) {
    return map_get(&record->by_name, name);
}

Type *plain_type(TypeKind kind) {
#define PLAIN(of) [of] = {.kind = (of), .bounds = {INT64_MIN, INT64_MAX, NULL, NULL} }
    static Type types[] = {PLAIN(TYPE_ERROR), PLAIN(TYPE_BOOL), PLAIN(TYPE_NUMBER),
                           PLAIN(TYPE_TEXT),  PLAIN(TYPE_DICE), PLAIN(TYPE_PATTERN),
                           PLAIN(TYPE_EXACT), PLAIN(TYPE_RANGE)};
#undef PLAIN
    return &types[kind];
}

Type *number_type(Arena *arena, int scale) {
    if (!scale)
        return plain_type(TYPE_NUMBER);
    Type *type = arena_copy(arena, plain_type(TYPE_NUMBER), sizeof *type);
    type->number.scale = scale;
    type->number.is_decimal = true;
    return type;
}

Type *list_type(Arena *arena, Type *item) {
    Type *type = arena_copy(arena, plain_type(TYPE_NUMBER), sizeof *type);
    type->kind = TYPE_LIST;
    type->list.item = item;
    return type;
}

Type *key_type(const Type *type) {
    while (type->kind == TYPE_ROW && type->ref.by)
        type = type->ref.by->type;
    return (Type *)type;
}

Str type_word(const Type *type) {
    static const char *const words[] = {
        [TYPE_ERROR] = "?",         [TYPE_BOOL] = "bool",      [TYPE_NUMBER] = "int",
        [TYPE_TEXT] = "text",       [TYPE_DICE] = "dice",      [TYPE_ENUM] = "enum",
        [TYPE_ROW] = "ref",         [TYPE_RECORD] = "record",  [TYPE_EITHER] = "either",
        [TYPE_LIST] = "list",       [TYPE_MAP] = "map",        [TYPE_FORMULA] = "formula",
        [TYPE_PATTERN] = "pattern", [TYPE_EXACT] = "fraction", [TYPE_RANGE] = "range",
    };
    return str_of(is_decimal(type) ? "decimal" : is_html(type) ? "html" : words[type->kind]);
}

const char *bounds_text(Arena *arena, Bounds bounds, int scale) {
    return format(arena, "%s..%s",
                  bounds.low == INT64_MIN ? "" : number_text(arena, bounds.low, scale),
                  bounds.high == INT64_MAX ? "" : number_text(arena, bounds.high, scale));
}

static const char *joined_alternatives(Arena *arena, const Type *type,
                                       const char *(*describe)(Arena *, const Type *)) {
    Buf buf = {0};
    EACH (field, type->record->fields)
        buf_printf(&buf, "%s%s", buf.len ? " or " : "", describe(arena, (*field)->type));
    return buf_finish(&buf, arena).ptr;
}

const char *type_text(Arena *arena, const Type *type) {
    bool bounded = type->bounds.low != INT64_MIN || type->bounds.high != INT64_MAX;
    const char *bounds =
        bounded ? format(arena, " %s", bounds_text(arena, type->bounds, scale_of(type))) : "";
    const char *word = type_word(type).ptr;
    switch (type->kind) {
    case TYPE_TEXT: return format(arena, "%s%s%s", word, bounded ? " length" : "", bounds);
    case TYPE_ROW: return format(arena, "ref %.*s", STR_ARG(type->ref.table->name));
    case TYPE_ENUM:
    case TYPE_RECORD: return type->name.len ? str_copy(arena, type->name) : word;
    case TYPE_EITHER: return joined_alternatives(arena, type, type_text);
    case TYPE_LIST: return format(arena, "list%s of %s", bounds, type_text(arena, type->list.item));
    case TYPE_MAP:
        return format(arena, "map %s to %s",
                      type_text(arena, type->list.item->record->fields.items[0]->type),
                      type_text(arena, type->list.item->record->fields.items[1]->type));
    default: return format(arena, "%s%s", word, bounds);
    }
}

const char *type_noun(Arena *arena, const Type *type) {
    switch (type->kind) {
    case TYPE_BOOL: return "true or false";
    case TYPE_NUMBER: return is_decimal(type) ? "a decimal number" : "a whole number";
    case TYPE_TEXT:
    case TYPE_DICE: return type->kind == TYPE_TEXT ? "text" : "dice";
    case TYPE_ENUM:
        return type->name.len ? format(arena, "a member of %.*s", STR_ARG(type->name))
                              : "a member of an enum";
    case TYPE_ROW: return format(arena, "a row of %.*s", STR_ARG(type->ref.table->name));
    case TYPE_EITHER: return joined_alternatives(arena, type, type_noun);
    case TYPE_LIST:
        return type->list.item->kind == TYPE_ERROR
                   ? "an empty list"
                   : format(arena, "a list of %s", type_text(arena, type->list.item));
    default: return format(arena, "a %s", type_word(type).ptr);
    }
}

const char *bounds_phrase(Arena *arena, Bounds bounds, int scale) {
    if (bounds.low == bounds.high)
        return number_text(arena, bounds.low, scale);
    if (bounds.high == INT64_MAX)
        return format(arena, "at least %s", number_text(arena, bounds.low, scale));
    if (bounds.low == INT64_MIN)
        return format(arena, "at most %s", number_text(arena, bounds.high, scale));
    return bounds_text(arena, bounds, scale);
}
