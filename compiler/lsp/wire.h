/* The protocol's messages as bytes: a Content-Length header, an empty line, then JSON. */
#ifndef LSP_WIRE_H
#define LSP_WIRE_H

#include <cJSON.h>

#include "validators/base/str.h"

/* What has arrived and is not yet taken. A zeroed one is empty. */
typedef struct Inflow {
    Buf bytes;
    size_t taken;
} Inflow;

void inflow_add(Inflow *inflow, Str bytes);
/* The next whole message, valid until the next inflow_add. Bytes that are no message are passed
   over, up to the next header. */
bool inflow_next(Inflow *inflow, Str *body);

/* NULL when it is not JSON. */
cJSON *wire_parse(Str body);
/* Appends the text of a string that wire_parse made, which may hold NULs. */
void buf_add_wire_text(Buf *out, const char *string);
/* Appends a message with its header, and deletes the tree. */
void wire_send(Buf *out, cJSON *message);

/* These give NULL, or -1, for whatever is missing or of another type. `path` is "a.b.c". */
const cJSON *wire_get(const cJSON *object, const char *path);
const char *wire_string(const cJSON *object, const char *path);
int64_t wire_count(const cJSON *object, const char *path);
/* The first item of an array, from which `next` leads to the others. */
const cJSON *wire_items(const cJSON *object, const char *path);
bool wire_lists(const cJSON *object, const char *path, const char *word);

#endif
