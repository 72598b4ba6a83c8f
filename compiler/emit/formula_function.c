/* One C function: its signature, the checks of its arguments, and its text. */
#include "compiler/emit/formula_writer.h"

/* The last word of each declaration in Signature.place. */
static Strs place_names(Writer *writer, const Signature *signature) {
    Strs names = {0};
    for (const char *at = signature->place; at; at = strchr(at, ',')) {
        at = strchr(at + strspn(at, ", "), ' ') + 1;
        PUSH(writer->arena, names, str_of(str_copy(writer->arena, (Str){at, strcspn(at, ",")})));
    }
    return names;
}

static void reserve_name(Writer *writer, const char *name) {
    *map_slot(writer->arena, &writer->names, str_of(name)) = NEW(writer->arena, size_t);
}

void begin_function(Writer *writer, Formulas *formulas, Str name, Signature *signature) {
    Emitter *emitter = formulas->emitter;
    *writer =
        (Writer){.formulas = formulas, .emitter = emitter, .arena = emitter->arena, .name = name};
    writer->block = &writer->body;
    reserve_name(writer, "rng");
    reserve_name(writer, "out");
    Strs places = place_names(writer, signature);
    EACH (place, places)
        reserve_name(writer, place->ptr);
    if (signature->rolls)
        emit_include(emitter, "rulec_dice.h");
    const Params *params = signature->params;
    signature->names = NEW_ARRAY(writer->arena, const char *, params->count + 1);
    signature->arrivals = NEW_ARRAY(writer->arena, const char *, params->count + 1);
    for (size_t i = 0; i < params->count; i++)
        signature->names[i] = new_name(writer, "%.*s", STR_ARG(params->items[i].name));
    for (size_t i = 0; i < params->count; i++) {
        TypeKind kind = params->items[i].type->kind;
        signature->arrivals[i] = (kind == TYPE_NUMBER && !signature->is_inner) || kind == TYPE_DICE
                                     ? new_name(writer, "%s_in", signature->names[i])
                                     : signature->names[i];
    }
}

const char *inner_type(Emitter *emitter, const Param *param) {
    Range range = param_range(param);
    if (param->type->kind == TYPE_NUMBER && width_of(&range) == WIDTH_INT)
        return width_type(WIDTH_INT);
    return c_parameter_type(emitter, param->type);
}

static const char *parameter_type(Writer *writer, const Signature *signature, size_t index) {
    const Param *param = &signature->params->items[index];
    return signature->is_inner ? inner_type(writer->emitter, param)
                               : c_parameter_type(writer->emitter, param->type);
}

const char *parameter_list(Writer *writer, const Signature *signature, const char **names) {
    Emitter *emitter = writer->emitter;
    Buf list = {0};
    if (signature->rolls)
        buf_puts(&list, ", rulec_rng *rng");
    if (signature->place)
        buf_printf(&list, ", %s", signature->place);
    for (size_t i = 0; i < signature->params->count; i++) {
        const char *type = parameter_type(writer, signature, i);
        buf_printf(&list, ", %s", c_declaration(emitter, type, names[i]));
    }
    if (signature->gives_dice) {
        emit_include(emitter, "rulec_dice.h");
        buf_puts(&list, ", rulec_dice *out");
    }
    return list.len ? buf_finish(&list, writer->arena).ptr + 2 : "void";
}

static void refuse_bad_id(Writer *writer, const Type *type, Code id, const char *result) {
    Code bad = type->kind == TYPE_ROW
                   ? code_new(writer, "bool", LEVEL_COMPARISON, "%s >= %s", id.text,
                              c_count(writer->emitter, type->ref.table))
                   : code_new(writer, "bool", LEVEL_COMPARISON, "(uint32_t)%s >= %zu", id.text,
                              type->enumeration->members.count);
    writer->block = &add_statement(writer, STATEMENT_IF, NULL, bad)->yes;
    add_statement(writer, STATEMENT_RETURN, NULL, code_nothing(writer, result));
    writer->block = &writer->body;
}

/* The value that the body sees for a number or for dice. */
static Code clamped(Writer *writer, const Param *param, Code arrival, const char *name) {
    if (param->type->kind == TYPE_DICE) {
        add_statement(writer, STATEMENT_DECLARE, name, (Code){.type = "rulec_dice"});
        fill(
            writer, name, NULL,
            code_new(writer, "void", LEVEL_UNARY, "rulec_dice_clamp(&%s, %s)", name, arrival.text));
        Code dice = code_new(writer, arrival.type, LEVEL_NAME, "&%s", name);
        dice.unclamped = arrival.text;
        return dice;
    }
    Range range = param_range(param);
    Width width = strcmp(arrival.type, "int32_t") == 0 ? WIDTH_32 : WIDTH_64;
    Code args[] = {arrival, code_number(writer, range.values.low),
                   code_number(writer, range.values.high)};
    if (range_span(&range) == (width == WIDTH_32 ? (uint64_t)UINT32_MAX + 1 : UINT64_MAX) &&
        range.values.low == -1 - range.values.high)
        return arrival;
    if (width == WIDTH_32 && range.values.low == INT32_MIN)
        args[1] = code_new(writer, "int32_t", LEVEL_NAME, "INT32_MIN");
    const char *type = width_type(MIN(width, width_of(&range)));
    add_statement(writer, STATEMENT_DECLARE, name,
                  code_cast(writer, call_helper(writer, HELPER_LIMIT, width, args), type));
    return code_new(writer, type, LEVEL_NAME, "%s", name);
}

