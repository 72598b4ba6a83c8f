/* Holds a file open as Excel does, letting others only read it, until its standard input ends. */
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>

int main(int count, char **words) {
    if (count != 2 || CreateFileA(words[1], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL,
                                  OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
        return 1;
    puts("held");
    fflush(stdout);
    getchar();
    return 0;
}
#endif
