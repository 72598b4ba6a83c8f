/* Warhammer's twelve states, as compiled from data/wfrp. */
#include "tests/unit/rolls.h"
#include "wfrp.h"

#define S(name) WFRP_MECANIQUES_##name
#define ON(name) RULEC_FLAG(WFRP_GENRE_DE_TEST_##name)
#define BY(name) RULEC_FLAG(WFRP_GENRE_D_ATTAQUE_##name)
#define WHEN(name) RULEC_FLAG(WFRP_CIRCONSTANCE_##name)
#define LIMIT(name) RULEC_FLAG(WFRP_LIMITE_##name)
#define STACKS(states, name) wfrp_mecaniques_stacks(states, S(name))

enum { BE = 3, PA = 1, SKILL = 55 };

typedef wfrp_mecaniques_held States;

static States holding(wfrp_mecaniques_id state, int32_t stacks) {
    States states = {0};
    wfrp_mecaniques_add(&states, state, stacks, NULL);
    return states;
}

static int total_stacks(const States *states) {
    int total = 0;
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++)
        total += wfrp_mecaniques_stacks(states, id);
    return total;
}

typedef struct Fighter {
    States states;
    int32_t wounds, difficulty;
    uint32_t situation;
    Rolls rolls;
    rulec_test last_test;
    rulec_event events[16];
    rulec_log log;
} Fighter;

static bool take_test(void *context, rulec_test *test) {
    Fighter *f = context;
    f->last_test = *test;
    return rulec_d100_test(&f->rolls.rng, SKILL + f->difficulty + test->modifier, &test->degrees);
}

static bool end_round(Fighter *f, rulec_rng *rng) {
    rulec_round round = {f->wounds, f->situation, take_test, f};
    f->log = (rulec_log){.events = f->events, .capacity = COUNT_OF(f->events)};
    bool alive = wfrp_mecaniques_end_round(rng, &f->states, &round, &f->log, BE, PA);
    f->wounds = round.health;
    ASSERT_ALL_USED(&f->rolls);
    return alive;
}

/* Each says whether the fighter lives. */
#define ROUND(f, ...) end_round(f, SCRIPT(&(f)->rolls, __VA_ARGS__))
#define QUIET_ROUND(f) end_round(f, NO_ROLLS(&(f)->rolls))

TEST(game_wfrp, twelve_states_fit_in_32_bytes) {
    CU_ASSERT_EQUAL(wfrp_mecaniques_count, 12);
    CU_ASSERT(sizeof(States) <= 32);
}

TEST(game_wfrp, stacks_add_or_stay_at_one_and_never_wrap) {
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++) {
        bool single = id == S(A_TERRE) || id == S(INCONSCIENT) || id == S(SURPRIS);
        States states = holding(id, 1);
        wfrp_mecaniques_add(&states, id, 2, NULL);
        CU_ASSERT_EQUAL(wfrp_mecaniques_stacks(&states, id), single ? 1 : 3);
        wfrp_mecaniques_add(&states, id, 254, NULL);
        CU_ASSERT_EQUAL(wfrp_mecaniques_stacks(&states, id), single ? 1 : 255);
    }
}

TEST(game_wfrp, penalties_by_kind_of_test) {
    static const uint32_t kinds[] = {0,          ON(AUDITION),      ON(VUE),      ON(DEPLACEMENT),
                                     ON(COURSE), ON(DISSIMULATION), ON(INFECTION)};
    static const int with_two_stacks[wfrp_mecaniques_count][COUNT_OF(kinds)] = {
        [S(ASSOURDI)] = {0, -20, 0, 0, 0, 0, 0},
        [S(A_TERRE)] = {0, 0, 0, -20, 0, 0, 0},
        [S(AVEUGLE)] = {0, 0, -20, 0, 0, 0, 0},
        [S(BRISE)] = {-20, -20, -20, -20, 0, 0, -20},
        [S(EMPETRE)] = {0, 0, 0, -20, 0, 0, 0},
        [S(EMPOISONNE)] = {-20, -20, -20, -20, -20, -20, -20},
        [S(EXTENUE)] = {-20, -20, -20, -20, -20, -20, -20},
        [S(HEMORRAGIQUE)] = {0, 0, 0, 0, 0, 0, -20},
        [S(SONNE)] = {-20, -20, -20, -20, -20, -20, -20},
    };
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++) {
        States states = holding(id, 2);
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
            CU_ASSERT_EQUAL(wfrp_mecaniques_penalty(&states, kinds[kind]),
                            with_two_stacks[id][kind]);
    }
}

