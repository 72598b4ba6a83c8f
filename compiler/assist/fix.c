#include "compiler/assist/fix.h"

#include <stdlib.h>

#include "compiler/assist/trial.h"

/* A trial most often names the fixes to drop. One that breaks a whole file is found by halving. */
enum { MOST_TRIALS = 64 };

/* Spans that can say quickly whether any of them meets another. */
typedef VEC(Span) Region;

static int by_start(const void *left, const void *right) {
    const Span *a = left, *b = right;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    return a->start < b->start ? -1 : a->start > b->start;
}

/* Each end becomes the furthest so far. */
static void region_settle(Region *region) {
    if (region->count)
        qsort(region->items, region->count, sizeof(Span), by_start);
    for (size_t i = 1; i < region->count; i++)
        if (region->items[i].source == region->items[i - 1].source)
            region->items[i].end = MAX(region->items[i].end, region->items[i - 1].end);
}

static bool region_meets(const Region *region, Span span) {
    size_t low = 0, high = region->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (by_start(&region->items[middle], &(Span){span.source, span.end, span.end}) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && region->items[low - 1].source == span.source &&
           region->items[low - 1].end >= span.start;
}

/* Keeps only the findings whose fixes can be written. */
static Repairs gather(Worker *worker, Findings *findings) {
    Repairs repairs = {0};
    size_t kept = 0;
    EACH (finding, *findings)
        if (repairs_add(worker, &repairs, *(*finding)->fix))
            findings->items[kept++] = *finding;
    findings->count = kept;
    repairs_settle(&repairs);
    return repairs;
}

static bool is_made(Worker *worker, Repairs *repairs, const Fix *fix) {
    const Repair *repair =
        repairs_of(worker, repairs, sources_get(&worker->run->sources, fix->span.source));
    size_t low = 0, high = repair->fixes.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        Span span = repair->fixes.items[middle].span;
        if (span.start == fix->span.start && span.end == fix->span.end)
            return true;
        if (span.start < fix->span.start ||
            (span.start == fix->span.start && span.end < fix->span.end))
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

typedef struct Chooser {
    Session *session;
    Findings accepted, declined;
    size_t trials;
} Chooser;

static bool is_to_blame(Trial *trial, const Region *suspects, const Finding *finding) {
    /* Of two syntax errors side by side, the second may move into the place of the first. */
    bool in_vain =
        rule_named(str_of(finding->rule)) != RULE_SYNTAX_ERROR && trial_keeps(trial, finding);
    return is_made(trial->before->worker, trial->repairs, finding->fix) &&
           (in_vain || region_meets(suspects, finding->fix->span));
}

static void decline_blamed(Chooser *self, Trial *trial, Findings *batch) {
    Arena *arena = &self->session->worker->arena;
    Region suspects = {0};
    EACH (difference, trial->differences)
        PUSH(arena, suspects, difference->suspect);
    region_settle(&suspects);
    size_t kept = 0;
    EACH (finding, *batch) {
        if (is_to_blame(trial, &suspects, *finding))
            PUSH(arena, self->declined, *finding);
        else
            batch->items[kept++] = *finding;
    }
    batch->count = kept;
}

/* Tries the batch beside the fixes that are already accepted. False after an I/O failure. */
static bool choose_among(Chooser *self, Findings batch) {
    Worker *worker = self->session->worker;
    Findings tried = {0};
    EACH (finding, self->accepted)
        PUSH(&worker->arena, tried, *finding);
    EACH (finding, batch)
        PUSH(&worker->arena, tried, *finding);
    size_t count = batch.count;
    bool may_try = count && self->trials++ < MOST_TRIALS, is_clean = false;
    if (may_try) {
        Repairs repairs = gather(worker, &tried);
        Trial trial;
        bool is_read = trial_begin(&trial, self->session, &repairs, (Strs){0});
        if (is_read)
            decline_blamed(self, &trial, &batch);
        is_clean = !trial.differences.count;
        trial_end(&trial);
        if (!is_read || batch.count < count)
            return is_read && choose_among(self, batch);
    }
    if (may_try && !is_clean && count > 1)
        return choose_among(self, (Findings){batch.items, count / 2, 0}) &&
               choose_among(self, (Findings){batch.items + count / 2, count - count / 2, 0});
    Findings *verdict = is_clean ? &self->accepted : &self->declined;
    EACH (finding, batch)
        PUSH(&worker->arena, *verdict, *finding);
    return true;
}

static bool is_wanted(const Session *session, const Finding *finding) {
    return finding->fix && (finding->severity != SEVERITY_IGNORE || finding->blocking) &&
           !str_is(span_text(&session->run.sources, finding->fix->span), finding->fix->text);
}

bool fixes_choose(Session *session, Findings findings, Fixes *fixes) {
    Worker *worker = session->worker;
    Findings wanted = {0};
    *fixes = (Fixes){0};
    EACH (finding, findings)
        if (is_wanted(session, *finding))
            PUSH(&worker->arena, wanted, *finding);
    Chooser self = {.session = session};
    gather(worker, &wanted);
    if (!choose_among(&self, wanted))
        return false;
    *fixes = (Fixes){gather(worker, &self.accepted), self.declined};
    return true;
}
