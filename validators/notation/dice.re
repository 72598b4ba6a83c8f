#include "validators/notation/dice.h"

#include <stdlib.h>

#include "validators/base/messages/expressions.h"

_Static_assert(RULEC_DICE_MAX_COUNT == 1000 && RULEC_DICE_MAX_KEEP_COUNT == 100,
               "the messages state these bounds");
_Static_assert(RULEC_DICE_MAX_FACES == 1000 && RULEC_DICE_MAX_MODIFIER == 10000, "and these");

typedef enum Symbol {
    SYMBOL_END,
    SYMBOL_NUMBER,
    SYMBOL_D,
    SYMBOL_KEEP_HIGHEST,
    SYMBOL_KEEP_LOWEST,
    SYMBOL_DROP_HIGHEST,
    SYMBOL_DROP_LOWEST,
    SYMBOL_EXPLODE,
    SYMBOL_FUDGE,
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
        'dh' { return SYMBOL_DROP_HIGHEST; }
        'dl' { return SYMBOL_DROP_LOWEST; }
        "!" { return SYMBOL_EXPLODE; }
        'f' { return SYMBOL_FUDGE; }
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

static bool at_keep(const Scanner *s) {
    return s->symbol == SYMBOL_KEEP_HIGHEST || s->symbol == SYMBOL_KEEP_LOWEST;
}

static bool at_drop(const Scanner *s) {
    return s->symbol == SYMBOL_DROP_HIGHEST || s->symbol == SYMBOL_DROP_LOWEST;
}

/* A likelier cause than `otherwise` for stopping at this symbol, if there is one. */
static const Message *unexpected(Scanner s, const Message *otherwise) {
    if (s.symbol == SYMBOL_LOOKALIKE)
        return WORDS(dice_lookalike);
    if (take(&s, SYMBOL_SPACE) &&
        (at_keep(&s) || at_drop(&s) || (take(&s, SYMBOL_D), s.symbol == SYMBOL_NUMBER)))
        return WORDS(dice_space);
    return otherwise;
}

static const Message *parse_drop(Scanner *s, rulec_dice *dice) {
    bool highest = s->symbol == SYMBOL_DROP_HIGHEST;
    advance(s);
    int drop = take_number(s);
    if (drop < 0)
        return unexpected(*s, WORDS(dice_drop_count));
    if (drop >= dice->count)
        return WORDS(dice_keep_none);
    if (drop == 0)
        return NULL;
    dice->keep = (int16_t)(highest ? drop - dice->count : dice->count - drop);
    return dice->count > RULEC_DICE_MAX_KEEP_COUNT ? WORDS(dice_drop_too_many) : NULL;
}

static const Message *parse_keep(Scanner *s, rulec_dice *dice) {
    bool lowest = s->symbol == SYMBOL_KEEP_LOWEST;
    advance(s);
    int keep = take_number(s);
    if (keep < 0)
        return unexpected(*s, WORDS(dice_keep_count));
    if (keep == 0)
        return WORDS(dice_keep_none);
    if (keep > dice->count)
        return WORDS(dice_keep_more);
    if (keep == dice->count)
        return NULL;
    dice->keep = (int16_t)(lowest ? -keep : keep);
    return dice->count > RULEC_DICE_MAX_KEEP_COUNT ? WORDS(dice_keep_too_many) : NULL;
}

/* From just after the d. */
static const Message *parse_dice(Scanner *s, int count, rulec_dice *dice) {
    int kind = take(s, SYMBOL_FUDGE) ? RULEC_DICE_FUDGE : RULEC_DICE_PLAIN;
    int faces = kind == RULEC_DICE_FUDGE ? 3 : take(s, SYMBOL_PERCENT) ? 100 : take_number(s);
    if (faces < 0)
        return unexpected(*s, WORDS(dice_faces_missing));
    if (s->symbol == SYMBOL_LOOKALIKE)
        return unexpected(*s, NULL);
    if (count == 0)
        return WORDS(dice_none);
    if (count > RULEC_DICE_MAX_COUNT)
        return WORDS(dice_too_many);
    if (faces == 0)
        return WORDS(dice_no_face);
    if (faces > RULEC_DICE_MAX_FACES)
        return WORDS(dice_too_many_faces);
    if (take(s, SYMBOL_EXPLODE)) {
        if (kind == RULEC_DICE_FUDGE)
            return WORDS(dice_fudge_explodes);
        if (count > RULEC_DICE_MAX_KEEP_COUNT)
            return WORDS(dice_too_many_explode);
        kind = RULEC_DICE_EXPLODING;
    }
    dice->count = (uint16_t)(count < 0 ? 1 : count);
    dice->faces = (uint16_t)faces;
    const Message *reason = at_keep(s)   ? parse_keep(s, dice)
                            : at_drop(s) ? parse_drop(s, dice)
                                         : NULL;
    dice->keep = (int16_t)(dice->keep + kind);
    if (!reason && s->symbol == SYMBOL_EXPLODE)
        return WORDS(dice_mark_misplaced);
    return reason;
}

static const Message *parse_modifier(Scanner *s, rulec_dice *dice) {
    bool negative = take(s, SYMBOL_MINUS);
    if (!negative)
        take(s, SYMBOL_PLUS);
    int modifier = take_number(s);
    if (s->symbol == SYMBOL_D)
        return dice->count ? WORDS(dice_added_dice) : WORDS(dice_signed_count);
    if (modifier < 0)
        return unexpected(*s, WORDS(dice_lone_sign));
    if (modifier > RULEC_DICE_MAX_MODIFIER)
        return WORDS(dice_modifier_range);
    dice->modifier = (int16_t)(negative ? -modifier : modifier);
    return NULL;
}

const Message *dice_read(Str text, rulec_dice *dice) {
    *dice = (rulec_dice){.faces = 1};
    Scanner s = {.text = str_trim(text)};
    advance(&s);
    Scanner first = s;
    int count = take_number(&s);
    const Message *reason = NULL;
    if (take(&s, SYMBOL_DROP_LOWEST)) /* as in 2dl0 */
        return count < 0 && s.symbol != SYMBOL_NUMBER ? WORDS(dice_form) : WORDS(dice_lookalike);
    if (take(&s, SYMBOL_D))
        reason = parse_dice(&s, count, dice);
    else
        s = first;
    bool signed_next = s.symbol == SYMBOL_PLUS || s.symbol == SYMBOL_MINUS;
    if (!reason && (signed_next || (!dice->count && count >= 0)))
        reason = parse_modifier(&s, dice);
    if (reason || (s.symbol == SYMBOL_END && s.start))
        return reason;
    return unexpected(s, dice->count ? WORDS(dice_trailing) : WORDS(dice_form));
}

bool dice_are_special(Str text) {
    Scanner s = {.text = text};
    do
        advance(&s);
    while (s.symbol != SYMBOL_END && s.symbol != SYMBOL_EXPLODE && s.symbol != SYMBOL_FUDGE &&
           s.symbol != SYMBOL_PERCENT && !at_drop(&s));
    return s.symbol != SYMBOL_END;
}

const char *dice_text(Arena *arena, rulec_dice dice) {
    if (!dice.count)
        return format(arena, "%d", dice.modifier);
    Buf text = {0};
    int kind = rulec_dice_kind(&dice), keep = rulec_dice_keep(&dice);
    if (kind == RULEC_DICE_FUDGE)
        buf_printf(&text, "%ddF", dice.count);
    else
        buf_printf(&text, "%dd%d%s", dice.count, dice.faces, kind == RULEC_DICE_PLAIN ? "" : "!");
    if (keep)
        buf_printf(&text, "k%c%d", keep > 0 ? 'h' : 'l', abs(keep));
    if (dice.modifier)
        buf_printf(&text, "%+d", dice.modifier);
    return buf_finish(&text, arena).ptr;
}
