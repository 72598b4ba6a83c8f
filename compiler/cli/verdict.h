/* From the worker's findings to a report and an exit status. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "compiler/cli/project.h"

/* --baseline, --severity, --warnings-as-errors and --max-findings. */
extern const Flag verdict_flags[];

typedef enum Purpose {
    /* Prints the report that --format and --output ask for. A hidden fault that would stop `build`
       is only counted. */
    FOR_CHECK,
    /* Prints findings to standard error, and nothing when there is none. A blocking fault is an
       error, whatever hides it. */
    FOR_BUILD,
    /* The same, without warnings. */
    FOR_EVAL,
} Purpose;

/* Call it once, after everything that can add a finding. The command may go on only after
   STATUS_OK. It need not have the flags above. */
Status verdict(Worker *worker, const Args *args, const Games *games, Purpose purpose);

#endif
