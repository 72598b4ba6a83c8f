/* What the parts of the language server share. */
#ifndef LSP_STATE_H
#define LSP_STATE_H

#include "compiler/lsp/server.h"
#include "compiler/lsp/wire.h"
#include "compiler/session/retouch.h"
#include "compiler/session/symbols.h"
#include "validators/base/messages/editor.h"
#include "validators/base/watch.h"
#include "validators/report/json_out.h"

/* What the editor counts the characters of a line in. */
typedef enum Units { UNITS_UTF16, UNITS_UTF8, UNITS_UTF32 } Units;

/* A file that is open in the editor, whose text stands in for the disk's. */
typedef struct Document {
    struct Document *next;
    Arena arena;
    const char *uri, *path, *real_path;
    Buf text;
    int64_t version;
    bool edited; /* since its findings were last sent */
} Document;

/* A finding as the editor gets it. */
typedef struct Diagnostic {
    const char *uri, *json;
} Diagnostic;

typedef struct Diagnostics {
    Arena arena;
    VEC(Diagnostic) all;
} Diagnostics;

typedef struct Game {
    struct Game *next;
    char *root;
    Session *session; /* NULL before the first check, and when memory ran out */
    Mentions mentions;
    Retouching retouching;
    Watch *watch;
    Diagnostics diagnostics;
    bool stale;       /* something has changed since its diagnostics were made */
    bool needs_whole; /* and more than the text of open files, so the disk must be noted anew */
    bool outdated;    /* the session was only retouched, so its symbols have old places */
} Game;

/* The last column that was counted. */
typedef struct Column {
    const Source *source;
    uint32_t line_start, offset;
    size_t column;
} Column;

struct Server {
    SessionOptions options;
    Phase phase;
    Inflow inflow;
    Buf output;
    Arena arena;   /* lasts as long as the server */
    Arena scratch; /* emptied after each message */

    Units units;
    Column last_column;
    bool takes_markdown, takes_outline_tree, takes_versioned_edits, moves_files;
    Strs folders;

    Document *documents;
    FileSet files; /* their texts */
    Game *games;
    bool must_search, may_search; /* for games: before the next answer, and once the editor rests */
    Watch *search_watch;
    uint64_t next_search_poll;
    struct Published *published;
};

typedef enum RequestError {
    ERROR_NONE = 0,
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_NO_METHOD = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_INTERNAL = -32603,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_FAILED = -32803,
} RequestError;

typedef struct Request {
    Server *server;
    const cJSON *params;
    /* For a method about a document: a checked game that reads it, and the place asked about. */
    Game *game;
    Session *session;
    const Source *source;
    Span span;
    RequestError error;
    const char *error_text;
} Request;

/* Returns the result, or NULL for null. */
typedef cJSON *Handler(Request *request);

/* server.c */
void server_notify(Server *server, const char *method, cJSON *params);
/* In the language of the request's game, and in the server's scratch. */
const char *request_words(const Request *request, Message message);
cJSON *request_fail(Request *request, RequestError error, Message message);

/* lifecycle.c */
Handler on_initialize, on_shutdown, on_exit_asked, on_folders_changed;

/* documents.c */
Handler on_open, on_change, on_close, on_files_changed;
void documents_free(Server *server);
Document *document_of(Server *server, const Source *source);
/* Where a file is, with its links followed as far as it exists. */
const char *real_path_of(Arena *arena, const char *path);
bool is_same_file(Arena *arena, const char *other, const char *path, const char *real_path);

/* games.c */
/* The game's source for a file; NULL if it does not read it. */
const Source *game_source(Server *server, const Game *game, const char *path,
                          const char *real_path);
/* For a document that has been edited, and for one that is being opened or closed. */
void games_mark(Server *server, const Document *document);
void games_meet(Server *server, const Document *document);
/* Brings the diagnostics up to date; with `wholly`, the sessions too. */
void games_refresh(Server *server, bool wholly);
unsigned games_poll(Server *server);
void games_free(Server *server);

/* diagnostics.c */
cJSON *diagnostic_of(Server *server, Session *session, const Finding *finding);
void diagnostics_set(Server *server, Diagnostics *diagnostics, Session *session, const char *root);
void diagnostics_publish(Server *server);
void published_free(Server *server);

/* positions.c */
/* A position past the end of a line, or of the text, stands for that end. */
size_t offset_of(Str text, Units units, const cJSON *position);
cJSON *range_of(Server *server, Session *session, Span span);
const char *uri_of(Server *server, const Source *source);
cJSON *location_of(Server *server, Session *session, Span span);

/* Each is in the file named for its feature. */
Handler on_hover, on_completion, on_definition, on_references, on_outline, on_search,
    on_code_action, on_prepare_rename, on_rename;

#endif
