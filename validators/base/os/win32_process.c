/* process.h and thread.h on Windows. */
#include "validators/base/os/process.h"
#include "validators/base/os/thread.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>

#include "validators/base/os/win32.h"

/* The C runtime's own parser of the command line, which no header declares. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***settings, int expand, int *mode);

/* These belong to the process as a whole, and only its main function uses them. */
static struct {
    Arena arena;
    UINT code_page;
    DWORD modes[3];
    OsLock interrupts;
} process;

static HANDLE handle_of(OsStream stream) {
    static const DWORD names[] = {[OS_INPUT] = STD_INPUT_HANDLE,
                                  [OS_OUTPUT] = STD_OUTPUT_HANDLE,
                                  [OS_ERRORS] = STD_ERROR_HANDLE};
    return GetStdHandle(names[stream]);
}

static void set_up_console(OsStream stream) {
    if (GetConsoleMode(handle_of(stream), &process.modes[stream]))
        SetConsoleMode(handle_of(stream),
                       process.modes[stream] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void restore_console(void) {
    if (process.modes[OS_ERRORS]) /* in the opposite order, since the two may be one */
        SetConsoleMode(handle_of(OS_ERRORS), process.modes[OS_ERRORS]);
    if (process.modes[OS_OUTPUT])
        SetConsoleMode(handle_of(OS_OUTPUT), process.modes[OS_OUTPUT]);
    if (process.code_page)
        SetConsoleOutputCP(process.code_page);
}

/* Runs on a thread of its own, and the process ends when it returns. */
static BOOL WINAPI on_interrupt(DWORD kind) {
    (void)kind;
    os_lock(&process.interrupts);
    restore_console();
    return FALSE;
}

char *const *os_begin(int count, char **words) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* Unbuffered, a character's bytes would reach the console one at a time. */
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    setvbuf(stderr, NULL, _IOFBF, 1 << 16);
    set_up_console(OS_OUTPUT);
    set_up_console(OS_ERRORS);
    if (process.modes[OS_OUTPUT] || process.modes[OS_ERRORS]) {
        process.code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
    }
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    wchar_t **wide, **settings;
    if (__wgetmainargs(&count, &wide, &settings, 0, &(int){0}) != 0)
        return NULL;
    words = NEW_ARRAY(&process.arena, char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        words[i] = from_utf16(&process.arena, wide[i]);
    return words + (count > 0);
}

void os_end(void) {
    fflush(stderr);
    fflush(stdout);
    restore_console();
    arena_free(&process.arena);
}

const char *os_setting(Arena *arena, const char *name) {
    const wchar_t *value = _wgetenv(to_utf16(arena, name));
    return value && *value ? from_utf16(arena, value) : NULL;
}

unsigned long os_process_id(void) {
    return GetCurrentProcessId();
}

/* An old console, which would show escape sequences as they are, does not count. */
bool os_is_terminal(OsStream stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           (stream == OS_INPUT || mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

size_t os_terminal_columns(OsStream stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen))
        return 0;
    return (size_t)(screen.srWindow.Right - screen.srWindow.Left + 1);
}

/* A pipe cannot be waited for, so a thread reads one block ahead, and its end can be. */
static struct {
    HANDLE reader;
    char block[1 << 16];
    DWORD size, taken;
    bool ended;
} input;

static unsigned __stdcall read_block(void *unused) {
    (void)unused;
    input.taken = 0;
    if (!ReadFile(handle_of(OS_INPUT), input.block, sizeof input.block, &input.size, NULL))
        input.size = 0;
    input.ended = !input.size;
    return 0;
}

bool os_input_ready(unsigned milliseconds) {
    if (!input.reader && (input.ended || input.taken < input.size))
        return true;
    if (!input.reader)
        input.reader = (HANDLE)_beginthreadex(NULL, 0, read_block, NULL, 0, NULL);
    if (!input.reader)
        return read_block(NULL) == 0;
    if (WaitForSingleObject(input.reader, milliseconds) == WAIT_TIMEOUT)
        return false;
    CloseHandle(input.reader);
    input.reader = NULL;
    return true;
}

size_t os_read_input(char *into, size_t size) {
    os_input_ready(INFINITE);
    size = MIN(size, (size_t)(input.size - input.taken));
    memcpy(into, input.block + input.taken, size);
    input.taken += (DWORD)size;
    return size;
}

void os_hold_interrupts(void) {
    os_lock(&process.interrupts);
}

void os_release_interrupts(void) {
    os_unlock(&process.interrupts);
}

void *os_allocate_huge(size_t size) {
    return malloc(size);
}

struct OsThread {
    HANDLE handle;
    void (*function)(void *);
    void *argument;
};

static unsigned __stdcall enter(void *argument) {
    const OsThread *thread = argument;
    thread->function(thread->argument);
    return 0;
}

OsThread *os_thread_start(void (*function)(void *), void *argument) {
    OsThread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (OsThread){.function = function, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, OS_STACK_BYTES, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void os_thread_join(OsThread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

size_t os_processors(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return MAX(system.dwNumberOfProcessors, 1U);
}

uint64_t os_milliseconds(void) {
    return GetTickCount64();
}

void os_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}
#endif
