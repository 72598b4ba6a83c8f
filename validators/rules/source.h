/* Where a table's rows are found: the clauses after `from`. */
#ifndef RULES_SOURCE_H
#define RULES_SOURCE_H

#include "validators/read/from.h"

#endif
