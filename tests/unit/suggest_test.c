/* "Did you mean": which names are near a word, and when the repair is certain. */
#include "tests/unit/unit.h"
#include "validators/base/index.h"

static Suggestion nearness(Worker *worker, const char *word, const char *name) {
    return closest_name(worker, str_of(word), (Str[]){str_of(name)}, 1);
}

/* Straight from the definition. */
static size_t edits_between(const char *a, const char *b) {
    if (!*a || !*b)
        return strlen(a) + strlen(b);
    size_t changed = edits_between(a + 1, b + 1) + (*a != *b);
    if (*a == *b)
        return changed;
    size_t added = edits_between(a, b + 1) + 1, dropped = edits_between(a + 1, b) + 1;
    size_t swapped = a[0] == b[1] && a[1] == b[0] ? edits_between(a + 2, b + 2) + 1 : SIZE_MAX;
    return MIN(MIN(changed, swapped), MIN(added, dropped));
}

/* "", "a", "b", "c", "aa"... */
static const char *nth_word(Arena *arena, size_t n) {
    return n ? format(arena, "%s%c", nth_word(arena, (n - 1) / 3), "abc"[(n - 1) % 3]) : "";
}

TEST(suggest, a_longer_word_may_have_more_slips) {
    enum { WORDS_OF_UP_TO_FOUR = 121 };
    static const size_t allowed[] = {0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3};
    static const char *const frames[][2] = {{"", ""}, {"x", "y"}, {"xxxx", "yyyyy"}};
    Run run;
    Worker *worker = run_begin(&run, 1);
    size_t wrong = 0;
    for (size_t frame = 0; frame < COUNT_OF(frames); frame++) {
        const char *cores[WORDS_OF_UP_TO_FOUR], *words[WORDS_OF_UP_TO_FOUR];
        for (size_t i = 0; i < WORDS_OF_UP_TO_FOUR; i++) {
            cores[i] = nth_word(&worker->arena, i);
            words[i] =
                format(&worker->arena, "%s%s%s", frames[frame][0], cores[i], frames[frame][1]);
        }
        for (size_t i = 0; i < WORDS_OF_UP_TO_FOUR; i++)
            for (size_t j = 0; j < WORDS_OF_UP_TO_FOUR; j++)
                wrong += nearness(worker, words[i], words[j]).found !=
                         (edits_between(cores[i], cores[j]) <= allowed[strlen(words[i])]);
    }
    CU_ASSERT_EQUAL(wrong, 0);
    run_end(&run);
}

TEST(suggest, slips_more_than_96_bytes_apart_are_not_forgiven) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Arena *arena = &worker->arena;
    const char *near = format(arena, "a%094da", 0), *far = format(arena, "b%095db", 0);
    CU_ASSERT(nearness(worker, near, format(arena, "b%094db", 0)).found);
    CU_ASSERT(!nearness(worker, near, far).found && !nearness(worker, far, near).found);
    CU_ASSERT(nearness(worker, format(arena, "a%0200d", 0), format(arena, "b%0200d", 0)).found);
    CU_ASSERT(nearness(worker, format(arena, "%0200da", 0), format(arena, "%0200d", 0)).found);
    run_end(&run);
}

TEST(suggest, the_nearest_wins_and_then_the_first) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Str names[] = {STR("dragxx"), STR("dragox"), STR("dragoy"), STR("Imp"),
                   STR("IMP"),    STR("Bat"),    STR("Bat"),    STR("dragox")};
    Suggestion dragon = closest_name(worker, STR("dragon"), names, COUNT_OF(names));
    Suggestion imp = closest_name(worker, STR("imp"), names, COUNT_OF(names));
    Suggestion bat = closest_name(worker, STR("bat"), names, COUNT_OF(names));
    CU_ASSERT(dragon.index == 1 && !dragon.certain);
    CU_ASSERT(imp.index == 3 && !imp.certain);
    CU_ASSERT(bat.index == 5 && bat.certain);
    run_end(&run);
}

TEST(suggest, a_mark_is_an_accent_only_on_latin_and_greek_letters) {
    static const struct {
        const char *word, *name;
        bool certain;
    } cases[] = {
        {"ete", "Été", true},       {"αλφα", "άλφα", true},   {"мой", "МОЙ", true},
        {"\u0301abc", "abc", true}, {"мой e", "мой é", true}, {"мои", "мой", false},
        {"カス", "ガス", false},    {"йи", "ий", false},      {"\u0435", "\u0400", false},
        {"क", "क\u093E", false},    {"ж", "ж\u20DD", false},
    };
    Run run;
    Worker *worker = run_begin(&run, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Suggestion near = nearness(worker, cases[i].word, cases[i].name);
        CU_ASSERT(near.found && near.certain == cases[i].certain);
    }
    run_end(&run);
}

TEST(suggest, among_many_names_any_single_slip_is_found) {
    enum { MANY = 1025 };
    Run run;
    Worker *worker = run_begin(&run, 1);
    Arena *arena = &worker->arena;
    Str *names = NEW_ARRAY(arena, Str, MANY);
    for (size_t i = 0; i < MANY; i++)
        names[i] = str_of(format(arena, "%010llx", hash_mix(1, i) % 0xFFFFFFFFFFULL));
    names[1] = str_of(format(arena, "%095da", 0));
    names[2] = str_of(format(arena, "%0200db", 0));
    const Speller *speller = speller_new(arena, names, MANY);
    size_t wrong = 0;
    for (size_t i = 3; i < MANY; i++) {
        int at = (int)(i % 10);
        const char *name = names[i].ptr;
        const char *slips[] = {name, format(arena, "%.*s%s", at, name, name + at + 1),
                               format(arena, "%.*sx%s", at, name, name + at + 1),
                               format(arena, "%.*sx%s", at, name, name + at)};
        for (size_t slip = 0; slip < COUNT_OF(slips); slip++)
            wrong += speller_closest(speller, worker, str_of(slips[slip])).index != i;
    }
    CU_ASSERT_EQUAL(wrong, 0);
    CU_ASSERT(speller_closest(speller, worker, names[0]).certain);
    CU_ASSERT_EQUAL(speller_closest(speller, worker, str_of(format(arena, "%095dx", 0))).index, 1);
    CU_ASSERT_EQUAL(speller_closest(speller, worker, str_of(format(arena, "%0200dB", 0))).index, 2);

    Str two_slips = str_of(format(arena, "xx%s", names[9].ptr + 2));
    CU_ASSERT_FALSE(speller_closest(speller, worker, two_slips).found);
    CU_ASSERT_EQUAL(speller_closest(speller_new(arena, names, MANY - 1), worker, two_slips).index,
                    9);
    run_end(&run);
}
