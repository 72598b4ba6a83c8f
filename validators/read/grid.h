/* Turns lines of cells, from a CSV file or a sheet, into rows: finds the header and names each
   cell. Nothing here changes the lines that it is given, since several tables may share them. */
#ifndef READ_GRID_H
#define READ_GRID_H

#include "validators/read/read.h"

enum { HEADER_SEARCH_LINES = 100 };

/* Its cells are text flagged VALUE_CELL, absent, or bad. */
typedef struct Line {
    Value *cells;
    size_t count;
    Span span;
    uint32_t number; /* lines of empty cells are left out, but counted here */
} Line;

typedef VEC(Line) Lines;

/* Bytes from..to of `text` are what is left without the spaces around it. */
void trim_cell(Str text, size_t *from, size_t *to);
/* Such as 1-10 or 1/2, which a spreadsheet could have made a date of. */
bool cell_is_range(Str text);
size_t filled_cells(const Line *line);
/* Up to its last filled cell. */
size_t named_width(const Line *line);

typedef struct Header {
    size_t line;    /* its index */
    size_t matches; /* how many declared fields it names */
} Header;

/* The first line that names the most fields; without fields, the first of the usual width. */
Header find_header(Worker *worker, Lines lines, Strs fields);
/* How many of the fields the lines name, in their header or, when transposed, down their side. */
size_t grid_fields_named(Worker *worker, Lines lines, const ReadRequest *request);

/* Which declared field each cell names, whatever its case, accents and spacing, or NULL. Lives in
   the scratch arena. A cell such as "inflicts.state" names "inflicts", and gets "state" in `rest`.
 */
typedef struct Naming {
    const Str *field;
    Str rest;
} Naming;
Naming *name_columns(Worker *worker, const Line *header, const ReadRequest *request);

/* No line may be empty. `file` is the start of the source, and a sheet has no `separator`. Uses the
 * scratch arena, which the caller rewinds. */
Rows grid_rows(Worker *worker, Span file, Lines lines, const ReadRequest *request, char separator);

/* The rest is shared by the parts of grid_rows. */

typedef struct Grid {
    Worker *worker;
    const ReadRequest *request;
    Line header;
    Lines body;
    const Naming *namings;
    char separator;
    bool broken;
} Grid;

/* grid_clauses.c */
bool starts_as_comment(Str text, Strs markers);
/* The others are numbered as if those had never been there. */
Lines without_comment_lines(Arena *arena, Lines lines, Strs markers);
/* Takes comment columns out of the header and the body, and a comment off the end of each line. */
void drop_comment_cells(Grid *grid);
/* The first column becomes the header. Gives no lines after reporting that there are too many. */
Lines transpose(Worker *worker, Span file, Lines lines, const ReadRequest *request);

/* grid_doubts.c */
void doubt_short_lines(Worker *worker, Lines lines, size_t width);
void doubt_above_header(Grid *grid, const Line *first, const Line *header);
/* Reports lines that may be no rows, or may have lost a cell. Takes out those that surely are
   none. */
void doubt_lines(Grid *grid);

/* grid_layout.c */
typedef struct ColumnLayout ColumnLayout;
/* A column without a header is a field only if `filled` says so. */
ColumnLayout *lay_out_columns(const Grid *grid, const bool *filled);
Value fill_row(Arena *arena, const ColumnLayout *layout, const Line *line);

#endif
