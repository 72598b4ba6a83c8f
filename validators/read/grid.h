/* Turns lines of cells, from a CSV file or a sheet, into rows: finds the header and names each
 * cell. */
#ifndef READ_GRID_H
#define READ_GRID_H

#include "validators/read/read.h"

enum { HEADER_SEARCH_LINES = 100 };

/* Its cells are text flagged VALUE_CELL, absent, or bad. */
typedef struct Line {
    Value *cells;
    size_t count;
    Span span;
} Line;

typedef VEC(Line) Lines;

/* Bytes from..to of `text` are what is left without the spaces around it. */
void trim_cell(Str text, size_t *from, size_t *to);
size_t filled_cells(const Line *line);

typedef struct Header {
    size_t line;    /* its index */
    size_t matches; /* how many declared fields it names */
} Header;

/* The first line that names the most fields; without fields, the first of the usual width. */
Header find_header(Worker *worker, Lines lines, Strs fields);
/* Which declared field each cell names, whatever its case, accents and spacing, or NULL. Lives in
   the scratch arena. A cell such as "inflicts.state" names "inflicts", and gets "state" in `rest`.
 */
typedef struct Naming {
    const Str *field;
    Str rest;
} Naming;
Naming *name_columns(Worker *worker, const Line *header, Strs fields, Strs nested);

/* No line may be empty. `file` is the start of the source, and a sheet has no `separator`. Uses the
 * scratch arena, which the caller rewinds. */
Rows grid_rows(Worker *worker, Span file, Lines lines, const ReadRequest *request, char separator);

#endif
