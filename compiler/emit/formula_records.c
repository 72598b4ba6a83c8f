/* The structs in which formulas take and give records. */
#include "compiler/emit/formula_printer.h"
#include "compiler/emit/parts.h"

typedef struct MemberNames {
    const char *value, *presence;
} MemberNames;

/* One struct. Unless `proof` is NULL, its numbers' types follow the ranges that were proved for
   that result, in which its own parts start at `first`. */
typedef struct Struct {
    const Type *type;
    Str words; /* after which it is named */
    const Proof *proof;
    size_t first;
} Struct;

static const char *free_name(Emitter *emitter, Map *taken, Str wish) {
    const char *name = c_local(emitter, wish);
    for (size_t n = 2; map_get(taken, str_of(name)); n++)
        name = c_local(emitter, str_of(format(emitter->arena, "%.*s_%zu", STR_ARG(wish), n)));
    *map_slot(emitter->arena, taken, str_of(name)) = taken;
    return name;
}

static void name_members(Formulas *formulas, const Record *record) {
    Emitter *emitter = formulas->emitter;
    MemberNames *names = NEW_ARRAY(emitter->arena, MemberNames, record->fields.count);
    Map taken = {0};
    EACH (field, record->fields) {
        names[(*field)->slot].value = free_name(emitter, &taken, (*field)->name);
        *map_slot(emitter->arena, &formulas->members, pointer_key(emitter->arena, *field)) =
            &names[(*field)->slot];
    }
    EACH (field, record->fields)
        if ((*field)->optional)
            names[(*field)->slot].presence =
                free_name(emitter, &taken,
                          str_of(format(emitter->arena, "has_%.*s", STR_ARG((*field)->name))));
}

const char *member_name(Formulas *formulas, const Field *field, bool of_presence) {
    Str key = pointer_key(formulas->emitter->arena, field);
    if (!map_get(&formulas->members, key))
        name_members(formulas, field->owner);
    const MemberNames *names = map_get(&formulas->members, key);
    return of_presence ? names->presence : names->value;
}

static Str joined(Emitter *emitter, Str first, Str second) {
    return str_of(format(emitter->arena, "%.*s_%.*s", STR_ARG(first), STR_ARG(second)));
}

static Struct struct_of(const Type *type, Str words, const Proof *proof, size_t first) {
    return type->name.len ? (Struct){.type = type, .words = type->name}
                          : (Struct){type, words, proof, first};
}

static Struct inner_struct(Emitter *emitter, Struct outer, const Field *field) {
    return struct_of(field->type, joined(emitter, outer.words, field->name), outer.proof,
                     outer.first + first_part(field));
}

/* A decimal's scale, and the members of an enum that is written only here. */
static void emit_field_constants(Emitter *emitter, Str words, const Field *field) {
    const Type *type = is_flags(field->type) ? item_of(field->type) : field->type;
    Str stem = joined(emitter, words, field->name);
    const char *scale = c_constant(emitter, stem, STR("scale"));
    if (type->kind == TYPE_NUMBER && (scale_of(type) || is_decimal(type)) &&
        claim_if_free(emitter, scale))
        emit_scale(emitter, scale, scale_of(type));
    if (type->kind != TYPE_ENUM || strcmp(c_type(emitter, type), "uint32_t") != 0)
        return;
    for (size_t i = 0; i < type->enumeration->members.count; i++) {
        const char *name =
            c_constant(emitter, stem, value_text(&type->enumeration->members.items[i]));
        if (claim_if_free(emitter, name))
            buf_printf(&emitter->header, "#define %s (%s)\n", name,
                       c_enum_member(emitter, type->enumeration, i));
    }
}

static void emit_member(Formulas *formulas, Struct owner, const Field *field) {
    Emitter *emitter = formulas->emitter;
    Buf *out = &emitter->header;
    const Type *type = field->type;
    const Range *range = owner.proof ? &owner.proof->parts[owner.first + first_part(field)] : NULL;
    if (field->comment.len)
        emit_comment(emitter, out, 4, field->comment, (Span){0});
    if (field->optional)
        buf_printf(out, "    bool %s;\n", member_name(formulas, field, true));
    if (is_flags(type))
        emit_include(emitter, "rulec_flags.h");
    const char *name = type->kind == TYPE_RECORD
                           ? c_name(emitter, inner_struct(emitter, owner, field).words, STR(""))
                           : sort_name(formulas, sort_passed(type, range));
    buf_printf(out, "    %s %s;", name, member_name(formulas, field, false));
    if (!range && type->kind == TYPE_NUMBER && (type->bounds.low_expr || type->bounds.high_expr))
        buf_printf(out, " /* %s */", bounds_text(emitter->arena, type->bounds, scale_of(type)));
    buf_putc(out, '\n');
}

/* Returns a name that it needs and cannot have, or NULL. */
static const char *declare_struct(Formulas *formulas, Struct record) {
    Emitter *emitter = formulas->emitter;
    const char *name = c_name(emitter, record.words, STR(""));
    bool is_named = record.type->name.len > 0;
    if (is_named && map_get(&formulas->named_structs, record.words))
        return NULL;
    EACH (field, record.type->record->fields) {
        const char *taken = (*field)->type->kind == TYPE_RECORD
                                ? declare_struct(formulas, inner_struct(emitter, record, *field))
                                : NULL;
        if (taken)
            return taken;
    }
    buf_putc(&emitter->header, '\n');
    if (!claim_if_free(emitter, name))
        return name;
    if (is_named)
        *map_slot(emitter->arena, &formulas->named_structs, record.words) = formulas;
    buf_printf(&emitter->header, "typedef struct %s {\n", name);
    EACH (field, record.type->record->fields)
        emit_member(formulas, record, *field);
    buf_printf(&emitter->header, "} %s;\n", name);
    EACH (field, record.type->record->fields)
        emit_field_constants(emitter, record.words, *field);
    return NULL;
}

const char *declare_structs(Formulas *formulas, const Proof *proof) {
    Emitter *emitter = formulas->emitter;
    const Fn *fn = proof->fn;
    EACH (param, fn->params) {
        if (param->type->kind != TYPE_RECORD)
            continue;
        Struct record = struct_of(param->type, joined(emitter, fn->name, param->name), NULL, 0);
        *map_slot(emitter->arena, &formulas->taken_structs,
                  pointer_key(emitter->arena, param->type)) =
            (void *)c_name(emitter, record.words, STR(""));
        const char *taken = declare_struct(formulas, record);
        if (taken)
            return taken;
    }
    if (fn_result(fn)->kind != TYPE_RECORD)
        return NULL;
    Struct result = struct_of(fn_result(fn), joined(emitter, fn->name, STR("result")),
                              fn->result || !proof->parts ? NULL : proof, 0);
    formulas->given_struct = c_name(emitter, result.words, STR(""));
    return declare_struct(formulas, result);
}
