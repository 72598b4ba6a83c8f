/* The readers behind read_rows, one for each kind of file. */
#ifndef READ_FORMAT_H
#define READ_FORMAT_H

#include "validators/read/read.h"

/* In one file; past it the file is surely not what its name says. */
enum { MOST_SYNTAX_ERRORS = 1000 };

typedef Rows Reader(Worker *worker, Source *source, const ReadRequest *request);

Reader read_json, read_jsonc, read_json_lines;

#endif
