/* Types as they are written. Bounds stay expressions until the type checker works them out. */
#include "validators/base/limits.h"
#include "validators/base/messages/declarations.h"
#include "validators/notation/c_name.h"
#include "validators/rules/parser.h"

static Type *new_type(Parser *parser, TypeKind kind) {
    if (parser->expanding && ++parser->program->type_count > LIMIT_TYPE_NODES)
        limit_error(parser, WORDS(too_many_type_parts), LIMIT_TYPE_NODES);
    Type *type = NEW(parser->arena, Type);
    type->kind = kind;
    type->span = span_here(parser);
    type->bounds = (Bounds){.low = INT64_MIN, .high = INT64_MAX};
    return type;
}

static bool at_bounds(const Parser *parser) {
    TokenKind kind = kind_here(parser);
    Token next = peek(parser);
    return kind == TOKEN_NUMBER || at(parser, "-") || at(parser, "+") || at(parser, "..") ||
           (kind == TOKEN_WORD && !next.spaced && token_is(parser, next, ".."));
}

static Bounds parse_bounds(Parser *parser) {
    Bounds bounds = {.low = INT64_MIN, .high = INT64_MAX};
    if (!at(parser, ".."))
        bounds.low_expr = parse_primary(parser);
    if (!at(parser, ".."))
        expected(parser, WORDS(want_dots));
    else if (bounds.low_expr && parser->token.spaced)
        syntax_error(parser, span_here(parser), SAY(bound_must_touch));
    advance(parser);
    TokenKind kind = kind_here(parser);
    if (!parser->token.spaced && (kind == TOKEN_NUMBER || kind == TOKEN_WORD || at(parser, "-") ||
                                  at(parser, "+") || at(parser, "(")))
        bounds.high_expr = parse_primary(parser);
    else if (kind == TOKEN_NUMBER || !bounds.low_expr)
        expected(parser, WORDS(want_upper_bound));
    return bounds;
}

/* A comma goes on with the strings unless a field's name follows it. */
static bool skip_string_comma(Parser *parser) {
    if (!at(parser, ","))
        return false;
    Token next = peek(parser);
    if (next.kind != TOKEN_STRING || token_is(parser, lex_token(parser->text, next), ":"))
        return false;
    advance(parser);
    return true;
}

Strs parse_strings(Parser *parser, const Message *what) {
    Strs strings = {0};
    do {
        Value text = parse_plain_string(parser, what);
        PUSH(parser->arena, strings, value_text(&text));
    } while (skip_string_comma(parser));
    return strings;
}

/* Every use of a named type gets the same enum, so that their values compare. */
static void parse_inline_enum(Parser *parser, Type *type) {
    Enum *enumeration = parse_enum_members(parser);
    Str place = {(const char *)&enumeration->span, sizeof(Span)};
    void **shared = map_slot(parser->arena, &parser->program->inline_enums, place);
    if (!*shared)
        *shared = enumeration;
    type->enumeration = *shared;
}

static void parse_text_options(Parser *parser, Type *type) {
    for (;;) {
        if (skip(parser, "length"))
            type->bounds = parse_bounds(parser);
        else if (skip(parser, "matches"))
            type->pattern_expr = parse_primary(parser);
        else if (is_html(type) && skip(parser, "allow"))
            type->text.allowed = parse_strings(parser, WORDS(want_html_name));
        else
            return;
    }
}

static void parse_list(Parser *parser, Type *type) {
    if (at_bounds(parser))
        type->bounds = parse_bounds(parser);
    expect(parser, "of", WORDS(where_before_item_type));
    type->list.item = parse_type(parser);
    for (;;) {
        if (skip(parser, "split"))
            type->list.separators = parse_strings(parser, WORDS(want_separator));
        else if (skip(parser, "distinct"))
            type->list.distinct = true;
        else
            return;
    }
}

static void parse_flags(Parser *parser, Type *type) {
    parse_list(parser, type);
    type->list.is_flags = type->list.distinct = true;
}

static void parse_extern(Parser *parser, Type *type) {
    Value name = parse_plain_string(parser, WORDS(want_c_type));
    type->text.c_type = str_trim(value_text(&name));
    if (!is_c_type_name(type->text.c_type))
        syntax_error(parser, value_span(&name), SAY(not_a_c_type))->help = WORDS(typedef_it);
    if (!skip(parser, "from"))
        return;
    Value header = parse_plain_string(parser, WORDS(want_c_header));
    type->text.c_header = value_text(&header);
    if (!is_c_header_name(type->text.c_header))
        syntax_error(parser, value_span(&header), SAY(not_a_c_header));
}

