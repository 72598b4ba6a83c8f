#include "validators/rules/join.h"

#include "validators/rules/evaluator.h"
#include "validators/rules/lasting.h"

/* An item matters only if each of its keys equals the probe beside it. */
typedef struct LoopJoin {
    VEC(const Expr *) keys, probes;
} LoopJoin;

/* Whether it reads the slot, and whether it reads any other. */
enum { READS_ITEM = 1, READS_OUTSIDE = 2 };

static unsigned reads(const Expr *expr, size_t slot) {
    if (expr->op == OP_LOCAL)
        return expr->as.slot == slot ? READS_ITEM : READS_OUTSIDE;
    unsigned found = op_has(expr->op, TRAIT_BINDS) && !expr->closed ? READS_OUTSIDE : 0;
    EACH (arg, expr->args)
        found |= (*arg)->closed ? 0 : reads(*arg, slot);
    return found;
}

static bool binds_anything(const Expr *expr) {
    EACH (arg, expr->args)
        if (binds_anything(*arg))
            return true;
    return op_has(expr->op, TRAIT_BINDS);
}

static bool cannot_fail(const Expr *expr) {
    static const Op safe[] = {OP_LITERAL, OP_LOCAL,    OP_FIELD, OP_KEY,     OP_AND,
                              OP_OR,      OP_NOT,      OP_HAS,   OP_DEFAULT, OP_LIST,
                              OP_IN_LIST, OP_IN_TABLE, OP_TEXT,  OP_LEN,     OP_CONTAINS};
    bool listed = op_family(expr->op) == FAMILY_COMPARISON ||
                  (expr->op == OP_INT && expr->args.items[0]->type->kind != TYPE_TEXT);
    for (size_t i = 0; i < COUNT_OF(safe); i++)
        listed |= expr->op == safe[i];
    EACH (arg, expr->args)
        listed = listed && cannot_fail(*arg);
    return listed;
}

static bool can_be_a_key(const Type *type) {
    return type->kind == TYPE_NUMBER || type->kind == TYPE_TEXT || type->kind == TYPE_ENUM ||
           type->kind == TYPE_ROW || type->kind == TYPE_BOOL;
}

/* Takes the equalities that must hold for `test` to be `wanted`. It stops, with false, at a test
   that could fail on an item, since passing over that item would hide the fault. */
static bool gather(Arena *arena, LoopJoin *join, const Expr *test, size_t slot, bool wanted) {
    Expr *const *args = test->args.items;
    if (test->op == OP_NOT)
        return gather(arena, join, args[0], slot, !wanted);
    if (test->op == (wanted ? OP_AND : OP_OR))
        return gather(arena, join, args[0], slot, wanted) &&
               gather(arena, join, args[1], slot, wanted);
    if (test->op != (wanted ? OP_EQUAL : OP_NOT_EQUAL) || test->rolls ||
        !can_be_a_key(args[0]->type))
        return cannot_fail(test);
    size_t side = reads(args[1], slot) == READS_ITEM;
    if (reads(args[side], slot) != READS_ITEM || binds_anything(args[side]) ||
        reads(args[!side], slot) & READS_ITEM)
        return cannot_fail(test);
    PUSH(arena, join->keys, args[side]);
    PUSH(arena, join->probes, args[!side]);
    return true;
}

/* `any` takes no notice of a false item, nor `all` of a true one. */
static void plan_within(Arena *arena, Expr *expr, Op outer) {
    EACH (arg, expr->args)
        plan_within(arena, *arg, expr->op);
    if (op_family(expr->op) != FAMILY_LOOP || expr->closed || expr->join ||
        expr->args.items[0]->op == OP_RANGE)
        return;
    LoopJoin join = {0};
    if (gather(arena, &join, expr->args.items[1], expr->as.slot, true) && expr->op == OP_FOR &&
        (outer == OP_ANY || outer == OP_ALL))
        gather(arena, &join, expr->args.items[2], expr->as.slot, outer == OP_ANY);
    if (join.keys.count)
        expr->join = arena_copy(arena, &join, sizeof join);
}

void plan_joins(Arena *arena, Expr *expr) {
    plan_within(arena, expr, OP_LITERAL);
}

typedef struct Groups {
    Index *index; /* from the list of an item's keys to its group */
    VEC(Values) groups;
    Values doubtful; /* items with a bad key, which every probe must meet */
} Groups;

/* The list of their values; or else bad if one is, or absent. */
static Value values_of(Eval *eval, const Expr *const *exprs, size_t count, Value *frame) {
    Value *items = NEW_ARRAY(eval->arena, Value, count);
    Value list = value_of_items(VALUE_LIST, items, count, (Span){0});
    for (size_t i = 0; i < count && list.kind != VALUE_BAD; i++) {
        items[i] = eval_expr(eval, exprs[i], frame);
        if (!value_known(&items[i]))
            list = items[i];
    }
    return list;
}

static Groups *group_items(Eval *eval, const Expr *loop, const Value *list) {
    Arena *arena = &eval->worker->arena;
    Groups *made = NEW(arena, Groups);
    made->index = index_new(arena, list->len);
    Value *frame = NEW_ARRAY(eval->arena, Value, loop->as.slot + 1);
    Value *keys = NEW_ARRAY(arena, Value, list->len);
    for (size_t i = 0; i < list->len; i++) {
        Eval lasting = lasting_eval(eval);
        Value item = frame[loop->as.slot] = list->as.items[i];
        keys[i] = value_known(&item)
                      ? values_of(&lasting, loop->join->keys.items, loop->join->keys.count, frame)
                      : item;
        if (keys[i].kind == VALUE_BAD)
            PUSH(arena, made->doubtful, item);
        if (!value_known(&keys[i]))
            continue;
        const IndexEntry *earlier = index_add(made->index, &keys[i], made->groups.count);
        if (earlier)
            PUSH(arena, made->groups.items[earlier->position], item);
        else
            PUSH(arena, made->groups, (Values){arena_copy(arena, &item, sizeof item), 1, 1});
    }
    return made;
}

Value join_candidates(Eval *eval, const Expr *loop, Value list, Value *frame) {
    const LoopJoin *join = loop->join;
    if (!join || !is_lasting(&list))
        return list;
    Value probe = values_of(eval, join->probes.items, join->probes.count, frame);
    if (eval->fault.reason && eval->fault.rule != RULE_LIMIT_EXCEEDED) {
        eval->fault = (Fault){0}; /* the loop meets it again, unless a test guards it */
        return list;
    }
    if (probe.kind == VALUE_BAD)
        return probe;
    const Groups *groups = lasting_find(&list, join);
    if (!groups)
        groups = lasting_keep(eval->worker, &list, join, group_items(eval, loop, &list));
    int64_t group = value_known(&probe) ? index_find(groups->index, &probe) : NOT_FOUND;
    Values found = group == NOT_FOUND ? (Values){0} : groups->groups.items[group];
    if (groups->doubtful.count) {
        Values both = {0};
        EACH (item, found)
            eval_push(eval, loop, &both, *item);
        EACH (item, groups->doubtful)
            eval_push(eval, loop, &both, *item);
        found = both;
    }
    return value_of_items(VALUE_LIST, found.items, found.count, value_span(&list));
}
