/* The little of C that rules and cells may spell. Nothing that passes can end a declaration, call a
   function or open a comment. */
#ifndef NOTATION_C_NAME_H
#define NOTATION_C_NAME_H

#include "validators/base/str.h"

/* One identifier in ASCII, and no keyword. */
bool is_c_identifier(Str text);
/* Words and stars: hit_fn, const struct ai *. */
bool is_c_type_name(Str text);
/* effects.h, game/ai.h or <errno.h>. */
bool is_c_header_name(Str text);

#endif
