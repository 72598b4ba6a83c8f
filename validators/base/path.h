/* Paths as text. Those that are given back have forward slashes on every system. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "validators/base/str.h"

/* `name` within `folder`, without "./" or doubled slashes. "" is the working folder. */
char *path_join(Arena *arena, Str folder, Str name);
/* The length of the "/" that opens an absolute path, or on Windows of "C:/" or "//server/share/".
   0 for any other path. */
size_t path_root_length(Str path);
/* Takes the text up to the next slash off the front of a path. */
Str path_take_part(Str *path);
/* "" for a bare name. */
Str path_folder(Str path);
Str path_name(Str path);
/* The way from a folder to a file, both absolute. On another drive, that is the file's own path. */
char *path_relative(Arena *arena, Str folder, Str file);

#endif
