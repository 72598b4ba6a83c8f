#include "validators/rules/advice.h"

static const char QUOTES[] = "text goes between straight double quotes";
static const char POWER[] = "there is no power, and `^` is exclusive or: write x * x";
static const char RESULT[] = "the result's type is worked out, not written";
static const char HYPHEN[] = "a name with a hyphen goes in double quotes";
static const char PRESENCE[] = "has(x) says whether x is present, and `x ?? y` gives y when not";

/* The first row that fits applies, and NULL fits anything. */
static const struct {
    const char *previous, *found, *wanted, *advice;
} SYNTAX[] = {
    {NULL, "&&", NULL, "write `and`"},
    {NULL, "||", NULL, "write `or`"},
    {NULL, "!", NULL, "write `not`, or `!=`"},
    {NULL, "×", NULL, "write `*`"},
    {NULL, "–", NULL, "this is a dash: write `-`"},
    {NULL, "elif", NULL, "write `else if`"},
    {"return", NULL, NULL, "there is no `return`: a fn gives its last expression"},
    {"*", "*", NULL, POWER},
    {"", "=", NULL, "a formula needs no `=` before it"},
    {NULL, "=", "an option", "write `default` before the value"},
    {NULL, "=", "the end of the declaration", "a name keeps its value: make another with `let`"},
    {NULL, "=", NULL, "`==` compares"},
    {NULL, "-", "`=` before", RESULT},
    {NULL, ":", "`=` before", RESULT},
    {NULL, "-", "`..` after", "a range is written 0..9"},
    {NULL, "-", "`:` and a type", HYPHEN},
    {NULL, "-", "`}`", HYPHEN},
    {NULL, "key", "an option", "`key` goes before the field's name"},
    {"optional", NULL, "an option", "options such as `optional` go after the type"},
    {NULL, "[", "a type", "write `list of` before the items' type"},
    {NULL, ".", "a value", "write 0.5, with its zero"},
    {NULL, ",", "the end of the", "a decimal has a point: 1.5"},
    {NULL, "check", "a declaration", "a check needs a name: `check needs-power: ...`"},
    {NULL, "/", "a declaration", "a comment starts with #"},
    {NULL, "?", NULL, "write `if ... then ... else ...`; a field that may be absent is `optional`"},
    {NULL, "'", NULL, QUOTES},
    {NULL, "“", NULL, QUOTES},
    {NULL, "«", NULL, QUOTES},
};

const char *syntax_advice(Str previous, Str found, const char *wanted) {
    for (size_t i = 0; i < COUNT_OF(SYNTAX); i++)
        if ((!SYNTAX[i].previous || str_is(previous, SYNTAX[i].previous)) &&
            (!SYNTAX[i].found || str_is(found, SYNTAX[i].found)) &&
            (!SYNTAX[i].wanted || strstr(wanted, SYNTAX[i].wanted)))
            return SYNTAX[i].advice;
    return NULL;
}

static const char *const NAMES[][2] = {
    {"null", PRESENCE},
    {"nil", PRESENCE},
    {"None", PRESENCE},
    {"pow", POWER},
    {"ceil", "to round a / b up, write -floor(-a / b)"},
    {"round", "to round x to the nearest whole number, write floor(x + 0.5)"},
    {"count", "len(...) counts a list's items"},
    {"length", "len(...) counts items and characters"},
    {"random", "write roll(1..100), or roll(2d6)"},
    {"rand", "write roll(1..100), or roll(2d6)"},
};

const char *name_advice(Str name) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (str_is(name, NAMES[i][0]))
            return NAMES[i][1];
    return NULL;
}
