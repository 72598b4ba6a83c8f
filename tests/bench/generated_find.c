/* Times a generated _find and two gperf tables on the same queries, one a line on standard input.
   Prints the best seconds a query of each, and fails if their answers differ. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <stdbool.h>

enum { MOST_QUERIES = 1 << 17, MOST_BYTES = 64 * MOST_QUERIES, ROUNDS = 40, SIDES = 3 };

struct entry {
    const char *name;
    int id;
};

/* Each is compiled apart, so that none is inlined. The benchmark defines ID_TYPE. */
#ifndef ID_TYPE
#define ID_TYPE unsigned char
#endif
bool game_t_find(const char *key, size_t len, ID_TYPE *out);
const struct entry *by_strcmp(const char *key, size_t len);
const struct entry *by_memcmp(const char *key, size_t len);

static struct {
    const char *key;
    size_t len;
} queries[MOST_QUERIES];
static size_t count;

static long ours(void) {
    long sum = 0;
    for (size_t i = 0; i < count; i++) {
        ID_TYPE id;
        if (game_t_find(queries[i].key, queries[i].len, &id))
            sum += id + 1;
    }
    return sum;
}

static inline long theirs(const struct entry *(*find)(const char *, size_t)) {
    long sum = 0;
    for (size_t i = 0; i < count; i++) {
        const struct entry *found = find(queries[i].key, queries[i].len);
        if (found)
            sum += found->id + 1;
    }
    return sum;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(void) {
    static char text[MOST_BYTES];
    char *next = text;
    for (; count < MOST_QUERIES && fgets(next, 64, stdin); count++) {
        size_t len = strcspn(next, "\n");
        next[len] = '\0';
        queries[count].key = next;
        queries[count].len = len;
        next += len + 1;
    }
    double best[SIDES] = {1e9, 1e9, 1e9};
    long expected = ours();
    for (int turn = 0; turn < ROUNDS * SIDES; turn++) {
        int side = turn % SIDES;
        double start = now();
        long sum = side == 0 ? ours() : side == 1 ? theirs(by_strcmp) : theirs(by_memcmp);
        double taken = (now() - start) / (double)count;
        best[side] = taken < best[side] ? taken : best[side];
        if (sum != expected)
            return EXIT_FAILURE;
    }
    printf("%g %g %g\n", best[0], best[1], best[2]);
    return EXIT_SUCCESS;
}
