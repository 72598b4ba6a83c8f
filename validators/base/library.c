#include "validators/base/library.h"

#include "validators/base/guard.h"
#include "validators/base/os/process.h"

#ifdef LIBXML_FILE
LibraryFunction *library_function(Library library, const char *name) {
    const char *file = library == LIBRARY_XML ? LIBXML_FILE : LIBZIP_FILE, *why = NULL;
    LibraryFunction *function = os_library_function(file, name, &why);
    if (!function)
        missing_library(file, why);
    return function;
}
#endif
