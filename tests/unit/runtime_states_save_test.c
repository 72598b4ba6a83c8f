/* Saves of states by their stable codes. */
#include "tests/unit/states.h"

static const rulec_state_code codes[] = {
    {100, PLAIN},  {101, MIGHT},   {102, LONGER}, {103, FRESH},  {104, SWAPPED}, {105, FIRST},
    {106, SLOWED}, {107, STUNNED}, {108, PRONE},  {109, SOAKED}, {110, WARD},    {111, BLEEDING}};

/* After an edit: FRESH and PLAIN have traded ids, and MIGHT has been merged into PLAIN. */
static const rulec_state_code edited[] = {{103, PLAIN}, {100, FRESH}, {101, FRESH}};

static uint8_t save[RULEC_SAVE_SIZE(RULEC_SAVED_PLACE * STATE_COUNT) + 1];

#define KNOWING(list) (&(rulec_saved){.codes = (list), .code_count = COUNT_OF(list)})

static size_t save_list(const Bearer *b, const rulec_rng *rng) {
    return rulec_states_save_list(save, sizeof save, rng, codes, b->list, b->count);
}

TEST(runtime_states_save, a_list_comes_back_whole) {
    Bearer b, loaded;
    rulec_rng rng = {.state = {1, 2, 3, 4}}, loaded_rng = {0};
    with_list(&b);
    apply(&b, MIGHT, -3, 70000, -300);
    apply(&b, STUNNED, 2, 0, 0);
    size_t size = save_list(&b, &rng);
    CU_ASSERT_EQUAL(size, RULEC_SAVE_SIZE(4 * RULEC_SAVED_APPLICATION));
    CU_ASSERT_EQUAL(
        rulec_states_load_list(KNOWING(codes), save, size, &loaded_rng, with_list(&loaded)),
        RULEC_LOAD_OK);
    CU_ASSERT(loaded.count == 4 && memcmp(loaded.list, b.list, sizeof b.list) == 0);
    CU_ASSERT_EQUAL(loaded_rng.state[3], 4);
    CU_ASSERT_EQUAL(rulec_states_save_list(save, size - 1, &rng, codes, b.list, b.count), 0);
    CU_ASSERT_EQUAL(rulec_states_save_list(NULL, size, &rng, codes, b.list, b.count), 0);
}

TEST(runtime_states_save, a_refused_load_changes_nothing) {
    Bearer b, loaded;
    rulec_rng rng = {0};
    with_list(&b);
    rulec_states *view = with_list(&loaded);
    apply(&b, PLAIN, 1, 0, 0);
    apply(&b, WARD, 1, 0, 0);
    apply(&loaded, SOAKED, 1, 0, 0);
    size_t size = save_list(&b, NULL);
    CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(edited), save, size, NULL, view),
                    RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(codes), save, size, &rng, view),
                    RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(codes), NULL, size, NULL, view),
                    RULEC_LOAD_DAMAGED);
    for (size_t cut = 0; cut < size; cut++)
        CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(codes), save, cut, NULL, view),
                        RULEC_LOAD_DAMAGED);
    view->capacity = 1;
    CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(codes), save, size, NULL, view),
                    RULEC_LOAD_OTHER_RULES);
    CU_ASSERT(loaded.count == 1 && loaded.list[0].state == SOAKED);
}

TEST(runtime_states_save, stacks_clocks_and_order_follow_the_rules_of_today) {
    Bearer b, loaded;
    with_list(&b);
    apply(&b, PLAIN, 7, 0, 0);
    apply(&b, MIGHT, 2, 0, 0);
    apply(&b, FRESH, 1, 0, 0);
    rulec_states_pass_quietly(b.list, b.count, 120);
    size_t size = save_list(&b, NULL);
    rulec_states_load_list(KNOWING(codes), save, size, NULL, with_list(&loaded));
    CU_ASSERT_EQUAL(loaded.list[2].beat, 380);
    rulec_states_load_list(KNOWING(edited), save, size, NULL, with_list(&loaded));
    CU_ASSERT(loaded.list[0].state == PLAIN && loaded.list[0].beat == 0);
    CU_ASSERT(loaded.count == 2 && loaded.list[1].stacks == 1 && loaded.list[1].beat == 500);
}

/* The checksum does not stop a player who edits a save, so any entries must be safe to play. */
TEST(runtime_states_save, edited_entries_load_as_something_that_plays) {
    rulec_rng rng;
    rulec_rng_seed(&rng, 1);
    for (int trial = 0; trial < 500; trial++) {
        uint8_t entries[CAPACITY * RULEC_SAVED_APPLICATION];
        for (size_t i = 0; i < sizeof entries; i++) {
            size_t within = i % RULEC_SAVED_APPLICATION;
            int32_t byte =
                within ? rulec_rng_range(&rng, -255, 510) : rulec_rng_range(&rng, 100, 111);
            entries[i] = (uint8_t)(within && within < 4 ? 0 : MAX(0, MIN(byte, 255)));
        }
        Bearer b;
        size_t size = rulec_save_format(RULEC_CODED_FORMAT, save, sizeof save,
                                        RULEC_SAVED_APPLICATION, NULL, entries, sizeof entries);
        CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(codes), save, size, NULL, with_list(&b)),
                        RULEC_LOAD_OK);
        for (unsigned id = 0; id < STATE_COUNT; id++) {
            apply(&b, id, rulec_rng_range(&rng, -2, 2), INT32_MAX, 0);
            int32_t due = rulec_states_pass_quietly(b.list, b.count, INT32_MAX);
            if (due)
                rulec_states_reach(&b.view, due);
            rulec_states_count_phase(&b.view, TURN);
            rulec_states_settle_list(&b.view);
            for (unsigned at = 0; at < b.count; at++)
                CU_ASSERT(at < CAPACITY && b.list[at].stacks && b.list[at].left >= 0 &&
                          b.list[at].beat >= 0);
        }
    }
}

