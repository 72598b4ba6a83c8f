/* What the terminal behind a file descriptor can show. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

/* COLUMNS, else the terminal's width, else 100. Never under 20. */
size_t terminal_width(int descriptor);
bool terminal_takes_escapes(int descriptor);
/* Honours NO_COLOR. */
bool terminal_takes_colour(int descriptor);

#endif
