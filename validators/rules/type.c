#include "validators/rules/type.h"

#include "validators/base/messages/base.h"
#include "validators/base/messages/declarations.h"
#include "validators/base/number.h"
#include "validators/rules/program.h"

Field *record_field(const Record *record, Str name) {
    return map_get(&record->by_name, name);
}

bool refers_to(const Type *type, const Table *table) {
    if (item_of(type))
        return refers_to(type->list.item, table);
    if (record_of(type))
        EACH (field, type->record->fields)
            if (refers_to((*field)->type, table))
                return true;
    return type->kind == TYPE_ROW && type->ref.table == table;
}

const char *field_names(Arena *arena, Fields fields) {
    Buf buf = {0};
    EACH (field, fields)
        buf_printf(&buf, "%s%.*s", buf.len ? ", " : "", STR_ARG((*field)->name));
    return buf_finish(&buf, arena).ptr;
}

uint32_t flags_mask(const Value *flags) {
    uint32_t mask = 0;
    for (size_t i = 0; flags->kind == VALUE_LIST && i < flags->len; i++) {
        const Value *member = &flags->as.items[i];
        if (member->kind == VALUE_ENUM)
            mask |= (uint32_t)1 << (enum_value(member->as.enumeration, member->len) & 31);
    }
    return mask;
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
    if (is_extern(type) || is_flags(type))
        return is_flags(type) ? STR("flags") : STR("extern");
    return str_of(is_decimal(type) ? "decimal" : is_html(type) ? "html" : words[type->kind]);
}

const char *bounds_text(Arena *arena, Bounds bounds, int scale) {
    return format(arena, "%s..%s",
                  bounds.low == INT64_MIN ? "" : number_text(arena, bounds.low, scale),
                  bounds.high == INT64_MAX ? "" : number_text(arena, bounds.high, scale));
}

static const char *alternatives_text(Arena *arena, const Type *type) {
    Buf buf = {0};
    EACH (field, type->record->fields)
        buf_printf(&buf, "%s%s", buf.len ? " or " : "", type_text(arena, (*field)->type));
    return buf_finish(&buf, arena).ptr;
}

const char *type_text(Arena *arena, const Type *type) {
    bool bounded = type->bounds.low != INT64_MIN || type->bounds.high != INT64_MAX;
    const char *bounds =
        bounded ? format(arena, " %s", bounds_text(arena, type->bounds, scale_of(type))) : "";
    const char *word = type_word(type).ptr;
    switch (type->kind) {
    case TYPE_TEXT:
        return is_extern(type) ? format(arena, "extern \"%.*s\"", STR_ARG(type->text.c_type))
                               : format(arena, "%s%s%s", word, bounded ? " length" : "", bounds);
    case TYPE_ROW: return format(arena, "ref %.*s", STR_ARG(type->ref.table->name));
    case TYPE_ENUM:
    case TYPE_RECORD: return type->name.len ? str_copy(arena, type->name) : word;
    case TYPE_EITHER: return alternatives_text(arena, type);
    case TYPE_LIST:
        return format(arena, "%s%s of %s", word, bounds, type_text(arena, type->list.item));
    case TYPE_MAP:
        return format(arena, "map %s to %s",
                      type_text(arena, type->list.item->record->fields.items[0]->type),
                      type_text(arena, type->list.item->record->fields.items[1]->type));
    case TYPE_ERROR:
    case TYPE_BOOL:
    case TYPE_NUMBER:
    case TYPE_DICE:
    case TYPE_FORMULA:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return format(arena, "%s%s", word, bounds);
}

static const Message *alternatives_in_words(Arena *arena, Field *const *fields, size_t count) {
    if (count == 1)
        return type_in_words(arena, fields[0]->type);
    return KEEP(arena, this_or_that, alternatives_in_words(arena, fields, count / 2),
                alternatives_in_words(arena, fields + count / 2, count - count / 2));
}

const Message *type_in_words(Arena *arena, const Type *type) {
    switch (type->kind) {
    case TYPE_ERROR: break;
    case TYPE_BOOL: return WORDS(noun_bool);
    case TYPE_NUMBER: return is_decimal(type) ? WORDS(noun_decimal) : WORDS(noun_int);
    case TYPE_TEXT: return WORDS(noun_text);
    case TYPE_DICE: return WORDS(noun_dice);
    case TYPE_ENUM:
        return type->name.len ? KEEP(arena, noun_member_of, type->name) : WORDS(noun_member);
    case TYPE_ROW: return KEEP(arena, noun_row_of, type->ref.table->name);
    case TYPE_RECORD: return WORDS(noun_record);
    case TYPE_EITHER:
        return alternatives_in_words(arena, type->record->fields.items, type->record->fields.count);
    case TYPE_LIST:
        return type->list.item->kind == TYPE_ERROR
                   ? WORDS(noun_empty_list)
                   : KEEP(arena, noun_list_of, type_text(arena, type->list.item));
    case TYPE_MAP: return WORDS(noun_map);
    case TYPE_FORMULA: return WORDS(noun_formula);
    case TYPE_PATTERN: return WORDS(noun_pattern);
    case TYPE_EXACT: return WORDS(noun_fraction);
    case TYPE_RANGE: return WORDS(noun_range);
    }
    return WORDS(noun_unknown);
}

const Message *bounds_in_words(Arena *arena, Bounds bounds, int scale) {
    if (bounds.low == bounds.high)
        return KEEP(arena, verbatim, number_text(arena, bounds.low, scale));
    if (bounds.high == INT64_MAX)
        return KEEP(arena, bound_at_least, number_text(arena, bounds.low, scale));
    if (bounds.low == INT64_MIN)
        return KEEP(arena, bound_at_most, number_text(arena, bounds.high, scale));
    return KEEP(arena, bound_between, number_text(arena, bounds.low, scale),
                number_text(arena, bounds.high, scale));
}
