/* A comparison put into words and lines, which each format for people then sets in its own way. */
#ifndef COMPARE_OUTLINE_H
#define COMPARE_OUTLINE_H

#include "compiler/compare/compare.h"

/* Within a line, each of these bytes starts a stretch of its kind. Users' text is made printable,
   so it holds none of them, and it is never in INK_PROSE. */
typedef enum Ink {
    INK_PROSE = 1,
    INK_NAME,
    INK_VALUE,
    INK_OLD,
    INK_NEW,
    INK_CUT, /* words within a text */
    INK_PUT,
    INK_PLACE,
} Ink;

typedef struct OutlineLine {
    int depth; /* 0, or more for a detail of the line above */
    char mark; /* +, -, ~, ! or none */
    const char *text;
    const Result *result;
} OutlineLine;

typedef struct Section {
    const char *title; /* inked */
    VEC(OutlineLine) lines;
} Section;

typedef struct Outline {
    const char *headline;
    VEC(Section) sections;
} Outline;

Outline outline_of(const Comparison *comparison);
/* Takes one stretch off the front of an inked text, which starts in prose. */
Str take_stretch(const char **text, Ink *ink);
/* In the comparison's language. */
const char *comparison_words(const Comparison *comparison, Message message);

#endif
