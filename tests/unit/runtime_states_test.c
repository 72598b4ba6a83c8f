/* The state engine at its edges. The games' tests cover its ordinary work. */
#define RULEC_KEEP_LOOPS
#include "runtime/rulec_states_engine.h"
#include "tests/unit/rolls.h"

enum { CURSE, BLESSING, DOOM, SLEEP, STATE_COUNT };

static const rulec_state_rule rules[STATE_COUNT] = {
    [CURSE] = {.is_timed = true,
               .max_stacks = 255,
               .tests = RULEC_FLAG(1),
               .held_by = RULEC_FLAG(31),
               .followers = RULEC_FLAG(BLESSING) | RULEC_FLAG(31),
               .modifiers = {{.amount = INT16_MIN, .per_stack = true}}},
    [BLESSING] = {.max_stacks = 3, .modifiers = {{.amount = 5}}},
    [DOOM] = {.is_timed = true,
              .max_stacks = 9,
              .death_chance = 10,
              .fatal_with = RULEC_FLAG(SLEEP)},
    [SLEEP] = {.max_stacks = 1, .limits = 1},
};

static int32_t zero(void *context, uint8_t state, uint8_t question) {
    (void)context, (void)state, (void)question;
    return 0;
}

#define STATES(slots)                                                                              \
    { .rules = rules, .of = (slots), .count = STATE_COUNT }

TEST(runtime_states, stacks_and_rounds_never_wrap) {
    rulec_state of[STATE_COUNT] = {0};
    rulec_states states = STATES(of);
    rulec_round round = {.health = 1};
    CU_ASSERT_EQUAL(rulec_states_add(&states, CURSE, INT32_MIN), 0);
    CU_ASSERT_EQUAL(rulec_states_add(&states, CURSE, 200), 200);
    CU_ASSERT_EQUAL(rulec_states_add(&states, CURSE, INT32_MAX), 55);
    CU_ASSERT_EQUAL(rulec_states_remove(&states, CURSE, INT32_MIN), 0);
    CU_ASSERT_EQUAL(rulec_states_modifier(rules, of, STATE_COUNT, RULEC_PENALTY, 0), -32768L * 255);
    for (int i = 0; i < 300; i++)
        rulec_states_end_round(NULL, &states, &round, zero, NULL);
    CU_ASSERT_EQUAL(of[CURSE].rounds, 255);
    CU_ASSERT_EQUAL(rulec_states_recover(&states, CURSE, 1, INT32_MIN), 1);
    CU_ASSERT_EQUAL(rulec_states_recover(&states, CURSE, 1, INT32_MAX), 254);
    CU_ASSERT_EQUAL(of[CURSE].rounds, 0);
    CU_ASSERT_EQUAL(of[BLESSING].stacks, 1);
}

TEST(runtime_states, the_best_bonus_offsets_the_worst_penalty) {
    const rulec_state of[STATE_COUNT] = {[CURSE] = {1, 0}, [BLESSING] = {3, 0}};
    CU_ASSERT_EQUAL(rulec_states_modifier(rules, of, STATE_COUNT, RULEC_PENALTY, 0), -32763);
}

TEST(runtime_states, a_full_log_does_not_stop_the_rules) {
    rulec_state of[STATE_COUNT] = {[CURSE] = {1, 0}};
    rulec_event event;
    rulec_log log = {.events = &event, .capacity = 1};
    rulec_states states = STATES(of);
    states.log = &log;
    rulec_states_remove(&states, CURSE, 1);
    CU_ASSERT(log.count == 1 && log.overflowed && event.kind == RULEC_EVENT_LOST);
    CU_ASSERT_EQUAL(of[BLESSING].stacks, 1);
    log = (rulec_log){.capacity = 1};
    CU_ASSERT_EQUAL(rulec_states_add(&states, BLESSING, 1), 1);
    CU_ASSERT(log.count == 0 && log.overflowed);
}

TEST(runtime_states, a_death_chance_may_count_once) {
    Rolls r;
    rulec_state of[STATE_COUNT] = {[DOOM] = {9, 0}};
    rulec_states states = STATES(of);
    rulec_round down = {.health = 0};
    ASSERT_ROLLED(&r, rulec_states_end_round(SCRIPT(&r, 11), &states, &down, zero, NULL), 1);
    ASSERT_ROLLED(&r, rulec_states_end_round(SCRIPT(&r, 10), &states, &down, zero, NULL), 0);
}

TEST(runtime_states, a_test_for_life_that_nobody_takes_is_failed) {
    rulec_state of[STATE_COUNT] = {[DOOM] = {1, 0}, [SLEEP] = {1, 7}};
    rulec_states states = STATES(of);
    CU_ASSERT_FALSE(rulec_states_end_round(NULL, &states, &(rulec_round){.health = 5}, zero, NULL));
}

TEST(runtime_states, unusable_arguments_change_nothing) {
    rulec_state of[STATE_COUNT] = {[CURSE] = {1, 0}, [SLEEP] = {1, 0}};
    rulec_states good = STATES(of), no_rules = good, no_slots = good, too_many = good;
    rulec_round round = {.health = 1};
    no_rules.rules = NULL;
    no_slots.of = NULL;
    too_many.count = RULEC_STATES_MAX + 1;
    rulec_states *const bad[] = {NULL, &no_rules, &no_slots, &too_many};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        CU_ASSERT_EQUAL(rulec_states_add(bad[i], CURSE, 1), 0);
        CU_ASSERT_EQUAL(rulec_states_remove(bad[i], CURSE, 1), 0);
        CU_ASSERT_EQUAL(rulec_states_recover(bad[i], CURSE, 1, 0), 0);
        rulec_states_ease(bad[i], UINT32_MAX, 1);
        CU_ASSERT_TRUE(rulec_states_end_round(NULL, bad[i], &round, zero, NULL));
    }
    CU_ASSERT_EQUAL(rulec_states_limits(NULL, of, STATE_COUNT, 1), 0);
    CU_ASSERT_EQUAL(rulec_states_modifier(NULL, of, STATE_COUNT, RULEC_PENALTY, 0), 0);
    CU_ASSERT_EQUAL(rulec_states_add(&good, STATE_COUNT, 1), 0);
    CU_ASSERT_EQUAL(rulec_states_recover(&good, CURSE, 33, 0), 0);
    CU_ASSERT_EQUAL(rulec_states_modifier(rules, of, STATE_COUNT, RULEC_MODIFIER_KINDS, 0), 0);
    CU_ASSERT_TRUE(rulec_states_end_round(NULL, &good, NULL, zero, NULL));
    CU_ASSERT_TRUE(rulec_states_end_round(NULL, &good, &round, NULL, NULL));
    CU_ASSERT(of[CURSE].stacks == 1 && of[CURSE].rounds == 0);
}
