/* process.h and thread.h on Linux and macOS. */
#define _DEFAULT_SOURCE /* madvise */
#define _DARWIN_C_SOURCE
#include "validators/base/os/process.h"
#include "validators/base/os/thread.h"

#ifndef _WIN32
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

char *const *os_begin(int count, char **words) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return words + (count > 0);
}

void os_end(void) {}

const char *os_setting(Arena *arena, const char *name) {
    const char *value = getenv(name);
    return value && *value ? str_copy(arena, str_of(value)) : NULL;
}

unsigned long os_process_id(void) {
    return (unsigned long)getpid();
}

static int descriptor_of(OsStream stream) {
    static const int descriptors[] = {
        [OS_INPUT] = STDIN_FILENO, [OS_OUTPUT] = STDOUT_FILENO, [OS_ERRORS] = STDERR_FILENO};
    return descriptors[stream];
}

bool os_is_terminal(OsStream stream) {
    return isatty(descriptor_of(stream));
}

size_t os_terminal_columns(OsStream stream) {
    struct winsize size;
    return ioctl(descriptor_of(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static bool await_input(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

bool os_input_ready(unsigned milliseconds) {
    return await_input((int)milliseconds);
}

size_t os_read_input(char *into, size_t size) {
    for (;;) {
        ssize_t count = read(STDIN_FILENO, into, size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count > 0 ? (size_t)count : 0;
        await_input(-1);
    }
}

static void mask_interrupts(int how) {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGHUP);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    pthread_sigmask(how, &interrupts, NULL);
}

void os_hold_interrupts(void) {
    mask_interrupts(SIG_BLOCK);
}

void os_release_interrupts(void) {
    mask_interrupts(SIG_UNBLOCK);
}

void *os_allocate_huge(size_t size) {
    void *block = NULL;
    if (posix_memalign(&block, OS_HUGE_PAGE, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

#ifdef LIBXML_FILE /* a static program has no loader */
OsFunction *os_library_function(const char *file, const char *name, const char **why) {
    void *library = dlopen(file, RTLD_LAZY);
    void *address = library ? dlsym(library, name) : NULL;
    *why = address ? NULL : dlerror();
    OsFunction *function;
    memcpy(&function, &address, sizeof function); /* ISO C has no cast between the two */
    return function;
}
#endif

struct OsThread {
    pthread_t id;
    void (*function)(void *);
    void *argument;
};

static void *enter(void *argument) {
    const OsThread *thread = argument;
    thread->function(thread->argument);
    return NULL;
}

OsThread *os_thread_start(void (*function)(void *), void *argument) {
    OsThread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (OsThread){.function = function, .argument = argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, OS_STACK_BYTES);
    int error = pthread_create(&thread->id, &attributes, enter, thread);
    pthread_attr_destroy(&attributes);
    if (!error)
        return thread;
    free(thread);
    return NULL;
}

void os_thread_join(OsThread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

size_t os_processors(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

uint64_t os_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void os_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}
#endif
