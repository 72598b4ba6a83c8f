/* Numeric consts as macros, and the names of the enums that are not in a table. */
#include "compiler/emit/parts.h"
#include "validators/base/number.h"
#include "validators/rules/eval.h"

static bool is_macro(const Fn *constant) {
    const Type *type = constant->body && !constant->broken ? constant->body->type : NULL;
    return type && (type->kind == TYPE_NUMBER || type->kind == TYPE_BOOL);
}

static bool has_scale(const Fn *constant) {
    return is_decimal(constant->body->type) || scale_of(constant->body->type);
}

void claim_constants(Emitter *emitter) {
    const Program *program = emitter->program;
    EACH (named, program->enums)
        claim_enum(emitter, *named, (*named)->name, STR(""));
    EACH (fn, program->fns) {
        EACH (param, (*fn)->params) {
            const Type *type = param->type;
            if (type->kind == TYPE_ENUM)
                claim_enum(emitter, type->enumeration, type->name.len ? type->name : (*fn)->name,
                           type->name.len ? STR("") : param->name);
        }
    }
    EACH (it, program->consts) {
        const Fn *constant = *it;
        if (!is_macro(constant))
            continue;
        claim_c_name(emitter, c_constant(emitter, constant->name, STR("")), constant->span,
                     SAY(c_what_const, constant->name));
        if (has_scale(constant))
            claim_c_name(emitter, c_constant(emitter, constant->name, STR("scale")), constant->span,
                         SAY(c_what_const_scale, constant->name));
    }
}

void emit_scale(Emitter *emitter, const char *name, int scale) {
    buf_printf(&emitter->header, "#define %s %s\n", name, c_integer(emitter, power_of_ten(scale)));
}

static void emit_const(Emitter *emitter, const Fn *constant) {
    Eval eval = eval_begin(emitter->worker, emitter->program);
    Value value = eval_call(&eval, constant, NULL);
    if (value.kind != VALUE_NUMBER && value.kind != VALUE_BOOL) /* it needs an absent table */
        return;
    Buf *out = &emitter->header;
    if (constant->comment.len)
        emit_comment(emitter, out, 0, constant->comment, (Span){0});
    const char *number = c_integer(emitter, value.as.integer);
    if (value.kind == VALUE_BOOL)
        number = value.as.integer ? "true" : "false";
    buf_printf(out, *number == '-' ? "#define %s (%s)\n" : "#define %s %s\n",
               c_constant(emitter, constant->name, STR("")), number);
    if (has_scale(constant))
        emit_scale(emitter, c_constant(emitter, constant->name, STR("scale")),
                   scale_of(constant->body->type));
}

void emit_constants(Emitter *emitter) {
    bool first = true;
    EACH (constant, emitter->program->consts) {
        if (!is_macro(*constant))
            continue;
        buf_puts(&emitter->header, first ? "\n" : "");
        first = false;
        emit_const(emitter, *constant);
    }
}
