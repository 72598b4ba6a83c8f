/* Expressions, by precedence climbing over the table of operators. */
#include "validators/base/limits.h"
#include "validators/base/messages/declarations.h"
#include "validators/base/messages/expressions.h"
#include "validators/rules/expr_parser.h"

static Expr *parse_level(Parser *parser, Notation level);

Expr *new_node(Parser *parser, Op op) {
    if (++parser->nodes > LIMIT_EXPRESSION_NODES)
        limit_error(parser, WORDS(expression_too_large), LIMIT_EXPRESSION_NODES);
    Expr *expr = NEW(parser->arena, Expr);
    expr->op = op;
    expr->span = span_here(parser);
    return expr;
}

void add_arg(Parser *parser, Expr *expr, Expr *arg) {
    PUSH(parser->arena, expr->args, arg);
    expr->depth = MAX(expr->depth, arg->depth + 1);
    if (expr->depth > LIMIT_NESTING)
        limit_error(parser, WORDS(parsed_too_deeply), LIMIT_NESTING);
}

Expr *spanning(const Parser *parser, Expr *expr, size_t start) {
    expr->span = span_since(parser, start);
    return expr;
}

Expr *new_literal(Parser *parser, Value value) {
    Expr *expr = new_node(parser, OP_LITERAL);
    expr->as.value = value;
    return expr;
}

static void parse_items(Parser *parser, Expr *expr, const char *closer) {
    Bracket bracket = open_bracket(parser);
    while (!parser->failed && !at(parser, closer)) {
        add_arg(parser, expr, parse_expr(parser));
        if (!skip(parser, ","))
            break;
    }
    close_bracket(parser, bracket, closer);
}

