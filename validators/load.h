/* Finds and reads the files of a game's tables. */
#ifndef VALIDATORS_LOAD_H
#define VALIDATORS_LOAD_H

#include "validators/read/read.h"
#include "validators/rules/program.h"

/* Leaves each table with its untyped rows, in the order of its files: the base's, then each
   overlay's. */
void load_tables(Worker *worker, const Program *program);

/* load_request.c */
/* What a reader must know of the table, whichever of its files it reads. */
ReadRequest *table_request(Arena *arena, const Table *table);

/* load_packed.c */
/* The rows of a table that has this one file, packed; else none, and they are still to be read. */
Rows packed_rows(Document *document, const Table *table, const ReadRequest *request);

/* load_files.c */
typedef struct TableFile {
    FoundFile found;
    uint32_t layer;
    bool is_named; /* by a path that is no pattern */
} TableFile;

typedef VEC(TableFile) TableFiles;

/* In the order in which their rows come. Sets *missing to the first path that matches nothing. */
TableFiles table_files(Worker *worker, const Program *program, const Table *table,
                       const Value **missing);

#endif
