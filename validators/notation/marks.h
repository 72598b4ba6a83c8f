/* The parts of a text that its translations must keep: placeholders, and dice. */
#ifndef NOTATION_MARKS_H
#define NOTATION_MARKS_H

#include "validators/base/str.h"

typedef enum MarkKind {
    MARK_END,
    MARK_NAMED,    /* {0}, {name}, %1$s, %1, %(name)s: a translation may move or repeat it */
    MARK_IN_ORDER, /* %s, %d, {}: takes the next argument, so its place among the others counts */
    MARK_DICE,
} MarkKind;

typedef struct Mark {
    MarkKind kind;
    size_t start, end;
    Str meaning; /* equal for marks that ask for the same thing: 1W6 + 2 and d6+2, %5d and %i */
} Mark;

/* The first mark at or after `from`. */
Mark next_mark(Arena *arena, Str text, size_t from);

#endif
