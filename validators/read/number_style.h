/* What a spreadsheet's number stands for, by its format: a percentage, a date or a duration. */
#ifndef READ_NUMBER_STYLE_H
#define READ_NUMBER_STYLE_H

#include "validators/base/str.h"

typedef enum StyleKind {
    STYLE_PLAIN,
    STYLE_PERCENT,
    STYLE_DATE,
    STYLE_TIME,
    STYLE_DURATION
} StyleKind;

typedef struct NumberStyle {
    StyleKind kind;
    /* Of a time or a duration: its first and last units, in seconds, and how it writes them. */
    int largest, smallest, width, decimals;
} NumberStyle;

/* From a format's code, such as "[h]:mm", or the number of a built-in one. */
NumberStyle style_of_code(Str code);
NumberStyle built_in_style(long id);
/* `stored` is followed by a NUL. The format never rounds it. */
Str number_as_shown(Arena *arena, Str stored, NumberStyle style, bool dates_from_1904);

#endif
