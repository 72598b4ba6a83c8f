/* Reads text that has no type of its own, a cell or a piece of a string, as the type that its
   field declares. */
#ifndef READ_CELL_H
#define READ_CELL_H

#include "validators/base/messages/read.h"
#include "validators/base/run.h"
#include "validators/base/value.h"

/* The declared range, in units of 10^-scale. */
typedef struct NumberWanted {
    int scale;
    int64_t low, high;
} NumberWanted;

/* Each takes a text flagged VALUE_CELL, and leaves it a numeral or a bool; or bad, after reporting
   a cause such as a date or "1,234"; or as it was, when it is simply something else. */
void cell_as_number(Worker *worker, Value *cell, NumberWanted wanted);
void cell_as_bool(Worker *worker, Value *cell);

bool cell_is_number(Str text);
/* Such as #ff8000. */
bool cell_is_colour(Str text);
/* Such as #REF!. */
bool cell_is_error(Str text);
/* Such as "int" or "string", and "kg" or "(m)": what stands under a header, above the rows. */
bool cell_names_type(Str text);
bool cell_names_unit(Str text);
/* Whether text looks like a date, which is what a spreadsheet makes of 1-10 or 1/2. */
bool cell_is_date(Str text);

/* A reader sets these on each cell, for the ways in which the file's numbers are written. */
enum { CELL_DECIMAL_POINT = VALUE_HINT, CELL_DECIMAL_COMMA = VALUE_HINT_2 };
/* The one of them that this text proves, or 0. */
unsigned cell_decimal_hint(Str text);

#endif
