/* Parses JSON strictly and in one pass, into values that point into the source's text. */
#ifndef READ_JSON_H
#define READ_JSON_H

#include "validators/base/run.h"
#include "validators/base/value.h"

typedef enum JsonDialect { JSON_STRICT, JSON_WITH_COMMENTS, JSON_LINES } JsonDialect;

/* The document; for JSON_LINES, the list of them. A fault that may have cost values sets *broken:
   the result is then bad, or a list of the items that could be read. */
Value json_parse(Worker *worker, const Source *source, JsonDialect dialect, bool *broken);

#endif
