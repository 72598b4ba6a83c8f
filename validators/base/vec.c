#include "validators/base/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t item_size) {
    size_t old_size = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    void *grown = arena_alloc(arena, *capacity * item_size);
    return old_size ? memcpy(grown, items, old_size) : grown;
}
