#include "validators/base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "validators/base/os/process.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

/* Under AddressSanitizer each allocation gets a poisoned gap, or overruns would go unseen. It
   starts out as junk, so that reading what was never set, or past a list's count, goes wrong too.
 */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GAP 8
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define GAP 0
#endif

enum { FIRST_CHUNK = 32 << 10, LARGE = 256 << 10 };

typedef struct Chunk {
    struct Chunk *older;
    size_t size; /* this header included */
} Chunk;

void *heap_resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    if (!resized)
        out_of_memory();
    return resized;
}

/* Faulting in small pages costs as much as parsing them, so large chunks ask for huge ones. */
static Chunk *new_chunk(size_t size) {
    Chunk *chunk = size < OS_HUGE_PAGE ? malloc(size) : os_allocate_huge(size);
    if (!chunk)
        out_of_memory();
    chunk->size = size;
    return chunk;
}

static void grow(Arena *arena, size_t needed) {
    needed += sizeof(Chunk);
    Chunk *chunk = arena->spare;
    if (chunk && chunk->size >= needed) {
        arena->spare = NULL;
    } else {
        size_t size = arena->chunk ? arena->chunk->size * 4 : FIRST_CHUNK;
        if (size > OS_HUGE_PAGE)
            size = OS_HUGE_PAGE;
        chunk = new_chunk(size < needed ? needed : size);
    }
    chunk->older = arena->chunk;
    arena->chunk = chunk;
    arena->next = (char *)(chunk + 1);
    arena->end = (char *)chunk + chunk->size;
    ASAN_POISON_MEMORY_REGION(arena->next, (size_t)(arena->end - arena->next));
}

static void *alloc_large(Arena *arena, size_t size) {
    Chunk *chunk = new_chunk(sizeof(Chunk) + size);
    chunk->older = arena->large;
    arena->large = chunk;
    return chunk + 1;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t rounded = ((size + 7) & ~(size_t)7) + GAP;
    if (!arena->next || rounded > (size_t)(arena->end - arena->next)) {
        if (size >= LARGE)
            return alloc_large(arena, size);
        grow(arena, rounded);
    }
    void *block = arena->next;
    arena->next += rounded;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return GAP ? memset(block, 0xBE, size) : block;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        out_of_memory();
    return memset(arena_alloc(arena, total), 0, total);
}

void *arena_copy(Arena *arena, const void *from, size_t size) {
    void *block = arena_alloc(arena, size);
    return size ? memcpy(block, from, size) : block;
}

ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->next, arena->chunk, arena->large};
}

void arena_rewind(Arena *arena, ArenaMark mark) {
    const char *used = arena->chunk == mark.chunk ? arena->next : NULL;
    while (arena->large != mark.large) {
        Chunk *newest = arena->large;
        arena->large = newest->older;
        free(newest);
    }
    while (arena->chunk != mark.chunk) {
        Chunk *newest = arena->chunk;
        arena->chunk = newest->older;
        free(arena->spare);
        arena->spare = newest;
    }
    arena->next = mark.next;
    arena->end = mark.chunk ? (char *)mark.chunk + mark.chunk->size : NULL;
    if (mark.chunk)
        ASAN_POISON_MEMORY_REGION(arena->next, (size_t)((used ? used : arena->end) - arena->next));
}

void arena_free(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
    free(arena->spare);
    arena->spare = NULL;
}
