/* A lowered function as C: its names, its signature and its statements. */
#include "compiler/emit/formula_printer.h"

Str pointer_key(Arena *arena, const void *pointer) {
    return (Str){arena_copy(arena, (const void *)&pointer, sizeof pointer), sizeof pointer};
}

const char *variable_name(Printer *printer, const Variable *variable) {
    if (printer->names[variable->number])
        return printer->names[variable->number];
    const char *wish = c_local(printer->emitter, str_of(variable->hint)), *name = wish;
    size_t *uses = map_get(&printer->taken, str_of(wish));
    while (uses && map_get(&printer->taken, str_of(name)))
        name =
            c_local(printer->emitter, str_of(format(printer->arena, "%s_%zu", wish, ++*uses + 1)));
    *map_slot(printer->arena, &printer->taken, str_of(name)) = NEW(printer->arena, size_t);
    return printer->names[variable->number] = name;
}

Printer printer_begin(Formulas *formulas, Str owner, const IrFunction *function) {
    Arena *arena = formulas->emitter->arena;
    Printer printer = {.formulas = formulas,
                       .emitter = formulas->emitter,
                       .arena = arena,
                       .owner = owner,
                       .function = function,
                       .names = NEW_ARRAY(arena, const char *, function->variables.count)};
    for (size_t i = 0; i < function->named_first; i++)
        variable_name(&printer, function->variables.items[i]);
    return printer;
}

static const char *value_name(Formulas *formulas, Sort sort) {
    Emitter *emitter = formulas->emitter;
    switch (sort.kind) {
    case SORT_BOOL: return "bool";
    case SORT_SHORT: return "int";
    case SORT_INT16: return "int16_t";
    case SORT_INT32: return "int32_t";
    case SORT_INT64: return "int64_t";
    case SORT_UINT8: return "uint8_t";
    case SORT_UINT16: return "uint16_t";
    case SORT_UINT32: return "uint32_t";
    case SORT_UINT64: return "uint64_t";
    case SORT_SIZE: return "size_t";
    case SORT_ROW:
    case SORT_MEMBER: return c_type(emitter, sort.type);
    case SORT_RECORD:
        return sort.access == BY_WRITING_POINTER
                   ? formulas->given_struct
                   : map_get(&formulas->taken_structs, pointer_key(emitter->arena, sort.type));
    case SORT_DICE: emit_include(emitter, "rulec_dice.h"); return "rulec_dice";
    case SORT_GENERATOR: emit_include(emitter, "rulec_dice.h"); return "rulec_rng";
    case SORT_STORED:
    case SORT_VOID: break;
    }
    return "void";
}

const char *sort_name(Formulas *formulas, Sort sort) {
    const char *name = value_name(formulas, sort);
    return sort.access == BY_VALUE
               ? name
               : format(formulas->emitter->arena, "%s%s *",
                        sort.access == BY_READING_POINTER ? "const " : "", name);
}

static const char *declaration(Printer *printer, Sort sort, const Variable *variable) {
    return c_declaration(printer->emitter, sort_name(printer->formulas, sort),
                         variable_name(printer, variable));
}

const char *signature_text(Printer *printer, const char *name, Variables names) {
    const IrFunction *function = printer->function;
    Buf text = {0};
    buf_printf(&text, "%s %s(", sort_name(printer->formulas, function->result), name);
    for (size_t i = 0; i < names.count; i++)
        buf_printf(&text, "%s%s", i ? ", " : "",
                   declaration(printer, function->parameters.items[i]->sort, names.items[i]));
    buf_puts(&text, names.count ? ")" : "void)");
    return buf_finish(&text, printer->arena).ptr;
}

static void print_block(Printer *printer, Buf *out, const Block *block, int depth);

