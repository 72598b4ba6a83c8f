/* Memory that is handed out in order and given back all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

/* A zeroed arena is empty and ready. One thread uses it at a time. */
typedef struct Arena {
    char *next, *end;
    struct Chunk *chunk;
    struct Chunk *large; /* each holds one allocation, so that none cuts a chunk short */
    struct Chunk *spare; /* kept by a rewind, so that scratch use does not churn the heap */
} Arena;

typedef struct ArenaMark {
    char *next;
    struct Chunk *chunk, *large;
} ArenaMark;

/* Leaves for the nearest guard (guard.h). No allocator here returns NULL. */
_Noreturn void out_of_memory(void);
void *heap_resize(void *block, size_t size);

/* Uninitialised, and aligned to 8 bytes. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_zeroed(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *from, size_t size);

#define NEW(arena, T) ((T *)arena_zeroed(arena, 1, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_zeroed(arena, count, sizeof(T)))

ArenaMark arena_mark(const Arena *arena);
/* Gives back everything allocated since the mark. */
void arena_rewind(Arena *arena, ArenaMark mark);
void arena_free(Arena *arena);

#endif
