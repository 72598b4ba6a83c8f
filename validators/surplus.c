#include "validators/surplus.h"

/* Findings that every setting and policy treats alike, in one file. */
typedef struct FindingKind {
    Finding *last; /* of those that are kept */
    size_t kept;
} FindingKind;

/* A row with more than this is not worth comparing, nor a table with more kinds. */
enum { MOST_A_ROW = 32, MOST_KINDS = 256 };

bool surplus_is_countable(const Program *program, const Table *table) {
    bool shares_file = false;
    EACH (other, program->tables)
        shares_file |= *other != table && (*other)->files.count && table->files.count &&
                       *(*other)->files.items == *table->files.items;
    return !program->broken && !table->waivers.count && !table->base && !shares_file;
}

static bool alike(const Finding *a, const Finding *b) {
    return a->site->field == b->site->field && a->site->record == b->site->record &&
           a->span.source == b->span.source && a->severity == b->severity &&
           a->blocking == b->blocking && !a->fix == !b->fix && strcmp(a->rule, b->rule) == 0;
}

static FindingKind *kind_of(const Tally *tally, const Finding *finding) {
    EACH (kind, *tally)
        if (alike(kind->last, finding))
            return kind;
    return NULL;
}

/* Outside its row, a finding may be a repeat of another row's, which reports count once. */
static bool is_its_own(const Finding *finding, Span row) {
    return finding->site && !finding->missed_in && finding->span.source == row.source &&
           finding->span.start >= row.start && finding->span.end <= row.end;
}

static bool is_surplus(const Worker *worker, const Tally *tally, Span row, size_t first,
                       size_t at) {
    Finding *const *findings = worker->findings.items;
    const Finding *finding = findings[at];
    const FindingKind *kind = is_its_own(finding, row) ? kind_of(tally, finding) : NULL;
    for (size_t i = first; i < at; i++)
        if (findings[i]->span.start == finding->span.start &&
            strcmp(findings[i]->rule, finding->rule) == 0)
            return false;
    /* A report drops repeats, so each kept finding must have had a place of its own. */
    return kind && kind->kept > worker->run->most_shown &&
           kind->last->span.start < finding->span.start;
}

static void keep(Worker *worker, Tally *tally, Finding *finding) {
    FindingKind *kind = kind_of(tally, finding);
    if (kind && kind->last->span.start < finding->span.start) {
        kind->last = finding;
        kind->kept++;
    } else if (!kind) {
        tally->count = tally->count == MOST_KINDS ? 0 : tally->count;
        PUSH(&worker->arena, *tally, (FindingKind){finding, 1});
    }
}

bool surplus_take(Worker *worker, Tally *tally, Span row, size_t first) {
    Findings *findings = &worker->findings;
    if (findings->count - first > MOST_A_ROW)
        return false;
    bool all = true;
    for (size_t i = first; all && i < findings->count; i++)
        all = is_surplus(worker, tally, row, first, i);
    for (size_t i = first; i < findings->count; i++) {
        if (all)
            kind_of(tally, findings->items[i])->last->others++;
        else if (is_its_own(findings->items[i], row))
            keep(worker, tally, findings->items[i]);
    }
    findings->count = all ? first : findings->count;
    return all;
}
