/* rulec rename */
#include "compiler/assist/rename.h"

#include <stdio.h>

#include "compiler/cli/fixing.h"
#include "compiler/cli/one_game.h"
#include "validators/base/files.h"
#include "validators/base/messages/assist.h"
#include "validators/base/unicode.h"

enum { MOST_UNPROVED_SHOWN = 100, BYTES_AROUND = 30 };

static const Flag flags[] = {
    {.name = "diff", .meaning = WORDS(rename_flag_diff)},
    {0},
};

static void print_line(FILE *stream, const char *indent, const char *text) {
    Buf line = {0};
    buf_add_printable(&line, str_of(text));
    fprintf(stream, "%s%s\n", indent, buf_str(&line).ptr);
    buf_free(&line);
}

static bool is_within_character(Str text, size_t at) {
    return (text.ptr[at] & 0xC0) == 0x80;
}

static const char *with_its_neighbours(Worker *worker, Span span) {
    Sources *sources = &worker->run->sources;
    Str text = sources_get(sources, span.source)->text;
    Span line =
        source_line(sources, span.source, source_position(sources, span.source, span.start).line);
    size_t from = span.start - MIN(span.start - line.start, (uint32_t)BYTES_AROUND);
    size_t to = MAX(span.end, MIN(line.end, span.end + BYTES_AROUND));
    while (from > line.start && is_within_character(text, from))
        from--;
    while (to < line.end && is_within_character(text, to))
        to++;
    return format(&worker->arena, "%s: %s%.*s%s", place_in_words(worker, span),
                  from > line.start ? "…" : "", STR_ARG(str_trim(str_slice(text, from, to))),
                  to < line.end ? "…" : "");
}

static void print_outcome(Worker *worker, FILE *stream, const Renaming *renaming, Str old,
                          bool is_made) {
    size_t places = renaming->places, files = 0, unproved = renaming->unproved.count;
    EACH (repair, renaming->repairs.files)
        files += (*repair)->fixes.count > 0;
    const Message *where = KEEP(&worker->arena, repaired_files_counted, GROUPED(files));
    print_line(stream, "",
               in_words(worker, is_made ? SAY(rename_changed, GROUPED(places), where)
                                        : SAY(rename_would_change, GROUPED(places), where)));
    EACH (repair, renaming->repairs.files) {
        const char *from = (*repair)->source->path, *to = (*repair)->moved_to;
        if (to)
            print_line(stream, "",
                       in_words(worker, is_made ? SAY(rename_moved, from, to)
                                                : SAY(rename_would_move, from, to)));
    }
    EACH (path, renaming->staying)
        print_line(stream, "", in_words(worker, SAY(rename_file_stays, *path)));
    if (unproved)
        print_line(stream, "",
                   in_words(worker, SAY(rename_unproved, QUOTED(old), GROUPED(unproved))));
    for (size_t i = 0; i < MIN(unproved, (size_t)MOST_UNPROVED_SHOWN); i++)
        print_line(stream, "  ", with_its_neighbours(worker, renaming->unproved.items[i]));
    if (unproved > MOST_UNPROVED_SHOWN)
        print_line(stream, "  ", "…");
    if (renaming->unwritten.count)
        print_line(stream, "",
                   in_words(worker, SAY(rename_unwritten, GROUPED(renaming->unwritten.count))));
    EACH (span, renaming->unwritten)
        print_line(stream, "  ", place_in_words(worker, *span));
}

static bool find_row(Worker *worker, const Table *table, Str key, Symbol *row) {
    if (!table->key) {
        report_trouble(worker, SAY(rename_needs_key, table->name));
        return false;
    }
    int64_t id = row_named(&worker->arena, table, key);
    if (id != NOT_FOUND) {
        *row = symbol_of_row(table, (size_t)id);
        return true;
    }
    Suggestion guess =
        table->key->index ? index_closest(table->key->index, worker, key) : (Suggestion){0};
    report_trouble(worker, guess.found ? SAY(rename_no_such_row_but, QUOTED(key), table->name,
                                             QUOTED(guess.name))
                                       : SAY(rename_no_such_row, QUOTED(key), table->name));
    return false;
}

static Status explain_refusal(Worker *worker, const Renaming *renaming) {
    if (!renaming->faults.count)
        return STATUS_TROUBLE;
    complain(worker, *worker->io_error);
    worker->io_error = NULL;
    EACH (fault, renaming->faults)
        print_line(stderr, "  ", in_words(worker, **fault));
    return STATUS_FAULTS;
}

/* A folder that was named after the row goes with its last file. */
static void remove_emptied_folders(Arena *arena, const Repairs *repairs) {
    EACH (repair, repairs->files) {
        Str folder = path_folder(str_of((*repair)->source->path));
        if ((*repair)->moved_to && !str_equal(folder, path_folder(str_of((*repair)->moved_to))))
            os_remove_folder(str_copy(arena, folder));
    }
}

static bool save(Worker *worker, Renaming *renaming) {
    if (!repairs_save(worker, &renaming->repairs))
        return false;
    remove_emptied_folders(&worker->arena, &renaming->repairs);
    rename_follow(worker, &renaming->repairs, renaming->unproved.items,
                  MIN(renaming->unproved.count, (size_t)MOST_UNPROVED_SHOWN));
    rename_follow(worker, &renaming->repairs, renaming->unwritten.items, renaming->unwritten.count);
    return true;
}

static Status run(Worker *worker, const Args *args) {
    if (args->operands.count < 3)
        return complain_of_usage(worker, args->command, SAY(rename_needs_operands));
    const Str *operands = args->operands.items;
    Session *session = session_of(worker);
    Mentions *mentions = NEW(&worker->arena, Mentions);
    session->options.prepare = symbols_prepare;
    session->options.context = mentions;
    session->run.watched = true;
    Status status;
    const Program *game = open_readable(worker, args, 3, DEPTH_BUILD, &status);
    if (!game)
        return status;
    const Table *table = table_asked_for(worker, game, operands[0]);
    Symbol row;
    Renaming renaming;
    if (!table || !find_row(worker, table, operands[1], &row))
        return STATUS_TROUBLE;
    if (!rename_plan(session, mentions, row, operands[2], &renaming))
        return explain_refusal(worker, &renaming);
    bool only_shows = args_has(args, "diff");
    if (only_shows)
        print_patch(&renaming.repairs);
    else if (!save(worker, &renaming))
        return STATUS_TROUBLE;
    print_outcome(worker, only_shows ? stderr : stdout, &renaming, operands[1], !only_shows);
    return renaming.unwritten.count ? STATUS_FAULTS : STATUS_OK;
}

const Command rename_command = {
    .name = "rename",
    .operands = "TABLE OLD NEW [PATH]",
    .purpose = WORDS(rename_command_summary),
    .description = WORDS(rename_command_details),
    .flags = {flags, project_flags},
    .run = run,
};
