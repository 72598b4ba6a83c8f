#include "compiler/session/session.h"

#include <stdlib.h>

#include "compiler/emit/emit.h"
#include "compiler/odds/odds.h"
#include "compiler/session/find.h"
#include "validators/base/language.h"

Session *session_new(const SessionOptions *options) {
    /* Not every system has aligned_alloc. */
    size_t alignment = _Alignof(Session);
    char *block = malloc(sizeof(Session) + alignment);
    if (!block)
        return NULL;
    Session *session = (Session *)(block + alignment - (uintptr_t)block % alignment);
    *session = (Session){.options = *options, .block = block};
    session->worker = run_begin(&session->run, options->jobs);
    session->run.files = options->files;
    session->language_is_given =
        options->language && language_find(str_of(options->language), &session->run.language);
    session->run.watched = options->watched;
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    run_end(&session->run);
    free(session->block);
}

Session *session_of(const Worker *worker) {
    return (Session *)worker->run; /* its first member */
}

typedef struct Attempt {
    Session *session;
    void (*work)(Session *session, void *context);
    void *context;
} Attempt;

static void make_attempt(void *argument) {
    const Attempt *attempt = argument;
    attempt->work(attempt->session, attempt->context);
}

bool session_try(Session *session, void (*work)(Session *session, void *context), void *context) {
    Stop stop;
    if (session->stop.kind == STOP_NONE &&
        !guard(make_attempt, &(Attempt){session, work, context}, &stop))
        session->stop = stop;
    switch (session->stop.kind) {
    case STOP_NONE: return true;
    case STOP_NO_MEMORY: session->stop_message = SAY(memory_ran_out); break;
    case STOP_NO_LIBRARY:
        session->stop_message = SAY(cannot_load_library, session->stop.library, session->stop.why);
        break;
    }
    session->worker->io_error = &session->stop_message;
    session->worker->findings.count = 0;
    session->games.count = 0;
    return false;
}

/* The rules choose only while all the games agree. */
static void follow_language(Session *session, const Program *game) {
    const Language *language = language_choose(&game->language, 1);
    if (!session->language_is_given)
        session->run.language =
            !session->games.count || language == session->run.language ? language : NULL;
}

static void open_game(Session *session, const char *path, size_t overlay_count) {
    Worker *worker = session->worker;
    size_t first = worker->findings.count;
    Program *game = program_load(worker, path);
    game->odds = odds_eval;
    game->overlays = session->options.overlays;
    game->overlays.count = overlay_count;
    follow_language(session, game);
    PUSH(&worker->arena, session->games, game);
    if (session->options.prepare)
        session->options.prepare(worker, game, session->options.context);
    if (!path || session->depth == DEPTH_RULES)
        return;
    validate(worker, game);
    if (session->depth == DEPTH_BUILD)
        compile_check(worker, game);
    apply_policies(worker, game, first);
}

typedef struct Request {
    Strs paths;
    Depth depth;
    bool only_one;
} Request;

static void open_games(Session *session, void *context) {
    const Request *request = context;
    Worker *worker = session->worker;
    session->games = (Games){0};
    session->has_lower_games = false;
    session->paths = (Strs){0};
    session->depth = request->depth;
    EACH (path, request->paths)
        PUSH(&worker->arena, session->paths, str_of(str_copy(&worker->arena, *path)));
    if (request->only_one && !request->paths.count) {
        open_game(session, NULL, session->options.overlays.count);
        return;
    }
    Strs roots = find_games_under(worker, session->paths, session->options.overlays);
    if (request->only_one && roots.count > 1)
        report_trouble(
            worker, SAY(games_several_in, request->paths.items[0], roots.items[0], roots.items[1]));
    for (size_t i = 0; i < roots.count && !worker->io_error; i++)
        open_game(session, roots.items[i].ptr, session->options.overlays.count);
    if (request->depth == DEPTH_BUILD && !worker->io_error)
        compile_check_together(worker, session->games.items, session->games.count);
    respell_sources(worker, session->paths);
}

bool session_open(Session *session, Strs paths, Depth depth) {
    session_try(session, open_games, &(Request){paths, depth, false});
    return !session->worker->io_error;
}

Program *session_open_one(Session *session, const char *path, Depth depth) {
    Str typed = str_of(path ? path : "");
    session_try(session, open_games, &(Request){{&typed, path != NULL, 1}, depth, true});
    return session->worker->io_error ? NULL : session->games.items[0];
}

static void open_lower_games(Session *session, void *context) {
    (void)context;
    const char *path = session->games.items[0]->files.items[0]->source->path;
    for (size_t count = session->options.overlays.count; count-- && !session->worker->io_error;)
        open_game(session, path, count);
    respell_sources(session->worker, session->paths);
}

bool session_open_lower(Session *session) {
    session->has_lower_games = session->options.overlays.count && session->games.count &&
                               session->games.items[0]->files.count;
    if (session->has_lower_games)
        session_try(session, open_lower_games, NULL);
    return !session->worker->io_error;
}
