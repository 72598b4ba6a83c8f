/* The body of a table or a record: fields, checks, policies, waivers and engines. */
#include "validators/base/messages/declarations.h"
#include "validators/rules/parser.h"

Fn *parse_fn_body(Parser *parser, Str name, Span span) {
    Fn *fn = NEW(parser->arena, Fn);
    fn->name = name;
    fn->span = span;
    fn->body = parse_expr(parser);
    return fn;
}

Policy parse_policy(Parser *parser) {
    static const char *const severities[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_IGNORE] = "ignore"};
    Policy policy = {0};
    policy.rule = parse_rule_name(parser, &policy.span);
    for (Severity each = 0; each < COUNT_OF(severities) && !policy.sets_severity; each++) {
        policy.sets_severity = skip(parser, severities[each]);
        policy.severity = each;
    }
    if (kind_here(parser) == TOKEN_STRING && !token_is(parser, peek(parser), ":")) {
        policy.message = NEW(parser->arena, Fn);
        policy.message->body = parse_template(parser);
        policy.message->span = policy.message->body->span;
    } else if (!policy.sets_severity) {
        expected(parser, WORDS(want_severity));
    }
    return policy;
}

Check *parse_check(Parser *parser) {
    size_t start = parser->token.start;
    Check *check = NEW(parser->arena, Check);
    check->fn.comment = comment_above(parser);
    check->severity = at(parser, "warn") ? SEVERITY_WARNING : SEVERITY_ERROR;
    advance(parser);
    check->fn.name = parse_rule_name(parser, &check->fn.span);
    if (skip(parser, "at"))
        check->at = parse_expr(parser);
    expect(parser, ":", WORDS(where_after_check_name));
    check->fn.body = parse_expr(parser);
    for (;;) {
        if (!check->message && skip(parser, "else")) {
            check->message = parse_template(parser);
        } else if (!check->help && skip(parser, "help")) {
            check->help = parse_template(parser);
        } else if (skip(parser, "note")) {
            CheckNote note = {.place = parse_expr(parser)};
            note.message = parse_template(parser);
            PUSH(parser->arena, check->notes, note);
        } else {
            break;
        }
    }
    check->fn.text = str_slice(parser->text, start, MAX(start, parser->previous.end));
    return check;
}

static bool parse_field_option(Parser *parser, Field *field) {
    if (skip(parser, "optional")) {
        field->optional = true;
    } else if (skip(parser, "default")) {
        field->default_expr = parse_expr(parser);
    } else if (skip(parser, "null")) {
        field->nulls = parse_strings(parser, WORDS(want_null_spelling));
        field->optional = true;
    } else if (skip(parser, "unique")) {
        field->unique = true;
    } else if (skip(parser, "dense")) {
        field->dense = field->unique = true;
    } else if (skip(parser, "indexed")) {
        field->indexed = true;
    } else if (skip(parser, "inherit")) {
        field->inherit = true;
    } else if (skip(parser, "acyclic")) {
        field->acyclic = true;
    } else if (skip(parser, "unnamed")) {
        field->unnamed = true;
    } else if (skip(parser, "omit")) {
        field->omit = true;
    } else if (skip(parser, "on")) {
        Policy policy = parse_policy(parser);
        PUSH(parser->arena, field->policies, policy);
    } else {
        return false;
    }
    return true;
}

static void parse_field(Parser *parser, Record *record, bool is_key, Str comment) {
    Field *field = NEW(parser->arena, Field);
    Value name = parse_name(parser, WORDS(want_body_item));
    *field = (Field){.name = value_text(&name), .span = value_span(&name), .comment = comment};
    field->is_key = is_key;
    expect(parser, ":", WORDS(where_after_field_name));
    field->type = parse_type(parser);
    while (parse_field_option(parser, field))
        continue;
    if (kind_here(parser) != TOKEN_END && !parser->token.first && !at(parser, ",") &&
        !at(parser, "}")) {
        const Str words[] = {STR("optional"), STR("default"), STR("null"),     STR("unique"),
                             STR("dense"),    STR("omit"),    STR("length"),   STR("matches"),
                             STR("split"),    STR("allow"),   STR("distinct"), STR("rolls"),
                             STR("indexed"),  STR("inherit"), STR("acyclic"),  STR("unnamed")};
        refuse_word(parser, WORDS(want_field_option), words, COUNT_OF(words));
    }
    PUSH(parser->arena, record->fields, field);
}

static void parse_include(Parser *parser, Record *record) {
    Span span;
    Str name = parse_word(parser, WORDS(want_record_type), &span);
    const Type *type = expand_named_type(parser, name, span);
    if (type->kind != TYPE_RECORD) {
        if (type->kind != TYPE_ERROR)
            report(parser->worker, RULE_BAD_DECLARATION, span, SAY(only_record_included, name));
        record->incomplete = true;
        return;
    }
    EACH (field, type->record->fields)
        PUSH(parser->arena, record->fields, *field);
    EACH (unique, type->record->uniques)
        PUSH(parser->arena, record->uniques, *unique);
    EACH (key, type->record->keys)
        PUSH(parser->arena, record->keys, *key);
    EACH (check, type->record->checks)
        PUSH(parser->arena, record->checks, *check);
    EACH (policy, type->record->policies)
        PUSH(parser->arena, record->policies, *policy);
    record->open |= type->record->open;
    record->incomplete |= type->record->incomplete;
}

/* Whether a name stands alone in its item, or before a comma. */
static bool is_bare_name(const Parser *parser, Token name) {
    Token after = lex_token(parser->text, name);
    return (name.kind == TOKEN_WORD || name.kind == TOKEN_STRING) &&
           !token_is(parser, after, ":") &&
           (after.first || after.kind == TOKEN_END || token_is(parser, after, ",") ||
            token_is(parser, after, "}"));
}

