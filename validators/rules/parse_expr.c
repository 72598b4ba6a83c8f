/* Expressions, by precedence climbing. */
#include "validators/base/limits.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/notation/dice.h"
#include "validators/rules/parser.h"

#include <errno.h>
#include <stdlib.h>

enum Level { OR = 1, AND, NOT, COMPARE, DEFAULT, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT };

static const struct Operator {
    const char *text;
    Op op;
    int level;
} operators[] = {
    {"or", OP_OR, OR},
    {"and", OP_AND, AND},
    {"==", OP_EQUAL, COMPARE},
    {"!=", OP_NOT_EQUAL, COMPARE},
    {"<", OP_LESS, COMPARE},
    {"<=", OP_LESS_EQUAL, COMPARE},
    {">", OP_GREATER, COMPARE},
    {">=", OP_GREATER_EQUAL, COMPARE},
    {"in", OP_IN, COMPARE},
    {"not", OP_NOT, COMPARE}, /* not in */
    {"contains", OP_CONTAINS, COMPARE},
    {"matches", OP_MATCHES, COMPARE},
    {"??", OP_DEFAULT, DEFAULT},
    {"|", OP_BIT_OR, BIT_OR},
    {"^", OP_BIT_XOR, BIT_XOR},
    {"&", OP_BIT_AND, BIT_AND},
    {"<<", OP_SHIFT_LEFT, SHIFT},
    {">>", OP_SHIFT_RIGHT, SHIFT},
    {"+", OP_ADD, SUM},
    {"-", OP_SUBTRACT, SUM},
    {"*", OP_MULTIPLY, PRODUCT},
    {"/", OP_DIVIDE, PRODUCT},
    {"%", OP_MODULO, PRODUCT},
};

static Expr *parse_level(Parser *parser, int level);

static Expr *new_node(Parser *parser, Op op) {
    if (++parser->nodes > LIMIT_EXPRESSION_NODES)
        limit_error(parser, "this expression has too many parts", LIMIT_EXPRESSION_NODES);
    Expr *expr = NEW(parser->arena, Expr);
    expr->op = op;
    expr->span = span_here(parser);
    return expr;
}

static void add_arg(Parser *parser, Expr *expr, Expr *arg) {
    PUSH(parser->arena, expr->args, arg);
    expr->depth = MAX(expr->depth, arg->depth + 1);
    if (expr->depth > LIMIT_NESTING)
        limit_error(parser, "this is nested too deeply", LIMIT_NESTING);
}

static Expr *spanning(const Parser *parser, Expr *expr, size_t start) {
    expr->span = span_since(parser, start);
    return expr;
}

static Expr *literal(Parser *parser, Value value) {
    Expr *expr = new_node(parser, OP_LITERAL);
    expr->as.value = value;
    return expr;
}

static Expr *parse_number(Parser *parser) {
    Str text = str_slice(parser->text, parser->token.start, parser->token.end);
    ptrdiff_t point = str_find(text, STR("."));
    size_t scale = point < 0 ? 0 : text.len - (size_t)point - 1;
    int64_t scaled = 0;
    bool fits = scale <= LIMIT_DECIMAL_DIGITS;
    if (text.len > 2 && (text.ptr[1] == 'x' || text.ptr[1] == 'X')) {
        errno = 0;
        scaled = strtoll(text.ptr, NULL, 16);
        fits = errno == 0;
    } else if (fits) {
        fits = number_parse(text, (int)scale, &scaled) == NUMBER_OK;
    }
    if (!fits)
        syntax_error(parser, span_here(parser), "this number does not fit in 64 bits");
    Expr *expr = literal(parser, value_number(scaled, fits ? (int)scale : 0, (Span){0}));
    advance(parser);
    return expr;
}

static Expr *parse_dice(Parser *parser) {
    Str text = str_slice(parser->text, parser->token.start, parser->token.end);
    Value value = value_at(VALUE_DICE, (Span){0});
    const char *reason = dice_parse(text, &value.as.dice);
    if (reason)
        syntax_error(parser, span_here(parser), "`%.*s` is not dice: %s", STR_ARG(text), reason);
    Expr *expr = literal(parser, value);
    advance(parser);
    return expr;
}

