/* Reading and writing whole files on disk. A run's rules and tables are read through input.h. An
   int is 0, or one for error_words. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "validators/base/os/disk.h"
#include "validators/base/path.h"
#include "validators/base/run.h"

/* Absolute, with links followed; NULL when there is no such file. */
char *path_real(Arena *arena, const char *path);
bool is_folder(const char *path);
/* The names in a folder, in bytewise order, without those that start with a dot. */
int folder_list(Arena *arena, const char *folder, Strs *names);

/* Only a regular file is read, so a FIFO cannot hang the run. One over `limit` is OS_TOO_LARGE.
   SOURCE_PADDING follows the bytes. */
int file_load(Arena *arena, const char *path, size_t limit, Str *bytes);
/* The same, shared among the run's idle threads. */
int file_load_shared(Worker *worker, const char *path, size_t limit, Str *bytes);

/* Makes the folders above it too. */
int folder_make(const char *path);
/* Moves a file; EEXIST if another is in the way. */
int file_move(const char *from, const char *to);

#define DRAFT_PREFIX ".rulec-"

/* A file's next text, written beside it, so that several can be replaced all or none. */
typedef struct FileDraft {
    const char *path; /* of the file, behind any symbolic link */
    const char *name; /* of the draft; NULL once it is gone */
    Str bytes;
    /* A new file could not have the old one's owner, or its other hard links, or it is a device. So
       the commit writes into the old one, which takes more than one step. */
    bool in_place;
} FileDraft;

/* The bytes must last until the draft is committed or discarded. After a failure there is nothing
   to discard. */
int draft_write(Arena *arena, const char *path, Str bytes, FileDraft *draft);
/* The same, for a draft whose name starts with another prefix. */
int draft_write_as(Arena *arena, const char *prefix, const char *path, Str bytes, FileDraft *draft);
/* The file keeps its permissions, its owner, and every link to it. */
int draft_commit(FileDraft *draft);
void draft_discard(FileDraft *draft);
/* Writes a draft and commits it. */
int file_save(const char *path, Str bytes);

#endif
