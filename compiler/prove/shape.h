/* Which types C can pass and hold, and the parts that it holds them in. */
#ifndef PROVE_SHAPE_H
#define PROVE_SHAPE_H

#include "validators/rules/program.h"

/* Whether C computes with it: a number, bool, enum, dice, or a row of a table that has files. */
bool type_is_scalar(const Type *type);
/* A list or a map. */
bool type_is_list(const Type *type);
/* Whether variables can hold it: a scalar, flags, or a record of such fields. */
bool type_is_held(const Type *type);
/* The first field, at any depth, that keeps a record from being held; NULL if none does. */
const Field *unheld_field(const Record *record);

/* One variable's worth of a held value. A value that is no record is its own only part. */
typedef struct Part {
    Fields path; /* from the outermost record down */
    const Type *type;
    bool optional;
    bool in_named; /* within a record whose type has a name */
} Part;

typedef VEC(Part) Parts;

/* In the order of declaration, depth first. */
Parts parts_of(Arena *arena, const Type *type);
size_t part_count(const Type *type);
/* Where a field's parts start among those of its record. */
size_t first_part(const Field *field);
/* Absent within a value that is. */
Value part_value(Value whole, const Part *part);
/* "stats.attack", with this separator. */
const char *part_name(Arena *arena, Str whole, const Part *part, char separator);

/* The first that C cannot pass, or NULL. */
const Param *uncompiled_param(const Params *params);
/* The same for a formula column, which takes no record. */
const Param *uncompiled_cell_param(const Params *params);
/* As declared, else that of its body. */
const Type *fn_result(const Fn *fn);
/* Whether a part of its result has a type that was written, whose bounds it must then keep to. */
bool result_has_bounds(const Fn *fn, const Part *part);
/* Whether C can pass its parameters and result. Other fns serve checks only. */
bool fn_is_compiled(const Fn *fn);
/* Such a fn serves checks only when it cannot be proved, where any other is an error. */
bool fn_has_records(const Fn *fn);

#endif
