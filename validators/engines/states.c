/* The `states` engine. */
#include "runtime/rulec_states_engine.h"
#include "validators/engines/internal.h"

#define old_label(worker, ...) message_words(&(worker)->arena, NULL, row_label(worker, __VA_ARGS__))
#define report_old(worker, data, row, rule, span, ...)                                             \
    report_row(worker, data, row, rule, span,                                                      \
               *message_legacy(format(&(worker)->arena, __VA_ARGS__)))
#define AMOUNT ROLE_INT, .low = -INT16_MAX, .high = INT16_MAX
#define SET_OF(what) ROLE_FLAG, .many = true, .vocabulary = what

static const Role roles[] = {
    [STATE_MAX_STACKS] = {"max_stacks", ROLE_INT, .low = 1, .high = UINT8_MAX},
    [STATE_PENALTY] = {"penalty", AMOUNT},
    {"penalty_per_stack", .kind = ROLE_BOOL},
    {"penalty_on", SET_OF(WORDS(role_names_tests))},
    {"penalty_except", SET_OF(WORDS(role_names_tests))},
    {"bonus", AMOUNT},
    {"bonus_per_stack", .kind = ROLE_BOOL},
    {"bonus_on", SET_OF(WORDS(role_names_attacks))},
    {"bonus_except", SET_OF(WORDS(role_names_attacks))},
    {"edge", AMOUNT},
    {"edge_per_stack", .kind = ROLE_BOOL},
    {"edge_on", SET_OF(WORDS(role_names_attacks))},
    {"edge_except", SET_OF(WORDS(role_names_attacks))},
    [STATE_LIMITS] = {"limits", SET_OF(WORDS(role_names_limits))},
    [STATE_DOWN_LIMITS] = {"down_limits", SET_OF(WORDS(role_names_limits))},
    [STATE_DAMAGE] = {"damage", .kind = ROLE_AMOUNT, .high = INT32_MAX},
    [STATE_FADE] = {"fade", ROLE_INT, .high = UINT8_MAX},
    [STATE_FADE_DELAY] = {"fade_delay", ROLE_INT, .high = UINT8_MAX - 1},
    [STATE_EASED_BY] = {"eased_by", SET_OF(WORDS(role_names_circumstances))},
    [STATE_ROUND_TEST] = {"round_test", ROLE_MEMBER, .high = UINT8_MAX,
                          .vocabulary = WORDS(role_names_skills)},
    [STATE_ROUND_TEST_MODIFIER] = {"round_test_modifier", AMOUNT},
    [STATE_ROUND_TEST_EXCEPT] = {"round_test_except", SET_OF(WORDS(role_names_circumstances))},
    [STATE_TESTS] = {"tests", SET_OF(WORDS(role_names_skills))},
    [STATE_HOLDS] = {"holds", ROLE_ROW, .many = true},
    [STATE_FOLLOWERS] = {"followers", ROLE_ROW, .many = true},
    [STATE_FOLLOWERS_IF_ABSENT] = {"followers_if_absent", .kind = ROLE_BOOL},
    [STATE_DOWN_GIVES] = {"down_gives", ROLE_ROW, .many = true},
    [STATE_DEATH_CHANCE] = {"death_chance", ROLE_INT, .high = 100},
    [STATE_DEATH_CHANCE_PER_STACK] = {"death_chance_per_stack", .kind = ROLE_BOOL},
    [STATE_DEATH_DOUBLE_REMOVES] = {"death_double_removes", ROLE_INT, .high = UINT8_MAX},
    [STATE_FATAL_WITH] = {"fatal_with", .kind = ROLE_ROW},
    [STATE_FATAL_AFTER] = {"fatal_after", .kind = ROLE_AMOUNT, .high = INT32_MAX},
};

bool state_supplies(const Param *param) {
    return str_is(param->name, "stacks") || str_is(param->name, "rounds");
}

static void check_formula(Worker *worker, const EngineData *data, size_t role) {
    const Field *column = role_column(data, role);
    if (!column)
        return;
    EACH (param, column->type->formula.params)
        if (param->type->kind != TYPE_NUMBER || scale_of(param->type) != 0)
            report_printf(worker, RULE_BAD_ENGINE, param->span,
                          "the engine states passes only whole numbers to its formula %s",
                          roles[role].name);
    if (role == STATE_FATAL_AFTER && column->type->formula.rolls)
        report_printf(
            worker, RULE_BAD_ENGINE, data->fns[role]->body->span,
            "fatal_after is worked out again each round, so its column must not have `rolls`");
}

