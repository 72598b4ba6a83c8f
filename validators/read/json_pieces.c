#include "validators/read/json_pieces.h"

enum { PIECE_BYTES = 512 << 10, LONGEST_OPENING = 80 };

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

/* A row's brace and its first name, with the layout between them, which nested objects seldom
   share. */
static Str opening_of(const char *row) {
    const char *colon = row + strcspn(row, ":");
    return (Str){row, MIN((size_t)(colon - row), (size_t)LONGEST_OPENING)};
}

static const char *find_row(Str text, size_t from, Str opening) {
    const char *end = text.ptr + text.len, *limit = text.ptr + MIN(from + PIECE_BYTES, text.len);
    for (const char *at = text.ptr + from; (at = memchr(at, ',', (size_t)(limit - at))); at++) {
        const char *row = skip_space(at + 1);
        if (row < limit && str_starts_with((Str){row, (size_t)(end - row)}, opening))
            return row;
    }
    return NULL;
}

JsonPieces json_pieces(Arena *arena, Str text) {
    JsonPieces pieces = {0};
    const char *list = skip_space(text.ptr), *first = *list == '[' ? skip_space(list + 1) : list;
    if (*list != '[' || *first != '{')
        return pieces;
    Str opening = opening_of(first);
    size_t offset = (size_t)(first - text.ptr);
    for (size_t from = offset; from < text.len; from += PIECE_BYTES) {
        const char *row = from == offset ? first : find_row(text, from, opening);
        if (!row)
            continue;
        if (pieces.count)
            pieces.items[pieces.count - 1].limit = row;
        PUSH(arena, pieces, (JsonPiece){.start = row, .limit = text.ptr + text.len});
    }
    return pieces;
}
