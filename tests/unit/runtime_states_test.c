/* The state engine at its edges. The games' tests cover its ordinary work. */
#include "tests/unit/states.h"

static int32_t take(Bearer *b, unsigned id, int32_t stacks) {
    int32_t lost = rulec_states_remove(&b->view, id, stacks);
    rulec_states_settle_list(&b->view);
    return lost;
}

static void tick(Bearer *b, int times) {
    for (; times; times--) {
        rulec_states_count_phase(&b->view, TURN);
        rulec_states_settle_list(&b->view);
    }
}

/* Gives the beats on the way. */
static int advance(Bearer *b, int32_t milliseconds) {
    int beats = 0;
    for (int32_t due; (due = rulec_states_pass_quietly(b->list, b->count, milliseconds));) {
        rulec_states_reach(&b->view, due);
        for (unsigned at = 0; at < b->count; at++)
            beats += (b->list[at].flags & RULEC_IS_BEATING) != 0;
        rulec_states_settle_list(&b->view);
        milliseconds -= due;
    }
    return beats;
}

static int last_kind(const Bearer *b) {
    return b->events[b->log.count - 1].kind;
}

TEST(runtime_states, stacks_and_rounds_never_wrap) {
    Bearer b;
    with_list(&b);
    CU_ASSERT_EQUAL(apply(&b, PLAIN, INT32_MIN, 0, 0), 0);
    CU_ASSERT_EQUAL(apply(&b, PLAIN, 200, -1, INT32_MIN), 200);
    CU_ASSERT_EQUAL(apply(&b, PLAIN, INT32_MAX, 0, INT32_MAX), 55);
    CU_ASSERT_EQUAL(take(&b, PLAIN, INT32_MIN), 0);
    tick(&b, 300);
    CU_ASSERT(b.list[0].rounds == 255 && b.list[0].strength == INT16_MAX);
    CU_ASSERT_EQUAL(rulec_states_recovered(INT32_MIN), 1);
    CU_ASSERT_EQUAL(take(&b, PLAIN, rulec_states_recovered(INT32_MAX)), 255);

    rulec_state place = {1, 254};
    rulec_states_count_round(&place);
    rulec_states_count_round(&place);
    CU_ASSERT_EQUAL(place.rounds, 255);
}

TEST(runtime_states, negative_stacks_end_at_zero_from_either_side) {
    Bearer b;
    with_list(&b);
    CU_ASSERT_EQUAL(apply(&b, MIGHT, 0, 0, 0), 0);
    CU_ASSERT_EQUAL(apply(&b, MIGHT, -20, 0, 0), -9);
    CU_ASSERT_EQUAL(apply(&b, MIGHT, -1, 0, 0), 0);
    CU_ASSERT(take(&b, MIGHT, 4) == 4 && stacks_of(&b, MIGHT) == -5);
    CU_ASSERT(apply(&b, MIGHT, 7, 0, 0) == 7 && stacks_of(&b, PLAIN) == 0);
    CU_ASSERT(apply(&b, MIGHT, -2, 0, 0) == -2 && b.count == 1 && stacks_of(&b, PLAIN) == 1);
}

TEST(runtime_states, a_second_application_does_as_its_rule_says) {
    static const struct {
        unsigned id;
        int32_t first, second, stacks, left, strength, count;
    } tests[] = {{PLAIN, 5, 2, 5, 5, 8, 1},  {PLAIN, 2, 5, 5, 5, 8, 1},
                 {PLAIN, 0, 5, 5, 0, 8, 1},  {PLAIN, 5, 0, 5, 0, 8, 1},
                 {LONGER, 5, 2, 3, 7, 8, 1}, {LONGER, 5, INT32_MAX, 3, INT32_MAX, 8, 1},
                 {FRESH, 5, 2, 1, 2, 8, 1},  {SWAPPED, 5, 2, 2, 2, 6, 1},
                 {FIRST, 5, 2, 3, 5, 8, 1},  {SLOWED, 5, 2, 2, 5, 8, 2}};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        Bearer b;
        with_list(&b);
        apply(&b, tests[i].id, 3, tests[i].first, 8);
        apply(&b, tests[i].id, 2, tests[i].second, 6);
        CU_ASSERT_EQUAL(stacks_of(&b, tests[i].id), tests[i].stacks);
        CU_ASSERT(b.list[0].left == tests[i].left && b.list[0].strength == tests[i].strength);
        CU_ASSERT_EQUAL(b.count, tests[i].count);
    }
}

static bool resists_prone(void *context, uint16_t state) {
    (void)context;
    return state == PRONE;
}

