/* What a table's declaration says after `from`: which files, and where in them the rows are. */
#ifndef READ_FROM_H
#define READ_FROM_H

#include "validators/base/value.h"

/* `where FIELD == LITERAL` */
typedef struct RowFilter {
    Value field;
    Value literal;   /* text, a numeral or a bool */
    bool is_default; /* the literal is the field's default, so a row may leave it out */
} RowFilter;

typedef struct TableFrom {
    Str folder;        /* of the rules file that declares it */
    Values paths;      /* text, as written */
    DataFormat format; /* FORMAT_NONE leaves it to each file's extension */
    Str under;         /* "data.items", or empty */
    bool keyed, transposed;
    Strs sheets; /* names or patterns; none for a workbook's only sheet */
    Strs comments;
    size_t skip;
    VEC(RowFilter) filters;
    Span grid_clause; /* the first of those that only lines and columns can follow */
} TableFrom;

#endif
