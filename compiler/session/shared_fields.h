/* Which values matter beyond their own row. */
#ifndef SESSION_SHARED_FIELDS_H
#define SESSION_SHARED_FIELDS_H

#include "validators/rules/program.h"

typedef struct SharedFields SharedFields;

/* The fields of the table, at any depth, that can bear on a finding other than those of their own
   row's fields and checks. Errs toward yes. The game's rules are sound. */
const SharedFields *shared_fields(Arena *arena, const Program *game, const Table *table);

/* Whether two checked values of a field differ in something that is shared. */
bool shared_part_differs(const SharedFields *shared, const Field *field, const Value *a,
                         const Value *b);
/* Whether the span lies within a shared part of the value. */
bool shared_part_holds(const SharedFields *shared, const Field *field, const Value *value,
                       Span span);
/* Bad values never are, since they may be bad in different ways. */
bool values_are_same(const Value *a, const Value *b);

#endif
