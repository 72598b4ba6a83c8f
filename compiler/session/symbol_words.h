/* The tokens of a rules file, read without parsing it, so that a half-typed one serves too. */
#ifndef SESSION_SYMBOL_WORDS_H
#define SESSION_SYMBOL_WORDS_H

#include "validators/rules/lexer.h"

typedef VEC(Token) Tokens;

/* Patterns are left out. The tokens between a string's braces follow that string. The text is
   NUL-terminated. */
Tokens rules_tokens(Arena *arena, Str text);
/* Empty for an index outside the list, such as 0 - 1. */
Str token_at(Str text, const Tokens *tokens, size_t index);

#endif