/* A comma goes on with the names unless another item follows it. */
static Unique parse_field_names(Parser *parser) {
    size_t start = parser->token.start;
    Unique unique = {0};
    do
        PUSH(parser->arena, unique.names, parse_field_name(parser));
    while (at(parser, ",") && !peek(parser).first && is_bare_name(parser, peek(parser)) &&
           skip(parser, ","));
    unique.span = span_since(parser, start);
    return unique;
}

static void parse_waiver(Parser *parser, Table *table) {
    size_t start = parser->token.start;
    Waiver waiver = {0};
    waiver.rule = parse_rule_name(parser, &waiver.rule_span);
    expect(parser, "for", WORDS(where_before_row_key));
    waiver.key = parse_key(parser, WORDS(want_row_key));
    waiver.span = span_since(parser, start);
    expect(parser, "because", WORDS(where_before_reason));
    Value reason = parse_plain_string(parser, WORDS(want_reason));
    waiver.reason = str_trim(value_text(&reason));
    if (!waiver.reason.len)
        syntax_error(parser, value_span(&reason), SAY(waiver_needs_reason));
    PUSH(parser->arena, table->waivers, waiver);
}

static void parse_record_item(Parser *parser, Record *record);
static void parse_role(Parser *parser, Binding *binding);

/* A role with a binding, else one of the record's own. After a fault, nothing is left of it. */
static void parse_item(Parser *parser, Record *record, Binding *binding) {
    Record old_record = *record;
    Table old_table = record->table ? *record->table : (Table){0};
    Binding old_binding = binding ? *binding : (Binding){0};
    if (binding)
        parse_role(parser, binding);
    else
        parse_record_item(parser, record);
    if (!skip(parser, ",") && kind_here(parser) != TOKEN_END && !parser->token.first &&
        !at(parser, "}"))
        expected(parser, WORDS(want_item_end));
    if (!parser->failed)
        return;
    *record = old_record;
    if (record->table)
        *record->table = old_table;
    if (binding)
        *binding = old_binding;
}

/* Items between braces, one a line or separated by commas. A faulty item costs only itself. */
static void parse_items(Parser *parser, Record *record, Binding *binding) {
    if (!at(parser, "{"))
        expected(parser, KEEP(parser->arena, want_token, "{"));
    ptrdiff_t margin = parser->layout.margin;
    size_t opening_line = parser->token.line_start;
    Bracket bracket = open_bracket(parser);
    while (kind_here(parser) != TOKEN_END && !at(parser, "}") &&
           !(margin >= (ptrdiff_t)parser->token.indent && at_declaration(parser))) {
        Token first = parser->token;
        Layout outer = begin_item(parser);
        bool is_check = at(parser, "check") || at(parser, "warn");
        parse_item(parser, record, binding);
        parser->layout = outer;
        if (!parser->failed || first.line_start == opening_line ||
            (parser->expanding && parser->program->cut_short))
            continue;
        recover(parser, first, margin);
        /* The rows can be read without a check or a role, but not without a field or a setting. */
        record->incomplete |= !note_lost_names(parser, first) || !(is_check || binding);
    }
    close_bracket(parser, bracket, "}");
}

static void parse_role(Parser *parser, Binding *binding) {
    Span span;
    Str name = parse_word(parser, WORDS(want_role_name), &span);
    bool is_formula = at(parser, "(");
    Params params = is_formula ? parse_params(parser) : (Params){0};
    expect(parser, ":", WORDS(where_after_role_name));
    Fn *role = parse_fn_body(parser, name, span);
    role->params = params;
    PUSH(parser->arena, binding->roles, role);
    PUSH(parser->arena, binding->is_formula, is_formula);
}

static void parse_binding(Parser *parser, Record *record, Table *table) {
    Binding binding = {0};
    binding.name = parse_word(parser, WORDS(want_engine_name), &binding.span);
    parse_items(parser, record, &binding);
    PUSH(parser->arena, table->bindings, binding);
}

static void parse_table_item(Parser *parser, Record *record) {
    Table *table = record->table;
    if (!table)
        syntax_error(parser, span_here(parser), SAY(belongs_in_table_body));
    else if (skip(parser, "waive"))
        parse_waiver(parser, table);
    else if (skip(parser, "engine"))
        parse_binding(parser, record, table);
    else if (skip(parser, "translate"))
        parse_translation(parser, table);
}

static void parse_record_item(Parser *parser, Record *record) {
    Str comment = comment_above(parser);
    if (token_is(parser, peek(parser), ":")) {
        parse_field(parser, record, false, comment);
    } else if (skip(parser, "...")) {
        record->open = true;
    } else if (at(parser, "check") || at(parser, "warn")) {
        Check *check = parse_check(parser);
        PUSH(parser->arena, record->checks, check);
    } else if (skip(parser, "on")) {
        Policy policy = parse_policy(parser);
        PUSH(parser->arena, record->policies, policy);
    } else if (skip(parser, "include")) {
        parse_include(parser, record);
    } else if (skip(parser, "unique")) {
        PUSH(parser->arena, record->uniques, parse_field_names(parser));
    } else if (at(parser, "waive") || at(parser, "engine") || at(parser, "translate")) {
        parse_table_item(parser, record);
    } else {
        bool is_key = skip(parser, "key");
        if (is_key && kind_here(parser) != TOKEN_END && is_bare_name(parser, parser->token))
            PUSH(parser->arena, record->keys, parse_field_names(parser));
        else
            parse_field(parser, record, is_key, comment);
    }
}

Record *parse_body(Parser *parser, Table *table) {
    Record *record = NEW(parser->arena, Record);
    record->table = table;
    parse_items(parser, record, NULL);
    return record;
}
