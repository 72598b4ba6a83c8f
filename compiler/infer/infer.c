#include "compiler/infer/infer.h"

#include "compiler/emit/emit.h"
#include "compiler/infer/shape.h"
#include "validators/base/files.h"
#include "validators/validate.h"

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
    EACH (table, survey->tables) {
        Member *member = span.source == program->files.items[0]->source->id
                             ? member_at((*table)->record, span.start)
                             : NULL;
        if (member && member != (*table)->key)
            return member->omit = true;
    }
    return false;
}

static bool drop_key(const Survey *survey, const Program *program, Span span) {
    for (size_t i = 0; i < program->tables.count; i++) {
        Draft *draft = survey->tables.items[i];
        EACH (file, program->tables.items[i]->files)
            if ((*file)->id == span.source && !draft->keyed)
                return draft->key_clashes = true;
    }
    return false;
}

static bool avoid_clash(const Survey *survey, const Program *program, const Finding *finding) {
    return omit_field(survey, program, finding->span) ||
           (finding->notes.count && omit_field(survey, program, finding->notes.items->span)) ||
           drop_key(survey, program, finding->span);
}

/* Only the back end knows which C names clash, so the draft is put to it. Returns whether the
   survey has changed for that. */
static bool try_draft(Worker *outer, const Survey *survey, const char *path, size_t *errors) {
    Run run;
    Worker *worker = run_begin(&run, outer->run->jobs);
    Program *program = program_load(worker, path);
    validate(worker, program);
    compile_check(worker, program);
    findings_sort(&worker->findings, &run.sources);
    bool changed = false;
    *errors = 0;
    EACH (finding, worker->findings) {
        *errors += (*finding)->severity == SEVERITY_ERROR;
        if (strcmp((*finding)->rule, rule_name(RULE_NAME_COLLISION)) == 0)
            changed |= avoid_clash(survey, program, *finding);
    }
    run_end(&run);
    return changed;
}

Inferred infer_rules(Worker *worker, const char *folder, const char *path) {
    enum { MOST_DRAFTS = 6 };
    Survey survey = survey_folder(worker, folder);
    Inferred result = {.tables = survey.tables.count};
    EACH (table, survey.tables)
        result.rows += (*table)->rows.count;
    for (int draft = 0; draft < MOST_DRAFTS && result.tables && !worker->io_error; draft++) {
        survey_link(worker, &survey);
        const char *failure = file_write(path, survey_rules(worker, &survey));
        if (failure)
            report_io_error(worker, "write", path, failure);
        else if (!try_draft(worker, &survey, path, &result.errors))
            break;
    }
    return result;
}
