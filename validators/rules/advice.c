#include "validators/rules/advice.h"

#include "validators/base/messages/expressions.h"

/* The first row that fits applies, and NULL fits anything. `wanted` is part of the catalogue's own
 * text. */
static const struct {
    const char *previous, *found, *wanted;
    const Message *advice;
} SYNTAX[] = {
    {NULL, "&&", NULL, WORDS(advice_and)},
    {NULL, "||", NULL, WORDS(advice_or)},
    {NULL, "!", NULL, WORDS(advice_not)},
    {NULL, "×", NULL, WORDS(advice_times)},
    {NULL, "–", NULL, WORDS(advice_dash)},
    {NULL, "elif", NULL, WORDS(advice_elif)},
    {"return", NULL, NULL, WORDS(advice_return)},
    {"*", "*", NULL, WORDS(advice_power)},
    {"", "=", NULL, WORDS(advice_no_equals)},
    {NULL, "=", "an option", WORDS(advice_default)},
    {NULL, "=", "the end of the declaration", WORDS(advice_keeps_value)},
    {NULL, "=", "before the parameters", NULL},
    {NULL, "=", NULL, WORDS(advice_compares)},
    {NULL, "-", "`..` after", WORDS(advice_range)},
    {NULL, "-", "`:` and a type", WORDS(advice_hyphen)},
    {NULL, "-", "`}`", WORDS(advice_hyphen)},
    {NULL, "key", "an option", WORDS(advice_key)},
    {"optional", NULL, "an option", WORDS(advice_options)},
    {NULL, "[", "a type", WORDS(advice_list)},
    {NULL, ".", "a value", WORDS(advice_zero)},
    {NULL, ",", "the end of the", WORDS(advice_point)},
    {NULL, "check", "a declaration", WORDS(advice_check_name)},
    {NULL, "/", "a declaration", WORDS(help_comment_mark)},
    {NULL, "?", NULL, WORDS(advice_question)},
    {NULL, "'", NULL, WORDS(advice_quotes)},
    {NULL, "“", NULL, WORDS(advice_quotes)},
    {NULL, "«", NULL, WORDS(advice_quotes)},
};

const Message *token_advice(Str previous, Str found, const char *wanted) {
    for (size_t i = 0; i < COUNT_OF(SYNTAX); i++)
        if ((!SYNTAX[i].previous || str_is(previous, SYNTAX[i].previous)) &&
            (!SYNTAX[i].found || str_is(found, SYNTAX[i].found)) &&
            (!SYNTAX[i].wanted || strstr(wanted, SYNTAX[i].wanted)))
            return SYNTAX[i].advice;
    return NULL;
}

static const struct {
    const char *name;
    const Message *advice;
} NAMES[] = {
    {"null", WORDS(advice_presence)}, {"nil", WORDS(advice_presence)},
    {"None", WORDS(advice_presence)}, {"pow", WORDS(advice_power)},
    {"ceil", WORDS(advice_ceil)},     {"round", WORDS(advice_round)},
    {"count", WORDS(advice_count)},   {"length", WORDS(advice_length)},
    {"random", WORDS(advice_random)}, {"rand", WORDS(advice_random)},
};

const Message *name_advice(Str name) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (str_is(name, NAMES[i].name))
            return NAMES[i].advice;
    return NULL;
}
