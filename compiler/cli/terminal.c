#include "compiler/cli/terminal.h"

#include <stdlib.h>

enum { NARROWEST = 20, USUAL = 100, WIDEST = 2000 };

static size_t width_or(size_t measured) {
    Arena arena = {0};
    const char *setting = os_setting(&arena, "COLUMNS");
    long wished = setting ? strtol(setting, NULL, 10) : 0;
    arena_free(&arena);
    size_t columns = wished > 0 ? (size_t)wished : measured;
    return columns ? MAX((size_t)NARROWEST, MIN(columns, (size_t)WIDEST)) : USUAL;
}

size_t terminal_width(OsStream stream) {
    return width_or(os_terminal_columns(stream));
}

size_t page_width(void) {
    return width_or(0);
}

bool terminal_takes_escapes(OsStream stream) {
    if (!os_is_terminal(stream))
        return false;
    Arena arena = {0};
    const char *kind = os_setting(&arena, "TERM");
    bool dumb = kind && strcmp(kind, "dumb") == 0;
    arena_free(&arena);
    return !dumb;
}

bool terminal_takes_colour(OsStream stream) {
    Arena arena = {0};
    bool takes = terminal_takes_escapes(stream) && !os_setting(&arena, "NO_COLOR");
    arena_free(&arena);
    return takes;
}
