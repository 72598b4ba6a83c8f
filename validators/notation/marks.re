#include "validators/notation/marks.h"

#include "validators/base/unicode.h"

typedef enum Piece {
    PIECE_PROSE,
    PIECE_BRACES,
    PIECE_EMPTY_BRACES,
    PIECE_CONVERSION,
    PIECE_NUMBERED_CONVERSION,
    PIECE_NUMBERED,
    PIECE_DICE,
} Piece;

/* "50% damage" is prose, so the space flag of printf is not read, and so is Turkish "%50".
   German writes dice with W, Polish
   with k, and Russian with к or д. */
static Piece scan(Str text, size_t *at) {
    size_t marker = 0;
    /*!re2c
        re2c:api = custom;
        re2c:api:style = free-form;
        re2c:yyfill:enable = 0;
        re2c:define:YYCTYPE = uint8_t;
        re2c:define:YYPEEK = "*at < text.len ? (uint8_t)text.ptr[*at] : 0";
        re2c:define:YYSKIP = "++*at;";
        re2c:define:YYBACKUP = "marker = *at;";
        re2c:define:YYRESTORE = "*at = marker;";

        name = [a-zA-Z0-9_$] [a-zA-Z0-9_.]*;
        style = [:,!] [^{}\x00]*;
        conversion = [-+#0]* ([0-9]+ | "*")? ("." ([0-9]+ | "*"))? ("hh" | "ll" | [hlzjt])?
                     [diuoxXfFeEgGcsp@];
        space = " " | "\xC2\xA0" | "\xE2\x80\xAF";
        die = [dDwW] | "\xD0" [\xBA\xB4];
        sign = [-+] | "\xE2\x88\x92" | "\xE2\x80\x93";
        roll = ([0-9]+ (die | "k") | [dDW]) [0-9]+;

        "%%" { return PIECE_PROSE; }
        "{" name style? "}" { return PIECE_BRACES; }
        "{" style? "}" { return PIECE_EMPTY_BRACES; }
        "%" conversion { return PIECE_CONVERSION; }
        "%" ([0-9]+ "$" | "(" name ")") conversion { return PIECE_NUMBERED_CONVERSION; }
        "%" [1-9] { return PIECE_NUMBERED; }
        "%" [0-9]{2,} { return PIECE_PROSE; }
        roll ([kd] [hl] [0-9]+)? ("!"? space? sign space? [0-9]+)? { return PIECE_DICE; }
        [a-zA-Z0-9_]+ { return PIECE_PROSE; }
        * { return PIECE_PROSE; }
    */
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static Str dice_meaning(Arena *arena, Str dice) {
    Buf buf = {0};
    size_t at = 0;
    while (is_digit(dice.ptr[at]))
        at++;
    buf_add(&buf, at ? str_slice(dice, 0, at) : STR("1"));
    buf_putc(&buf, 'd');
    utf8_next(dice, &at);
    while (at < dice.len) {
        int32_t point = utf8_next(dice, &at);
        if (point == 0x2212 || point == 0x2013)
            buf_putc(&buf, '-');
        else if (point > ' ' && point < 0x80)
            buf_putc(&buf, (char)point);
    }
    return buf_finish(&buf, arena);
}

/* The argument that it takes and that argument's type, without width or precision. */
static Str conversion_meaning(Arena *arena, Str text, bool numbered) {
    size_t name = 1, size = text.len - 1;
    while (numbered && text.ptr[name - 1] != '$' && text.ptr[name - 1] != ')')
        name++;
    while (size > name && strchr("hlzjt", text.ptr[size - 1]))
        size--;
    char letter = text.ptr[text.len - 1];
    return str_of(format(arena, "%.*s%s%.*s%c", (int)name, text.ptr,
                         memchr(text.ptr, '*', text.len) ? "*" : "", (int)(text.len - 1 - size),
                         text.ptr + size, letter == 'i' ? 'd' : letter));
}

static Str braces_meaning(Arena *arena, Str text) {
    size_t end = 1;
    while (!strchr(":,!}", text.ptr[end]))
        end++;
    return str_of(format(arena, "%.*s}", (int)end, text.ptr));
}

/* In 1d6+1d4 the first dice have no modifier: the 1 belongs to the second. */
static size_t dice_end(Str text, size_t start, size_t end) {
    size_t number = end;
    while (number > start && is_digit(text.ptr[number - 1]))
        number--;
    size_t after = number;
    if (scan(text, &after) != PIECE_DICE || after <= end)
        return end;
    while (number > start && !is_digit(text.ptr[number - 1]))
        number--;
    size_t shorter = start;
    return scan(str_slice(text, 0, number), &shorter) == PIECE_DICE ? shorter : end;
}

Mark next_mark(Arena *arena, Str text, size_t from) {
    for (size_t at = from; at < text.len;) {
        size_t start = at;
        Piece piece = scan(text, &at);
        at = piece == PIECE_DICE ? dice_end(text, start, at) : at;
        Str written = str_slice(text, start, at);
        switch (piece) {
        case PIECE_PROSE: break;
        case PIECE_BRACES: return (Mark){MARK_NAMED, start, at, braces_meaning(arena, written)};
        case PIECE_EMPTY_BRACES: return (Mark){MARK_IN_ORDER, start, at, STR("{}")};
        case PIECE_NUMBERED: return (Mark){MARK_NAMED, start, at, written};
        case PIECE_DICE: return (Mark){MARK_DICE, start, at, dice_meaning(arena, written)};
        case PIECE_NUMBERED_CONVERSION:
            return (Mark){MARK_NAMED, start, at, conversion_meaning(arena, written, true)};
        case PIECE_CONVERSION:
            /* German joins its endings to a percentage: 50%ig. */
            if (start && is_digit(text.ptr[start - 1]))
                break;
            return (Mark){MARK_IN_ORDER, start, at, conversion_meaning(arena, written, false)};
        }
    }
    return (Mark){MARK_END, text.len, text.len, {0}};
}