TEST(runtime_states, a_ward_pays_only_when_nothing_else_stops_the_state) {
    Bearer b;
    with_list(&b);
    b.holder.immune = resists_prone;
    apply(&b, WARD, 2, 0, 0);
    apply(&b, SOAKED, 1, 0, 0);
    CU_ASSERT(apply(&b, FRESH, 1, 0, 0) == 0 && apply(&b, PRONE, 1, 0, 0) == 0);
    CU_ASSERT(stacks_of(&b, WARD) == 2 && last_kind(&b) == RULEC_EVENT_STOPPED);
    CU_ASSERT(apply(&b, LONGER, 1, 0, 0) == 0 && stacks_of(&b, WARD) == 1);
    apply(&b, STUNNED, 1, 0, 0);
    CU_ASSERT(stacks_of(&b, FIRST) == 1 && stacks_of(&b, PRONE) == 0);
}

TEST(runtime_states, an_implied_state_outlasts_its_cause_only_if_applied_itself) {
    Bearer b;
    with_list(&b);
    apply(&b, PRONE, 3, 0, 0);
    apply(&b, STUNNED, 1, 0, 0);
    apply(&b, STUNNED, 1, 0, 0);
    CU_ASSERT(take(&b, PRONE, 1) == 1 && take(&b, PRONE, 9) == 1 && stacks_of(&b, PRONE) == 1);
    CU_ASSERT_EQUAL(apply(&b, FIRST, 2, 0, 0), 1);
    take(&b, STUNNED, 2);
    CU_ASSERT(stacks_of(&b, FIRST) == 2 && stacks_of(&b, PRONE) == 0);
}

TEST(runtime_states, a_held_state_whose_time_is_up_goes_with_what_held_it) {
    Bearer b;
    with_list(&b);
    apply(&b, SWAPPED, 1, 2, 0);
    apply(&b, BLEEDING, 1, 0, 0);
    tick(&b, 5);
    CU_ASSERT_EQUAL(stacks_of(&b, SWAPPED), 1);
    take(&b, BLEEDING, 1);
    CU_ASSERT_EQUAL(b.count, 0);
}

TEST(runtime_states, a_full_list_refuses_a_state_whole_but_reuses_what_ends) {
    Bearer b;
    with_list(&b);
    apply(&b, WARD, 1, 0, 0);
    apply(&b, MIGHT, 1, 0, 0);
    CU_ASSERT(apply(&b, STUNNED, 1, 0, 0) == 0 && last_kind(&b) == RULEC_EVENT_NO_ROOM);
    take(&b, WARD, 1);
    apply(&b, FRESH, 1, 0, 0);
    apply(&b, SLOWED, 1, 0, 0);
    apply(&b, SLOWED, 1, 0, 0);
    rulec_states_remove(&b.view, MIGHT, 1); /* its follower is still to come */
    CU_ASSERT_EQUAL(apply(&b, SOAKED, 1, 0, 0), 1);
    CU_ASSERT(b.count == CAPACITY && b.list[0].state == PLAIN && b.list[3].state == SOAKED);
}

TEST(runtime_states, followers_wait_for_the_last_application_and_never_come_to_the_dead) {
    Bearer b;
    with_list(&b);
    for (int again = 0; again < 2; again++) {
        apply(&b, SLOWED, 1, 100, 0);
        apply(&b, SLOWED, 1, 200, 0);
        advance(&b, 199);
        CU_ASSERT(stacks_of(&b, SLOWED) == 1 && stacks_of(&b, PLAIN) == again);
        advance(&b, 1);
        CU_ASSERT(stacks_of(&b, SLOWED) == 0 && stacks_of(&b, PLAIN) == 1);
    }
    apply(&b, MIGHT, 1, 0, 0);
    apply(&b, BLEEDING, 5, 0, 0);
    CU_ASSERT_FALSE(b.holder.dead);
    apply(&b, BLEEDING, 1, 0, 0);
    CU_ASSERT(b.holder.dead && last_kind(&b) == RULEC_EVENT_DIED);
    apply(&b, BLEEDING, 1, 0, 0);
    CU_ASSERT_EQUAL(last_kind(&b), RULEC_EVENT_GAINED);
    take(&b, MIGHT, 1);
    CU_ASSERT_EQUAL(stacks_of(&b, PLAIN), 1);
}

static void for_three(const rulec_states *states, rulec_application *fresh) {
    fresh->left = rulec_states_at_least_one(states->inputs[0]);
}

