/* The files that a run reads: those of its FileSet, over those on disk. Whatever finds or reads
   rules and tables goes through here, so that it sees unsaved text and git's revisions, and so that
   --watch knows what to watch. Any thread may call these. An int is 0, or one for error_words. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "validators/base/file_set.h"
#include "validators/base/files.h"

/* Sets `info` even when it fails. */
int input_info(Worker *worker, const char *path, FileInfo *info);
bool input_is_folder(Worker *worker, const char *path);
/* Whether the folder has an entry of just this name, even where the system ignores case. */
bool input_has(Worker *worker, const char *folder, Str name);
/* The same for each part of a path that starts from the folder. */
bool input_has_path(Worker *worker, const char *folder, Str path);
/* Absolute, with links followed, in the worker's arena; NULL when there is no such file. */
char *input_real(Worker *worker, const char *path);
/* Whether the run has read this file of the disk, which no output may then replace. */
bool input_was_read(Worker *worker, const char *path);
/* The names in a folder, in bytewise order, without those that start with a dot. They are in the
   worker's arena, and NUL-terminated. */
int input_list(Worker *worker, const char *folder, Strs *names);
/* As file_load does, into the worker's arena. */
int input_read(Worker *worker, const char *path, size_t limit, Str *bytes);

/* Says that the result depends on which names the folder has, so that a depfile lists it. */
void input_depends_on_folder(Worker *worker, const char *folder);

/* Reads the file of a source. On failure, reports an I/O error or the limit and returns false. */
bool source_load(Worker *worker, Source *source, size_t limit);
/* Reports missing-file, suggesting a file beside it with nearly that name. */
Finding *report_missing_file(Worker *worker, Span span, const char *path);

#endif
