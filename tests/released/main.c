/* A program written against release 0.1.0. It uses every kind of generated name and the whole
   public runtime. saves.inc holds what that release saved; with RECORD defined it prints that file.
 */
#include <stdio.h>
#include <string.h>

#include "game.h"
#include "rulec_damage.h"
#include "rulec_roll.h"

#define SHOW(value) printf("%s = %lld\n", #value, (long long)(value))
#define TEXT(value) printf("%s = %s\n", #value, value)

/* A pointer of the released type takes the function only while its signature stays. */
#define SIGNATURE(result, name, ...) result (*const name##_is)(__VA_ARGS__) = name
SIGNATURE(const char *, game_moves_get_name, uint8_t);
SIGNATURE(bool, game_moves_find, const char *, size_t, uint8_t *);
SIGNATURE(bool, game_loot_find, int32_t, uint8_t *);
SIGNATURE(bool, game_types_find, game_element, uint8_t *);
SIGNATURE(int64_t, game_moves_get_id, uint8_t);
SIGNATURE(uint16_t, game_moves_get_weight, uint8_t);
SIGNATURE(const rulec_dice *, game_moves_get_damage, uint8_t);
SIGNATURE(uint8_t, game_moves_get_grid, uint8_t, size_t, size_t);
SIGNATURE(int32_t, game_moves_eval_scaling, rulec_rng *, uint8_t, int32_t);
SIGNATURE(int32_t, game_hit, rulec_rng *, uint8_t, int32_t, int32_t);
SIGNATURE(int64_t, game_wide, int64_t);
SIGNATURE(bool, game_boosted, const rulec_dice *, rulec_dice *);
SIGNATURE(int32_t, game_side_name, game_side);
SIGNATURE(int32_t, game_where_code, uint8_t);

static rulec_rng rng;

static void read_tables(void) {
    game_moves_id id = 0;
    SHOW(GAME_MAX_LEVEL + GAME_HARD + GAME_BONUS * 1000 / GAME_BONUS_SCALE);
    SHOW(game_moves_count * 10 + game_relics_count);
    SHOW(game_moves_find("slash", 5, &id) && id == GAME_MOVES_SLASH);
    SHOW(game_moves_find("Slash", 5, NULL));
    TEXT(game_moves_get_name(GAME_MOVES_A_TERRE));
    TEXT(game_moves_get_name(game_moves_count));
    SHOW(game_moves_get_element(GAME_MOVES_A_TERRE) == GAME_ELEMENT_TWO_WORDS);
    SHOW(game_moves_get_weight(id) * 100 / GAME_MOVES_WEIGHT_SCALE);
    SHOW(game_moves_get_contact(id) && game_moves_has_damage(id));
    SHOW(game_moves_get_damage(id)->keep * 10 + game_moves_get_damage(id)->modifier);
    SHOW(game_moves_get_damage(GAME_MOVES_A_TERRE)->faces);
    SHOW(game_moves_get_next(id) * 10 + game_moves_get_next(GAME_MOVES_A_TERRE));
    SHOW(game_moves_get_relic(id) == game_relics_count);
    SHOW(game_moves_get_price_gold(id));
    SHOW(game_moves_get_price_currency(id) == GAME_COST_CURRENCY_COIN);
    TEXT(game_moves_get_tags(id, game_moves_len_tags(id) - 1));
    SHOW(game_moves_len_grid(id) * 10 + game_moves_len_grid_item(id, 0));
    SHOW(game_moves_get_grid(id, 2, 0) * 10 + game_moves_get_grid(id, 1, 0));
    SHOW(game_moves_has_page_int(id) * game_moves_get_page_int(id));
    TEXT(game_moves_get_page_text(GAME_MOVES_A_TERRE));
    TEXT(game_moves_get_uses_key(id, 0));
    SHOW(game_moves_get_uses_value(id, 0) * 100 + game_moves_get_reach_far(id));
    TEXT(game_moves_get_desc(id));
    SHOW(game_loot_find(90000, &id) && id == GAME_LOOT_90000);
    SHOW(game_loot_get_move(GAME_LOOT_7));
    SHOW(game_types_find(GAME_ELEMENT_ICE, &id) && id == GAME_TYPES_ICE);
    SHOW(GAME_MOVES_FINGERPRINT);
    SHOW(GAME_WHERE_FINGERPRINT);
    SHOW(GAME_STATES_FINGERPRINT);
}

