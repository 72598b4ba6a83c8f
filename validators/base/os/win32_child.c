/* child.h on Windows. */
#include "validators/base/os/child.h"

#ifdef _WIN32
#include <stdlib.h>

#include "validators/base/os/disk.h"
#include "validators/base/os/process.h"
#include "validators/base/os/win32.h"

struct OsChild {
    HANDLE process, input, output;
    HANDLE errors; /* a file, which never fills as a pipe that nobody reads would */
};

static void shut(HANDLE *handle) {
    if (*handle && *handle != INVALID_HANDLE_VALUE)
        CloseHandle(*handle);
    *handle = NULL;
}

/* As the C runtime reads it back: backslashes are doubled only before a quote. */
static wchar_t *command_line(Arena *arena, const char *const *words) {
    Buf line = {0};
    for (; *words; words++) {
        buf_puts(&line, line.len ? " \"" : "\"");
        for (const char *at = *words; *at; at++) {
            char after = at[strspn(at, "\\")];
            if (*at == '"' || (*at == '\\' && (after == '"' || !after)))
                buf_putc(&line, '\\');
            buf_putc(&line, *at);
        }
        buf_putc(&line, '"');
    }
    return to_utf16(arena, buf_finish(&line, arena).ptr);
}

/* On PATH alone. Left to itself, Windows would first try the folder that is being checked. */
static wchar_t *find_program(Arena *arena, const char *name) {
    enum { LONGEST = 32768 };
    const char *folders = os_setting(arena, "PATH");
    wchar_t *path = NEW_ARRAY(arena, wchar_t, LONGEST);
    return folders && SearchPathW(to_utf16(arena, folders), to_utf16(arena, name), L".exe", LONGEST,
                                  path, NULL)
               ? path
               : NULL;
}

static HANDLE temporary_file(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH, folder) || !GetTempFileNameW(folder, L"rul", 0, path))
        return NULL;
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                       FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

static HANDLE inherited(HANDLE handle) {
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

static int spawn(OsChild *child, const wchar_t *program, wchar_t *line) {
    HANDLE input = NULL, output = NULL;
    PROCESS_INFORMATION made = {0};
    bool started = CreatePipe(&input, &child->input, NULL, 1 << 16) &&
                   CreatePipe(&child->output, &output, NULL, 1 << 16);
    if (started) {
        STARTUPINFOW start = {.cb = sizeof start,
                              .dwFlags = STARTF_USESTDHANDLES,
                              .hStdInput = inherited(input),
                              .hStdOutput = inherited(output),
                              .hStdError = inherited(child->errors)};
        started = CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &made);
    }
    int error = started ? 0 : last_error();
    shut(&input);
    shut(&output);
    shut(&made.hThread);
    child->process = made.hProcess;
    return error;
}

static void release(OsChild *child) {
    shut(&child->input);
    shut(&child->output);
    shut(&child->errors);
    shut(&child->process);
    free(child);
}

int os_child_start(const char *const *words, OsChild **child) {
    Arena arena = {0};
    wchar_t *program = find_program(&arena, words[0]), *line = command_line(&arena, words);
    OsChild *made = heap_resize(NULL, sizeof *made);
    *made = (OsChild){.errors = temporary_file()};
    int error = program ? spawn(made, program, line) : ENOENT;
    arena_free(&arena);
    *child = error ? NULL : made;
    if (error)
        release(made);
    return error;
}

int os_child_write(OsChild *child, Str bytes) {
    return os_write((OsFile){(intptr_t)child->input}, bytes);
}

void os_child_end_input(OsChild *child) {
    shut(&child->input);
}

size_t os_child_read(OsChild *child, char *into, size_t size) {
    DWORD count = 0;
    /* A write of nothing arrives as a read of nothing, which is not yet the end. */
    while (size && ReadFile(child->output, into, (DWORD)MIN(size, (size_t)1 << 20), &count, NULL) &&
           !count)
        continue;
    return count;
}

int os_child_finish(OsChild *child, Buf *errors) {
    shut(&child->input);
    shut(&child->output);
    DWORD status;
    WaitForSingleObject(child->process, INFINITE);
    bool exited = GetExitCodeProcess(child->process, &status) && status < 256;
    char block[1 << 12];
    OsFile file = {(intptr_t)child->errors};
    for (size_t at = 0, size; errors && !os_read_at(file, at, block, sizeof block, &size) && size;
         at += size)
        buf_add(errors, (Str){block, size});
    release(child);
    return exited ? (int)status : -1;
}
#endif