TEST(runtime_states, each_clock_counts_only_its_own_states) {
    static const int32_t three = 3;
    Bearer b;
    rulec_states_use_defaults(with_list(&b), for_three, &three);
    apply(&b, LONGER, 1, 0, 0);
    rulec_states_use_defaults(&b.view, NULL, NULL);
    apply(&b, FRESH, 1, 1200, 0);
    CU_ASSERT(advance(&b, INT32_MIN) == 0 && advance(&b, 499) == 0 && advance(&b, 501) == 2);
    tick(&b, 2);
    CU_ASSERT(b.list[0].left == 1 && b.list[1].left == 200);
    CU_ASSERT(advance(&b, INT32_MAX) == 0 && b.count == 1);
    tick(&b, 1);
    CU_ASSERT(b.count == 0 && rulec_states_at_least_one(-4) == 1);
}

static bool passes_below_ten(void *context, rulec_state_test *test) {
    (void)context;
    test->degrees = test->modifier;
    return test->strength < 10;
}

TEST(runtime_states, a_test_that_nobody_takes_is_failed) {
    Bearer b;
    rulec_states *view = with_list(&b);
    apply(&b, PLAIN, 1, 0, 9);
    apply(&b, MIGHT, 1, 0, 10);
    CU_ASSERT_EQUAL(rulec_states_test_listed(view, 0, 0, true, 2), 0);
    b.holder.test = passes_below_ten;
    CU_ASSERT_EQUAL(rulec_states_test_listed(view, 0, 0, false, 2), 3);
    CU_ASSERT_EQUAL(rulec_states_test_listed(view, 1, 0, false, 2), 0);
    tick(&b, 1);
    CU_ASSERT(rulec_states_is_due(view, 0, 0, -3) && !rulec_states_is_due(view, 0, 1, 1));

    rulec_state places[STATE_COUNT] = {{1, 0}};
    rulec_states_open_places(view, places, NULL);
    CU_ASSERT_EQUAL(rulec_states_test_place(view, 0, &(rulec_round){0}, 0, true, 0), 0);
}

TEST(runtime_states, healing_and_arithmetic_stop_at_their_bounds) {
    Bearer b;
    rulec_states *view = with_list(&b);
    b.holder.health = INT32_MIN;
    b.holder.max_health = 7;
    rulec_states_heal(view, PLAIN, -1);
    rulec_states_heal(view, PLAIN, INT32_MAX);
    CU_ASSERT_EQUAL(b.holder.health, -1);
    rulec_states_heal(view, PLAIN, 50);
    rulec_states_heal(view, PLAIN, 50);
    CU_ASSERT(b.holder.health == 7 && b.log.count == 2 && b.events[1].amount == 8);
    CU_ASSERT(rulec_states_plus(INT32_MAX, 1) == INT32_MAX && rulec_states_plus(-2, 1) == -1);
    CU_ASSERT(rulec_states_plus(INT32_MIN, -1) == INT32_MIN && rulec_states_plus(2, -3) == -1);
    CU_ASSERT(rulec_states_times(7, 3, 4) == 5 && rulec_states_times(-7, 3, 4) == -6);
    CU_ASSERT(rulec_states_times(-8, 1, 4) == -2 && rulec_states_times(0, 1, 4) == 0);
    CU_ASSERT_EQUAL(rulec_states_times(INT32_MAX, 3, 2), INT32_MAX);
    CU_ASSERT_EQUAL(rulec_states_times(INT32_MIN, 3, 2), INT32_MIN);
}

TEST(runtime_states, a_full_or_missing_log_does_not_stop_the_rules) {
    Bearer b;
    rulec_states *view = with_list(&b);
    b.log.capacity = 1;
    CU_ASSERT(apply(&b, WARD, 1, 0, 0) && apply(&b, WARD, 1, 0, 0));
    CU_ASSERT(b.log.count == 1 && b.log.overflowed);
    b.log = (rulec_state_log){.capacity = 1};
    CU_ASSERT(apply(&b, WARD, 1, 0, 0) && b.log.overflowed);
    b.holder.log = NULL;
    CU_ASSERT(apply(&b, WARD, 1, 0, 0) && stacks_of(&b, WARD) == 4);

    rulec_state places[STATE_COUNT] = {[MIGHT] = {1, 0}};
    rulec_event event;
    rulec_log log = {.events = &event, .capacity = 1};
    rulec_states_open_places(view, places, &log);
    CU_ASSERT_EQUAL(rulec_states_change(view, PLAIN, -1), 0);
    rulec_states_take(view, MIGHT, 1);
    rulec_states_settle_places(view);
    CU_ASSERT(log.count == 1 && log.overflowed && event.kind == RULEC_EVENT_LOST);
    log = (rulec_log){.capacity = 1};
    CU_ASSERT(rulec_states_change(view, PLAIN, 1) && log.overflowed && places[PLAIN].stacks == 2);
}

