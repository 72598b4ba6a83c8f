#include "validators/read/cell.h"

#include <inttypes.h>
#include <stdlib.h>

#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

typedef enum Shape {
    SHAPE_OTHER,
    SHAPE_PLAIN,     /* as number_parse reads it */
    SHAPE_POINT,     /* any point is decimal: 1,234,567.5 */
    SHAPE_COMMA,     /* any comma is decimal: 1.234.567,5 */
    SHAPE_ONE_COMMA, /* 1,234 */
    SHAPE_ONE_POINT, /* 1.234 */
    SHAPE_BASED,     /* 0x1F, 0o17, 0b101 */
    SHAPE_MONEY,     /* $5, 5 € */
    SHAPE_ROUNDED,   /* 1,23E+15 */
    SHAPE_DATE,
    SHAPE_ERROR,
} Shape;

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    d = [0-9];
    currency = "$" | "\xC2" [\xA3\xA5] | "\xE2\x82" [\xA9\xAC\xB9\xBD] | "\xEF\xBF\xA5";
    end = "\x00";
    space = " " | "\xC2\xA0" | "\xE2\x80" [\x89\xAF];
    sign = [+-] | "\xE2\x88\x92" | "\xE2\x80" [\x90-\x93];
    head = [1-9] d{0,2};
    spaced = head ((space | "'" | "\xE2\x80\x99") d{3})+;
    exponent = [eE] [+-]? d+;
    unit = (space? "%")? end;
    month = ('jan' | 'feb' | 'f' "\xC3\xA9" 'v' | 'mar' | 'apr' | 'avr' | 'may' | 'mai' | 'jun'
             | 'jui' | 'jul' | 'aug' | 'ao' | 'sep' | 'oct' | 'okt' | 'nov' | 'dec' | 'dez'
             | 'd' "\xC3\xA9" 'c') [a-z\x80-\xFF]{0,7} "."?;
    time = d{1,2} ":" d{2} (":" d{2})? (" "? [AP] "M")?;
    date = d{4} "-" d{2} "-" d{2} | d{1,2} "/" d{1,2} "/" d{2,4} | d{2} "." d{2} "." d{4}
         | d{1,2} ("-" | ". ") month ("-" d{2,4})? | month "-" d{2,4};
    error = "#" ("REF" | "DIV/0" | "VALUE" | "NUM" | "NULL" | "SPILL" | "CALC" | "ERROR" | "VALEUR"
                 | "NOMBRE" | "NUL" | "BEZUG" | "WERT" | "ZAHL") "!"
          | "#" ("NAME" | "NOM") "?" | "#N/A" | "#NV" | "Err" " "? ":5" d d | "#"{4,};
*/

static Shape shape_of(const char *at) {
    const char *marker;
    /*!re2c
        [+-]? "0" ('x' [0-9a-fA-F]+ | "o" [0-7]+ | "b" [01]+) end { return SHAPE_BASED; }
        sign? currency space? sign? d (d | [.,'] | space)* end { return SHAPE_MONEY; }
        sign? d (d | [.,'] | space)* currency end { return SHAPE_MONEY; }
        [+-]? head ("_" d{3})+ ("." d+)? end { return SHAPE_POINT; }
        sign? head "," d{3} unit { return SHAPE_ONE_COMMA; }
        sign? head "." d{3} unit { return SHAPE_ONE_POINT; }
        d [.,] d+ "E+" [1-9] d end { return SHAPE_ROUNDED; }
        [+-]? d+ ("." d+)? exponent? end { return SHAPE_PLAIN; }
        sign? ((d+ | spaced | head ("," d{3})+) ("." d+)? | "." d+) exponent? unit {
            return SHAPE_POINT;
        }
        sign? ((d+ | spaced | head ("." d{3})+) ("," d+)? | "," d+) exponent? unit {
            return SHAPE_COMMA;
        }
        (date ([ T] time)? | time) end { return SHAPE_DATE; }
        error end { return SHAPE_ERROR; }
        * { return SHAPE_OTHER; }
    */
}

