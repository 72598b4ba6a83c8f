/* Moving through tokens, the layout rule, syntax errors, and words and quoted text. */
#include "validators/rules/parser.h"

#include "validators/base/limits.h"
#include "validators/base/messages/declarations.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/rules/advice.h"

static const Layout FREE_LAYOUT = {-1, -1};

Parser parser_begin(Worker *worker, Program *program, const Value *text) {
    Parser parser = {.worker = worker, .arena = &worker->arena, .program = program};
    parser.origin = *text;
    parser.text = (Str){str_copy(parser.arena, value_text(text)), text->len};
    parser.layout = FREE_LAYOUT;
    parser.token = lex_token(parser.text, (Token){0});
    return parser;
}

Token peek(const Parser *parser) {
    return lex_token(parser->text, parser->token);
}

void advance(Parser *parser) {
    if (parser->failed)
        return;
    parser->previous = parser->token;
    parser->token = peek(parser);
}

void resume_at(Parser *parser, size_t offset) {
    if (!parser->failed)
        parser->token.end = offset;
    advance(parser);
}

TokenKind kind_here(const Parser *parser) {
    const Token *token = &parser->token;
    bool outside = token->first && (ptrdiff_t)token->indent <= parser->layout.margin &&
                   token->start != parser->fresh;
    return parser->failed || outside ? TOKEN_END : token->kind;
}

static Str token_text(const Parser *parser, Token token) {
    Str text = str_slice(parser->text, token.start, token.end);
    return str_equal(text, STR("−")) ? STR("-") : text;
}

bool token_is(const Parser *parser, Token token, const char *text) {
    return str_is(token_text(parser, token), text);
}

bool at(const Parser *parser, const char *text) {
    char first = parser->text.ptr[parser->token.start];
    if (first != *text && first != *"−") /* which reads as "-" */
        return false;
    if (kind_here(parser) == TOKEN_END || !token_is(parser, parser->token, text))
        return false;
    /* A word that opens a line before a colon names a field, whatever else it could mean. */
    return !(parser->token.first && parser->token.kind == TOKEN_WORD &&
             token_is(parser, peek(parser), ":"));
}

bool skip(Parser *parser, const char *text) {
    bool found = at(parser, text);
    if (found)
        advance(parser);
    return found;
}

Span span_between(const Parser *parser, size_t start, size_t end) {
    return text_span(&parser->origin, start, MAX(start, end));
}

Span span_here(const Parser *parser) {
    return span_between(parser, parser->token.start, parser->token.end);
}

Span span_since(const Parser *parser, size_t start) {
    return span_between(parser, start, parser->previous.end);
}

static size_t previous_line(Str text, size_t line_start) {
    size_t at = line_start - 1;
    if (at > 0 && text.ptr[at] == '\n' && text.ptr[at - 1] == '\r')
        at--;
    while (at > 0 && text.ptr[at - 1] != '\n' && text.ptr[at - 1] != '\r')
        at--;
    return at;
}

Str comment_above(const Parser *parser) {
    Strs lines = {0};
    for (size_t end = parser->token.line_start; parser->token.first && end > 0;) {
        size_t start = previous_line(parser->text, end);
        Str line = str_trim(str_slice(parser->text, start, end));
        if (!str_starts_with(line, STR("#")))
            break;
        PUSH(parser->arena, lines, str_trim(str_slice(line, 1, line.len)));
        end = start;
    }
    Buf buf = {0};
    for (size_t i = lines.count; i-- > 0;)
        buf_printf(&buf, "%.*s%s", STR_ARG(lines.items[i]), i ? "\n" : "");
    return buf_finish(&buf, parser->arena);
}

Finding *syntax_error(Parser *parser, Span span, Message message) {
    if (parser->failed)
        return NEW(parser->arena, Finding);
    parser->failed = true;
    return report(parser->worker, RULE_RULES_SYNTAX, span, message);
}

Finding *expected(Parser *parser, const Message *what) {
    if (kind_here(parser) == TOKEN_END) {
        bool continues = parser->token.kind != TOKEN_END && parser->layout.margin >= 0;
        Finding *finding = syntax_error(parser, span_since(parser, parser->previous.end),
                                        SAY(expected_but_line_ends, what));
        if (continues)
            finding->help = WORDS(indent_to_go_on);
        return finding;
    }
    Str found = token_text(parser, parser->token);
    Finding *finding = syntax_error(
        parser, span_here(parser), SAY(expected_but_found, what, text_brief(parser->arena, found)));
    finding->help = token_advice(token_text(parser, parser->previous), found,
                                 message_words(parser->arena, NULL, what));
    return finding;
}

void refuse_word(Parser *parser, const Message *what, const Str *words, size_t count) {
    Str found = str_slice(parser->text, parser->token.start, parser->token.end);
    Suggestion near = closest_name(parser->worker, found, words, count);
    Finding *finding = expected(parser, what);
    if (near.found && !str_equal(near.name, found))
        add_suggestion(parser->worker, finding, near.name);
}

void expect(Parser *parser, const char *text, const Message *where) {
    if (!skip(parser, text))
        expected(parser, KEEP(parser->arena, want_token_at, text, where));
}

void limit_error(Parser *parser, const Message *what, int limit) {
    if (parser->expanding)
        parser->program->cut_short = true;
    syntax_error(parser, span_here(parser), SAY(past_parser_limit, what, limit))->rule =
        rule_name(RULE_LIMIT_EXCEEDED);
}

