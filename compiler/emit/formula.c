/* Whole functions: their signatures, the checks of their arguments, and formula columns. */
#include "compiler/emit/formula_writer.h"
#include "compiler/emit/parts.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

static const char *scale_name(Emitter *emitter, const Fn *fn, const Param *param) {
    Str word =
        param ? str_of(format(emitter->arena, "%.*s_scale", STR_ARG(param->name))) : STR("scale");
    return c_constant(emitter, fn->name, word);
}

static bool is_decimal(const Type *type) {
    return type->kind == TYPE_NUMBER && (type->scale || type->is_decimal);
}

void claim_formulas(Emitter *emitter) {
    EACH (item, emitter->program->fns) {
        const Fn *fn = *item;
        if (!fn_is_compiled(fn))
            continue;
        const char *name = text_quote(emitter->arena, fn->name);
        claim_name(emitter, c_name(emitter, fn->name, STR("")), fn->span, "the formula %s", name);
        if (is_decimal(fn->body->type))
            claim_name(emitter, scale_name(emitter, fn, NULL), fn->span, "the scale of %s", name);
        EACH (param, fn->params)
            if (is_decimal(param->type))
                claim_name(emitter, scale_name(emitter, fn, param), param->span,
                           "the scale of %s in %s", text_quote(emitter->arena, param->name), name);
    }
}

static const char *number_result_type(const Range *range) {
    return range_within(range, INT32_MIN, INT32_MAX) ? "int32_t" : "int64_t";
}

const char *fn_result_type(Formulas *formulas, const Fn *fn) {
    const Type *type = fn->body->type;
    if (type->kind == TYPE_NUMBER)
        return number_result_type(&prove_fn(formulas->prover, fn)->result);
    return type->kind == TYPE_DICE ? "bool" : c_type(formulas->emitter, type);
}

static const Proof *cell_proof(Formulas *formulas, const Column *column, size_t position) {
    const Value *cell = column->values[position];
    if (!cell || cell->kind != VALUE_FORMULA)
        return NULL;
    return prove_cell(formulas->prover, column->type, cell->as.formula);
}

const char *column_result_type(Formulas *formulas, const Column *column) {
    const char *type = map_get(&formulas->widths, str_of(column->get));
    if (type)
        return type;
    Range range = range_none();
    for (size_t i = 0; i < column->count; i++)
        if (cell_proof(formulas, column, i))
            range = range_join(formulas->emitter->arena, &range,
                               &cell_proof(formulas, column, i)->result);
    type = number_result_type(&range);
    *map_slot(formulas->emitter->arena, &formulas->widths, str_of(column->get)) = (void *)type;
    return type;
}

/* A function's parameters, as they are named in the header and in the source. */
typedef struct Signature {
    const Params *params;
    bool rolls, gives_dice;
    const char *place; /* a column's own parameters, or NULL */
    const char **names, **arrivals;
} Signature;

static void reserve_name(Writer *writer, const char *name) {
    *map_slot(writer->arena, &writer->names, str_of(name)) = NEW(writer->arena, size_t);
}

static void begin_function(Writer *writer, Formulas *formulas, Str name, Signature *signature) {
    Emitter *emitter = formulas->emitter;
    *writer =
        (Writer){.formulas = formulas, .emitter = emitter, .arena = emitter->arena, .name = name};
    writer->block = &writer->body;
    reserve_name(writer, "rng");
    reserve_name(writer, "out");
    for (const char *at = signature->place; at && (at = strchr(at, ' ')); at++)
        reserve_name(writer, str_copy(writer->arena, (Str){at + 1, strcspn(at + 1, ", ")}));
    if (signature->rolls)
        emit_include(emitter, "rulec_dice.h");
    const Params *params = signature->params;
    signature->names = NEW_ARRAY(writer->arena, const char *, params->count + 1);
    signature->arrivals = NEW_ARRAY(writer->arena, const char *, params->count + 1);
    for (size_t i = 0; i < params->count; i++)
        signature->names[i] = new_name(writer, "%.*s", STR_ARG(params->items[i].name));
    for (size_t i = 0; i < params->count; i++) {
        TypeKind kind = params->items[i].type->kind;
        signature->arrivals[i] = kind == TYPE_NUMBER || kind == TYPE_DICE
                                     ? new_name(writer, "%s_in", signature->names[i])
                                     : signature->names[i];
    }
}

