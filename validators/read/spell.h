/* How a YAML or XML file must write a replacement, so that it reads back as the text that is meant.
 */
#ifndef READ_SPELL_H
#define READ_SPELL_H

#include "validators/base/source.h"

/* `span` holds a value, a name or a part of a text, without its quotes. False when the file cannot
   say it there. Text for any other format is left as it is. */
bool spell_text(Arena *arena, const Source *source, Span *span, Str text, Str *spelt);

#endif