static void check_needs(Worker *worker, const EngineData *data, size_t row, size_t role,
                        size_t needed) {
    const Value *value = role_value(data, row, role);
    if (value_known(value) && !value_known(role_value(data, row, needed)))
        report_old(worker, data, row, RULE_MISSING_FIELD, value_span(value),
                   "%s has %s, so it needs a value for the role %s too",
                   old_label(worker, data, row), roles[role].name, roles[needed].name);
}

/* A walk along the links of one role, which reports each link that closes a loop. */
typedef struct Walk {
    Worker *worker;
    const EngineData *data;
    size_t role;
    const char *problem;
    uint32_t on_path, finished;
    size_t path[RULEC_STATES_MAX];
} Walk;

static void report_loop(const Walk *walk, size_t depth, const Value *link) {
    Buf chain = {0};
    size_t start = 0;
    while (walk->path[start] != link->len)
        start++;
    for (size_t i = start; i <= depth; i++)
        buf_printf(&chain, "%s -> ", old_label(walk->worker, walk->data, walk->path[i]));
    report_old(walk->worker, walk->data, walk->path[depth], RULE_ENDLESS_STATES, value_span(link),
               "%s: %s%s", walk->problem, chain.data,
               old_label(walk->worker, walk->data, link->len));
    buf_free(&chain);
}

static void walk_from(Walk *walk, size_t row, size_t depth) {
    if (walk->finished & RULEC_FLAG(row))
        return;
    walk->path[depth] = row;
    walk->on_path |= RULEC_FLAG(row);
    Values links = role_items(walk->data, row, walk->role);
    EACH (link, links) {
        if (walk->on_path & RULEC_FLAG(link->len))
            report_loop(walk, depth, link);
        else
            walk_from(walk, link->len, depth + 1);
    }
    walk->on_path &= ~RULEC_FLAG(row);
    walk->finished |= RULEC_FLAG(row);
}

static void check_loops(Worker *worker, const EngineData *data, size_t role, const char *problem) {
    Walk walk = {.worker = worker, .data = data, .role = role, .problem = problem};
    for (size_t row = 0; row < data->table->row_count; row++)
        walk_from(&walk, row, 0);
}

/* The runtime keeps followers as a set, so a repeat would not give a second stack. */
static void check_repeats(Worker *worker, const EngineData *data, size_t row, size_t role) {
    Values states = role_items(data, row, role);
    uint32_t seen = 0;
    EACH (state, states) {
        if (seen & RULEC_FLAG(state->len))
            report_old(worker, data, row, RULE_DUPLICATE_ITEM, value_span(state),
                       "%s is listed twice, but the role %s gives one stack of each state",
                       old_label(worker, data, state->len), roles[role].name);
        seen |= RULEC_FLAG(state->len);
    }
}

static void check(Worker *worker, Program *program, EngineData *data) {
    (void)program;
    if (!data->table->key)
        report_printf(worker, RULE_BAD_ENGINE, data->binding->span,
                      "a table of states needs a key, by which saves tell what their ids meant");
    if (!data->table->row_count)
        report_printf(worker, RULE_BAD_ENGINE, data->binding->span,
                      "%.*s has no state for the engine to run", STR_ARG(data->table->name));
    check_formula(worker, data, STATE_DAMAGE);
    check_formula(worker, data, STATE_FATAL_AFTER);
    for (size_t row = 0; row < data->table->row_count; row++) {
        check_needs(worker, data, row, STATE_FATAL_WITH, STATE_FATAL_AFTER);
        check_needs(worker, data, row, STATE_FATAL_WITH, STATE_ROUND_TEST);
        check_repeats(worker, data, row, STATE_FOLLOWERS);
        check_repeats(worker, data, row, STATE_DOWN_GIVES);
    }
    check_loops(worker, data, STATE_FOLLOWERS, "these states follow one another without end");
    check_loops(worker, data, STATE_HOLDS, "these states hold one another, so none can end");
}

const Engine states_engine = {"states",        ENGINE_STATES,    roles,
                              COUNT_OF(roles), RULEC_STATES_MAX, check};
