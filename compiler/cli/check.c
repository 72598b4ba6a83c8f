/* rulec check */
#include <stdio.h>
#include <unistd.h>

#include "compiler/assist/diff.h"
#include "compiler/cli/triage.h"
#include "compiler/cli/verdict.h"
#include "validators/report/report.h"

/* A repair can uncover another, but never for long. */
enum { MAX_FIX_ROUNDS = 10 };

static const char *format_name(size_t index) {
    return report_format(index) ? report_format(index)->name : NULL;
}

static const Flag flags[] = {
    {.name = "format", .value = "FORMAT", .help = "how to report", .choice = format_name},
    {.name = "output", .value = "FILE", .help = "write the report to this file", .letter = 'o'},
    {.name = "fix", .help = "make the repairs that have one right answer, then report the rest"},
    {.name = "diff", .help = "show those repairs as a patch, and change nothing"},
    {.name = "update-baseline", .help = "write the findings to the --baseline file"},
    {0},
};

static bool flags_agree(const Args *args) {
    static const char *const clashes[][2] = {{"diff", "format"},
                                             {"diff", "output"},
                                             {"diff", "update-baseline"},
                                             {"fix", "update-baseline"}};
    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        if (args_has(args, clashes[i][0]) && args_has(args, clashes[i][1])) {
            fail_usage(args->command, "--%s cannot go with --%s", clashes[i][0], clashes[i][1]);
            return false;
        }
    }
    if (args_has(args, "update-baseline") && !args_has(args, "baseline")) {
        fail_usage(args->command, "--update-baseline needs --baseline FILE");
        return false;
    }
    return true;
}

static bool find_repairs(Worker *worker, const Args *args, Repairs *repairs) {
    Games games = {0};
    size_t baselined;
    if (!project_open(worker, args->operands, DEPTH_BUILD, &games) ||
        !triage(worker, args, &games, &baselined))
        return false;
    *repairs = repairs_gather(worker);
    return true;
}

static Status show_diff(Worker *worker, const Args *args) {
    Repairs repairs;
    if (!find_repairs(worker, args, &repairs))
        return STATUS_TROUBLE;
    Buf patch = {0};
    size_t fixes = 0;
    EACH (repair, repairs) {
        buf_add_diff(&patch, *repair, isatty(STDOUT_FILENO));
        fixes += (*repair)->fixes.count;
    }
    fwrite(buf_str(&patch).ptr, 1, patch.len, stdout);
    fflush(stdout);
    buf_free(&patch);

    Report report = {.sources = &worker->run->sources, .arena = &worker->arena};
    report_fill(&report, &worker->findings, 0);
    fprintf(stderr, "--fix would repair %zu of %s.\n", fixes,
            counted(&worker->arena, report.errors + report.warnings, "finding"));
    return report.errors ? STATUS_FAULTS : STATUS_OK;
}

typedef struct Repaired {
    size_t fixes;
    Map files;
} Repaired;

/* In a run of its own, since what it read is out of date afterwards. */
static bool fix_once(Worker *caller, const Args *args, Repaired *repaired) {
    static Run run;
    Worker *worker = run_begin(&run, caller->run->jobs);
    Repairs repairs = {0};
    bool ok = find_repairs(worker, args, &repairs);
    for (size_t i = 0; ok && i < repairs.count; i++) {
        const Repair *repair = repairs.items[i];
        ok = repair_write(worker, repair);
        if (ok) {
            char *path = str_copy(&caller->arena, str_of(repair->source->path));
            *map_slot(&caller->arena, &repaired->files, str_of(path)) = path;
            repaired->fixes += repair->fixes.count;
        }
    }
    if (worker->io_error)
        caller->io_error = str_copy(&caller->arena, str_of(worker->io_error));
    run_end(&run);
    return ok;
}

static bool fix_all(Worker *worker, const Args *args) {
    Repaired repaired = {0};
    bool ok = true;
    for (size_t round = 0, before = SIZE_MAX;
         ok && repaired.fixes != before && round < MAX_FIX_ROUNDS; round++) {
        before = repaired.fixes;
        ok = fix_once(worker, args, &repaired);
    }
    if (repaired.fixes)
        fprintf(stderr, "Made %s in %s.\n", counted(&worker->arena, repaired.fixes, "repair"),
                counted(&worker->arena, repaired.files.count, "file"));
    return ok;
}

static Status run(Worker *worker, const Args *args) {
    if (!flags_agree(args))
        return STATUS_TROUBLE;
    if (args_has(args, "diff"))
        return show_diff(worker, args);
    Games games = {0};
    if ((args_has(args, "fix") && !fix_all(worker, args)) ||
        !project_open(worker, args->operands, DEPTH_BUILD, &games))
        return STATUS_TROUBLE;
    return verdict(worker, args, &games, FOR_CHECK);
}

const Command check_command = {
    .name = "check",
    .operands = "[PATH...]",
    .summary = "report every fault in the rules and their tables",
    .details = "Reports everything that would stop `rulec build`.",
    .flags = {flags, verdict_flags, project_flags},
    .run = run,
};
