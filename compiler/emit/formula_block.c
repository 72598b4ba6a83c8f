/* A function's statements: adding them, dropping the unused ones, and printing the rest. */
#include "compiler/emit/formula_writer.h"

enum { LONGEST_OPERAND = 72 };

const char *new_name(Writer *writer, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    const char *wish = c_local(writer->emitter, str_of(format_list(writer->arena, pattern, args)));
    va_end(args);
    const char *name = wish;
    size_t *uses = map_get(&writer->names, str_of(wish));
    while (uses && map_get(&writer->names, str_of(name)))
        name = c_local(writer->emitter, str_of(format(writer->arena, "%s_%zu", wish, ++*uses + 1)));
    *map_slot(writer->arena, &writer->names, str_of(name)) = NEW(writer->arena, size_t);
    return name;
}

Statement *add_statement(Writer *writer, StatementKind kind, const char *name, Code code) {
    Statement *statement = NEW(writer->arena, Statement);
    *statement = (Statement){.kind = kind, .type = code.type, .name = name, .code = code};
    PUSH(writer->arena, *writer->block, statement);
    return statement;
}

Code hold(Writer *writer, Code code, const char *name) {
    const Code *present = code.present;
    if (present && present->level != LEVEL_NAME) {
        Code flag = hold(writer, *present, format(writer->arena, "has_%s", name));
        present = both_present(writer, &flag, NULL);
    }
    if (code.level != LEVEL_NAME) {
        const char *type = code.type;
        if (present)
            code = code_choice(writer, type, *present, code, code_nothing(writer, type));
        name = new_name(writer, "%s", name);
        add_statement(writer, STATEMENT_DECLARE, name, code)->type = type;
        code = code_new(writer, type, LEVEL_NAME, "%s", name);
    }
    code.present = present;
    return code;
}

Code hold_if_long(Writer *writer, Code code) {
    bool is_long = strlen(code.text) > LONGEST_OPERAND ||
                   (code.present && strlen(code.present->text) > LONGEST_OPERAND);
    return is_long ? hold(writer, code, "part") : code;
}

void discard(Writer *writer, Code code) {
    if (code.rolls)
        hold(writer, code, "rolled");
}

void fill(Writer *writer, const char *name, const Code *test, Code statement) {
    Block *outer = writer->block;
    if (test)
        writer->block = &add_statement(writer, STATEMENT_IF, NULL, *test)->yes;
    add_statement(writer, STATEMENT_FILL, name, statement);
    writer->block = outer;
}

static bool is_name_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

static void note_names(Writer *writer, const char *text) {
    for (const char *at = text; *at;) {
        const char *start = at;
        while (is_name_character(*at))
            at++;
        bool is_member = start > text && (start[-1] == '.' || start[-1] == '>');
        if (at == start)
            at++;
        else if (!is_member)
            *map_slot(writer->arena, &writer->live, (Str){start, (size_t)(at - start)}) = writer;
    }
}

bool is_live(const Writer *writer, const char *name) {
    return map_get(&writer->live, str_of(name)) != NULL;
}

/* There are no loops, so one pass from the end finds every use before the definition that it needs.
 */
static void prune_block(Writer *writer, Block *block) {
    size_t first = block->count;
    for (size_t i = block->count; i-- > 0;) {
        Statement *statement = block->items[i];
        prune_block(writer, &statement->no);
        prune_block(writer, &statement->yes);
        bool wanted = statement->kind == STATEMENT_IF
                          ? statement->yes.count || statement->no.count
                          : !statement->name || is_live(writer, statement->name);
        if (!wanted && !statement->code.rolls)
            continue;
        if (!wanted && statement->kind != STATEMENT_FILL) {
            statement->kind = STATEMENT_FILL;
            statement->code = code_cast(writer, statement->code, "void");
        }
        if (statement->code.text)
            note_names(writer, statement->code.text);
        block->items[--first] = statement;
    }
    if (first)
        block->items += first;
    block->count -= first;
}

void prune(Writer *writer) {
    prune_block(writer, &writer->body);
    prune_block(writer, &writer->dice);
}

static bool returns(const Block *block) {
    return block->count && block->items[block->count - 1]->kind == STATEMENT_RETURN;
}

static void print_if(Writer *writer, Buf *out, const Statement *statement, int depth) {
    const Block *yes = &statement->yes, *no = &statement->no;
    Code test = statement->code;
    if (!yes->count) {
        test = code_not(writer, test);
        yes = &statement->no;
        no = &statement->yes;
    }
    bool bare = !no->count && yes->count == 1 && returns(yes);
    buf_printf(out, "if (%s)%s\n", test.text, bare ? "" : " {");
    print_block(writer, out, yes, depth + 1);
    if (no->count) {
        buf_printf(out, "%*s} else {\n", depth * 4, "");
        print_block(writer, out, no, depth + 1);
    }
    if (!bare)
        buf_printf(out, "%*s}\n", depth * 4, "");
}

void print_block(Writer *writer, Buf *out, const Block *block, int depth) {
    EACH (item, *block) {
        const Statement *statement = *item;
        const char *text = statement->code.text;
        buf_printf(out, "%*s", depth * 4, "");
        switch (statement->kind) {
        case STATEMENT_DECLARE:
            buf_puts(out, c_declaration(writer->emitter, statement->type, statement->name));
            buf_printf(out, "%s%s;\n", text ? " = " : "", text ? text : "");
            break;
        case STATEMENT_ASSIGN: buf_printf(out, "%s = %s;\n", statement->name, text); break;
        case STATEMENT_FILL: buf_printf(out, "%s;\n", text); break;
        case STATEMENT_RETURN: buf_printf(out, "return %s;\n", text); break;
        case STATEMENT_IF: print_if(writer, out, statement, depth); break;
        }
    }
}
