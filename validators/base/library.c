#include "validators/base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef LIBXML_FILE
LibraryFunction *library_function(Library library, const char *name) {
    static const char *const files[] = {[LIBRARY_XML] = LIBXML_FILE, [LIBRARY_ZIP] = LIBZIP_FILE};
    static void *handles[sizeof files / sizeof *files];
    static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&loading);
    if (!handles[library])
        handles[library] = dlopen(files[library], RTLD_LAZY);
    void *address = handles[library] ? dlsym(handles[library], name) : NULL;
    if (!address) {
        fprintf(stderr, "rulec: cannot load %s: %s\n", files[library], dlerror());
        _exit(2);
    }
    pthread_mutex_unlock(&loading);
    LibraryFunction *function;
    memcpy(&function, &address, sizeof function); /* ISO C has no cast between the two */
    return function;
}
#endif
