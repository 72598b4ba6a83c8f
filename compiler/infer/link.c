/* Finds what a field's values stand for. A type is chosen only if every value fits it; when nearly
   all do, the field gets a remark instead. */
#include "compiler/infer/linker.h"
#include "validators/base/messages/infer.h"
#include "validators/base/number.h"
#include "validators/base/path.h"
#include "validators/base/suggest.h"
#include "validators/notation/dice.h"
#include "validators/notation/html.h"
#include "validators/read/cell.h"

enum { LONGEST_MEMBER = 24, MOST_ENUM_MEMBERS = 20 };

static Str word_text(Arena *arena, const Shape *shape, const Word *word) {
    return shape->words.are_numbers ? str_of(number_text(arena, word->number, 0)) : word->text;
}

Tally tally(Linker *linker, const Shape *shape, FieldPlace place, WordTest *test,
            const void *context) {
    Tally result = {.total = shape->words.total};
    size_t failed = 0;
    EACH (word, shape->words.all) {
        if (test(linker, word, context)) {
            result.passed += word->count;
            result.words_passed++;
        } else if (place.allows_nulls &&
                   (shape->words.are_numbers ? word->number == 0 || word->number == -1
                                             : means_nothing(word->text))) {
            PUSH(linker->arena, result.nulls, word_text(linker->arena, shape, word));
            result.total -= word->count;
        } else {
            result.first_failure = result.first_failure ? result.first_failure : word;
            if ((failed += word->count) > result.total / 10 + 1)
                break;
        }
    }
    return result;
}

bool nearly_all(Tally tally) {
    return tally.passed >= 3 && tally.total - tally.passed <= MAX(tally.total / 10, 1U);
}

static const char *place_of(Linker *linker, Span span) {
    Sources *sources = &linker->worker->run->sources;
    return format(linker->arena, "%.*s:%u",
                  STR_ARG(path_name(str_of(sources_get(sources, span.source)->path))),
                  source_position(sources, span.source, span.start).line);
}

const Message *near_miss(Linker *linker, const Shape *shape, Tally tally, const Message *what,
                         const char *type) {
    Str text = word_text(linker->arena, shape, tally.first_failure);
    const char *place = place_of(linker, tally.first_failure->first);
    return text.len <= 40 ? KEEP(linker->arena, draft_near_miss, tally.passed, tally.total, what,
                                 QUOTED(text), place, type)
                          : KEEP(linker->arena, draft_near_miss_long, tally.passed, tally.total,
                                 what, place, type);
}

static bool is_dice(Linker *linker, const Word *word, const void *context) {
    (void)linker, (void)context;
    return !dice_read(word->text, &(rulec_dice){0});
}

static bool is_number(Linker *linker, const Word *word, const void *context) {
    (void)linker, (void)context;
    return cell_is_number(word->text);
}

static bool is_well_formed(Linker *linker, const Word *word, const void *context) {
    Value text = value_of_text(word->text, word->first);
    size_t before = linker->worker->findings.count;
    bool well_formed = html_check(linker->worker, &text, &(Strs){0});
    linker->worker->findings.count = before;
    (void)context;
    return well_formed;
}

static bool has_tag(Str text) {
    static const char *const signs[] = {"</", "<br", "<BR", "<li>", "<p>", "<hr"};
    for (size_t i = 0; i < COUNT_OF(signs) && memchr(text.ptr, '<', text.len); i++)
        if (str_find(text, str_of(signs[i])) >= 0)
            return true;
    return false;
}

static bool try_dice(Linker *linker, Shape *shape, FieldPlace place) {
    Tally dice = tally(linker, shape, place, is_dice, NULL),
          numbers = tally(linker, shape, place, is_number, NULL);
    if (shape->from_cells && numbers.first_failure && nearly_all(numbers) &&
        dice.passed <= numbers.passed)
        shape->remark = near_miss(linker, shape, numbers, WORDS(draft_numbers), "int");
    if (dice.passed <= numbers.passed)
        return shape->remark;
    if (!dice.first_failure) {
        shape->meaning = MEANS_DICE;
        shape->nulls = dice.nulls;
    } else if (nearly_all(dice)) {
        shape->remark = near_miss(linker, shape, dice, WORDS(draft_dice), "dice");
    }
    return shape->meaning || shape->remark;
}

static bool try_html(Linker *linker, Shape *shape, FieldPlace place) {
    bool tagged = false;
    EACH (word, shape->words.all)
        tagged = tagged || has_tag(word->text);
    Tally html = tagged ? tally(linker, shape, place, is_well_formed, NULL) : (Tally){0};
    if (html.first_failure && nearly_all(html))
        shape->remark = near_miss(linker, shape, html, WORDS(draft_html), "html");
    else if (html.first_failure)
        shape->remark =
            KEEP(linker->arena, draft_broken_html, place_of(linker, html.first_failure->first));
    else if (tagged)
        shape->meaning = MEANS_HTML;
    return tagged;
}

