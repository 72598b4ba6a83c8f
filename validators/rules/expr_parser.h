/* What the files that parse expressions share. */
#ifndef RULES_EXPR_PARSER_H
#define RULES_EXPR_PARSER_H

#include "validators/rules/parser.h"

/* parse_expr.c */
Expr *new_node(Parser *parser, Op op);
void add_arg(Parser *parser, Expr *expr, Expr *arg);
Expr *new_literal(Parser *parser, Value value);
/* Gives the node the span from `start` to the last token read. */
Expr *spanning(const Parser *parser, Expr *expr, size_t start);
/* Whether a token could only go on with the expression before it, or end it. */
bool follows_a_value(const Parser *parser, Token token);

/* parse_literal.c */
Expr *parse_number(Parser *parser);
Expr *parse_pattern(Parser *parser);
/* At dice or a word; NULL unless dice start there. Those that could be a name, such as d6, are left
 * to the typer. */
Expr *parse_dice(Parser *parser);

/* parse_form.c */
/* Whether `if`, `let`, `for` or `not` stands here, and is no field's name. */
bool at_keyword(const Parser *parser, const char *word);
/* What starts with a word: a form, a truth or a name. */
Expr *parse_word_form(Parser *parser);
Expr *parse_record_literal(Parser *parser);

#endif
