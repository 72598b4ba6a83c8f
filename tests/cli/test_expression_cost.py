"""Searches and joins stay linear. Each runs within one check, whose limit on steps a scan for every row would pass."""

import resource

from support import Case, not_sanitized

ROWS = 12_000


class Cost(Case):
    def setUp(self):
        super().setUp()
        self.write("t.csv", "k,area,method,rarity\n" + "".join(f"k{n},{n // 8},m{n // 4 % 2},25\n" for n in range(ROWS)))

    def holds(self, *expressions):
        self.write("game.rules", 'table t from "t.csv" { key k: text, area: int, method: text, rarity: int }\n'
                                 "fn listed(all: list of text, k: text) = k in all\n"
                                 + "".join(f"expect {expression}\n" for expression in expressions))
        self.assertEqual(self.findings(), [])

    def test_a_join_uses_an_index(self):
        self.holds("all(for r in t: sum(for e in t if e.area == r.area and e.method == r.method: e.rarity) == 100)",
                   "all(for r in t: any(for e in t: r.area == e.area and e.k != r.k))",
                   "all(for r in t: all(for e in t: e.area != r.area or e.rarity == 25))",
                   "all(for r in t: first(for e in t if e.k == r.k: e) == r)")

    def test_a_long_list_keeps_its_index_wherever_it_goes(self):
        self.holds("let names = t.k; all(for r in t: r.k in names and \"x{r.k}\" not in names)",
                   "all(for r in t: listed(t.k, r.k) and not listed(t.k, \"x{r.k}\"))",
                   "let rows = t; all(for r in t: r.rarity <= sum(rows.rarity) and r.area <= max(rows.area))")

    @not_sanitized
    def test_memory_does_not_grow_with_the_square(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        self.write("calls/game.rules", "".join(f"fn formula_{n}(x: 0..9) = formual_{n}(x)\n" for n in range(6000)))
        self.assertEqual(len(self.findings("calls", "--jobs", "1", preexec_fn=limit)), 6000)
        self.write("cells/t.csv", "p,f\n" + "".join(f"{n % 97},sum(t.p) + {n}\n" for n in range(6000)))
        self.write("cells/game.rules", 'table t from "t.csv" { p: int, f: formula() }')
        self.assertEqual(self.findings("cells", "--jobs", "1", preexec_fn=limit), [])
