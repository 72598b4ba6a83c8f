/* The C types and constants that stand for the language's. */
#include <inttypes.h>

#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"

const char *c_id_type(Emitter *emitter, const Table *table) {
    return c_name(emitter, table->name, STR("id"));
}

const char *c_count(Emitter *emitter, const Table *table) {
    return c_name(emitter, table->name, STR("count"));
}

static const char *enum_type(const Emitter *emitter, const Enum *enumeration) {
    EACH (name, emitter->enums)
        if (name->enumeration == enumeration)
            return name->type;
    return NULL;
}

const char *c_enum_member(Emitter *emitter, const Enum *enumeration, size_t member) {
    Arena *arena = emitter->arena;
    const char *type = enum_type(emitter, enumeration);
    if (!type)
        return c_integer(emitter, enum_value(enumeration, member));
    return format(arena, "%s_%s", spelling(arena, str_of(type), true),
                  spelling(arena, value_text(&enumeration->members.items[member]), true));
}

const char *c_integer_type(int64_t low, int64_t high) {
    if (low >= 0 && high <= UINT32_MAX)
        return high <= UINT8_MAX ? "uint8_t" : high <= UINT16_MAX ? "uint16_t" : "uint32_t";
    if (low >= INT8_MIN && high <= INT8_MAX)
        return "int8_t";
    if (low >= INT16_MIN && high <= INT16_MAX)
        return "int16_t";
    return low >= INT32_MIN && high <= INT32_MAX ? "int32_t" : "int64_t";
}

const char *c_type(Emitter *emitter, const Type *type) {
    switch (type->kind) {
    case TYPE_BOOL: return "bool";
    case TYPE_TEXT:
        return is_extern(type) ? str_copy(emitter->arena, type->text.c_type) : "const char *";
    case TYPE_LIST: emit_include(emitter, "rulec_flags.h"); return "uint32_t";
    case TYPE_DICE: emit_include(emitter, "rulec_dice.h"); return "const rulec_dice *";
    case TYPE_ENUM: {
        const char *name = enum_type(emitter, type->enumeration);
        return name ? name : "uint32_t";
    }
    case TYPE_ROW: return c_id_type(emitter, type->ref.table);
    case TYPE_NUMBER:
    case TYPE_ERROR:
    case TYPE_RECORD:
    case TYPE_EITHER:
    case TYPE_MAP:
    case TYPE_FORMULA:
    case TYPE_PATTERN:
    case TYPE_EXACT:
    case TYPE_RANGE: break;
    }
    return c_integer_type(type->bounds.low, type->bounds.high);
}

const char *c_parameter_type(Emitter *emitter, const Type *type) {
    if (type->kind != TYPE_NUMBER)
        return c_type(emitter, type);
    return type->bounds.low >= INT32_MIN && type->bounds.high <= INT32_MAX ? "int32_t" : "int64_t";
}

const char *c_declaration(Emitter *emitter, const char *type, const char *name) {
    bool is_pointer = str_ends_with(str_of(type), STR("*"));
    return format(emitter->arena, "%s%s%s", type, is_pointer ? "" : " ", name);
}

const char *c_integer(Emitter *emitter, int64_t value) {
    return value == INT64_MIN ? "INT64_MIN" : format(emitter->arena, "%" PRId64, value);
}