enum { LONGEST_NUMBER = 80 };

/* The scanner needs a NUL after the text, and no number is long. */
static Shape classify(Str text) {
    char copy[LONGEST_NUMBER + 1];
    if (!text.len || text.len > LONGEST_NUMBER || memchr(text.ptr, 0, text.len))
        return SHAPE_OTHER;
    memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    return shape_of(copy);
}

unsigned cell_decimal_hint(Str text) {
    bool point = memchr(text.ptr, '.', text.len), comma = memchr(text.ptr, ',', text.len);
    Shape shape = point || comma ? classify(text) : SHAPE_OTHER;
    if (shape == SHAPE_PLAIN || shape == SHAPE_POINT)
        return CELL_DECIMAL_POINT;
    return shape == SHAPE_COMMA ? CELL_DECIMAL_COMMA : 0;
}

/* With `mark` as its decimal separator, and without its other separators or its unit. */
static Str plain_numeral(Arena *arena, Str text, char mark) {
    char *plain = arena_alloc(arena, text.len + 2);
    size_t len = 0;
    if (*text.ptr == '\xE2')
        plain[len++] = '-';
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == mark && (!len || plain[len - 1] < '0'))
            plain[len++] = '0';
        if (c == mark)
            plain[len++] = '.';
        else if (strchr("0123456789+-eE", c))
            plain[len++] = c;
    }
    return (Str){plain, len};
}

static bool fits(Str numeral, NumberWanted wanted) {
    int64_t scaled = 0;
    return number_parse(numeral, wanted.scale, &scaled) == NUMBER_OK && scaled >= wanted.low &&
           scaled <= wanted.high;
}

static void refuse(Worker *worker, Value *cell, Message cause, const Message *help) {
    report(worker, RULE_AMBIGUOUS_VALUE, value_span(cell), cause)->help = help;
    *cell = value_at(VALUE_BAD, value_span(cell));
}

static void set_numeral(Value *cell, Str numeral) {
    *cell = value_of_text(numeral, value_span(cell));
    cell->kind = VALUE_NUMERAL;
}

/* Whether the range has room for 1234, but not for 1.234 at any precision. */
static bool fits_only_in_thousands(Str large, NumberWanted wanted) {
    int64_t scaled = 0;
    number_parse(large, wanted.scale, &scaled);
    return fits(large, wanted) && (scaled / 1000 < wanted.low || scaled / 1000 > wanted.high);
}

/* 1,234 and 1.234 are read only where the field, or the file's other numbers, rule out one meaning.
   The one presumption is that a point is decimal, unless that makes 1.000 a whole number. */
static void read_one_separator(Worker *worker, Value *cell, Str text, char mark,
                               NumberWanted wanted) {
    Str small = plain_numeral(&worker->arena, text, mark),
        large = plain_numeral(&worker->arena, text, 0);
    unsigned hints = cell->flags & (CELL_DECIMAL_POINT | CELL_DECIMAL_COMMA);
    unsigned same = mark == '.' ? CELL_DECIMAL_POINT : CELL_DECIMAL_COMMA;
    bool other = hints && !(hints & same), fits_small = fits(small, wanted),
         fits_large = fits(large, wanted);
    bool presumed = !hints && mark == '.' && (wanted.scale || !fits_large);
    if (hints == same || presumed || (fits_small && !fits_large && !other && wanted.scale))
        set_numeral(cell, small);
    else if ((other && (!fits_small || !wanted.scale)) ||
             (!hints && mark == ',' && (!wanted.scale || fits_only_in_thousands(large, wanted))))
        set_numeral(cell, large);
    else
        refuse(worker, cell, SAY(cell_could_be, QUOTED(value_text(cell)), large, small),
               WORDS(write_without_thousands));
}

