/* The header is read back, so that this holds for whatever any part of the back end declares. */
#include "compiler/emit/interface.h"

#include <stdlib.h>

#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"
#include "validators/rules/eval.h"

typedef struct HeaderReader {
    Arena *arena;
    CNames names;
    Buf statement;
    int depth;
} HeaderReader;

static bool is_name_byte(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static Str last_name(Str text) {
    text = str_trim(text);
    size_t start = text.len;
    while (start && is_name_byte(text.ptr[start - 1]))
        start--;
    return str_slice(text, start, text.len);
}

/* Takes what comes before the next `mark`, and the mark, off the front. */
static Str take_until(Str *text, char mark) {
    const char *found = memchr(text->ptr, mark, text->len);
    size_t end = found ? (size_t)(found - text->ptr) : text->len;
    Str taken = str_slice(*text, 0, end);
    *text = str_slice(*text, MIN(end + 1, text->len), text->len);
    return str_trim(taken);
}

static void add_name(HeaderReader *reader, Str name, Str text, Str contract) {
    Arena *arena = reader->arena;
    CName declared = {str_copy(arena, name), str_copy(arena, text), str_copy(arena, contract)};
    PUSH(arena, reader->names, declared);
}

/* A program follows a macro's new value, unless that gives its numbers another meaning. */
static void read_macro(HeaderReader *reader, Str line) {
    Str rest = str_slice(line, strlen("#define "), line.len), name = take_until(&rest, ' ');
    add_name(reader, name, line, str_ends_with(name, STR("_SCALE")) ? rest : STR(""));
}

static void read_enum(HeaderReader *reader, Str text) {
    take_until(&text, '{');
    long long number = 0;
    for (Str members = take_until(&text, '}'); members.len; number++) {
        Str value = take_until(&members, ','), name = take_until(&value, '=');
        number = value.len ? strtoll(value.ptr, NULL, 10) : number;
        Str member = str_of(format(reader->arena, "%.*s = %lld", STR_ARG(name), number));
        add_name(reader, name, member, member);
    }
    Str name = str_trim(text);
    if (name.len)
        add_name(reader, name, str_of(format(reader->arena, "enum %.*s", STR_ARG(name))),
                 STR("enum"));
}

/* Its parameters' names are no part of the contract. */
static void read_function(HeaderReader *reader, Str text) {
    Str rest = text, head = take_until(&rest, '(');
    Buf contract = {0};
    buf_add(&contract, head);
    for (Str parameters = take_until(&rest, ')'); parameters.len;) {
        Str parameter = take_until(&parameters, ',');
        buf_printf(&contract, ", %.*s", (int)(parameter.len - last_name(parameter).len),
                   parameter.ptr);
    }
    add_name(reader, last_name(head), text, buf_str(&contract));
    buf_free(&contract);
}

static void end_statement(HeaderReader *reader) {
    Str text = str_trim(buf_str(&reader->statement));
    if (str_starts_with(text, STR("typedef enum")) || str_starts_with(text, STR("enum {")))
        read_enum(reader, text);
    else if (!str_starts_with(text, STR("typedef")) && str_find(text, STR("(")) >= 0)
        read_function(reader, text);
    else if (text.len)
        add_name(reader, last_name(text), text, text);
    reader->statement.len = 0;
}

static void read_code(HeaderReader *reader, Str line) {
    Buf *statement = &reader->statement;
    for (size_t at = 0; at <= line.len; at++) {
        char c = *(at < line.len ? &line.ptr[at] : " ");
        reader->depth += (c == '{') - (c == '}');
        if (c == ';' && !reader->depth)
            end_statement(reader);
        else if (c != ' ' || (statement->len && statement->data[statement->len - 1] != ' '))
            buf_putc(statement, c);
    }
}

static Str without_comments(Arena *arena, Str text) {
    Buf code = {0};
    for (ptrdiff_t start; (start = str_find(text, STR("/*"))) >= 0;) {
        buf_add(&code, str_slice(text, 0, (size_t)start));
        text = str_slice(text, (size_t)start + 2, text.len);
        text = str_slice(text, MIN((size_t)str_find(text, STR("*/")) + 2, text.len), text.len);
    }
    buf_add(&code, text);
    return buf_finish(&code, arena);
}

CNames c_interface(Worker *worker, Program *program, bool builds) {
    Emitter emitter;
    HeaderReader reader = {.arena = &worker->arena};
    Str text = without_comments(reader.arena, declare_game(&emitter, worker, program, builds));
    while (text.len) {
        Str line = take_until(&text, '\n');
        if (str_is(line, "#ifdef __cplusplus"))
            take_until(&text, '\n');
        else if (str_starts_with(line, STR("#define ")))
            read_macro(&reader, line);
        else if (!str_starts_with(line, STR("#")))
            read_code(&reader, line);
    }
    buf_free(&reader.statement);
    Map declared = {0};
    EACH (name, reader.names)
        *map_slot(reader.arena, &declared, str_of(name->name)) = &reader;
    EACH (claim, emitter.claims) {
        Str name = str_of((*claim)->name);
        if (!builds && !map_get(&declared, name))
            add_name(&reader, name, name, STR(""));
    }
    return reader.names;
}

const char *c_row_constant(Worker *worker, Program *program, const Table *table, size_t id) {
    Value key = row_key(table, id);
    if (!table->key || table->key->omit || table->key->unnamed || !value_known(&key))
        return NULL;
    Emitter emitter = {.worker = worker, .arena = &worker->arena, .program = program};
    emitter.prefix = game_prefix(emitter.arena, program->name);
    return format(emitter.arena, "%s_%s", c_constant(&emitter, table->name, STR("")),
                  spelling(emitter.arena, key_word(emitter.arena, key), true));
}