static void print_declaration(Printer *printer, Buf *out, const Statement *statement) {
    const Variable *variable = statement->target->as.variable;
    buf_puts(out, declaration(printer, variable->sort, variable));
    if (statement->value)
        buf_printf(out, " = %s", ir_text(printer, statement->value));
    else if (variable->length)
        buf_printf(out, "[%zu] = {%s}", variable->length,
                   variable->sort.kind == SORT_MEMBER
                       ? c_enum_member(printer->emitter, variable->sort.type->enumeration, 0)
                       : "0");
    buf_puts(out, ";\n");
}

static void print_if(Printer *printer, Buf *out, const Statement *statement, int depth) {
    bool is_negated = !statement->body.count;
    const Block *yes = is_negated ? &statement->otherwise : &statement->body;
    const Block *no = is_negated ? &statement->body : &statement->otherwise;
    StatementKind first = yes->items[0]->kind;
    bool bare =
        !no->count && yes->count == 1 && (first == STATEMENT_RETURN || first == STATEMENT_BREAK);
    buf_printf(out, "if (%s%s)%s\n", is_negated ? "!" : "",
               (is_negated ? operand_text : ir_text)(printer, statement->value), bare ? "" : " {");
    print_block(printer, out, yes, depth + 1);
    if (no->count) {
        buf_printf(out, "%*s} else {\n", depth * 4, "");
        print_block(printer, out, no, depth + 1);
    }
    if (!bare)
        buf_printf(out, "%*s}\n", depth * 4, "");
}

static void print_loop(Printer *printer, Buf *out, const Statement *loop, int depth) {
    if (loop->target) {
        const Variable *counter = loop->target->as.variable;
        buf_printf(out, "for (%s = ", declaration(printer, counter->sort, counter));
        buf_printf(out, "%s; ", ir_text(printer, loop->start));
        buf_printf(out, "%s; %s++) {\n", ir_text(printer, loop->value),
                   variable_name(printer, counter));
    } else {
        buf_printf(out, "while (%s) {\n", ir_text(printer, loop->value));
    }
    print_block(printer, out, &loop->body, depth + 1);
    buf_printf(out, "%*s}\n", depth * 4, "");
}

static void print_block(Printer *printer, Buf *out, const Block *block, int depth) {
    EACH (item, *block) {
        const Statement *statement = *item;
        const Ir *value = statement->value;
        buf_printf(out, "%*s", depth * 4, "");
        switch (statement->kind) {
        case STATEMENT_DECLARE: print_declaration(printer, out, statement); break;
        case STATEMENT_ASSIGN:
            buf_printf(out, "%s = ", ir_text(printer, statement->target));
            buf_printf(out, "%s;\n", ir_text(printer, value));
            break;
        case STATEMENT_RUN:
            buf_printf(out, "%s%s;\n", value->sort.kind == SORT_VOID ? "" : "(void)",
                       operand_text(printer, value));
            break;
        case STATEMENT_RETURN:
            buf_printf(out, "return%s%s;\n", value ? " " : "",
                       value ? ir_text(printer, value) : "");
            break;
        case STATEMENT_IF: print_if(printer, out, statement, depth); break;
        case STATEMENT_LOOP: print_loop(printer, out, statement, depth); break;
        case STATEMENT_BREAK: buf_puts(out, "break;\n"); break;
        }
    }
}

void print_unused(Printer *printer, Buf *out, Variables names) {
    EACH (parameter, names)
        if (!(*parameter)->is_read)
            buf_printf(out, "    (void)%s;\n", variable_name(printer, *parameter));
}

void print_function(Printer *printer, const Fn *source, const char *storage, const char *name) {
    const IrFunction *function = printer->function;
    Buf body = {0}, *out = &printer->emitter->source;
    print_unused(printer, &body, function->parameters);
    print_block(printer, &body, &function->body, 1);
    buf_putc(out, '\n');
    if (source)
        emit_comment(printer->emitter, out, 0, source->text, source->span);
    buf_printf(out, "%s%s {\n%s}\n", storage, signature_text(printer, name, function->parameters),
               body.data);
    buf_free(&body);
}
