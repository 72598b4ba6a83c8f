/* What the terminal behind a standard stream can show. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "validators/base/os/process.h"

/* COLUMNS, else the terminal's width, else 100. Never under 20. */
size_t terminal_width(OsStream stream);
/* The same for text that goes to no terminal. */
size_t page_width(void);
bool terminal_takes_escapes(OsStream stream);
/* Honours NO_COLOR. */
bool terminal_takes_colour(OsStream stream);

#endif
