#include "compiler/cli/project.h"

#include "compiler/cli/progress.h"

const Flag project_flags[] = {
    {.name = "overlay", .value = "DIR", .meaning = WORDS(flag_overlay)},
    {.name = "jobs", .value = "N", .meaning = WORDS(flag_jobs), .letter = 'j'},
    {0},
};

/* A command need not know that a session can stop: it goes straight back to main. */
static void end_opening(Session *session, ProgressLine *progress) {
    progress_end(progress);
    if (session->stop.kind != STOP_NONE)
        unwind(&session->stop);
}

bool project_open(Worker *worker, Strs paths, Depth depth, Games *games) {
    Session *session = session_of(worker);
    ProgressLine *progress = progress_begin(worker->run);
    bool opened = session_open(session, paths, depth);
    end_opening(session, progress);
    *games = session->games;
    return opened;
}

Program *project_open_one(Worker *worker, const char *path, Depth depth) {
    Session *session = session_of(worker);
    ProgressLine *progress = progress_begin(worker->run);
    Program *game = session_open_one(session, path, depth);
    end_opening(session, progress);
    return game;
}
