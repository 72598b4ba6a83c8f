/* Reads edited files back before they are saved, and says where the rows have changed unasked. */
#ifndef ASSIST_TRIAL_H
#define ASSIST_TRIAL_H

#include "compiler/assist/repair.h"
#include "compiler/session/session.h"

/* Both places are in the text before the edits. A value with source 0 is the whole game. */
typedef struct Difference {
    Span value;
    Span suspect;     /* an edit here has caused it; nowhere if that cannot be told */
    bool is_lost_ref; /* a reference that no longer finds its row, and is otherwise intact */
} Difference;

typedef struct Trial {
    Session *before, *after;
    Repairs *repairs;
    VEC(Difference) differences; /* in the arena of `before` */
    FileSet files;
    struct Shift *shifts; /* by the id of a source of `before` */
    Map findings_before, findings_after;
} Trial;

/* Opens the session's games again with the edits made, and an empty file at each `added` path, in
   memory. Returns false, with the session's io_error set, if that fails. Call trial_end either way.
 */
bool trial_begin(Trial *trial, Session *before, Repairs *repairs, Strs added);
void trial_end(Trial *trial);

/* Whether the edited files have a finding of this one's rule, in its place. */
bool trial_keeps(Trial *trial, const Finding *before);
/* Whether the unedited ones had. */
bool trial_had(Trial *trial, const Finding *after);
/* The table of the edited game that stands for this one; NULL if the rules lost it. */
const Table *trial_table(const Trial *trial, const Table *before);

/* The rest serves trial_rows.c. */

/* A place in a file, by its path, which both sessions know. */
typedef struct Spot {
    const char *path, *sheet;
    uint32_t start, end;
} Spot;

Spot spot_of(const Session *session, Span span);
/* Where a span of `before` is once the edits are made. */
Spot trial_spot(Trial *trial, Span span);
/* Whether an edit lies in the span or at its edge, or its file moves and it is empty. */
bool trial_touches(Trial *trial, Span span);
void trial_compare_rows(Trial *trial);

#endif
