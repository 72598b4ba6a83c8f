#include "compiler/session/find.h"

#include "validators/base/input.h"
#include "validators/base/watch.h"
#include "validators/load.h"
#include "validators/validate.h"

/* A rules file, under whatever path it is met. */
typedef struct Node {
    VEC(struct Node *) imports;
    const char *real_path;
    bool imports_read;
    size_t visit; /* the last search that reached it */
} Node;

typedef struct Candidate {
    const char *path;
    Node *node;
} Candidate;

typedef VEC(Candidate) Candidates;

/* A game that may declare a data file. */
typedef struct Claim {
    Map files; /* by identity */
    bool broken;
} Claim;

typedef struct Search {
    Worker *worker;
    Worker *probe; /* of another run: what it reads and reports is dropped */
    Arena *arena;
    Map nodes, claims, games_above, chosen;
    size_t visit;
    Strs paths, overlays, games;
} Search;

static bool is_rules(Str path) {
    return str_ends_with(path, STR(".rules"));
}

static const char *shown(const char *folder) {
    return *folder ? folder : ".";
}

/* The same for every path to one file; empty when there is no such file. */
static Str identity(Worker *worker, const char *path) {
    FileInfo info;
    if (input_info(worker, path, &info))
        return STR("");
    return (Str){arena_copy(&worker->arena, info.identity, sizeof info.identity),
                 sizeof info.identity};
}

/* Whether the key was new. */
static bool set_add(Arena *arena, Map *set, Str key) {
    void **slot = map_slot(arena, set, key);
    bool added = !*slot;
    *slot = set;
    return added;
}

static Node *node_of(Search *search, const char *real_path) {
    void **slot = map_slot(search->arena, &search->nodes, str_of(real_path));
    if (!*slot)
        *slot = arena_copy(search->arena, &(Node){.real_path = real_path}, sizeof(Node));
    return *slot;
}

static void add_candidate(Search *search, Candidates *candidates, const char *path) {
    const char *real = input_real(search->probe, path);
    PUSH(search->arena, *candidates, (Candidate){path, node_of(search, real ? real : path)});
}

/* Marks all that a file imports, directly or not, and the file itself only if that leads back. */
static void mark_imports(Search *search, Node *start) {
    VEC(Node *) pending = {0};
    PUSH(search->arena, pending, start);
    while (pending.count) {
        Node *node = pending.items[--pending.count];
        if (!node->imports_read) {
            Strs paths = rules_imports(search->probe, node->real_path);
            EACH (path, paths)
                PUSH(search->arena, node->imports, node_of(search, str_copy(search->arena, *path)));
            node->imports_read = true;
        }
        EACH (import, node->imports) {
            if ((*import)->visit != search->visit)
                PUSH(search->arena, pending, *import);
            (*import)->visit = search->visit;
        }
    }
}

/* Those that no other imports. A ring of imports that none of them reaches gives one of its files
   too, so that the ring is reported. */
static Strs roots_among(Search *search, Candidates candidates) {
    search->visit++;
    EACH (candidate, candidates)
        mark_imports(search, candidate->node);
    Candidates roots = {0};
    EACH (candidate, candidates)
        if (candidate->node->visit != search->visit)
            PUSH(search->arena, roots, *candidate);

    search->visit++;
    Strs paths = {0};
    EACH (root, roots) {
        PUSH(search->arena, paths, str_of(root->path));
        mark_imports(search, root->node);
        root->node->visit = search->visit;
    }
    EACH (candidate, candidates) {
        if (candidate->node->visit == search->visit)
            continue;
        mark_imports(search, candidate->node);
        if (candidate->node->visit == search->visit)
            PUSH(search->arena, paths, str_of(candidate->path));
    }
    return paths;
}

/* Two links to one rules file are two games: each has its own name, or its own data beside it. */
static void choose(Search *search, Str path) {
    Buf key = {0};
    buf_add(&key, identity(search->probe, str_copy(search->arena, path_folder(path))));
    buf_add(&key, path_name(path));
    if (set_add(search->arena, &search->chosen, buf_finish(&key, search->arena)))
        PUSH(search->arena, search->games, path);
}

typedef struct Descent {
    Candidates found;
    Map seen;
    Strs links; /* to folders; followed last, so that a folder goes by its own name */
} Descent;

static void walk_folder(Search *search, Descent *walk, const char *folder) {
    Arena *arena = search->arena;
    if (!set_add(arena, &walk->seen, identity(search->probe, folder)))
        return;
    Strs names = {0};
    int error = input_list(search->probe, folder, &names);
    if (error)
        report_trouble(search->worker, SAY(cannot_list, shown(folder), error_words(arena, error)));
    EACH (name, names) {
        const char *path = path_join(arena, str_of(folder), *name);
        FileInfo info;
        if (input_info(search->probe, path, &info) && !info.is_link)
            continue;
        if (info.kind == KIND_FOLDER && !info.is_link)
            walk_folder(search, walk, path);
        else if (info.kind == KIND_FOLDER)
            PUSH(arena, walk->links, str_of(path));
        else if (is_rules(*name))
            add_candidate(search, &walk->found, path);
    }
}

static bool encloses(Worker *worker, const char *outer, const char *inner) {
    const char *above = input_real(worker, outer), *below = input_real(worker, inner);
    return above && below &&
           (str_ends_with(str_of(above), STR("/")) ||
            str_starts_with(str_of(below), str_of(format(&worker->arena, "%s/", above))));
}

