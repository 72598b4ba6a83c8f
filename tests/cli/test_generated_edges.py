"""Both sides of each edge of a C type, as a column's declared range and as what it stores."""

from support import Case

EDGES = [(0, 255, "uint8_t"), (0, 256, "uint16_t"), (0, 65535, "uint16_t"), (0, 65536, "uint32_t"),
         (0, 2**32 - 1, "uint32_t"), (0, 2**32, "int64_t"), (-128, 127, "int8_t"), (-129, 0, "int16_t"),
         (-1, 128, "int16_t"), (-32768, 32767, "int16_t"), (-32769, 0, "int32_t"), (-1, 32768, "int32_t"),
         (-1, 40000, "int32_t"), (-2**31, 2**31 - 1, "int32_t"), (-2**31 - 1, 0, "int64_t"), (-1, 2**31, "int64_t"),
         (-2**63 + 1, 2**63 - 1, "int64_t"), (1, 256, "uint16_t"), (1000, 66535, "uint32_t"),
         (2**40, 2**40 + 255, "int64_t"), (-2**63 + 1, -2**63 + 2, "int64_t")]


class Edges(Case):
    def test_each_column_has_its_type_and_gives_back_both_ends(self) -> None:
        """A long table is stored in another form than a short one."""
        fields = "\n".join(f"  c{n}: int {low}..{high}" for n, (low, high, _) in enumerate(EDGES))
        self.write("g.rules", "".join(f'table {name} from "{name}.csv" {{\n{fields}\n}}\n' for name in ("few", "many")))
        header = ",".join(f"c{n}" for n in range(len(EDGES)))
        lines = [",".join(str(edge[end]) for edge in EDGES) for end in (0, 1)]
        self.write("few.csv", "\n".join([header, *lines]))
        self.write("many.csv", "\n".join([header, *(lines[bin(n).count("1") % 2] for n in range(4100))]))
        self.rulec("build", "-o", "out")
        checks = "".join(f"    {{ {kind} (*get)(g_{name}_id) = g_{name}_get_c{n};\n"
                         f'      printf("%lld %lld\\n", (long long)get({low}), (long long)get({high})); }}\n'
                         for name, low, high in (("few", 0, 1), ("many", 4097, 4099))
                         for n, (_, _, kind) in enumerate(EDGES))
        shown = self.run_c(f'#include <stdio.h>\n#include "g.h"\nint main(void) {{\n{checks}}}\n',
                           flags=["-fsanitize=undefined", "-fno-sanitize-recover=all"])
        self.assertEqual(shown.splitlines(), [f"{low} {high}" for low, high, _ in EDGES] * 2)

    def test_an_id_type_holds_the_count(self) -> None:
        self.write("g.rules", "".join(f'table t{n} from "{n}.csv" {{ n: int }}\n' for n in (255, 256, 65535, 65536)))
        for count in (255, 256, 65535, 65536):
            self.write(f"{count}.csv", "n\n" + "1\n" * count)
        self.rulec("build", "-o", "out")
        header = (self.folder / "out/g.h").read_text()
        for count, kind in ((255, "uint8_t"), (256, "uint16_t"), (65535, "uint16_t"), (65536, "uint32_t")):
            self.assertIn(f"typedef {kind} g_t{count}_id;", header)