static Str hundredth_of(Arena *arena, Str numeral) {
    const char *text = str_copy(arena, numeral);
    int digits = (int)strcspn(text, "eE");
    long exponent = text[digits] ? strtol(text + digits + 1, NULL, 10) : 0;
    return str_of(format(arena, "%.*se%ld", digits, text, MAX(exponent, -999L) - 2));
}

/* A percentage is its number of hundredths in a field that stops near 1, and is the number as
   written in a field of whole numbers or one that reaches 100. Between the two, nothing tells. */
static void read_percentage(Worker *worker, Value *cell, Value written, NumberWanted wanted) {
    if (!wanted.scale)
        return;
    Str points = value_text(cell), share = hundredth_of(&worker->arena, points);
    int64_t high = wanted.high / power_of_ten(wanted.scale), scaled = 0;
    bool as_points = fits(points, wanted), as_share = fits(share, wanted);
    if (high == 100 || (as_points && !as_share && high > 1))
        return;
    if (high > 1 && as_points && number_parse(points, wanted.scale, &scaled) == NUMBER_OK &&
        scaled) {
        *cell = written;
        number_parse(share, wanted.scale, &scaled);
        refuse(worker, cell,
               SAY(cell_could_be, QUOTED(value_text(cell)), points,
                   number_text(&worker->arena, scaled, wanted.scale)),
               WORDS(write_without_percent));
        return;
    }
    int scale = wanted.scale;
    while (scale < LIMIT_DECIMAL_DIGITS &&
           number_parse(share, scale, &scaled) == NUMBER_TOO_PRECISE)
        scale++;
    bool exact = number_parse(share, scale, &scaled) == NUMBER_OK;
    set_numeral(cell, exact ? str_of(number_text(&worker->arena, scaled, scale)) : share);
}

static void read_based(Worker *worker, Value *cell, Str text) {
    size_t at = 1 + (*text.ptr != '0');
    unsigned bits = text.ptr[at] == 'b' ? 1 : text.ptr[at] == 'o' ? 3 : 4;
    uint64_t number = 0;
    while (++at < text.len) {
        char c = text.ptr[at];
        if (number >> (64 - bits)) {
            refuse(worker, cell, SAY(cell_too_many_bits, QUOTED(text)), NULL);
            return;
        }
        number = number << bits | (uint64_t)(c <= '9' ? c - '0' : (c | ' ') - 'a' + 10);
    }
    set_numeral(cell,
                str_of(format(&worker->arena, "%s%" PRIu64, *text.ptr == '-' ? "-" : "", number)));
}

/* With ASCII for the full-width signs that East Asian keyboards type: ０．５. */
static Str narrowed(Str text, char bytes[LONGEST_NUMBER]) {
    if (text.len > LONGEST_NUMBER || !memchr(text.ptr, 0xEF, text.len))
        return text;
    size_t len = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        int32_t point = utf8_next(text, &at);
        bool is_wide = point >= 0xFF01 && point <= 0xFF5E;
        if (is_wide)
            bytes[len++] = (char)(point - 0xFF01 + '!');
        while (!is_wide && start < at)
            bytes[len++] = text.ptr[start++];
    }
    return (Str){bytes, len};
}

static bool is_digits(Str text) {
    size_t count = 0;
    while (count < text.len && text.ptr[count] >= '0' && text.ptr[count] <= '9')
        count++;
    return count && count == text.len;
}

