/* rulec check */
#include <stdio.h>

#include "compiler/assist/diff.h"
#include "compiler/cli/triage.h"
#include "compiler/cli/verdict.h"
#include "validators/base/os/process.h"
#include "validators/report/report.h"

/* A repair can uncover another, but never for long. */
enum { MAX_FIX_ROUNDS = 10 };

static const char *format_name(size_t index) {
    return report_format(index) ? report_format(index)->name : NULL;
}

static const Flag flags[] = {
    {.name = "format",
     .value = "FORMAT",
     .meaning = WORDS(check_flag_format),
     .choice = format_name},
    {.name = "output", .value = "FILE", .meaning = WORDS(check_flag_output), .letter = 'o'},
    {.name = "fix", .meaning = WORDS(check_flag_fix)},
    {.name = "diff", .meaning = WORDS(check_flag_diff)},
    {.name = "update-baseline", .meaning = WORDS(check_flag_update_baseline)},
    {.name = "watch", .meaning = WORDS(flag_watch)},
    {0},
};

static bool flags_agree(Worker *worker, const Args *args) {
    static const char *const clashes[][2] = {
        {"diff", "format"},         {"diff", "output"}, {"diff", "update-baseline"},
        {"fix", "update-baseline"}, {"watch", "fix"},   {"watch", "update-baseline"}};
    if (!args_agree(worker, args, clashes, COUNT_OF(clashes)))
        return false;
    if (args_has(args, "update-baseline") && !args_has(args, "baseline")) {
        complain_of_usage(worker, args->command,
                          SAY(cli_needs, "--update-baseline", "--baseline FILE"));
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
        buf_add_diff(&patch, *repair, os_is_terminal(OS_OUTPUT));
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
    Session *session = session_new(&session_of(caller)->options);
    if (!session)
        out_of_memory();
    Worker *worker = session->worker;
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
        caller->io_error = message_copy(&caller->arena, worker->io_error);
    session_free(session);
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
    if (!flags_agree(worker, args))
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
    .purpose = WORDS(check_command_summary),
    .description = WORDS(check_command_details),
    .flags = {flags, verdict_flags, project_flags},
    .run = run,
};
