/* rulec diff: opens two versions of a game, and prints how they differ. */
#include <stdio.h>

#include "compiler/cli/project.h"
#include "compiler/cli/terminal.h"
#include "compiler/compare/compare.h"
#include "compiler/compare/revision.h"
#include "compiler/compare/workbook_text.h"
#include "validators/base/input.h"
#include "validators/base/messages/compare.h"
#include "validators/base/os/thread.h"
#include "validators/base/path.h"

static const struct {
    const char *name;
    ComparisonPrinter *print;
} formats[] = {
    {"human", print_changes_human},
    {"json", print_changes_json},
    {"markdown", print_changes_markdown},
    {"html", print_changes_html},
};

static const char *format_name(size_t index) {
    return index < COUNT_OF(formats) ? formats[index].name : NULL;
}

static const Flag flags[] = {
    {.name = "base", .value = "REVISION", .meaning = WORDS(diff_flag_base)},
    {.name = "format",
     .value = "FORMAT",
     .meaning = WORDS(diff_flag_format),
     .choice = format_name},
    {.name = "output", .value = "FILE", .meaning = WORDS(diff_flag_output), .letter = 'o'},
    {.name = "fail-on-breaking", .meaning = WORDS(diff_flag_fail)},
    {.name = "as-text", .meaning = WORDS(diff_flag_as_text)},
    {0},
};

/* The old version, which has a session of its own. */
typedef struct OldVersion {
    Revision revision;
    Session *session;
    const char *path;
    Program *game;
} OldVersion;

static void open_old(void *context) {
    OldVersion *old = context;
    old->game = session_open_one(old->session, old->path, DEPTH_BUILD);
}

static void close_old(void *context) {
    OldVersion *old = context;
    session_free(old->session);
    revision_close(&old->revision);
}

/* A revision from before the game had rules has an empty one. */
static void open_nothing(OldVersion *old, const Program *game) {
    FileInfo info;
    Worker *worker = old->session->worker;
    if (old->session->stop.kind != STOP_NONE ||
        !input_info(worker, game->files.items[0]->source->path, &info))
        return;
    worker->io_error = NULL;
    worker->findings.count = 0;
    old->game = session_open_one(old->session, NULL, DEPTH_BUILD);
}

/* Both at once, where there are threads for it. Returns the new one. */
static Program *open_both(Worker *worker, OldVersion *old, const char *path, bool from_git) {
    Session *session = session_of(worker);
    old->session = session_new(&(SessionOptions){.files = from_git ? &old->revision.files : NULL,
                                                 .jobs = session->options.jobs});
    if (!old->session)
        out_of_memory();
    OsThread *thread = worker->run->jobs > 1 ? os_thread_start(open_old, old) : NULL;
    Program *game = session_open_one(session, path, DEPTH_BUILD);
    if (thread)
        os_thread_join(thread);
    else
        open_old(old);
    if (session->stop.kind != STOP_NONE)
        unwind(&session->stop);
    if (game && !old->game && from_git && game->files.count)
        open_nothing(old, game);
    if (game && !old->game)
        report_trouble(worker, *old->session->worker->io_error);
    return old->game ? game : NULL;
}

/* NULL for the standard output. */
static const char *output_file(const Args *args) {
    const char *path = args_value(args, "output", "-");
    return strcmp(path, "-") != 0 ? path : NULL;
}

/* After saying so. `reader` has read one of the versions. */
static bool would_replace_input(Worker *worker, const Args *args, Worker *reader) {
    const char *path = output_file(args);
    bool would = path && input_was_read(reader, path);
    if (would)
        report_trouble(worker, SAY(cannot_write, path, WORDS(verdict_is_input)));
    return would;
}

static Status put_out(Worker *worker, const Args *args, Buf *out) {
    const char *path = output_file(args);
    int error = path ? file_save(path, buf_str(out)) : 0;
    if (!path)
        fwrite(buf_str(out).ptr, 1, out->len, stdout);
    buf_free(out);
    return error ? complain(worker, SAY(cannot_write, path, error_words(&worker->arena, error)))
                 : STATUS_OK;
}

static Status print_as_text(Worker *worker, const Args *args) {
    if (args->operands.count != 1)
        return complain_of_usage(worker, args->command, SAY(diff_wants_file));
    Buf out = {0};
    if (buf_add_workbook_text(&out, worker, args->operands.items[0].ptr) &&
        !would_replace_input(worker, args, worker))
        return put_out(worker, args, &out);
    buf_free(&out);
    return STATUS_TROUBLE;
}

static Status print_comparison(Worker *worker, const Args *args, const Comparison *comparison,
                               ComparisonStyle style) {
    style.colour = !output_file(args) && terminal_takes_colour(OS_OUTPUT);
    Buf out = {0};
    formats[args_choice(args, "format")].print(&out, comparison, &style);
    Status status = put_out(worker, args, &out);
    EACH (change, comparison->changes)
        if (status == STATUS_OK && change->breaking && args_has(args, "fail-on-breaking"))
            status = STATUS_FAULTS;
    return status;
}

static const char *with_overlays(Worker *worker, const char *name) {
    EACH (overlay, session_of(worker)->options.overlays)
        name = format(&worker->arena, "%s + %s", name, overlay->ptr);
    return name;
}

static Status run(Worker *worker, const Args *args) {
    static const char *const clashes[][2] = {{"as-text", "base"}, {"as-text", "format"}};
    if (!args_agree(worker, args, clashes, COUNT_OF(clashes)))
        return STATUS_TROUBLE;
    if (args_has(args, "as-text"))
        return print_as_text(worker, args);
    const char *base = args_value(args, "base", NULL);
    Strs paths = args->operands;
    if (base ? paths.count > 1 : paths.count != 2)
        return complain_of_usage(worker, args->command, SAY(diff_wants_versions));
    const char *path = paths.count ? paths.items[paths.count - 1].ptr : ".";
    OldVersion *old = NEW(&worker->arena, OldVersion);
    old->path = base ? path : paths.items[0].ptr;
    run_defer(worker, close_old, old);
    bool is_folder = input_is_folder(worker, path);
    const char *folder = is_folder ? path : str_copy(&worker->arena, path_folder(str_of(path)));
    if (base && !revision_open(&old->revision, worker, *folder ? folder : ".", base))
        return STATUS_TROUBLE;
    Program *game = open_both(worker, old, path, base != NULL);
    if (!game || would_replace_input(worker, args, worker) ||
        would_replace_input(worker, args, old->session->worker))
        return STATUS_TROUBLE;
    Comparison comparison = compare_games((Version){old->session->worker, old->game},
                                          (Version){worker, game}, !base && !is_folder);
    const char *name = base ? in_words(worker, SAY(diff_working_tree)) : path;
    return print_comparison(
        worker, args, &comparison,
        (ComparisonStyle){.names = {base ? base : old->path, with_overlays(worker, name)}});
}

const Command diff_command = {
    .name = "diff",
    .operands = "[OLD] [NEW]",
    .purpose = WORDS(diff_purpose),
    .description = WORDS(diff_description),
    .flags = {flags, project_flags},
    .run = run,
};
