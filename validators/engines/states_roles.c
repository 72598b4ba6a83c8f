/* The roles of `states`, and of the `state_step` and `state_modifier` bindings that add to it. */
#include "validators/engines/states_builder.h"

#define SMALL ROLE_INT, .low = -INT16_MAX, .high = INT16_MAX
#define AMOUNT ROLE_AMOUNT, .low = INT32_MIN, .high = INT32_MAX
#define ROWS ROLE_ROW, .many = true
#define SET_OF(what) ROLE_FLAG, .many = true, .vocabulary = WORDS(role_names_##what)
#define SKILL ROLE_MEMBER, .high = UINT8_MAX, .vocabulary = WORDS(role_names_skills)
#define PHASE ROLE_MEMBER, .high = RULEC_ROUND_END - 1, .vocabulary = WORDS(role_names_phases)
#define ONE_OF(list) ROLE_WORD, .high = COUNT_OF(list) - 1, .words = (list)

static const char *const agains[] = {
    [RULEC_AGAIN_ADD] = "add",         [RULEC_AGAIN_EXTEND] = "extend",
    [RULEC_AGAIN_REFRESH] = "refresh", [RULEC_AGAIN_REPLACE] = "replace",
    [RULEC_AGAIN_IGNORE] = "ignore",   [RULEC_AGAIN_BESIDE] = "beside"};

static const char *const combines[] = {[COMBINE_SUM] = "sum",
                                       [COMBINE_PRODUCT] = "product",
                                       [COMBINE_BEST] = "best",
                                       [COMBINE_WORST] = "worst"};

static const Role state_roles[] = {
    [STATE_MAX_STACKS] = {"max_stacks", ROLE_INT, .low = 1, .high = INT16_MAX},
    [STATE_PENALTY] = {"penalty", SMALL},
    {"penalty_per_stack", .kind = ROLE_BOOL},
    {"penalty_on", SET_OF(tests)},
    {"penalty_except", SET_OF(tests)},
    {"bonus", SMALL},
    {"bonus_per_stack", .kind = ROLE_BOOL},
    {"bonus_on", SET_OF(attacks)},
    {"bonus_except", SET_OF(attacks)},
    {"edge", SMALL},
    {"edge_per_stack", .kind = ROLE_BOOL},
    {"edge_on", SET_OF(attacks)},
    {"edge_except", SET_OF(attacks)},
    [STATE_LIMITS] = {"limits", SET_OF(limits)},
    [STATE_DOWN_LIMITS] = {"down_limits", SET_OF(limits)},
    [STATE_DAMAGE] = {"damage", AMOUNT},
    [STATE_FADE] = {"fade", ROLE_INT, .high = UINT8_MAX},
    [STATE_FADE_DELAY] = {"fade_delay", ROLE_INT, .high = UINT8_MAX - 1},
    [STATE_EASED_BY] = {"eased_by", SET_OF(circumstances)},
    [STATE_ROUND_TEST] = {"round_test", SKILL},
    [STATE_ROUND_TEST_MODIFIER] = {"round_test_modifier", SMALL},
    [STATE_ROUND_TEST_EXCEPT] = {"round_test_except", SET_OF(circumstances)},
    [STATE_TESTS] = {"tests", SET_OF(skills)},
    [STATE_HOLDS] = {"holds", ROWS},
    [STATE_FOLLOWERS] = {"followers", ROWS},
    [STATE_FOLLOWERS_IF_ABSENT] = {"followers_if_absent", .kind = ROLE_BOOL},
    [STATE_DOWN_GIVES] = {"down_gives", ROWS},
    [STATE_DEATH_CHANCE] = {"death_chance", ROLE_INT, .high = 100},
    [STATE_DEATH_CHANCE_PER_STACK] = {"death_chance_per_stack", .kind = ROLE_BOOL},
    [STATE_DEATH_DOUBLE_REMOVES] = {"death_double_removes", ROLE_INT, .high = UINT8_MAX},
    [STATE_FATAL_WITH] = {"fatal_with", .kind = ROLE_ROW},
    [STATE_FATAL_AFTER] = {"fatal_after", AMOUNT},
    [STATE_MEANING] = {"meaning", .kind = ROLE_ANY},
    [STATE_FORMERLY] = {"formerly", ROLE_ANY, .many = true},
    [STATE_ASSUMED_TEST] = {"assumed_test", AMOUNT},
    [STATE_CAPACITY] = {"capacity", ROLE_INT, .low = 1, .high = UINT8_MAX},
    [STATE_MIN_STACKS] = {"min_stacks", ROLE_INT, .low = -INT16_MAX},
    [STATE_FATAL_STACKS] = {"fatal_stacks", ROLE_INT, .low = 1, .high = INT16_MAX},
    [STATE_DURATION] = {"duration", ROLE_AMOUNT, .low = 1, .high = INT32_MAX},
    [STATE_STRENGTH] = {"strength", ROLE_AMOUNT, .low = -INT16_MAX, .high = INT16_MAX},
    [STATE_AGAIN] = {"again", ONE_OF(agains)},
    [STATE_CLOCK] = {"clock", PHASE},
    [STATE_REAL_TIME] = {"real_time", .kind = ROLE_BOOL},
    [STATE_BEAT] = {"beat", ROLE_INT, .low = 1, .high = INT32_MAX},
    [STATE_ROUND] = {"round", PHASE, .many = true},
    [STATE_IMPLIES] = {"implies", ROWS},
    [STATE_EXCLUDES] = {"excludes", ROWS},
    [STATE_BLOCKS] = {"blocks", ROWS},
    [STATE_WARDS] = {"wards", ROWS},
    [STATE_REMOVES] = {"removes", ROWS},
};

