/* The system's files and folders. Paths are UTF-8, with forward slashes; "" is the working folder.
   A function that returns an int returns 0, an errno or an OsError. */
#ifndef OS_DISK_H
#define OS_DISK_H

#include <errno.h>

#include "validators/base/str.h"

/* The failures that have no errno on every system. */
typedef enum OsError {
    OS_IS_FOLDER = -1,
    OS_NOT_REGULAR = -2,
    OS_TOO_LARGE = -3, /* for the caller's limit */
    OS_IN_USE = -4,    /* another program holds it open, and forbids this */
} OsError;

/* Whether "C:/" and "//server/share/" are roots, and a backslash parts a path. */
extern const bool os_has_drives;
/* Whether a name may open a file that is spelt in another case. */
extern const bool os_ignores_case;
/* Whether a listing may give decomposed names, which their composed forms also open. */
extern const bool os_decomposes_names;

typedef enum FileKind { KIND_NOTHING, KIND_FILE, KIND_FOLDER, KIND_OTHER } FileKind;

/* Of what a symbolic link leads to, apart from `is_link`. */
typedef struct FileInfo {
    FileKind kind;
    bool is_link;
    uint64_t size;
    uint64_t identity[2]; /* the same for every path to one file */
    uint64_t version;     /* changes when the file is written */
    uint32_t names;       /* how many hard links it has */
} FileInfo;

/* Sets `info` even when it fails. */
int os_info(const char *path, FileInfo *info);
/* Absolute, with links followed; NULL when there is no such file. */
char *os_real_path(Arena *arena, const char *path);
/* Adds every name but "." and "..", in any order. */
int os_list(Arena *arena, const char *folder, Strs *names);
int os_make_folder(const char *path);
/* Makes a symbolic link. ENOSYS on Windows, whose build tools do not look through one. */
int os_make_link(const char *path, const char *target);
int os_remove(const char *path);
/* Only an empty one. */
int os_remove_folder(const char *path);
/* Replaces `to` in one step. */
int os_rename(const char *from, const char *to);
/* Sets a file's time to now, creating it empty if need be. */
int os_touch(const char *path);
int os_may_write(const char *path);

typedef struct OsFile {
    intptr_t handle;
} OsFile;

typedef enum Opening {
    OPEN_TO_READ,   /* never waits, even for a FIFO */
    OPEN_TO_CHANGE, /* a file that exists, without emptying it */
    OPEN_NEW,       /* EEXIST if there is one */
} Opening;

int os_open(const char *path, Opening opening, OsFile *file);
int os_file_info(OsFile file, FileInfo *info);
/* Gives less than `size` only at the file's end. Threads may share the file. */
int os_read_at(OsFile file, uint64_t offset, char *into, size_t size, size_t *done);
/* Writes all the bytes, where the last write or seek left off. */
int os_write(OsFile file, Str bytes);
int os_seek(OsFile file, uint64_t offset);
int os_resize(OsFile file, uint64_t size);
/* Waits until what was written is on the disk. */
int os_sync(OsFile file);
int os_close(OsFile file);
/* Gives a new file the permissions and the owner of another. False when the owner is not ours to
   give. */
bool os_imitate(OsFile file, const char *model);

/* Waits for the folder's lock, which lasts until os_unlock_folder or the process's end. False where
   there is no locking. */
bool os_lock_folder(const char *folder, bool shared, OsFile *lock);
void os_unlock_folder(OsFile lock);

#endif
