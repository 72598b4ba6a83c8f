/* Works out the edits that give a row, a field, a member or a declaration another name. */
#ifndef ASSIST_RENAME_H
#define ASSIST_RENAME_H

#include "compiler/assist/repair.h"
#include "compiler/session/symbols.h"

typedef VEC(Span) SpanList;

typedef struct Renaming {
    Repairs repairs;
    size_t places; /* where the name is written */
    Strs staying;  /* files that are named after the row, where no file can have the new name */
    SpanList unwritten; /* what must change too, but cannot be written: a workbook's cells */
    SpanList unproved;  /* the old name, where nothing shows that it means this */
    VEC(const Message *) faults; /* what it would break, when that is why it is refused */
} Renaming;

/* The edits have been read back, also under each shorter list of the overlays: the rows are as they
   were but for the name, and there is no new error. The session must be `watched`, for files that a
   check asks for by the name to follow it. Returns false with the worker's io_error set to the
   reason. */
bool rename_plan(Session *session, const Mentions *mentions, Symbol symbol, Str name,
                 Renaming *renaming);

/* Once the edits are saved, makes these places those of the files as they now
   are. None may lie within an edit. */
void rename_follow(Worker *worker, Repairs *repairs, Span *places, size_t count);

/* The rest serves rename_files.c, rename_keyed.c and rename_left.c. */

typedef struct Renamer {
    Session *session;
    Worker *worker;
    Renaming *result;
    Symbol symbol;
    Str old, new;
    Uses uses;   /* those to edit, in order */
    Uses others; /* of other things that have the old name */
    Map faulted; /* the result's faults, by wording and place */
} Renamer;

/* For a name that the file's path gives. False if the path cannot take the new one. */
bool rename_path(Renamer *self, const Source *source);
/* Moves the files that are named after the row. */
void rename_row_files(Renamer *self);
/* Moves the files that a check asked for by the old name, and after the edits no longer does.
   Returns false after an I/O failure. */
bool rename_sought_files(Renamer *self);
/* Adds to `others` the old name in `keyed` objects, as a copy of the key that its row spells out.
 */
void rename_find_keyed(Renamer *self);
void rename_find_unproved(Renamer *self);

#endif
