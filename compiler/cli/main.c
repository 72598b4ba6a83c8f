/* Picks the command, runs it in a session, and makes sure that what it printed arrived. */
#include "compiler/cli/help.h"
#include "compiler/session/session.h"
#include "validators/base/language.h"
#include "validators/base/os/process.h"
#include "validators/base/watch.h"

typedef struct Invocation {
    Worker *worker; /* for the arguments and for complaints; each run has its own */
    char *const *words;
    Args args;
    SessionOptions options;
    Watch *watch;
    Status status;
} Invocation;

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
    complain_of_usage(worker, NULL,
                      name[0] == '-'
                          ? SAY(cli_no_command, name)
                          : with_guess(worker, SAY(cli_unknown_command, name), name, command_name));
    return NULL;
}

/* How many words --lang takes up here: 0, 1 or 2. */
static size_t language_flag(char *const *words, const char **value) {
    Str attached = STR("--lang=");
    size_t count = !*words                                     ? 0
                   : str_starts_with(str_of(*words), attached) ? 1
                   : strcmp(*words, "--lang") == 0 && words[1] ? 2
                                                               : 0;
    if (count)
        *value = count == 1 ? *words + attached.len : words[1];
    return count;
}

/* Before the arguments are read, since a fault in them is told in that language too. */
static void choose_language(Invocation *self) {
    const char *wish = os_setting(&self->worker->arena, "RULEC_LANG");
    if (wish)
        language_find(str_of(wish),
                      &self->worker->run->language); /* for a --lang that is refused */
    for (char *const *word = self->words; *word && strcmp(*word, "--") != 0; word++)
        language_flag(word, &wish);
    if (wish && language_find(str_of(wish), &self->worker->run->language))
        self->options.language = wish;
}

static void run_in_session(Session *session, void *context) {
    Invocation *self = context;
    Worker *worker = session->worker;
    if (args_has(&self->args, "baseline"))
        watch_note(worker, args_value(&self->args, "baseline", NULL), ASPECT_BYTES);
    self->status = self->args.command->run(worker, &self->args);
    /* After trouble, the run may not have reached the file whose return would mend it. */
    if (session->options.watched && !worker->io_error && self->status != STATUS_TROUBLE) {
        Watch *next = watch_new(&session->run);
        watch_free(self->watch);
        self->watch = next;
    }
}

static void run_once(Invocation *self) {
    Session *session = session_new(&self->options);
    if (!session)
        out_of_memory();
    session_try(session, run_in_session, self);
    self->worker->run->language = session->run.language;
    const Message *trouble = message_copy(&self->worker->arena, session->worker->io_error);
    session_free(session);
    if (trouble)
        self->status = complain(self->worker, *trouble);
}

static void run_command(Invocation *self) {
    Arena *arena = &self->worker->arena;
    self->options.jobs = args_number(&self->args, "jobs", 0);
    self->options.overlays = args_values(arena, &self->args, "overlay");
    self->options.watched = args_has(&self->args, "watch");
    for (ArenaMark mark = arena_mark(arena);; arena_rewind(arena, mark)) {
        run_once(self);
        if (!self->watch || fflush(stdout) != 0 || ferror(stdout))
            return;
        fprintf(stderr, "%s\n", in_words(self->worker, SAY(cli_watching)));
        fflush(stderr);
        watch_wait(self->watch);
        fputs("\n", stderr);
    }
}

static Status dispatch(Invocation *self) {
    Worker *worker = self->worker;
    const char *wish;
    char *const *words = self->words;
    if (!words[0]) {
        help_print_overview(worker, stderr);
        return STATUS_TROUBLE;
    }
    if (is_word(words[0], "--version", "-V")) {
        puts("rulec " RULEC_VERSION);
        return STATUS_OK;
    }
    if (self->options.language)
        words += language_flag(words, &wish);
    bool help = !*words || is_word(*words, "--help", "-h") || strcmp(*words, "help") == 0;
    if (help && *words)
        words += 1 + language_flag(words + 1, &wish);
    if (!*words) {
        help_print_overview(worker, stdout);
        return STATUS_OK;
    }
    const Command *command = command_named(worker, *words);
    if (!command || (!help && !args_parse(worker, command, words + 1, &self->args)))
        return STATUS_TROUBLE;
    if (help || args_has(&self->args, "help")) {
        help_print_command(worker, stdout, command);
        return STATUS_OK;
    }
    run_command(self);
    return self->status;
}

/* After a failed write, stdio has dropped the bytes and errno has moved on. One more byte fails for
   the same reason, which can then be named. */
static Status finish_output(Worker *worker, Status status) {
    if (ferror(stdout))
        fputc('\n', stdout);
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return complain(worker,
                    SAY(cli_output_failed, error_words(&worker->arena, errno ? errno : EIO)));
}

static void invoke(void *argument) {
    Invocation *self = argument;
    choose_language(self);
    self->status = finish_output(self->worker, dispatch(self));
}

int main(int count, char **words) {
    Run run;
    Invocation invocation = {.worker = run_begin(&run, 1), .words = os_begin(count, words)};
    Stop stop;
    if (!invocation.words || !guard(invoke, &invocation, &stop)) {
        fputs("rulec: out of memory\n", stderr); /* there is none to translate it in */
        invocation.status = STATUS_TROUBLE;
    }
    watch_free(invocation.watch);
    run_end(&run);
    os_end();
    return (int)invocation.status;
}
