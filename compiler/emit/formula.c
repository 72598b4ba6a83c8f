/* Which formulas C gets: each compiled fn, and each formula column with its different cells. */
#include "compiler/emit/formula_printer.h"
#include "compiler/emit/parts.h"
#include "validators/base/messages/prove.h"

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
            claim_c_name(emitter, scale_name(emitter, owner, param), param->span,
                         SAY(c_what_parameter_scale, QUOTED(param->name), QUOTED(owner)));
}

/* `is_claimed` says that the names already are. */
static void emit_scales(Emitter *emitter, Str owner, const Params *params, bool is_claimed) {
    EACH (param, *params)
        if (has_digits(param->type) &&
            (is_claimed || claim_if_free(emitter, scale_name(emitter, owner, param))))
            emit_scale(emitter, scale_name(emitter, owner, param), scale_of(param->type));
}

void claim_formulas(Emitter *emitter) {
    Columns columns = formula_columns(emitter);
    EACH (column, columns)
        claim_scales(emitter, column_word(emitter, *column), &(*column)->type->formula.params);
    EACH (item, emitter->program->fns) {
        const Fn *fn = *item;
        if (!fn_is_compiled(fn) || fn_has_records(fn))
            continue;
        claim_c_name(emitter, c_name(emitter, fn->name, STR("")), fn->span,
                     SAY(c_what_formula, QUOTED(fn->name)));
        if (has_digits(fn_result(fn)))
            claim_c_name(emitter, c_constant(emitter, fn->name, STR("scale")), fn->span,
                         SAY(c_what_formula_scale, QUOTED(fn->name)));
        claim_scales(emitter, fn->name, &fn->params);
    }
}

/* Defines the inner function of each fn that it calls, before any code that needs it. */
static void define_callees(Formulas *formulas, const IrFunction *caller) {
    Arena *arena = formulas->emitter->arena;
    for (size_t i = caller->callees.count; i-- > 0;) {
        const Fn *fn = caller->callees.items[i];
        if (map_get(&formulas->inners, pointer_key(arena, fn)))
            continue;
        IrFunction inner = lower_fn(arena, formulas->prover, fn, ENTRY_INNER);
        define_callees(formulas, &inner);
        const char *name = c_private(formulas->emitter, fn->name, STR(""));
        *map_slot(arena, &formulas->inners, pointer_key(arena, fn)) = (void *)name;
        Printer printer = printer_begin(formulas, fn->name, &inner);
        print_function(&printer, fn, "static inline ", name);
    }
}

/* Into the header: the author's comment, the range of each number, then the signature. */
static void declare_function(Printer *printer, const Params *params, size_t first, Str comment,
                             const char *name) {
    Emitter *emitter = printer->emitter;
    Buf text = {0}, *out = &emitter->header;
    buf_add(&text, comment);
    const char *separator = comment.len ? "\n" : "";
    for (size_t i = 0; i < params->count; i++) {
        const Type *type = params->items[i].type;
        if (is_flags(type))
            emit_include(emitter, "rulec_flags.h");
        if (type->kind != TYPE_NUMBER || (!type->bounds.low_expr && !type->bounds.high_expr))
            continue;
        buf_printf(&text, "%s%s: %s", separator,
                   variable_name(printer, printer->function->shown.items[first + i]),
                   bounds_text(emitter->arena, type->bounds, scale_of(type)));
        separator = ", ";
    }
    buf_putc(out, '\n');
    if (text.len)
        emit_comment(emitter, out, 0, buf_str(&text), (Span){0});
    buf_free(&text);
    buf_printf(out, "%s;\n", signature_text(printer, name, printer->function->shown));
}

/* Returns a name that it needs and cannot have, or NULL. */
static const char *emit_fn(Formulas *formulas, const Fn *fn, IrFunction function) {
    Emitter *emitter = formulas->emitter;
    const char *name = c_name(emitter, fn->name, STR("")),
               *scale = c_constant(emitter, fn->name, STR("scale"));
    bool is_claimed = !fn_has_records(fn),
         wraps = map_get(&formulas->inners, pointer_key(emitter->arena, fn)) != NULL;
    const char *taken = is_claimed ? NULL
                        : !claim_if_free(emitter, name)
                            ? name
                            : declare_structs(formulas, prove_fn(formulas->prover, fn));
    if (taken)
        return taken;
    if (wraps)
        function = lower_fn(emitter->arena, formulas->prover, fn, ENTRY_WRAPPER);
    Printer printer = printer_begin(formulas, fn->name, &function);
    declare_function(&printer, &fn->params, fn->body->rolls, fn->comment, name);
    if (is_flags(fn_result(fn)))
        emit_include(emitter, "rulec_flags.h");
    if (has_digits(fn_result(fn)) && (is_claimed || claim_if_free(emitter, scale)))
        emit_scale(emitter, scale, scale_of(fn_result(fn)));
    emit_scales(emitter, fn->name, &fn->params, is_claimed);
    print_function(&printer, wraps ? NULL : fn, "", name);
    return NULL;
}