TEST(game_wfrp, stacks_add_their_penalties_but_the_worst_state_applies) {
    States states = holding(S(EXTENUE), 1);
    wfrp_mecaniques_add(&states, S(A_TERRE), 1, NULL);
    CU_ASSERT_EQUAL(wfrp_mecaniques_penalty(&states, ON(DEPLACEMENT)), -20);
    wfrp_mecaniques_add(&states, S(EXTENUE), 2, NULL);
    CU_ASSERT_EQUAL(wfrp_mecaniques_penalty(&states, ON(DEPLACEMENT)), -30);
}

TEST(game_wfrp, what_attackers_get) {
    static const uint32_t attacks[] = {BY(MELEE), BY(MELEE) | BY(FLANC), BY(MELEE) | BY(DOS),
                                       BY(TIR) | BY(DOS)};
    static const int with_two_stacks[wfrp_mecaniques_count][COUNT_OF(attacks)] = {
        [S(ASSOURDI)] = {0, 10, 10, 0},
        [S(A_TERRE)] = {20, 20, 20, 0},
        [S(AVEUGLE)] = {20, 20, 20, 0},
        [S(SURPRIS)] = {20, 20, 20, 0},
    };
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++) {
        States states = holding(id, 2);
        for (size_t by = 0; by < COUNT_OF(attacks); by++)
            CU_ASSERT_EQUAL(wfrp_mecaniques_bonus(&states, attacks[by]), with_two_stacks[id][by]);
        CU_ASSERT_EQUAL(wfrp_mecaniques_edge(&states, BY(MELEE)), id == S(SONNE));
        CU_ASSERT_EQUAL(wfrp_mecaniques_edge(&states, BY(TIR)), 0);
    }
}

TEST(game_wfrp, limits_on_acting) {
    const uint32_t helpless = LIMIT(SANS_ACTION) | LIMIT(SANS_MOUVEMENT) | LIMIT(SANS_DEFENSE);
    const uint32_t always[wfrp_mecaniques_count] = {
        [S(A_TERRE)] = LIMIT(DEMI_MOUVEMENT),
        [S(BRISE)] = LIMIT(FUIT_OU_SE_CACHE),
        [S(EMPETRE)] = LIMIT(SANS_MOUVEMENT),
        [S(INCONSCIENT)] = helpless | LIMIT(A_LA_MERCI_EN_MELEE) | LIMIT(TOUCHE_PAR_TOUT_TIR),
        [S(SONNE)] = LIMIT(SANS_ACTION) | LIMIT(DEMI_MOUVEMENT) | LIMIT(SANS_DEFENSE_MAGIQUE),
        [S(SURPRIS)] = helpless,
    };
    const uint32_t at_zero[wfrp_mecaniques_count] = {[S(A_TERRE)] = LIMIT(RAMPE_SEULEMENT),
                                                     [S(EMPOISONNE)] = LIMIT(SANS_SOINS),
                                                     [S(HEMORRAGIQUE)] = LIMIT(SANS_SOINS)};
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++) {
        States states = holding(id, 1);
        CU_ASSERT_EQUAL(wfrp_mecaniques_limits(&states, 1), always[id]);
        CU_ASSERT_EQUAL(wfrp_mecaniques_limits(&states, 0), always[id] | at_zero[id]);
    }
}

