#include "compiler/cli/triage.h"

#include <stdio.h>
#include <unistd.h>

#include "compiler/assist/baseline.h"
#include "compiler/cli/rule_docs.h"
#include "validators/base/files.h"
#include "validators/base/unicode.h"

typedef struct Triage {
    Worker *worker;
    const Args *args;
    const Games *games;
    bool rules_broken;
    Map severities; /* from a rule's name to what --severity gives it */
} Triage;

static const char *severity_word(size_t index) {
    static const char *const words[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_IGNORE] = "ignore"};
    return index < COUNT_OF(words) ? words[index] : NULL;
}

static bool read_severity(Triage *self, Str setting) {
    Worker *worker = self->worker;
    ptrdiff_t sign = str_find(setting, STR("="));
    Severity severity = SEVERITY_ERROR;
    while (sign > 0 && severity_word(severity) &&
           strcmp(setting.ptr + sign + 1, severity_word(severity)) != 0)
        severity++;
    if (sign <= 0 || !severity_word(severity)) {
        fail_usage(self->args->command,
                   "--severity takes RULE=error, RULE=warning or RULE=ignore, not \"%s\"",
                   setting.ptr);
        return false;
    }
    Str rule = str_slice(setting, 0, (size_t)sign);
    /* Broken rules may have lost the check that is meant. */
    if (!self->rules_broken && !rule_exists(self->games, rule)) {
        fail_unknown_rule(worker, self->games, rule);
        return false;
    }
    *map_slot(&worker->arena, &self->severities, rule) =
        arena_copy(&worker->arena, &severity, sizeof severity);
    return true;
}

/* Hiding one of these would let a run pass that has checked nothing. */
static bool stops_checking(const Triage *self, const Finding *finding) {
    if (!finding->blocking || finding->row)
        return false;
    Rule rule = rule_named(str_of(finding->rule));
    return self->rules_broken || rule == RULE_SYNTAX_ERROR || rule == RULE_BAD_ENCODING ||
           rule == RULE_MISSING_FILE || rule == RULE_LIMIT_EXCEEDED;
}

static void apply_severities(const Triage *self, size_t first) {
    Findings findings = self->worker->findings;
    for (size_t i = first; i < findings.count; i++) {
        Finding *finding = findings.items[i];
        const Severity *severity = map_get(&self->severities, str_of(finding->rule));
        if (stops_checking(self, finding))
            finding->severity = SEVERITY_ERROR;
        else if (severity && !finding->waived)
            finding->severity = *severity;
    }
}

/* Then every table that the baseline can be about is in this run. */
static bool baseline_is_within_paths(const Triage *self, const char *path) {
    Arena *arena = &self->worker->arena;
    const char *file = path_real(arena, path);
    Strs paths = self->args->operands;
    for (size_t i = 0; file && i < MAX(paths.count, 1); i++) {
        const char *folder = path_real(arena, paths.count ? paths.items[i].ptr : ".");
        if (folder && str_starts_with(str_of(file), str_of(format(arena, "%s/", folder))))
            return true;
    }
    return false;
}

static void mark_foreign(const Triage *self, Baseline *baseline, const char *path) {
    if (baseline_is_within_paths(self, path))
        return;
    EACH (entry, baseline->entries) {
        Str table = str_of((*entry)->identity.parts[IDENTITY_TABLE]);
        (*entry)->foreign = table.len > 0;
        EACH (game, *self->games)
            (*entry)->foreign &= !program_table(*game, table);
    }
}

static bool update_baseline(const Triage *self, Baseline *baseline, const char *path) {
    baseline_clear(baseline);
    EACH (finding, self->worker->findings)
        if ((*finding)->severity != SEVERITY_IGNORE)
            baseline_add(self->worker, baseline, *finding);
    return baseline_write(self->worker, path, baseline);
}

/* A finding that is hidden anyway still keeps its entry from going stale, if one is left. */
static size_t hide_known(const Triage *self, Baseline *baseline) {
    Worker *worker = self->worker;
    Findings ignored = {0};
    size_t hidden = 0;
    EACH (item, worker->findings) {
        Finding *finding = *item;
        if (finding->severity == SEVERITY_IGNORE) {
            PUSH(&worker->arena, ignored, finding);
        } else if (!stops_checking(self, finding) && baseline_take(worker, baseline, finding)) {
            finding->severity = SEVERITY_IGNORE;
            hidden++;
        }
    }
    EACH (finding, ignored)
        baseline_take(worker, baseline, *finding);
    return hidden;
}

static bool apply_baseline(const Triage *self, const char *path, size_t *baselined) {
    Worker *worker = self->worker;
    bool update = args_has(self->args, "update-baseline"), exists = access(path, F_OK) == 0;
    if (!exists && !update) {
        report_io_error(worker, "read the baseline", path,
                        "there is none; `rulec check` writes one with --update-baseline");
        return false;
    }
    Baseline baseline = {0};
    if (exists && !baseline_read(worker, path, &baseline))
        return false;
    mark_foreign(self, &baseline, path);

    /* In a file that could not be read, a missing finding is not a mended one. */
    bool complete = true;
    EACH (finding, worker->findings)
        complete &= !stops_checking(self, *finding);
    if (update && !complete)
        fputs("rulec: the baseline is left as it was, since some files could not be checked\n",
              stderr);
    else if (update && !update_baseline(self, &baseline, path))
        return false;

    *baselined = hide_known(self, &baseline);
    size_t known = worker->findings.count;
    if (complete)
        baseline_report_stale(worker, &baseline);
    if (worker->findings.count > known) {
        EACH (game, *self->games)
            EACH (policy, (*game)->policies)
                if (policy->sets_severity && rule_named(policy->rule) == RULE_STALE_BASELINE)
                    for (size_t i = known; i < worker->findings.count; i++)
                        worker->findings.items[i]->severity = policy->severity;
        apply_severities(self, known);
        findings_sort(&worker->findings, &worker->run->sources);
    }
    return true;
}

bool triage(Worker *worker, const Args *args, const Games *games, size_t *baselined) {
    Triage self = {.worker = worker, .args = args, .games = games};
    EACH (game, *games)
        self.rules_broken |= (*game)->broken;
    Strs settings = args_values(&worker->arena, args, "severity");
    EACH (setting, settings)
        if (!read_severity(&self, *setting))
            return false;

    findings_sort(&worker->findings, &worker->run->sources);
    apply_severities(&self, 0);
    const char *baseline = args_value(args, "baseline", NULL);
    *baselined = 0;
    if (baseline && !apply_baseline(&self, baseline, baselined))
        return false;
    if (args_has(args, "warnings-as-errors"))
        EACH (finding, worker->findings)
            if ((*finding)->severity == SEVERITY_WARNING)
                (*finding)->severity = SEVERITY_ERROR;
    return true;
}
