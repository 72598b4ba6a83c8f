/* A table's files as a JSON Schema (draft 7), so that an editor can complete and check them. It
   leaves out what JSON Schema cannot say, and so accepts more than `check` does. */
#ifndef ASSIST_SCHEMA_H
#define ASSIST_SCHEMA_H

#include "validators/rules/program.h"

/* Stands in every schema, to tell it from one that somebody wrote. */
#define SCHEMA_MARK "Written by `rulec schema`; edit the rules instead."

/* The game's tables must have been read, since references list their targets' keys. */
void buf_add_schema(Buf *out, const Table *table);

#endif