TEST(game_wfrp, one_stack_fades_a_round_but_not_in_the_first) {
    static const wfrp_mecaniques_id fading[] = {S(AVEUGLE), S(ASSOURDI)};
    for (size_t i = 0; i < COUNT_OF(fading); i++) {
        Fighter f = {.wounds = 9};
        for (int again = 0; again < 2; again++) {
            wfrp_mecaniques_add(&f.states, fading[i], 2, NULL);
            for (int left = 2; left >= 0; left--) {
                QUIET_ROUND(&f);
                CU_ASSERT_EQUAL(total_stacks(&f.states), left);
            }
        }
    }
}

TEST(game_wfrp, surprise_ends_with_the_round) {
    Fighter f = {holding(S(SURPRIS), 1), .wounds = 9};
    QUIET_ROUND(&f);
    CU_ASSERT_EQUAL(total_stacks(&f.states), 0);
}

TEST(game_wfrp, each_circumstance_eases_only_its_state) {
    static const struct {
        uint32_t when;
        wfrp_mecaniques_id state;
    } tests[] = {{WHEN(SE_RELEVER), S(A_TERRE)},   {WHEN(ATTAQUE_SUBIE), S(SURPRIS)},
                 {WHEN(REPOS), S(EXTENUE)},        {WHEN(MAGIE), S(EXTENUE)},
                 {WHEN(CHARGE_POSEE), S(EXTENUE)}, {WHEN(SOIN_MAGIQUE), S(HEMORRAGIQUE)},
                 {WHEN(ROUND_CACHE), S(BRISE)}};
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++) {
            States states = holding(id, 5);
            int before = wfrp_mecaniques_stacks(&states, id);
            wfrp_mecaniques_ease(&states, tests[i].when, 3, NULL);
            CU_ASSERT_EQUAL(wfrp_mecaniques_stacks(&states, id),
                            id == tests[i].state ? MAX(0, before - 3) : before);
        }
}

TEST(game_wfrp, a_test_taken_as_an_action_removes_one_stack_and_one_for_each_degree) {
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++)
        for (int skill = WFRP_EPREUVE_CALME; skill <= WFRP_EPREUVE_FORCE; skill++) {
            bool helps =
                (skill == WFRP_EPREUVE_FORCE && id == S(EMPETRE)) ||
                (skill == WFRP_EPREUVE_ATHLETISME && id == S(EN_FLAMMES)) ||
                (skill == WFRP_EPREUVE_GUERISON && (id == S(EMPOISONNE) || id == S(HEMORRAGIQUE)));
            States states = holding(id, 5);
            CU_ASSERT_EQUAL(wfrp_mecaniques_recover(&states, id, skill, 2, NULL), helps ? 3 : 0);
        }
}

TEST(game_wfrp, followers_come_once_when_the_last_stack_goes) {
    for (wfrp_mecaniques_id id = 0; id < wfrp_mecaniques_count; id++) {
        bool wakes = id == S(INCONSCIENT);
        bool tires = wakes || id == S(BRISE) || id == S(EMPOISONNE) || id == S(HEMORRAGIQUE) ||
                     id == S(SONNE);
        States states = holding(id, 3);
        wfrp_mecaniques_remove(&states, id, wfrp_mecaniques_stacks(&states, id) - 1, NULL);
        CU_ASSERT_EQUAL(total_stacks(&states), 1);
        CU_ASSERT_EQUAL(wfrp_mecaniques_remove(&states, id, 9, NULL), 1);
        CU_ASSERT_EQUAL(STACKS(&states, EXTENUE), tires);
        CU_ASSERT_EQUAL(STACKS(&states, A_TERRE), wakes);
        CU_ASSERT_EQUAL(wfrp_mecaniques_remove(&states, id, 9, NULL), 0);
        CU_ASSERT_EQUAL(total_stacks(&states), tires + wakes);
    }
}