static void run_formulas(void) {
    const rulec_dice two_d6 = {2, 6, 0, 1};
    rulec_dice more;
    rulec_rng_seed(&rng, 7);
    SHOW(game_hit(&rng, GAME_MOVES_SLASH, 999, -4));
    SHOW(game_hit(&rng, game_moves_count, 1, 1));
    SHOW(game_moves_eval_scaling(&rng, GAME_MOVES_SLASH, 9));
    SHOW(game_load(GAME_MOVES_SLASH, GAME_LOAD_SHARE_SCALE / 2) * 1000 / GAME_LOAD_SCALE);
    SHOW(game_wide(4000000000));
    SHOW(game_burns(GAME_ELEMENT_FIRE) * 10 + game_follow(GAME_MOVES_SLASH));
    SHOW(game_boosted(&two_d6, &more) * more.modifier);
    SHOW(game_name_length(GAME_MOVES_A_TERRE));
    SHOW(game_pick(2, 3) * 100 + game_fold(7) * 10 + game_first(GAME_WHERE_CODE));
    SHOW(game_sqrt(9) + game_quot(9) + game_rem(9) + game_highest(9) + game_lowest(9));
    SHOW(game_exists(1) + game_side_name(GAME_SIDE_RIGHT));
    SHOW(game_where_code(GAME_WHERE_NAME) + game_where_from_code(1));
    SHOW(game_where_get_fold(GAME_WHERE_NAME) == GAME_FLAGS_INDEXED);
    TEXT(game_where_get_as(GAME_WHERE_NAME));
    SHOW(game_not_three(&rng));
}

static int32_t always_high(void *context, int32_t low, int32_t high) {
    *(int32_t *)context = low;
    return high;
}

static void roll_dice(void) {
    static const int32_t rolls[] = {4, 19, 6, 2};
    const rulec_dice best = {4, 6, 3, -2}, worst = {.count = 2, .faces = 20, .keep = -1};
    const rulec_dice wild = {5000, 0, 7, 20000}, none = {0};
    const rulec_d20 attack = {5, 13, 19, RULEC_D20_ADVANTAGE, {1, 6, 0, 0}, 3};
    const rulec_ratio factors[] = {{3, 2}, {1, 2}};
    rulec_dice clamped;
    rulec_script script;
    int32_t number = 0;
    rulec_rng_seed(&rng, 1);
    SHOW(rulec_rng_range(&rng, INT32_MIN, INT32_MAX));
    SHOW(rulec_dice_roll(&rng, &best));
    SHOW(rulec_dice_roll(&rng, &worst));
    SHOW(rulec_dice_roll_crit(&rng, &best));
    SHOW(rulec_dice_min(&best) * 100 + rulec_dice_max(&best) + rulec_dice_max(&none));
    rulec_dice_clamp(&clamped, &wild);
    printf("%d %d %d %d\n", clamped.count, clamped.faces, clamped.keep, clamped.modifier);
    SHOW(RULEC_DICE_MAX_COUNT + RULEC_DICE_MAX_KEEP_COUNT + RULEC_DICE_MAX_FACES);
    SHOW(rulec_d100_test(&rng, 55, &number));
    SHOW(number);
    rulec_rng_script(&rng, &script, rolls, 4);
    SHOW(rulec_d20_attack(&rng, &attack, &number) == RULEC_D20_CRIT);
    SHOW(number * 10 + (script.status == RULEC_SCRIPT_DONE));
    rng.roll = always_high;
    rng.context = &number;
    SHOW(rulec_dice_roll(&rng, &best));
    SHOW(rulec_damage_scale(7, factors, 2) * 10 + rulec_damage_reduce(5, 8, 1));
}

static void run_engines(void) {
    rulec_crit crit = {.count = 1};
    rulec_ratio multiplier = {0, 0};
    rulec_rng_seed(&rng, 3);
    SHOW(game_loot_roll(&rng, 2) * 10 + game_loot_at(16));
    SHOW(game_types_scale(15, GAME_TYPES_FIRE, GAME_TYPES_FIRE));
    SHOW(game_rates_roll(&rng, &crit, &multiplier));
    crit.held[GAME_HOLDER_ATTACKER] = RULEC_FLAG(GAME_EFFECTS_FOCUS);
    SHOW(game_effects_roll(&rng, &crit, &multiplier));
    SHOW(multiplier.numerator * 10 + multiplier.denominator);
    crit.held[GAME_HOLDER_DEFENDER] = RULEC_FLAG(GAME_EFFECTS_SHELL);
    SHOW(game_effects_roll(&rng, &crit, &multiplier));
}

static bool test_grit(void *context, rulec_test *test) {
    return test->skill == GAME_SKILL_GRIT && !test->for_life &&
           rulec_d100_test(&rng, *(int32_t *)context + test->modifier, &test->degrees);
}