static const Role step_roles[] = {
    [STEP_APPLIES] = {"applies", .kind = ROLE_BOOL},
    [STEP_ON] = {"on", PHASE},
    [STEP_WITH] = {"with", .kind = ROLE_ROW},
    [STEP_IF_ANY] = {"if_any", SET_OF(circumstances)},
    [STEP_UNLESS] = {"unless", SET_OF(circumstances)},
    [STEP_DOWN] = {"down", .kind = ROLE_BOOL},
    [STEP_DELAY] = {"delay", ROLE_INT, .high = UINT8_MAX - 1},
    [STEP_AT_ROUND] = {"at_round", ROLE_AMOUNT, .low = 1, .high = UINT8_MAX},
    [STEP_WHEN] = {"when", .kind = ROLE_CONDITION},
    [STEP_GIVES] = {"gives", ROWS},
    [STEP_ROLL] = {"roll", AMOUNT},
    [STEP_DAMAGE] = {"damage", AMOUNT},
    [STEP_HEALS] = {"heals", AMOUNT},
    [STEP_KILLS] = {"kills", .kind = ROLE_CONDITION},
    [STEP_LOSES] = {"loses", AMOUNT},
    [STEP_ENDS] = {"ends", .kind = ROLE_CONDITION},
    [STEP_TEST] = {"test", SKILL},
    [STEP_TEST_MODIFIER] = {"test_modifier", SMALL},
    [STEP_FOR_LIFE] = {"for_life", .kind = ROLE_BOOL},
};

static const Role modifier_roles[] = {
    [MODIFIER_QUANTITY] = {"quantity", ROLE_MEMBER, .many = true, .required = true,
                           .high = UINT8_MAX, .vocabulary = WORDS(role_names_quantities)},
    [MODIFIER_AMOUNT] = {"amount", ROLE_AMOUNT, .many = true, .required = true, .low = -UINT16_MAX,
                         .high = UINT16_MAX},
    [MODIFIER_COMBINE] = {"combine", ONE_OF(combines), .many = true},
    [MODIFIER_PER_STACK] = {"per_stack", ROLE_BOOL, .many = true},
    [MODIFIER_OUT_OF] = {"out_of", ROLE_INT, .many = true, .low = 1, .high = UINT16_MAX},
    [MODIFIER_ON] = {"on", ROLE_FLAG, .many = true},
    [MODIFIER_EXCEPT] = {"except", ROLE_FLAG, .many = true},
};

const Engine states_engine = {"states",    ENGINE_STATES, state_roles, COUNT_OF(state_roles),
                              MOST_STATES, NULL};
const Engine state_step_engine = {"state_step",         ENGINE_STATE_STEP, step_roles,
                                  COUNT_OF(step_roles), SIZE_MAX,          NULL};
const Engine state_modifier_engine = {"state_modifier", ENGINE_STATE_MODIFIER,
                                      modifier_roles,   COUNT_OF(modifier_roles),
                                      SIZE_MAX,         NULL};