TEST(game_wfrp, being_stunned_tires_only_the_untired) {
    States states = holding(S(SONNE), 1);
    wfrp_mecaniques_add(&states, S(EXTENUE), 1, NULL);
    wfrp_mecaniques_add(&states, S(BRISE), 1, NULL);
    wfrp_mecaniques_remove(&states, S(SONNE), 1, NULL);
    CU_ASSERT_EQUAL(STACKS(&states, EXTENUE), 1);
    wfrp_mecaniques_remove(&states, S(BRISE), 1, NULL);
    CU_ASSERT_EQUAL(STACKS(&states, EXTENUE), 2);
}

TEST(game_wfrp, the_broken_test_calm_unless_engaged) {
    Fighter f = {holding(S(BRISE), 4), .wounds = 9, .difficulty = 20, .situation = WHEN(ENGAGE)};
    QUIET_ROUND(&f);
    f.situation = 0;
    ROUND(&f, 36); /* 55 + 20 - 40 */
    CU_ASSERT_EQUAL(STACKS(&f.states, BRISE), 4);
    CU_ASSERT_EQUAL(f.last_test.skill, WFRP_EPREUVE_CALME);
    ROUND(&f, 29);
    CU_ASSERT_EQUAL(STACKS(&f.states, BRISE), 2);
    f.situation = WHEN(ROUND_CACHE);
    ROUND(&f, 99);
    CU_ASSERT_EQUAL(STACKS(&f.states, BRISE), 1);
}

static bool pass_by_two(void *context, rulec_test *test) {
    (void)context;
    test->degrees = 2;
    return test->skill == WFRP_EPREUVE_RESISTANCE && test->modifier == -40;
}

TEST(game_wfrp, the_caller_may_supply_a_tests_result) {
    Rolls r;
    States states = holding(S(SONNE), 4);
    rulec_round round = {.health = 9, .test = pass_by_two};
    ASSERT_ROLLED(&r, wfrp_mecaniques_end_round(NO_ROLLS(&r), &states, &round, NULL, BE, PA), true);
    CU_ASSERT_EQUAL(STACKS(&states, SONNE), 1);
}

TEST(game_wfrp, poison_and_bleeding_take_a_wound_a_stack_unreduced) {
    Fighter f = {holding(S(EMPOISONNE), 2), .wounds = 12};
    wfrp_mecaniques_add(&f.states, S(HEMORRAGIQUE), 3, NULL);
    ROUND(&f, 99);
    CU_ASSERT_EQUAL(f.wounds, 7);
    CU_ASSERT_EQUAL(f.last_test.skill, WFRP_EPREUVE_RESISTANCE);
    ROUND(&f, 35); /* a stack of poison goes before it hurts */
    CU_ASSERT_EQUAL(f.wounds, 3);
}

TEST(game_wfrp, burning_is_reduced_but_at_least_one) {
    Fighter f = {holding(S(EN_FLAMMES), 3), .wounds = 10};
    ROUND(&f, 7);
    CU_ASSERT_EQUAL(f.wounds, 10 - (7 + 2 - BE - PA));
    ROUND(&f, 1);
    CU_ASSERT_EQUAL(f.wounds, 4);
    CU_ASSERT_TRUE(ROUND(&f, 10));
    CU_ASSERT_EQUAL(f.wounds, 0);
}

