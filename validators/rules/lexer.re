#include "validators/rules/lexer.h"

#include "validators/base/unicode.h"

/* clang-format off */
/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    digit = [0-9];
    blank = [ \t] | "\xC2\xA0" | "\xEF\xBB\xBF";
    line_byte = [^\x00\r\n];
    faces = digit+ | 'F' | "%";
    kept = ('kh' | 'kl' | 'dh' | 'dl') digit+;
*/
/* clang-format on */

typedef const unsigned char *Cursor;

typedef enum Gap { GAP_NONE, GAP_BLANK, GAP_LINE } Gap;

static Gap skip_gap(Cursor *at) {
    Cursor cursor = *at, marker;
    /* clang-format off */
    /*!re2c
        blank | "#" line_byte* { *at = cursor; return GAP_BLANK; }
        "\r\n" | [\r\n]        { *at = cursor; return GAP_LINE; }
        *                      { return GAP_NONE; }
    */
    /* clang-format on */
}

static TokenKind scan_number(Cursor *at) {
    Cursor cursor = *at, marker;
    /* clang-format off */
    /*!re2c
        digit+ ("." digit+)? | '0x' [0-9A-Fa-f]+  { *at = cursor; return TOKEN_NUMBER; }
        digit+ 'd' faces kept?                    { *at = cursor; return TOKEN_DICE; }
        digit+ ("." digit+)? [A-Za-z_0-9]+        { *at = cursor; return TOKEN_BAD_NUMBER; }
        *                                         { *at = cursor; return TOKEN_STRAY; }
    */
    /* clang-format on */
}

static TokenKind scan_mark(Cursor *at) {
    Cursor cursor = *at, marker;
    /* clang-format off */
    /*!re2c
        "..." | ".." | "==" | "!=" | "<=" | ">=" | "<<" | ">>" | "??" | "&&" | "||"
            | [-+*/%&^|<>=.,:;()[\]{}]                  { *at = cursor; return TOKEN_SYMBOL; }
        ["] (line_byte \ ["\\] | "\\" line_byte)* ["]?  { *at = cursor; return TOKEN_STRING; }
        *                                               { *at = cursor; return TOKEN_STRAY; }
    */
        /* clang-format on */
}

/* Letters are told from other characters by Unicode's tables, which re2c would have to copy. */
static size_t word_end(Str text, size_t at) {
    for (size_t next = at; at < text.len && is_word_character(utf8_next(text, &next));)
        at = next;
    return at;
}

static void scan(Str text, Token *token) {
    Cursor start = (Cursor)text.ptr + token->start, cursor = start;
    token->end = token->start;
    if (token->start == text.len) {
        token->kind = TOKEN_END;
    } else if (*start >= '0' && *start <= '9') {
        token->kind = scan_number(&cursor);
        if (token->kind == TOKEN_DICE)
            cursor = (Cursor)text.ptr + lex_dice(text, token->start);
    } else if ((token->end = word_end(text, token->start)) > token->start) {
        token->kind = TOKEN_WORD;
    } else if (*start >= 0x80) {
        token->kind = utf8_next(text, &token->end) == 0x2212 ? TOKEN_SYMBOL : TOKEN_STRAY;
    } else {
        token->kind = scan_mark(&cursor);
    }
    token->end += (size_t)(cursor - start);
}

Token lex_token(Str text, Token previous) {
    Token token = {.line_start = previous.line_start, .first = previous.end == 0};
    Cursor base = (Cursor)text.ptr, cursor = base + previous.end;
    size_t width = 0;
    for (Gap gap; (gap = skip_gap(&cursor)) != GAP_NONE;) {
        width = cursor[-1] == '\t' ? width / 8 * 8 + 8 : width + (cursor[-1] != 0xBF);
        if (gap == GAP_LINE) {
            token.first = true;
            token.line_start = (size_t)(cursor - base);
            width = 0;
        }
    }
    token.start = (size_t)(cursor - base);
    token.spaced = token.start > previous.end;
    token.indent = token.first ? width : previous.indent;
    scan(text, &token);
    return token;
}

size_t lex_pattern(Str text, size_t start) {
    Cursor cursor = (Cursor)text.ptr + start, marker;
    /* clang-format off */
    /*!re2c
        escape = "\\" line_byte;
        class = "[" (line_byte \ [\]\\] | escape)* "]";

        "/" (line_byte \ [/\\[] | escape | class)* "/" { return (size_t)(cursor - (Cursor)text.ptr); }
        *                                              { return start; }
    */
    /* clang-format on */
}

size_t lex_rule_name(Str text, size_t start) {
    size_t end = word_end(text, start);
    while (end > start && text.ptr[end] == '-' && word_end(text, end + 1) > end + 1)
        end = word_end(text, end + 1);
    return end;
}

size_t lex_dice(Str text, size_t start) {
    Cursor base = (Cursor)text.ptr, cursor = base + start, marker;
    /* clang-format off */
    /*!re2c
        die = digit* 'd' faces;

        die "!"? kept? { return (size_t)(cursor - base); }
        die "!=="      { return (size_t)(cursor - base) - 2; }
        die "!="       { return (size_t)(cursor - base) - 2; }
        *              { return start; }
    */
    /* clang-format on */
}

bool lex_binds_d(Str text) {
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] != 'd' || (at && is_word_character(utf8_before(text, at))) ||
            word_end(text, at) != at + 1)
            continue;
        Str rest = str_slice(text, at + 1, text.len);
        while (rest.len && strchr("\" \t\r\n\xC2\xA0", *rest.ptr))
            rest = str_slice(rest, 1, rest.len);
        if (str_starts_with(rest, STR(":")) || str_starts_with(rest, STR("=")) ||
            str_is(str_slice(rest, 0, word_end(rest, 0)), "in"))
            return true;
    }
    return false;
}
