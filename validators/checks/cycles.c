/* Loops through the fields marked `acyclic` or `inherit`. Rows that all lead to each other get one
   finding, which shows the shortest loop through the first of them. */
#include "validators/base/unicode.h"
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"

enum { MOST_SHOWN = 12, MOST_NOTES = 4 };

typedef struct Node {
    uint32_t first_link, next_link;
    uint32_t order, low; /* Tarjan's numbers, from 1 */
    uint32_t group;      /* the order of its strongly connected component's root; 0 until known */
    uint32_t from, by;   /* the row and the link that a search came by, each plus 1 */
} Node;

typedef struct Graph {
    Worker *worker;
    const Table *table;
    const Field *field;
    Node *nodes; /* one more than the rows, to end the last one's links */
    Values links;
} Graph;

void collect_refs(Arena *arena, const Value *value, const Table *target, Values *refs) {
    if (value->kind == VALUE_ROW && value->as.table == target)
        PUSH(arena, *refs, *value);
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        collect_refs(arena, &value->as.items[i], target, refs);
}

/* Goes down from the value of `holder` to each value of the graph's field. */
static void add_links(Graph *graph, const Field *holder, const Value *value) {
    if (holder == graph->field) {
        collect_refs(&graph->worker->scratch, value, graph->table, &graph->links);
        return;
    }
    const Field *inner = graph->field;
    while (inner->owner->within != holder)
        inner = inner->owner->within;
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->len; i++)
        add_links(graph, holder, &value->as.items[i]);
    if (value->kind == VALUE_RECORD)
        add_links(graph, inner, &value->as.items[inner->slot]);
}

/* Tarjan's algorithm, without recursion, since a chain may be as long as the table. */
static void find_groups(const Graph *graph) {
    Node *nodes = graph->nodes;
    size_t count = graph->table->row_count, depth = 0, open = 0;
    uint32_t *path = NEW_ARRAY(&graph->worker->scratch, uint32_t, count), order = 0;
    uint32_t *ungrouped = NEW_ARRAY(&graph->worker->scratch, uint32_t, count);
    for (uint32_t start = 0; start < count; start++) {
        if (!nodes[start].order)
            path[depth++] = start;
        while (depth) {
            uint32_t id = path[depth - 1];
            Node *node = &nodes[id];
            if (!node->order) {
                node->order = node->low = ++order;
                ungrouped[open++] = id;
            }
            if (node->next_link < node[1].first_link) {
                uint32_t to = graph->links.items[node->next_link].len;
                if (!nodes[to].order) {
                    path[depth++] = to; /* the link is looked at again on the way back */
                    continue;
                }
                node->low = nodes[to].group ? node->low : MIN(node->low, nodes[to].low);
                node->next_link++;
                continue;
            }
            while (node->low == node->order && !node->group)
                nodes[ungrouped[--open]].group = node->order;
            depth--;
        }
    }
}

/* Searches by breadth, within the group. Says whether there is a way back. */
static bool find_way_back(const Graph *graph, uint32_t start, uint32_t *queue) {
    Node *nodes = graph->nodes;
    size_t count = 0;
    queue[count++] = start;
    for (size_t i = 0; i < count; i++) {
        const Node *node = &nodes[queue[i]];
        for (uint32_t link = node->first_link; link < node[1].first_link; link++) {
            uint32_t to = graph->links.items[link].len;
            if (nodes[to].group != node->group || nodes[to].from)
                continue;
            nodes[to].from = queue[i] + 1;
            nodes[to].by = link + 1;
            if (to == start)
                return true;
            queue[count++] = to;
        }
    }
    return false;
}

static const char *loop_text(Arena *arena, const Values *loop) {
    Buf buf = {0};
    const Value *last = &loop->items[loop->count - 1];
    buf_puts(&buf, text_brief(arena, value_show(arena, last)));
    for (const Value *link = loop->items; link <= last; link++) {
        if (link - loop->items < MOST_SHOWN || link == last)
            buf_printf(&buf, " -> %s", text_brief(arena, value_show(arena, link)));
        else if (link - loop->items == MOST_SHOWN)
            buf_puts(&buf, " -> …");
    }
    return buf_finish(&buf, arena).ptr;
}

static const Path *path_to(Arena *arena, const Field *field) {
    if (!field)
        return NULL;
    Path step = {path_to(arena, field->owner->within), field->name, 0};
    return arena_copy(arena, &step, sizeof step);
}

static void report_loop(const Graph *graph, uint32_t start) {
    Worker *worker = graph->worker;
    Arena *scratch = &worker->scratch;
    Values back = {0}, loop = {0};
    uint32_t id = start;
    do {
        PUSH(scratch, back, graph->links.items[graph->nodes[id].by - 1]);
        id = graph->nodes[id].from - 1;
    } while (id != start);
    while (back.count)
        PUSH(scratch, loop, back.items[--back.count]);
    Checker checker =
        checker_at(worker, graph->table, start, graph->field, path_to(scratch, graph->field));
    Finding *finding = fault(&checker, RULE_REF_CYCLE, loop.items,
                             SAY(refs_form_loop, subject(&checker), loop_text(scratch, &loop)));
    finding->blocking = graph->field->inherit;
    for (size_t i = 1; i < loop.count && i <= MOST_NOTES; i++)
        add_note(worker, finding, value_span(&loop.items[i]),
                 SAY(loop_goes_on, quoted(scratch, &loop.items[i - 1]),
                     quoted(scratch, &loop.items[i])));
}

static void check_field_cycles(Worker *worker, const Table *table, const Field *field) {
    Arena *scratch = &worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    size_t count = table->row_count;
    Graph graph = {worker, table, field, NEW_ARRAY(scratch, Node, count + 1), {0}};
    const Field *outermost = field;
    while (outermost->owner->within)
        outermost = outermost->owner->within;
    for (size_t id = 0; id < count; id++) {
        Value value = row_field(table, id, outermost);
        add_links(&graph, outermost, &value);
        graph.nodes[id + 1].first_link = graph.nodes[id + 1].next_link =
            (uint32_t)graph.links.count;
    }
    find_groups(&graph);
    bool *searched = NEW_ARRAY(scratch, bool, count + 1);
    uint32_t *queue = NEW_ARRAY(scratch, uint32_t, count);
    for (uint32_t id = 0; id < count; id++) {
        if (!searched[graph.nodes[id].group] && find_way_back(&graph, id, queue))
            report_loop(&graph, id);
        searched[graph.nodes[id].group] = true;
    }
    arena_rewind(scratch, mark);
}

static void check_record_cycles(Worker *worker, const Table *table, const Record *record) {
    EACH (each, record->fields) {
        const Field *field = *each;
        const Type *type = field->type;
        while (item_of(type))
            type = type->list.item;
        if (field->acyclic || field->inherit)
            check_field_cycles(worker, table, field);
        else if (record_of(type))
            check_record_cycles(worker, table, type->record);
    }
}

void check_cycles(Worker *worker, const Table *table) {
    if (table->row_count)
        check_record_cycles(worker, table, table->record);
}