static void pass_on(Writer *writer, const Signature *signature, const char *result) {
    VEC(Code) args = {0};
    if (signature->rolls)
        PUSH(writer->arena, args, (Code){.text = "rng"});
    for (size_t i = 0; i < signature->params->count; i++)
        PUSH(writer->arena, args, as_they_came(writer->variables[i]));
    if (signature->gives_dice)
        PUSH(writer->arena, args, (Code){.text = "out"});
    add_statement(writer, STATEMENT_RETURN, NULL,
                  code_call(writer, result, signature->wraps, args.items, args.count));
}

static void write_body(Writer *writer, const Signature *signature, const Proof *proof,
                       const char *result) {
    if (!proof->body) {
        add_statement(writer, STATEMENT_RETURN, NULL, code_nothing(writer, result));
        return;
    }
    Code *variables = writer->variables = NEW_ARRAY(writer->arena, Code, proof->variable_count + 1);
    const Params *params = signature->params;
    for (size_t i = 0; i < params->count; i++) {
        const Type *type = params->items[i].type;
        variables[i] = code_new(writer, parameter_type(writer, signature, i), LEVEL_NAME, "%s",
                                signature->arrivals[i]);
        if (!signature->is_inner && (type->kind == TYPE_ROW || type->kind == TYPE_ENUM))
            refuse_bad_id(writer, type, variables[i], result);
    }
    for (size_t i = 0; i < params->count; i++)
        if (signature->arrivals[i] != signature->names[i])
            variables[i] = clamped(writer, &params->items[i], variables[i], signature->names[i]);
    if (signature->wraps)
        pass_on(writer, signature, result);
    else
        write_return(writer, proof->body, result);
}

static void note_unused(Writer *writer, const char *name) {
    if (!is_live(writer, name))
        buf_printf(&writer->emitter->source, "    (void)%s;\n", name);
}

void note_unused_parameters(Writer *writer, const Signature *signature, const char **names) {
    if (signature->rolls)
        note_unused(writer, "rng");
    Strs places = place_names(writer, signature);
    EACH (place, places)
        note_unused(writer, place->ptr);
    for (size_t i = 0; i < signature->params->count; i++)
        note_unused(writer, names[i]);
    if (signature->gives_dice)
        note_unused(writer, "out");
}

void define_function(Writer *writer, const Signature *signature, const Proof *proof,
                     const char *storage, const char *result, const char *name) {
    Buf *out = &writer->emitter->source;
    write_body(writer, signature, proof, result);
    prune(writer);
    write_statics(writer);
    buf_putc(out, '\n');
    if (!signature->wraps)
        emit_comment(writer->emitter, out, 0, proof->fn->text, proof->fn->span);
    buf_printf(out, "%s%s %s(%s) {\n", storage, result, name,
               parameter_list(writer, signature, signature->arrivals));
    note_unused_parameters(writer, signature, signature->arrivals);
    print_block(writer, out, &writer->dice, 1);
    print_block(writer, out, &writer->body, 1);
    buf_puts(out, "}\n");
}

/* The author's comment, then the range of each number. */
void declare_function(Writer *writer, const Signature *signature, Str comment, const char *result,
                      const char *name) {
    Buf text = {0}, *out = &writer->emitter->header;
    buf_add(&text, comment);
    const char *separator = comment.len ? "\n" : "";
    for (size_t i = 0; i < signature->params->count; i++) {
        const Type *type = signature->params->items[i].type;
        if (type->kind != TYPE_NUMBER || (!type->bounds.low_expr && !type->bounds.high_expr))
            continue;
        buf_printf(&text, "%s%s: %s", separator, signature->names[i],
                   bounds_text(writer->arena, type->bounds, scale_of(type)));
        separator = ", ";
    }
    buf_putc(out, '\n');
    if (text.len)
        emit_comment(writer->emitter, out, 0, buf_str(&text), (Span){0});
    buf_free(&text);
    buf_printf(out, "%s %s(%s);\n", result, name,
               parameter_list(writer, signature, signature->names));
}