/* A word used once, and nearly the same as one used often. */
static const Message *likely_slip(Linker *linker, const Words *words) {
    Strs common = {0};
    EACH (word, words->all)
        if (word->count > 2 && word->text.len)
            PUSH(linker->arena, common, word->text);
    EACH (word, words->all) {
        Str text = word->text;
        Suggestion near = word->count == 1 && text.len
                              ? closest_name(linker->worker, text, common.items, common.count)
                              : (Suggestion){0};
        /* "Rank 7" beside "Rank 1" is no slip. */
        if (near.found && text.ptr[text.len - 1] == near.name.ptr[near.name.len - 1])
            return KEEP(linker->arena, draft_slip, QUOTED(text), place_of(linker, word->first),
                        QUOTED(near.name));
    }
    return NULL;
}

static void try_enum(Linker *linker, Shape *shape, FieldPlace place) {
    const Word *blank = words_find(&shape->words, &(Word){.text = STR("")});
    size_t count = shape->words.all.count - (blank != NULL),
           total = shape->words.total - (blank ? blank->count : 0);
    size_t rare_count = 0;
    EACH (word, shape->words.all)
        rare_count += word->count == 1 && word != blank;
    if (count < 2 || count > MOST_ENUM_MEMBERS || total < (count <= 4 ? 2 : 4) * count ||
        2 * rare_count > count || (blank && !place.allows_nulls) ||
        !make_names(&linker->worker->scratch, &shape->words, LONGEST_MEMBER, true))
        return;
    shape->meaning = MEANS_ENUM;
    if (blank)
        PUSH(linker->arena, shape->nulls, STR(""));
    shape->remark = likely_slip(linker, &shape->words);
}

/* In { index: ref spells, name: ... }, the name repeats the spell's and is no closed set. */
static void drop_copied_enums(const Shape *record) {
    const Draft *target = NULL;
    EACH (member, record->members) {
        const Shape *shape = (*member)->shape;
        if (shape->meaning == MEANS_REF && shape->target->key.count &&
            str_equal((*member)->name, shape->target->key.items[0]->name))
            target = shape->target;
    }
    for (size_t i = 0; target && i < target->record->members.count; i++) {
        EACH (member, record->members) {
            Shape *shape = (*member)->shape;
            if (shape->meaning == MEANS_ENUM &&
                str_equal((*member)->name, target->record->members.items[i]->name))
                *shape = (Shape){.kind = SHAPE_TEXT, .words = shape->words};
        }
    }
}

static void link_shape(Linker *linker, Shape *shape, FieldPlace place);

static void link_member(Linker *linker, Member *member, FieldPlace outer) {
    const Draft *table = outer.table;
    FieldPlace place = {table,      member, parted_name(linker->arena, member->name),
                        outer.name, true,   false};
    EACH (part, table->key)
        place.is_key |= *part == member;
    place.allows_nulls = !place.is_key;
    if (!place.is_key && !member->unique)
        link_shape(linker, member->shape, place);
    else if (place.is_key && is_foreign_id_name(place.name) && !table->from.keyed)
        try_ref(linker, member->shape, place);
    member->inherit = !outer.member && member->shape->target == table && !member->shape->by &&
                      member->optional &&
                      is_one_of(place.name, "inherit inherits extends copy_from based_on");
}

static void link_shape(Linker *linker, Shape *shape, FieldPlace place) {
    EACH (member, shape->members)
        link_member(linker, *member, place);
    drop_copied_enums(shape);
    FieldPlace within = place;
    within.allows_nulls = false;
    EACH (part, shape->parts)
        link_shape(linker, *part, within);
    if (shape->is_unseen && is_foreign_id_name(place.name))
        try_ref(linker, shape, place);
    if (shape->words.total && !try_ref(linker, shape, place) && shape->kind == SHAPE_TEXT &&
        !try_dice(linker, shape, place) && !try_html(linker, shape, place))
        try_enum(linker, shape, place);
    if (shape->quoted.source)
        shape->remark = KEEP(linker->arena, draft_quoted_number, place_of(linker, shape->quoted));
}

void survey_link(Worker *worker, Survey *survey) {
    Linker linker = {worker, &worker->arena, .survey = survey};
    index_targets(&linker);
    EACH (table, survey->tables)
        link_shape(&linker, (*table)->record, (FieldPlace){.table = *table});
}
