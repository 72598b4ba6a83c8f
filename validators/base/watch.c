#include "validators/base/watch.h"

#include <stdlib.h>

#include "validators/base/map.h"
#include "validators/base/os/disk.h"
#include "validators/base/os/thread.h"

enum { LEAST_PAUSE_MS = 100, SETTLING_MS = 50, PAUSE_PER_SCAN = 20 };

struct Watch {
    Arena arena;
    VEC(Sighting) sightings;
};

/* Not the folder's time, which an editor's hidden files change too. */
static uint64_t hash_of_names(const char *folder) {
    Arena arena = {0};
    Strs names = {0};
    uint64_t hash = (uint64_t)os_list(&arena, folder, &names);
    EACH (name, names)
        if (*name->ptr != '.' && *name->ptr != '~' && !str_ends_with(*name, STR("~")))
            hash += str_hash(*name);
    arena_free(&arena);
    return hash;
}

static uint64_t state_of(const char *path, Aspect aspect) {
    if (aspect == ASPECT_NAMES)
        return hash_of_names(path);
    FileInfo info;
    os_info(path, &info);
    if (aspect == ASPECT_KIND)
        return info.kind;
    return hash_mix(hash_mix(info.version, info.size), info.identity[1]);
}

static void add_sighting(Worker *worker, const char *path, Aspect aspect, uint64_t state) {
    Sighting *sighting = NEW(&worker->arena, Sighting);
    *sighting =
        (Sighting){str_copy(&worker->arena, str_of(path)), aspect, state, worker->last_sighting};
    *map_slot(&worker->arena, &worker->sightings[aspect], str_of(sighting->path)) = sighting;
    worker->last_sighting = sighting;
}

void watch_note(Worker *worker, const char *path, Aspect aspect) {
    if (worker->run->watched && !map_get(&worker->sightings[aspect], str_of(path)))
        add_sighting(worker, path, aspect, state_of(path, aspect));
}

/* A path that changed during the run may change back before the next look, so it is given a state
   that no look can match. */
void watch_note_kind(Worker *worker, const char *path, FileKind kind) {
    Sighting *earlier = map_get(&worker->sightings[ASPECT_KIND], str_of(path));
    if (earlier && earlier->state != kind)
        earlier->state = UINT64_MAX;
    else if (!earlier && worker->run->watched)
        add_sighting(worker, path, ASPECT_KIND, kind);
}

void watch_adopt_folders(Worker *worker, const Worker *other) {
    for (const Sighting *each = other->last_sighting; each; each = each->earlier)
        if (each->aspect != ASPECT_KIND || each->state != KIND_FILE)
            add_sighting(worker, each->path, each->aspect, each->state);
}

Watch *watch_new(const Run *run) {
    Watch *watch = heap_resize(NULL, sizeof *watch);
    *watch = (Watch){0};
    for (size_t i = 0; i < run->jobs; i++)
        for (const Sighting *each = run->workers[i].last_sighting; each; each = each->earlier)
            PUSH(&watch->arena, watch->sightings,
                 (Sighting){str_copy(&watch->arena, str_of(each->path)), each->aspect, each->state,
                            NULL});
    return watch;
}

bool watch_changed(Watch *watch) {
    bool changed = false;
    EACH (sighting, watch->sightings) {
        uint64_t state = state_of(sighting->path, sighting->aspect);
        changed |= state != sighting->state;
        sighting->state = state;
    }
    return changed;
}

void watch_wait(Watch *watch) {
    /* A game of many files is asked less often, so that waiting stays cheap. */
    for (uint64_t start = os_milliseconds(); !watch_changed(watch); start = os_milliseconds()) {
        uint64_t pause = (os_milliseconds() - start) * PAUSE_PER_SCAN;
        os_sleep((unsigned)MAX(MIN(pause, (uint64_t)2000), (uint64_t)LEAST_PAUSE_MS));
    }
    do
        os_sleep(SETTLING_MS);
    while (watch_changed(watch));
}

void watch_free(Watch *watch) {
    if (watch)
        arena_free(&watch->arena);
    free(watch);
}
