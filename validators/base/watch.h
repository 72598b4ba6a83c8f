/* Noticing that what a run read has changed on disk. It asks each file in turn, which works alike
   on every system and network drive, and for a save by rename. */
#ifndef BASE_WATCH_H
#define BASE_WATCH_H

#include "validators/base/os/disk.h"
#include "validators/base/run.h"

typedef struct Watch Watch;

/* For a run that had `watched` set. It compares with the files as the run met them, so a save made
   during the run counts. It outlives the run. */
Watch *watch_new(const Run *run);
/* Whether anything differs from the last time that this was asked, or at first from the run. */
bool watch_changed(Watch *watch);
/* Returns once something has changed, and has then been left alone for a moment. */
void watch_wait(Watch *watch);
/* Takes NULL. */
void watch_free(Watch *watch);

/* Records the present state of a path, if the run is watched. Call it before looking. */
void watch_note(Worker *worker, const char *path, Aspect aspect);
/* Takes what a worker of another run has met, but for the kinds of plain files: a folder's names
   already tell when those come and go. */
void watch_adopt_folders(Worker *worker, const Worker *other);
/* What the run has just found at a path. */
void watch_note_kind(Worker *worker, const char *path, FileKind kind);

#endif
