"""Workbooks saved by LibreOffice, openpyxl and XlsxWriter give the same rows as their CSV."""

import csv
import datetime
import io
import random

import openpyxl
import xlsxwriter

from support import Case

FIELDS = ("key id: int, name: text, count: int, mass: decimal -9999.000..9999.000, chance: decimal 0.00..1.00, sold: bool, "
          "day: text, wait: text, lap: text, note: text optional")
NAMES = [field.split(":")[0].split()[-1] for field in FIELDS.split(", ")]
FORMATS = {"mass": "0.000", "chance": "0%", "day": "yyyy-mm-dd", "wait": "[h]:mm:ss", "lap": "mm:ss.0"}
TEXTS = ["Épée", "007", "a, b", 'the "one"', "two\nlines", "a  b", "<b> & </b>", "火球", "😀", "1-10", "TRUE", "it's", "1e3", "a_b"]


def rows():
    rng = random.Random(1)
    for number in range(300):
        yield [number, rng.choice(TEXTS), rng.choice([0, 7, 7, -rng.randrange(10**12)]), rng.randrange(-10**6, 10**6) / 1000,
               rng.randrange(101) / 100, rng.random() < 0.5, datetime.date(1950, 1, 1) + datetime.timedelta(rng.randrange(60000)),
               rng.randrange(400000) / 86400, rng.randrange(36000) / 864000, rng.choice([None, None, *TEXTS])]


def as_typed(row):
    seconds, tenths = round(row[7] * 86400), round(row[8] * 864000)
    return [*row[:3], f"{row[3]:.3f}", f"{round(row[4] * 100)}%", *row[5:7], f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}",
            f"{tenths // 600:02}:{tenths // 10 % 60:02}.{tenths % 10}", row[9]]


class Workbooks(Case):
    def with_openpyxl(self, name):
        book = openpyxl.Workbook()
        for row in [NAMES, *rows()]:
            book.active.append(row)
        for field, code in FORMATS.items():
            for (cell,) in book.active.iter_rows(min_row=2, min_col=NAMES.index(field) + 1, max_col=NAMES.index(field) + 1):
                cell.number_format = code
        book.save(self.folder / name)

    def with_xlsxwriter(self, name, **options):
        with xlsxwriter.Workbook(self.folder / name, options) as book:
            sheet, styles = book.add_worksheet(), {field: book.add_format({"num_format": code}) for field, code in FORMATS.items()}
            for y, row in enumerate([NAMES, *rows()]):
                for x, value in enumerate(row):
                    sheet.write(y, x, value, styles.get(NAMES[x]))

    def with_libreoffice(self, extension, *names):
        self.run_program("soffice", f"-env:UserInstallation={(self.folder / 'profile').as_uri()}", "--headless",
                         "--convert-to", extension, "--outdir", "office", *names)

    def exported(self, name):
        self.write("game.rules", f'table t from "{name}" {{ {FIELDS} }}')
        self.rulec("export", "game.rules", "-o", "out")
        return (self.folder / "out/t.json").read_text()

    def test_each_program_gives_the_rows_of_the_csv(self):
        text = io.StringIO()
        csv.writer(text).writerows([NAMES, *map(as_typed, rows())])
        self.write("typed.csv", text.getvalue())
        self.with_openpyxl("openpyxl.xlsx")
        self.with_xlsxwriter("writer.xlsx")
        self.with_xlsxwriter("inline.xlsx", constant_memory=True)
        self.with_xlsxwriter("1904.xlsx", date_1904=True)
        for extension in ("xlsx", "ods", "csv:Text - txt - csv (StarCalc):44,34,76"):
            self.with_libreoffice(extension, "writer.xlsx")
        expected = self.exported("typed.csv")
        self.assertEqual(expected.count('"id"'), 300)
        for name in ("openpyxl.xlsx", "writer.xlsx", "inline.xlsx", "1904.xlsx", "office/writer.xlsx", "office/writer.ods", "office/writer.csv"):
            with self.subTest(name):
                self.assertEqual(self.exported(name).splitlines(), expected.splitlines())

    def test_a_formula_counts_once_some_program_has_computed_it(self):
        book = openpyxl.Workbook()
        for row in (["power"], ["=35*2"]):
            book.active.append(row)
        book.save(self.folder / "openpyxl.xlsx")
        with xlsxwriter.Workbook(self.folder / "writer.xlsx") as other:
            other.add_worksheet().write_column(0, 0, ["power", "=35*2"])
        for extension in ("xlsx", "ods"):
            self.with_libreoffice(extension, "openpyxl.xlsx")
        for name, rules in (("openpyxl.xlsx", ["cell-error"]), ("writer.xlsx", ["cell-error"]), ("office/openpyxl.xlsx", []), ("office/openpyxl.ods", [])):
            self.write("game.rules", f'table t from "{name}" {{ power: int 70..70 }}')
            self.assertEqual([finding["rule"] for finding in self.findings("game.rules")], rules, name)
