/* Turns a data file, whatever its format, into rows of untyped values. */
#ifndef READ_READ_H
#define READ_READ_H

#include "validators/base/run.h"
#include "validators/base/value.h"

/* What the rules say about a table. */
typedef struct ReadRequest {
    Strs fields;   /* the declared names, to find a header and to respell its cells; may be empty */
    Strs nested;   /* the paths of fields within records, "inflicts.state", to respell those too */
    Str key_field; /* with `keyed`, the name under which each row gets its key */
    Str under;     /* "data.items", or empty */
    bool keyed;
    Str sheet; /* empty for the only one */
} ReadRequest;

typedef struct Rows {
    Value *items; /* objects, unless the author wrote something else */
    size_t count;
    bool broken; /* a reported fault may have cost rows */
    Span header; /* of a file with columns; its rows then all have the same names */
} Rows;

/* Reads a loaded source into the worker's arena. Any thread may call it. */
Rows read_rows(Worker *worker, Source *source, const ReadRequest *request);

#endif
