/* Picks keys, and finds what a field's text stands for. A type is chosen only if every value fits
   it; when nearly all do, the field gets a remark instead. */
#include "compiler/infer/shape.h"
#include "validators/base/files.h"
#include "validators/base/suggest.h"
#include "validators/base/unicode.h"
#include "validators/notation/dice.h"
#include "validators/notation/html.h"
#include "validators/read/cell.h"

enum { LONGEST_KEY = 100, LONGEST_MEMBER = 24, MOST_ENUM_MEMBERS = 20 };

typedef struct Linker {
    Worker *worker;
    Arena *arena;
    const Survey *survey;
} Linker;

/* Where a shape stands. */
typedef struct Place {
    const Draft *table;
    const Member *member;
    Str name, outer_name; /* plain names of its field, and of the field around that */
    bool allows_nulls;
} Place;

static bool is_one_of(Str name, const char *const *names) {
    for (; *names; names++)
        if (str_is(name, *names))
            return true;
    return false;
}

/* Whether each word would make a C name of its own. */
static bool make_names(Arena *arena, const Words *words, size_t longest, bool skip_blanks) {
    Map seen = {0};
    EACH (word, words->all) {
        if (skip_blanks && !(*word)->text.len)
            continue;
        if ((*word)->text.len > longest || !is_spellable((*word)->text))
            return false;
        Str name = plain_name(arena, (*word)->text);
        void **slot = map_slot(arena, &seen, name);
        if (*slot || !name.len)
            return false;
        *slot = *word;
    }
    return true;
}

static bool is_id_name(Str name) {
    static const char *const names[] = {"id", "index", "key", "code", "slug", "uid", "uuid", NULL};
    return is_one_of(name, names) || str_ends_with(name, STR("symbol"));
}

/* 0 for a field that cannot be the key. */
static int key_merit(Arena *arena, const Draft *table, const Member *member) {
    static const char *const labels[] = {"name", "label", "title", "nom", NULL};
    Str name = plain_name(arena, member->name);
    if (!member->all_different || member->omit)
        return 0;
    if (member->shape->kind == SHAPE_NUMBER)
        return is_id_name(name) ? 2 : 0;
    if (!make_names(arena, &member->shape->words, LONGEST_KEY, false))
        return 0;
    bool is_first = member == table->record->members.items[0];
    return is_id_name(name)                    ? 5
           : is_one_of(name, labels)           ? 4
           : is_first && table->rows.count > 1 ? 3
                                               : 0;
}

static void pick_key(Arena *arena, Draft *table) {
    int best = 0;
    table->key = NULL;
    EACH (item, table->record->members) {
        Member *member = *item;
        int merit = table->keyed         ? str_equal(member->name, table->key_field)
                    : table->key_clashes ? 0
                                         : key_merit(arena, table, member);
        if (merit > best)
            table->key = member;
        best = MAX(best, merit);
    }
    bool has_dense = false;
    EACH (item, table->record->members) {
        Member *member = *item;
        const Shape *shape = member->shape;
        member->unique = member->all_different && is_id_name(plain_name(arena, member->name));
        member->dense = member->unique && !has_dense && shape->kind == SHAPE_NUMBER &&
                        (shape->low == 0 || shape->low == 1) &&
                        (size_t)(shape->high - shape->low) + 1 == table->rows.count &&
                        table->rows.count > 1;
        has_dense |= member->dense;
    }
}

/* How many values of a field pass a test. */
typedef struct Tally {
    size_t passed, total, words_passed;
    const Word *first_failure;
    Strs nulls;
} Tally;

typedef bool Test(Linker *linker, const Word *word, const void *context);

static Tally tally(Linker *linker, const Shape *shape, Place place, Test *test,
                   const void *context) {
    Tally result = {0};
    EACH (item, shape->words.all) {
        const Word *word = *item;
        if (test(linker, word, context)) {
            result.passed += word->count;
            result.words_passed++;
        } else if (place.allows_nulls && means_nothing(word->text)) {
            PUSH(linker->arena, result.nulls, word->text);
            continue;
        } else if (!result.first_failure) {
            result.first_failure = word;
        }
        result.total += word->count;
    }
    return result;
}

static bool nearly_all(Tally tally) {
    return tally.passed >= 3 && tally.total - tally.passed <= MAX(tally.total / 10, 1U);
}

static const char *place_of(Linker *linker, Span span) {
    Sources *sources = &linker->worker->run->sources;
    return format(linker->arena, "%.*s:%u",
                  STR_ARG(path_name(str_of(sources_get(sources, span.source)->path))),
                  source_position(sources, span.source, span.start).line);
}

