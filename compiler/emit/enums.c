/* Enums as C enums, each with a function that gives its members' names. */
#include "compiler/emit/parts.h"

void claim_enum(Emitter *emitter, const Enum *enumeration, Str first, Str second) {
    EACH (known, emitter->enums)
        if (known->enumeration == enumeration)
            return;
    const char *type = c_name(emitter, first, second);
    const Message *what = second.len ? KEEP(emitter->arena, c_what_inner_enum, first, second)
                                     : KEEP(emitter->arena, c_what_enum, first);
    PUSH(emitter->arena, emitter->enums, (EnumName){enumeration, type});
    claim_c_name(emitter, type, enumeration->span, *what);
    for (size_t i = 0; i < enumeration->members.count; i++) {
        const Value *member = &enumeration->members.items[i];
        claim_c_name(emitter, c_enum_member(emitter, enumeration, i), value_span(member),
                     SAY(c_what_member, QUOTED(value_text(member)), what));
    }
}

static void emit_names(Emitter *emitter, const EnumName *name, const char *function) {
    const Enum *enumeration = name->enumeration;
    Arena *scratch = &emitter->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    NamesLayout layout = layout_names(scratch, enumeration);
    Str word = str_of(name->type + strlen(emitter->prefix));
    Buf *out = &emitter->source;
    buf_putc(out, '\n');
    const char *pool = emit_pool(emitter, word, "names", &layout.pool);
    Stored offsets = emit_numbers(emitter, word, "names", &layout.offsets);
    const char *text = pool_text(emitter, pool, stored_at(emitter, &offsets, "at"));
    const char *values = NULL;
    if (enumeration->values) {
        values = c_private(emitter, word, STR("values"));
        emit_array(emitter, values, enumeration->values, enumeration->members.count);
    }
    buf_printf(&emitter->header, "const char *%s(%s member);\n", function, name->type);
    buf_printf(out, "const char *%s(%s member) {\n", function, name->type);
    if (values)
        buf_printf(out,
                   "    for (size_t at = 0; at < %zu; at++)\n"
                   "        if ((int32_t)%s[at] == (int32_t)member)\n            return %s;\n",
                   enumeration->members.count, values, text);
    else
        buf_printf(out, "    size_t at = (size_t)member;\n    if (at < %zu)\n        return %s;\n",
                   enumeration->members.count, text);
    buf_printf(out, "    return %s;\n}\n", pool_text(emitter, pool, "0"));
    arena_rewind(scratch, mark);
}

void emit_enums(Emitter *emitter) {
    Buf *out = &emitter->header;
    EACH (name, emitter->enums) {
        const Enum *enumeration = name->enumeration;
        size_t count = enumeration->members.count;
        buf_printf(out, "\ntypedef enum %s {\n", name->type);
        for (size_t i = 0; i < count; i++) {
            buf_printf(out, "    %s", c_enum_member(emitter, enumeration, i));
            if (enumeration->values)
                buf_printf(out, " = %s", c_integer(emitter, enumeration->values[i]));
            buf_puts(out, i + 1 < count ? ",\n" : "\n");
        }
        buf_printf(out, "} %s;\n", name->type);
        const char *function = format(emitter->arena, "%s_name", name->type);
        if (claim_if_free(emitter, function))
            emit_names(emitter, name, function);
    }
}
