#include "validators/base/map.h"

typedef struct MapEntry {
    Str key; /* no pointer: a free entry */
    void *value;
} MapEntry;

static MapEntry *probe(const Map *map, Str key) {
    size_t mask = map->capacity - 1, at = str_hash(key) & mask;
    while (map->entries[at].key.ptr && !str_equal(map->entries[at].key, key))
        at = (at + 1) & mask;
    return &map->entries[at];
}

void *map_get(const Map *map, Str key) {
    return map->capacity ? probe(map, key)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.ptr)
            *probe(map, old.entries[i].key) = old.entries[i];
}

void **map_slot(Arena *arena, Map *map, Str key) {
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    MapEntry *entry = probe(map, key);
    if (!entry->key.ptr) {
        entry->key = key.ptr ? key : STR("");
        map->count++;
    }
    return &entry->value;
}
