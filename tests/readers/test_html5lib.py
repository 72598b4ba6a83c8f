"""Seeded HTML fragments: what rulec passes has no parse error in html5lib, but for the manual's leniencies."""

import random
import re

import html5lib

from support import Case

INLINE = "b i em span a font code q ruby".split()
BLOCKS = "p p div ul ol li li dl dt dd h1 h2 blockquote pre section table".split()
PARTS = {"table": "tr tr tr tbody thead caption colgroup col", "tbody": "tr", "thead": "tr", "tr": "td th", "colgroup": "col",
         "ul": "li", "ol": "li", "dl": "dt dd", "ruby": "rt rp b"}
OPTIONAL_ENDS = "p li dt dd tr td th tbody thead colgroup rt rp".split()
TEXTS = ["x", " ", "é", "&amp;", "&lstrok;", "&#233;", "<br>", "<hr>", "<wbr/>", "<!-- c -->", "R&D", "1 < 2"]
ODDITIES = ["&times2", "&copy=", "&notit;", "&#13;", "&#xFFFE;", "&#x41", "&#150;", "&nope;", "<?", "<!", "</", "</>", "</br>", "<b/>",
            "<!--", "<!-->", "<!-- a -- b -->", "&#", "<a href=?a=1>x</a>", "<i title='a'id=b></i>", "<i id=a id=b></i>",
            "<a title='&copy=1&amp x'></a>", "<a title='&copy2'></a>", "<i id=></i>", "</i x>"]

# A bare < or &; = in a value without quotes; comments that hold or lack dashes.
LENIENCIES = {"expected-tag-name", "expected-tag-name-but-got-right-bracket", "expected-named-entity", "expected-numeric-entity",
              "unexpected-character-in-unquoted-attribute-value", "unexpected-char-in-comment", "incorrect-comment",
              "unexpected-dash-after-double-dash-in-comment"}


def element(rng, name, depth):
    if name == "col":
        return ["<col>"]
    tokens = [f"<{name}>"]
    for _ in range(rng.randrange(3) if depth else 0):
        if name in PARTS:
            tokens += element(rng, rng.choice(PARTS[name].split()), depth - (name == "ruby"))
        elif rng.random() < 0.4:
            tokens.append(rng.choice(TEXTS))
        else:
            tokens += element(rng, rng.choice(INLINE + BLOCKS), depth - 1)
    return tokens if name in OPTIONAL_ENDS and rng.random() < 0.5 else [*tokens, f"</{name}>"]


def fragment(rng):
    tokens = [token for _ in range(rng.randint(1, 2)) for token in element(rng, rng.choice(INLINE + BLOCKS), 3)]
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        name = rng.choice(INLINE + BLOCKS + OPTIONAL_ENDS)
        at = rng.randrange(len(tokens) + 1)
        tokens[at:at + rng.randrange(2)] = rng.choice([[], [f"<{name}>"], [f"</{name}>"], [rng.choice(TEXTS)], [rng.choice(ODDITIES)]])
    return "".join(tokens)


def parse_errors(text):
    parser = html5lib.HTMLParser()
    parser.parseFragment(text)
    errors = {code for _, code, _ in parser.errors} - LENIENCIES
    # html5lib keeps two errors that the standard has since dropped.
    if re.search("<caption>", text):
        errors.discard("XXX-undefined-error")  # a caption without its end tag
    if re.search("&(copy=|copy2)[^<]*'>", text):
        errors.discard("named-entity-without-semicolon")  # text in an attribute that only starts like an entity
    return errors


class Fragments(Case):
    def test_what_rulec_passes_html5lib_parses_without_error(self):
        rng = random.Random(1)
        fragments = [fragment(rng) for _ in range(20000)]
        self.write("game.rules", 'table t from "t.json" { key id: int, text: html }')
        self.write("t.json", [{"id": number, "text": text} for number, text in enumerate(fragments)])
        refused = {int(finding["row"]) for finding in self.findings("--max-findings", "1000000")}
        passed = [text for number, text in enumerate(fragments) if number not in refused]
        self.assertGreater(min(len(passed), len(refused)), 5000)
        wrong = [(text, errors) for text in passed if (errors := parse_errors(text))]
        self.assertEqual(sorted(wrong, key=lambda pair: len(pair[0]))[:10], [])
        # rulec is stricter in places, such as <rt> outside <ruby>, but seldom.
        stricter = [fragments[number] for number in sorted(refused)[:3000] if not parse_errors(fragments[number])]
        self.assertLess(len(stricter), 60, sorted(stricter, key=len)[:20])