static void fight(game_states_held *hero) {
    int32_t grit = 20;
    rulec_event events[64];
    rulec_log log = {events, 64, 0, false};
    rulec_round round = {14, 0, test_grit, &grit};
    for (int turn = 0; turn < 6 && game_states_end_round(&rng, hero, &round, &log, 2); turn++)
        printf("health %d, ", (int)round.health);
    for (size_t i = 0; i < log.count; i++)
        printf("%d:%d:%d ", events[i].state, events[i].kind, (int)events[i].amount);
    SHOW(log.overflowed);
}

static void begin(game_states_held *hero) {
    memset(hero, 0, sizeof *hero);
    rulec_rng_seed(&rng, 11);
    game_states_add(hero, GAME_STATES_BURNING, 9, NULL);
    game_states_add(hero, GAME_STATES_TIRED, 2, NULL);
}

static void run_states(void) {
    game_states_held hero = {0};
    begin(&hero);
    SHOW(game_states_remove(&hero, GAME_STATES_BURNING, 1, NULL));
    SHOW(game_states_penalty(&hero, 0));
    SHOW(game_states_bonus(&hero, 0) * 10 + game_states_edge(&hero, 0));
    SHOW(game_states_limits(&hero, 5) == RULEC_FLAG(GAME_SITUATION_RESTING));
    game_states_recover(&hero, GAME_STATES_BURNING, GAME_SKILL_GRIT, 1, NULL);
    game_states_ease(&hero, RULEC_FLAG(GAME_SITUATION_RESTING), 1, NULL);
    SHOW(game_states_stacks(&hero, GAME_STATES_BURNING));
    SHOW(game_states_stacks(&hero, GAME_STATES_TIRED));
    fight(&hero);
    SHOW(RULEC_EVENT_GAINED + RULEC_EVENT_LOST + RULEC_EVENT_PASSED + RULEC_EVENT_FAILED);
    SHOW(RULEC_EVENT_DAMAGE * 100 + RULEC_EVENT_DEATH_ROLL * 10 + RULEC_EVENT_DIED);
}

#ifdef RECORD
static void print_save(const char *name, const uint8_t *save, size_t size) {
    printf("static const uint8_t %s[] = {", name);
    for (size_t i = 0; i < size; i++)
        printf("%s%d", i ? ", " : "", save[i]);
    printf("};\n");
}

int main(void) {
    static const uint8_t bytes[] = {GAME_MOVES_SLASH, 19, 200};
    uint8_t save[GAME_STATES_SAVE_SIZE + RULEC_SAVE_SIZE(3)];
    game_states_held hero;
    begin(&hero);
    print_save("states_save", save, game_states_save(&rng, &hero, save, sizeof save));
    print_save("bare_save", save, game_states_save(NULL, &hero, save, sizeof save));
    print_save("plain_save", save,
               rulec_save(save, sizeof save, GAME_MOVES_FINGERPRINT, &rng, bytes, 3));
    return 0;
}
#else
#include "saves.inc"

static void load_saves(void) {
    game_states_held hero = {0};
    uint8_t bytes[3] = {0}, again[GAME_STATES_SAVE_SIZE];
    rulec_rng_seed(&rng, 99);
    SHOW(game_states_load(NULL, &hero, bare_save, sizeof bare_save) == RULEC_LOAD_OK);
    SHOW(game_states_stacks(&hero, GAME_STATES_TIRED));
    SHOW(game_states_load(&rng, &hero, states_save, sizeof states_save) == RULEC_LOAD_OK);
    size_t size = game_states_save(&rng, &hero, again, sizeof again);
    SHOW(game_states_load(&rng, &hero, again, size) == RULEC_LOAD_OK);
    fight(&hero);
    size = sizeof plain_save;
    SHOW(rulec_load(plain_save, size, GAME_MOVES_FINGERPRINT, &rng, bytes, 3) == RULEC_LOAD_OK);
    SHOW(bytes[1] * 1000 + bytes[2]);
    SHOW(rulec_rng_range(&rng, 1, 1000000));
    SHOW(rulec_load(plain_save, size, 1, &rng, bytes, 3) == RULEC_LOAD_OTHER_RULES);
    SHOW(rulec_load(plain_save, size - 1, 1, &rng, bytes, 3) == RULEC_LOAD_DAMAGED);
}

int main(void) {
    read_tables();
    run_formulas();
    roll_dice();
    run_engines();
    run_states();
    load_saves();
    return 0;
}
#endif
