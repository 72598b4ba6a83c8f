/* What --help prints, and the phrases that it shares with the man page. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "compiler/cli/args.h"

/* Each is in the run's language. */

/* "a, b or c" */
const char *help_choices(Worker *worker, Choice *choice);
/* "rulec build [PATH...] -o DIR [FLAG...]" */
const char *help_usage(Worker *worker, const Command *command);
const char *help_purpose(Worker *worker, const Command *command);
/* NULL when it has none. */
const char *help_description(Worker *worker, const Command *command);
const char *help_meaning(Worker *worker, const Flag *flag);
/* The same, with the flag's choices. */
const char *help_meaning_in_full(Worker *worker, const Flag *flag);

void help_print_overview(Worker *worker, FILE *stream);
void help_print_command(Worker *worker, FILE *stream, const Command *command);
/* The lines after a usage error. `command` may be NULL. */
void help_print_reminder(Worker *worker, FILE *stream, const Command *command);

/* Puts each word in capitals, such as the PATH of "[PATH...]", into the run's language. */
const char *help_capitals(Worker *worker, const char *usage);

#endif
