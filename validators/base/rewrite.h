/* Text made from other text (escapes decoded, accents composed, tags removed) that still maps back
   to the bytes of the file as saved. */
#ifndef BASE_REWRITE_H
#define BASE_REWRITE_H

#include "validators/base/value.h"

typedef struct Rewrite {
    Value parent;
    size_t done; /* bytes of the parent dealt with */
    Buf text, anchors;
} Rewrite;

Rewrite rewrite_begin(const Value *text);
/* Puts `with` in place of bytes from..to. Calls go from left to right. */
void rewrite_replace(Rewrite *rewrite, size_t from, size_t to, Str with);
/* The new text, with the old one's span and flags; the old one itself if nothing was replaced. */
Value rewrite_finish(Rewrite *rewrite, Arena *arena);
void rewrite_abandon(Rewrite *rewrite);

/* Where bytes from..to of a text stand in its file. */
Span text_span(const Value *text, size_t from, size_t to);
/* Those bytes as a value of their own, not copied. */
Value text_slice(Arena *arena, const Value *text, size_t from, size_t to);

/* The text in Unicode's composed form. */
Value text_nfc(Arena *arena, const Value *text);

#endif
