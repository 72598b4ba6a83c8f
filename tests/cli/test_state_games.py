"""Four kinds of game run on the one state engine, from the tables and rules in tests/examples."""

import shutil

from support import ROOT, STRICT, Case

EXAMPLES = ROOT / "tests/examples"
CHECKED = ["-fsanitize=undefined", "-fno-sanitize-recover=all"]

PRELUDE = """
#include <stdio.h>
#include <string.h>
#define SHOW(number) printf("%ld ", (long)(number))
#define LINE() printf("\\n")
static rulec_holder holder;
static rulec_rng rng;
static void reset(int32_t health, int32_t max_health) {
    memset(&held, 0, sizeof held);
    memset(&holder, 0, sizeof holder);
    holder.health = health;
    holder.max_health = max_health;
    holder.rng = &rng;
}
"""

DECK = """
int main(void) {
    reset(50, 50);
    deck_powers_add(&held, &holder, DECK_POWERS_POISON, 3);
    for (int turn = 0; turn < 4; turn++) {
        int32_t before = holder.health;
        deck_powers_tick(&held, &holder, DECK_PHASE_TURN_START);
        SHOW(before - holder.health);
        deck_powers_tick(&held, &holder, DECK_PHASE_TURN_END);
    }
    LINE();

    reset(45, 50);
    deck_powers_add(&held, &holder, DECK_POWERS_MENDING, 4);
    for (int turn = 0; turn < 3; turn++) {
        deck_powers_tick(&held, &holder, DECK_PHASE_TURN_START);
        deck_powers_tick(&held, &holder, DECK_PHASE_TURN_END);
        SHOW(holder.health);
    }
    LINE();

    static deck_powers_held target;
    reset(50, 50);
    deck_powers_add(&held, &holder, DECK_POWERS_FEEBLE, 1);
    deck_powers_add(&held, &holder, DECK_POWERS_MIGHT, 2);
    deck_powers_apply(&target, &holder, DECK_POWERS_EXPOSED, 1, 2, 0);
    deck_powers_apply(&target, &holder, DECK_POWERS_EXPOSED, 1, 3, 0);
    SHOW(deck_powers_modify(&target, DECK_QUANTITY_DAMAGE_TAKEN,
                            deck_powers_modify(&held, DECK_QUANTITY_DAMAGE_DEALT, 6, 0), 0));
    int turns = 0;
    for (; target.count; turns++) {
        deck_powers_tick(&target, &holder, DECK_PHASE_TURN_END);
        deck_powers_tick(&held, &holder, DECK_PHASE_TURN_END);
    }
    SHOW(turns);
    deck_powers_add(&held, &holder, DECK_POWERS_MIGHT, -5);
    SHOW(deck_powers_modify(&held, DECK_QUANTITY_DAMAGE_DEALT, 6, 0));
    LINE();

    reset(50, 50);
    deck_powers_add(&held, &holder, DECK_POWERS_WARD, 1);
    SHOW(deck_powers_add(&held, &holder, DECK_POWERS_MENDING, 2));
    SHOW(deck_powers_add(&held, &holder, DECK_POWERS_POISON, 2));
    SHOW(deck_powers_add(&held, &holder, DECK_POWERS_POISON, 2));
    SHOW(deck_powers_add(NULL, &holder, DECK_POWERS_POISON, 2) + deck_powers_add(&held, NULL, 0, 2) +
         deck_powers_add(&held, &holder, deck_powers_count, 2) + deck_powers_stacks(NULL, 0));
    SHOW(deck_powers_tick(NULL, NULL, DECK_PHASE_TURN_END));
    return 0;
}
"""

