/* What the two halves of shape_table share: shape.c has lists and records, shape_scalar.c the rest.
 */
#ifndef INFER_GUESSER_H
#define INFER_GUESSER_H

#include "compiler/infer/shape.h"

typedef struct Guesser {
    Worker *worker;
    Arena *arena, *scratch;
    int depth;
    bool from_xml;
    bool wants_codes;
} Guesser;

Shape *new_shape(Guesser guesser, ShapeKind kind, const Message *remark);
Str composed_text(Arena *arena, const Value *text);
/* Of numerals, or of cells; untyped if they are not all numbers. */
Shape *number_shape(Guesser guesser, Values values);
/* Cells may turn out to be numbers or booleans, and a field's text a list. */
Shape *text_shape(Guesser guesser, Values values, bool is_field);

#endif
