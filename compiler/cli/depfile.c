#include "compiler/cli/depfile.h"

#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/os/process.h"

/* No such file exists, so a target that needs it is never up to date. */
#define ALWAYS "rulec-always-rebuild"
#define LINKS ".links"

typedef struct Listing {
    Worker *worker;
    Arena *arena;
    const char *links; /* the folder of the links that stand in for awkward paths */
    Buf text;
    Map spellings; /* from each input to the path that is listed for it */
    Map listed;
    Strs phonies; /* the same paths, in order */
} Listing;

/* Make, Ninja and CMake each read a depfile in their own way. These are what all read alike. */
static bool is_plain(Str path) {
    for (size_t at = path_root_length(path); at < path.len; at++) {
        unsigned char c = (unsigned char)path.ptr[at];
        bool is_letter = (c | 32) >= 'a' && (c | 32) <= 'z';
        if (c < 128 && !is_letter && !(c >= '0' && c <= '9') && !strchr("/._-+,@ !(){}~", c))
            return false;
    }
    return path.len && !strchr("~-", *path.ptr) && !strchr(") ", path.ptr[path.len - 1]);
}

/* A target has no stand-in, so it is escaped as well as it can be. */
static bool can_be_target(Str path) {
    for (size_t at = 0; at < path.len; at++)
        if ((unsigned char)path.ptr[at] < ' ' || strchr(";=|\\", path.ptr[at]))
            return false;
    return !str_starts_with(path, STR("~")) && !str_ends_with(path, STR(")")) &&
           !str_ends_with(path, STR(":")) && !str_ends_with(path, STR("&"));
}

static void add_path(Buf *text, Str path, const char *escaped) {
    for (size_t at = 0, root = path_root_length(path); at < path.len; at++) {
        if (path.ptr[at] == '$')
            buf_putc(text, '$');
        else if (strchr(escaped, path.ptr[at]) && (at >= root || path.ptr[at] != ':'))
            buf_putc(text, '\\');
        buf_putc(text, path.ptr[at]);
    }
}

static bool is_new(Arena *arena, Map *set, Str path) {
    void **slot = map_slot(arena, set, path);
    bool was_absent = !*slot;
    *slot = set;
    return was_absent;
}

/* Every tool takes a link's time from the file behind it. NULL when none can be made. */
static const char *link_to(const Listing *listing, const char *path) {
    Arena *arena = listing->arena;
    const char *here = path_real(arena, "");
    if (!here || os_has_drives || !is_plain(str_of(listing->links)) || folder_make(listing->links))
        return NULL;
    const char *target = path_join(arena, str_of(here), str_of(path));
    const char *link =
        format(arena, "%s/%016llx", listing->links, (unsigned long long)str_hash(str_of(target)));
    int error = os_make_link(link, target);
    return !error || error == EEXIST ? link : NULL;
}

static Str spelling_of(Listing *listing, const char *name) {
    const char *path = path_join(listing->arena, STR(""), str_of(name));
    path = *path ? path : ".";
    const char **known = (const char **)map_slot(listing->arena, &listing->spellings, str_of(path));
    if (!*known)
        *known = is_plain(str_of(path)) ? path : link_to(listing, path);
    if (!*known) {
        complain(listing->worker, SAY(depfile_bad_input, name));
        *known = ALWAYS;
    }
    return str_of(*known);
}

static void add_input(Listing *listing, Map *in_rule, const char *name) {
    Str path = spelling_of(listing, name);
    if (!is_new(listing->arena, in_rule, path))
        return;
    buf_puts(&listing->text, " \\\n  ");
    add_path(&listing->text, path, " ");
    if (is_new(listing->arena, &listing->listed, path))
        PUSH(listing->arena, listing->phonies, path);
}

static void add_inputs(Listing *listing, const Depfile *depfile, Games games) {
    Map in_rule = {0};
    buf_putc(&listing->text, ':');
    EACH (game, games) {
        EACH (file, (*game)->files)
            add_input(listing, &in_rule, (*file)->source->path);
        EACH (table, (*game)->tables)
            EACH (source, (*table)->files)
                add_input(listing, &in_rule, (*source)->path);
    }
    if (depfile->baseline)
        add_input(listing, &in_rule, depfile->baseline);
    /* A folder's time changes when a file joins it or leaves it. Threads name them in any order. */
    Strs *folders = &listing->worker->run->folders;
    strs_sort(folders);
    EACH (folder, *folders)
        add_input(listing, &in_rule, str_copy(listing->arena, *folder));
    buf_putc(&listing->text, '\n');
}

