/* The man page and the shells' completion, printed from the commands' own tables when rulec is
   installed. None of this is linked into rulec. */
#ifndef PACKAGE_MANUAL_H
#define PACKAGE_MANUAL_H

#include "compiler/cli/help.h"

void print_man_page(Worker *worker);
void print_bash_completion(Worker *worker);
void print_zsh_completion(Worker *worker);
void print_fish_completion(Worker *worker);

#endif
