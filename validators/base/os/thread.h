/* Threads, locks and the clock. */
#ifndef OS_THREAD_H
#define OS_THREAD_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The deepest expression that the limits allow must fit, with a sanitizer's frames too. */
enum { OS_STACK_BYTES = 8 << 20 };

typedef struct OsThread OsThread;

/* NULL when the system has no room for another. */
OsThread *os_thread_start(void (*function)(void *), void *argument);
void os_thread_join(OsThread *thread);
size_t os_processors(void);

/* For short or rare waits. A zeroed lock is free, and needs no release. */
typedef struct OsLock {
    atomic_bool taken;
} OsLock;

void os_lock(OsLock *lock);
void os_unlock(OsLock *lock);

/* For setting a library up. A zeroed one has not run. */
typedef struct OsOnce {
    OsLock lock;
    atomic_bool done;
} OsOnce;

/* Returns once some thread has run the function. */
void os_once(OsOnce *once, void (*function)(void));

/* Since some moment in the past; it never goes back. */
uint64_t os_milliseconds(void);
void os_sleep(unsigned milliseconds);

#endif
