/* What states do to one another: finds loops and contradictions, and lists the runtime's links. */
#include "validators/engines/states_builder.h"

typedef struct Edge {
    size_t to;
    Span span;
} Edge;

typedef VEC(Edge) Edges;

typedef struct Linker {
    StatesBuilder *builder;
    const EngineData *data;
    size_t count;
    uint8_t *kinds; /* for each pair of states, RULEC_HAS_LINK of the first's links to the second */
    Edges *implied; /* by each state, at any distance; the span is that of the first link */
} Linker;

#define LINK(kind) RULEC_HAS_LINK(RULEC_LINK_##kind)

static uint8_t *kinds_of(const Linker *linker, size_t from, size_t to) {
    return &linker->kinds[from * linker->count + to];
}

static Edges *edges_of_role(const Linker *linker, size_t role) {
    Arena *arena = &linker->builder->worker->scratch;
    Edges *edges = NEW_ARRAY(arena, Edges, linker->count);
    for (size_t row = 0; row < linker->count; row++) {
        Values links = role_items(linker->data, row, role);
        EACH (link, links)
            PUSH(arena, edges[row], (Edge){link->len, value_span(link)});
    }
    return edges;
}

typedef enum Visit { UNSEEN, ON_PATH, FINISHED } Visit;

/* A walk along edges, which reports each one that closes a loop. */
typedef struct LoopSearch {
    const Linker *linker;
    const Edges *edges;
    const Message *problem;
    Visit *visits;
    size_t *path;
} LoopSearch;

static void report_loop(const LoopSearch *search, size_t depth, const Edge *edge) {
    Worker *worker = search->linker->builder->worker;
    const EngineData *data = search->linker->data;
    Buf chain = {0};
    size_t start = 0;
    while (search->path[start] != edge->to)
        start++;
    for (size_t i = start; i <= depth; i++) {
        buf_add_message(&chain, NULL, row_label(worker, data, search->path[i]));
        buf_puts(&chain, " -> ");
    }
    buf_add_message(&chain, NULL, row_label(worker, data, edge->to));
    report_row(worker, data, search->path[depth], RULE_ENDLESS_STATES, edge->span,
               SAY(states_loop, search->problem, buf_str(&chain)));
    buf_free(&chain);
}

static void search_from(LoopSearch *search, size_t row, size_t depth) {
    if (search->visits[row] == FINISHED)
        return;
    search->path[depth] = row;
    search->visits[row] = ON_PATH;
    bool is_reported = false;
    EACH (edge, search->edges[row]) {
        if (search->visits[edge->to] != ON_PATH) {
            search_from(search, edge->to, depth + 1);
        } else if (!is_reported) {
            report_loop(search, depth, edge);
            is_reported = true;
        }
    }
    search->visits[row] = FINISHED;
}

static void check_loops(const Linker *linker, const Edges *edges, const Message *problem) {
    Arena *arena = &linker->builder->worker->scratch;
    LoopSearch search = {linker, edges, problem, NEW_ARRAY(arena, Visit, linker->count),
                         NEW_ARRAY(arena, size_t, linker->count)};
    for (size_t row = 0; row < linker->count; row++)
        search_from(&search, row, 0);
}

static void mark_role(Linker *linker, size_t role, unsigned forward, unsigned backward) {
    for (size_t row = 0; row < linker->count; row++) {
        Values links = role_items(linker->data, row, role);
        EACH (link, links) {
            /* So that every member of a group can name the whole group. */
            if (link->len == row && (role == STATE_EXCLUDES || role == STATE_REMOVES))
                continue;
            *kinds_of(linker, row, link->len) |= (uint8_t)forward;
            *kinds_of(linker, link->len, row) |= (uint8_t)backward;
        }
    }
}

