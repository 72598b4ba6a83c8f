"""The odds of `play` are those of the compiled C, run once for every script of rolls."""

import json
from collections import Counter
from fractions import Fraction

from support import ROOT, Case

FIELDS = ["damage", "healing", "rounds", "health", "stacks", "dead"]

# `play(number, result)` makes its rolls through `rng`. Prints each result with its scripts' chance.
ENUMERATOR = r"""
static int32_t rolls[64], highs[64];
static int made, scripted;
static long long one_in;
static struct { long result[6]; long long one_in; long count; } seen[20000];

static int32_t next_roll(void *context, int32_t low, int32_t high) {
    (void)context;
    if (made == scripted) {
        rolls[scripted] = low;
        highs[scripted++] = high;
    }
    one_in *= high - low + 1;
    return rolls[made++];
}

int main(void) {
    rng.roll = next_roll;
    for (int number = 0; number < QUESTIONS; number++) {
        int kinds = 0;
        do {
            long result[6] = {0};
            made = 0;
            one_in = 1;
            play(number, result);
            int at = kinds - 1;
            while (at >= 0 && (seen[at].one_in != one_in || memcmp(seen[at].result, result, sizeof result)))
                at--;
            if (at < 0) {
                at = kinds++;
                memcpy(seen[at].result, result, sizeof result);
                seen[at].one_in = one_in;
                seen[at].count = 0;
            }
            seen[at].count++;
            while (scripted && rolls[scripted - 1]++ == highs[scripted - 1])
                scripted--;
        } while (scripted);
        for (int at = 0; at < kinds; at++) {
            printf("%d %ld/%lld", number, seen[at].count, seen[at].one_in);
            for (int field = 0; field < 6; field++)
                printf(" %ld", seen[at].result[field]);
            printf("\n");
        }
    }
    return 0;
}
"""

WFRP = """
static bool take_test(void *context, rulec_test *test) {
    (void)context;
    return rulec_d100_test(&rng, 45 + test->modifier, &test->degrees);
}

static void play(int number, long *result) {
    const int *q = questions[number];
    wfrp_mecaniques_held held = {0};
    wfrp_mecaniques_id id = (wfrp_mecaniques_id)q[0];
    rulec_round round = {q[3], 0, take_test, NULL};
    wfrp_mecaniques_add(&held, id, q[1], NULL);
    for (int i = 0; i < q[2] && !result[5]; i++) {
        result[2] += held.of[id].stacks != 0;
        result[5] = !wfrp_mecaniques_end_round(&rng, &held, &round, NULL, 3, 1);
    }
    result[0] = q[3] - round.health;
    result[3] = round.health;
    result[4] = held.of[id].stacks;
}
"""

LIST = """
static bool take_test(void *context, rulec_state_test *test) {
    (void)context;
    return rulec_rng_range(&rng, 1, 4) + test->modifier > test->strength;
}

static void play(int number, long *result) {
    const int *q = questions[number];
    game_states_held held = {0};
    game_states_id id = (game_states_id)q[0];
    rulec_state_event events[256];
    rulec_state_log log = {events, 256, 0, false};
    rulec_holder holder = {q[3], q[3], 0, false, &rng, &log, NULL, take_test, NULL};
    game_states_add(&held, &holder, id, q[1]);
    for (int i = 0; i < q[2] && !holder.dead; i++) {
        result[2] += game_states_stacks(&held, id) != 0;
        ROUND;
    }
    for (size_t i = 0; i < log.count; i++) {
        result[0] += events[i].kind == RULEC_EVENT_DAMAGE ? events[i].amount : 0;
        result[1] += events[i].kind == RULEC_EVENT_HEALED ? events[i].amount : 0;
    }
    result[3] = holder.health;
    result[4] = game_states_stacks(&held, id);
    result[5] = holder.dead;
}
"""

