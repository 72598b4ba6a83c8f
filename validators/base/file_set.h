/* Files that stand in for those on disk: an editor's unsaved text, or a revision from git. */
#ifndef BASE_FILE_SET_H
#define BASE_FILE_SET_H

#include "validators/base/map.h"
#include "validators/base/os/disk.h"

/* Gives the bytes of a file that was added with file_set_add_lazy. They are copied at once. Only
   one thread calls it at a time. Returns 0 or an errno. */
typedef int FileLoader(void *context, const void *handle, Arena *scratch, Str *bytes);

/* A zeroed set is empty. Paths are absolute, or start from the working folder. A file's folders
   exist by its being there. The set must not change while a run reads it. */
typedef struct FileSet {
    FileLoader *load;
    void *context;

    Arena arena;
    Map entries; /* by real path */
    Map names;   /* the last part of each of them */
    const char *working_folder;
    bool has_sealed;
} FileSet;

/* The bytes are not copied. A path that is added again is replaced. */
void file_set_add(FileSet *set, const char *path, Str bytes);
/* A file whose bytes `load` will give, if they are ever wanted. */
void file_set_add_lazy(FileSet *set, const char *path, uint64_t size, const void *handle);
void file_set_add_link(FileSet *set, const char *path, const char *target);
/* Hides one file, whether the disk or the set has it. */
void file_set_remove(FileSet *set, const char *path);
/* Hides all that the disk has below the folder. Call it before adding the files there. */
void file_set_seal(FileSet *set, const char *folder);
void file_set_free(FileSet *set);

/* The rest serves input.h. */

typedef struct SetEntry {
    const char *path; /* real */
    FileKind kind;    /* KIND_NOTHING once it is removed */
    Str bytes;
    const void *handle;
    const char *target; /* of a link */
    bool sealed;        /* a folder that has its `children` and no more */
    Strs children;
} SetEntry;

typedef struct SetAnswer {
    const SetEntry *entry; /* NULL for a path that is not in the set */
    bool hidden;           /* and the disk must not be asked either */
    bool is_link;
    const char *disk_path; /* else where to ask it */
} SetAnswer;

/* The set may be NULL. Any thread may call it. */
SetAnswer file_set_find(const FileSet *set, Arena *arena, const char *path);

#endif