ARENA = """
static rulec_state_event events[2][4096];

/* The same applications at the same instants, with the time between them cut by `slicer`. */
static size_t fight(rulec_rng *slicer, rulec_state_event *out) {
    rulec_state_log log = {out, 4096, 0, false};
    reset(100000, 100000);
    holder.log = &log;
    rulec_rng_seed(&rng, 7);
    for (int turn = 0; turn < 40; turn++) {
        arena_effects_add(&held, &holder, (arena_effects_id)rulec_rng_range(&rng, 0, turn % 3 ? 199 : 4), 1);
        for (int32_t left = rulec_rng_range(&rng, 0, 1500); left;) {
            int32_t slice = slicer ? rulec_rng_range(slicer, 0, left < 400 ? left : 400) : left;
            arena_effects_advance(&held, &holder, slice);
            left -= slice;
        }
    }
    return log.overflowed ? 0 : log.count;
}

int main(void) {
    SHOW(arena_effects_count);
    reset(100, 100);
    arena_effects_add(&held, &holder, ARENA_EFFECTS_BURNING, 1);
    arena_effects_advance(&held, &holder, 60000);
    SHOW(100 - holder.health);
    reset(100, 100);
    arena_effects_add(&held, &holder, ARENA_EFFECTS_BURNING, 1);
    arena_effects_advance(&held, &holder, 1200);
    arena_effects_add(&held, &holder, ARENA_EFFECTS_BURNING, 1);
    arena_effects_advance(&held, &holder, 60000);
    SHOW(100 - holder.health);
    LINE();

    arena_effects_add(&held, &holder, ARENA_EFFECTS_BURNING, 1);
    arena_effects_add(&held, &holder, ARENA_EFFECTS_SOAKED, 1);
    SHOW(arena_effects_stacks(&held, ARENA_EFFECTS_BURNING));
    for (int32_t wait = 1999; wait > 0; wait -= 1998) {
        arena_effects_advance(&held, &holder, wait);
        SHOW(arena_effects_add(&held, &holder, ARENA_EFFECTS_BURNING, 1));
    }
    LINE();

    arena_effects_apply(&held, &holder, ARENA_EFFECTS_SLOWED, 1, 1000, 50);
    arena_effects_apply(&held, &holder, ARENA_EFFECTS_SLOWED, 1, 3000, 20);
    for (int second = 0; second < 4; second++) {
        SHOW(arena_effects_modify(&held, ARENA_QUANTITY_SLOWNESS, 0, 0));
        arena_effects_advance(&held, &holder, 1000);
    }
    arena_effects_add(&held, &holder, ARENA_EFFECTS_LEATHER, 1);
    arena_effects_add(&held, &holder, ARENA_EFFECTS_STONE_SKIN, 1);
    SHOW(arena_effects_modify(&held, ARENA_QUANTITY_ARMOUR, 0, 0));
    LINE();

    size_t count = fight(NULL, events[0]);
    arena_effects_held whole = held;
    int32_t health = holder.health, same = 0;
    for (uint32_t seed = 0; seed < 1000; seed++) {
        rulec_rng slicer;
        rulec_rng_seed(&slicer, seed);
        same += fight(&slicer, events[1]) == count && holder.health == health && held.count == whole.count &&
                !memcmp(held.of, whole.of, whole.count * sizeof *whole.of) &&
                !memcmp(events[0], events[1], count * sizeof **events);
    }
    SHOW(count > 150 && whole.count > 2);
    SHOW(same);
    return 0;
}
"""

CONDITIONS = """
#define S(name) CONDITIONS_STATES_##name
#define STACKS(name) SHOW(conditions_states_stacks(&held, S(name)))

static bool is_a_golem(void *context, uint16_t state) {
    (void)context;
    return state == S(POISONED);
}

int main(void) {
    static const conditions_states_id causes[] = {S(PARALYSED), S(PETRIFIED), S(STUNNED), S(UNCONSCIOUS)};
    reset(9, 9);
    for (int i = 0; i < 4; i++) {
        conditions_states_add(&held, &holder, causes[i], 1);
        conditions_states_remove(&held, &holder, S(INCAPACITATED), 1);
        STACKS(INCAPACITATED);
        conditions_states_remove(&held, &holder, causes[i], 1);
        STACKS(INCAPACITATED);
    }
    LINE();

    static const int32_t rolls[] = {11, 12};
    rulec_script script;
    rulec_rng_script(&rng, &script, rolls, 2);
    conditions_states_apply(&held, &holder, S(STUNNED), 1, 0, 15);
    for (int turn = 0; turn < 3; turn++) {
        conditions_states_tick(&held, &holder, CONDITIONS_PHASE_TURN_END, 3);
        SHOW(held.count);
    }
    SHOW(script.status == RULEC_SCRIPT_DONE);
    LINE();

    holder.immune = is_a_golem;
    SHOW(conditions_states_add(&held, &holder, S(POISONED), 1));
    SHOW(conditions_states_add(&held, &holder, S(FRIGHTENED), 1));
    for (int level = 1; level <= 6; level++) {
        conditions_states_add(&held, &holder, S(EXHAUSTION), 1);
        SHOW(holder.dead);
    }
    return 0;
}
"""

