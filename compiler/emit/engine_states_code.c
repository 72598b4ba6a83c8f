/* Pieces of C for a table of states: its amounts, and code that goes through what is held. */
#include "compiler/emit/engine_states.h"
#include "compiler/emit/formula.h"
#include "validators/base/unicode.h"
#include "validators/rules/eval.h"

StateTerms terms_for(const StatesWriter *writer, size_t row) {
    if (writer->states->capacity)
        return (StateTerms){"id", "at", "held->", "holder->", "holder->rng", "$stacks(states, "};
    const char *id = format(writer->arena, "%zu", row);
    return (StateTerms){id,        id,    format(writer->arena, "states->of[%zu].", row),
                        "round->", "rng", "$stacks(states, "};
}

static const char *argument_text(const StatesWriter *writer, StateTerms terms,
                                 StateArgument argument) {
    Arena *arena = writer->arena;
    switch (argument.supply) {
    case SUPPLY_ROW: return terms.id;
    case SUPPLY_STACKS: return format(arena, "%sstacks", terms.held);
    case SUPPLY_ROUNDS: return format(arena, "%srounds", terms.held);
    case SUPPLY_STRENGTH: return format(arena, "%sstrength", terms.held);
    case SUPPLY_HEALTH: return format(arena, "%shealth", terms.holder);
    case SUPPLY_MAX_HEALTH: return format(arena, "%smax_health", terms.holder);
    case SUPPLY_ROLLED: return "rolled";
    case SUPPLY_STACKS_OF: return format(arena, "%s%zu)", terms.stacks_of, argument.index);
    case SUPPLY_INPUT: return format(arena, "given[%zu]", argument.index);
    case SUPPLY_MODIFIER: break; /* only the odds have it */
    }
    return "0";
}

const char *amount_text(const StatesWriter *writer, StateTerms terms, const Amount *amount) {
    Emitter *emitter = writer->engine->emitter;
    const Field *column = amount->column;
    if (!amount->fn)
        return c_integer(emitter, amount->number);
    Strs arguments = {0};
    if (column ? column->type->formula.rolls : amount->fn->body->rolls)
        PUSH(writer->arena, arguments, str_of(terms.rng));
    if (column)
        PUSH(writer->arena, arguments, str_of(terms.id));
    for (size_t i = 0; i < amount->fn->params.count; i++)
        PUSH(writer->arena, arguments, str_of(argument_text(writer, terms, amount->arguments[i])));
    bool is_number = amount->fn->body->type->kind == TYPE_NUMBER;
    Buf call = {0};
    buf_printf(&call, "%s%s(", is_number ? "RULEC_RESULT(" : "",
               column ? column_of(emitter, column)->get : emit_private_fn(emitter, amount->fn));
    EACH (argument, arguments)
        buf_printf(&call, "%s%s", argument == arguments.items ? "" : ", ", argument->ptr);
    buf_puts(&call, is_number ? "))" : ")");
    return buf_finish(&call, writer->arena).ptr;
}

void add_indented(Buf *out, const char *statements) {
    for (const char *line = statements; *line;) {
        size_t length = strcspn(line, "\n") + 1;
        buf_puts(out, "    ");
        buf_add(out, (Str){line, length});
        line += length;
    }
}

const char *code_if(const StatesWriter *writer, const char *condition, const char *statements) {
    if (!*condition || !*statements)
        return statements;
    Buf out = {0};
    buf_printf(&out, "if (%s) {\n", condition);
    add_indented(&out, statements);
    buf_puts(&out, "}\n");
    return buf_finish(&out, writer->arena).ptr;
}

/* The state's key, as far as it is safe in a comment and in a template. */
static const char *label(const StatesWriter *writer, size_t row) {
    Value value = row_value(writer->states->data->table, row);
    char *text =
        str_copy(writer->arena, text_fold(writer->arena, value_show(writer->arena, &value)));
    for (char *c = text; *c; c++)
        if ((unsigned char)*c >= 0x80 || !is_word_character(*c))
            *c = '_';
    return text;
}

const char *code_by_state(const StatesWriter *writer, const char *id, const char *const *bodies) {
    size_t count = writer->states->count;
    Buf *labels = NEW_ARRAY(writer->arena, Buf, count), out = {0};
    Map groups = {0};
    for (size_t row = 0; row < count; row++) {
        if (!bodies[row] || !*bodies[row])
            continue;
        void **group = map_slot(writer->arena, &groups, str_of(bodies[row]));
        *group = *group ? *group : &labels[row];
        Buf *cases = *group;
        buf_printf(cases, "%scase %zu: /* %s */", cases->len ? "\n" : "", row, label(writer, row));
    }
    for (size_t row = 0; row < count; row++) {
        if (!labels[row].len)
            continue;
        if (!out.len)
            buf_printf(&out, "switch (%s) {\n", id);
        buf_printf(&out, "%s {\n", labels[row].data);
        add_indented(&out, bodies[row]);
        buf_puts(&out, "    break;\n}\n");
        buf_free(&labels[row]);
    }
    if (!out.len)
        return "";
    buf_puts(&out, "default: break;\n}\n");
    return buf_finish(&out, writer->arena).ptr;
}

const char *code_for_held(const StatesWriter *writer, const char *const *bodies, const char *also) {
    Buf out = {0};
    if (writer->states->capacity) {
        const char *cases = code_by_state(writer, "id", bodies);
        if (!*cases)
            return "";
        buf_printf(&out,
                   "for (unsigned at = 0, count = states->count; at < count; at++) {\n"
                   "    const rulec_application *held = &states->of[at];\n"
                   "    $id id = ($id)held->state;\n"
                   "    if (!held->stacks%s%s)\n"
                   "        continue;\n",
                   also ? " || !" : "", also ? also : "");
        add_indented(&out, cases);
        buf_puts(&out, "}\n");
        return buf_finish(&out, writer->arena).ptr;
    }
    for (size_t row = 0; row < writer->states->count; row++)
        if (bodies[row] && *bodies[row])
            buf_puts(&out, code_for_place(writer, row, "", bodies[row]));
    return buf_finish(&out, writer->arena).ptr;
}

const char *code_for_place(const StatesWriter *writer, size_t row, const char *guard,
                           const char *body) {
    Buf out = {0};
    buf_printf(&out, "if (%s%sstates->of[%zu].stacks) { /* %s */\n", guard, *guard ? " && " : "",
               row, label(writer, row));
    add_indented(&out, body);
    buf_puts(&out, "}\n");
    return buf_finish(&out, writer->arena).ptr;
}
