/* Questions about symbols, each answered by one walk. */
#include "compiler/session/symbols.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Nearest {
    uint32_t offset;
    Use use;
} Nearest;

/* A key that is itself a reference leads on to its target, rather than to its own row. */
static void keep_nearest(const Use *use, void *context) {
    Nearest *nearest = context;
    Span best = nearest->use.span;
    uint32_t width = use->span.end - use->span.start;
    if (use->span.start > nearest->offset || use->span.end < nearest->offset || !width)
        return;
    if (!best.source || width < best.end - best.start ||
        (width == best.end - best.start && use->kind == USE_REFERENCE &&
         nearest->use.kind != USE_REFERENCE))
        nearest->use = *use;
}

bool symbols_at(Session *session, const Mentions *mentions, const char *path, uint32_t offset,
                Use *use) {
    Nearest nearest = {.offset = offset};
    symbols_visit(&(UseQuery){session, mentions, path, keep_nearest, &nearest});
    *use = nearest.use;
    return use->span.source != 0;
}

static int compare_sources(const Source *a, const Source *b) {
    if (a == b || !a || !b)
        return !!a - !!b;
    int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->sheet ? a->sheet : "", b->sheet ? b->sheet : "");
}

int compare_places(const Session *session, Span a, Span b) {
    const Sources *sources = &session->run.sources;
    int order = compare_sources(sources_get(sources, a.source), sources_get(sources, b.source));
    return order ? order : a.start < b.start ? -1 : a.start > b.start;
}

Str place_key(Arena *arena, const Session *session, Span span) {
    const Source *source = sources_get(&session->run.sources, span.source);
    return source ? str_of(format(arena, "%" PRIu32 " %s\n%s", span.start, source->path,
                                  source->sheet ? source->sheet : ""))
                  : STR("");
}

size_t uses_from(const Session *session, const Uses *uses, Span place) {
    size_t low = 0, high = uses->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_places(session, uses->items[middle].span, place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct SortedUse {
    const Session *session;
    Use use;
} SortedUse;

static int by_place(const void *left, const void *right) {
    const SortedUse *a = left, *b = right;
    int order = compare_places(a->session, a->use.span, b->use.span);
    return order ? order : (b->use.kind == USE_DEFINITION) - (a->use.kind == USE_DEFINITION);
}

void uses_settle(const Session *session, Uses *uses) {
    Arena arena = {0};
    size_t count = uses->count;
    SortedUse *sorted = NEW_ARRAY(&arena, SortedUse, count + 1);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (SortedUse){session, uses->items[i]};
    qsort(sorted, count, sizeof *sorted, by_place);
    uses->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || compare_places(session, sorted[i - 1].use.span, sorted[i].use.span))
            uses->items[uses->count++] = sorted[i].use;
    arena_free(&arena);
}

typedef struct Gathering {
    Session *session;
    const Symbol *symbol;
    Uses uses;
} Gathering;

static void keep_matching(const Use *use, void *context) {
    Gathering *self = context;
    if (use->symbol.kind == self->symbol->kind &&
        use->symbol.definition.start == self->symbol->definition.start &&
        !compare_places(self->session, use->symbol.definition, self->symbol->definition))
        PUSH(&self->session->worker->arena, self->uses, *use);
}

Uses symbols_uses(Session *session, const Mentions *mentions, const Symbol *symbol) {
    Gathering self = {.session = session, .symbol = symbol};
    symbols_visit(&(UseQuery){session, mentions, NULL, keep_matching, &self});
    uses_settle(session, &self.uses);
    return self.uses;
}