bool descend(Parser *parser) {
    if (++parser->depth > LIMIT_NESTING)
        limit_error(parser, WORDS(parsed_too_deeply), LIMIT_NESTING);
    return !parser->failed;
}

Layout begin_item(Parser *parser) {
    Layout outer = parser->layout;
    parser->layout = (Layout){(ptrdiff_t)parser->token.indent, -1};
    parser->fresh = parser->token.start;
    parser->nodes = 0;
    return outer;
}

void recover(Parser *parser, Token first, ptrdiff_t outer_margin) {
    size_t failed_line = parser->token.line_start;
    parser->failed = false;
    parser->token = first;
    for (advance(parser); parser->token.kind != TOKEN_END; advance(parser)) {
        const Token *token = &parser->token;
        if (!token->first || token->indent > first.indent)
            continue;
        bool closes = token->kind == TOKEN_SYMBOL && strchr("})]", parser->text.ptr[token->start]);
        /* A closer at the construct's own indent is its last line, unless the body around it is
           not indented. */
        bool outer = outer_margin >= 0 &&
                     (token->indent < first.indent || (ptrdiff_t)token->indent <= outer_margin);
        if (closes ? outer : token->line_start >= failed_line)
            return;
    }
}

Bracket open_bracket(Parser *parser) {
    Bracket bracket = {parser->layout, span_here(parser)};
    parser->layout = FREE_LAYOUT;
    advance(parser);
    return bracket;
}

void close_bracket(Parser *parser, Bracket bracket, const char *closer) {
    if (!at(parser, closer)) {
        bool later_line = parser->token.first || parser->token.kind == TOKEN_END;
        if (later_line)
            syntax_error(parser, bracket.span, SAY(bracket_never_closed, closer));
        else
            add_note(parser->worker, expected(parser, KEEP(parser->arena, want_token, closer)),
                     bracket.span, SAY(to_close_this));
    }
    advance(parser);
    parser->layout = bracket.outer;
}

static Str composed(Parser *parser, Str text) {
    Value value = value_of_text(text, (Span){0});
    value = text_nfc(parser->arena, &value);
    return value_text(&value);
}

Str parse_word(Parser *parser, const Message *what, Span *span) {
    *span = span_here(parser);
    if (kind_here(parser) != TOKEN_WORD) {
        expected(parser, what);
        return STR("");
    }
    Str word = composed(parser, token_text(parser, parser->token));
    advance(parser);
    return word;
}

Str parse_rule_name(Parser *parser, Span *span) {
    size_t start = parser->token.start, end = lex_rule_name(parser->text, start);
    *span = span_between(parser, start, end);
    if (kind_here(parser) == TOKEN_END || end == start)
        expected(parser, WORDS(want_rule_name));
    resume_at(parser, end);
    return composed(parser, str_slice(parser->text, start, end));
}

static void add_escape(Parser *parser, Buf *buf, size_t at) {
    char c = parser->text.ptr[at + 1];
    if (c == 'n' || c == 't') {
        buf_putc(buf, c == 'n' ? '\n' : '\t');
    } else if (c && strchr("\"\\{}", c)) {
        buf_putc(buf, c);
    } else {
        syntax_error(parser, span_between(parser, at, at + 1), SAY(backslash_starts_no_escape))
            ->help = WORDS(how_to_write_backslash);
    }
}

Str scan_string_part(Parser *parser, size_t *offset, bool braces) {
    Buf buf = {0};
    size_t at = *offset;
    for (char c; !parser->failed && (c = parser->text.ptr[at]) != '"' && !(braces && c == '{');) {
        if (c == '\0' || c == '\n' || c == '\r') {
            syntax_error(parser, span_between(parser, *offset - 1, at),
                         SAY(text_has_no_closing_quote));
        } else if (c == '\\') {
            add_escape(parser, &buf, at);
            at += 2;
        } else {
            buf_putc(&buf, parser->text.ptr[at++]);
        }
    }
    *offset = MIN(at, parser->text.len);
    return composed(parser, buf_finish(&buf, parser->arena));
}

Value parse_plain_string(Parser *parser, const Message *what) {
    size_t start = parser->token.start, offset = start + 1;
    if (kind_here(parser) != TOKEN_STRING)
        expected(parser, KEEP(parser->arena, want_in_quotes, what));
    Str text = scan_string_part(parser, &offset, false);
    resume_at(parser, offset + 1);
    return value_of_text(text, span_since(parser, start));
}

Value parse_name(Parser *parser, const Message *what) {
    if (kind_here(parser) == TOKEN_STRING)
        return parse_plain_string(parser, what);
    Span span;
    Str word = parse_word(parser, what, &span);
    return value_of_text(word, span);
}

Param parse_field_name(Parser *parser) {
    Value name = parse_name(parser, WORDS(want_field_name));
    return (Param){value_text(&name), value_span(&name), NULL};
}

Str parse_key(Parser *parser, const Message *what) {
    size_t start = parser->token.start;
    if (kind_here(parser) == TOKEN_NUMBER || at(parser, "-")) {
        parse_primary(parser);
        return str_slice(parser->text, start, MAX(start, parser->previous.end));
    }
    Value key = parse_name(parser, what);
    return value_text(&key);
}