# Every kind of step, link and clock at once.
TANGLE = """
enum phase { dawn, struck, dusk }
enum skill { grit }
enum quantity { penalty }
table states from "states.csv" {
  key name: text, clock: phase optional, beat: int optional, lasts: formula() rolls optional, again: text
  harm: formula(stacks: 1..9, rounds: 0..9, stacks_of_weak: 0..9) rolls optional, mends: int 0..9 optional
  implies: ref states optional, next: ref states optional, gives: ref states optional, removes: ref states optional
  tested: skill optional, sum: int optional, percent: int optional
  engine states {
    capacity: 4, max_stacks: 3, fatal_stacks: if name == "doom" then 2 else 3, round: [dusk, dawn]
    clock: clock, beat: beat, duration: lasts, again: again, strength(stacks: 1..9): stacks
    implies: implies, followers: next, removes: removes, wards: if name == "weak" then ["salve"] else []
    assumed_test(modifier: -99..99, strength: 0..9): int(roll(1d4) + modifier > strength)
  }
  engine state_step { applies: has(gives), delay: 1, when(): roll(1d2) == 1, gives: gives }
  engine state_step { damage: harm, heals: mends }
  engine state_step { applies: name == "fever", on: dawn, with: "weak", at_round: 2, roll(): roll(1d3), loses(rolled: 1..3): rolled - 1 }
  engine state_step { applies: name == "fire", down: true, kills(): roll(1d2) == 1, ends: true }
  engine state_step { test: tested, test_modifier: 2, for_life: name == "doom" }
  engine state_modifier { quantity: penalty, amount: sum, per_stack: true }
  engine state_modifier { quantity: penalty, amount: percent, combine: "product" }
}
"""
TANGLE_ROWS = """name,clock,beat,lasts,again,harm,mends,implies,next,gives,removes,tested,sum,percent
fever,dusk,,1d2+1,add,rounds + stacks_of_weak,,weak,salve,doom,,,,
weak,dusk,,,ignore,,,,,,,,-1,
salve,,400,900,refresh,,1,,,,fire,,,
doom,,,,add,,,,,,,grit,,150
fire,,700,1000 + 400 * roll(1d2),beside,1d2 + stacks,,,fever,fire,,,,
curse,dawn,,,extend,1,,weak,fire,salve,,grit,,50
"""


class Odds(Case):
    def assert_agree(self, game, table, code, questions, more=""):
        """A question is a state's position and key, then stacks, rounds and health."""
        rows = ", ".join(f"{{{at}, {stacks}, {rounds}, {health}}}" for at, _, stacks, rounds, health in questions)
        printed = self.run_c(f"""#include <stdio.h>\n#include <string.h>\n#include "rulec_roll.h"\n#include "{game}.h"
            static rulec_rng rng;
            static const int questions[][4] = {{{rows}}};
            enum {{ QUESTIONS = {len(questions)} }};{code}{ENUMERATOR}""")
        for number, (_, key, stacks, rounds, health) in enumerate(questions):
            enumerated = Counter()
            for index, chance, *result in map(str.split, printed.splitlines()):
                if int(index) == number:
                    enumerated[" ".join(result)] += Fraction(chance)
            play = f'play({table}["{key}"], {{ stacks: {stacks}, rounds: {rounds}, health: {health}{more} }})'
            whole = f'let p = {play}; "' + " ".join(f"{{{'int(p.dead)' if field == 'dead' else f'p.{field}'}}}" for field in FIELDS) + '"'
            answers = json.loads(self.rulec("eval", "--format", "json", whole, f"{play}.damage").stdout)["results"]
            self.assertGreater(len(enumerated), 2, play)
            self.assertEqual({outcome["value"]: Fraction(outcome["p"]) for outcome in answers[0]["outcomes"]}, enumerated, play)
            self.assertEqual(Fraction(answers[1]["mean"]), sum(int(key.split()[0]) * p for key, p in enumerated.items()))

    def test_warhammers_burning_bleeding_and_poison(self):
        self.write("wfrp.rules", f'import "{(ROOT / "tests/portability/rules/wfrp.rules").as_posix()}"\n')
        self.rulec("build", "-o", "out")
        self.assert_agree("wfrp", "mecaniques", WFRP, [(6, "En flammes", 3, 4, 20), (8, "Hémorragique", 3, 4, 5),
                                                       (8, "Hémorragique", 1, 2, 0), (5, "Empoisonné", 2, 2, 9)],
                          ", BE: 3, PA: 1, competence: 45")

    def test_pokemons_sleep_and_freezing(self):
        self.copy(ROOT / "tests/examples/ailments")
        (self.folder / "ailments.rules").rename(self.folder / "game.rules")
        self.rulec("build", "-o", "out")
        self.assert_agree("game", "states", LIST.replace("ROUND", "game_states_end_round(&held, &holder)"),
                          [(4, "sleep", 1, 5, 99), (5, "freezing", 1, 3, 99)])

    def test_every_kind_of_rule_at_once(self):
        self.write("game.rules", TANGLE)
        self.write("states.csv", TANGLE_ROWS)
        self.rulec("build", "-o", "out")
        round_ = """game_states_tick(&held, &holder, GAME_PHASE_DUSK); game_states_tick(&held, &holder, GAME_PHASE_DAWN);
            game_states_end_round(&held, &holder); game_states_advance(&held, &holder, 1000)"""
        self.assert_agree("game", "states", LIST.replace("ROUND", round_),
                          [(0, "fever", 2, 4, 12), (4, "fire", 1, 3, 7), (5, "curse", 1, 3, 9)])
