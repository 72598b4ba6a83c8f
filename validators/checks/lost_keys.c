/* A row whose key cannot be read makes every reference to it dangle. Nothing says which references
   those are, so the names that are missed most often are taken to be the lost ones. */
#include <stdlib.h>

#include "validators/checks/checks.h"

/* With no more lost keys than this, a name that is missed only once is reported: it may be a fault
   of its own, and it is no flood. */
enum { FEW_LOST_KEYS = 3 };

typedef struct Missed {
    const char *name;
    size_t count;
    bool forgiven;
} Missed;

static int most_missed_first(const void *left, const void *right) {
    const Missed *a = *(Missed *const *)left, *b = *(Missed *const *)right;
    return a->count == b->count ? strcmp(a->name, b->name) : a->count > b->count ? -1 : 1;
}

static bool is_doubtful(const Finding *finding, const Table *table) {
    return finding->missed_in == table && finding->value;
}

void forgive_lost_keys(Worker *worker, const Table *table) {
    Map by_name = {0};
    VEC(Missed *) names = {0};
    EACH (finding, worker->findings) {
        if (!is_doubtful(*finding, table))
            continue;
        void **missed = map_slot(&worker->arena, &by_name, str_of((*finding)->value));
        if (!*missed) {
            *missed =
                arena_copy(&worker->arena, &(Missed){.name = (*finding)->value}, sizeof(Missed));
            PUSH(&worker->arena, names, *missed);
        }
        ((Missed *)*missed)->count++;
    }
    if (!names.count)
        return;
    qsort(names.items, names.count, sizeof *names.items, most_missed_first);
    for (size_t i = 0; i < MIN(names.count, table->lost_keys); i++)
        names.items[i]->forgiven = names.items[i]->count > 1 || table->lost_keys > FEW_LOST_KEYS;
    size_t kept = 0;
    EACH (finding, worker->findings)
        if (!is_doubtful(*finding, table) ||
            !((Missed *)map_get(&by_name, str_of((*finding)->value)))->forgiven)
            worker->findings.items[kept++] = *finding;
    worker->findings.count = kept;
}
