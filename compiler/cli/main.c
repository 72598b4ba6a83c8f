/* Picks the command, runs it, and makes sure that what it printed arrived. */
#include <errno.h>
#include <signal.h>

#include "compiler/cli/help.h"

static const char *command_name(size_t index) {
    return command_at(index) ? command_at(index)->name : NULL;
}

static bool is_word(const char *word, const char *one, const char *other) {
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

/* Returns NULL after saying so when there is none. */
static const Command *command_named(Worker *worker, const char *name) {
    for (size_t i = 0; command_at(i); i++)
        if (strcmp(name, command_name(i)) == 0)
            return command_at(i);
    if (name[0] == '-')
        fail_usage(NULL, "expected a command before %s", name);
    else
        fail_usage(NULL, "unknown command \"%s\"%s", name,
                   did_you_mean(worker, name, command_name));
    return NULL;
}

static Status run_command(const Args *args) {
    static Run run;
    Worker *worker = run_begin(&run, args_number(args, "jobs", 0));
    Status status = args->command->run(worker, args);
    if (worker->io_error)
        status = fail("%s", worker->io_error);
    run_end(&run);
    return status;
}

static Status dispatch(Worker *worker, char *const *words) {
    if (!words[0]) {
        help_print_overview(stderr);
        return STATUS_TROUBLE;
    }
    if (is_word(words[0], "--version", "-V")) {
        puts("rulec " RULEC_VERSION);
        return STATUS_OK;
    }
    bool help = is_word(words[0], "--help", "-h") || strcmp(words[0], "help") == 0;
    if (help && !words[1]) {
        help_print_overview(stdout);
        return STATUS_OK;
    }
    const Command *command = command_named(worker, words[help]);
    Args args = {0};
    if (!command || (!help && !args_parse(worker, command, words + 1, &args)))
        return STATUS_TROUBLE;
    if (!help && !args_has(&args, "help"))
        return run_command(&args);
    help_print_command(stdout, command);
    return STATUS_OK;
}

/* After a failed write, stdio has dropped the bytes and errno has moved on. One more byte fails for
   the same reason, which can then be named. */
static Status finish_output(Status status) {
    if (ferror(stdout))
        fputc('\n', stdout);
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return fail("cannot write to standard output: %s", strerror(errno ? errno : EIO));
}

int main(int count, char **words) {
    /* A closed pipe and a file-size limit then fail the write, as a full disk does. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    static Run parsing; /* the command's own run waits for --jobs */
    Status status = dispatch(run_begin(&parsing, 1), words + (count > 0));
    run_end(&parsing);
    return (int)finish_output(status);
}