Expr *parse_primary(Parser *parser) {
    size_t start = parser->token.start;
    TokenKind kind = kind_here(parser);
    Expr *dice = kind == TOKEN_DICE || kind == TOKEN_WORD ? parse_dice(parser) : NULL;
    if (dice)
        return dice;
    if (kind == TOKEN_WORD)
        return parse_word_form(parser);
    if (kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (at(parser, "{"))
        return parse_record_literal(parser);
    if (kind == TOKEN_STRING)
        return parse_template(parser);
    if (at(parser, "/"))
        return parse_pattern(parser);
    if (at(parser, "-") && token_is(parser, peek(parser), "9223372036854775808")) {
        resume_at(parser, peek(parser).end); /* the one number whose opposite does not fit */
        return spanning(parser, new_literal(parser, value_number(INT64_MIN, 0, (Span){0})), start);
    }
    if (at(parser, "(")) {
        Bracket bracket = open_bracket(parser);
        Expr *inner = parse_expr(parser);
        close_bracket(parser, bracket, ")");
        return inner;
    }
    Expr *expr = new_node(parser, OP_LIST);
    if (at(parser, "["))
        parse_items(parser, expr, "]");
    else if (at(parser, "-") || at(parser, "+")) {
        expr->op = at(parser, "-") ? OP_NEGATE : OP_PLUS;
        advance(parser);
        add_arg(parser, expr, parse_level(parser, PREFIX_SIGN));
    } else if (kind == TOKEN_BAD_NUMBER)
        expected(parser, WORDS(want_number_or_dice));
    else
        expected(parser, WORDS(want_value));
    return spanning(parser, expr, start);
}

static Expr *parse_postfix(Parser *parser) {
    size_t start = parser->token.start;
    Expr *expr = parse_primary(parser);
    /* A bracket that opens a line starts a new value. */
    while (at(parser, ".") || (!parser->token.first && (at(parser, "(") || at(parser, "[")))) {
        Expr *outer = new_node(parser, at(parser, "(") ? OP_APPLY : OP_INDEX);
        add_arg(parser, outer, expr);
        if (skip(parser, ".")) {
            Value name = parse_name(parser, WORDS(want_field_name));
            outer->op = OP_MEMBER;
            outer->name = value_text(&name);
            outer->name_span = value_span(&name);
        } else if (outer->op == OP_APPLY) {
            parse_items(parser, outer, ")");
        } else {
            Bracket bracket = open_bracket(parser);
            do
                add_arg(parser, outer, parse_expr(parser));
            while (skip(parser, ","));
            close_bracket(parser, bracket, "]");
        }
        expr = spanning(parser, outer, start);
    }
    return expr;
}

/* A `let` ends with its line, unless the next is indented deeper than the `let` itself. */
static bool ends_let(const Parser *parser) {
    return parser->token.first && (ptrdiff_t)parser->token.indent <= parser->layout.let_column;
}

static const OpInfo *infix_operator(const Parser *parser, Token token) {
    if (token_is(parser, token, "not"))
        return &op_table[OP_IN]; /* not in */
    char first = parser->text.ptr[token.start];
    for (const OpInfo *info = op_table; info < op_table + op_count; info++)
        if (info->notation >= INFIX_OR && (first == *info->spelling || first == *"−") &&
            token_is(parser, token, info->spelling))
            return info;
    return NULL;
}

static const OpInfo *operator_here(const Parser *parser) {
    if (kind_here(parser) == TOKEN_END || ends_let(parser))
        return NULL;
    const OpInfo *info = infix_operator(parser, parser->token);
    return info && (at(parser, info->spelling) || at(parser, "not")) ? info : NULL;
}

bool follows_a_value(const Parser *parser, Token token) {
    static const char *const enders[] = {")", "]",  "}",    ",",    ";",  ":",
                                         ".", "..", "then", "else", "if", "for"};
    for (size_t i = 0; i < COUNT_OF(enders); i++)
        if (token_is(parser, token, enders[i]))
            return true;
    return token.kind == TOKEN_END || infix_operator(parser, token);
}

/* An open range has one argument. */
static Expr *parse_range(Parser *parser, Expr *low, size_t start) {
    Expr *range = new_node(parser, OP_RANGE);
    bool loose = parser->token.spaced;
    advance(parser);
    bool open = kind_here(parser) == TOKEN_END || (parser->token.spaced && !loose) ||
                at(parser, ")") || at(parser, ",") || at(parser, ":");
    add_arg(parser, range, low);
    if (!open)
        add_arg(parser, range, parse_level(parser, INFIX_DEFAULT));
    return spanning(parser, range, start);
}

static Expr *parse_operand(Parser *parser, Notation level) {
    if (level > PREFIX_NOT || !at_keyword(parser, "not"))
        return parse_postfix(parser);
    size_t start = parser->token.start;
    Expr *expr = new_node(parser, OP_NOT);
    advance(parser);
    add_arg(parser, expr, parse_level(parser, PREFIX_NOT));
    return spanning(parser, expr, start);
}

static Expr *parse_operation(Parser *parser, const OpInfo *found, Expr *left, size_t start) {
    Expr *expr = new_node(parser, found->op);
    bool has_not = at(parser, "not"), to_the_right = found->op == OP_DEFAULT;
    expr->name = str_of(has_not ? "not" : found->spelling);
    advance(parser);
    if (has_not)
        expect(parser, "in", WORDS(where_after_not));
    add_arg(parser, expr, left);
    add_arg(parser, expr, parse_level(parser, found->notation + !to_the_right));
    spanning(parser, expr, start);
    const OpInfo *next = operator_here(parser);
    if (found->notation == INFIX_COMPARE && next && next->notation == INFIX_COMPARE)
        syntax_error(parser, span_here(parser), SAY(comparisons_chained))->help =
            WORDS(help_unchain);
    if (!has_not)
        return expr;
    Expr *negated = new_node(parser, OP_NOT);
    add_arg(parser, negated, expr);
    return spanning(parser, negated, start);
}

static Expr *parse_level(Parser *parser, Notation level) {
    size_t start = parser->token.start;
    Expr *expr = descend(parser) ? parse_operand(parser, level) : new_node(parser, OP_LIST);
    for (;;) {
        const OpInfo *found = operator_here(parser);
        if (level <= INFIX_DEFAULT && at(parser, "..") && expr->op != OP_RANGE)
            expr = parse_range(parser, expr, start);
        else if (found && found->notation >= level)
            expr = parse_operation(parser, found, expr, start);
        else
            break;
    }
    parser->depth--;
    return expr;
}

Expr *parse_expr(Parser *parser) {
    return parse_level(parser, INFIX_OR);
}
