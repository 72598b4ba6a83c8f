#include "validators/base/glob.h"

#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include "validators/base/files.h"

static void match_in(Worker *worker, const char *folder, Str pattern, Strs *found) {
    Arena *arena = &worker->arena;
    const char *part = str_copy(arena, path_take_part(&pattern));
    char *exact = path_join(arena, str_of(folder), str_of(part));
    struct stat status;
    bool exists = lstat(*exact ? exact : ".", &status) == 0;
    Strs names = {0};
    if (exists) {
        PUSH(arena, names, str_of(part));
    } else if (is_folder(folder)) {
        PUSH(arena, worker->run->folders, str_of(*folder ? folder : "."));
        int error =
            strpbrk(part, "*?[") || errno == EACCES ? folder_list(arena, folder, &names) : 0;
        if (error)
            report_io_error(worker, "list", *folder ? folder : ".", strerror(error));
    }
    EACH (name, names) {
        /* Spreadsheet programs keep a lock file named ~$NAME beside an open workbook. */
        if (!exists && (fnmatch(part, name->ptr, 0) != 0 || str_starts_with(*name, STR("~$"))))
            continue;
        char *path = path_join(arena, str_of(folder), *name);
        if (pattern.len)
            match_in(worker, path, pattern, found);
        else
            PUSH(arena, *found, str_of(path));
    }
}

Strs files_matching(Worker *worker, Str folder, Str pattern) {
    Strs found = {0};
    if (str_starts_with(pattern, STR("/")))
        folder = STR("/");
    match_in(worker, str_copy(&worker->arena, folder), pattern, &found);
    strs_sort(&found);
    return found;
}
