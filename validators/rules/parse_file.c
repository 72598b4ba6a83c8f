/* Rules files: their declarations and imports. */
#include "validators/base/input.h"
#include "validators/base/language.h"
#include "validators/base/limits.h"
#include "validators/base/messages/declarations.h"
#include "validators/base/unicode.h"
#include "validators/rules/parser.h"

/* A table or a fn, to be read again once every name is known. */
typedef struct Pending {
    Parser at;
    const Declaration *declared;
} Pending;

typedef struct Loader {
    Worker *worker;
    Program *program;
    VEC(Pending) pending;
    int depth;
} Loader;

static void load_file(Loader *loader, const char *path, Span import);

static Str folder_of(const Parser *parser) {
    return path_folder(
        str_of(sources_get(&parser->worker->run->sources, parser->origin.source)->path));
}

static Declaration *declare(Parser *parser, const Message *what) {
    Declaration *declared = NEW(parser->arena, Declaration);
    declared->name = parse_word(parser, what, &declared->span);
    if (parser->failed)
        return declared;
    void **slot = map_slot(parser->arena, &parser->program->names, declared->name);
    if (*slot) {
        add_note(parser->worker,
                 report(parser->worker, RULE_DUPLICATE_NAME, declared->span,
                        SAY(name_declared_twice, declared->name)),
                 ((Declaration *)*slot)->span, SAY(first_written_here));
    } else {
        *slot = declared;
        PUSH(parser->arena, parser->program->declarations, declared);
    }
    return declared;
}

static void parse_table_rest(Parser *parser, Table *table) {
    *table = (Table){.name = table->name,
                     .span = table->span,
                     .comment = table->comment,
                     .optional = table->optional,
                     .faulty = table->faulty,
                     .from.folder = folder_of(parser)};
    parse_source(parser, &table->from);
    if (token_is(parser, parser->token, "{"))
        parser->fresh = parser->token.start; /* it may stand on a line of its own */
    table->record = parse_body(parser, table);
}

static bool skip_arrow(Parser *parser) {
    Token next = peek(parser);
    return at(parser, "-") && !next.spaced && token_is(parser, next, ">") && skip(parser, "-") &&
           skip(parser, ">");
}

static void parse_fn_rest(Parser *parser, Fn *fn) {
    fn->params = fn->is_const ? (Params){0} : parse_params(parser);
    if (!fn->is_const && (skip(parser, ":") || skip_arrow(parser)))
        fn->result = parse_type(parser);
    expect(parser, "=", WORDS(where_before_value));
    fn->body = parse_expr(parser);
}

static void parse_table(Loader *loader, Parser *parser, Str comment) {
    Table *table = NEW(parser->arena, Table);
    table->optional = skip(parser, "optional");
    expect(parser, "table", WORDS(where_after_optional));
    Declaration *declared = declare(parser, WORDS(want_new_table_name));
    declared->table = table;
    table->name = declared->name;
    table->span = declared->span;
    table->comment = comment;
    table->faulty = map_get(&parser->program->names, table->name) != declared;
    PUSH(parser->arena, loader->pending, (Pending){*parser, declared});
    parse_table_rest(parser, table);
    PUSH(parser->arena, parser->program->tables, table);
}

static void parse_fn(Loader *loader, Parser *parser, Str comment) {
    size_t start = parser->token.start;
    Fn *fn = NEW(parser->arena, Fn);
    fn->is_const = at(parser, "const");
    advance(parser);
    Declaration *declared = declare(parser, WORDS(want_new_name));
    declared->fn = fn;
    fn->name = declared->name;
    fn->span = declared->span;
    fn->comment = comment;
    if (fn->is_const) {
        PUSH(parser->arena, parser->program->consts, fn);
    } else {
        PUSH(parser->arena, parser->program->fns, fn);
        PUSH(parser->arena, loader->pending, (Pending){*parser, declared});
    }
    parse_fn_rest(parser, fn);
    fn->text = str_slice(parser->text, start, MAX(start, parser->previous.end));
}

static void parse_watch(Loader *loader, Parser *parser, Str comment) {
    size_t start = parser->token.start;
    Declaration *declared = NEW(parser->arena, Declaration);
    Fn *fn = declared->fn = NEW(parser->arena, Fn);
    advance(parser);
    fn->name = parse_word(parser, WORDS(want_new_name), &fn->span);
    fn->comment = comment;
    PUSH(parser->arena, parser->program->watches, fn);
    PUSH(parser->arena, loader->pending, (Pending){*parser, declared});
    parse_fn_rest(parser, fn);
    fn->text = str_slice(parser->text, start, MAX(start, parser->previous.end));
}

static void parse_enum(Parser *parser) {
    Declaration *declared = declare(parser, WORDS(want_new_enum_name));
    declared->enumeration = parse_enum_members(parser);
    declared->enumeration->name = declared->name;
    declared->enumeration->span = declared->span;
    PUSH(parser->arena, parser->program->enums, declared->enumeration);
}

