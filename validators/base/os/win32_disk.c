/* disk.h on Windows. */
#include "validators/base/os/disk.h"

#ifdef _WIN32
#include <stdio.h>
#include <wchar.h>

#include "validators/base/os/win32.h"

const bool os_has_drives = true, os_ignores_case = true, os_decomposes_names = false;

/* Others may read, write and replace whatever we hold open. Excel allows no less of its readers. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
/* Virus scanners and indexers hold a file for a moment after each change. */
enum { RETRIES = 10, RETRY_MS = 30 };

wchar_t *to_utf16(Arena *arena, const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, (size_t)count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *from_utf16(Arena *arena, const wchar_t *text) {
    int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = NEW_ARRAY(arena, char, (size_t)count + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, count, NULL, NULL);
    return bytes;
}

int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return OS_IN_USE;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME: return ELOOP;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    default: return EIO;
    }
}

static int outcome(BOOL succeeded) {
    return succeeded ? 0 : last_error();
}

/* Absolute. A long one opens with \\?\, which lifts the limit of 260 characters. */
static wchar_t *native(Arena *arena, const char *path) {
    static const wchar_t drive[] = L"\\\\?\\", share[] = L"\\\\?\\UNC";
    wchar_t *typed = to_utf16(arena, *path ? path : ".");
    DWORD size = GetFullPathNameW(typed, 0, NULL, NULL);
    wchar_t *full = NEW_ARRAY(arena, wchar_t, size + COUNT_OF(share)) + COUNT_OF(share);
    if (!size || !GetFullPathNameW(typed, size, full, NULL))
        return typed;
    if (size < MAX_PATH - 12 || wcsncmp(full, drive, 4) == 0) /* a folder's limit is 12 less */
        return full;
    return full[0] == L'\\' ? wmemcpy(full + 1 - 7, share, 7) : wmemcpy(full - 4, drive, 4);
}

static int open_as(const char *path, DWORD access, DWORD disposition, OsFile *file) {
    Arena arena = {0};
    DWORD flags = disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : 0; /* folders too */
    HANDLE handle =
        CreateFileW(native(&arena, path), access, SHARE_ALL, NULL, disposition, flags, NULL);
    int error = outcome(handle != INVALID_HANDLE_VALUE);
    arena_free(&arena);
    file->handle = (intptr_t)handle;
    return error;
}

static DWORD attributes_of(const char *path) {
    Arena arena = {0};
    DWORD attributes = GetFileAttributesW(native(&arena, path));
    arena_free(&arena);
    return attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

int os_file_info(OsFile file, FileInfo *info) {
    *info = (FileInfo){.kind = KIND_OTHER, .names = 1};
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType((HANDLE)file.handle) != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle((HANDLE)file.handle, &status))
        return last_error();
    *info = (FileInfo){
        .kind = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? KIND_FOLDER : KIND_FILE,
        .size = joined(status.nFileSizeHigh, status.nFileSizeLow),
        .identity = {status.dwVolumeSerialNumber,
                     joined(status.nFileIndexHigh, status.nFileIndexLow)},
        .version =
            joined(status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime),
        .names = status.nNumberOfLinks};
    return 0;
}

int os_info(const char *path, FileInfo *info) {
    *info = (FileInfo){0};
    OsFile file;
    int error = open_as(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &file);
    if (!error) {
        error = os_file_info(file, info);
        os_close(file);
    }
    if (!error && !info->identity[1]) { /* some network drives number no file */
        Arena arena = {0};
        info->identity[1] = str_hash(str_of(from_utf16(&arena, native(&arena, path))));
        arena_free(&arena);
    }
    info->is_link = attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT;
    return error;
}

char *os_real_path(Arena *arena, const char *path) {
    OsFile file;
    if (open_as(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &file))
        return NULL;
    Arena scratch = {0};
    DWORD size = GetFinalPathNameByHandleW((HANDLE)file.handle, NULL, 0, 0);
    wchar_t *wide = NEW_ARRAY(&scratch, wchar_t, size + 1);
    if (!size || !GetFinalPathNameByHandleW((HANDLE)file.handle, wide, size + 1, 0))
        wide = native(&scratch, path); /* a drive that the system cannot name */
    os_close(file);
    char *real = from_utf16(arena, wide);
    arena_free(&scratch);
    for (char *at = real; (at = strchr(at, '\\'));)
        *at = '/';
    if (str_starts_with(str_of(real), STR("//?/UNC/")))
        return memcpy(real + 6, "/", 1);
    return str_starts_with(str_of(real), STR("//?/")) ? real + 4 : real;
}

