/* Finds the games that the editor has to do with, and keeps each one checked. */
#include "compiler/lsp/state.h"

#include <stdlib.h>

#include "compiler/session/find.h"
#include "validators/base/files.h"
#include "validators/base/os/thread.h"

/* Looking at the disk takes at most these shares of the time, however many files there are. */
enum { LEAST_PAUSE_MS = 300, PAUSE_PER_POLL = 20, PAUSE_PER_SEARCH_POLL = 100 };

static bool is_rules(const char *path) {
    return str_ends_with(str_of(path), STR(".rules"));
}

static Session *new_session(const SessionOptions *options) {
    Session *session = session_new(options);
    if (!session)
        out_of_memory();
    return session;
}

const Source *game_source(Server *server, const Game *game, const char *path,
                          const char *real_path) {
    if (game->session)
        EACH (source, game->session->run.sources.all)
            if (is_same_file(&server->scratch, (*source)->path, path, real_path))
                return *source;
    return NULL;
}

static bool is_read(Server *server, const Game *game, const Document *document) {
    return game_source(server, game, document->path, document->real_path);
}

void games_mark(Server *server, const Document *document) {
    for (Game *game = server->games; game; game = game->next)
        if (!game->session || is_read(server, game, document))
            game->stale = true;
    server->may_search |= is_rules(document->path); /* its imports say which files are roots */
}

void games_meet(Server *server, const Document *document) {
    FileInfo info;
    bool is_known = false, is_saved = !os_info(document->path, &info);
    for (Game *game = server->games; game; game = game->next) {
        bool reads = is_read(server, game, document);
        is_known |= reads;
        if (reads || !is_saved)
            game->stale = game->needs_whole = true;
    }
    server->must_search |= !is_known || !is_saved;
}

static void forget_check(Server *server, Game *game) {
    session_free(game->session);
    game->session = NULL;
    game->mentions = (Mentions){0};
    game->retouching = (Retouching){0};
    server->last_column = (Column){0};
}

static void drop(Server *server, Game **link) {
    Game *game = *link;
    *link = game->next;
    forget_check(server, game);
    watch_free(game->watch);
    arena_free(&game->diagnostics.arena);
    free(game->root);
    free(game);
}

void games_free(Server *server) {
    while (server->games)
        drop(server, &server->games);
    watch_free(server->search_watch);
}

static bool is_in_a_folder(const Server *server, const char *path) {
    EACH (folder, server->folders)
        if (str_starts_with(str_of(path), *folder) &&
            (path[folder->len] == '/' || str_ends_with(*folder, STR("/"))))
            return true;
    return false;
}

typedef struct Search {
    Server *server;
    Strs roots;
} Search;

/* A rules file outside the workspace may be a part of a game, so its folder is asked about. */
static void find_roots(Session *session, void *context) {
    Search *search = context;
    Arena *arena = &session->worker->arena;
    Strs paths = {0};
    EACH (folder, search->server->folders)
        PUSH(arena, paths, *folder);
    for (const Document *document = search->server->documents; document;
         document = document->next) {
        if (!is_rules(document->path))
            PUSH(arena, paths, str_of(document->path));
        else if (!is_in_a_folder(search->server, document->path))
            PUSH(arena, paths, str_of(str_copy(arena, path_folder(str_of(document->path)))));
    }
    if (paths.count)
        search->roots = find_games_and_watch(session->worker, paths);
}

static void adopt(Server *server, Strs roots) {
    for (Game **link = &server->games; *link;) {
        bool kept = false;
        EACH (root, roots)
            kept |= str_is(*root, (*link)->root);
        if (kept)
            link = &(*link)->next;
        else
            drop(server, link);
    }
    EACH (root, roots) {
        Game **link = &server->games;
        while (*link && !str_is(*root, (*link)->root))
            link = &(*link)->next;
        if (*link)
            continue;
        *link = heap_resize(NULL, sizeof **link);
        **link = (Game){.root = memcpy(heap_resize(NULL, root->len + 1), root->ptr, root->len + 1),
                        .stale = true};
    }
}