static void parse_named_type(Parser *parser) {
    Declaration *declared = declare(parser, WORDS(want_new_type_name));
    expect(parser, "=", WORDS(where_before_type));
    declared->type = NEW(parser->arena, NamedType);
    declared->type->at = *parser;
    parse_type(parser);
}

static void parse_expect(Parser *parser) {
    size_t start = parser->token.start;
    Fn *fn = parse_fn_body(parser, STR("expect"), (Span){0});
    fn->span = span_since(parser, start);
    fn->text = str_slice(parser->text, start, MAX(start, parser->previous.end));
    PUSH(parser->arena, parser->program->expects, fn);
}

static void parse_import(Loader *loader, Parser *parser) {
    Value path = parse_plain_string(parser, WORDS(want_import_path));
    if (parser->failed)
        return;
    const char *folder = str_copy(parser->arena, folder_of(parser));
    const char *whole = path_join(parser->arena, str_of(folder), value_text(&path));
    if (input_has_path(loader->worker, folder, value_text(&path))) { /* in just this case */
        load_file(loader, whole, value_span(&path));
    } else {
        report_missing_file(loader->worker, value_span(&path), whole);
        loader->program->cut_short = true;
    }
}

static void parse_language(Parser *parser) {
    Program *program = parser->program;
    Value name = parse_plain_string(parser, WORDS(want_language));
    if (parser->failed)
        return;
    const Language *language;
    if (!language_find(value_text(&name), &language)) {
        report(
            parser->worker, RULE_BAD_DECLARATION, value_span(&name),
            SAY(no_such_language_spoken, QUOTED(value_text(&name)), language_codes(parser->arena)));
        return;
    }
    if (program->language.len && !str_equal(program->language, value_text(&name))) {
        add_note(
            parser->worker,
            report(parser->worker, RULE_BAD_DECLARATION, value_span(&name), SAY(second_language)),
            program->language_span, SAY(first_written_here));
        return;
    }
    program->language = value_text(&name);
    program->language_span = value_span(&name);
}

static const char *const openers[] = {"import", "const",    "enum",     "type",  "table",
                                      "fn",     "expect",   "optional", "check", "warn",
                                      "on",     "language", "watch"};
enum { OPENERS_ONLY_AT_TOP = 8 };

bool at_declaration(const Parser *parser) {
    for (size_t i = 0; i < OPENERS_ONLY_AT_TOP; i++)
        if (parser->token.first && at(parser, openers[i]))
            return true;
    return false;
}

static void refuse_declaration(Parser *parser) {
    Str words[COUNT_OF(openers)];
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        words[i] = str_of(openers[i]);
    refuse_word(parser, WORDS(want_declaration), words, COUNT_OF(words));
}

static void parse_declaration(Loader *loader, Parser *parser) {
    Str comment = comment_above(parser);
    if (skip(parser, "import")) {
        parse_import(loader, parser);
    } else if (at(parser, "table") || at(parser, "optional")) {
        parse_table(loader, parser, comment);
    } else if (at(parser, "fn") || at(parser, "const")) {
        parse_fn(loader, parser, comment);
    } else if (at(parser, "watch")) {
        parse_watch(loader, parser, comment);
    } else if (skip(parser, "enum")) {
        parse_enum(parser);
    } else if (skip(parser, "type")) {
        parse_named_type(parser);
    } else if (skip(parser, "language")) {
        parse_language(parser);
    } else if (skip(parser, "expect")) {
        parse_expect(parser);
    } else if (at(parser, "check") || at(parser, "warn")) {
        Check *check = parse_check(parser);
        PUSH(parser->arena, parser->program->checks, check);
    } else if (skip(parser, "on")) {
        Policy policy = parse_policy(parser);
        PUSH(parser->arena, parser->program->policies, policy);
    } else {
        refuse_declaration(parser);
    }
    if (kind_here(parser) != TOKEN_END && !at_declaration(parser))
        expected(parser, WORDS(want_declaration_end));
}

static bool is_readable_text(Worker *worker, const Source *source) {
    size_t valid = utf8_valid_length(source->text);
    const char *nul = memchr(source->text.ptr, 0, valid);
    uint32_t fault = (uint32_t)(nul ? (size_t)(nul - source->text.ptr) : valid);
    if (fault < source->text.len)
        report(worker, RULE_BAD_ENCODING, (Span){source->id, fault, fault + 1}, SAY(rules_not_utf8))
            ->help = WORDS(save_rules_as_utf8);
    return fault == source->text.len;
}