int os_list(Arena *arena, const char *folder, Strs *names) {
    Arena scratch = {0};
    WIN32_FIND_DATAW entry;
    HANDLE search =
        FindFirstFileExW(native(&scratch, format(&scratch, "%s/*", *folder ? folder : ".")),
                         FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    int error = outcome(search != INVALID_HANDLE_VALUE);
    arena_free(&scratch);
    if (error) /* an empty drive has not even "." */
        return error == ENOENT && attributes_of(folder) & FILE_ATTRIBUTE_DIRECTORY ? 0 : error;
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            PUSH(arena, *names, str_of(from_utf16(arena, entry.cFileName)));
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return 0;
}

int os_make_folder(const char *path) {
    Arena arena = {0};
    int error = outcome(CreateDirectoryW(native(&arena, path), NULL));
    arena_free(&arena);
    return error;
}

int os_make_link(const char *path, const char *target) {
    (void)path, (void)target;
    return ENOSYS;
}

int os_remove(const char *path) {
    Arena arena = {0};
    int error = outcome(DeleteFileW(native(&arena, path)));
    arena_free(&arena);
    return error;
}

int os_remove_folder(const char *path) {
    Arena arena = {0};
    int error = outcome(RemoveDirectoryW(native(&arena, path)));
    arena_free(&arena);
    return error;
}

int os_rename(const char *from, const char *to) {
    Arena arena = {0};
    const wchar_t *old = native(&arena, from), *new = native(&arena, to);
    int error, tries = 0;
    while ((error = outcome(MoveFileExW(old, new, MOVEFILE_REPLACE_EXISTING))) &&
           (error == EACCES || error == OS_IN_USE) && tries++ < RETRIES)
        Sleep(RETRY_MS);
    arena_free(&arena);
    /* Replacing a file that is open is "access denied", though we may write to it. */
    return error == EACCES && os_may_write(to) != EACCES && attributes_of(to) ? OS_IN_USE : error;
}

int os_touch(const char *path) {
    OsFile file;
    int error = open_as(path, FILE_WRITE_ATTRIBUTES, OPEN_ALWAYS, &file);
    if (error)
        return error;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    error = outcome(SetFileTime((HANDLE)file.handle, NULL, &now, &now));
    os_close(file);
    return error;
}

int os_may_write(const char *path) {
    if (attributes_of(path) & FILE_ATTRIBUTE_READONLY)
        return EACCES;
    OsFile file;
    int error, tries = 0;
    while ((error = os_open(path, OPEN_TO_CHANGE, &file)) == OS_IN_USE && tries++ < RETRIES)
        Sleep(RETRY_MS);
    return error ? error : os_close(file);
}

int os_open(const char *path, Opening opening, OsFile *file) {
    return open_as(path, opening == OPEN_TO_READ ? GENERIC_READ : GENERIC_WRITE,
                   opening == OPEN_NEW ? CREATE_NEW : OPEN_EXISTING, file);
}

static DWORD portion(size_t size) {
    return (DWORD)MIN(size, (size_t)1 << 26);
}

int os_read_at(OsFile file, uint64_t offset, char *into, size_t size, size_t *done) {
    *done = 0;
    for (DWORD count = 1; count && *done < size; *done += count) {
        OVERLAPPED place = {.Offset = (DWORD)(offset + *done),
                            .OffsetHigh = (DWORD)((offset + *done) >> 32)};
        if (!ReadFile((HANDLE)file.handle, into + *done, portion(size - *done), &count, &place))
            return GetLastError() == ERROR_HANDLE_EOF ? 0 : last_error();
    }
    return 0;
}

int os_write(OsFile file, Str bytes) {
    for (DWORD count; bytes.len; bytes = str_slice(bytes, count, bytes.len))
        if (!WriteFile((HANDLE)file.handle, bytes.ptr, portion(bytes.len), &count, NULL))
            return last_error();
    return 0;
}

int os_seek(OsFile file, uint64_t offset) {
    LARGE_INTEGER place = {.QuadPart = (LONGLONG)offset};
    return outcome(SetFilePointerEx((HANDLE)file.handle, place, NULL, FILE_BEGIN));
}

int os_resize(OsFile file, uint64_t size) {
    int error = os_seek(file, size);
    return error ? error : outcome(SetEndOfFile((HANDLE)file.handle));
}

int os_sync(OsFile file) {
    HANDLE handle = (HANDLE)file.handle;
    return outcome(GetFileType(handle) != FILE_TYPE_DISK || FlushFileBuffers(handle));
}

int os_close(OsFile file) {
    return outcome(CloseHandle((HANDLE)file.handle));
}

/* Here a file's permissions come from its folder. */
bool os_imitate(OsFile file, const char *model) {
    (void)file, (void)model;
    return true;
}

/* A folder takes no lock, so a mutex that is named after it stands in. */
bool os_lock_folder(const char *folder, bool shared, OsFile *lock) {
    (void)shared;
    FileInfo info;
    if (os_info(folder, &info))
        return false;
    char name[64];
    snprintf(name, sizeof name, "Global\\rulec-%llx-%llx", info.identity[0], info.identity[1]);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (mutex)
        WaitForSingleObject(mutex, INFINITE);
    lock->handle = (intptr_t)mutex;
    return mutex != NULL;
}

void os_unlock_folder(OsFile lock) {
    ReleaseMutex((HANDLE)lock.handle);
    os_close(lock);
}
#endif
