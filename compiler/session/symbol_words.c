#include "compiler/session/symbol_words.h"

Str token_at(Str text, const Tokens *tokens, size_t index) {
    return index < tokens->count
               ? str_slice(text, tokens->items[index].start, tokens->items[index].end)
               : STR("");
}

/* Whether a slash after the last token opens a pattern. After a value, it divides. */
static bool awaits_value(Str text, const Tokens *tokens) {
    Str last = token_at(text, tokens, tokens->count - 1);
    if (!last.len || tokens->items[tokens->count - 1].kind == TOKEN_SYMBOL)
        return !str_is(last, ")") && !str_is(last, "]");
    return str_is(last, "matches") || str_is(last, "from") || str_is(last, "then") ||
           str_is(last, "else");
}

static void add_filled_in(Arena *arena, Str text, Token string, Tokens *tokens) {
    for (size_t at = string.start + 1; at < string.end; at++) {
        if (text.ptr[at] != '{') {
            at += text.ptr[at] == '\\';
            continue;
        }
        Token token = {.end = at + 1};
        while ((token = lex_token(text, token)).end < string.end && text.ptr[token.start] != '}') {
            PUSH(arena, *tokens, token);
            at = token.end - 1;
        }
    }
}

Tokens rules_tokens(Arena *arena, Str text) {
    Tokens tokens = {0};
    for (Token token = {0}; (token = lex_token(text, token)).kind != TOKEN_END;) {
        size_t pattern_end = text.ptr[token.start] == '/' && awaits_value(text, &tokens)
                                 ? lex_pattern(text, token.start)
                                 : token.start;
        if (pattern_end > token.start) {
            token.end = pattern_end;
            continue;
        }
        PUSH(arena, tokens, token);
        if (token.kind == TOKEN_STRING)
            add_filled_in(arena, text, token, &tokens);
    }
    return tokens;
}
