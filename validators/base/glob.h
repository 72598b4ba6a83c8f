/* Patterns of names: `*`, `?` and `[a-z]` as in a shell, `**` for any depth of folders, and
   `{field}`, which matches like `*` and keeps what it matched. */
#ifndef BASE_GLOB_H
#define BASE_GLOB_H

#include "validators/base/map.h"
#include "validators/base/run.h"

typedef struct PathField {
    Str name, text;
} PathField;

typedef VEC(PathField) PathFields;

/* NULL when it has not been filled. */
const PathField *path_field(PathFields filled, Str name);

/* Braces are literal unless they hold a key of `fields`, which may be NULL. */
bool glob_has_wildcard(Str pattern, const Map *fields);
/* For one name, in which a slash is like any other character. */
bool glob_match(Str pattern, Str name);
/* The same with fields. Each takes as little as it can; one that is already in `filled` matches
   only that text. On a match, `filled` becomes a longer copy. */
bool glob_fill(Arena *arena, Str pattern, Str name, const Map *fields, PathFields *filled);

typedef struct FoundFile {
    Str path;
    PathFields filled;
} FoundFile;

typedef VEC(FoundFile) FoundFiles;

/* Adds the files that a pattern matches below `folder`, and the folders that it looks in to the
   run's. A name that exists just as it is written is no pattern. */
void glob_find(Worker *worker, Str folder, Str pattern, const Map *fields, FoundFiles *found);
/* Puts them in bytewise order, each once. */
void found_files_sort(FoundFiles *found);
/* Both in one, for a pattern without fields. */
Strs files_matching(Worker *worker, Str folder, Str pattern);

#endif
