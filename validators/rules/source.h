/* Where a table's rows are found: the clauses after `from`. */
#ifndef RULES_SOURCE_H
#define RULES_SOURCE_H

#include "validators/base/value.h"

typedef struct TableFrom {
    Str folder;   /* of the rules file that declares it */
    Values paths; /* text, as written */
    Str under, sheet;
    bool keyed;
} TableFrom;

#endif
