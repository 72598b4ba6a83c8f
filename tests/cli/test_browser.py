"""The HTML report, as an author uses it in a browser."""

from browser import BrowserCase

VISIT = """
function visit(frame) {
  const view = frame.contentWindow, page = view.document, form = page.querySelector('form'), fields = form.elements;
  const shown = selector => [...page.querySelectorAll(selector)].filter(node => node.getClientRects().length);
  const texts = selector => shown(selector).map(node => node.textContent);
  const enter = (field, value) => { field.value = value; field.dispatchEvent(new Event('input', { bubbles: true })); };
  const top = selector => shown(selector)[0].getBoundingClientRect().top;
  const inView = selector => top(selector) >= form.getBoundingClientRect().bottom - 1 && top(selector) < view.innerHeight;
  const look = () => ({ rows: texts('h3').slice(0, 4), count: fields.shown.value, links: texts('nav a'), glossary: texts('dt'),
                        rules: [...fields.rule.options].slice(1).map(option => option.text),
                        boxes: [...form.querySelectorAll('label')].map(label => label.textContent.trim()) });
  const search = words => { enter(fields.words, words); return texts('h3').slice(0, 4); };
  const seen = { all: look(), overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
                 planted: page.querySelectorAll('img').length, unfiltered: texts('#filtered') };
  seen.searches = ['weapons ', 'Arme d’hast', 'coeur', 'adult red dragon', 'DRAGON red', 'EPEE'].map(search);
  search('dragon');
  seen.searched = look();
  fields.warning.click();
  seen.errors = look();
  enter(fields.rule, 'unknown-ref');
  seen.combined = look();
  seen.filtered = texts('#filtered');
  search('nothing like it');
  seen.nothing = [texts('#nothing'), texts('footer')];
  page.querySelector('#nothing button').click();
  seen.reset = [fields.shown.value, texts('#nothing')];
  view.scrollTo(0, 1e6);
  search('goblin');
  seen.broughtIntoView = shown('h3').length > 0 && inView('h3');
  search('');
  page.getElementById('table-1').scrollIntoView();
  seen.jumped = [Math.round(form.getBoundingClientRect().top), inView('#table-1 h2'), form.offsetHeight < view.innerHeight / 5];
  return seen;
}
"""

RULES = """
table creatures from "creatures.json" {
  key name: text, level: int 0..30, weapon: ref weapons
  warn weak at level: level > 0
}
table weapons from "weapons.json" { key name: text, cost: int 0..9 }
"""


class Report(BrowserCase):
    def test_filters_work_alone_and_together(self):
        self.write("game.rules", RULES)
        self.write("creatures.json", [{"name": "adult-red-dragon", "level": 0, "weapon": "<img src=x>"},
                                      {"name": "w" * 150, "level": 99, "weapon": "Épée"}]
                   + [{"name": f"goblin {n}", "level": 0, "weapon": "Épée"} for n in range(20)])
        self.write("weapons.json", [{"name": name, "cost": 10} for name in ["Épée", "Arme d'hast", "Cœur", *"abcdefgh"]])
        page = self.rulec("check", "--format", "html", status=1).stdout
        capped = self.rulec("check", "--format", "html", "--max-findings", "3", status=1).stdout
        french = self.rulec("check", "--format", "html", "--lang", "fr", status=1).stdout
        phone, desktop, printed, capped, french = self.visit(
            VISIT, [(page, 340), (page, 1200), (page.replace("@media print { form, nav, button { display: none; }", "@media all {"), 800),
                    (capped, 800), (french, 340)])
        self.assertEqual(phone, desktop)
        self.assertEqual((phone["overflow"], phone["planted"], french["overflow"]), (0, 0, 0))
        self.assertEqual(phone["all"]["rules"], ["weak (21)", "out-of-range (12)", "unknown-ref (1)"])
        self.assertEqual(capped["all"]["rules"], ["out-of-range (2)", "unknown-ref (1)"])
        self.assertEqual(phone["searches"], [["adult-red-dragon", "Épée", "Arme d'hast", "Cœur"], ["Arme d'hast"], ["Cœur"],
                                             ["adult-red-dragon"], ["adult-red-dragon"], ["Épée"]])
        self.assertEqual(phone["searched"], {
            "rows": ["adult-red-dragon"], "count": "2 of 34 shown", "links": ["creatures 2"], "glossary": ["unknown-ref"],
            "rules": ["weak (1)", "out-of-range (0)", "unknown-ref (1)"], "boxes": ["Errors 1", "Warnings 1"]})
        self.assertEqual((phone["errors"]["rules"][0], phone["errors"]["count"]), ("weak (0)", "1 of 34 shown"))
        self.assertEqual(phone["combined"]["boxes"], ["Errors 1", "Warnings 0"])
        self.assertEqual(phone["nothing"], [["No finding matches these filters. Show all findings"], []])
        self.assertEqual(phone["reset"], ["34 of 34 shown", []])
        self.assertTrue(phone["broughtIntoView"])
        self.assertEqual(phone["jumped"], [0, True, True])
        self.assertEqual((phone["filtered"], printed["unfiltered"]), ([], []))
        self.assertEqual(printed["filtered"], ['Filtered: this shows 1 of the 34 findings, and leaves out the rest. '
                                               'Filters: Errors, unknown-ref, "dragon".'])
        self.assertEqual(french["combined"]["boxes"], ["Erreurs 1", "Avertissements 0"])

    def test_a_card_names_the_file_to_edit_first(self):
        self.write("game.rules", 'table a from "z.json" {\n  key name: text, b: ref b\n'
                                 '  check same: b.cost > 1 else "`{name}` is wrong" note b.cost "its `cost`"\n}\n'
                                 'table b from "b.json" { key name: text, cost: int }\n')
        self.write("z.json", [{"name": "<i>", "b": "y"}])
        self.write("b.json", [{"name": "y", "cost": 1}])
        page = self.rulec("check", "--format", "html", status=1).stdout
        self.assertLess(page.index("z.json"), page.index("b.json"))
        self.assertIn("<code>&lt;i&gt;</code> is wrong", page)
        self.assertIn("its <code>cost</code>", page)