static void search(Server *server) {
    Session *session = new_session(&server->options);
    Search found = {.server = server};
    if (session_try(session, find_roots, &found)) {
        adopt(server, found.roots);
        watch_free(server->search_watch);
        server->search_watch = watch_new(&session->run);
    }
    session_free(session);
    server->must_search = server->may_search = false;
}

/* Noting how each file stands on disk costs a system call for each, which can wait for a pause. */
static void check_wholly(Server *server, Game *game) {
    forget_check(server, game);
    SessionOptions options = server->options;
    options.watched = game->needs_whole || !game->watch;
    options.prepare = symbols_prepare;
    options.context = &game->mentions;
    Session *session = new_session(&options);
    Str root = str_of(game->root);
    session_open(session, (Strs){&root, 1, 1}, DEPTH_BUILD);
    diagnostics_set(server, &game->diagnostics, session, game->root);
    game->stale = game->outdated = game->needs_whole = false;
    if (session->stop.kind != STOP_NONE) {
        session_free(session);
        return;
    }
    game->session = session;
    if (options.watched) {
        watch_free(game->watch);
        game->watch = watch_new(&session->run);
    }
}

typedef struct Retouch {
    Server *server;
    Game *game;
    bool is_enough;
} Retouch;

static void retouch_edited(Session *session, void *context) {
    Retouch *self = context;
    for (const Document *each = self->server->documents; each && self->is_enough;
         each = each->next) {
        const Source *source =
            each->edited ? game_source(self->server, self->game, each->path, each->real_path)
                         : NULL;
        if (source)
            self->is_enough =
                session_retouch(session, &self->game->retouching, source, buf_str(&each->text));
    }
}

/* A pause in the typing, or any question about symbols, brings a whole check after this one. */
static bool check_edited_rows(Server *server, Game *game) {
    Retouch retouch = {server, game, true};
    if (!game->session || game->needs_whole ||
        !session_try(game->session, retouch_edited, &retouch) || !retouch.is_enough)
        return false;
    diagnostics_set(server, &game->diagnostics, game->session, game->root);
    game->stale = false;
    game->outdated = true;
    return true;
}

static void stage_documents(Server *server) {
    file_set_free(&server->files);
    for (const Document *document = server->documents; document; document = document->next)
        file_set_add(&server->files, document->path, buf_str(&document->text));
}

void games_refresh(Server *server, bool wholly) {
    bool is_due = server->must_search;
    for (const Game *game = server->games; game; game = game->next)
        is_due |= game->stale || (wholly && game->outdated);
    if (!is_due)
        return;
    stage_documents(server);
    if (server->must_search)
        search(server);
    for (Game *game = server->games; game; game = game->next)
        if (wholly ? game->stale || game->outdated
                   : game->stale && !check_edited_rows(server, game))
            check_wholly(server, game);
    diagnostics_publish(server);
}

unsigned games_poll(Server *server) {
    uint64_t start = os_milliseconds();
    for (Game *game = server->games; game; game = game->next) {
        if (game->watch && watch_changed(game->watch))
            game->stale = game->needs_whole = server->may_search = true;
        else if (game->session && (game->stale || game->outdated || !game->session->run.watched))
            game->stale = game->needs_whole = true;
    }
    uint64_t polled = os_milliseconds();
    if (server->search_watch && polled >= server->next_search_poll) {
        server->may_search |= watch_changed(server->search_watch);
        server->next_search_poll = polled + (os_milliseconds() - polled) * PAUSE_PER_SEARCH_POLL;
    }
    server->must_search |= server->may_search;
    games_refresh(server, true);
    return (unsigned)MAX(MIN((polled - start) * PAUSE_PER_POLL, (uint64_t)5000),
                         (uint64_t)LEAST_PAUSE_MS);
}
