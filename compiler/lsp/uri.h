/* Between file: URIs and absolute paths. */
#ifndef LSP_URI_H
#define LSP_URI_H

#include "validators/base/str.h"

/* NULL for NULL, and for a URI that names no file of this machine. With `drives`, as on Windows,
   file:///c%3A/a is C:/a and file://host/share is //host/share. */
const char *path_of_uri(Arena *arena, const char *uri, bool drives);
const char *uri_of_path(Arena *arena, const char *path);

#endif
