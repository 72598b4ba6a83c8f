/* A file of known findings, which lets a project take up rulec before its data is clean. */
#ifndef ASSIST_BASELINE_H
#define ASSIST_BASELINE_H

#include "validators/base/run.h"
#include "validators/report/identity.h"

typedef struct BaselineEntry {
    const char *game; /* its root rules file, from the baseline's folder; "" stands for any game */
    Identity identity;
    Str key;
    size_t count, used;
    Span span;
    bool foreign; /* may be about a game outside this run: never stale, and kept by an update */
} BaselineEntry;

/* A zeroed baseline is empty. */
typedef struct Baseline {
    VEC(BaselineEntry *) entries;
    Map by_key;
} Baseline;

/* Returns false after reporting an I/O error, which a file that is no baseline is too. */
bool baseline_read(Worker *worker, const char *path, Baseline *baseline);
bool baseline_write(Worker *worker, const char *path, Baseline *baseline);

/* Uses up one of an entry's count, if there is one left for this finding of that game. */
bool baseline_take(Worker *worker, Baseline *baseline, const char *game, const Finding *finding);
/* Reports each entry that was not used up. */
void baseline_report_stale(Worker *worker, const Baseline *baseline);

/* Lets an entry stand for any game. */
void baseline_unname(Arena *arena, Baseline *baseline, BaselineEntry *entry);

/* Drops every entry, but for what is left of the foreign ones. */
void baseline_clear(Baseline *baseline);
void baseline_add(Worker *worker, Baseline *baseline, const char *game, const Finding *finding);

#endif
