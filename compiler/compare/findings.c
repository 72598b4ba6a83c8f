/* The findings that are new, and those that were mended. */
#include "compiler/compare/comparer.h"
#include "validators/report/identity.h"

typedef struct Occurrence {
    const Finding *finding;
    bool is_paired;
    struct Occurrence *next; /* with the same key */
} Occurrence;

typedef VEC(Occurrence) Occurrences;

static Occurrences occurrences_of(Comparer *comparer, Side side) {
    Worker *worker = comparer->versions[side].worker;
    findings_sort(&worker->findings, &worker->run->sources);
    Occurrences all = {0};
    EACH (finding, worker->findings)
        if ((*finding)->severity != SEVERITY_IGNORE || (*finding)->blocking)
            PUSH(comparer->arena, all, (Occurrence){.finding = *finding});
    return all;
}

/* A row goes by its new id, so that a finding follows it when it is renamed or moved. Within a row,
   a finding that stays while its value changes is neither new nor mended. */
static Str key_of(Comparer *comparer, Side side, const Finding *finding, bool with_value) {
    Identity identity = identity_of(comparer->arena, finding);
    const Site *site = finding->site;
    const TablePair *pair =
        site && site->table && site->row != NOT_FOUND ? pair_of(comparer, site->table) : NULL;
    if (pair && pair->tables[side] == site->table && (size_t)site->row < site->table->row_count) {
        uint32_t partner = pair->partners[side][site->row];
        if (partner != NO_ROW)
            identity.parts[IDENTITY_ROW] =
                format(comparer->arena, "\xFF%zu", side == BEFORE ? partner : (size_t)site->row);
    }
    if (!with_value && finding->row)
        identity.parts[IDENTITY_VALUE] = "";
    return identity_key(comparer->arena, &identity);
}

static void pair_findings(Comparer *comparer, Occurrences before, Occurrences after,
                          bool with_value) {
    Map waiting = {0};
    for (size_t i = before.count; i--;) {
        Occurrence *old = &before.items[i];
        if (old->is_paired)
            continue;
        void **first =
            map_slot(comparer->arena, &waiting, key_of(comparer, BEFORE, old->finding, with_value));
        old->next = *first;
        *first = old;
    }
    EACH (new, after) {
        if (new->is_paired)
            continue;
        void **first =
            map_slot(comparer->arena, &waiting, key_of(comparer, AFTER, new->finding, with_value));
        Occurrence *old = *first;
        if (old) {
            old->is_paired = new->is_paired = true;
            *first = old->next;
        }
    }
}

static void add_findings(Comparer *comparer, Occurrences occurrences, ChangeKind kind) {
    EACH (occurrence, occurrences) {
        const Finding *finding = occurrence->finding;
        bool stops_build =
            finding->blocking || (comparer->is_broken && finding->severity == SEVERITY_ERROR);
        if (!occurrence->is_paired)
            add_change(comparer, (Change){.kind = kind,
                                          .breaking = kind == CHANGE_NEW_FINDING && stops_build &&
                                                      comparer->builds[BEFORE],
                                          .table = finding->table,
                                          .row = finding->row,
                                          .field = finding->field,
                                          .span = finding->span,
                                          .finding = finding});
    }
}

void compare_findings(Comparer *comparer) {
    Occurrences before = occurrences_of(comparer, BEFORE), after = occurrences_of(comparer, AFTER);
    pair_findings(comparer, before, after, true);
    pair_findings(comparer, before, after, false);
    add_findings(comparer, after, CHANGE_NEW_FINDING);
    /* What could not be read this time has not been mended. */
    bool unread = comparer->versions[AFTER].game->broken;
    EACH (occurrence, before) {
        const Site *site = occurrence->finding->site;
        const TablePair *pair = site && site->table ? pair_of(comparer, site->table) : NULL;
        occurrence->is_paired |= (pair && pair->tables[AFTER]->broken) || (unread && !pair);
    }
    add_findings(comparer, before, CHANGE_MENDED_FINDING);
}
