/* What the files of the Windows port share. */
#ifndef OS_WIN32_H
#define OS_WIN32_H

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "validators/base/str.h"

wchar_t *to_utf16(Arena *arena, const char *text);
char *from_utf16(Arena *arena, const wchar_t *text);
/* GetLastError, as an errno or an OsError. */
int last_error(void);
#endif

#endif
