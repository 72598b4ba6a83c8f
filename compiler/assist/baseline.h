/* A file of known findings, which lets a project take up rulec before its data is clean. */
#ifndef ASSIST_BASELINE_H
#define ASSIST_BASELINE_H

#include "validators/base/run.h"
#include "validators/report/identity.h"

typedef struct BaselineEntry {
    Identity identity;
    Str key;
    size_t count, used;
    Span span;
    bool foreign; /* about a table that this run did not read: never stale, and kept by an update */
} BaselineEntry;

/* A zeroed baseline is empty. */
typedef struct Baseline {
    VEC(BaselineEntry *) entries;
    Map by_key;
} Baseline;

/* Returns false after reporting an I/O error, which a file that is no baseline is too. */
bool baseline_read(Worker *worker, const char *path, Baseline *baseline);
bool baseline_write(Worker *worker, const char *path, Baseline *baseline);

/* Uses up one of an entry's count, if there is one left for this finding. */
bool baseline_take(Worker *worker, Baseline *baseline, const Finding *finding);
/* Reports each entry that was not used up. */
void baseline_report_stale(Worker *worker, const Baseline *baseline);

/* Drops every entry but the foreign ones. */
void baseline_clear(Baseline *baseline);
void baseline_add(Worker *worker, Baseline *baseline, const Finding *finding);

#endif
