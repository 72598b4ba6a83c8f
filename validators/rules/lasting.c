#include "validators/rules/lasting.h"

/* Up to this length, going through a list costs no more than asking an index. */
enum { SHORT_LIST = 8 };

/* No other list has both, since they speak of text. */
enum { LIST_IS_LASTING = VALUE_UNUSUAL | VALUE_FAULTY };

typedef struct Kept {
    const void *key;
    void *made;
    struct Kept *next;
} Kept;

typedef struct Lasting {
    _Atomic(Kept *) kept;
    atomic_int bad_items; /* 0 until it is known; then 1 for none, or 2 */
    Value items[];
} Lasting;

static Lasting *header_of(const Value *list) {
    return (Lasting *)((char *)list->as.items - offsetof(Lasting, items));
}

bool is_lasting(const Value *value) {
    return value->kind == VALUE_LIST && value->flags == LIST_IS_LASTING;
}

Value lasting_new(Arena *arena, size_t count, Span span) {
    Lasting *lasting = arena_alloc(arena, sizeof *lasting + count * sizeof(Value));
    atomic_init(&lasting->kept, NULL);
    atomic_init(&lasting->bad_items, 0);
    Value list = value_of_items(VALUE_LIST, lasting->items, count, span);
    list.flags = count > SHORT_LIST ? LIST_IS_LASTING : 0;
    return list;
}

Value lasting_copy(Arena *arena, Value value) {
    if (value.kind != VALUE_LIST || value.len <= SHORT_LIST || is_lasting(&value))
        return value;
    Value copy = lasting_new(arena, value.len, value_span(&value));
    memcpy(copy.as.items, value.as.items, value.len * sizeof(Value));
    return copy;
}

void *lasting_find(const Value *list, const void *key) {
    for (const Kept *kept = is_lasting(list) ? header_of(list)->kept : NULL; kept;
         kept = kept->next)
        if (kept->key == key)
            return kept->made;
    return NULL;
}

void *lasting_keep(Worker *worker, const Value *list, const void *key, void *made) {
    Kept *kept = NEW(&worker->arena, Kept);
    *kept = (Kept){key, made, header_of(list)->kept};
    while (!atomic_compare_exchange_weak(&header_of(list)->kept, &kept->next, kept))
        continue;
    return made;
}

Eval lasting_eval(const Eval *eval) {
    Eval lasting = eval_begin(eval->worker, eval->program);
    lasting.arena = &eval->worker->arena;
    lasting.odds_depth = eval->odds_depth;
    return lasting;
}

Value lasting_apply(Eval *eval, const Expr *expr, const Value *list, const void *key,
                    Value (*make)(Eval *, const Expr *, const Value *)) {
    if (!is_lasting(list))
        return make(eval, expr, list);
    const Value *kept = lasting_find(list, key);
    if (kept)
        return *kept;
    Eval lasting = lasting_eval(eval);
    Value value = lasting_copy(lasting.arena, make(&lasting, expr, list));
    if (lasting.fault.reason)
        eval->fault = lasting.fault;
    else
        lasting_keep(eval->worker, list, key, arena_copy(lasting.arena, &value, sizeof value));
    return value;
}

bool has_bad_item(const Value *list) {
    int known = is_lasting(list) ? header_of(list)->bad_items : 0;
    if (known)
        return known == 2;
    bool found = false;
    for (size_t i = 0; list->kind == VALUE_LIST && i < list->len && !found; i++)
        found = list->as.items[i].kind == VALUE_BAD;
    if (is_lasting(list))
        header_of(list)->bad_items = found ? 2 : 1;
    return found;
}
