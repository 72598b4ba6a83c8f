/* The man page and the shells' completion, printed from the commands' own tables when rulec is
   installed. None of this is linked into rulec. */
#ifndef PACKAGE_MANUAL_H
#define PACKAGE_MANUAL_H

#include "compiler/cli/help.h"

void print_man_page(Arena *arena);
void print_bash_completion(Arena *arena);
void print_zsh_completion(Arena *arena);
void print_fish_completion(Arena *arena);

#endif