static const char *near_miss(Linker *linker, Tally tally, const char *what, const char *type) {
    const Word *word = tally.first_failure;
    const char *shown = word->text.len <= 40
                            ? format(linker->arena, "%s at", text_quote(linker->arena, word->text))
                            : "the one at";
    return format(linker->arena,
                  "%zu of %zu values are %s, but not %s %s. Write `%s` to see each one.",
                  tally.passed, tally.total, what, shown, place_of(linker, word->first), type);
}

static bool is_among(Linker *linker, const Word *word, const void *words) {
    (void)linker;
    return map_get(&((const Words *)words)->by_text, word->text);
}

static bool is_dice(Linker *linker, const Word *word, const void *context) {
    (void)linker, (void)context;
    return !dice_parse(word->text, &(rulec_dice){0});
}

static bool is_number(Linker *linker, const Word *word, const void *context) {
    (void)linker, (void)context;
    return cell_is_number(word->text);
}

static bool is_html(Linker *linker, const Word *word, const void *context) {
    Value text = value_of_text(word->text, word->first);
    size_t before = linker->worker->findings.count;
    bool well_formed = html_check(linker->worker, &text, &(Strs){0});
    linker->worker->findings.count = before;
    (void)context;
    return well_formed;
}

static bool has_tag(Str text) {
    static const char *const signs[] = {"</", "<br", "<BR", "<li>", "<p>", "<hr"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_find(text, str_of(signs[i])) >= 0)
            return true;
    return false;
}

/* Whether a field's name holds a table's: "type" and "types", "ability_id" and "abilities". */
static bool names_table(Place place, Str table) {
    size_t plural = str_ends_with(table, STR("ies"))   ? 3
                    : str_ends_with(table, STR("ses")) ? 2
                                                       : str_ends_with(table, STR("s"));
    Str stem = str_slice(table, 0, table.len - plural);
    return stem.len > 2 && (str_find(place.name, stem) >= 0 ||
                            (is_id_name(place.name) && str_find(place.outer_name, stem) >= 0));
}

typedef struct Target {
    const Draft *table;
    Member *member;
    Tally tally;
    size_t merit;
} Target;

/* A few values are found among some table's keys by chance, and small numbers always are. */
static Target weigh_target(Linker *linker, const Shape *shape, Place place, const Draft *table,
                           Member *member) {
    Target target = {.table = table, .member = member};
    bool named = names_table(place, text_fold(linker->arena, table->name)),
         is_key = member == table->key;
    bool numeric = shape->kind == SHAPE_NUMBER;
    if (!member->all_different || member == place.member ||
        (member->shape->kind == SHAPE_NUMBER) != numeric ||
        (numeric && !(named && str_ends_with(place.name, STR("id")) && member->unique)) ||
        (!is_key && !named) || shape->words.all.count > 2 * table->rows.count + 2)
        return target;
    target.tally = tally(linker, shape, place, is_among, &member->shape->words);
    bool enough = target.tally.words_passed >= (named ? 1U : 3U);
    if (enough && (!target.tally.first_failure || nearly_all(target.tally)))
        target.merit = (target.tally.passed * 4 + (named ? 2 : 0) + is_key) << 24 |
                       (0xFFFFFF - MIN(table->rows.count, 0xFFFFFFU));
    return target;
}

static bool try_ref(Linker *linker, Shape *shape, Place place) {
    Target best = {0};
    EACH (table, linker->survey->tables) {
        EACH (member, (*table)->record->members) {
            Target target = weigh_target(linker, shape, place, *table, *member);
            best = target.merit > best.merit ? target : best;
        }
    }
    if (!best.merit)
        return false;
    bool by_key = best.member == best.table->key;
    const char *table = best.table->name.ptr, *by = str_copy(linker->arena, best.member->name);
    if (best.tally.first_failure) {
        shape->remark =
            by_key ? near_miss(linker, best.tally, format(linker->arena, "keys of %s", table),
                               format(linker->arena, "ref %s", table))
                   : near_miss(linker, best.tally, format(linker->arena, "in %s.%s", table, by),
                               format(linker->arena, "ref %s by %s", table, by));
    } else {
        shape->meaning = MEANS_REF;
        shape->target = best.table;
        shape->by = by_key ? NULL : best.member;
        shape->blanks = best.tally.nulls;
    }
    best.member->unique = true;
    return true;
}

static bool try_dice(Linker *linker, Shape *shape, Place place) {
    Tally dice = tally(linker, shape, place, is_dice, NULL),
          numbers = tally(linker, shape, place, is_number, NULL);
    if (shape->from_cells && numbers.first_failure && nearly_all(numbers) &&
        dice.passed <= numbers.passed)
        shape->remark = near_miss(linker, numbers, "numbers", "int");
    if (dice.passed <= numbers.passed)
        return shape->remark;
    if (!dice.first_failure) {
        shape->meaning = MEANS_DICE;
        shape->blanks = dice.nulls;
    } else if (nearly_all(dice)) {
        shape->remark = near_miss(linker, dice, "dice", "dice");
    }
    return shape->meaning || shape->remark;
}

