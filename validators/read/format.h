/* The readers behind a document, one for each kind of file, and what they share. */
#ifndef READ_FORMAT_H
#define READ_FORMAT_H

#include "validators/read/read.h"

/* In one file. */
enum {
    MOST_SYNTAX_ERRORS = 1000,
    MOST_CELLS = 20000000,
    MOST_COLUMNS = 100000,
    MOST_EXPANDED_BYTES = 128 << 20, /* that YAML's aliases or XML's entities add */
};
void report_too_many_faults(Worker *worker, Span span);
void report_too_many_cells(Worker *worker, Span span);
void report_too_many_columns(Worker *worker, Span span);
void report_too_many_items(Worker *worker, Span span);
void report_too_deep(Worker *worker, Span span);
/* Reports the first line that opens or ends a merge conflict, if there is one. */
bool refuse_conflict(Worker *worker, const Source *source);

typedef Rows Reader(Document *document, const ReadRequest *request);
Reader read_tree, read_csv, read_workbook;

/* Each gives the list of a file's documents, and sets *broken after a fault that may have cost
   values. */
typedef Value TreeParser(Worker *worker, Source *source, bool *broken);
TreeParser json_trees, yaml_trees, xml_trees;
/* Parses the file, the first time. */
const Value *document_trees(Document *document);

/* The names of the visible sheets that have rows. */
Strs workbook_sheets(Document *document);
void workbook_close(struct Workbook *book);

/* rows.c: what happens to each row, whatever its format. */
/* Whether `where` keeps it. Counts it in `rows`. */
bool row_is_wanted(Worker *worker, const ReadRequest *request, const Value *row, Rows *rows);
/* Gives a wanted row the fields of its path, and takes away those that only `where` knows. */
void finish_row(Worker *worker, const ReadRequest *request, Value *row);
/* A row may hold the field itself, if the two agree. */
void give_field(Worker *worker, Value *row, Str name, Value value);
/* Leaves the newest finding to the caller, if the request says so. */
Rows rows_lacking(Worker *worker, const ReadRequest *request);

/* Makes the text UTF-8, once. False after reporting that it cannot. */
bool csv_decode(Document *document);

#endif
