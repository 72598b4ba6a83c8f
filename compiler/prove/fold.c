/* The values that a fold runs through. Its body is walked again on ever wider ranges, until they
   hold all that it gives or every turn has had its own walk. */
#include "compiler/prove/walk.h"

/* After the first number of walks, ranges jump ahead by what a turn can add. After the second, they
   take every value. A long fold, or one within another, jumps as soon as its step stays the same.
 */
enum { PATIENT_WALKS = 64, MOST_WALKS = 80 };

/* What is known of one part of the running value. */
typedef struct Track {
    const Part *part;
    Term *term;
    Range start, exit;
    Interval step; /* what a turn adds to it */
} Track;

static Interval plus(Interval a, Interval b) {
    return (Interval){
        a.low == INT64_MIN || b.low == INT64_MIN ? INT64_MIN : saturating_add(a.low, b.low),
        a.high == INT64_MAX || b.high == INT64_MAX ? INT64_MAX : saturating_add(a.high, b.high)};
}

static Interval opposite(Interval a) {
    return (Interval){a.high == INT64_MAX ? INT64_MIN : saturating_subtract(0, a.high),
                      saturating_subtract(0, a.low)};
}

static Interval step_of(const Node *node, const Track *track, const Range *entry, size_t depth);

static Interval step_of_extreme(const Node *node, const Track *track, const Range *entry) {
    Op op = node->expr->op;
    Interval step = step_of(node->args.items[0], track, entry, track->part->path.count);
    for (size_t i = node->args.count; i-- > 1;) {
        Interval next = step_of(node->args.items[i], track, entry, track->part->path.count);
        step = op == OP_MIN || (op == OP_CLAMP && i == 2)
                   ? (Interval){MIN(step.low, next.low), MIN(step.high, next.high)}
                   : (Interval){MAX(step.low, next.low), MAX(step.high, next.high)};
    }
    return step;
}

/* Where a record has the next field of the part's path. One that is yet to be fitted to the fold's
   type may have its fields in another order. */
static size_t slot_in(const Type *type, const Track *track, size_t depth) {
    return record_field(type->record, track->part->path.items[depth]->name)->slot;
}

/* Whether a record's part is the running one, unchanged. */
static bool holds_running(const Term *term, const Track *track, size_t depth) {
    for (; depth < track->part->path.count && term->op == OP_RECORD; depth++)
        term = term->args[slot_in(term->type, track, depth)];
    return term == track->term;
}

/* Whether a `let` only hands on the field, as in `let r = ...; { a: r.a }`, which is how a record
   is fitted to another type. */
static bool copies_field(const Node *let, const Track *track, size_t depth) {
    const Node *body = let->args.items[1];
    if (depth == track->part->path.count || !let->args.items[0] || body->expr->op != OP_RECORD)
        return false;
    const Expr *value = body->expr->args.items[slot_in(body->expr->type, track, depth)];
    const Expr *owner = value->op == OP_FIELD ? value->args.items[0] : NULL;
    return owner && owner->op == OP_LOCAL && owner->as.slot == let->expr->as.slot &&
           owner->type->kind == TYPE_RECORD &&
           str_equal(value->as.field->name, track->part->path.items[depth]->name);
}

/* The node's value less the running one. `depth` fields of the part's path lie behind it. */
static Interval step_of(const Node *node, const Track *track, const Range *entry, size_t depth) {
    Interval step = {INT64_MAX, INT64_MIN};
    if (!node || range_is_empty(&node->range))
        return step;
    Op op = node->tabulation ? OP_LITERAL : node->expr->op;
    Node *const *args = node->args.items;
    if (op == OP_LET)
        return step_of(args[!copies_field(node, track, depth)], track, entry, depth);
    if (op == OP_IF || op == OP_DEFAULT) {
        for (size_t i = op == OP_IF; i < node->args.count; i++) {
            Interval branch = step_of(args[i], track, entry, depth);
            step = (Interval){MIN(step.low, branch.low), MAX(step.high, branch.high)};
        }
        return step;
    }
    if (depth < track->part->path.count)
        return op == OP_RECORD
                   ? step_of(args[slot_in(node->expr->type, track, depth)], track, entry, depth + 1)
               : holds_running(node->term, track, depth) ? (Interval){0, 0}
                                                         : (Interval){INT64_MIN, INT64_MAX};
    if (node->term == track->term)
        return (Interval){0, 0};
    step = plus(node->range.values, opposite(entry->values));
    Interval form = step;
    if (op == OP_MIN || op == OP_MAX || op == OP_CLAMP)
        form = step_of_extreme(node, track, entry);
    else if (op == OP_FOLD)
        form = plus(step_of(args[3], track, entry, depth), node->gain);
    else if (op == OP_ADD || op == OP_SUBTRACT)
        form = plus(step_of(args[0], track, entry, depth),
                    op == OP_ADD ? args[1]->range.values : opposite(args[1]->range.values));
    step = (Interval){MAX(step.low, form.low), MIN(step.high, form.high)};
    if (op == OP_ADD)
        form = plus(step_of(args[1], track, entry, depth), args[0]->range.values);
    return (Interval){MAX(step.low, form.low), MIN(step.high, form.high)};
}