TEST(runtime_states, what_changes_nothing_is_not_logged) {
    Bearer b;
    rulec_states *view = with_list(&b);
    apply(&b, WARD, 9, 0, 0);
    b.log.count = 0;
    b.holder.health = 3;
    b.holder.max_health = 7;
    apply(&b, WARD, 1, 0, 0);
    apply(&b, LONGER, 0, 0, 0);
    rulec_states_hurt(view, PLAIN, &b.holder.health, 0);
    rulec_states_heal(view, PLAIN, 0);
    CU_ASSERT(b.log.count == 0 && stacks_of(&b, WARD) == 9);
}

TEST(runtime_states, a_renewal_is_logged_with_the_time_left) {
    Bearer b;
    with_list(&b);
    apply(&b, LONGER, 1, 5, 0);
    apply(&b, LONGER, 1, 2, 0);
    CU_ASSERT(b.log.count == 2 && last_kind(&b) == RULEC_EVENT_RENEWED && b.events[1].amount == 7);
}

/* Games store and send these numbers. */
TEST(runtime_states, kinds_of_event_keep_their_numbers) {
    CU_ASSERT(RULEC_EVENT_GAINED == 0 && RULEC_EVENT_ROLLED == 5 && RULEC_EVENT_DIED == 6);
    CU_ASSERT(RULEC_EVENT_HEALED == 7 && RULEC_EVENT_NO_ROOM == 10);
}

TEST(runtime_states, a_removal_is_shared_among_applications) {
    Bearer b;
    with_list(&b);
    for (int32_t time = 100; time <= 300; time += 100)
        apply(&b, SLOWED, 1, time, 0);
    CU_ASSERT(take(&b, SLOWED, 2) == 2 && b.count == 1 && b.list[0].left == 300);
}

TEST(runtime_states, one_state_does_not_hide_those_after_it) {
    Bearer b;
    with_list(&b);
    apply(&b, FIRST, 1, 0, 0);
    apply(&b, STUNNED, 1, 0, 0);
    CU_ASSERT_EQUAL(stacks_of(&b, PRONE), 1);

    with_list(&b);
    apply(&b, MIGHT, 1, 0, 0);
    apply(&b, LONGER, 1, 1, 0);
    apply(&b, SLOWED, 1, 0, 0);
    tick(&b, 1);
    take(&b, SLOWED, 1);
    CU_ASSERT(b.count == 2 && stacks_of(&b, LONGER) == 0 && stacks_of(&b, PLAIN) == 1);
}

TEST(runtime_states, one_call_settles_a_chain_of_endings) {
    Bearer b;
    with_list(&b);
    apply(&b, SWAPPED, 1, 1, 0);
    apply(&b, BLEEDING, 1, 1, 0);
    tick(&b, 1);
    rulec_states_count_phase(&b.view, 0);
    rulec_states_settle_list(&b.view);
    CU_ASSERT_EQUAL(b.count, 0);
}

TEST(runtime_states, what_lies_past_the_count_is_neither_read_nor_kept) {
    const rulec_application stale = {1, 77, PLAIN, 5, 5, 9, RULEC_IS_SPENT | RULEC_IS_ENDED};
    Bearer b;
    with_list(&b);
    for (unsigned at = 0; at < CAPACITY; at++)
        b.list[at] = stale;
    CU_ASSERT_EQUAL(take(&b, PLAIN, 1), 0);
    tick(&b, 1);
    CU_ASSERT(b.log.count == 0 && memcmp(b.list, &stale, sizeof stale) == 0);
    apply(&b, STUNNED, 1, 0, 0);
    CU_ASSERT(b.count == 3 && b.list[2].state == PRONE);
    CU_ASSERT(b.list[2].beat == 0 && b.list[2].rounds == 0 && b.list[2].left == 0);
}

TEST(runtime_states, beats_count_as_rounds) {
    Bearer b;
    with_list(&b);
    apply(&b, FRESH, 1, 0, 0);
    CU_ASSERT(advance(&b, 1499) == 2 && b.list[0].rounds == 2);
}

TEST(runtime_states, applying_a_held_state_again_needs_no_room) {
    Bearer b;
    with_list(&b);
    b.holder.immune = resists_prone;
    apply(&b, STUNNED, 1, 0, 0);
    b.holder.immune = NULL;
    apply(&b, WARD, 1, 0, 0);
    CU_ASSERT(apply(&b, STUNNED, 1, 0, 0) == 1 && b.count == 3 && stacks_of(&b, PRONE) == 0);
}