AILMENTS = """
int main(void) {
    int kept = 0;
    for (ailments_states_id first = 0; first < ailments_states_count; first++) {
        for (ailments_states_id second = 0; second < ailments_states_count; second++) {
            reset(160, 160);
            ailments_states_add(&held, &holder, first, 1);
            kept += !ailments_states_add(&held, &holder, second, 1) && held.of[0].state == first;
        }
    }
    SHOW(kept);
    LINE();

    rulec_script script;
    for (int32_t die = 1; die <= 3; die++) {
        int turns = 0;
        reset(160, 160);
        rulec_rng_script(&rng, &script, &die, 1);
        ailments_states_add(&held, &holder, AILMENTS_STATES_SLEEP, 1);
        for (; held.count; turns++)
            ailments_states_end_round(&held, &holder);
        SHOW(script.status == RULEC_SCRIPT_DONE ? turns : -1);
    }
    int thaws = 0;
    for (int32_t die = 1; die <= 100; die++) {
        reset(160, 160);
        rulec_rng_script(&rng, &script, &die, 1);
        ailments_states_add(&held, &holder, AILMENTS_STATES_FREEZING, 1);
        ailments_states_end_round(&held, &holder);
        thaws += !held.count;
    }
    SHOW(thaws);
    LINE();

    for (ailments_states_id id = AILMENTS_STATES_POISON; id <= AILMENTS_STATES_BURN; id++) {
        reset(160, 160);
        ailments_states_add(&held, &holder, id, 1);
        for (int turn = 0; turn < 3; turn++)
            ailments_states_end_round(&held, &holder);
        SHOW(160 - holder.health);
    }
    return 0;
}
"""


class Games(Case):
    def play(self, game, table, main):
        self.rulec("build", EXAMPLES / game, "-o", "out")
        text = self.run_c(f'#include "{game}.h"\nstatic {game}_{table}_held held;\n{PRELUDE}{main}', flags=CHECKED)
        return [line.strip() for line in text.splitlines()]

    def test_the_deck_builder(self):
        self.assertEqual(self.play("deck", "powers", DECK), ["3 2 1 0", "49 50 50", "9 5 3", "2 0 2 0 1"])
        self.assertEqual(self.run_c((EXAMPLES / "deck.c").read_text("utf-8")), (EXAMPLES / "deck.txt").read_text("utf-8"))

    def test_the_arena_gives_the_same_for_any_slicing_of_time(self):
        self.assertEqual(self.play("arena", "effects", ARENA), ["200 24 32", "0 0 1", "50 20 20 0 8", "1 1000"])

    def test_the_conditions_of_5e(self):
        self.assertEqual(self.play("conditions", "states", CONDITIONS),
                         ["1 0 1 0 1 0 1 0", "2 0 0 1", "0 1 0 0 0 0 0 1"])

    def test_the_ailments_of_pokemon(self):
        self.assertEqual(self.play("ailments", "states", AILMENTS), ["36", "1 2 3 20", "60 60 30"])


