/* rulec check */
#include "compiler/cli/fixing.h"
#include "compiler/cli/verdict.h"
#include "validators/report/report.h"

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

static Status run(Worker *worker, const Args *args) {
    if (!flags_agree(worker, args))
        return STATUS_TROUBLE;
    if (args_has(args, "diff"))
        return show_diff(worker, args);
    /* A baseline and a repair need each finding by itself. */
    if (!args_has(args, "baseline") && !args_has(args, "fix"))
        worker->run->most_shown = args_number(args, "max-findings", SIZE_MAX);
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
