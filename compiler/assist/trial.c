#include "compiler/assist/trial.h"

#include <inttypes.h>

/* How a source's offsets move. */
typedef struct Shift {
    bool known;
    const Repair *repair;
    int64_t *growth; /* of the text before each fix, and after the last */
} Shift;

static const Shift *shift_of(Trial *trial, uint32_t id) {
    Worker *worker = trial->before->worker;
    Shift *shift = &trial->shifts[id];
    if (shift->known || !id)
        return shift;
    shift->known = true;
    shift->repair = repairs_of(worker, trial->repairs, sources_get(&worker->run->sources, id));
    size_t count = shift->repair ? shift->repair->fixes.count : 0;
    shift->growth = NEW_ARRAY(&worker->arena, int64_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        const Fix *fix = &shift->repair->fixes.items[i];
        shift->growth[i + 1] = shift->growth[i] + (int64_t)strlen(fix->text) -
                               (int64_t)(fix->span.end - fix->span.start);
    }
    return shift;
}

/* The first fix that ends at the offset or after it. */
static size_t first_reaching(const Repair *repair, uint32_t offset) {
    size_t low = 0, high = repair->fixes.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (repair->fixes.items[middle].span.end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* An offset within a fix goes to that end of its text. Text put in at the offset is left out. */
static uint32_t shifted(const Shift *shift, uint32_t offset, bool is_end) {
    const Repair *repair = shift->repair;
    size_t at = first_reaching(repair, offset);
    const Fix *fixes = repair->fixes.items;
    while (at < repair->fixes.count && fixes[at].span.end == offset &&
           (!is_end || fixes[at].span.start < offset))
        at++;
    if (at < repair->fixes.count && fixes[at].span.start < offset)
        return (uint32_t)(is_end ? fixes[at].span.end + shift->growth[at + 1]
                                 : fixes[at].span.start + shift->growth[at]);
    return (uint32_t)(offset + shift->growth[at]);
}

Spot spot_of(const Session *session, Span span) {
    const Source *source = sources_get(&session->run.sources, span.source);
    return (Spot){source ? source->path : "", source && source->sheet ? source->sheet : "",
                  span.start, span.end};
}

Spot trial_spot(Trial *trial, Span span) {
    const Shift *shift = shift_of(trial, span.source);
    Spot spot = spot_of(trial->before, span);
    if (!shift->repair)
        return spot;
    spot.path = shift->repair->moved_to ? shift->repair->moved_to : spot.path;
    spot.start = shifted(shift, span.start, false);
    spot.end = MAX(spot.start, shifted(shift, span.end, true));
    return spot;
}

bool trial_touches(Trial *trial, Span span) {
    const Repair *repair = shift_of(trial, span.source)->repair;
    if (!repair || (repair->moved_to && span.start == span.end))
        return repair != NULL;
    size_t at = first_reaching(repair, span.start);
    return at < repair->fixes.count && repair->fixes.items[at].span.start <= span.end;
}

static Str finding_key(Arena *arena, const Finding *finding, Spot spot) {
    return str_of(
        format(arena, "%s %" PRIu32 " %s\n%s", finding->rule, spot.start, spot.path, spot.sheet));
}

static Str key_before(Trial *trial, const Finding *finding) {
    return finding_key(&trial->after->worker->arena, finding, trial_spot(trial, finding->span));
}

static Str key_after(Trial *trial, const Finding *finding) {
    return finding_key(&trial->after->worker->arena, finding, spot_of(trial->after, finding->span));
}

bool trial_keeps(Trial *trial, const Finding *before) {
    return map_get(&trial->findings_after, key_before(trial, before));
}

bool trial_had(Trial *trial, const Finding *after) {
    return map_get(&trial->findings_before, key_after(trial, after));
}

static void stage_files(Trial *trial) {
    Worker *worker = trial->before->worker;
    EACH (source, worker->run->sources.all)
        if (file_set_find(worker->run->files, &worker->arena, (*source)->path).entry)
            file_set_add(&trial->files, (*source)->path, (*source)->saved);
    EACH (each, trial->repairs->files) {
        const Repair *repair = *each;
        if (repair->moved_to)
            file_set_remove(&trial->files, repair->source->path);
        file_set_add(&trial->files, repair->moved_to ? repair->moved_to : repair->source->path,
                     repair_bytes(&trial->files.arena, repair));
    }
}

bool trial_begin(Trial *trial, Session *before, Repairs *repairs, Strs added) {
    Worker *worker = before->worker;
    *trial = (Trial){.before = before, .repairs = repairs};
    trial->shifts = NEW_ARRAY(&worker->arena, Shift, before->run.sources.all.count + 1);
    EACH (path, added)
        file_set_add(&trial->files, path->ptr, STR(""));
    stage_files(trial);
    SessionOptions options = before->options;
    options.files = &trial->files;
    options.prepare = NULL;
    options.watched = before->run.watched;
    trial->after = session_new(&options);
    if (!trial->after)
        out_of_memory();
    if (!session_open(trial->after, before->paths, before->depth) ||
        (before->has_lower_games && !session_open_lower(trial->after))) {
        report_trouble(worker, *trial->after->worker->io_error);
        return false;
    }
    Arena *arena = &trial->after->worker->arena;
    EACH (finding, worker->findings)
        *map_slot(arena, &trial->findings_before, key_before(trial, *finding)) = *finding;
    EACH (finding, trial->after->worker->findings)
        *map_slot(arena, &trial->findings_after, key_after(trial, *finding)) = *finding;
    trial_compare_rows(trial);
    return true;
}

void trial_end(Trial *trial) {
    session_free(trial->after);
    file_set_free(&trial->files);
    trial->after = NULL;
}

const Table *trial_table(const Trial *trial, const Table *before) {
    const Games *old = &trial->before->games, *new = &trial->after->games;
    for (size_t i = 0; i < MIN(old->count, new->count); i++) {
        const Program *game = old->items[i], *edited = new->items[i];
        for (size_t j = 0; j < MIN(game->tables.count, edited->tables.count); j++)
            if (game->tables.items[j] == before)
                return edited->tables.items[j];
    }
    return NULL;
}