static rulec_load_status load_places(rulec_saved *known, const uint8_t *in, size_t size,
                                     rulec_state *places) {
    return rulec_states_load_places(known, in, size, NULL, places, STATE_COUNT, 9);
}

TEST(runtime_states_save, places_outlast_moved_merged_and_unused_states) {
    rulec_state places[STATE_COUNT] = {[PLAIN] = {4, 1}, [MIGHT] = {5, 2}, [FRESH] = {6, 3}};
    rulec_state loaded[STATE_COUNT] = {[WARD] = {1, 1}};
    Bearer b;
    size_t size = rulec_states_save_places(save, sizeof save, NULL, codes, places, STATE_COUNT, 9);
    CU_ASSERT_EQUAL(load_places(KNOWING(edited), save, size, loaded), RULEC_LOAD_OK);
    CU_ASSERT(loaded[PLAIN].stacks == 6 && loaded[FRESH].stacks == 5 && loaded[FRESH].rounds == 2);
    CU_ASSERT_EQUAL(loaded[WARD].stacks, 0);
    CU_ASSERT_EQUAL(rulec_states_load_list(KNOWING(codes), save, size, NULL, with_list(&b)),
                    RULEC_LOAD_OK);
    CU_ASSERT(b.count == 3 && stacks_of(&b, PLAIN) == 4);
    CU_ASSERT_EQUAL(load_places(KNOWING(codes), save, size, NULL), RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(load_places(KNOWING(codes), save, size - 1, loaded), RULEC_LOAD_DAMAGED);
    CU_ASSERT_EQUAL(rulec_states_save_places(NULL, size, NULL, codes, places, STATE_COUNT, 9), 0);
    CU_ASSERT_EQUAL(load_places(KNOWING(codes), save, 0, loaded), RULEC_LOAD_DAMAGED);
    CU_ASSERT_EQUAL(load_places(KNOWING(codes), NULL, size, loaded), RULEC_LOAD_DAMAGED);
    CU_ASSERT_EQUAL(rulec_states_save_places(save, sizeof save, NULL, codes, NULL, STATE_COUNT, 9),
                    0);
}

TEST(runtime_states_save, format_1_of_another_table_is_not_taken_for_a_padded_one) {
    uint8_t bytes[RULEC_SAVED_PLACE * STATE_COUNT] = {0};
    rulec_state loaded[STATE_COUNT];
    size_t size = rulec_save(save, sizeof save, 1, NULL, bytes, sizeof bytes);
    CU_ASSERT_EQUAL(load_places(KNOWING(codes), save, size, loaded), RULEC_LOAD_OTHER_RULES);
}

TEST(runtime_states_save, a_save_never_passes_its_room) {
    enum { PLACES = RULEC_SAVED_PLACE * STATE_COUNT + 9, LIST = RULEC_SAVED_APPLICATION + 9 };
    const rulec_state places[STATE_COUNT] = {{1, 2}};
    Bearer b;
    with_list(&b);
    apply(&b, WARD, 1, 0, 0);
    for (size_t room = 0; room <= PLACES; room++) {
        memset(save, 0xEE, sizeof save);
        size_t size = rulec_states_save_list(save, room, NULL, codes, b.list, b.count);
        CU_ASSERT(size == (room < LIST ? 0 : LIST) && (size || save[5] == 0xEE));
        size = rulec_states_save_places(save, room, NULL, codes, places, STATE_COUNT, 9);
        CU_ASSERT_EQUAL(size, room == PLACES ? PLACES : room < 33 ? 0 : 33);
        CU_ASSERT_EQUAL(save[room], 0xEE);
    }
}

TEST(runtime_states_save, a_load_reads_only_its_codes_and_writes_only_its_places) {
    rulec_state places[STATE_COUNT + 1] = {
        [PLAIN] = {4, 1}, [MIGHT] = {4, 2}, [STATE_COUNT] = {7, 7}};
    int32_t context = 0;
    rulec_rng rng = {.state = {1, 2, 3, 4}, .context = &context};
    size_t size = rulec_states_save_places(save, sizeof save, &rng, codes, places, STATE_COUNT, 9);
    rulec_saved fewer = {.codes = codes, .code_count = 1};
    CU_ASSERT_EQUAL(rulec_states_load_places(&fewer, save, size, &rng, places, STATE_COUNT, 9),
                    RULEC_LOAD_OTHER_RULES);
    CU_ASSERT_EQUAL(
        rulec_states_load_places(KNOWING(edited), save, size, &rng, places, STATE_COUNT, 9),
        RULEC_LOAD_OK);
    CU_ASSERT(places[STATE_COUNT].stacks == 7 && !rng.roll && rng.context == &context);
    /* Of two merged states with as many stacks, the first counts. */
    CU_ASSERT_EQUAL(places[FRESH].rounds, 1);
}

TEST(runtime_states_save, a_saved_beat_is_no_longer_than_the_rules) {
    Bearer b, loaded;
    with_list(&b);
    apply(&b, FRESH, 1, 0, 0);
    b.list[0].beat = 501;
    rulec_states_load_list(KNOWING(codes), save, save_list(&b, NULL), NULL, with_list(&loaded));
    CU_ASSERT_EQUAL(loaded.list[0].beat, 500);
}
