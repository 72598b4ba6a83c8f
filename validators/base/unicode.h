/* UTF-8 text: decoding, counting, folding, and making it safe to show. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "validators/base/str.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* Reads the code point at *at and moves past it. A byte that is not UTF-8 reads as -1. */
int32_t utf8_next(Str text, size_t *at);
/* The code point that ends at `at`, or -1. */
int32_t utf8_before(Str text, size_t at);
/* Writes at most 4 bytes, and returns them. */
Str utf8_encode(int32_t point, char bytes[4]);
size_t utf8_count(Str text);
/* The offset of the first byte that is not UTF-8, or the length. */
size_t utf8_valid_length(Str text);

/* A letter, a digit, a combining mark or `_`. */
bool is_word_character(int32_t point);
bool is_capital(int32_t point);
/* C0, DEL and C1; tab and line breaks too. */
bool is_control(int32_t point);
/* Terminal cells: 0, 1 or 2. */
int character_width(int32_t point);

Str text_lower(Arena *arena, Str text);
/* Without case or accents, and with œ, æ and ’ as oe, ae and ': for finding near matches. */
Str text_fold(Arena *arena, Str text);

/* Appends text as one line of valid UTF-8 that cannot steer a terminal: control and direction
   characters become \n or \u001B, and stray bytes \xFF. */
void buf_add_printable(Buf *buf, Str text);
/* Appends text with U+FFFD for each NUL and each byte that is not UTF-8. */
void buf_add_valid(Buf *buf, Str text);
/* For a message: valid, and cut with … when long. */
const char *text_brief(Arena *arena, Str text);
/* The same, in double quotes. */
const char *text_quote(Arena *arena, Str text);

#endif
