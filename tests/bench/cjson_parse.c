/* Reads a file and parses it with cJSON. Prints its number of rows, then the seconds that the parse
   alone took. */
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_BYTES = 256 << 20 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int count, char **words) {
    static char text[MOST_BYTES];
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    if (!file)
        return EXIT_FAILURE;
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    double start = now();
    const cJSON *rows = cJSON_ParseWithLength(text, length);
    double seconds = now() - start;
    printf("%d %f\n", cJSON_GetArraySize(rows), seconds);
    return rows ? EXIT_SUCCESS : EXIT_FAILURE;
}
