#include "validators/base/file_set.h"

#include "validators/base/path.h"

enum { MOST_LINKS = 40 };

typedef struct Route {
    const FileSet *set;
    Arena *arena;
    Str here; /* a real path, as far as it exists */
    bool hidden, ends_in_link;
    int links;
} Route;

static void follow(Route *route, Str path);

static void step_into(Route *route, Str name) {
    const SetEntry *folder = map_get(&route->set->entries, route->here);
    char *next = path_join(route->arena, route->here, name);
    const SetEntry *entry = map_get(&route->set->entries, str_of(next));
    if (entry && entry->target) {
        route->hidden |= ++route->links > MOST_LINKS;
        if (!route->hidden)
            follow(route, str_of(entry->target));
        route->ends_in_link = true;
        return;
    }
    route->hidden |= !entry && folder && (folder->sealed || folder->kind == KIND_FILE);
    const char *real = entry || route->hidden ? NULL : os_real_path(route->arena, next);
    route->here = str_of(real ? real : next);
    route->ends_in_link = false;
}

static void follow(Route *route, Str path) {
    size_t root = path_root_length(path);
    if (root) {
        const char *typed = str_copy(route->arena, str_slice(path, 0, root));
        const char *real = os_has_drives ? os_real_path(route->arena, typed) : NULL;
        route->here = str_of(real ? real : typed);
    }
    for (path = str_slice(path, root, path.len); path.len;) {
        Str part = path_take_part(&path);
        if (str_is(part, ".."))
            route->here = path_folder(route->here);
        else if (part.len && !str_is(part, "."))
            step_into(route, part);
    }
}

static Route route_to(const FileSet *set, Arena *arena, const char *path) {
    Route route = {.set = set, .arena = arena, .here = str_of(set->working_folder)};
    follow(&route, str_of(path_join(arena, STR(""), str_of(path))));
    return route;
}

SetAnswer file_set_find(const FileSet *set, Arena *arena, const char *path) {
    SetAnswer answer = {.disk_path = path};
    if (!set || !set->entries.count)
        return answer;
    /* Most paths are told from the few unsaved files by their names, without a system call. */
    Str name = path_name(str_of(path));
    if (!set->has_sealed && name.len && *name.ptr != '.' && !map_get(&set->names, name))
        return answer;
    Route route = route_to(set, arena, path);
    answer.is_link = route.ends_in_link;
    answer.entry = route.hidden ? NULL : map_get(&set->entries, route.here);
    answer.hidden = route.hidden || (answer.entry && answer.entry->kind == KIND_NOTHING);
    if (answer.hidden)
        answer.entry = NULL;
    if (set->has_sealed)
        answer.disk_path = str_copy(arena, route.here);
    return answer;
}

static void add_name(FileSet *set, Str name) {
    *map_slot(&set->arena, &set->names, name) = set;
}

static SetEntry *entry_at(FileSet *set, Str real) {
    SetEntry *entry = map_get(&set->entries, real);
    if (entry)
        return entry;
    entry = NEW(&set->arena, SetEntry);
    *entry = (SetEntry){.path = str_copy(&set->arena, real), .kind = KIND_FOLDER};
    real = str_of(entry->path);
    *map_slot(&set->arena, &set->entries, real) = entry;
    if (real.len > path_root_length(real)) {
        SetEntry *folder = entry_at(set, path_folder(real));
        entry->sealed = folder->sealed;
        PUSH(&set->arena, folder->children, path_name(real));
        add_name(set, path_name(real));
    }
    return entry;
}

static SetEntry *add(FileSet *set, const char *path) {
    if (!set->working_folder) {
        const char *real = os_real_path(&set->arena, "");
        set->working_folder = real ? real : "/";
    }
    Arena scratch = {0};
    SetEntry *entry = entry_at(set, route_to(set, &scratch, path).here);
    arena_free(&scratch);
    Str name = path_name(str_of(path));
    if (!map_get(&set->names, name)) /* that of a link to it */
        add_name(set, str_of(str_copy(&set->arena, name)));
    return entry;
}

void file_set_add(FileSet *set, const char *path, Str bytes) {
    SetEntry *entry = add(set, path);
    *entry = (SetEntry){.path = entry->path, .kind = KIND_FILE, .bytes = bytes};
}

void file_set_add_lazy(FileSet *set, const char *path, uint64_t size, const void *handle) {
    SetEntry *entry = add(set, path);
    *entry = (SetEntry){
        .path = entry->path, .kind = KIND_FILE, .bytes.len = (size_t)size, .handle = handle};
}

void file_set_add_link(FileSet *set, const char *path, const char *target) {
    add(set, path)->target = str_copy(&set->arena, str_of(target));
}

void file_set_remove(FileSet *set, const char *path) {
    add(set, path)->kind = KIND_NOTHING;
}

void file_set_seal(FileSet *set, const char *folder) {
    add(set, folder)->sealed = true;
    set->has_sealed = true;
}

void file_set_free(FileSet *set) {
    arena_free(&set->arena);
    *set = (FileSet){0};
}