static Interval gain_of(const Track *track, int64_t turns) {
    return (Interval){saturating_multiply(MIN(track->step.low, 0), turns),
                      saturating_multiply(MAX(track->step.high, 0), turns)};
}

/* All that the start can become in so many steps. */
static Range reach(const Track *track, int64_t turns) {
    Range range = range_of_type(track->part->type);
    range.absent = track->part->optional;
    if (track->part->type->kind == TYPE_NUMBER && !track->part->optional)
        range.values = plus(track->start.values, gain_of(track, turns));
    return range;
}

static Range after_turns(ProofWalk *walk, const Track *track, int64_t turns) {
    Range either = range_join(walk->arena, &track->start, &track->exit), far = reach(track, turns);
    return range_meet(walk->arena, &either, &far);
}

/* Widens what a turn may begin with. Returns false if it held everything already. */
static bool widen(ProofWalk *walk, const Track *track, Range *entry, int64_t turns, int walks,
                  bool is_steady) {
    Range next = after_turns(walk, track, turns - 1);
    if (range_covers(entry, &next))
        return false;
    if (walks >= MOST_WALKS || !may_retry(walk)) {
        next = range_of_type(track->part->type);
        next.absent = track->part->optional;
    } else if (walks >= PATIENT_WALKS ||
               (is_steady && (turns > PATIENT_WALKS || walk->folds > 1))) {
        next = reach(track, turns - 1);
    }
    *entry = range_join(walk->arena, entry, &next);
    return true;
}

/* Walks one turn from `entries`, and widens them. Returns false if that changed nothing. */
static bool walk_once(ProofWalk *walk, Node *fold, Track *tracks, Range *entries, int walks,
                      bool *is_sure) {
    const Expr *expr = fold->expr;
    Term *running = term_leaves(walk, expr->type, entries, true);
    fold->accumulator = bind_local(walk, carried_slot(expr), expr->carried, running, (Local){0});
    *is_sure = walk_turn(walk, fold).is_sure;
    unbind_local(walk, carried_slot(expr));
    const Node *body = fold->args.items[2];
    int64_t turns = fold->args.items[0]->items.count.high;
    bool widened = false;
    for (size_t i = 0; i < part_count(expr->type); i++) {
        Track *track = &tracks[i];
        Interval before = track->step;
        track->term = term_part(walk, running, track->part);
        track->exit = body && !range_is_empty(&body->range) ? node_parts(body)[i] : range_none();
        track->exit.absent &= track->part->optional;
        track->step = step_of(body, track, &entries[i], 0);
        bool is_steady = walks > 1 && track->part->type->kind == TYPE_NUMBER &&
                         MAX(before.high, 0) == MAX(track->step.high, 0) &&
                         MIN(before.low, 0) == MIN(track->step.low, 0);
        widened |= walks < turns && widen(walk, track, &entries[i], turns, walks, is_steady);
    }
    return widened;
}

static void finish_fold(ProofWalk *walk, Node *fold, const Track *tracks, Range *running,
                        bool is_sure) {
    const Node *sequence = fold->args.items[0];
    Interval turns = sequence->items.count;
    size_t count = part_count(fold->expr->type);
    Range *results = NEW_ARRAY(walk->arena, Range, count);
    for (size_t i = 0; i < count; i++) {
        results[i] = after_turns(walk, &tracks[i], turns.high);
        running[i] = range_join(walk->arena, &running[i], &results[i]);
        if (is_sure && turns.low)
            results[i] = range_meet(walk->arena, &results[i], &tracks[i].exit);
    }
    bool is_record = fold->expr->type->kind == TYPE_RECORD;
    fold->running = running;
    fold->gain = gain_of(tracks, turns.high);
    fold->parts = is_record ? results : NULL;
    fold->range = is_record ? range_between(0, 0) : *results;
    fold->range.absent = sequence->range.absent;
    fold->term = term_opaque(walk, fold->expr);
}

Node *walk_fold(ProofWalk *walk, const Expr *expr, Need need) {
    if (!type_is_held(expr->type))
        return refuse_value(walk, expr);
    Node *fold = node_new(walk, expr), *start = walk_expr(walk, expr->args.items[3], NEED_VALUE);
    if (range_is_empty(&start->range) || !walk_sequence(walk, fold, need))
        return node_refused(walk, expr);
    fold->args.items[3] = start;
    Parts parts = parts_of(walk->arena, expr->type);
    Track *tracks = NEW_ARRAY(walk->arena, Track, parts.count);
    Range *entries = NEW_ARRAY(walk->arena, Range, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        entries[i] = node_parts(start)[i];
        tracks[i] = (Track){.part = &parts.items[i], .start = entries[i]};
    }
    for (int walks = 1;; walks++) {
        Attempt attempt = attempt_begin(walk);
        bool is_sure = false;
        walk->folds++;
        bool widened = walk_once(walk, fold, tracks, entries, walks, &is_sure);
        walk->folds--;
        bool failed = attempt_failed(walk, &attempt);
        if (failed || !widened) {
            forget_since(walk, attempt.knowledge);
            if (failed)
                return node_refused(walk, expr);
            finish_fold(walk, fold, tracks, entries, is_sure);
            return fold;
        }
        attempt_undo(walk, &attempt);
    }
}