/* Takes back a declaration that failed. An import has nothing of its own to take back. */
static void forget(Loader *loader, const Program *before, size_t pending) {
    Program *program = loader->program;
    if (program->files.count != before->files.count)
        return;
    for (size_t i = before->declarations.count; i < program->declarations.count; i++)
        *map_slot(&loader->worker->arena, &program->names, program->declarations.items[i]->name) =
            NULL;
    program->declarations.count = before->declarations.count;
    program->tables.count = before->tables.count;
    program->enums.count = before->enums.count;
    program->fns.count = before->fns.count;
    program->consts.count = before->consts.count;
    program->expects.count = before->expects.count;
    program->watches.count = before->watches.count;
    program->checks.count = before->checks.count;
    program->policies.count = before->policies.count;
    loader->pending.count = pending;
}

static void parse_file(Loader *loader, const Source *source) {
    Value text = value_of_text(source->text, (Span){source->id, 0, (uint32_t)source->text.len});
    Parser parser = parser_begin(loader->worker, loader->program, &text);
    while (parser.token.kind != TOKEN_END) {
        Token first = parser.token;
        Layout outer = begin_item(&parser);
        Program before = *loader->program;
        size_t pending = loader->pending.count;
        parse_declaration(loader, &parser);
        parser.layout = outer;
        if (!parser.failed)
            continue;
        forget(loader, &before, pending);
        recover(&parser, first, -1);
        note_lost_names(&parser, first);
    }
}

/* False when the file is not to be read, which is no fault if it was read before. */
static bool is_new_file(Loader *loader, const char *path, const char *real_path, Span import) {
    Worker *worker = loader->worker;
    if (!real_path && import.source) {
        report_missing_file(worker, import, path);
        loader->program->cut_short = true;
        return false;
    }
    EACH (file, loader->program->files) {
        if (!real_path || strcmp((*file)->real_path, real_path) != 0)
            continue;
        if ((*file)->open)
            report(worker, RULE_BAD_DECLARATION, import,
                   SAY(import_closes_cycle, (*file)->source->path))
                ->help = WORDS(import_can_go);
        return false;
    }
    if (loader->depth > LIMIT_IMPORT_DEPTH)
        report(worker, RULE_LIMIT_EXCEEDED, import, SAY(imports_too_deep, LIMIT_IMPORT_DEPTH));
    loader->program->cut_short |= loader->depth > LIMIT_IMPORT_DEPTH;
    return loader->depth <= LIMIT_IMPORT_DEPTH;
}

static void load_file(Loader *loader, const char *path, Span import) {
    Worker *worker = loader->worker;
    const char *real_path = input_real(worker, path);
    if (!is_new_file(loader, path, real_path, import))
        return;
    RulesFile *file = NEW(&worker->arena, RulesFile);
    *file =
        (RulesFile){sources_add(&worker->run->sources, path), real_path ? real_path : path, true};
    PUSH(&worker->arena, loader->program->files, file);
    loader->depth++;
    if (source_load(worker, file->source, LIMIT_RULES_BYTES) &&
        is_readable_text(worker, file->source))
        parse_file(loader, file->source);
    else
        loader->program->cut_short = true;
    loader->depth--;
    file->open = false;
}

/* So that a misspelt name in a type that nothing uses yet is still found. */
static void expand_unused_types(const Program *program) {
    EACH (each, program->declarations) {
        const Declaration *declared = *each;
        if (declared->type && !declared->type->used) {
            Parser parser = declared->type->at;
            parser.expanding = true;
            expand_named_type(&parser, declared->name, declared->span);
        }
    }
}

void parse_program(Worker *worker, Program *program, const char *path) {
    Loader loader = {.worker = worker, .program = program};
    load_file(&loader, path, (Span){0});
    if (program->cut_short)
        return;
    EACH (pending, loader.pending) {
        pending->at.expanding = true;
        if (pending->declared->table)
            parse_table_rest(&pending->at, pending->declared->table);
        else
            parse_fn_rest(&pending->at, pending->declared->fn);
        program->cut_short |= pending->at.failed;
        if (program->cut_short)
            return;
    }
    expand_unused_types(program);
}

Strs rules_imports(Worker *worker, const char *path) {
    Strs imports = {0};
    Str bytes;
    if (input_read(worker, path, LIMIT_RULES_BYTES, &bytes) || str_find(bytes, STR("import")) < 0)
        return imports;
    size_t findings = worker->findings.count;
    Value text = value_of_text(bytes, (Span){0});
    for (Parser parser = parser_begin(worker, NULL, &text); parser.token.kind != TOKEN_END;) {
        bool is_import = parser.token.first && at(&parser, "import");
        advance(&parser);
        if (!is_import || parser.token.kind != TOKEN_STRING)
            continue;
        Value name = parse_plain_string(&parser, WORDS(want_import_path));
        const char *real = input_real(
            worker, path_join(&worker->arena, path_folder(str_of(path)), value_text(&name)));
        if (real)
            PUSH(&worker->arena, imports, str_of(real));
        parser.failed = false;
    }
    worker->findings.count = findings;
    return imports;
}