static void imply_from(Linker *linker, const Edges *direct, size_t row, Edge edge) {
    if (*kinds_of(linker, row, edge.to) & LINK(IMPLIES))
        return;
    *kinds_of(linker, row, edge.to) |= LINK(IMPLIES);
    *kinds_of(linker, edge.to, row) |= LINK(IMPLIED_BY);
    PUSH(&linker->builder->worker->scratch, linker->implied[row], edge);
    EACH (next, direct[edge.to])
        imply_from(linker, direct, row, (Edge){next->to, edge.span});
}

static bool drives_out(const Linker *linker, size_t state, size_t other) {
    return (*kinds_of(linker, state, other) & LINK(REMOVES)) ||
           (*kinds_of(linker, other, state) & LINK(BLOCKED_BY));
}

static void check_implied(const Linker *linker, size_t row) {
    Worker *worker = linker->builder->worker;
    const EngineData *data = linker->data;
    Edges implied = linker->implied[row];
    if (implied.count >= linker->builder->states->capacity && implied.count) {
        report_row(worker, data, row, RULE_CONTRADICTORY_STATES, implied.items[0].span,
                   SAY(states_never_fit, row_label(worker, data, row), implied.count + 1,
                       linker->builder->states->capacity));
        return;
    }
    EACH (one, implied) {
        if (drives_out(linker, row, one->to) || (*kinds_of(linker, one->to, row) & LINK(REMOVES))) {
            report_row(worker, data, row, RULE_CONTRADICTORY_STATES, one->span,
                       SAY(states_imply_rival, row_label(worker, data, row),
                           row_label(worker, data, one->to)));
            return;
        }
        EACH (other, implied) {
            if (one == other || !drives_out(linker, one->to, other->to))
                continue;
            report_row(worker, data, row, RULE_CONTRADICTORY_STATES, other->span,
                       SAY(states_imply_rivals, row_label(worker, data, row),
                           row_label(worker, data, one->to), row_label(worker, data, other->to)));
            return;
        }
    }
}

/* What stops an implied state stops its cause, and what it removes, its cause removes. */
static void inherit_from_implied(Linker *linker, size_t row) {
    EACH (edge, linker->implied[row])
        for (size_t other = 0; other < linker->count; other++)
            if (other != row && !(*kinds_of(linker, row, other) & LINK(IMPLIES)))
                *kinds_of(linker, row, other) |=
                    *kinds_of(linker, edge->to, other) &
                    (LINK(BLOCKED_BY) | LINK(WARDED_BY) | LINK(REMOVES));
}

/* From each state to those that its end may end in the same call, through what it gives. */
static Edges *chain_edges(const Linker *linker, const Edges *followers) {
    Arena *arena = &linker->builder->worker->scratch;
    const rulec_state_rule *rules = linker->builder->states->rules;
    Edges *edges = NEW_ARRAY(arena, Edges, linker->count);
    for (size_t row = 0; row < linker->count; row++) {
        for (size_t to = 0; to < linker->count; to++) {
            EACH (gained, followers[row]) {
                if ((*kinds_of(linker, gained->to, to) & (LINK(REMOVES) | LINK(WARDED_BY))) ||
                    (to == gained->to && rules[to].min_stacks)) {
                    PUSH(arena, edges[row], (Edge){to, gained->span});
                    break;
                }
            }
            if (*kinds_of(linker, to, row) & (LINK(IMPLIED_BY) | LINK(HELD_BY)))
                PUSH(arena, edges[row], (Edge){to, row_span(linker->data->table, row)});
        }
    }
    return edges;
}

