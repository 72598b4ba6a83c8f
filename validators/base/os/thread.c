/* The part of thread.h that is the same on every system. */
#include "validators/base/os/thread.h"

enum { SPINS = 1000 };

void os_lock(OsLock *lock) {
    for (unsigned tries = 0; atomic_exchange(&lock->taken, true); tries++)
        if (tries > SPINS)
            os_sleep(1);
}

void os_unlock(OsLock *lock) {
    lock->taken = false;
}

void os_once(OsOnce *once, void (*function)(void)) {
    if (once->done)
        return;
    os_lock(&once->lock);
    if (!once->done)
        function();
    once->done = true;
    os_unlock(&once->lock);
}