BOTH_FORMS = """
enum phase { hit = 7, rest = 2 }
enum skill { grit }
enum mood { calm, "*/ odd" }
table many from "many.json" {
  key name: text, next: ref many optional, was: list of text optional
  engine states {
    capacity: 3, max_stacks: 2000, followers: next, formerly: was
    strength(stacks: 1..9, view: 0..9): stacks + view
    penalty: -1, penalty_per_stack: true, tests: grit, eased_by: calm, limits: calm
  }
  engine state_step { on: hit, damage(stacks_of_s999: 0..2000, strength: 0..99, id: 0..9): stacks_of_s999 * strength + id }
  engine state_step { on: rest, test: grit, test_modifier: 5 }
}
table few from "few.json" { key name: text, engine states { damage: 2 } }
"""

THOUSAND = """
#include <stdio.h>
#include "game.h"
static bool pass(void *context, rulec_state_test *test) {
    (void)context;
    printf("test %d at %d; ", test->state, (int)test->modifier);
    test->degrees = 299;
    return true;
}
int main(void) {
    static game_many_held held;
    static game_few_held few;
    static rulec_holder holder;
    static uint8_t save[GAME_MANY_SAVE_SIZE];
    rulec_state_event events[9];
    rulec_state_log log = {events, 9, 0, false};
    rulec_round round = {9, 0, NULL, NULL};
    holder.health = 5000;
    holder.log = &log;
    holder.test = pass;
    game_many_add(&held, &holder, GAME_MANY_S999, 300, 1);
    game_many_tick(&held, &holder, GAME_PHASE_HIT, 4, 0);
    FILE *file = fopen("save", "wb");
    fwrite(save, 1, game_many_save(NULL, &held, save, sizeof save), file);
    game_many_tick(&held, &holder, GAME_PHASE_REST, 4, 0);
    game_few_add(&few, 0, 1, NULL);
    game_few_end_round(NULL, &few, &round, NULL);
    printf("%d %d %d %d %d", (int)sizeof held, (int)holder.health, events[0].state, held.of[0].state, (int)round.health);
    return fclose(file);
}
"""

RELOAD = """
#include <stdio.h>
#include "game.h"
int main(void) {
    static game_many_held held;
    uint8_t save[GAME_MANY_SAVE_SIZE];
    size_t size = fread(save, 1, sizeof save, fopen("save", "rb"));
    if (game_many_load(NULL, &held, save, size) == RULEC_LOAD_OK)
        printf("%s %d", game_many_get_name((game_many_id)held.of[0].state), held.of[0].stacks);
    return 0;
}
"""


class Limits(Case):
    def test_a_ward_stops_the_cause_of_what_it_wards_off(self):
        self.write("game.rules", """table s from "s.json" { key name: text, implies: ref s optional, wards: ref s optional,
            engine states { capacity: 3, max_stacks: 9, implies: implies, wards: wards } }""")
        self.write("s.json", [{"name": "ward", "wards": "slow"}, {"name": "frozen", "implies": "slow"}, {"name": "slow"}])
        self.assertEqual(self.rulec("eval", 'play([s["ward"], s["frozen"]], { stacks: 2, rounds: 0 }).stacks').stdout, "1\n")

    def test_a_thousand_states_beside_a_table_with_places(self):
        rows = [{"name": f"s{n}", **({"next": f"s{n - 1}"} if n else {})} for n in range(1000)]
        self.write("game.rules", BOTH_FORMS)
        self.write("few.json", [{"name": "only"}])
        self.write("many.json", rows)
        self.rulec("build", "-o", "out")
        self.assertEqual(self.run_c(THOUSAND, flags=CHECKED), "test 999 at -295; 52 1996 999 998 7")
        if shutil.which("c++"):
            self.run_program("c++", "-std=c++11", *STRICT[1:], "-fsyntax-only", "-xc++", "out/game.c")

        self.write("many.json", [*rows, {"name": "one more"}])
        self.assertEqual([finding["rule"] for finding in self.findings()], ["limit-exceeded"])

        self.write("game.rules", BOTH_FORMS.replace("stacks_of_s999", "stacks_of_s0"))
        for was, loaded in (["s999"], "renamed 300"), ([], ""):
            self.write("many.json", [{"name": "new"}, {"name": "renamed", "was": was}, {"name": "s0"}])
            self.rulec("build", "-o", "out")
            self.assertEqual(self.run_c(RELOAD), loaded)