TEST(game_wfrp, bleeding_at_zero_wounds) {
    Fighter f = {holding(S(HEMORRAGIQUE), 3), .wounds = 2};
    CU_ASSERT_TRUE(ROUND(&f, 31));
    CU_ASSERT(f.wounds == 0 && STACKS(&f.states, INCONSCIENT) == 1);
    CU_ASSERT_EQUAL(wfrp_mecaniques_remove(&f.states, S(INCONSCIENT), 1, NULL), 0);
    Fighter dying = f;
    CU_ASSERT_FALSE(ROUND(&dying, 30));
    CU_ASSERT_EQUAL(dying.events[dying.log.count - 1].kind, RULEC_EVENT_DIED);
    dying = f;
    CU_ASSERT_FALSE(ROUND(&dying, 22)); /* a double does not save from death */
    CU_ASSERT_TRUE(ROUND(&f, 33));
    CU_ASSERT_TRUE(ROUND(&f, 100));
    CU_ASSERT_EQUAL(STACKS(&f.states, HEMORRAGIQUE), 1);
    CU_ASSERT_TRUE(ROUND(&f, 11));
    CU_ASSERT_EQUAL(STACKS(&f.states, EXTENUE), 1);
    CU_ASSERT_EQUAL(wfrp_mecaniques_remove(&f.states, S(INCONSCIENT), 1, NULL), 1);
}

TEST(game_wfrp, the_poisoned_and_unconscious_test_for_life_after_BE_rounds) {
    Fighter f = {holding(S(EMPOISONNE), 1), .wounds = 2};
    ROUND(&f, 99);
    wfrp_mecaniques_add(&f.states, S(INCONSCIENT), 1, NULL);
    for (int round = 1; round < BE; round++)
        CU_ASSERT_TRUE(ROUND(&f, 99));
    Fighter dying = f;
    CU_ASSERT_FALSE(ROUND(&dying, 99, 46));
    CU_ASSERT(dying.last_test.for_life && dying.last_test.skill == WFRP_EPREUVE_RESISTANCE);
    CU_ASSERT_TRUE(ROUND(&f, 99, 45));
    CU_ASSERT_TRUE(ROUND(&f, 99));
}

