#include "compiler/cli/verdict.h"

#include <stdio.h>
#include <unistd.h>

#include "compiler/cli/rule_docs.h"
#include "compiler/cli/terminal.h"
#include "compiler/cli/triage.h"
#include "validators/base/files.h"
#include "validators/report/report.h"

const Flag verdict_flags[] = {
    {.name = "baseline", .value = "FILE", .help = "hide the known findings that this file lists"},
    {.name = "severity",
     .value = "RULE=LEVEL",
     .help = "set a rule to error, warning or ignore; may be repeated"},
    {.name = "warnings-as-errors", .help = "count every warning as an error"},
    {.name = "max-findings", .value = "N", .help = "show at most this many findings, errors first"},
    {0},
};

static void weigh(Worker *worker, Finding *finding, Purpose purpose) {
    if (finding->blocking && purpose != FOR_CHECK && finding->severity != SEVERITY_ERROR) {
        finding->severity = SEVERITY_ERROR;
        add_note_printf(
            worker, finding, (Span){0},
            "the generated C relies on this, so no baseline, waiver or severity lets it through");
    } else if (finding->severity == SEVERITY_WARNING && finding->blocking) {
        add_note_printf(worker, finding, (Span){0}, "this still stops `rulec build`");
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

static void print(Report *report, Writer *write, FILE *stream) {
    Buf text = {0};
    report->width = terminal_width(fileno(stream));
    report->colour = terminal_takes_colour(fileno(stream));
    write(&text, report);
    fwrite(buf_str(&text).ptr, 1, text.len, stream);
    fflush(stream);
    buf_free(&text);
}

static bool is_input(Worker *worker, const char *path) {
    const char *real = path_real(&worker->arena, path);
    if (real) {
        EACH (source, worker->run->sources.all) {
            const char *input = path_real(&worker->arena, (*source)->path);
            if (input && strcmp(input, real) == 0)
                return true;
        }
    }
    return false;
}

static bool save(Worker *worker, Report *report, Writer *write, const char *path) {
    Buf text = {0};
    report->width = terminal_width(-1);
    write(&text, report);
    const char *failure = is_input(worker, path)
                              ? "it is one of the files being checked"
                              : folder_create(str_copy(&worker->arena, path_folder(str_of(path))));
    failure = failure ? failure : file_write(path, buf_str(&text));
    buf_free(&text);
    if (failure)
        report_io_error(worker, "write", path, failure);
    return !failure;
}

static bool deliver(Worker *worker, const Args *args, Report *report, const Format *chosen) {
    const char *output = args_value(args, "output", NULL);
    bool to_file = output && strcmp(output, "-") != 0;
    if (!to_file)
        print(report, chosen->write, stdout);
    else if (!save(worker, report, chosen->write, output))
        return false;
    if (to_file || (!chosen->has_summary && (report->omitted || report->hidden_blocking)))
        print(report, write_summary, stderr);
    return true;
}

Status verdict(Worker *worker, const Args *args, const Games *games, Purpose purpose) {
    Arena arena = {0};
    Report report = {.sources = &worker->run->sources, .arena = &arena};
    if (worker->io_error || !triage(worker, args, games, &report.baselined))
        return STATUS_TROUBLE;
    EACH (finding, worker->findings)
        weigh(worker, *finding, purpose);
    if (purpose != FOR_CHECK)
        report.baselined = 0; /* some of them may be on show again */

    const Format *chosen = report_format(purpose == FOR_CHECK ? args_choice(args, "format") : 0);
    size_t cap = args_number(args, "max-findings", SIZE_MAX);
    report_fill(&report, &worker->findings, chosen->cap ? MIN(cap, chosen->cap) : cap);
    count_tables(&report, games);
    EACH (rule, report.rules)
        rule->reason = rule_reason(&arena, games, str_of(rule->rule));

    bool delivered = true;
    if (purpose == FOR_CHECK)
        delivered = deliver(worker, args, &report, chosen);
    else if (report.errors || report.warnings)
        print(&report, chosen->write, stderr);
    arena_free(&arena);
    return !delivered ? STATUS_TROUBLE : report.errors ? STATUS_FAULTS : STATUS_OK;
}
