/* rulec init: starts a game's rules, from a preset or from its data. */
#include <stdio.h>

#include "compiler/cli/args.h"
#include "compiler/cli/embedded.h"
#include "compiler/infer/infer.h"
#include "validators/base/glob.h"
#include "validators/base/input.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/infer.h"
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
    static char names[16][32]; /* a Choice has no arena; each slot only ever gets one text */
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

static void say(Worker *worker, Message message) {
    Buf safe = {0};
    buf_add_printable(&safe, str_of(in_words(worker, message)));
    puts(buf_str(&safe).ptr);
    buf_free(&safe);
}

/* A link that leads nowhere counts: writing would go through it. */
static bool exists(Worker *worker, const char *path) {
    FileInfo info;
    return !input_info(worker, path, &info) || info.is_link;
}

static bool path_matches(Str pattern, Str path) {
    while (pattern.len && path.len)
        if (!glob_match(path_take_part(&pattern), path_take_part(&path)))
            return false;
    return !pattern.len && !path.len;
}

/* Writes the preset's files whose paths match. */
static void write_matching(Worker *worker, Str preset, Str folder, Str pattern) {
    for (const EmbeddedFile *file = embedded_files; file->path && !worker->io_error; file++) {
        Str own = preset_of(file);
        if (!str_equal(own, preset) || !path_matches(pattern, str_of(own.ptr + own.len + 1)))
            continue;
        const char *path = path_join(&worker->arena, folder, str_of(own.ptr + own.len + 1));
        if (exists(worker, path)) {
            say(worker, SAY(init_kept, path));
            continue;
        }
        const char *parent = str_copy(&worker->arena, path_folder(str_of(path)));
        int error = *parent ? folder_make(parent) : 0;
        if (error || (error = file_save(path, file->bytes)))
            report_trouble(worker, SAY(cannot_write, path, error_words(&worker->arena, error)));
        else
            say(worker, SAY(init_wrote, path));
    }
}

static Status init_from_preset(Worker *worker, Str preset, Str folder) {
    write_matching(worker, preset, folder, STR("*.rules"));
    if (worker->io_error)
        return STATUS_TROUBLE;
    const char *root =
        path_join(&worker->arena, folder, str_of(format(&worker->arena, "%s.rules", preset.ptr)));
    const Program *program = program_load(worker, root);
    if (program->broken) {
        complain(worker, SAY(init_rules_broken));
        return STATUS_FAULTS;
    }
    EACH (table, program->tables) {
        if ((*table)->optional || table_paths(worker, *table).count)
            continue;
        EACH (path, (*table)->from.paths)
            write_matching(worker, preset, folder, value_text(path));
    }
    return worker->io_error ? STATUS_TROUBLE : STATUS_OK;
}

static Status init_from_data(Worker *worker, Str folder) {
    Arena *arena = &worker->arena;
    const char *path = path_join(arena, folder, STR("game.rules"));
    if (!input_is_folder(worker, folder.ptr))
        return complain(worker, SAY(init_not_folder, folder));
    if (exists(worker, path))
        return complain(worker, SAY(init_already_there, path));
    Inferred inferred = infer_rules(worker, folder.ptr, path);
    if (worker->io_error)
        return STATUS_TROUBLE;
    if (!inferred.tables)
        return complain(worker, SAY(init_no_table, folder));
    say(worker, SAY(init_drafted, path, KEEP(arena, init_tables, inferred.tables),
                    KEEP(arena, init_rows, inferred.rows)));
    if (inferred.errors)
        say(worker, SAY(init_errors, inferred.errors));
    return STATUS_OK;
}

static Status run(Worker *worker, const Args *args) {
    const char *preset = args_value(args, "preset", NULL);
    Str folder = args->operands.count ? args->operands.items[0] : STR(".");
    return preset ? init_from_preset(worker, str_of(preset), folder)
                  : init_from_data(worker, folder);
}

static const Flag flags[] = {
    {.name = "preset", .value = "NAME", .meaning = WORDS(init_preset_flag), .choice = preset_name},
    {0},
};

const Command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .purpose = WORDS(init_purpose),
    .description = WORDS(init_description),
    .flags = {flags},
    .run = run,
};
