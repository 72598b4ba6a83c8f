/* Prints the processor time, in seconds, to make the perfect hash of the lines on standard input.
   It does so once, as `build` does: repeats would train the branch predictor on a small set. */
#include <stdio.h>
#include <time.h>

#include "compiler/lower/perfect_hash.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(void) {
    Arena arena = {0};
    Strs keys = {0};
    for (char line[256]; fgets(line, sizeof line, stdin);)
        PUSH(&arena, keys, str_of(str_copy(&arena, str_trim(str_of(line)))));
    double start = now();
    perfect_hash(&arena, (HashKeys){.texts = keys.items, .count = keys.count});
    printf("%g\n", now() - start);
    arena_free(&arena);
    return 0;
}