static const char *parameter_list(Writer *writer, const Signature *signature, const char **names) {
    Emitter *emitter = writer->emitter;
    Buf list = {0};
    if (signature->rolls)
        buf_puts(&list, ", rulec_rng *rng");
    if (signature->place)
        buf_printf(&list, ", %s", signature->place);
    for (size_t i = 0; i < signature->params->count; i++) {
        const char *type = c_parameter_type(emitter, signature->params->items[i].type);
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
                              c_count(writer->emitter, type->table))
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
                  code_cast(writer, call_helper(writer, HELPER_CLAMP, width, args), type));
    return code_new(writer, type, LEVEL_NAME, "%s", name);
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
        variables[i] = code_new(writer, c_parameter_type(writer->emitter, type), LEVEL_NAME, "%s",
                                signature->arrivals[i]);
        if (type->kind == TYPE_ROW || type->kind == TYPE_ENUM)
            refuse_bad_id(writer, type, variables[i], result);
    }
    for (size_t i = 0; i < params->count; i++)
        if (signature->arrivals[i] != signature->names[i])
            variables[i] = clamped(writer, &params->items[i], variables[i], signature->names[i]);
    write_return(writer, proof->body, result);
}

static void note_unused(Writer *writer, const char *name) {
    if (!is_live(writer, name))
        buf_printf(&writer->emitter->source, "    (void)%s;\n", name);
}

static void note_unused_parameters(Writer *writer, const Signature *signature, const char **names) {
    if (signature->rolls)
        note_unused(writer, "rng");
    for (size_t i = 0; i < signature->params->count; i++)
        note_unused(writer, names[i]);
    if (signature->gives_dice)
        note_unused(writer, "out");
}

static void define_function(Writer *writer, const Signature *signature, const Proof *proof,
                            const char *storage, const char *result, const char *name) {
    Buf *out = &writer->emitter->source;
    write_body(writer, signature, proof, result);
    prune(writer);
    write_statics(writer);
    buf_putc(out, '\n');
    emit_comment(writer->emitter, out, 0, proof->fn->text, proof->fn->span);
    buf_printf(out, "%s%s %s(%s) {\n", storage, result, name,
               parameter_list(writer, signature, signature->arrivals));
    note_unused_parameters(writer, signature, signature->arrivals);
    print_block(writer, out, &writer->dice, 1);
    print_block(writer, out, &writer->body, 1);
    buf_puts(out, "}\n");
}

/* The author's comment, then the range of each number. */
static void declare_function(Writer *writer, const Signature *signature, Str comment,
                             const char *result, const char *name) {
    Buf text = {0}, *out = &writer->emitter->header;
    buf_add(&text, comment);
    const char *separator = comment.len ? "\n" : "";
    for (size_t i = 0; i < signature->params->count; i++) {
        const Type *type = signature->params->items[i].type;
        if (type->kind != TYPE_NUMBER ||
            range_span(&(Range){.values = {type->bounds.low, type->bounds.high}}) == UINT64_MAX)
            continue;
        buf_printf(&text, "%s%s: %s", separator, signature->names[i],
                   bounds_text(writer->arena, type->bounds, type->scale));
        separator = ", ";
    }
    buf_putc(out, '\n');
    if (text.len)
        emit_comment(writer->emitter, out, 0, buf_str(&text), (Span){0});
    buf_free(&text);
    buf_printf(out, "%s %s(%s);\n", result, name,
               parameter_list(writer, signature, signature->names));
}

static void emit_fn(Formulas *formulas, const Fn *fn) {
    Emitter *emitter = formulas->emitter;
    Writer writer;
    Signature signature = {.params = &fn->params,
                           .rolls = fn->body->rolls,
                           .gives_dice = fn->body->type->kind == TYPE_DICE};
    begin_function(&writer, formulas, fn->name, &signature);
    const char *result = fn_result_type(formulas, fn), *name = c_name(emitter, fn->name, STR(""));
    declare_function(&writer, &signature, fn->comment, result, name);
    if (is_decimal(fn->body->type))
        emit_scale(emitter, scale_name(emitter, fn, NULL), fn->body->type->scale);
    EACH (param, fn->params)
        if (is_decimal(param->type))
            emit_scale(emitter, scale_name(emitter, fn, param), param->type->scale);
    define_function(&writer, &signature, prove_fn(formulas->prover, fn), "", result, name);
}

