#include "compiler/cli/fixing.h"

#include <stdio.h>

#include "compiler/assist/diff.h"
#include "compiler/assist/fix.h"
#include "compiler/cli/triage.h"
#include "validators/base/messages/assist.h"
#include "validators/base/os/process.h"
#include "validators/report/place.h"

/* A repair can uncover another, but never for long. */
enum { MOST_ROUNDS = 10, MOST_DECLINED_SHOWN = 10 };

void print_patch(const Repairs *repairs) {
    Buf patch = {0};
    EACH (repair, repairs->files)
        buf_add_diff(&patch, *repair, os_is_terminal(OS_OUTPUT));
    fwrite(buf_str(&patch).ptr, 1, patch.len, stdout);
    fflush(stdout);
    buf_free(&patch);
}

const char *place_in_words(Worker *worker, Span span) {
    Report report = {.sources = &worker->run->sources,
                     .arena = &worker->arena,
                     .language = worker->run->language};
    Place place = place_of(&report, span);
    Buf words = {0};
    buf_add_place(&words, &place);
    return buf_finish(&words, &worker->arena).ptr;
}

static void tell(Worker *worker, Message message) {
    fprintf(stderr, "%s\n", in_words(worker, message));
}

static void tell_declined(Worker *worker, Findings declined) {
    findings_sort(&declined, &worker->run->sources);
    for (size_t i = 0; i < MIN(declined.count, (size_t)MOST_DECLINED_SHOWN); i++)
        tell(worker, SAY(repair_declined, place_in_words(worker, declined.items[i]->span)));
    if (declined.count > MOST_DECLINED_SHOWN)
        tell(worker, SAY(repairs_declined_too, GROUPED(declined.count - MOST_DECLINED_SHOWN)));
}

static bool find_fixes(Worker *worker, const Args *args, Fixes *fixes) {
    Games games = {0};
    size_t baselined;
    return project_open(worker, args->operands, DEPTH_BUILD, &games) &&
           triage(worker, args, &games, &baselined) &&
           fixes_choose(session_of(worker), worker->findings, fixes);
}

Status show_diff(Worker *worker, const Args *args) {
    Fixes fixes;
    if (!find_fixes(worker, args, &fixes))
        return STATUS_TROUBLE;
    print_patch(&fixes.repairs);
    tell_declined(worker, fixes.declined);
    size_t findings = 0;
    bool has_error = false;
    EACH (each, worker->findings) {
        const Finding *finding = *each;
        findings += finding->severity != SEVERITY_IGNORE || (finding->blocking && finding->fix);
        has_error |= finding->severity == SEVERITY_ERROR;
    }
    tell(worker, SAY(repairs_foreseen, repairs_count(&fixes.repairs), GROUPED(findings)));
    return has_error ? STATUS_FAULTS : STATUS_OK;
}

typedef struct Repaired {
    size_t fixes;
    Map files;
} Repaired;

/* In a session of its own, since what it read is out of date afterwards. */
static bool fix_once(Worker *caller, const Args *args, Repaired *repaired) {
    Session *session = session_new(&session_of(caller)->options);
    if (!session)
        out_of_memory();
    Worker *worker = session->worker;
    Fixes fixes = {0};
    bool ok = find_fixes(worker, args, &fixes) && repairs_save(worker, &fixes.repairs);
    caller->run->language = worker->run->language;
    if (ok) {
        repaired->fixes += repairs_count(&fixes.repairs);
        EACH (repair, fixes.repairs.files) {
            char *path = str_copy(&caller->arena, str_of((*repair)->source->path));
            *map_slot(&caller->arena, &repaired->files, str_of(path)) = path;
        }
        if (!fixes.repairs.files.count)
            tell_declined(worker, fixes.declined);
    }
    if (worker->io_error)
        report_trouble(caller, *worker->io_error);
    session_free(session);
    return ok;
}

bool fix_all(Worker *worker, const Args *args) {
    Repaired repaired = {0};
    bool ok = true;
    for (size_t round = 0, before = SIZE_MAX; ok && repaired.fixes != before && round < MOST_ROUNDS;
         round++) {
        before = repaired.fixes;
        ok = fix_once(worker, args, &repaired);
    }
    if (repaired.fixes)
        tell(worker,
             SAY(repairs_made, KEEP(&worker->arena, repairs_counted, GROUPED(repaired.fixes)),
                 KEEP(&worker->arena, repaired_files_counted, GROUPED(repaired.files.count))));
    return ok;
}
