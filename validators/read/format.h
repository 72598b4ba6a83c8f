/* The readers behind read_rows, one for each kind of file, and the limits that they share. */
#ifndef READ_FORMAT_H
#define READ_FORMAT_H

#include "validators/read/read.h"

/* In one file. */
enum { MOST_SYNTAX_ERRORS = 1000, MOST_CELLS = 20000000 };
void report_too_many_faults(Worker *worker, Span span);
void report_too_many_cells(Worker *worker, Span span);

typedef Rows Reader(Worker *worker, Source *source, const ReadRequest *request);

Reader read_json, read_jsonc, read_json_lines, read_csv, read_tsv, read_xlsx;

/* NULL for an extension that no reader claims. */
Reader *reader_for(const char *path);
/* The values of an object, each given its name in the field `key_field`. */
Rows keyed_rows(Worker *worker, const Value *object, Str key_field);
/* The names of a loaded workbook's visible sheets that have rows. */
Strs xlsx_sheets(Worker *worker, Source *source);

#endif
