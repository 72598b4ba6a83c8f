/* What the parts of the parser share. After a syntax error, every token reads as the end until the
   parser recovers at the next declaration or item, so no caller needs to test for failure. */
#ifndef RULES_PARSER_H
#define RULES_PARSER_H

#include "validators/rules/lexer.h"
#include "validators/rules/program.h"

/* A line that starts with no more indent than `margin` ends the construct. Brackets lift it. */
typedef struct Layout {
    ptrdiff_t margin;
    ptrdiff_t let_column; /* of the `let` whose value is being read, or -1 */
} Layout;

typedef struct Parser {
    Worker *worker;
    Arena *arena;
    Program *program;
    Value origin; /* the text, for spans */
    Str text;
    Token token, previous;
    Layout layout;
    size_t fresh; /* the start of a token that the margin does not stop */
    bool failed;
    /* Files are read twice: for their names, then with named types written out. */
    bool expanding;
    int depth;
    size_t nodes;
    Params params; /* of a formula that is read on its own */
} Parser;

/* `type NAME = ...`, kept as a place to read again, since each use gets fields of its own. */
typedef struct NamedType {
    Parser at;
    bool expanding, used;
} NamedType;

/* parser.c */
Parser parser_begin(Worker *worker, Program *program, const Value *text);
void advance(Parser *parser);
/* Goes on from the end of something that was scanned apart from the tokens. */
void resume_at(Parser *parser, size_t offset);
Token peek(const Parser *parser);
/* TOKEN_END at the end of a declaration or an item too. */
TokenKind kind_here(const Parser *parser);
bool token_is(const Parser *parser, Token token, const char *text);
bool at(const Parser *parser, const char *text);
bool skip(Parser *parser, const char *text);
void expect(Parser *parser, const char *text, const Message *where);
Span span_here(const Parser *parser);
Span span_between(const Parser *parser, size_t start, size_t end);
Span span_since(const Parser *parser, size_t start);
/* The comment lines right above the current token. */
Str comment_above(const Parser *parser);

/* These return a finding that nobody sees when the parser has already failed. */
Finding *syntax_error(Parser *parser, Span span, Message message);
Finding *expected(Parser *parser, const Message *what);
/* The same, suggesting the nearest of some words. */
void refuse_word(Parser *parser, const Message *what, const Str *words, size_t count);
void limit_error(Parser *parser, const Message *what, int limit);
/* Counts one level of nesting; false past the limit. Undo it with `depth--` either way. */
bool descend(Parser *parser);

/* Starts a declaration or an item at the current token. Returns the layout to restore. */
Layout begin_item(Parser *parser);
/* After a failure, skips the lines of the construct that began at `first`. */
void recover(Parser *parser, Token first, ptrdiff_t outer_margin);

typedef struct Bracket {
    Layout outer;
    Span span;
} Bracket;
Bracket open_bracket(Parser *parser);
void close_bracket(Parser *parser, Bracket bracket, const char *closer);

Str parse_word(Parser *parser, const Message *what, Span *span);
Str parse_rule_name(Parser *parser, Span *span);
/* Quoted text in which braces mean nothing. */
Value parse_plain_string(Parser *parser, const Message *what);
/* A word, or quoted text. */
Value parse_name(Parser *parser, const Message *what);
Param parse_field_name(Parser *parser);
/* The same as a name, or a whole number as it is written. */
Str parse_key(Parser *parser, const Message *what);
/* Scans quoted text from *offset up to its closing quote or, with `braces`, an opening brace. */
Str scan_string_part(Parser *parser, size_t *offset, bool braces);

/* parse_expr.c */
Expr *parse_expr(Parser *parser);
Expr *parse_primary(Parser *parser);
Expr *parse_template(Parser *parser);

/* parse_type.c */
Type *parse_type(Parser *parser);
Params parse_params(Parser *parser);
/* Quoted texts, separated by commas. */
Strs parse_strings(Parser *parser, const Message *what);
Type *expand_named_type(Parser *parser, Str name, Span span);

/* lost_names.c */
/* After `recover`, for the text that it skipped. Says whether that was only the one construct. */
bool note_lost_names(const Parser *parser, Token first);

/* parse_enum.c */
Enum *parse_enum_members(Parser *parser);

/* parse_translation.c */
void parse_translation(Parser *parser, Table *table);

/* parse_body.c */
Record *parse_body(Parser *parser, Table *table);
Check *parse_check(Parser *parser);
Policy parse_policy(Parser *parser);
Fn *parse_fn_body(Parser *parser, Str name, Span span);

/* parse_source.c */
void parse_source(Parser *parser, TableFrom *from);

/* parse_file.c */
/* Whether a line opens here with a word that only starts declarations. */
bool at_declaration(const Parser *parser);
void parse_program(Worker *worker, Program *program, const char *path);

#endif
