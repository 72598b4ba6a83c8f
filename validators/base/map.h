/* A hash table from byte strings to pointers. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "validators/base/str.h"

/* A zeroed map is empty. Keys are not copied. */
typedef struct Map {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

/* NULL when the key is not there. */
void *map_get(const Map *map, Str key);
/* Where the key's pointer is kept, NULL for a new key. Valid until the next call. */
void **map_slot(Arena *arena, Map *map, Str key);

#endif
