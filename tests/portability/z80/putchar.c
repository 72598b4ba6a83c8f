/* Sends what sdcc's printf prints to ucsim's simulator interface, which writes it to a file. */
#include <stdio.h>

enum { INTERFACE = 0xEFFF, WRITE = 'w' };

int putchar(int c) {
    volatile char *interface = (volatile char *)INTERFACE; // NOLINT(performance-no-int-to-ptr)
    *interface = WRITE;
    *interface = (char)c;
    return c;
}