/* States with the same links share one list. Position 0 is the empty one. */
static void list_links(Linker *linker) {
    static const unsigned uses[RULEC_LINK_KINDS] = {
        [RULEC_LINK_HELD_BY] = RULEC_USES_HOLDS,    [RULEC_LINK_FOLLOWER] = RULEC_USES_FOLLOWERS,
        [RULEC_LINK_IMPLIES] = RULEC_USES_IMPLIES,  [RULEC_LINK_BLOCKED_BY] = RULEC_USES_BLOCKS,
        [RULEC_LINK_WARDED_BY] = RULEC_USES_BLOCKS, [RULEC_LINK_REMOVES] = RULEC_USES_REMOVES};
    StatesBuilder *builder = linker->builder;
    States *states = builder->states;
    Arena *scratch = &builder->worker->scratch;
    Map lists = {0};
    PUSH(builder->arena, states->links, 0);
    for (size_t row = 0; row < linker->count && states->links.count <= UINT16_MAX; row++) {
        VEC(uint16_t) list = {0};
        rulec_state_rule *rule = &states->rules[row];
        for (unsigned kind = 1; kind < RULEC_LINK_KINDS; kind++) {
            for (size_t to = 0; to < linker->count; to++) {
                if (!(*kinds_of(linker, row, to) & RULEC_HAS_LINK(kind)))
                    continue;
                PUSH(scratch, list, (uint16_t)RULEC_LINK(kind, to));
                rule->traits |= (uint16_t)RULEC_HAS_LINK(kind);
                states->uses |= uses[kind];
            }
        }
        if (!list.count)
            continue;
        void **first = map_slot(scratch, &lists,
                                (Str){(const char *)list.items, list.count * sizeof(uint16_t)});
        rule->links = *first ? ((rulec_state_rule *)*first)->links : (uint16_t)states->links.count;
        if (*first)
            continue;
        *first = rule;
        EACH (link, list)
            PUSH(builder->arena, states->links, *link);
        PUSH(builder->arena, states->links, 0);
    }
    if (states->links.count > UINT16_MAX)
        report(builder->worker, RULE_LIMIT_EXCEEDED, linker->data->binding->span,
               SAY(states_too_many_links, linker->data->table->name, UINT16_MAX));
}

static void link_all(Linker *linker) {
    Worker *worker = linker->builder->worker;
    for (size_t row = 0; row < linker->count; row++)
        rows_to_give(linker->builder, linker->data, row, STATE_FOLLOWERS);
    size_t findings = worker->findings.count;
    Edges *followers = edges_of_role(linker, STATE_FOLLOWERS);
    Edges *implies = edges_of_role(linker, STATE_IMPLIES);
    check_loops(linker, followers, WORDS(states_follow_for_ever));
    check_loops(linker, edges_of_role(linker, STATE_HOLDS), WORDS(states_hold_for_ever));
    check_loops(linker, implies, WORDS(states_imply_for_ever));
    if (worker->findings.count != findings)
        return;
    mark_role(linker, STATE_HOLDS, 0, LINK(HELD_BY));
    mark_role(linker, STATE_FOLLOWERS, LINK(FOLLOWER), 0);
    mark_role(linker, STATE_EXCLUDES, LINK(BLOCKED_BY), LINK(BLOCKED_BY));
    mark_role(linker, STATE_BLOCKS, 0, LINK(BLOCKED_BY));
    mark_role(linker, STATE_WARDS, 0, LINK(WARDED_BY));
    mark_role(linker, STATE_REMOVES, LINK(REMOVES), 0);
    for (size_t row = 0; row < linker->count; row++) {
        EACH (edge, implies[row])
            imply_from(linker, implies, row, *edge);
        check_implied(linker, row);
    }
    if (worker->findings.count != findings)
        return;
    for (size_t row = 0; row < linker->count; row++)
        inherit_from_implied(linker, row);
    check_loops(linker, chain_edges(linker, followers), WORDS(states_end_for_ever));
    list_links(linker);
}

void read_links(StatesBuilder *builder) {
    Arena *scratch = &builder->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    size_t count = builder->states->count;
    Linker linker = {builder, builder->data, count, NEW_ARRAY(scratch, uint8_t, count * count),
                     NEW_ARRAY(scratch, Edges, count)};
    link_all(&linker);
    arena_rewind(scratch, mark);
}
