/* Brings a session's findings up to date after an edit within one row, by checking that row alone.
   Most typing is of that kind. */
#ifndef SESSION_RETOUCH_H
#define SESSION_RETOUCH_H

#include "compiler/session/session.h"

/* What is remembered between the edits of one file. A zeroed one has seen none. */
typedef struct Retouching {
    const Source *original, *current;
    Table *table;
    const struct ReadRequest *request;
    const struct SharedFields *shared;
    VEC(struct RowPlace) rows;
    size_t spent; /* on the earlier texts, which stay until the session is freed */
} Retouching;

/* `source` is the file as the session first read it, in a session of one game. After true, the
   findings are those of a new session; the other places that it knows in this file are still those
   of the earlier text. False when the edit may reach further: the session is then fit only to be
   freed. */
bool session_retouch(Session *session, Retouching *state, const Source *source, Str text);

#endif
