#include "compiler/cli/verdict.h"

#include <stdio.h>

#include "compiler/cli/rule_docs.h"
#include "compiler/cli/terminal.h"
#include "compiler/cli/triage.h"
#include "validators/base/files.h"
#include "validators/base/input.h"
#include "validators/report/report.h"

const Flag verdict_flags[] = {
    {.name = "baseline", .value = "FILE", .meaning = WORDS(flag_baseline)},
    {.name = "severity", .value = "RULE=LEVEL", .meaning = WORDS(flag_severity)},
    {.name = "warnings-as-errors", .meaning = WORDS(flag_warnings_as_errors)},
    {.name = "max-findings", .value = "N", .meaning = WORDS(flag_max_findings)},
    {0},
};

static void weigh(Worker *worker, Finding *finding, Purpose purpose) {
    if (finding->blocking && purpose != FOR_CHECK && finding->severity != SEVERITY_ERROR) {
        finding->severity = SEVERITY_ERROR;
        add_note(worker, finding, (Span){0}, SAY(verdict_relied_on));
    } else if (finding->severity == SEVERITY_WARNING && finding->blocking) {
        add_note(worker, finding, (Span){0}, SAY(verdict_still_stops));
    } else if (finding->severity == SEVERITY_WARNING && purpose == FOR_EVAL) {
        finding->severity = SEVERITY_IGNORE;
    }
}

static void count_tables(Report *report, const Games *games) {
    EACH (game, *games) {
        EACH (table, (*game)->tables) {
            report->tables += !(*game)->broken && !(*table)->absent;
            report->rows += (*table)->row_count;
        }
    }
}

static void print(Report *report, ReportWriter *write, OsStream to) {
    FILE *stream = to == OS_OUTPUT ? stdout : stderr;
    Buf text = {0};
    report->width = terminal_width(to);
    report->colour = terminal_takes_colour(to);
    write(&text, report);
    fwrite(buf_str(&text).ptr, 1, text.len, stream);
    fflush(stream);
    buf_free(&text);
}

static bool save(Worker *worker, Report *report, ReportWriter *write, const char *path) {
    Buf text = {0};
    report->width = page_width();
    write(&text, report);
    Arena *arena = &worker->arena;
    int error = folder_make(str_copy(arena, path_folder(str_of(path))));
    bool refused = input_was_read(worker, path);
    error = error || refused ? error : file_save(path, buf_str(&text));
    if (refused)
        report_trouble(worker, SAY(cannot_write, path, WORDS(verdict_is_input)));
    else if (error)
        report_trouble(worker, SAY(cannot_write, path, error_words(arena, error)));
    buf_free(&text);
    return !worker->io_error;
}

static bool deliver(Worker *worker, const Args *args, Report *report, const Format *chosen) {
    const char *output = args_value(args, "output", NULL);
    bool to_file = output && strcmp(output, "-") != 0;
    if (!to_file)
        print(report, chosen->write, OS_OUTPUT);
    else if (!save(worker, report, chosen->write, output))
        return false;
    if (to_file || (!chosen->has_summary && (report->omitted || report->hidden_blocking)))
        print(report, write_summary, OS_ERRORS);
    return true;
}

static Strs data_files_named(Worker *worker) {
    Strs files = {0};
    EACH (path, session_of(worker)->paths) {
        const char *real = path_real(&worker->arena, path->ptr);
        if (real && !is_folder(real) && !str_ends_with(*path, STR(".rules")))
            PUSH(&worker->arena, files, str_of(real));
    }
    return files;
}

Status verdict(Worker *worker, const Args *args, const Games *games, Purpose purpose) {
    Arena arena = {0};
    Report report = {
        .sources = &worker->run->sources, .arena = &arena, .language = worker->run->language};
    if (worker->io_error || !triage(worker, args, games, &report.baselined))
        return STATUS_TROUBLE;
    EACH (finding, worker->findings)
        weigh(worker, *finding, purpose);
    if (purpose != FOR_CHECK)
        report.baselined = 0; /* some of them may be on show again */

    const Format *chosen = report_format(purpose == FOR_CHECK ? args_choice(args, "format") : 0);
    size_t cap = args_number(args, "max-findings", SIZE_MAX);
    report.focus = data_files_named(worker);
    report_fill(&report, &worker->findings, chosen->cap ? MIN(cap, chosen->cap) : cap);
    count_tables(&report, games);
    EACH (rule, report.rules)
        rule->reason = rule_summary(&arena, worker->run->language, games, str_of(rule->rule));

    bool delivered = true;
    if (purpose == FOR_CHECK)
        delivered = deliver(worker, args, &report, chosen);
    else if (report.errors || report.warnings)
        print(&report, chosen->write, OS_ERRORS);
    arena_free(&arena);
    return !delivered ? STATUS_TROUBLE : report.errors ? STATUS_FAULTS : STATUS_OK;
}
