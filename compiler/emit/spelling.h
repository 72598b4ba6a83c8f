/* How any text is spelt in a C name, and which names are not ours to use. */
#ifndef EMIT_SPELLING_H
#define EMIT_SPELLING_H

#include "validators/base/message.h"

/* The most that `spell` writes for a text of this length. */
size_t spelling_limit(size_t len);
/* Writes ASCII letters and digits, with one `_` between words, and returns how many: at least one.
   "À Terre" is A_Terre, "+1" is PLUS_1, and "火球" is U706B_U7403. */
size_t spell(char *out, Str text, bool capitals);
const char *spelling(Arena *arena, Str text, bool capitals);

/* Who reserves a name, such as the C library; NULL when it is free. */
const Message *name_reserver(const char *name);
/* Whether NAME.h, on the include path, would hide a header of the C library. */
bool hides_system_header(Str name);

#endif