static bool try_html(Linker *linker, Shape *shape, Place place) {
    bool tagged = false;
    EACH (word, shape->words.all)
        tagged = tagged || has_tag((*word)->text);
    if (!tagged)
        return false;
    Tally html = tally(linker, shape, place, is_html, NULL);
    if (html.first_failure)
        shape->remark = near_miss(linker, html, "well-formed HTML", "html");
    else
        shape->meaning = MEANS_HTML;
    return true;
}

/* A word used once, and nearly the same as one used often. */
static const char *likely_slip(Linker *linker, const Words *words) {
    Strs common = {0};
    EACH (word, words->all)
        if ((*word)->count > 2 && (*word)->text.len)
            PUSH(linker->arena, common, (*word)->text);
    EACH (word, words->all) {
        Str text = (*word)->text;
        Suggestion near = closest_name(linker->worker, text, common.items, common.count);
        /* "Rank 7" beside "Rank 1" is no slip. */
        if ((*word)->count == 1 && near.found && text.len &&
            text.ptr[text.len - 1] == near.name.ptr[near.name.len - 1])
            return format(linker->arena, "%s occurs only once, at %s. Is it a slip for %s?",
                          text_quote(linker->arena, text), place_of(linker, (*word)->first),
                          text_quote(linker->arena, near.name));
    }
    return NULL;
}

static void try_enum(Linker *linker, Shape *shape, Place place) {
    const Word *blank = map_get(&shape->words.by_text, STR(""));
    size_t count = shape->words.all.count - (blank != NULL),
           total = shape->words.total - (blank ? blank->count : 0);
    size_t rare_count = 0;
    EACH (word, shape->words.all)
        rare_count += (*word)->count == 1 && *word != blank;
    if (count < 2 || count > MOST_ENUM_MEMBERS || total < (count <= 4 ? 2 : 4) * count ||
        2 * rare_count > count || (blank && !place.allows_nulls) ||
        !make_names(linker->arena, &shape->words, LONGEST_MEMBER, true))
        return;
    shape->meaning = MEANS_ENUM;
    if (blank)
        PUSH(linker->arena, shape->blanks, STR(""));
    shape->remark = likely_slip(linker, &shape->words);
}

static void unlink_shape(Shape *shape) {
    EACH (member, shape->members)
        unlink_shape((*member)->shape);
    EACH (part, shape->parts)
        unlink_shape(*part);
    shape->meaning = MEANS_ITSELF;
    shape->blanks = (Strs){0};
    shape->remark = shape->words.total ? NULL : shape->remark;
}

/* In { index: ref spells, name: ... }, the name repeats the spell's and is no closed set. */
static void drop_copied_enums(const Shape *record) {
    const Draft *target = NULL;
    EACH (member, record->members)
        if ((*member)->shape->meaning == MEANS_REF && (*member)->shape->target->key &&
            str_equal((*member)->name, (*member)->shape->target->key->name))
            target = (*member)->shape->target;
    for (size_t i = 0; target && i < target->record->members.count; i++)
        EACH (member, record->members)
            if ((*member)->shape->meaning == MEANS_ENUM &&
                str_equal((*member)->name, target->record->members.items[i]->name))
                unlink_shape((*member)->shape);
}

static void link_shape(Linker *linker, Shape *shape, Place place) {
    EACH (member, shape->members) {
        Place inner = {place.table, *member, plain_name(linker->arena, (*member)->name), place.name,
                       true};
        if (*member != place.table->key && !((*member)->unique && (*member)->all_different))
            link_shape(linker, (*member)->shape, inner);
    }
    drop_copied_enums(shape);
    Place within = place;
    within.allows_nulls = false;
    EACH (part, shape->parts)
        link_shape(linker, *part, within);
    if (!shape->words.total || try_ref(linker, shape, place) || shape->kind != SHAPE_TEXT)
        return;
    if (!try_dice(linker, shape, place) && !try_html(linker, shape, place))
        try_enum(linker, shape, place);
}

void survey_link(Worker *worker, Survey *survey) {
    Linker linker = {worker, &worker->arena, survey};
    EACH (table, survey->tables) {
        unlink_shape((*table)->record);
        pick_key(linker.arena, *table);
    }
    EACH (table, survey->tables)
        link_shape(&linker, (*table)->record, (Place){.table = *table});
}
