/* Holds each translation against its source text, and finds the texts that nothing uses. */
#include "validators/base/rewrite.h"
#include "validators/checks/checker.h"
#include "validators/checks/checks.h"
#include "validators/notation/marks.h"

typedef struct Placed {
    Str written, meaning;
    Span span;
} Placed;

typedef VEC(Placed) Marks;

/* One text in two languages. */
typedef struct Pairing {
    Checker checker; /* at the translation */
    Str source_language;
    Value source, text;
} Pairing;

static void gather(Arena *arena, const Value *value, MarkKind kind, Marks *marks) {
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        gather(arena, &value->as.items[i], kind, marks);
    if (value->kind != VALUE_TEXT)
        return;
    Str text = value_text(value);
    for (Mark mark = {0}; (mark = next_mark(arena, text, mark.end)).kind != MARK_END;)
        if (mark.kind == kind)
            PUSH(arena, *marks,
                 (Placed){str_slice(text, mark.start, mark.end), mark.meaning,
                          text_span(value, mark.start, mark.end)});
}

/* The first of `these` that `those` lack; with `counting`, that they have fewer times. */
static const Placed *first_unmatched(Arena *arena, Marks these, Marks those, bool counting) {
    Map counts = {0};
    EACH (mark, those) {
        void **count = map_slot(arena, &counts, mark->meaning);
        *count = *count ? *count : NEW(arena, size_t);
        ++*(size_t *)*count;
    }
    EACH (mark, these) {
        size_t *count = map_get(&counts, mark->meaning);
        if (!count || !*count)
            return mark;
        *count -= counting;
    }
    return NULL;
}

/* Either of the two may be NULL. */
static Finding *report_marks(Pairing *pairing, Rule rule, const Placed *extra,
                             const Placed *lacking) {
    Str language = pairing->source_language;
    Value place = extra ? value_of_text(extra->written, extra->span) : pairing->text;
    Finding *finding =
        fault(&pairing->checker, rule, &place,
              !extra    ? SAY(mark_left_out, lacking->written, language)
              : lacking ? SAY(mark_differs, extra->written, language, lacking->written)
                        : SAY(mark_not_in_source, extra->written, language));
    finding->blocking = false;
    add_note(pairing->checker.worker, finding,
             lacking ? lacking->span : value_span(&pairing->source), SAY(the_source_text));
    return finding;
}

static size_t count_texts(const Value *value) {
    size_t count = value->kind == VALUE_TEXT;
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        count += count_texts(&value->as.items[i]);
    return count;
}

/* Languages have different numbers of plural forms, so of several texts only the set counts. */
static void compare_marks(Pairing *pairing, MarkKind kind) {
    Arena *scratch = &pairing->checker.worker->scratch;
    Marks theirs = {0}, ours = {0};
    gather(scratch, &pairing->source, kind, &theirs);
    gather(scratch, &pairing->text, kind, &ours);
    bool counting = kind != MARK_NAMED && count_texts(&pairing->source) == 1 &&
                    count_texts(&pairing->text) == 1;
    const Placed *extra = first_unmatched(scratch, ours, theirs, counting);
    const Placed *lacking = first_unmatched(scratch, theirs, ours, counting);
    Rule rule = kind == MARK_DICE ? RULE_DICE_MISMATCH : RULE_PLACEHOLDER_MISMATCH;
    if (extra || lacking) {
        report_marks(pairing, rule, extra, lacking);
        return;
    }
    for (size_t i = 0; kind == MARK_IN_ORDER && counting && i < ours.count; i++) {
        if (!str_equal(ours.items[i].meaning, theirs.items[i].meaning)) {
            report_marks(pairing, rule, &ours.items[i], &theirs.items[i])->help =
                WORDS(marks_go_in_order);
            return;
        }
    }
}

static bool is_blank(const Value *value) {
    return value->kind == VALUE_ABSENT || (value->kind == VALUE_TEXT && !value->len);
}

static bool has_bad_part(const Value *value) {
    for (size_t i = 0; (value->kind == VALUE_LIST || value->kind == VALUE_RECORD) && i < value->len;
         i++)
        if (has_bad_part(&value->as.items[i]))
            return true;
    return value->kind == VALUE_BAD;
}

/* At the empty cell or text where there is one, else at the source text. */
static void report_lack(Pairing *pairing, const Translation *translation, size_t id, Str language) {
    Checker *checker = &pairing->checker;
    Arena *arena = &checker->worker->arena;
    bool has_place = pairing->text.source && pairing->text.start == pairing->text.end;
    Value place = has_place ? pairing->text : pairing->source;
    Finding *finding = fault(checker, RULE_MISSING_TRANSLATION, &place,
                             SAY(lacks_translation, translation->name,
                                 QUOTED(label_of_row(arena, translation->table, id)), language));
    finding->value = str_copy(arena, language);
}