TEST(game_wfrp, a_round_ends_in_order_and_says_so) {
    static const rulec_event expected[] = {
        {S(SURPRIS), RULEC_EVENT_LOST, 1},       {S(BRISE), RULEC_EVENT_PASSED, 1},
        {S(BRISE), RULEC_EVENT_LOST, 1},         {S(SONNE), RULEC_EVENT_FAILED, -3},
        {S(EN_FLAMMES), RULEC_EVENT_DAMAGE, 2},  {S(HEMORRAGIQUE), RULEC_EVENT_DAMAGE, 1},
        {S(INCONSCIENT), RULEC_EVENT_GAINED, 1}, {S(HEMORRAGIQUE), RULEC_EVENT_DEATH_ROLL, 64},
        {S(EXTENUE), RULEC_EVENT_GAINED, 1}};
    Fighter f = {holding(S(SURPRIS), 1), .wounds = 3};
    wfrp_mecaniques_add(&f.states, S(BRISE), 1, NULL);
    wfrp_mecaniques_add(&f.states, S(SONNE), 1, NULL);
    wfrp_mecaniques_add(&f.states, S(EN_FLAMMES), 1, NULL);
    wfrp_mecaniques_add(&f.states, S(HEMORRAGIQUE), 2, NULL);
    ROUND(&f, 31, 70, 6, 64);
    CU_ASSERT_EQUAL_FATAL(f.log.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CU_ASSERT(f.events[i].state == expected[i].state && f.events[i].kind == expected[i].kind &&
                  f.events[i].amount == expected[i].amount);
}

TEST(game_wfrp, a_save_keeps_stacks_and_how_long_they_were_held) {
    uint8_t save[WFRP_MECANIQUES_SAVE_SIZE];
    Fighter f = {holding(S(AVEUGLE), 2), .wounds = 9}, loaded = {holding(S(SONNE), 1), .wounds = 9};
    rulec_rng rng = {0};
    QUIET_ROUND(&f);
    CU_ASSERT_EQUAL(wfrp_mecaniques_save(&rng, &f.states, save, sizeof save), sizeof save);
    CU_ASSERT_EQUAL(wfrp_mecaniques_load(&rng, &loaded.states, save, sizeof save), RULEC_LOAD_OK);
    QUIET_ROUND(&loaded);
    CU_ASSERT(STACKS(&loaded.states, AVEUGLE) == 1 && total_stacks(&loaded.states) == 1);
}

TEST(game_wfrp, a_buffer_sized_for_format_1_still_serves) {
    uint8_t old[RULEC_SAVE_SIZE(2 * wfrp_mecaniques_count)], whole[WFRP_MECANIQUES_SAVE_SIZE] = {0};
    States states = holding(S(SONNE), 3), loaded = {0};
    rulec_rng rng = {0};
    CU_ASSERT_EQUAL(wfrp_mecaniques_save(&rng, &states, old, sizeof old), sizeof old);
    CU_ASSERT_EQUAL(old[0], 1);
    memcpy(whole, old, sizeof old);
    CU_ASSERT_EQUAL(wfrp_mecaniques_load(&rng, &loaded, whole, sizeof whole), RULEC_LOAD_OK);
    CU_ASSERT_EQUAL(STACKS(&loaded, SONNE), 3);
}

TEST(game_wfrp, bad_arguments_do_nothing) {
    uint8_t save[WFRP_MECANIQUES_SAVE_SIZE] = {0};
    States states = holding(S(SONNE), 1);
    CU_ASSERT_EQUAL(wfrp_mecaniques_add(&states, wfrp_mecaniques_count, 1, NULL), 0);
    CU_ASSERT_EQUAL(wfrp_mecaniques_stacks(&states, wfrp_mecaniques_count), 0);
    CU_ASSERT_EQUAL(wfrp_mecaniques_add(NULL, S(SONNE), 1, NULL), 0);
    CU_ASSERT_EQUAL(wfrp_mecaniques_stacks(NULL, S(SONNE)), 0);
    CU_ASSERT_EQUAL(wfrp_mecaniques_penalty(NULL, 0), 0);
    CU_ASSERT_EQUAL(wfrp_mecaniques_limits(NULL, 0), 0);
    CU_ASSERT_EQUAL(wfrp_mecaniques_save(NULL, NULL, save, sizeof save), 0);
    CU_ASSERT_TRUE(wfrp_mecaniques_end_round(NULL, NULL, NULL, NULL, BE, PA));
    CU_ASSERT_EQUAL(total_stacks(&states), 1);
}

TEST(game_wfrp, weapons_add_the_strength_bonus_as_written) {
    static const int with_BF_3[] = {7, 5, 3, 8};
    for (size_t id = 0; id < COUNT_OF(with_BF_3); id++)
        CU_ASSERT_EQUAL(wfrp_trappings_eval_damage((wfrp_trappings_id)id, 3), with_BF_3[id]);
    CU_ASSERT_FALSE(wfrp_trappings_has_damage(COUNT_OF(with_BF_3))); /* Spécial */
}

TEST(game_wfrp, a_modified_roll_beyond_the_table_takes_the_nearest_row) {
    Rolls r;
    ASSERT_ROLLED(&r, wfrp_localisations_roll(SCRIPT(&r, 95), 30), WFRP_LOCALISATIONS_JAMBE_DROITE);
    ASSERT_ROLLED(&r, wfrp_localisations_roll(SCRIPT(&r, 5), -20), WFRP_LOCALISATIONS_TETE);
    ASSERT_ROLLED(&r, wfrp_localisations_roll(SCRIPT(&r, 44), 1), WFRP_LOCALISATIONS_CORPS);
    ASSERT_ROLLED(&r, wfrp_localisations_roll(SCRIPT(&r, 5), INT32_MAX),
                  WFRP_LOCALISATIONS_JAMBE_DROITE);
    ASSERT_ROLLED(&r, wfrp_localisations_roll(SCRIPT(&r, 95), INT32_MIN), WFRP_LOCALISATIONS_TETE);
    CU_ASSERT_EQUAL(wfrp_localisations_at(44), WFRP_LOCALISATIONS_BRAS_DROIT);
}
