/* Guesses where rows start in a large JSON list, so that threads can parse ahead. A guess may fall
   inside a row or a string: it then costs time and changes no result, since the parser takes a
   piece only on arriving exactly at its start. */
#ifndef READ_JSON_PIECES_H
#define READ_JSON_PIECES_H

#include "validators/base/value.h"

typedef struct JsonPiece {
    const char *start, *limit; /* its rows start in this range */
    Value rows;                /* the list of those that were read */
    const char *end;           /* just past the comma after them; NULL when there are none */
} JsonPiece;

typedef VEC(JsonPiece) JsonPieces;

/* In order; none unless the text opens like a list of objects. It must end in a NUL. */
JsonPieces json_pieces(Arena *arena, Str text);

#endif