void cell_as_number(Worker *worker, Value *cell, NumberWanted wanted) {
    if (is_digits(value_text(cell))) {
        set_numeral(cell, value_text(cell));
        return;
    }
    Value written = *cell;
    char bytes[LONGEST_NUMBER];
    Str text = narrowed(str_trim(value_text(cell)), bytes);
    text.ptr = text.ptr == bytes ? str_copy(&worker->arena, text) : text.ptr;
    Shape shape = classify(text);
    switch (shape) {
    case SHAPE_OTHER:
    case SHAPE_ERROR: return;
    case SHAPE_PLAIN: set_numeral(cell, text); return;
    case SHAPE_BASED: read_based(worker, cell, text); return;
    case SHAPE_MONEY:
        refuse(worker, cell, SAY(cell_is_money, QUOTED(value_text(cell))),
               WORDS(write_number_alone));
        return;
    case SHAPE_DATE:
        refuse(worker, cell, SAY(cell_is_date_or_time, QUOTED(value_text(cell))),
               WORDS(dates_from_ranges));
        return;
    case SHAPE_ROUNDED:
        refuse(worker, cell, SAY(cell_was_rounded, QUOTED(value_text(cell))),
               WORDS(retype_long_number));
        return;
    case SHAPE_POINT:
    case SHAPE_COMMA:
        set_numeral(cell, plain_numeral(&worker->arena, text, shape == SHAPE_POINT ? '.' : ','));
        break;
    case SHAPE_ONE_COMMA:
    case SHAPE_ONE_POINT:
        read_one_separator(worker, cell, text, shape == SHAPE_ONE_POINT ? '.' : ',', wanted);
        break;
    }
    if (cell->kind == VALUE_NUMERAL && text.ptr[text.len - 1] == '%')
        read_percentage(worker, cell, written, wanted);
}

bool cell_is_number(Str text) {
    Shape shape = classify(narrowed(str_trim(text), (char[LONGEST_NUMBER]){0}));
    return shape == SHAPE_PLAIN || shape == SHAPE_POINT || shape == SHAPE_COMMA ||
           shape == SHAPE_ONE_COMMA || shape == SHAPE_ONE_POINT || shape == SHAPE_BASED;
}

static bool is_among(Str text, const char *words) {
    for (size_t len; (len = strcspn(words, " ")); words += len + (words[len] == ' '))
        if (str_equal_caseless(text, (Str){words, len}))
            return true;
    return false;
}

bool cell_names_type(Str text) {
    text.len -= str_ends_with(text, STR("[]")) ? 2 : str_ends_with(text, STR("?"));
    return str_starts_with(text, STR("list<")) || str_starts_with(text, STR("list,")) ||
           is_among(text,
                    "int integer uint long short byte int8 int16 int32 int64 uint8 uint16 uint32 "
                    "uint64 i32 u32 "
                    "float double decimal number string str text bool boolean enum list array");
}

bool cell_names_unit(Str text) {
    return (text.len > 2 && (*text.ptr == '(' || *text.ptr == '[')) ||
           is_among(
               text,
               "% $ € £ g kg lb lbs mm cm m km ft m/s ms s sec min h hp xp gp px pts points turns "
               "seconds percent unit units");
}

bool cell_is_colour(Str text) {
    bool fits_form = (text.len == 7 || text.len == 9) && *text.ptr == '#';
    for (size_t i = 1; fits_form && i < text.len; i++)
        fits_form = text.ptr[i] && strchr("0123456789abcdefABCDEF", text.ptr[i]);
    return fits_form;
}

bool cell_is_error(Str text) {
    return text.len && (*text.ptr == '#' || *text.ptr == 'E') && classify(text) == SHAPE_ERROR;
}

bool cell_is_date(Str text) {
    return classify(str_trim(text)) == SHAPE_DATE;
}

void cell_as_bool(Worker *worker, Value *cell) {
    static const char *const words[][2] = {
        {"false", "true"},       {"faux", "vrai"},  {"falsch", "wahr"}, {"falso", "verdadero"},
        {"falso", "verdadeiro"}, {"falso", "vero"}, {"onwaar", "waar"}, {"no", "yes"},
        {"non", "oui"},          {"n", "y"},        {"n", "o"},         {"0", "1"},
        {"off", "on"},
    };
    Str text = str_trim(value_text(cell));
    (void)worker;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        for (int truth = 0; truth < 2; truth++)
            if (str_equal_caseless(text, str_of(words[i][truth]))) {
                *cell = value_bool(truth, value_span(cell));
                return;
            }
}