static Field *add_part(Parser *parser, Record *record, Str name, Type *type) {
    Field *field = NEW(parser->arena, Field);
    *field = (Field){.name = name, .span = type->span, .type = type};
    PUSH(parser->arena, record->fields, field);
    return field;
}

static void parse_map(Parser *parser, Type *type) {
    type->list.item = new_type(parser, TYPE_RECORD);
    Record *record = type->list.item->record = NEW(parser->arena, Record);
    add_part(parser, record, STR("key"), parse_type(parser));
    expect(parser, "to", WORDS(where_within_map));
    add_part(parser, record, STR("value"), parse_type(parser));
}

/* The built-in types, and what other languages call them. */
static const char *const TYPE_WORDS[][2] = {
    {"string", "text"},   {"str", "text"},       {"integer", "int"},  {"number", "int"},
    {"float", "decimal"}, {"double", "decimal"}, {"boolean", "bool"}, {"array", "list"},
    {"text", "text"},     {"html", "html"},      {"int", "int"},      {"decimal", "decimal"},
    {"bool", "bool"},     {"dice", "dice"},      {"list", "list"},    {"formula", "formula"},
};

/* Made at the first miss, when every name is known. */
static const Speller *type_speller(Parser *parser, bool table_only) {
    Program *program = parser->program;
    const Speller **kept = table_only ? &program->table_speller : &program->type_speller;
    if (*kept)
        return *kept;
    Strs names = {0};
    for (size_t i = 0; i < COUNT_OF(TYPE_WORDS) && !table_only; i++)
        PUSH(parser->arena, names, str_of(TYPE_WORDS[i][0]));
    EACH (each, program->declarations)
        if ((*each)->table || (!table_only && !(*each)->fn))
            PUSH(parser->arena, names, (*each)->name);
    return *kept = speller_new(parser->arena, names.items, names.count);
}

static void report_unknown(Parser *parser, Str name, Span span, bool table_only) {
    Finding *finding =
        report(parser->worker, RULE_UNKNOWN_NAME, span,
               table_only ? SAY(no_table_of_name, name) : SAY(no_type_of_name, name));
    Suggestion near = speller_closest(type_speller(parser, table_only), parser->worker, name);
    bool is_word = !table_only && near.index < COUNT_OF(TYPE_WORDS);
    if (near.found)
        add_suggestion(parser->worker, finding,
                       is_word ? str_of(TYPE_WORDS[near.index][1]) : near.name);
}

static void parse_ref(Parser *parser, Type *type) {
    Span span;
    type->name = parse_word(parser, WORDS(want_table_name), &span);
    if (skip(parser, "by")) {
        Value name = parse_name(parser, WORDS(want_field_name));
        type->ref.by_name = value_text(&name);
        type->ref.by_span = value_span(&name);
    } else if (at(parser, "[")) {
        Bracket bracket = open_bracket(parser);
        do
            PUSH(parser->arena, type->ref.made_of, parse_field_name(parser));
        while (skip(parser, ","));
        close_bracket(parser, bracket, "]");
    }
    type->ref.table = program_table(parser->program, type->name);
    if (parser->expanding && !type->ref.table) {
        report_unknown(parser, type->name, span, true);
        type->kind = TYPE_ERROR;
    }
}

static void write_out(Parser *parser, NamedType *named, Type **type, Span span) {
    if (named->expanding) {
        report(parser->worker, RULE_BAD_DECLARATION, span,
               SAY(type_contains_itself, (*type)->name));
        return;
    }
    Parser there = named->at;
    there.expanding = named->expanding = named->used = true;
    there.depth = parser->depth;
    Str name = (*type)->name;
    *type = parse_type(&there);
    if (!(*type)->name.len)
        (*type)->name = name;
    named->expanding = false;
    parser->failed |= there.failed;
}

Type *expand_named_type(Parser *parser, Str name, Span span) {
    Type *type = new_type(parser, TYPE_ERROR);
    type->span = span;
    type->name = name;
    if (!parser->expanding || parser->failed)
        return type;
    const Declaration *declared = map_get(&parser->program->names, name);
    if (!declared || declared->fn) {
        report_unknown(parser, name, span, false);
    } else if (declared->type) {
        write_out(parser, declared->type, &type, span);
    } else {
        type->kind = declared->table ? TYPE_ROW : TYPE_ENUM;
        if (declared->table)
            type->ref.table = declared->table;
        else
            type->enumeration = declared->enumeration;
    }
    return type;
}

static TypeKind kind_of_word(Str word) {
    static const struct {
        const char *word;
        TypeKind kind;
    } words[] = {
        {"int", TYPE_NUMBER}, {"decimal", TYPE_NUMBER},  {"bool", TYPE_BOOL},
        {"text", TYPE_TEXT},  {"html", TYPE_TEXT},       {"dice", TYPE_DICE},
        {"enum", TYPE_ENUM},  {"ref", TYPE_ROW},         {"list", TYPE_LIST},
        {"map", TYPE_MAP},    {"formula", TYPE_FORMULA},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_is(word, words[i].word))
            return words[i].kind;
    return TYPE_ERROR;
}

