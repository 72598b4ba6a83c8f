#include "compiler/assist/baseline_games.h"

#include "compiler/session/find.h"
#include "validators/base/files.h"

/* A link to a rules file is a game of its own, so only its folder is resolved. */
static const char *name_of(Arena *arena, const char *folder, const Program *game) {
    if (!game->files.count)
        return "";
    Str root = str_of(game->files.items[0]->source->path);
    const char *real = path_real(arena, path_join(arena, path_folder(root), STR(".")));
    return real ? path_relative(arena, str_of(folder),
                                str_of(path_join(arena, str_of(real), path_name(root))))
                : "";
}

static void name_sources(BaselineGames *games, const Program *game) {
    Arena *arena = &games->session->worker->arena;
    const char *name = name_of(arena, games->folder, game);
    *map_slot(arena, &games->names, str_of(name)) = games->session;
    EACH (file, game->files)
        games->by_source[(*file)->source->id] = name;
    EACH (table, game->tables)
        EACH (source, (*table)->files)
            games->by_source[(*source)->id] = name;
}

/* Then every game that the baseline can be about is in this run. */
static bool is_within_paths(const BaselineGames *games) {
    Arena *arena = &games->session->worker->arena;
    Strs paths = games->session->paths;
    Str inner = str_of(format(arena, "%s/", games->folder));
    for (size_t i = 0; i < MAX(paths.count, 1); i++) {
        const char *folder = path_real(arena, paths.count ? paths.items[i].ptr : ".");
        if (folder && str_starts_with(inner, str_of(format(arena, "%s/", folder))))
            return true;
    }
    return false;
}

static bool has_table(const Games *games, const BaselineEntry *entry) {
    EACH (game, *games)
        if (program_table(*game, str_of(entry->identity.parts[IDENTITY_TABLE])))
            return true;
    return false;
}

static void mark_named(const BaselineGames *games, Baseline *baseline) {
    Arena *arena = &games->session->worker->arena;
    Map named = {0}; /* of the run's games, those that have entries */
    EACH (entry, baseline->entries)
        if (map_get(&games->names, str_of((*entry)->game)))
            *map_slot(arena, &named, str_of((*entry)->game)) = *entry;
    for (size_t i = 0; i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        if (!*entry->game || map_get(&games->names, str_of(entry->game)))
            continue;
        entry->foreign =
            path_real(arena, path_join(arena, str_of(games->folder), str_of(entry->game))) != NULL;
        if (!entry->foreign && !named.count)
            baseline_unname(arena, baseline, entry);
    }
}

BaselineGames baseline_games(Session *session, Baseline *baseline, const char *path) {
    Arena *arena = &session->worker->arena;
    const char *folder = path_real(arena, path_join(arena, path_folder(str_of(path)), STR(".")));
    BaselineGames games = {.session = session,
                           .folder = folder ? folder : "/",
                           .source_count = session->run.sources.all.count};
    games.by_source = NEW_ARRAY(arena, const char *, games.source_count + 1);
    EACH (game, session->games)
        name_sources(&games, *game);
    mark_named(&games, baseline);
    if (!is_within_paths(&games))
        EACH (entry, baseline->entries)
            if (!*(*entry)->game && *(*entry)->identity.parts[IDENTITY_TABLE])
                (*entry)->foreign = !has_table(&session->games, *entry);
    return games;
}

/* The games at and below the baseline's folder that are not in the run. Free the session. */
static Session *open_others(const BaselineGames *games) {
    Session *others = session_new(&(SessionOptions){.jobs = 1});
    if (!others)
        out_of_memory();
    Arena *arena = &others->worker->arena;
    Str folder = str_of(games->folder);
    Strs roots = find_games(others->worker, (Strs){&folder, 1, 1});
    EACH (root, roots)
        if (!map_get(&games->names, str_of(path_relative(arena, folder, *root))))
            PUSH(arena, others->games, program_load(others->worker, root->ptr));
    return others;
}

void baseline_spare_shared(const BaselineGames *games, Baseline *baseline) {
    Session *others = NULL;
    if (is_within_paths(games))
        return;
    EACH (each, baseline->entries) {
        BaselineEntry *entry = *each;
        if (*entry->game || entry->foreign || entry->used == entry->count)
            continue;
        others = others ? others : open_others(games);
        entry->foreign = has_table(&others->games, entry);
    }
    session_free(others);
}

bool baseline_is_private(const BaselineGames *games, const Baseline *baseline) {
    Session *session = games->session;
    EACH (entry, baseline->entries)
        if ((*entry)->foreign && (*entry)->count)
            return false;
    if (session->games.count != 1 ||
        strchr(name_of(&session->worker->arena, games->folder, session->games.items[0]), '/'))
        return false;
    Session *others = open_others(games);
    bool alone = !others->games.count;
    session_free(others);
    return alone;
}

const char *baseline_game_of(const BaselineGames *games, const Finding *finding) {
    Span span = finding->site && finding->site->table ? finding->site->table->span : finding->span;
    const char *name = span.source <= games->source_count ? games->by_source[span.source] : NULL;
    return name ? name : "";
}
