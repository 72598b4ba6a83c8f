/* A path is followed through the listings of its folders, since only a listing shows a name's case
   everywhere. Each thread keeps its own listings, so none waits for another. */
#include "validators/rules/exists.h"

#include "validators/base/input.h"

typedef struct Listing {
    Strs names;
    Map by_name, by_stem; /* to an item of `names` */
    const Speller *speller;
    const char *folder; /* NULL when it cannot be listed */
    bool is_input;
} Listing;

typedef struct FileTests {
    Map listings[MAX_JOBS];
    Map mirrors[MAX_JOBS]; /* from the folder of a rules file to the way there from the root's */
} FileTests;

typedef struct Seeker {
    Worker *worker;
    FileTests *tests;
    Str root;
} Seeker;

FileTests *file_tests_new(Arena *arena) {
    return NEW(arena, FileTests);
}

static Str stem_of(Str name) {
    size_t dot = name.len;
    while (dot && name.ptr[dot - 1] != '.')
        dot--;
    return dot ? str_slice(name, 0, dot - 1) : name;
}

static Str joined(const Seeker *seeker, Str folder, Str name) {
    return str_of(path_join(&seeker->worker->scratch, folder, name));
}

static Listing *listing_of(const Seeker *seeker, Str within) {
    Arena *arena = &seeker->worker->arena;
    size_t thread = (size_t)(seeker->worker - seeker->worker->run->workers);
    Str folder = joined(seeker, seeker->root, within);
    Listing *listing = map_get(&seeker->tests->listings[thread], folder);
    if (listing)
        return listing;
    folder = str_of(str_copy(arena, folder));
    listing = NEW(arena, Listing);
    *map_slot(arena, &seeker->tests->listings[thread], folder) = listing;
    if (!input_list(seeker->worker, folder.ptr, &listing->names))
        listing->folder = folder.len ? folder.ptr : ".";
    EACH (name, listing->names) {
        *map_slot(arena, &listing->by_name, *name) = name;
        *map_slot(arena, &listing->by_stem, stem_of(*name)) = name;
    }
    return listing;
}

/* Listings leave out the names that start with a dot, so those are left to the system. */
static bool is_listed(const Listing *listing, Str name) {
    return !name.len || *name.ptr == '.' || map_get(&listing->by_name, name);
}

static bool leads_somewhere(const Seeker *seeker, Str path) {
    FileInfo info;
    return input_info(seeker->worker, joined(seeker, seeker->root, path).ptr, &info) == 0;
}

/* Sets *last to the deepest folder on the way. Only its names can change the answer: a change
   further up takes that folder away, which a build tool sees too. */
static bool follow(const Seeker *seeker, Str path, Listing **last) {
    if (!path.len || path_root_length(path) || path.ptr[path.len - 1] == '/' ||
        memchr(path.ptr, 0, path.len))
        return false;
    for (Str rest = path; rest.len;) {
        Listing *listing = listing_of(seeker, str_slice(path, 0, path.len - rest.len));
        *last = listing->folder ? listing : *last;
        if (!is_listed(listing, path_take_part(&rest)))
            return false;
    }
    return leads_somewhere(seeker, path);
}

static bool is_there(const Seeker *seeker, Str path) {
    Listing *last = NULL;
    return follow(seeker, path, &last);
}

static bool answer(const Seeker *seeker, Str path) {
    Listing *last = NULL;
    bool found = follow(seeker, path, &last);
    if (last && !last->is_input) {
        last->is_input = true;
        input_depends_on_folder(seeker->worker, last->folder);
    }
    return found;
}

/* Empty when nothing is near. */
static Str nearest_name(const Seeker *seeker, Listing *listing, Str name) {
    if (is_listed(listing, name))
        return name;
    const Str *other_kind = map_get(&listing->by_stem, stem_of(name));
    if (other_kind)
        return *other_kind;
    if (!listing->speller)
        listing->speller =
            speller_new(&seeker->worker->arena, listing->names.items, listing->names.count);
    return speller_closest(listing->speller, seeker->worker, name).name;
}

/* The same file's name in a folder on the way, else the nearest name at each step. */
static Str nearest_path(const Seeker *seeker, Str path) {
    Str so_far = STR(""), file = path_name(path);
    for (Str rest = path; rest.len;) {
        Listing *listing = listing_of(seeker, so_far);
        Str name = path_take_part(&rest), higher = joined(seeker, so_far, file);
        if (rest.len && is_there(seeker, higher))
            return higher;
        Str near = nearest_name(seeker, listing, name);
        if (name.len && !near.len)
            return (Str){0};
        so_far = joined(seeker, so_far, near);
    }
    return file.len && is_there(seeker, so_far) ? so_far : (Str){0};
}

/* The same file's name in a folder beside the one that was meant. */
static Str misfiled_path(const Seeker *seeker, Str path) {
    enum { MOST_FOLDERS = 64 };
    Str folder = path_folder(path), parent = path_folder(folder);
    if (!folder.len || path_root_length(path) || (parent.len && !is_there(seeker, parent)))
        return (Str){0};
    const Listing *listing = listing_of(seeker, parent);
    for (size_t i = 0; i < MIN(listing->names.count, (size_t)MOST_FOLDERS); i++) {
        Str other =
            joined(seeker, joined(seeker, parent, listing->names.items[i]), path_name(path));
        if (path_name(path).len && is_there(seeker, other))
            return other;
    }
    return (Str){0};
}

static Str with_slashes(Arena *arena, Str path) {
    char *copy = str_copy(arena, path);
    for (char *at = copy; (at = strchr(at, '\\'));)
        *at = '/';
    return str_of(copy);
}

/* A formula cell stands in no rules file, so its paths start at the root one. */
static Str folder_of_rules(const Program *program, Span written_at) {
    EACH (file, program->files)
        if ((*file)->source->id == written_at.source)
            return path_folder(str_of((*file)->source->path));
    return program->folder;
}

static Str real_folder(Worker *worker, Str folder) {
    const char *real = input_real(worker, folder.len ? str_copy(&worker->scratch, folder) : ".");
    return real ? str_of(real) : STR("");
}

static Str mirrored(Worker *worker, const Program *program, Str folder, Str overlay) {
    Map *mirrors = &program->file_tests->mirrors[worker - worker->run->workers];
    void **way = map_slot(&worker->arena, mirrors, folder);
    if (!*way) {
        Str root = real_folder(worker, program->folder), own = real_folder(worker, folder);
        *way = str_equal(root, own) ? "" : path_relative(&worker->arena, root, own);
    }
    return str_of(path_join(&worker->scratch, overlay, str_of(*way)));
}

FileTest file_test(Worker *worker, const Program *program, Span written_at, Str path,
                   bool suggest) {
    Str folder = folder_of_rules(program, written_at);
    FileTest test = {0};
    ArenaMark mark = arena_mark(&worker->scratch);
    for (size_t layer = 0; layer <= program->overlays.count && !test.found; layer++) {
        Seeker seeker = {
            worker, program->file_tests,
            layer ? mirrored(worker, program, folder, program->overlays.items[layer - 1]) : folder};
        test.found = answer(&seeker, path);
        if (!suggest || test.found || test.near.found)
            continue;
        Str slashed = with_slashes(&worker->scratch, path), near = nearest_path(&seeker, slashed);
        near = near.len ? near : misfiled_path(&seeker, slashed);
        if (near.len)
            test.near = (Suggestion){.found = true, .name = str_of(str_copy(&worker->arena, near))};
    }
    arena_rewind(&worker->scratch, mark);
    return test.found ? (FileTest){.found = true} : test;
}