/* Named types are read again at each use, so a pattern is compiled once for its text. */
static const Pattern *shared_pattern(Parser *parser, size_t start, size_t end, bool ignore_case) {
    Value text = value_of_text(str_slice(parser->text, start + 1, end - 1),
                               span_between(parser, start + 1, end - 1));
    Str key = str_slice(parser->text, start, end + ignore_case);
    const Pattern *pattern = map_get(&parser->program->patterns, key);
    if (pattern)
        return pattern;
    text = text_nfc(parser->arena, &text);
    pattern = pattern_compile(parser->worker, value_text(&text), ignore_case, value_span(&text));
    parser->failed |= !pattern;
    /* Cells are read on several threads, and must leave the program as it is. */
    if (!parser->program->typed)
        *map_slot(parser->arena, &parser->program->patterns, key) = (void *)pattern;
    return pattern;
}

static Expr *parse_pattern(Parser *parser) {
    size_t start = parser->token.start, end = lex_pattern(parser->text, start);
    size_t flags_end = end == start ? end : lex_rule_name(parser->text, end);
    Str flags = str_slice(parser->text, end, flags_end);
    Expr *expr = literal(parser, value_at(VALUE_PATTERN, (Span){0}));
    if (token_is(parser, parser->previous, "/"))
        syntax_error(parser, span_here(parser), "there is no `//`")->help =
            message_legacy("`/` already rounds down, and a comment starts with #");
    else if (end == start)
        syntax_error(parser, span_here(parser), "this pattern has no closing `/`, or no `]`");
    else if (end == start + 2)
        syntax_error(parser, span_between(parser, start, end), "this pattern is empty")->help =
            message_legacy("a comment starts with #");
    else if (flags.len && !str_is(flags, "i"))
        syntax_error(parser, span_between(parser, end, flags_end), "a pattern's only flag is `i`");
    else
        expr->as.value.as.pattern = shared_pattern(parser, start, end, flags.len > 0);
    resume_at(parser, flags_end);
    return spanning(parser, expr, start);
}

