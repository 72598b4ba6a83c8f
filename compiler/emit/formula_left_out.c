/* Says which fns and consts have no C, and why. */
#include "compiler/emit/formula_printer.h"
#include "validators/base/messages/prove.h"
#include "validators/rules/eval.h"

static const Message *reason_for_type(Arena *arena, const Type *type, bool is_taken) {
    const Field *field = type->kind == TYPE_RECORD ? unheld_field(type->record) : NULL;
    if (!field)
        return is_taken ? KEEP(arena, left_out_takes, type_in_words(arena, type))
                        : KEEP(arena, left_out_gives, type_in_words(arena, type));
    return field->omit ? KEEP(arena, left_out_omitted, field->name)
           : field->optional && field->type->kind == TYPE_RECORD
               ? KEEP(arena, left_out_optional, field->name)
               : KEEP(arena, left_out_field, field->name, type_in_words(arena, field->type));
}

const Message *reason_left_out(Formulas *formulas, const Fn *fn) {
    Emitter *emitter = formulas->emitter;
    const Param *param = uncompiled_param(&fn->params);
    if (!fn->broken && fn->body->plays)
        return WORDS(left_out_plays);
    if (!fn_is_compiled(fn))
        return reason_for_type(emitter->arena, param ? param->type : fn_result(fn), param != NULL);
    const Findings *findings = &prove_fn(formulas->prover, fn)->findings;
    return findings->count ? findings->items[0]->message : NULL;
}

void note_fn_left_out(Emitter *emitter, const Fn *fn, const Message *reason) {
    const Message *note = KEEP(emitter->arena, fn_left_out, fn->name, reason);
    PUSH(emitter->arena, emitter->left_out, note);
    buf_putc(&emitter->header, '\n');
    emit_comment(emitter, &emitter->header, 0,
                 str_of(format(emitter->arena, "%s.", message_words(emitter->arena, NULL, note))),
                 (Span){0});
}

void note_consts_left_out(Emitter *emitter) {
    Arena *arena = emitter->arena;
    EACH (constant, emitter->program->consts) {
        const Type *type = (*constant)->body->type;
        const Message *reason = KEEP(arena, left_out_is, type_in_words(arena, type));
        if (type->kind == TYPE_NUMBER || type->kind == TYPE_BOOL) {
            Eval eval = eval_begin(emitter->worker, emitter->program);
            Value value = eval_call(&eval, *constant, NULL);
            reason = value_known(&value) ? NULL : WORDS(left_out_valueless);
        }
        if (reason) {
            const Message *note = KEEP(arena, const_left_out, (*constant)->name, reason);
            PUSH(arena, emitter->left_out, note);
        }
    }
}
