/* Paths, and reading, listing and writing files. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "validators/base/run.h"

/* `name` within `folder`, without "./" or doubled slashes. "" is the working folder. */
char *path_join(Arena *arena, Str folder, Str name);
/* Takes the text up to the next slash off the front of a path. */
Str path_take_part(Str *path);
/* "" for a bare name. */
Str path_folder(Str path);
Str path_name(Str path);
/* Absolute, with links followed; NULL when there is no such file. */
char *path_real(Arena *arena, const char *path);
/* The way from a folder to a file, both absolute. */
char *path_relative(Arena *arena, Str folder, Str file);
bool is_folder(const char *path);

/* Returns NULL, or why the file cannot be read. Only a regular file is read, so a FIFO cannot hang
   the run. A file over `limit` sets *too_large instead. SOURCE_PADDING follows the bytes. */
const char *file_read(Arena *arena, const char *path, size_t limit, Str *bytes, bool *too_large);
/* Reads the file of a source. On failure, reports an I/O error or the limit and returns false. */
bool source_load(Worker *worker, Source *source, size_t limit);

/* Reports missing-file, suggesting a file beside it with nearly that name. */
Finding *report_missing_file(Worker *worker, Span span, const char *path);

/* The names in a folder, in bytewise order, without those that start with a dot. Returns 0 or an
   errno. */
int folder_list(Arena *arena, const char *folder, Strs *names);

/* Each returns NULL, or why it failed. */
const char *folder_create(const char *path);
/* Replaces a file in one step, keeping its permissions and any symbolic link to it. */
const char *file_write(const char *path, Str bytes);

#endif