Expr *parse_template(Parser *parser) {
    size_t start = parser->token.start, offset = start + 1;
    Expr *whole = new_node(parser, OP_TEMPLATE);
    if (kind_here(parser) != TOKEN_STRING)
        expected(parser, "a message in double quotes");
    while (!parser->failed) {
        Str part = scan_string_part(parser, &offset, true);
        add_arg(parser, whole, literal(parser, value_of_text(part, (Span){0})));
        if (parser->failed || parser->text.ptr[offset] == '"')
            break;
        Span brace = span_between(parser, offset, offset + 1);
        size_t line = parser->token.line_start;
        resume_at(parser, offset + 1);
        add_arg(parser, whole, parse_expr(parser));
        if (!at(parser, "}") || parser->token.line_start != line)
            syntax_error(parser, brace, "this brace is not closed after its expression")->help =
                message_legacy("write \\{ for a brace that is only text");
        offset = parser->token.end;
    }
    resume_at(parser, offset + 1);
    return spanning(parser, whole->args.count == 1 ? whole->args.items[0] : whole, start);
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

static Expr *parse_if(Parser *parser) {
    Expr *expr = new_node(parser, OP_IF);
    advance(parser);
    add_arg(parser, expr, parse_expr(parser));
    expect(parser, "then", "after the condition");
    add_arg(parser, expr, parse_expr(parser));
    expect(parser, "else", "with the value for the other case");
    add_arg(parser, expr, parse_expr(parser));
    return expr;
}

static Expr *parse_let(Parser *parser) {
    Expr *expr = new_node(parser, OP_LET);
    ptrdiff_t outer = parser->layout.let_column;
    size_t column = parser->token.start - parser->token.line_start;
    parser->layout.let_column = (ptrdiff_t)(parser->token.first ? parser->token.indent : column);
    advance(parser);
    expr->name = parse_word(parser, "a name", &expr->name_span);
    expect(parser, "=", "after the name");
    add_arg(parser, expr, parse_expr(parser));
    parser->layout.let_column = outer;
    if (!skip(parser, ";") && !parser->token.first && parser->token.kind != TOKEN_END)
        expected(parser, "a new line or `;` after the value of a `let`");
    if (kind_here(parser) == TOKEN_END)
        syntax_error(parser, expr->span, "nothing follows this `let` to use its name")->help =
            message_legacy("write the result on the next line, as deep as the `let`, or after `;`");
    add_arg(parser, expr, parse_expr(parser));
    return expr;
}

static Expr *parse_for(Parser *parser) {
    Expr *expr = new_node(parser, OP_FOR);
    advance(parser);
    expr->name = parse_word(parser, "a name", &expr->name_span);
    expect(parser, "in", "after the name");
    add_arg(parser, expr, parse_expr(parser));
    add_arg(parser, expr,
            skip(parser, "if") ? parse_expr(parser) : literal(parser, value_bool(true, (Span){0})));
    expect(parser, ":", "after what a `for` goes through");
    add_arg(parser, expr, parse_expr(parser));
    return expr;
}

/* `if`, `let`, `for` and `not` are a field's name where no value follows them. */
static bool at_keyword(const Parser *parser, const char *word) {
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

static Expr *parse_word_form(Parser *parser) {
    size_t start = parser->token.start;
    Expr *expr;
    if (at_keyword(parser, "if")) {
        expr = parse_if(parser);
    } else if (at_keyword(parser, "let")) {
        expr = parse_let(parser);
    } else if (at_keyword(parser, "for")) {
        expr = parse_for(parser);
    } else if (at(parser, "true") || at(parser, "false")) {
        expr = literal(parser, value_bool(at(parser, "true"), (Span){0}));
        advance(parser);
    } else {
        expr = new_node(parser, OP_NAME);
        expr->name = parse_word(parser, "a value", &expr->name_span);
    }
    return spanning(parser, expr, start);
}

Expr *parse_primary(Parser *parser) {
    size_t start = parser->token.start;
    TokenKind kind = kind_here(parser);
    if (kind == TOKEN_WORD)
        return parse_word_form(parser);
    if (kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (kind == TOKEN_DICE)
        return parse_dice(parser);
    if (kind == TOKEN_STRING)
        return parse_template(parser);
    if (at(parser, "/"))
        return parse_pattern(parser);
    if (at(parser, "-") && token_is(parser, peek(parser), "9223372036854775808")) {
        resume_at(parser, peek(parser).end); /* the one number whose opposite does not fit */
        return spanning(parser, literal(parser, value_number(INT64_MIN, 0, (Span){0})), start);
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
        add_arg(parser, expr, parse_level(parser, PRODUCT + 1));
    } else if (kind == TOKEN_BAD_NUMBER)
        expected(parser, "a number, or dice such as 2d6 or 4d6kh3");
    else
        expected(parser, "a value");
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
            Value name = parse_name(parser, "a field's name");
            outer->op = OP_MEMBER;
            outer->name = value_text(&name);
            outer->name_span = value_span(&name);
        } else if (outer->op == OP_APPLY) {
            parse_items(parser, outer, ")");
        } else {
            Bracket bracket = open_bracket(parser);
            add_arg(parser, outer, parse_expr(parser));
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

static const struct Operator *operator_here(const Parser *parser) {
    if (kind_here(parser) == TOKEN_END || ends_let(parser))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (at(parser, operators[i].text))
            return &operators[i];
    return NULL;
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
        add_arg(parser, range, parse_level(parser, DEFAULT));
    return spanning(parser, range, start);
}

static Expr *parse_operand(Parser *parser, int level) {
    if (level > NOT || !at_keyword(parser, "not"))
        return parse_postfix(parser);
    size_t start = parser->token.start;
    Expr *expr = new_node(parser, OP_NOT);
    advance(parser);
    add_arg(parser, expr, parse_level(parser, NOT));
    return spanning(parser, expr, start);
}

static Expr *parse_operation(Parser *parser, const struct Operator *found, Expr *left,
                             size_t start) {
    Expr *expr = new_node(parser, found->op == OP_NOT ? OP_IN : found->op);
    expr->name = str_of(found->text);
    advance(parser);
    if (found->op == OP_NOT)
        expect(parser, "in", "after `not`");
    add_arg(parser, expr, left);
    add_arg(parser, expr, parse_level(parser, found->level + (found->op != OP_DEFAULT)));
    spanning(parser, expr, start);
    const struct Operator *next = operator_here(parser);
    if (found->level == COMPARE && next && next->level == COMPARE)
        syntax_error(parser, span_here(parser), "comparisons do not chain")->help =
            message_legacy("join them with `and`, or write `x in 1..10`");
    if (found->op != OP_NOT)
        return expr;
    Expr *negated = new_node(parser, OP_NOT);
    add_arg(parser, negated, expr);
    return spanning(parser, negated, start);
}

static Expr *parse_level(Parser *parser, int level) {
    size_t start = parser->token.start;
    Expr *expr = descend(parser) ? parse_operand(parser, level) : new_node(parser, OP_LIST);
    for (;;) {
        const struct Operator *found = operator_here(parser);
        if (level <= DEFAULT && at(parser, "..") && expr->op != OP_RANGE)
            expr = parse_range(parser, expr, start);
        else if (found && found->level >= level)
            expr = parse_operation(parser, found, expr, start);
        else
            break;
    }
    parser->depth--;
    return expr;
}

Expr *parse_expr(Parser *parser) {
    return parse_level(parser, OR);
}
