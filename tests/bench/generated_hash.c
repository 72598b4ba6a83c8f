/* Prints the best time, in seconds, to make the perfect hash of the lines on standard input. */
#include <stdio.h>
#include <time.h>

#include "compiler/emit/perfect_hash.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(void) {
    Arena arena = {0};
    Strs keys = {0};
    for (char line[256]; fgets(line, sizeof line, stdin);)
        PUSH(&arena, keys, str_of(str_copy(&arena, str_trim(str_of(line)))));
    double best = 1e9;
    for (int turn = 0; turn < 15; turn++) {
        Arena own = {0};
        double start = now();
        perfect_hash(&own, (HashKeys){.texts = keys.items, .count = keys.count});
        double taken = now() - start;
        best = MIN(best, taken);
        arena_free(&own);
    }
    printf("%g\n", best);
    arena_free(&arena);
    return 0;
}
