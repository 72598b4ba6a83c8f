/* Files or unsaved text in; findings and checked games out. A session never prints or exits, shares
   nothing with another, and frees all that it took.

       Session *session = session_new(&(SessionOptions){.files = &unsaved});
       if (session && session_open(session, paths, DEPTH_BUILD))
           use(session->games, session->worker->findings);
       session_free(session);

   It is one look at the files: after an edit, make another. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "validators/base/file_set.h"
#include "validators/validate.h"

typedef VEC(Program *) Games;

typedef enum Depth {
    DEPTH_RULES,  /* the rules files alone; no table is read */
    DEPTH_TABLES, /* and the tables, checked, with `on` and `waive` applied */
    DEPTH_BUILD,  /* and all else that would stop `build` */
} Depth;

/* Zeroed, they read the disk. What they point at must outlast the session. */
typedef struct SessionOptions {
    const FileSet *files; /* read in place of the disk's */
    Strs overlays;        /* folders, each read after the base */
    size_t jobs;          /* 0 for a thread on each processor */
    bool watched;         /* for watch_new(&session->run) */
    const char *language; /* such as "fr"; NULL leaves the choice to the rules */
    /* Called for each game once its rules are typed, before any table is read. */
    void (*prepare)(Worker *worker, Program *game, void *context);
    void *context;
} SessionOptions;

typedef struct Session {
    Run run;
    Worker *worker; /* has the findings, unsorted, and any I/O failure */
    SessionOptions options;
    Strs paths; /* these three are of the last session_open */
    Depth depth;
    Games games;
    bool has_lower_games;   /* see session_open_lower */
    bool language_is_given; /* by the options */
    /* Set when memory ran out or a library is missing. The worker's io_error then says so, and
       nothing else may be read. */
    Stop stop;
    Message stop_message;
    void *block;
} Session;

/* NULL when there is no memory. */
Session *session_new(const SessionOptions *options);
/* Takes NULL. */
void session_free(Session *session);
/* The one that a session's worker belongs to. */
Session *session_of(const Worker *worker);

/* Finds the games that the paths name, as find_games does, and takes them to that depth. Returns
   false, with the worker's io_error set, after an I/O failure, when a path names no game, or when
   the session has stopped. */
bool session_open(Session *session, Strs paths, Depth depth);
/* The same for exactly one game; several are a failure, and give NULL. With a NULL path, gives a
   game without declarations. */
Program *session_open_one(Session *session, const char *path, Depth depth);

/* Adds the first game again for each shorter list of the overlays, down to none, so that what an
   overlay replaces or deletes is in some game. Fails as session_open does. */
bool session_open_lower(Session *session);

/* Runs a client's own work on the games, so that running out of memory there also stops only the
   session. Returns false when the session has stopped. */
bool session_try(Session *session, void (*work)(Session *session, void *context), void *context);

#endif