static void emit_fns(Formulas *formulas) {
    Emitter *emitter = formulas->emitter;
    const Program *program = emitter->program;
    const Message **reasons = NEW_ARRAY(emitter->arena, const Message *, program->fns.count + 1);
    IrFunction *functions = NEW_ARRAY(emitter->arena, IrFunction, program->fns.count + 1);
    for (size_t i = 0; i < program->fns.count; i++) {
        reasons[i] = reason_left_out(formulas, program->fns.items[i]);
        if (!reasons[i])
            functions[i] =
                lower_fn(emitter->arena, formulas->prover, program->fns.items[i], ENTRY_PUBLIC);
        define_callees(formulas, &functions[i]);
    }
    for (size_t i = 0; i < program->fns.count; i++) {
        const char *taken =
            reasons[i] ? NULL : emit_fn(formulas, program->fns.items[i], functions[i]);
        if (taken)
            reasons[i] = KEEP(emitter->arena, left_out_name, taken);
    }
    for (size_t i = 0; i < program->fns.count; i++)
        if (reasons[i])
            note_fn_left_out(emitter, program->fns.items[i], reasons[i]);
}

static const Proof *cell_proof(Formulas *formulas, const Column *column, size_t position) {
    const Value *cell = column->values[position];
    if (!cell || cell->kind != VALUE_FORMULA)
        return NULL;
    return prove_cell(formulas->prover, column->type, cell->as.formula);
}

static Sort column_result(Formulas *formulas, const Column *column) {
    Arena *arena = formulas->emitter->arena;
    Range range = range_none();
    for (size_t i = 0; i < column->count; i++)
        if (cell_proof(formulas, column, i))
            range = range_join(arena, &range, &cell_proof(formulas, column, i)->result);
    return sort_passed(plain_type(TYPE_NUMBER), &range);
}

/* Defines a function for each different cell. Numbers each cell by its function, from 1. */
static Strs define_cells(Formulas *formulas, const Column *column, Sort result, int64_t *numbers) {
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
        IrFunction function =
            lower_cell(emitter->arena, formulas->prover, column->type, proof, result);
        define_callees(formulas, &function);
        Printer printer = printer_begin(formulas, str_of(column->path), &function);
        print_function(&printer, proof->fn, "static ", name);
    }
    return names;
}

/* Passes on the generator, and the parameters from `first`. */
static void print_switch(Printer *printer, bool rolls, size_t first, const char *number,
                         Strs cells) {
    Buf *out = &printer->emitter->source, args = {0};
    Variables shown = printer->function->shown;
    for (size_t i = 0; i < shown.count; i++)
        if (i >= first || (rolls && !i))
            buf_printf(&args, "%s%s", args.len ? ", " : "", variable_name(printer, shown.items[i]));
    buf_printf(out, "    switch (%s) {\n", number);
    for (size_t i = 0; i < cells.count; i++)
        buf_printf(out, "    case %zu: return %s(%.*s);\n", i + 1, cells.items[i].ptr,
                   STR_ARG(buf_str(&args)));
    buf_puts(out, "    default: return 0;\n    }\n");
    buf_free(&args);
}

static void emit_column(Formulas *formulas, const Column *column) {
    Emitter *emitter = formulas->emitter;
    const Params *params = &column->type->formula.params;
    Buf *out = &emitter->source;
    int64_t *numbers = NEW_ARRAY(emitter->arena, int64_t, column->count + 1);
    Sort result = column_result(formulas, column);
    Strs cells = define_cells(formulas, column, result, numbers);
    IrFunction function =
        lower_column(emitter->arena, column->table, column->depth, column->type, result);
    Printer printer = printer_begin(formulas, str_of(column->path), &function);
    size_t first = function.shown.count - params->count;
    declare_function(&printer, params, first, column->field->comment, column->get);
    emit_scales(emitter, column_word(emitter, column), params, true);
    buf_putc(out, '\n');
    const char *array =
        cells.count ? c_private(emitter, column->table->name, str_of(column->path)) : NULL;
    if (array) {
        emit_array(emitter, array, numbers, column->count);
        buf_putc(out, '\n');
    }
    buf_printf(out, "%s {\n", signature_text(&printer, column->get, function.shown));
    if (array) {
        const char *position = emit_position(emitter, column, "0");
        print_switch(&printer, column->type->formula.rolls, first,
                     format(emitter->arena, "%s[%s]", array, position), cells);
    } else {
        print_unused(&printer, out, function.shown);
        buf_puts(out, "    return 0;\n");
    }
    buf_puts(out, "}\n");
}

void emit_formulas(Emitter *emitter) {
    Formulas *formulas = emitter->formulas = NEW(emitter->arena, Formulas);
    *formulas = (Formulas){.emitter = emitter,
                           .prover = prover_new(emitter->worker, emitter->program, true)};
    Columns columns = formula_columns(emitter);
    EACH (column, columns)
        emit_column(formulas, *column);
    emit_fns(formulas);
    note_consts_left_out(emitter);
    prover_free(formulas->prover);
}

const char *emit_private_fn(Emitter *emitter, const Fn *fn) {
    Formulas *formulas = emitter->formulas;
    const char *name = map_get(&formulas->privates, pointer_key(emitter->arena, fn));
    if (name)
        return name;
    name = c_private(emitter, STR("role"), fn->name);
    *map_slot(emitter->arena, &formulas->privates, pointer_key(emitter->arena, fn)) = (void *)name;
    formulas->prover = prover_new(emitter->worker, emitter->program, true);
    IrFunction function = lower_fn(emitter->arena, formulas->prover, fn, ENTRY_PUBLIC);
    define_callees(formulas, &function);
    Printer printer = printer_begin(formulas, fn->name, &function);
    print_function(&printer, fn, "static inline ", name);
    prover_free(formulas->prover);
    return name;
}