static void choose_below(Search *search, const char *folder) {
    Descent walk = {0};
    walk_folder(search, &walk, folder);
    for (size_t i = 0; i < walk.links.count; i++)
        if (!encloses(search->probe, walk.links.items[i].ptr, folder))
            walk_folder(search, &walk, walk.links.items[i].ptr);
    Strs roots = roots_among(search, walk.found);
    EACH (root, roots)
        choose(search, *root);
    if (!roots.count)
        report_trouble(search->worker, SAY(games_none_in, shown(folder)));
}

static const char *parent_of(Arena *arena, const char *folder) {
    Str path = str_of(folder);
    if (!path.len || str_is(path_name(path), ".."))
        return path_join(arena, path, STR(".."));
    return str_copy(arena, path_folder(path));
}

/* The games in a folder and in all above it. A near file may be only a part of a far one. */
static Strs games_above(Search *search, const char *start) {
    Arena *arena = search->arena;
    Strs *games = map_get(&search->games_above, str_of(start));
    if (games)
        return *games;
    Candidates found = {0};
    Str below = STR("");
    for (const char *folder = start;; folder = parent_of(arena, folder)) {
        Str here = identity(search->probe, folder);
        if (!here.len || str_equal(here, below))
            break;
        below = here;
        Strs names = {0};
        input_list(search->probe, folder, &names); /* a folder above may well be closed to us */
        EACH (name, names)
            if (is_rules(*name))
                add_candidate(search, &found, path_join(arena, str_of(folder), *name));
    }
    games = NEW(arena, Strs);
    *games = roots_among(search, found);
    *map_slot(arena, &search->games_above, str_of(start)) = games;
    return *games;
}

static const Claim *claim_of(Search *search, Str game) {
    void **slot = map_slot(search->arena, &search->claims, game);
    if (*slot)
        return *slot;
    Claim *claim = *slot = NEW(search->arena, Claim);
    Program *program = program_load(search->probe, game.ptr);
    program->overlays = search->overlays;
    claim->broken = program->broken;
    EACH (table, program->tables) {
        const Value *missing = NULL;
        TableFiles files = table_files(search->probe, program, *table, &missing);
        Strs paths = search->overlays.count ? table_paths(search->probe, *table) : (Strs){0};
        EACH (file, files) /* which leave out those that an overlay replaces */
            PUSH(search->arena, paths, file->found.path);
        EACH (path, paths)
            set_add(search->arena, &claim->files, identity(search->probe, path->ptr));
    }
    return claim;
}

static void choose_declaring(Search *search, const char *file) {
    Strs games = games_above(search, str_copy(search->arena, path_folder(str_of(file))));
    Str wanted = identity(search->probe, file);
    const Str *broken = NULL;
    bool declared = false;
    EACH (game, games) {
        const Claim *claim = claim_of(search, *game);
        if (map_get(&claim->files, wanted)) {
            choose(search, *game);
            declared = true;
        } else if (claim->broken && !broken) {
            broken = game;
        }
    }
    if (!declared && broken) /* its fault may be what hides the table */
        choose(search, *broken);
    else if (!declared)
        report_trouble(search->worker, SAY(games_none_declare, file));
}

/* A game is named after its file, and not after the case in which that was typed. */
static Str as_stored(Search *search, const char *path) {
    Str typed = str_of(path), name = path_name(typed);
    const char *real = os_ignores_case ? input_real(search->probe, path) : NULL;
    if (real && str_equal_caseless(path_name(str_of(real)), name))
        name = path_name(str_of(real));
    return str_of(path_join(search->arena, path_folder(typed), name));
}

static void search_paths(void *argument) {
    Search *search = argument;
    if (!search->paths.count)
        choose_below(search, "");
    EACH (typed, search->paths) {
        const char *path = path_join(search->arena, STR(""), *typed);
        FileInfo info;
        int error = typed->len ? input_info(search->probe, typed->ptr, &info) : ENOENT;
        if (error)
            report_trouble(search->worker, SAY(cannot_read, typed->len ? typed->ptr : "\"\"",
                                               error_words(search->arena, error)));
        else if (info.kind == KIND_FOLDER)
            choose_below(search, path);
        else if (is_rules(*typed))
            choose(search, as_stored(search, path));
        else
            choose_declaring(search, path);
    }
}

static Strs search_for_games(Worker *worker, Strs paths, Strs overlays, bool watched) {
    Run probe;
    Search search = {.worker = worker,
                     .probe = run_begin(&probe, 1),
                     .arena = &worker->arena,
                     .paths = paths,
                     .overlays = overlays};
    probe.files = worker->run->files;
    Stop stop;
    probe.watched = watched;
    bool finished = guard(search_paths, &search, &stop);
    if (finished && watched)
        watch_adopt_folders(worker, search.probe);
    run_end(&probe);
    if (!finished)
        unwind(&stop);
    return search.games;
}

Strs find_games(Worker *worker, Strs paths) {
    return search_for_games(worker, paths, (Strs){0}, false);
}

Strs find_games_under(Worker *worker, Strs paths, Strs overlays) {
    return search_for_games(worker, paths, overlays, false);
}

Strs find_games_and_watch(Worker *worker, Strs paths) {
    return search_for_games(worker, paths, (Strs){0}, true);
}

void respell_sources(Worker *worker, Strs paths) {
    Arena *arena = &worker->arena;
    Map typed = {0};
    EACH (path, paths)
        if (!is_rules(*path) && !input_is_folder(worker, path->ptr))
            *map_slot(arena, &typed, identity(worker, path->ptr)) =
                path_join(arena, STR(""), *path);
    EACH (source, worker->run->sources.all) {
        if (!typed.count || !strstr((*source)->path, "../"))
            continue;
        const char *path = map_get(&typed, identity(worker, (*source)->path));
        (*source)->path = path ? path : (*source)->path;
    }
}
