#include "compiler/assist/fix.h"

#include <stdlib.h>

#include "compiler/assist/trial.h"

/* Each trial drops the fixes that are most to blame, so it takes an odd file to need many. */
enum { MOST_TRIALS = 8 };

typedef enum Blame { BLAME_NONE, BLAME_GAME, BLAME_FILE, BLAME_ROW, BLAME_VALUE } Blame;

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

typedef struct Damage {
    Region values, rows;
} Damage;

static Damage damage_of(Arena *arena, const Trial *trial) {
    Damage damage = {0};
    EACH (difference, trial->differences) {
        PUSH(arena, damage.values, difference->value);
        PUSH(arena, damage.rows, difference->row);
    }
    region_settle(&damage.values);
    region_settle(&damage.rows);
    return damage;
}

static Blame blame_of(Trial *trial, const Damage *damage, const Finding *finding) {
    Span span = finding->fix->span;
    /* Of two syntax errors side by side, the second may move into the place of the first. */
    bool in_vain =
        rule_named(str_of(finding->rule)) != RULE_SYNTAX_ERROR && trial_keeps(trial, finding);
    if (in_vain || region_meets(&damage->values, span))
        return BLAME_VALUE;
    if (region_meets(&damage->rows, span))
        return BLAME_ROW;
    if (region_meets(&damage->rows, (Span){span.source, 0, UINT32_MAX}))
        return BLAME_FILE;
    return damage->rows.count ? BLAME_GAME : BLAME_NONE;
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

/* Moves those most to blame to `declined`. Returns false if there is nothing to blame. */
static bool decline_worst(Trial *trial, Findings *wanted, Findings *declined) {
    Worker *worker = trial->before->worker;
    Damage damage = damage_of(&worker->arena, trial);
    Blame *blames = NEW_ARRAY(&worker->arena, Blame, wanted->count), worst = BLAME_NONE;
    for (size_t i = 0; i < wanted->count; i++) {
        if (is_made(worker, trial->repairs, wanted->items[i]->fix))
            blames[i] = blame_of(trial, &damage, wanted->items[i]);
        worst = MAX(worst, blames[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        if (worst != BLAME_NONE && blames[i] == worst)
            PUSH(&worker->arena, *declined, wanted->items[i]);
        else
            wanted->items[kept++] = wanted->items[i];
    }
    wanted->count = kept;
    return worst != BLAME_NONE;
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
    for (size_t trials = 0; trials < MOST_TRIALS; trials++) {
        fixes->repairs = gather(worker, &wanted);
        if (!fixes->repairs.files.count)
            return true;
        Trial trial;
        bool read = trial_begin(&trial, session, &fixes->repairs);
        bool again = read && decline_worst(&trial, &wanted, &fixes->declined);
        trial_end(&trial);
        if (!again)
            return read;
    }
    fixes->repairs = (Repairs){0};
    EACH (finding, wanted)
        PUSH(&worker->arena, fixes->declined, *finding);
    return true;
}
