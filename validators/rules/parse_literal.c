/* Numbers, dice, patterns and quoted text. */
#include "validators/base/limits.h"
#include "validators/base/messages/expressions.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/notation/dice.h"
#include "validators/rules/expr_parser.h"

#include <errno.h>
#include <stdlib.h>

Expr *parse_number(Parser *parser) {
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
        syntax_error(parser, span_here(parser),
                     scale > LIMIT_DECIMAL_DIGITS ? SAY(too_many_decimals, LIMIT_DECIMAL_DIGITS)
                                                  : SAY(number_too_wide));
    Expr *expr = new_literal(parser, value_number(scaled, fits ? (int)scale : 0, (Span){0}));
    advance(parser);
    return expr;
}

/* The lines from the last one before the current token that is not indented, to the next such. */
static Str current_declaration(const Parser *parser) {
    Str text = parser->text;
    size_t start = parser->token.start, end = start;
    while (start && !(strchr("\r\n", text.ptr[start - 1]) && lex_rule_name(text, start) > start))
        start--;
    while (end < text.len &&
           !(strchr("\r\n", text.ptr[end]) && lex_rule_name(text, end + 1) > end + 1))
        end++;
    return str_slice(text, start, end);
}

/* Parsing comes before names are resolved, so this goes by the text and errs toward a name. */
static bool d_may_be_a_name(const Parser *parser) {
    const Program *program = parser->program;
    EACH (param, parser->params)
        if (str_is(param->name, "d"))
            return true;
    Str declaration = program->typed ? parser->text : current_declaration(parser);
    if (map_get(&program->names, STR("d")) || lex_binds_d(declaration))
        return true;
    if (program->typed || str_starts_with(declaration, STR("fn ")))
        return false;
    /* A record can be given fields elsewhere, and a const may be declared further on. */
    EACH (file, program->files)
        if (lex_binds_d((*file)->source->text))
            return true;
    return false;
}

/* `d%` is a die, unless it can be the start of a remainder. */
static bool at_percentile(const Parser *parser) {
    Token after = lex_token(parser->text, peek(parser));
    bool sign = token_is(parser, after, "+") || token_is(parser, after, "-");
    return (after.first || sign || follows_a_value(parser, after)) && !d_may_be_a_name(parser);
}

/* Whether a word, with what touches it up to `end`, can only be dice. */
static bool word_starts_dice(const Parser *parser, size_t end) {
    if (end <= parser->token.end)
        return false;
    return parser->text.ptr[parser->token.start + 1] != '%' ||
           (token_is(parser, parser->token, "d") && at_percentile(parser));
}

Expr *parse_dice(Parser *parser) {
    size_t start = parser->token.start, end = lex_dice(parser->text, start);
    Str text = str_slice(parser->text, start, end);
    if (kind_here(parser) == TOKEN_WORD && !word_starts_dice(parser, end))
        return NULL;
    Expr *expr = new_literal(parser, value_at(VALUE_DICE, (Span){0}));
    const Message *reason = dice_read(text, &expr->as.value.as.dice);
    if (reason)
        syntax_error(parser, span_between(parser, start, end),
                     SAY(literal_is_not_dice, text, reason));
    resume_at(parser, end);
    return spanning(parser, expr, start);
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

Expr *parse_pattern(Parser *parser) {
    size_t start = parser->token.start, end = lex_pattern(parser->text, start);
    size_t flags_end = end == start ? end : lex_rule_name(parser->text, end);
    Str flags = str_slice(parser->text, end, flags_end);
    Expr *expr = new_literal(parser, value_at(VALUE_PATTERN, (Span){0}));
    if (token_is(parser, parser->previous, "/"))
        syntax_error(parser, span_here(parser), SAY(no_double_slash))->help =
            WORDS(help_double_slash);
    else if (end == start)
        syntax_error(parser, span_here(parser), SAY(pattern_unclosed));
    else if (end == start + 2)
        syntax_error(parser, span_between(parser, start, end), SAY(pattern_empty))->help =
            WORDS(help_comment_mark);
    else if (flags.len && !str_is(flags, "i"))
        syntax_error(parser, span_between(parser, end, flags_end), SAY(pattern_flag));
    else
        expr->as.value.as.pattern = shared_pattern(parser, start, end, flags.len > 0);
    resume_at(parser, flags_end);
    return spanning(parser, expr, start);
}

Expr *parse_template(Parser *parser) {
    size_t start = parser->token.start, offset = start + 1;
    Expr *whole = new_node(parser, OP_TEMPLATE);
    if (kind_here(parser) != TOKEN_STRING)
        expected(parser, WORDS(want_template));
    while (!parser->failed) {
        Str part = scan_string_part(parser, &offset, true);
        add_arg(parser, whole, new_literal(parser, value_of_text(part, (Span){0})));
        if (parser->failed || parser->text.ptr[offset] == '"')
            break;
        Span brace = span_between(parser, offset, offset + 1);
        size_t line = parser->token.line_start;
        resume_at(parser, offset + 1);
        add_arg(parser, whole, parse_expr(parser));
        if (!at(parser, "}") || parser->token.line_start != line)
            syntax_error(parser, brace, SAY(brace_unclosed))->help = WORDS(help_escape_brace);
        offset = parser->token.end;
    }
    resume_at(parser, offset + 1);
    return spanning(parser, whole->args.count == 1 ? whole->args.items[0] : whole, start);
}
