/* The tokens of the rules language. The parser asks for one at a time, because only it knows
   whether a slash divides or opens a pattern. Each function scans NUL-terminated text. */
#ifndef RULES_LEXER_H
#define RULES_LEXER_H

#include "validators/base/str.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_DICE,
    TOKEN_STRING, /* up to the next quote or the end of the line */
    TOKEN_SYMBOL,
    TOKEN_BAD_NUMBER,
    TOKEN_STRAY,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    size_t start, end;
    size_t line_start;
    size_t indent; /* of its line */
    bool first;    /* on its line */
    bool spaced;   /* something lies between it and the token before */
} Token;

/* The token after `previous`; a zeroed one stands for the start of the text. */
Token lex_token(Str text, Token previous);

/* Each returns the end of what starts at `start`, or `start` when there is none. */
size_t lex_pattern(Str text, size_t start); /* without its flags */
size_t lex_rule_name(Str text, size_t start);
size_t lex_dice(Str text, size_t start); /* with or without a count */

/* Whether the word `d` stands anywhere before `:`, `=` or `in`, as a name does where it is given.
 */
bool lex_binds_d(Str text);

#endif
