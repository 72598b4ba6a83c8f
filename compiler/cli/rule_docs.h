/* What is known about each rule: the built-in ones from docs/rules.md, and a game's checks from
   their comments. */
#ifndef CLI_RULE_DOCS_H
#define CLI_RULE_DOCS_H

#include "compiler/cli/project.h"

bool rule_exists(const Games *games, Str name);
/* Says that no rule has this name, and which was probably meant. */
Status fail_unknown_rule(Worker *worker, const Games *games, Str name);

/* The Markdown under a built-in rule's heading; empty for any other name. A catalogue translates it
   by paragraphs, and by the transcripts of its examples. */
Str rule_section(Arena *arena, const Language *language, Str name);
/* The first paragraph of that section or of a check's comment, as one line; NULL if there is
   none. */
const char *rule_summary(Arena *arena, const Language *language, const Games *games, Str name);

/* Takes the first line from `text`, and returns it without its ending. */
Str take_line(Str *text);
/* Appends a line of Markdown with each [link](target) as its words alone. */
void buf_add_unlinked(Buf *out, Str line);

#endif
