#include "compiler/cli/terminal.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "validators/base/str.h"

enum { NARROWEST = 20, USUAL = 100, WIDEST = 2000 };

size_t terminal_width(int descriptor) {
    const char *setting = getenv("COLUMNS");
    long columns = setting ? strtol(setting, NULL, 10) : 0;
    struct winsize size;
    if (columns <= 0 && ioctl(descriptor, TIOCGWINSZ, &size) == 0)
        columns = size.ws_col;
    return columns <= 0 ? USUAL : (size_t)MAX(NARROWEST, MIN(columns, WIDEST));
}

bool terminal_takes_escapes(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_takes_colour(int descriptor) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_takes_escapes(descriptor) && !(refusal && *refusal);
}
