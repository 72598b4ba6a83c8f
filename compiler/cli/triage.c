#include "compiler/cli/triage.h"

#include "compiler/assist/baseline_games.h"
#include "compiler/cli/rule_docs.h"
#include "validators/base/files.h"
#include "validators/base/messages/assist.h"

typedef struct Triage {
    Worker *worker;
    const Args *args;
    const Games *games;
    bool rules_broken;
    Map severities; /* from a rule's name to what --severity gives it */
} Triage;

static bool severity_named(const char *word, Severity *severity) {
    static const struct {
        const char *word;
        Severity severity;
    } levels[] = {
        {"error", SEVERITY_ERROR}, {"warning", SEVERITY_WARNING}, {"ignore", SEVERITY_IGNORE}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        *severity = levels[i].severity;
        if (strcmp(word, levels[i].word) == 0)
            return true;
    }
    return false;
}

static bool read_severity(Triage *self, Str setting) {
    Worker *worker = self->worker;
    ptrdiff_t sign = str_find(setting, STR("="));
    Severity severity;
    if (sign <= 0 || !severity_named(setting.ptr + sign + 1, &severity)) {
        complain_of_usage(worker, self->args->command, SAY(severity_malformed, setting));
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

static bool update_baseline(const BaselineGames *games, Baseline *baseline, const char *path) {
    Worker *worker = games->session->worker;
    EACH (finding, worker->findings)
        baseline_take(worker, baseline, baseline_game_of(games, *finding), *finding);
    baseline_spare_shared(games, baseline);
    baseline_clear(baseline);
    bool is_private = baseline_is_private(games, baseline);
    EACH (finding, worker->findings)
        if ((*finding)->severity != SEVERITY_IGNORE)
            baseline_add(worker, baseline, is_private ? "" : baseline_game_of(games, *finding),
                         *finding);
    return baseline_write(worker, path, baseline);
}

/* A finding that is hidden anyway still keeps its entry from going stale, if one is left. */
static size_t hide_known(const Triage *self, const BaselineGames *games, Baseline *baseline) {
    Worker *worker = self->worker;
    Findings ignored = {0};
    size_t hidden = 0;
    EACH (item, worker->findings) {
        Finding *finding = *item;
        if (finding->severity == SEVERITY_IGNORE) {
            PUSH(&worker->arena, ignored, finding);
        } else if (!stops_checking(self, finding) &&
                   baseline_take(worker, baseline, baseline_game_of(games, finding), finding)) {
            finding->severity = SEVERITY_IGNORE;
            hidden++;
        }
    }
    EACH (finding, ignored)
        baseline_take(worker, baseline, baseline_game_of(games, *finding), *finding);
    baseline_spare_shared(games, baseline);
    return hidden;
}

static bool apply_baseline(const Triage *self, const char *path, size_t *baselined) {
    Worker *worker = self->worker;
    FileInfo info;
    bool update = args_has(self->args, "update-baseline"), exists = !os_info(path, &info);
    if (!exists && !update) {
        report_trouble(worker, SAY(cannot_read_baseline, path, WORDS(baseline_absent)));
        return false;
    }
    Baseline baseline = {0};
    if (exists && !baseline_read(worker, path, &baseline))
        return false;
    BaselineGames games = baseline_games(session_of(worker), &baseline, path);

    /* In a file that could not be read, a missing finding is not a mended one. */
    bool complete = true;
    EACH (finding, worker->findings)
        complete &= !stops_checking(self, *finding);
    if (update && !complete)
        complain(worker, SAY(baseline_left_alone));
    else if (update && !update_baseline(&games, &baseline, path))
        return false;

    *baselined = hide_known(self, &games, &baseline);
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
