/* Which formulas C gets: each compiled fn, and each formula column with its different cells. */
#include "compiler/emit/formula_writer.h"
#include "compiler/emit/parts.h"
#include "validators/base/unicode.h"

typedef VEC(const Column *) Columns;

static void collect_columns(Emitter *emitter, const Column *column, Columns *columns) {
    if (column->type && column->type->kind == TYPE_FORMULA)
        PUSH(emitter->arena, *columns, column);
    if (column->item)
        collect_columns(emitter, column->item, columns);
    EACH (field, column->fields)
        collect_columns(emitter, *field, columns);
}

static Columns formula_columns(Emitter *emitter) {
    Columns columns = {0};
    EACH (row, emitter->rows)
        collect_columns(emitter, *row, &columns);
    return columns;
}

/* "weapons_damage" */
static Str column_word(Emitter *emitter, const Column *column) {
    return str_of(format(emitter->arena, "%.*s_%s", STR_ARG(column->table->name), column->path));
}

static bool has_digits(const Type *type) {
    return type->kind == TYPE_NUMBER && (scale_of(type) || is_decimal(type));
}

static const char *scale_name(Emitter *emitter, Str owner, const Param *param) {
    return c_constant(emitter, owner,
                      str_of(format(emitter->arena, "%.*s_scale", STR_ARG(param->name))));
}

static void claim_scales(Emitter *emitter, Str owner, const Params *params) {
    EACH (param, *params)
        if (has_digits(param->type))
            claim_name(emitter, scale_name(emitter, owner, param), param->span,
                       "the scale of %s in %s", text_quote(emitter->arena, param->name),
                       text_quote(emitter->arena, owner));
}

static void emit_scales(Emitter *emitter, Str owner, const Params *params) {
    EACH (param, *params)
        if (has_digits(param->type))
            emit_scale(emitter, scale_name(emitter, owner, param), scale_of(param->type));
}

void claim_formulas(Emitter *emitter) {
    Columns columns = formula_columns(emitter);
    EACH (column, columns)
        claim_scales(emitter, column_word(emitter, *column), &(*column)->type->formula.params);
    EACH (item, emitter->program->fns) {
        const Fn *fn = *item;
        if (!fn_is_compiled(fn))
            continue;
        const char *name = text_quote(emitter->arena, fn->name);
        claim_name(emitter, c_name(emitter, fn->name, STR("")), fn->span, "the formula %s", name);
        if (has_digits(fn->body->type))
            claim_name(emitter, c_constant(emitter, fn->name, STR("scale")), fn->span,
                       "the scale of %s", name);
        claim_scales(emitter, fn->name, &fn->params);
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

static Signature signature_of(const Fn *fn, bool is_inner) {
    return (Signature){.params = &fn->params,
                       .rolls = fn->body->rolls,
                       .gives_dice = fn->body->type->kind == TYPE_DICE,
                       .is_inner = is_inner};
}

/* Defines the inner function of each fn that a node calls, before any code that needs it. */
static void define_callees(Formulas *formulas, const Node *node) {
    Emitter *emitter = formulas->emitter;
    if (!node)
        return;
    EACH (arg, node->args)
        define_callees(formulas, *arg);
    const Fn *fn = node->expr->as.fn;
    if (node->expr->op != OP_CALL || node->tabulation || map_get(&formulas->inners, fn->name))
        return;
    const Proof *proof = prove_fn(formulas->prover, fn);
    if (!proof->body)
        return; /* no call of it can be reached */
    define_callees(formulas, proof->body);
    const char *name = c_private(emitter, fn->name, STR(""));
    *map_slot(emitter->arena, &formulas->inners, fn->name) = (void *)name;
    Writer writer;
    Signature signature = signature_of(fn, true);
    begin_function(&writer, formulas, fn->name, &signature);
    define_function(&writer, &signature, proof, "static inline ", fn_result_type(formulas, fn),
                    name);
}

static void emit_fn(Formulas *formulas, const Fn *fn) {
    Emitter *emitter = formulas->emitter;
    Writer writer;
    Signature signature = signature_of(fn, false);
    signature.wraps = map_get(&formulas->inners, fn->name);
    begin_function(&writer, formulas, fn->name, &signature);
    const char *result = fn_result_type(formulas, fn), *name = c_name(emitter, fn->name, STR(""));
    declare_function(&writer, &signature, fn->comment, result, name);
    if (has_digits(fn->body->type))
        emit_scale(emitter, c_constant(emitter, fn->name, STR("scale")), scale_of(fn->body->type));
    emit_scales(emitter, fn->name, &fn->params);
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
        define_callees(formulas, proof->body);
        Writer writer;
        Signature signature = {.params = &column->type->formula.params,
                               .rolls = column->type->formula.rolls};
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
    Signature signature = {.params = &column->type->formula.params,
                           .rolls = column->type->formula.rolls,
                           .place = column_parameters(emitter, column)};
    begin_function(&writer, formulas, str_of(column->path), &signature);
    const char *result = column_result_type(formulas, column), *array = NULL;
    declare_function(&writer, &signature, column->field->comment, result, column->get);
    emit_scales(emitter, column_word(emitter, column), signature.params);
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
        note_unused_parameters(&writer, &signature, signature.names);
        buf_puts(out, "    return 0;\n");
    }
    buf_puts(out, "}\n");
}

static void note_left_out(Emitter *emitter, const Fn *fn) {
    const Param *param = uncompiled_param(&fn->params);
    const char *text = format(emitter->arena, "fn %.*s serves checks only: it %s %s.",
                              STR_ARG(fn->name), param ? "takes" : "gives",
                              type_noun(emitter->arena, param ? param->type : fn->body->type));
    buf_putc(&emitter->header, '\n');
    emit_comment(emitter, &emitter->header, 0, str_of(text), (Span){0});
}

void emit_formulas(Emitter *emitter) {
    Formulas formulas = {.emitter = emitter,
                         .prover = prover_new(emitter->worker, emitter->program, true)};
    Columns columns = formula_columns(emitter);
    EACH (column, columns)
        emit_column(&formulas, *column);
    EACH (fn, emitter->program->fns)
        if (fn_is_compiled(*fn))
            define_callees(&formulas, prove_fn(formulas.prover, *fn)->body);
    EACH (fn, emitter->program->fns)
        if (fn_is_compiled(*fn))
            emit_fn(&formulas, *fn);
    EACH (fn, emitter->program->fns)
        if (!fn_is_compiled(*fn))
            note_left_out(emitter, *fn);
    prover_free(formulas.prover);
}
