/* HTML fragments: whether they are well formed, and the text that a reader sees. */
#ifndef NOTATION_HTML_H
#define NOTATION_HTML_H

#include "validators/base/run.h"
#include "validators/base/value.h"

/* Reports each fault as bad-html, at its tag. `allowed` adds to the built-in elements and
   attributes. Returns whether there was none. */
bool html_check(Worker *worker, const Value *text, const Strs *allowed);

/* Tags removed, entities decoded, a line break for <br> and around blocks. Takes malformed HTML
   too. The result maps back to the file. */
Value html_plain_text(Arena *arena, const Value *text);

#endif
