/* The forms of expression that start with a word or a brace: choices, names, loops and records. */
#include "validators/base/messages/declarations.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/expr_parser.h"

static Expr *parse_if(Parser *parser) {
    Expr *expr = new_node(parser, OP_IF);
    advance(parser);
    add_arg(parser, expr, parse_expr(parser));
    expect(parser, "then", WORDS(where_after_condition));
    add_arg(parser, expr, parse_expr(parser));
    expect(parser, "else", WORDS(where_else));
    add_arg(parser, expr, parse_expr(parser));
    return expr;
}

static Expr *parse_let(Parser *parser) {
    Expr *expr = new_node(parser, OP_LET);
    ptrdiff_t outer = parser->layout.let_column;
    size_t column = parser->token.start - parser->token.line_start;
    parser->layout.let_column = (ptrdiff_t)(parser->token.first ? parser->token.indent : column);
    advance(parser);
    expr->name = parse_word(parser, WORDS(want_new_name), &expr->name_span);
    expect(parser, "=", WORDS(where_after_bound_name));
    add_arg(parser, expr, parse_expr(parser));
    parser->layout.let_column = outer;
    if (!skip(parser, ";") && !parser->token.first && parser->token.kind != TOKEN_END)
        expected(parser, WORDS(want_let_end));
    if (kind_here(parser) == TOKEN_END)
        syntax_error(parser, expr->span, SAY(let_unused))->help = WORDS(help_let_result);
    add_arg(parser, expr, parse_expr(parser));
    return expr;
}

/* `NAME in LIST [if KEEP]: BODY`, from the word before it. */
static Expr *parse_loop(Parser *parser, Op op) {
    Expr *expr = new_node(parser, op);
    advance(parser);
    expr->name = parse_word(parser, WORDS(want_new_name), &expr->name_span);
    expect(parser, "in", WORDS(where_after_bound_name));
    add_arg(parser, expr, parse_expr(parser));
    add_arg(parser, expr,
            skip(parser, "if") ? parse_expr(parser)
                               : new_literal(parser, value_bool(true, (Span){0})));
    expect(parser, ":", op == OP_PICK ? WORDS(where_before_weight) : WORDS(where_after_sequence));
    add_arg(parser, expr, parse_expr(parser));
    return expr;
}

/* `fold NAME = START for ...` */
static Expr *parse_fold(Parser *parser) {
    Span span;
    advance(parser);
    Str name = parse_word(parser, WORDS(want_new_name), &span);
    advance(parser);
    Expr *start = parse_expr(parser);
    if (!at(parser, "for"))
        expected(parser, WORDS(want_fold_for));
    Expr *expr = parse_loop(parser, OP_FOLD);
    expr->carried = name;
    add_arg(parser, expr, start);
    return expr;
}

bool at_keyword(const Parser *parser, const char *word) {
    if (!at(parser, word))
        return false;
    Parser after = *parser;
    advance(&after);
    if (kind_here(&after) == TOKEN_SYMBOL)
        return (str_is(str_of(word), "if") || str_is(str_of(word), "not")) &&
               (at(&after, "(") || at(&after, "[") || (at(&after, "-") && !peek(&after).spaced));
    return kind_here(&after) != TOKEN_END && !at(&after, "and") && !at(&after, "or") &&
           !at(&after, "in") && !at(&after, "then") && !at(&after, "else");
}

/* `pick w in` and `fold x =`, on one line, could mean nothing else. */
static bool at_loop(const Parser *parser, const char *word, const char *after_name) {
    if (!at(parser, word))
        return false;
    Token name = peek(parser), after = lex_token(parser->text, name);
    return name.kind == TOKEN_WORD && !name.first && !follows_a_value(parser, name) &&
           token_is(parser, after, after_name);
}

Expr *parse_word_form(Parser *parser) {
    size_t start = parser->token.start;
    Expr *expr;
    if (at_keyword(parser, "if")) {
        expr = parse_if(parser);
    } else if (at_keyword(parser, "let")) {
        expr = parse_let(parser);
    } else if (at_keyword(parser, "for")) {
        expr = parse_loop(parser, OP_FOR);
    } else if (at_loop(parser, "pick", "in")) {
        expr = parse_loop(parser, OP_PICK);
    } else if (at_loop(parser, "fold", "=")) {
        expr = parse_fold(parser);
    } else if (at(parser, "true") || at(parser, "false")) {
        expr = new_literal(parser, value_bool(at(parser, "true"), (Span){0}));
        advance(parser);
    } else {
        expr = new_node(parser, OP_NAME);
        expr->name = parse_word(parser, WORDS(want_value), &expr->name_span);
    }
    return spanning(parser, expr, start);
}

/* Each field is an OP_MEMBER around its value, until the typer takes the names. */
Expr *parse_record_literal(Parser *parser) {
    size_t start = parser->token.start;
    Expr *record = new_node(parser, OP_RECORD);
    Bracket bracket = open_bracket(parser);
    do {
        Expr *field = new_node(parser, OP_MEMBER);
        Value name = parse_name(parser, WORDS(want_field_name));
        field->name = value_text(&name);
        field->name_span = value_span(&name);
        expect(parser, ":", WORDS(where_after_bound_name));
        add_arg(parser, field, parse_expr(parser));
        add_arg(parser, record, field);
    } while ((skip(parser, ",") || parser->token.first) && kind_here(parser) != TOKEN_END &&
             !at(parser, "}"));
    close_bracket(parser, bracket, "}");
    return spanning(parser, record, start);
}
