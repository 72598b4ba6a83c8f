/* Writes a name in place of another, with the quotes and escapes that its file needs there. */
#ifndef ASSIST_RESPELL_H
#define ASSIST_RESPELL_H

#include "compiler/assist/repair.h"

/* Where a name stands. */
typedef struct Surroundings {
    Span span;
    Span scalar; /* the cell or string that it is all or part of */
    bool in_html;
    bool is_unclosed; /* a quote opens the scalar, and none is typed to end it yet */
} Surroundings;

/* The name, then any opening and closing quotes that its scalar now needs, or its end tag. */
typedef struct Respelling {
    Fix edits[3];
    size_t count; /* 0 when the file cannot say it there */
} Respelling;

Respelling respell(Arena *arena, const Source *source, Surroundings where, Str name);

#endif