static void parse_details(Parser *parser, Type *type) {
    if (type->kind == TYPE_NUMBER && at_bounds(parser)) {
        type->bounds = parse_bounds(parser);
    } else if (type->kind == TYPE_TEXT) {
        parse_text_options(parser, type);
    } else if (type->kind == TYPE_ENUM) {
        parse_inline_enum(parser, type);
    } else if (type->kind == TYPE_ROW) {
        parse_ref(parser, type);
    } else if (type->kind == TYPE_LIST) {
        parse_list(parser, type);
    } else if (type->kind == TYPE_MAP) {
        parse_map(parser, type);
    } else if (type->kind == TYPE_FORMULA) {
        type->formula.params = parse_params(parser);
        type->formula.rolls = skip(parser, "rolls");
    }
}

/* These two words may also be a game's own names for types, so what follows them decides. */
static bool skip_word_before(Parser *parser, const char *word, const char *next) {
    if (!at(parser, word))
        return false;
    Token after = peek(parser);
    bool fits = next ? token_is(parser, after, next) : after.kind == TOKEN_STRING;
    return fits && !after.first && skip(parser, word);
}

/* *label is what the type is called as an alternative. */
static Type *parse_single_type(Parser *parser, Str *label) {
    size_t start = parser->token.start;
    Type *type;
    if (at(parser, "(")) {
        Bracket bracket = open_bracket(parser);
        type = parse_type(parser);
        close_bracket(parser, bracket, ")");
        *label = type->name.len ? type->name : type_word(type);
        return type;
    }
    if (at(parser, "{")) {
        type = new_type(parser, TYPE_RECORD);
        type->record = parse_body(parser, NULL);
        if (skip(parser, "from"))
            type->pattern_expr = parse_primary(parser);
    } else if (skip_word_before(parser, "flags", "of")) {
        type = new_type(parser, TYPE_LIST);
        parse_flags(parser, type);
    } else if (skip_word_before(parser, "extern", NULL)) {
        type = new_type(parser, TYPE_TEXT);
        parse_extern(parser, type);
    } else if (at_bounds(parser)) {
        type = new_type(parser, TYPE_NUMBER);
        type->bounds = parse_bounds(parser);
    } else {
        Span span;
        *label = parse_word(parser, WORDS(want_type), &span);
        if (kind_of_word(*label) == TYPE_ERROR)
            return expand_named_type(parser, *label, span);
        type = new_type(parser, kind_of_word(*label));
        if (type->kind == TYPE_NUMBER)
            type->number.is_decimal = str_is(*label, "decimal");
        else if (type->kind == TYPE_TEXT)
            type->text.is_html = str_is(*label, "html");
        parse_details(parser, type);
    }
    type->span = span_since(parser, start);
    *label = type->name.len ? type->name : type_word(type);
    return type;
}

/* A second alternative of one name is "record_2". */
static void add_alternative(Parser *parser, Record *record, Str label, Type *type) {
    bool taken = false;
    EACH (other, record->fields)
        taken |= str_equal((*other)->name, label);
    if (taken)
        label = str_of(format(parser->arena, "%.*s_%zu", STR_ARG(label), record->fields.count + 1));
    add_part(parser, record, label, type)->optional = true;
}

Type *parse_type(Parser *parser) {
    size_t start = parser->token.start;
    Str label = {0};
    Type *type = descend(parser) ? parse_single_type(parser, &label) : new_type(parser, TYPE_ERROR);
    if (at(parser, "or")) {
        Type *either = new_type(parser, TYPE_EITHER);
        either->record = NEW(parser->arena, Record);
        add_alternative(parser, either->record, label, type);
        while (skip(parser, "or")) {
            type = parse_single_type(parser, &label);
            add_alternative(parser, either->record, label, type);
        }
        either->span = span_since(parser, start);
        type = either;
    }
    parser->depth--;
    return type;
}

Params parse_params(Parser *parser) {
    Params params = {0};
    if (!at(parser, "("))
        expected(parser, WORDS(want_parameters));
    Bracket bracket = open_bracket(parser);
    while (!parser->failed && !at(parser, ")")) {
        Param param;
        param.name = parse_word(parser, WORDS(want_parameter_name), &param.span);
        expect(parser, ":", WORDS(where_before_parameter_type));
        param.type = parse_type(parser);
        PUSH(parser->arena, params, param);
        if (!skip(parser, ","))
            break;
    }
    close_bracket(parser, bracket, ")");
    return params;
}