static bool add_rule(Listing *listing, const Depfile *depfile, const char *target, Games games) {
    if (!can_be_target(str_of(target))) {
        report_trouble(listing->worker, SAY(cannot_write, depfile->path,
                                            KEEP(listing->arena, depfile_bad_target, target)));
        return false;
    }
    add_path(&listing->text, str_of(target), " #:");
    add_inputs(listing, depfile, games);
    /* Make takes that for a pattern, and passes it over. Ninja would refuse Make's spelling. */
    if (strchr(target, '%') && os_setting(listing->arena, "MAKELEVEL")) {
        add_path(&listing->text, str_of(target), " #:%");
        add_inputs(listing, depfile, games);
    }
    return true;
}

/* A depfile has no room for a mark, so its shape must do: rules without recipes, with a rules file
   first and one input on a line, then an empty rule for each input. */
static bool is_ours(Str text) {
    size_t inputs = 0, phonies = 0;
    for (bool continued = false; text.len;) {
        ptrdiff_t end = str_find(text, STR("\n"));
        if (end < 0)
            return false;
        Str line = str_slice(text, 0, (size_t)end);
        text = str_slice(text, line.len + 1, text.len);
        bool fits = continued ? str_starts_with(line, STR("  "))
                              : str_ends_with(line, phonies ? STR(":") : STR(": \\")) ||
                                    (inputs && str_ends_with(line, STR(":")));
        if (continued && !inputs)
            fits &= str_find(line, STR(".rules")) > 0 || str_find(line, STR(LINKS "/")) > 0 ||
                    str_find(line, STR(ALWAYS)) > 0;
        if (!fits || *line.ptr == '\t')
            return false;
        inputs += continued;
        phonies += !continued && str_ends_with(line, STR(":"));
        continued = str_ends_with(line, STR(" \\"));
    }
    return phonies && phonies <= inputs;
}

static void remove_old_links(const Listing *listing) {
    Strs names = {0};
    folder_list(listing->arena, listing->links, &names);
    EACH (name, names) {
        const char *link = path_join(listing->arena, str_of(listing->links), *name);
        FileInfo info;
        os_info(link, &info);
        if (info.is_link && !map_get(&listing->listed, str_of(link)))
            os_remove(link);
    }
}

/* Hidden, so that no pattern finds the tables a second time through it. */
static const char *links_folder(Arena *arena, const char *depfile) {
    Str folder = path_folder(str_of(depfile));
    const char *here = path_real(arena, ""), *real = path_real(arena, str_copy(arena, folder));
    if (!is_plain(folder) && here && real) /* the fault may lie above the working folder */
        folder = str_of(path_relative(arena, str_of(here), str_of(real)));
    return path_join(arena, folder,
                     str_of(format(arena, ".%s" LINKS, path_name(str_of(depfile)).ptr)));
}

static bool list_all(Listing *listing, const Depfile *depfile, const Games *games) {
    Arena *arena = listing->arena;
    bool fine = !depfile->stamp || add_rule(listing, depfile, depfile->stamp, *games);
    for (size_t i = 0; fine && !depfile->stamp && i < games->count; i++) {
        const char *name = format(arena, "%.*s.c", STR_ARG(games->items[i]->name));
        fine = add_rule(listing, depfile, path_join(arena, str_of(depfile->folder), str_of(name)),
                        (Games){.items = &games->items[i], .count = 1});
    }
    /* With a rule of its own, an input that is deleted starts a build rather than stopping Make. */
    EACH (input, listing->phonies) {
        add_path(&listing->text, *input, " ");
        buf_puts(&listing->text, ":\n");
    }
    return fine;
}

bool depfile_write(Worker *worker, const Depfile *depfile, const Games *games) {
    Arena *arena = &worker->arena;
    Str old;
    bool too_large = file_load(arena, depfile->path, LIMIT_FILE_BYTES, &old) == OS_TOO_LARGE;
    if (too_large || (old.len && !is_ours(old))) {
        report_trouble(worker, SAY(cannot_write, depfile->path, WORDS(depfile_in_the_way)));
        return false;
    }
    int error = folder_make(str_copy(arena, path_folder(str_of(depfile->path))));
    Listing listing = {
        .worker = worker, .arena = arena, .links = links_folder(arena, depfile->path)};
    bool listed = !error && list_all(&listing, depfile, games);
    Str text = buf_finish(&listing.text, arena);
    if (listed && !str_equal(old, text))
        error = file_save(depfile->path, text);
    if (error)
        report_trouble(worker, SAY(cannot_write, depfile->path, error_words(arena, error)));
    else if (listed)
        remove_old_links(&listing);
    return listed && !error;
}

bool stamp_touch(Worker *worker, const char *path) {
    int error = folder_make(str_copy(&worker->arena, path_folder(str_of(path))));
    error = error ? error : os_touch(path);
    if (error)
        report_trouble(worker, SAY(cannot_write, path, error_words(&worker->arena, error)));
    return !error;
}
