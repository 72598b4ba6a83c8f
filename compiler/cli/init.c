/* rulec init: starts a game's rules, from a preset or from its data. */
#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>

#include "compiler/cli/args.h"
#include "compiler/cli/embedded.h"
#include "compiler/infer/infer.h"
#include "validators/base/files.h"
#include "validators/base/unicode.h"
#include "validators/validate.h"

/* The folder below data/ that an embedded file is in; empty for other files. */
static Str preset_of(const EmbeddedFile *file) {
    if (!str_starts_with(str_of(file->path), STR("data/")))
        return STR("");
    const char *name = file->path + strlen("data/");
    return (Str){name, strcspn(name, "/")};
}

static const char *preset_name(size_t index) {
    static char names[16][32];
    Str last = {0};
    size_t count = 0;
    for (const EmbeddedFile *file = embedded_files; file->path && index < COUNT_OF(names); file++) {
        Str preset = preset_of(file);
        if (preset.len && !str_equal(preset, last) && count++ == index) {
            snprintf(names[index], sizeof names[index], "%.*s", STR_ARG(preset));
            return names[index];
        }
        last = preset;
    }
    return NULL;
}

static void say(const char *before, const char *path, const char *after) {
    Buf safe = {0};
    buf_add_printable(&safe, str_of(path));
    printf("%s%.*s%s\n", before, STR_ARG(buf_str(&safe)), after);
    buf_free(&safe);
}

/* A link that leads nowhere counts: writing would go through it. */
static bool exists(const char *path) {
    struct stat entry;
    return lstat(path, &entry) == 0;
}

/* Writes the preset's files whose names match. */
static void write_matching(Worker *worker, Str preset, Str folder, const char *pattern, int flags) {
    for (const EmbeddedFile *file = embedded_files; file->path && !worker->io_error; file++) {
        Str own = preset_of(file);
        if (!str_equal(own, preset) || fnmatch(pattern, own.ptr + own.len + 1, flags) != 0)
            continue;
        const char *path = path_join(&worker->arena, folder, str_of(own.ptr + own.len + 1));
        if (exists(path)) {
            say("Kept ", path, ", which was already there");
            continue;
        }
        const char *parent = str_copy(&worker->arena, path_folder(str_of(path)));
        const char *failure = *parent ? folder_create(parent) : NULL;
        if (failure || (failure = file_write(path, file->bytes)))
            report_io_error(worker, "write", path, failure);
        else
            say("Wrote ", path, "");
    }
}

static Status init_from_preset(Worker *worker, Str preset, Str folder) {
    write_matching(worker, preset, folder, "*.rules", 0);
    if (worker->io_error)
        return STATUS_TROUBLE;
    const char *root =
        path_join(&worker->arena, folder, str_of(format(&worker->arena, "%s.rules", preset.ptr)));
    const Program *program = program_load(worker, root);
    if (program->broken) {
        fail("wrote no sample data: the rules have errors, which `rulec "
             "check` shows");
        return STATUS_FAULTS;
    }
    EACH (table, program->tables) {
        if ((*table)->optional || table_paths(worker, *table).count)
            continue;
        EACH (path, (*table)->from.paths)
            write_matching(worker, preset, folder, str_copy(&worker->arena, value_text(path)),
                           FNM_PATHNAME);
    }
    return worker->io_error ? STATUS_TROUBLE : STATUS_OK;
}

static const char *counted(Arena *arena, size_t count, const char *noun) {
    return format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static Status init_from_data(Worker *worker, Str folder) {
    Arena *arena = &worker->arena;
    const char *path = path_join(arena, folder, STR("game.rules"));
    if (!is_folder(folder.ptr))
        return fail("%s is not a folder; name one that holds data, or give --preset", folder.ptr);
    if (exists(path))
        return fail("%s is already there; move it away to have a new one drafted", path);
    Inferred inferred = infer_rules(worker, folder.ptr, path);
    if (worker->io_error)
        return STATUS_TROUBLE;
    if (!inferred.tables)
        return fail(
            "found no table in a JSON, CSV or xlsx file in %s; --preset starts from sample data",
            folder.ptr);
    say("Wrote ", path,
        format(arena, ": %s, %s", counted(arena, inferred.tables, "table"),
               counted(arena, inferred.rows, "row")));
    if (inferred.errors)
        printf("`rulec check` will show %s to mend first.\n",
               counted(arena, inferred.errors, "error"));
    return STATUS_OK;
}

static Status run(Worker *worker, const Args *args) {
    const char *preset = args_value(args, "preset", NULL);
    Str folder = args->operands.count ? args->operands.items[0] : STR(".");
    return preset ? init_from_preset(worker, str_of(preset), folder)
                  : init_from_data(worker, folder);
}

static const Flag flags[] = {
    {.name = "preset",
     .value = "NAME",
     .help = "start from this game's rules",
     .choice = preset_name},
    {0},
};

const Command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "write a first rules file, from a preset or from the data",
    .details = "With --preset, writes that game's rules into DIR, and sample data for each "
               "required table that DIR lacks.\n"
               "Without it, reads the data in DIR and drafts game.rules: types, keys, ranges, "
               "enums and references.\n"
               "It overwrites nothing, and lists what it wrote.",
    .flags = {flags},
    .run = run,
};
