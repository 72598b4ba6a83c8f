/* A line on the terminal that says how far a long run has come. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "validators/base/run.h"

typedef struct ProgressLine ProgressLine;

/* Starts drawing after a second. NULL when standard error is no terminal. */
ProgressLine *progress_begin(Run *run);
/* Wipes the line. Takes NULL. */
void progress_end(ProgressLine *line);

#endif
