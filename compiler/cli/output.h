/* The folder that `build` writes into. Each generated file names itself in its first line, and no
   other file is ever replaced or removed. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "compiler/cli/args.h"
#include "validators/base/files.h"

typedef enum FileState { FILE_CURRENT, FILE_MISSING, FILE_STALE, FILE_FOREIGN } FileState;

typedef struct OutputFile {
    const char *name, *spelt; /* the second as C would spell it */
    Str mark, body;           /* the first line, and the rest */
    const char *path;
    FileState state;
    FileDraft draft; /* while it is being replaced */
} OutputFile;

typedef struct Output {
    Worker *worker;
    const char *folder;
    VEC(OutputFile) files;
    bool locked;
    Status status;
} Output;

/* The body is not copied. */
void output_add(Output *output, const char *name, Str body);

/* Names each file that output_write would change, and changes none. */
Status output_check(Output *output);

/* Writes every file that differs in full before it replaces any, then removes the generated files
   that the new ones supersede. Builds into one folder take turns. */
Status output_write(Output *output);

#endif