/* Defines a function for each different cell. Numbers each cell by its function, from 1. */
static Strs define_cells(Formulas *formulas, const Column *column, int64_t *numbers) {
    Emitter *emitter = formulas->emitter;
    Strs names = {0};
    Map seen = {0};
    for (size_t i = 0; i < column->count; i++) {
        const Proof *proof = cell_proof(formulas, column, i);
        if (!proof)
            continue;
        void **first =
            map_slot(emitter->arena, &seen, (Str){(const char *)&proof->fn, sizeof(Fn *)});
        if (*first) {
            numbers[i] = *(int64_t *)*first;
            continue;
        }
        *first = &numbers[i];
        numbers[i] = (int64_t)names.count + 1;
        const char *word = format(emitter->arena, "%s_%zu", column->path, names.count + 1);
        const char *name = c_private(emitter, column->table->name, str_of(word));
        PUSH(emitter->arena, names, str_of(name));
        Writer writer;
        Signature signature = {.params = &column->type->params, .rolls = column->type->rolls};
        begin_function(&writer, formulas, str_of(column->path), &signature);
        define_function(&writer, &signature, proof, "static ", column_result_type(formulas, column),
                        name);
    }
    return names;
}

static void write_switch(Writer *writer, const Signature *signature, Code number, Strs names) {
    Buf *out = &writer->emitter->source, args = {0};
    if (signature->rolls)
        buf_puts(&args, "rng");
    for (size_t i = 0; i < signature->params->count; i++)
        buf_printf(&args, "%s%s", args.len ? ", " : "", signature->names[i]);
    buf_printf(out, "    switch (%s) {\n", number.text);
    for (size_t i = 0; i < names.count; i++)
        buf_printf(out, "    case %zu: return %s(%.*s);\n", i + 1, names.items[i].ptr,
                   STR_ARG(buf_str(&args)));
    buf_puts(out, "    default: return 0;\n    }\n");
    buf_free(&args);
}

static void emit_column(Formulas *formulas, const Column *column) {
    Emitter *emitter = formulas->emitter;
    Buf *out = &emitter->source;
    int64_t *numbers = NEW_ARRAY(emitter->arena, int64_t, column->count + 1);
    Strs names = define_cells(formulas, column, numbers);
    Writer writer;
    Signature signature = {.params = &column->type->params,
                           .rolls = column->type->rolls,
                           .place = column_parameters(emitter, column)};
    begin_function(&writer, formulas, str_of(column->path), &signature);
    const char *result = column_result_type(formulas, column), *array = NULL;
    declare_function(&writer, &signature, column->field->comment, result, column->get);
    buf_putc(out, '\n');
    if (names.count) {
        array = c_private(emitter, column->table->name, str_of(column->path));
        emit_array(emitter, array, numbers, column->count);
        buf_putc(out, '\n');
    }
    buf_printf(out, "%s %s(%s) {\n", result, column->get,
               parameter_list(&writer, &signature, signature.names));
    if (names.count) {
        const char *position = emit_position(emitter, column, "0");
        write_switch(&writer, &signature,
                     code_new(&writer, "int", LEVEL_UNARY, "%s[%s]", array, position), names);
    } else {
        for (const char *at = signature.place; at; at = strchr(at + 1, ',')) {
            const char *name = strchr(at + 2, ' ') + 1;
            note_unused(&writer, str_copy(emitter->arena, (Str){name, strcspn(name, ",")}));
        }
        note_unused_parameters(&writer, &signature, signature.names);
        buf_puts(out, "    return 0;\n");
    }
    buf_puts(out, "}\n");
}

static void emit_columns(Formulas *formulas, const Column *column) {
    if (column->type && column->type->kind == TYPE_FORMULA)
        emit_column(formulas, column);
    if (column->item)
        emit_columns(formulas, column->item);
    EACH (field, column->fields)
        emit_columns(formulas, *field);
}

void emit_formulas(Emitter *emitter) {
    Formulas formulas = {.emitter = emitter,
                         .prover = prover_new(emitter->worker, emitter->program, true)};
    EACH (row, emitter->rows)
        emit_columns(&formulas, *row);
    EACH (fn, emitter->program->fns)
        if (fn_is_compiled(*fn))
            emit_fn(&formulas, *fn);
    prover_free(formulas.prover);
}
