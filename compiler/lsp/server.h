/* A language server without input or output of its own: bytes go in, and bytes come out. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "compiler/session/session.h"

typedef struct Server Server;

/* Its sessions take their overlays, jobs and language from the options, which must outlast it. */
Server *server_new(const SessionOptions *options);
void server_free(Server *server);

/* Takes any part of the editor's stream, and answers each request that is now whole. */
void server_receive(Server *server, Str bytes);
/* Sends the findings for the edits received so far. Call it when no more input is waiting. */
void server_catch_up(Server *server);
/* Looks for changes on disk. Returns how many milliseconds of silence should pass before the next
   call. */
unsigned server_idle(Server *server);

/* What is to be sent. The caller empties it. */
Buf *server_output(Server *server);

typedef enum Phase {
    PHASE_NEW,
    PHASE_RUNNING,
    PHASE_SHUT_DOWN,
    PHASE_EXITED,
    PHASE_ABANDONED, /* told to exit without being shut down */
} Phase;

Phase server_phase(const Server *server);

#endif