static void check_language(Worker *worker, const Program *program, const Translation *translation,
                           size_t language, const Field *field) {
    const Table *table = translation->table;
    const uint32_t *foreign_ids = table->foreign ? table->store.foreign_ids[language] : NULL;
    bool may_be_lost = table->foreign && (table->broken || table->foreign->lost_keys);
    const Path path = {.name = field->name};
    for (size_t id = 0; id < table->row_count; id++) {
        bool apart = foreign_ids && foreign_ids[id];
        Pairing pairing = {checker_at(worker, apart ? table->foreign : table,
                                      apart ? foreign_ids[id] - 1 : id, field, &path),
                           program->languages.items[translation->source_language],
                           row_field(table, id, translation->source),
                           translated_value(translation, id, language)};
        if (!table->foreign && is_blank(&pairing.source) && !is_blank(&pairing.text) &&
            !has_bad_part(&pairing.text))
            fault(&pairing.checker, RULE_UNUSED_TEXT, &pairing.text,
                  SAY(text_has_no_source, QUOTED(label_of_row(&worker->said, table, id)),
                      program->languages.items[translation->source_language]));
        if (is_blank(&pairing.source) || has_bad_part(&pairing.source) ||
            has_bad_part(&pairing.text))
            continue;
        ArenaMark mark = arena_mark(&worker->scratch);
        if (!is_blank(&pairing.text)) {
            compare_marks(&pairing, MARK_NAMED);
            compare_marks(&pairing, MARK_IN_ORDER);
            compare_marks(&pairing, MARK_DICE);
        } else if (apart || !may_be_lost) {
            report_lack(&pairing, translation, id, program->languages.items[language]);
        }
        arena_rewind(&worker->scratch, mark);
    }
}

/* Whether its rows are nothing but texts, so that one that is not referred to has no use. */
static bool holds_only_texts(const Table *table) {
    size_t count = table_key_fields(table).count + (table->language != NULL), compiled = 0;
    EACH (translation, table->translations)
        count += MAX(translation->columns.count, 1U);
    EACH (field, table->record->fields)
        compiled += !(*field)->omit || (*field)->needed;
    return compiled <= count && table_key_fields(table).count;
}

/* False when no field refers to the texts, or when some references could not be read. */
static bool mark_used(Worker *worker, const Program *program, const Table *texts, bool *used) {
    bool any = false;
    Values refs = {0};
    EACH (each, program->tables) {
        const Table *table = *each;
        EACH (field, table->record->fields) {
            if (!refers_to((*field)->type, texts))
                continue;
            if (table->broken || table->absent)
                return false;
            any |= table != texts;
            for (size_t id = 0; id < table->row_count; id++) {
                Value value = row_field(table, id, *field);
                collect_refs(&worker->scratch, &value, texts, &refs);
                while (refs.count)
                    used[refs.items[--refs.count].len] = true;
            }
        }
    }
    EACH (literal, program->key_literals) {
        int64_t id = literal->table == texts ? table_find(texts, &literal->key) : NOT_FOUND;
        if (id != NOT_FOUND)
            used[id] = true;
    }
    return any;
}

static void check_use(Worker *worker, const Program *program, const Table *table) {
    ArenaMark mark = arena_mark(&worker->scratch);
    bool *used = NEW_ARRAY(&worker->scratch, bool, table->row_count);
    const Field *field = table_key_fields(table).items[0];
    const Path path = {.name = field->name};
    size_t count = mark_used(worker, program, table, used) ? table->row_count : 0;
    for (size_t id = 0; id < count; id++) {
        Value key = row_key(table, id);
        Checker checker = checker_at(worker, table, id, field, &path);
        /* Of two rows with one key, references find only the first. */
        if (!used[id] && value_known(&key) &&
            table_find(table, table->key ? &key : key.as.items) == (int64_t)id)
            fault(&checker, RULE_UNUSED_TEXT, &key,
                  SAY(text_is_unused, key_in_words(&worker->arena, &key)));
    }
    arena_rewind(&worker->scratch, mark);
}

void check_translations(Worker *worker, const Program *program, const Table *table) {
    if (table->faulty || !table->translations.count)
        return;
    EACH (translation, table->translations) {
        for (size_t i = 1; i < translation->columns.count; i++)
            check_language(worker, program, translation, translation->columns.items[i].language,
                           translation->columns.items[i].field);
        for (size_t language = 0; table->foreign && language < program->languages.count; language++)
            if (table->store.foreign_ids[language])
                check_language(worker, program, translation, language, translation->source);
    }
    if (!program->broken && holds_only_texts(table))
        check_use(worker, program, table);
}
