/* disk.h on Linux and macOS. */
#define _DEFAULT_SOURCE /* flock */
#define _DARWIN_C_SOURCE
#include "validators/base/os/disk.h"

#ifndef _WIN32
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const bool os_has_drives = false;
#ifdef __APPLE__
const bool os_ignores_case = true, os_decomposes_names = true;
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#else
const bool os_ignores_case = false, os_decomposes_names = false;
#endif

static const char *named(const char *path) {
    return *path ? path : ".";
}

static int outcome(int result) {
    return result < 0 ? errno : 0;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static void describe(const struct stat *status, FileInfo *info) {
    info->kind = S_ISREG(status->st_mode)   ? KIND_FILE
                 : S_ISDIR(status->st_mode) ? KIND_FOLDER
                                            : KIND_OTHER;
    info->size = (uint64_t)status->st_size;
    info->identity[0] = (uint64_t)status->st_dev;
    info->identity[1] = status->st_ino;
    info->version =
        hash_mix(hash_mix(0, nanoseconds(status->st_mtim)), nanoseconds(status->st_ctim));
    info->names = (uint32_t)status->st_nlink;
}

int os_info(const char *path, FileInfo *info) {
    *info = (FileInfo){0};
    struct stat status;
    if (lstat(named(path), &status) != 0)
        return errno;
    info->is_link = S_ISLNK(status.st_mode);
    if (info->is_link && stat(path, &status) != 0)
        return errno;
    describe(&status, info);
    return 0;
}

char *os_real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(named(path), real) ? str_copy(arena, str_of(real)) : NULL;
}

int os_list(Arena *arena, const char *folder, Strs *names) {
    DIR *stream = opendir(named(folder));
    if (!stream)
        return errno;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        Str name = str_of(entry->d_name);
        if (!str_is(name, ".") && !str_is(name, ".."))
            PUSH(arena, *names, (Str){str_copy(arena, name), name.len});
    }
    closedir(stream);
    return 0;
}

int os_make_folder(const char *path) {
    return outcome(mkdir(path, 0777));
}

int os_make_link(const char *path, const char *target) {
    return outcome(symlink(target, path));
}

int os_remove(const char *path) {
    return outcome(unlink(path));
}

int os_remove_folder(const char *path) {
    return outcome(rmdir(path));
}

int os_rename(const char *from, const char *to) {
    return outcome(rename(from, to));
}

int os_touch(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666);
    int error = outcome(file < 0 ? file : futimens(file, NULL));
    if (file >= 0)
        close(file);
    return error;
}

int os_may_write(const char *path) {
    return outcome(access(path, W_OK));
}

int os_open(const char *path, Opening opening, OsFile *file) {
    static const int flags[] = {[OPEN_TO_READ] = O_RDONLY | O_NONBLOCK,
                                [OPEN_TO_CHANGE] = O_WRONLY,
                                [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    file->handle = open(path, flags[opening] | O_CLOEXEC, 0666);
    return outcome((int)file->handle);
}

int os_file_info(OsFile file, FileInfo *info) {
    *info = (FileInfo){0};
    struct stat status;
    if (fstat((int)file.handle, &status) != 0)
        return errno;
    describe(&status, info);
    return 0;
}

int os_read_at(OsFile file, uint64_t offset, char *into, size_t size, size_t *done) {
    for (*done = 0; *done < size;) {
        ssize_t count =
            pread((int)file.handle, into + *done, size - *done, (off_t)(offset + *done));
        if (count < 0 && errno != EINTR)
            return errno;
        if (count == 0)
            break;
        *done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

int os_write(OsFile file, Str bytes) {
    while (bytes.len) {
        ssize_t count = write((int)file.handle, bytes.ptr, MIN(bytes.len, (size_t)1 << 30));
        if (count >= 0)
            bytes = str_slice(bytes, (size_t)count, bytes.len);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int os_seek(OsFile file, uint64_t offset) {
    return lseek((int)file.handle, (off_t)offset, SEEK_SET) < 0 ? errno : 0;
}

int os_resize(OsFile file, uint64_t size) {
    return outcome(ftruncate((int)file.handle, (off_t)size));
}

int os_sync(OsFile file) {
    int error = outcome(fsync((int)file.handle));
    return error == EINVAL || error == ENOTSUP ? 0 : error; /* a device or a pipe */
}

int os_close(OsFile file) {
    return outcome(close((int)file.handle));
}

bool os_imitate(OsFile file, const char *model) {
    struct stat old, new;
    if (stat(model, &old) != 0 || fstat((int)file.handle, &new) != 0)
        return false;
    bool owned = (old.st_uid == new.st_uid &&old.st_gid == new.st_gid) ||
                 fchown((int)file.handle, old.st_uid, old.st_gid) == 0;
    fchmod((int)file.handle, old.st_mode & 07777); /* last, since a new owner clears some bits */
    return owned;
}

bool os_lock_folder(const char *folder, bool shared, OsFile *lock) {
    int file = open(named(folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (file >= 0 && flock(file, shared ? LOCK_SH : LOCK_EX) != 0) {
        if (errno != EINTR) {
            close(file);
            return false;
        }
    }
    lock->handle = file;
    return file >= 0;
}

void os_unlock_folder(OsFile lock) {
    os_close(lock);
}
#endif
