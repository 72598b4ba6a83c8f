/* Either-or types: the first alternative that fits, or the findings of the likeliest. Alternatives
   often share a named type, so the verdict on each inner value is kept for the next attempt. */
#include "validators/checks/checker.h"
#include "validators/notation/dice.h"

typedef struct Trial {
    Span type, value;
    uint32_t kind, len;
} Trial;

typedef struct Verdict {
    Trial trial;
    bool fits;
    Value typed;
} Verdict;

/* Keeps the warnings of an attempt that succeeds, and nothing of one that fails. */
static bool fits(Checker *checker, const Type *type, const Value *value, Value *typed) {
    Findings *findings = &checker->worker->findings;
    size_t first = findings->count;
    bool was_trying = checker->trying;
    checker->trying = true;
    /* Checks work in place, so each attempt gets its own copy. */
    *typed = value_deep_copy(&checker->worker->arena, value);
    check_value(checker, type, typed);
    checker->trying = was_trying;
    for (size_t i = first; i < findings->count; i++) {
        if (findings->items[i]->severity == SEVERITY_ERROR) {
            findings->count = first;
            return false;
        }
    }
    return true;
}

/* Whether an object has the first field of a record, with a value that fits: its tag. */
static bool bears_tag(Checker *checker, const Type *type, const Value *value) {
    if (type->kind != TYPE_RECORD || !type->record->fields.count)
        return false;
    const Field *tag = type->record->fields.items[0];
    const Value *given = value_member(value, tag->name);
    size_t first = checker->worker->findings.count;
    Value typed;
    bool found = given && fits(checker, tag->type, given, &typed);
    checker->worker->findings.count = first;
    return found;
}

static void report_none(Checker *checker, const Type *type, Value *value) {
    const Type *likeliest = NULL;
    bool tagged = false, only_refs = true;
    VEC(const Type *) refs = {0};
    EACH (field, type->record->fields) {
        const Type *each = (*field)->type;
        if (!has_shape(each, value) || tagged)
            continue;
        likeliest = each;
        tagged = bears_tag(checker, each, value);
        only_refs &= each->kind == TYPE_ROW;
        PUSH(&checker->worker->arena, refs, each);
    }
    Value key;
    if (only_refs && likeliest && read_key(checker->worker, key_type(likeliest), value, &key))
        report_unknown_ref(checker, refs.items, refs.count, &key);
    else if (likeliest)
        check_value(checker, likeliest, value);
}

/* A reference into a table that is not there fits anything, so it is tried last. */
static bool fits_blindly(const Type *type) {
    return type->kind == TYPE_ROW && (type->ref.table->absent || type->ref.table->broken);
}

/* Games have held `d%` or `4dF` in the text of `dice or text`, so these are dice only as a last
 * resort. */
static bool has_special_dice(const Type *type, const Value *value) {
    if (value->kind == VALUE_TEXT)
        return type->kind == TYPE_LIST
                   ? has_special_dice(type->list.item, value)
                   : type->kind == TYPE_DICE && dice_are_special(value_text(value));
    for (size_t i = 0; type->kind == TYPE_LIST && value->kind == VALUE_LIST && i < value->len; i++)
        if (has_special_dice(type->list.item, &value->as.items[i]))
            return true;
    return false;
}

static Value holding(Checker *checker, const Record *record, size_t slot, Value held) {
    Value *slots = arena_alloc(&checker->worker->arena, record->fields.count * sizeof *slots);
    for (size_t i = 0; i < record->fields.count; i++)
        slots[i] = i == slot ? held : value_at(VALUE_ABSENT, value_span(&held));
    return held.kind == VALUE_BAD
               ? held
               : value_of_items(VALUE_RECORD, slots, record->fields.count, value_span(&held));
}

static bool try_each(Checker *checker, const Type *type, Value *value) {
    for (int last = 0; last < 2; last++) {
        EACH (field, type->record->fields) {
            const Type *each = (*field)->type;
            Value typed;
            if ((fits_blindly(each) || has_special_dice(each, value)) == last &&
                has_shape(each, value) && fits(checker, each, value, &typed)) {
                *value = holding(checker, type->record, (*field)->slot, typed);
                return true;
            }
        }
    }
    return false;
}

/* Each use of a named type is a copy, but all the copies have one span. */
static bool try_once(Checker *checker, const Type *type, Value *value) {
    Worker *worker = checker->worker;
    Trial trial = {type->span, value_span(value), value->kind, value->len};
    if ((value->kind != VALUE_OBJECT && value->kind != VALUE_LIST) || value->start == value->end)
        return try_each(checker, type, value);
    Verdict *verdict = map_get(checker->verdicts, (Str){(const char *)&trial, sizeof trial});
    if (verdict) {
        *value = verdict->fits ? verdict->typed : *value;
        return verdict->fits;
    }
    size_t findings = worker->findings.count;
    bool fitted = try_each(checker, type, value);
    /* A warning belongs to the copy that is kept, so a value with one is tried again. */
    if (worker->findings.count == findings) {
        verdict = arena_copy(&worker->arena, &(Verdict){trial, fitted, *value}, sizeof *verdict);
        *map_slot(&worker->arena, checker->verdicts,
                  (Str){(const char *)&verdict->trial, sizeof trial}) = verdict;
    }
    return fitted;
}

static void refuse_all(Checker *checker, const Type *type, Value *value) {
    size_t first = checker->worker->findings.count;
    if (checker->trying)
        refuse_shape(checker, type, value);
    else
        report_none(checker, type, value);
    /* Whatever the fault, the value is lost, and cannot be compiled. */
    for (size_t i = first; i < checker->worker->findings.count; i++) {
        Finding *finding = checker->worker->findings.items[i];
        finding->blocking |= finding->severity == SEVERITY_ERROR && is_relied_on(checker->field);
    }
    *value = value_at(VALUE_BAD, value_span(value));
}

void check_either(Checker *checker, const Type *type, Value *value) {
    Map verdicts = {0}, *outer = checker->verdicts;
    checker->verdicts = outer ? outer : &verdicts;
    if (!(outer ? try_once(checker, type, value) : try_each(checker, type, value)))
        refuse_all(checker, type, value);
    checker->verdicts = outer;
}
