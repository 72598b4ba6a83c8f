/* Growable arrays that live in an arena. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "validators/base/arena.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A zeroed vector is empty. */
#define VEC(T)                                                                                     \
    struct {                                                                                       \
        __typeof__(T) *items;                                                                      \
        size_t count, capacity;                                                                    \
    }

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t item_size);

/* The item is evaluated last, and must not itself push to this vector. */
#define PUSH(arena, vec, ...)                                                                      \
    ((vec).count == (vec).capacity                                                                 \
         ? (void)((vec).items =                                                                    \
                      vec_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items))          \
         : (void)0,                                                                                \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

/* `it` points at each item in turn. Items pushed during the loop are not visited. */
// NOLINTBEGIN(bugprone-macro-parentheses): `it` is being declared
#define EACH(it, vec)                                                                              \
    for (__typeof__(*(vec).items) *it = (vec).items, *it##_end = it ? it + (vec).count : it;       \
         it != it##_end; it++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
