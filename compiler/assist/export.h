/* A checked table as JSON, for games that are not written in C. */
#ifndef ASSIST_EXPORT_H
#define ASSIST_EXPORT_H

#include "validators/rules/program.h"

/* A list of its rows in the order of their ids, one a line; then any rows of other languages. */
void buf_add_table_json(Buf *out, Arena *scratch, const Table *table);

#endif
