#include "compiler/infer/infer.h"

#include "compiler/infer/shape.h"
#include "compiler/session/session.h"
#include "validators/base/files.h"
#include "validators/base/messages/base.h"

/* The innermost field declared at this offset of the rules. */
static Member *member_at(const Shape *shape, size_t offset) {
    EACH (member, shape->members) {
        if (offset < (*member)->start || offset >= (*member)->end)
            continue;
        Member *inner = member_at((*member)->shape, offset);
        return inner ? inner : *member;
    }
    EACH (part, shape->parts) {
        Member *inner = member_at(*part, offset);
        if (inner)
            return inner;
    }
    return NULL;
}

static bool omit_field(const Survey *survey, const Program *program, Span span) {
    if (span.source != program->files.items[0]->source->id)
        return false;
    EACH (table, survey->tables) {
        Member *member = member_at((*table)->record, span.start);
        EACH (part, (*table)->key)
            member = *part == member ? NULL : member;
        if (member)
            return member->omit = true;
    }
    return false;
}

static bool unname_rows(const Survey *survey, const Finding *finding) {
    EACH (table, survey->tables)
        if (finding->table && str_is((*table)->name, finding->table) && (*table)->key.count == 1)
            return (*table)->unnamed = true;
    return false;
}

/* A row's name gives way before a field does. */
static bool avoid_clash(const Survey *survey, const Program *program, const Finding *finding) {
    return (finding->span.source != program->files.items[0]->source->id &&
            unname_rows(survey, finding)) ||
           omit_field(survey, program, finding->span) ||
           (finding->notes.count && omit_field(survey, program, finding->notes.items->span));
}

/* Only the back end knows which C names clash, so the draft is put to it. Returns whether the
   survey has changed for that. */
static bool try_draft(Worker *outer, const Survey *survey, const char *path, size_t *errors) {
    Session *session = session_new(&(SessionOptions){.jobs = outer->run->jobs});
    const Program *program = session ? session_open_one(session, path, DEPTH_BUILD) : NULL;
    bool changed = false;
    *errors = 0;
    if (program) {
        findings_sort(&session->worker->findings, &session->run.sources);
        EACH (finding, session->worker->findings) {
            *errors += (*finding)->severity == SEVERITY_ERROR;
            if (strcmp((*finding)->rule, rule_name(RULE_NAME_COLLISION)) == 0)
                changed |= avoid_clash(survey, program, *finding);
        }
    } else {
        report_trouble(outer, session ? *session->worker->io_error : SAY(memory_ran_out));
    }
    session_free(session);
    return changed;
}

Inferred infer_rules(Worker *worker, const char *folder, const char *path) {
    enum { MOST_DRAFTS = 6 };
    Survey survey = survey_folder(worker, folder);
    survey_link(worker, &survey);
    Inferred result = {.tables = survey.tables.count};
    EACH (table, survey.tables)
        result.rows += (*table)->row_count;
    for (int draft = 0; draft < MOST_DRAFTS && result.tables && !worker->io_error; draft++) {
        int error = file_save(path, survey_rules(worker, &survey));
        if (error)
            report_trouble(worker, SAY(cannot_write, path, error_words(&worker->arena, error)));
        else if (!try_draft(worker, &survey, path, &result.errors))
            break;
    }
    return result;
}
