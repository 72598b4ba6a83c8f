#include "validators/notation/dice.h"

#include <stdlib.h>

_Static_assert(RULEC_DICE_MAX_COUNT == 1000 && RULEC_DICE_MAX_KEEP_COUNT == 100,
               "the reasons below state these bounds");
_Static_assert(RULEC_DICE_MAX_FACES == 1000 && RULEC_DICE_MAX_MODIFIER == 10000, "and these");

typedef enum Symbol {
    SYMBOL_END,
    SYMBOL_NUMBER,
    SYMBOL_D,
    SYMBOL_KEEP_HIGHEST,
    SYMBOL_KEEP_LOWEST,
    SYMBOL_PLUS,
    SYMBOL_MINUS,
    SYMBOL_SPACE,
    SYMBOL_LOOKALIKE, /* a letter that a scanned page has in place of 1 or 0 */
    SYMBOL_PERCENT,
    SYMBOL_OTHER,
} Symbol;

typedef struct Scanner {
    Str text;
    size_t start, at;
    Symbol symbol;
} Scanner;

/* A sign takes the spaces around it. The minus may be a minus sign, an en dash or a hyphen. */
static Symbol scan(Scanner *s) {
    size_t marker = 0;
    /*!re2c
        re2c:api = custom;
        re2c:api:style = free-form;
        re2c:yyfill:enable = 0;
        re2c:define:YYCTYPE = uint8_t;
        re2c:define:YYPEEK = "s->at < s->text.len ? (uint8_t)s->text.ptr[s->at] : 0";
        re2c:define:YYSKIP = "s->at++;";
        re2c:define:YYBACKUP = "marker = s->at;";
        re2c:define:YYRESTORE = "s->at = marker;";

        space = [ \t] | "\xC2\xA0" | "\xE2\x80" [\x89\xAF];
        minus = "-" | "\xE2\x88\x92" | "\xE2\x80" [\x90\x91\x93];

        [0-9]+ { return SYMBOL_NUMBER; }
        'd' { return SYMBOL_D; }
        'kh' { return SYMBOL_KEEP_HIGHEST; }
        'kl' { return SYMBOL_KEEP_LOWEST; }
        space* "+" space* { return SYMBOL_PLUS; }
        space* minus space* { return SYMBOL_MINUS; }
        space+ { return SYMBOL_SPACE; }
        [lIoO] [0-9oO]* [0-9dD] { return SYMBOL_LOOKALIKE; }
        "%" { return SYMBOL_PERCENT; }
        * { return SYMBOL_OTHER; }
    */
}

static void advance(Scanner *s) {
    s->start = s->at;
    s->symbol = s->at < s->text.len ? scan(s) : SYMBOL_END;
}

static bool take(Scanner *s, Symbol symbol) {
    if (s->symbol != symbol)
        return false;
    advance(s);
    return true;
}

/* -1 when there is none. A long number stops growing once it is past every bound. */
static int take_number(Scanner *s) {
    if (s->symbol != SYMBOL_NUMBER)
        return -1;
    int number = 0;
    for (size_t i = s->start; i < s->at && number <= RULEC_DICE_MAX_MODIFIER; i++)
        number = number * 10 + (s->text.ptr[i] - '0');
    advance(s);
    return number;
}

/* A likelier cause than `otherwise` for stopping at this symbol, if there is one. */
static const char *unexpected(Scanner s, const char *otherwise) {
    if (s.symbol == SYMBOL_LOOKALIKE)
        return "a letter stands where the digit 1 or 0 belongs";
    if (take(&s, SYMBOL_SPACE) && s.symbol >= SYMBOL_NUMBER && s.symbol <= SYMBOL_KEEP_LOWEST &&
        (s.symbol != SYMBOL_D || (advance(&s), s.symbol == SYMBOL_NUMBER)))
        return "a space may stand only around + or -";
    return otherwise;
}

static const char *parse_keep(Scanner *s, rulec_dice *dice) {
    bool lowest = take(s, SYMBOL_KEEP_LOWEST);
    if (!lowest && !take(s, SYMBOL_KEEP_HIGHEST))
        return NULL;
    int keep = take_number(s);
    if (keep < 0)
        return unexpected(*s, "kh and kl need the number of dice to keep, as in 4d6kh3");
    if (keep == 0)
        return "at least 1 die must be kept";
    if (keep > dice->count)
        return "more dice are kept than rolled";
    if (keep == dice->count)
        return NULL;
    dice->keep = (int16_t)(lowest ? -keep : keep);
    return dice->count > RULEC_DICE_MAX_KEEP_COUNT ? "at most 100 dice can be rolled with kh or kl"
                                                   : NULL;
}

/* From just after the d. */
static const char *parse_dice(Scanner *s, int count, rulec_dice *dice) {
    if (s->symbol == SYMBOL_PERCENT)
        return "a percentile die is written d100";
    int faces = take_number(s);
    if (faces < 0)
        return unexpected(*s, "the number of faces must follow the d, as in 2d6");
    if (s->symbol == SYMBOL_LOOKALIKE)
        return unexpected(*s, NULL);
    if (count == 0)
        return "at least 1 die must be rolled";
    if (count > RULEC_DICE_MAX_COUNT)
        return "at most 1000 dice can be rolled";
    if (faces == 0)
        return "a die needs at least 1 face";
    if (faces > RULEC_DICE_MAX_FACES)
        return "a die has at most 1000 faces";
    dice->count = (uint16_t)(count < 0 ? 1 : count);
    dice->faces = (uint16_t)faces;
    return parse_keep(s, dice);
}

static const char *parse_modifier(Scanner *s, rulec_dice *dice) {
    bool negative = take(s, SYMBOL_MINUS);
    if (!negative)
        take(s, SYMBOL_PLUS);
    int modifier = take_number(s);
    if (s->symbol == SYMBOL_D)
        return dice->count ? "only a number can be added to dice, not more dice"
                           : "the number of dice takes no sign";
    if (modifier < 0)
        return unexpected(*s, "a number must follow the sign");
    if (modifier > RULEC_DICE_MAX_MODIFIER)
        return "the modifier must be within -10000..10000";
    dice->modifier = (int16_t)(negative ? -modifier : modifier);
    return NULL;
}

const char *dice_parse(Str text, rulec_dice *dice) {
    static const char *const form = "dice are written like 2d6+3, d20, 4d6kh3 or 3";
    *dice = (rulec_dice){.faces = 1};
    Scanner s = {.text = str_trim(text)};
    advance(&s);
    Scanner first = s;
    int count = take_number(&s);
    const char *reason = NULL;
    if (take(&s, SYMBOL_D))
        reason = parse_dice(&s, count, dice);
    else
        s = first;
    bool signed_next = s.symbol == SYMBOL_PLUS || s.symbol == SYMBOL_MINUS;
    if (!reason && (signed_next || (!dice->count && count >= 0)))
        reason = parse_modifier(&s, dice);
    if (reason || (s.symbol == SYMBOL_END && s.start))
        return reason;
    return unexpected(s, dice->count ? "nothing but one modifier, such as +3, may follow the dice"
                                     : form);
}

const char *dice_text(Arena *arena, rulec_dice dice) {
    if (!dice.count)
        return format(arena, "%d", dice.modifier);
    Buf text = {0};
    buf_printf(&text, "%dd%d", dice.count, dice.faces);
    if (dice.keep)
        buf_printf(&text, "k%c%d", dice.keep > 0 ? 'h' : 'l', abs(dice.keep));
    if (dice.modifier)
        buf_printf(&text, "%+d", dice.modifier);
    return buf_finish(&text, arena).ptr;
}
