/* As much of a table's types as a reader needs: XML and columns do not say by themselves what is a
   list, or whether an empty element is text. */
#ifndef READ_OUTLINE_H
#define READ_OUTLINE_H

#include "validators/base/map.h"

typedef enum OutlineKind {
    OUTLINE_ANY, /* not declared, or one of several types */
    OUTLINE_TEXT,
    OUTLINE_HTML,
    OUTLINE_NUMBER, /* and nothing else: it has no spellings of null */
    OUTLINE_SCALAR, /* any other single value */
    OUTLINE_LIST,
    OUTLINE_MAP,
    OUTLINE_RECORD,
} OutlineKind;

typedef struct Outline {
    OutlineKind kind;
    bool splits;                /* a list that may be typed into one text */
    const struct Outline *item; /* of a list or a map */
    Map fields;                 /* of a record, each to its outline */
} Outline;

/* Of a record's field or a map's value. `outline` may be NULL; the result never is. */
static inline const Outline *outline_of(const Outline *outline, Str name) {
    static const Outline any = {.kind = OUTLINE_ANY};
    const Outline *inner = !outline                       ? NULL
                           : outline->kind == OUTLINE_MAP ? outline->item
                                                          : map_get(&outline->fields, name);
    return inner ? inner : &any;
}

static inline bool outline_is_single(const Outline *outline) {
    return outline->kind == OUTLINE_TEXT || outline->kind == OUTLINE_HTML ||
           outline->kind == OUTLINE_NUMBER || outline->kind == OUTLINE_SCALAR;
}

#endif
