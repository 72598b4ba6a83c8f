/* The files that travel inside the binary: runtime/, the presets in data/, and docs/rules.md. */
#ifndef CLI_EMBEDDED_H
#define CLI_EMBEDDED_H

#include "validators/base/str.h"

typedef struct EmbeddedFile {
    const char *path; /* from the project's root */
    Str bytes;        /* a NUL follows them */
} EmbeddedFile;

/* In bytewise order, ended by one without a path. */
extern const EmbeddedFile embedded_files[];

#endif
