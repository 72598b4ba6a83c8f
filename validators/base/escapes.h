/* The backslash escapes of a JSON string. */
#ifndef BASE_ESCAPES_H
#define BASE_ESCAPES_H

#include "validators/base/value.h"

/* Reads the escape at a backslash, and returns what follows it; NULL for a malformed one. */
const char *escape_read(const char *at, int32_t *point);

/* These two take text whose escapes are all well formed. */
/* The decoded text, which can say where each part of it stands in the file. */
Value escapes_rewrite(Arena *arena, const Value *spelt);
/* The same, much more quickly, with places no finer than the whole string. */
Value escapes_decode(Arena *arena, const Value *spelt);

#endif
