/* What --help prints, and the phrases that it shares with the man page. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "compiler/cli/args.h"

extern const char help_summary[], help_paths[], help_statuses[];

/* "a, b or c" */
const char *help_choices(Arena *arena, Choice *choice);
/* "rulec build [PATH...] -o DIR [FLAG...]" */
const char *help_usage(Arena *arena, const Command *command);
/* A flag's help, with its choices. */
const char *help_meaning(Arena *arena, const Flag *flag);

void help_print_overview(FILE *stream);
void help_print_command(FILE *stream, const Command *command);
/* The lines after a usage error. `command` may be NULL. */
void help_print_reminder(FILE *stream, const Command *command);

#endif
