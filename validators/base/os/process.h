/* This process: its arguments, settings, standard streams, interrupts, memory and libraries. */
#ifndef OS_PROCESS_H
#define OS_PROCESS_H

#include "validators/base/str.h"

/* Makes the standard streams carry bytes as they are, and a closed pipe or a full quota fail the
   write. Returns the arguments after the program's name, in UTF-8, ended by NULL. */
char *const *os_begin(int count, char **words);
/* Puts the terminal back as it was. */
void os_end(void);

/* An environment variable; NULL when it is unset or empty. */
const char *os_setting(Arena *arena, const char *name);
unsigned long os_process_id(void);

typedef enum OsStream { OS_INPUT, OS_OUTPUT, OS_ERRORS } OsStream;

bool os_is_terminal(OsStream stream);
/* 0 when it is unknown. */
size_t os_terminal_columns(OsStream stream);

/* Whether os_read_input would return at once, after waiting at most this long for it to be so. */
bool os_input_ready(unsigned milliseconds);
/* Waits for some of standard input, without stdio's buffer. 0 at its end. */
size_t os_read_input(char *into, size_t size);

/* Between these two, Ctrl+C and its kin wait. They do not nest, and no other thread may be at work.
 */
void os_hold_interrupts(void);
void os_release_interrupts(void);

enum { OS_HUGE_PAGE = 2 << 20 };
/* Like malloc, and freed by free, but in huge pages where the system has them. */
void *os_allocate_huge(size_t size);

typedef void OsFunction(void);
/* A function of a shared library, which stays loaded. On failure gives NULL, and sets `why`. */
OsFunction *os_library_function(const char *file, const char *name, const char **why);

#endif
