/* rulec build: checks the games, then writes their C and the runtime into one folder. */
#include <stdio.h>

#include "compiler/cli/depfile.h"
#include "compiler/cli/embedded.h"
#include "compiler/cli/output.h"
#include "compiler/cli/verdict.h"
#include "compiler/emit/emit.h"
#include "validators/base/unicode.h"

static const Flag flags[] = {
    {"output", "DIR", .meaning = WORDS(build_flag_output), .letter = 'o', .required = true},
    {.name = "check", .meaning = WORDS(build_flag_check)},
    {.name = "depfile", .value = "FILE", .meaning = WORDS(build_flag_depfile)},
    {.name = "stamp", .value = "FILE", .meaning = WORDS(build_flag_stamp)},
    {.name = "watch", .meaning = WORDS(flag_watch)},
    {0},
};

static void add_runtime(Output *output) {
    Str folder = STR("runtime/");
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (str_starts_with(str_of(file->path), folder))
            output_add(output, file->path + folder.len, file->bytes);
}

static void print_note(Worker *worker, const Message *message) {
    Buf shown = {0};
    buf_add_printable(&shown, str_of(in_words(worker, SAY(build_note, message))));
    fprintf(stderr, "%s\n", buf_str(&shown).ptr);
    buf_free(&shown);
}

/* The source goes last: without a stamp, its time tells Make that the build finished. */
static void add_game(Output *output, Program *game, const Games *games, bool quietly) {
    Arena *arena = &output->worker->arena;
    GameFiles files = compile_game_among(output->worker, game, games->items, games->count);
    for (size_t i = 0; !quietly && i < files.left_out.count; i++)
        print_note(output->worker, files.left_out.items[i]);
    output_add(output, format(arena, "%.*s.h", STR_ARG(game->name)), files.header);
    output_add(output, format(arena, "%.*s.c", STR_ARG(game->name)), files.source);
}

static Status run(Worker *worker, const Args *args) {
    Output output = {.worker = worker, .folder = args_value(args, "output", NULL)};
    if (!*output.folder)
        return complain_of_usage(worker, args->command, SAY(build_no_folder_named));
    Games games;
    if (!project_open(worker, args->operands, DEPTH_BUILD, &games))
        return STATUS_TROUBLE;
    Status status = verdict(worker, args, &games, FOR_BUILD);
    if (status != STATUS_OK)
        return status;

    add_runtime(&output);
    EACH (game, games)
        add_game(&output, *game, &games, args_has(args, "check"));
    if (args_has(args, "check"))
        return output_check(&output);

    Depfile depfile = {.path = args_value(args, "depfile", NULL),
                       .folder = output.folder,
                       .stamp = args_value(args, "stamp", NULL),
                       .baseline = args_value(args, "baseline", NULL)};
    /* First, so that no output is ever newer than inputs that the depfile does not know. */
    if (depfile.path && !depfile_write(worker, &depfile, &games))
        return STATUS_TROUBLE;
    status = output_write(&output);
    if (status == STATUS_OK && depfile.stamp && !stamp_touch(worker, depfile.stamp))
        return STATUS_TROUBLE;
    return status;
}

const Command build_command = {
    .name = "build",
    .operands = "[PATH...]",
    .purpose = WORDS(build_command_summary),
    .description = WORDS(build_command_details),
    .flags = {flags, verdict_flags, project_flags},
    .run = run,
};
