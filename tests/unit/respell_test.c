/* How a YAML or XML file writes a replacement. */
#include "tests/unit/reading.h"
#include "validators/read/spell.h"

/* Each case is a file with « and » around the place, the text, and the file after the edit or NULL.
 */
static void expect_edits(DataFormat kind, const char *const (*cases)[3], size_t count) {
    Arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        const char *marked = cases[i][0], *open = strstr(marked, "«"), *close = strstr(marked, "»");
        int start = (int)(open - marked), length = (int)(close - open) - 2;
        const char *file = format(&arena, "%.*s%.*s%s", start, marked, length, open + 2, close + 2);
        Span span = {1, (uint32_t)start, (uint32_t)(start + length)};
        Str spelt;
        bool can = spell_text(&arena, &(Source){.text = str_of(file), .format = kind}, &span,
                              str_of(cases[i][1]), &spelt);
        const char *edited =
            format(&arena, "%.*s%.*s%s", (int)span.start, file, STR_ARG(spelt), file + span.end);
        expect_text(marked, str_of(can ? edited : "no"), cases[i][2] ? cases[i][2] : "no");
    }
    arena_free(&arena);
}

TEST(respell, yaml_gets_quotes_only_where_it_needs_them) {
    static const char *const cases[][3] = {
        {"a: «x»\n", "two words", "a: two words\n"},
        {"a: «x»", "-é", "a: -é"},
        {"a: «x»", "", "a: \"\""},
        {"a: «x»", "y ", "a: \"y \""},
        {"a: «x»", "-", "a: \"-\""},
        {"a: «x»", "- y", "a: \"- y\""},
        {"a: «x»", "*y", "a: \"*y\""},
        {"a: «x»", "<<", "a: \"<<\""},
        {"a: «x»", "null", "a: \"null\""},
        {"a: «x»", "Null", "a: \"Null\""},
        {"a: «x»", "NULL", "a: \"NULL\""},
        {"a: «x»", "y\tz", "a: \"y\\x09z\""},
        {"«x»: 1", "a \"b\\c\"", "\"a \\\"b\\\\c\\\"\": 1"},
        {"  «xyz» \t# note", "y:", "  \"y:\" \t# note"},
        {"[a,   «xyz»]", "y,z", "[a,   \"y,z\"]"},
        {"a: the «x»", "y,z", NULL},
        {"a: «x» too", "y,z", NULL},
        {"a: the «x» too", "y", "a: the y too"},
        {"a: \"«x»\"", "it's: null", "a: \"it's: null\""},
        {"a: \"«x»\"", "\"", "a: \"\\\"\""},
        {"a: '«x»'", " \"y\"", "a: ' \"y\"'"},
        {"a: '«x»' b", "it's", "a: \"it's\" b"},
        {"a: \"«x» y\"", "a:", NULL},
        {"a: b«x»b", "a:", NULL},
    };
    expect_edits(FORMAT_YAML, cases, COUNT_OF(cases));
}

TEST(respell, xml_text_and_attributes) {
    static const char *const cases[][3] = {
        {"<a>«x»</a>", "<é & \"it's\">", "<a>&lt;é &amp; \"it's\"&gt;</a>"},
        {"<a>«x»</a>", "  y\tz\n  ", "<a>&#32; y&#9;z&#10; &#32;</a>"},
        {"<a>«x»</a>", "y\x01", NULL},
        {"<a b='>'>«x»</a>", "'y z", "<a b='>'>'y z</a>"},
        {"<a b=\"«x»\"/>", " \"it's\" ", "<a b=\" &quot;it's&quot; \"/>"},
        {"<a b=\"'>\" c='«x»'/>", "\"it's\"", "<a b=\"'>\" c='\"it&apos;s\"'/>"},
        {"<r><a b='y'/><a b=\"«x»\"/></r>", "\"", "<r><a b='y'/><a b=\"&quot;\"/></r>"},
        {"<a><![CDATA[it's > «x»]]></a>", "y & z", "<a><![CDATA[it's > y & z]]></a>"},
        {"<a><![CDATA[«x»]]></a>", "]]>", NULL},
        {"<a><![CDATA[y]]>«x»</a>", "&", "<a><![CDATA[y]]>&amp;</a>"},
        {"<a><!-- it's -->«x»</a>", "&", "<a><!-- it's -->&amp;</a>"},
    };
    expect_edits(FORMAT_XML, cases, COUNT_OF(cases));
}

TEST(respell, xml_names) {
    static const char *const cases[][3] = {
        {"<a «x»='1'/>", "_é-0.9", "<a _é-0.9='1'/>"},
        {"<a «x»='1'/>", "", NULL},
        {"<a «x»='1'/>", "y z", NULL},
        {"<a «x»='1'/>", "0y", NULL},
        {"<a «x»='1'/>", "9y", NULL},
        {"<a «x»='1'/>", "-y", NULL},
        {"<r><«x»/></r>", "y", "<r><y/></r>"},
        {"<r><«x» a='\">' b=\"'>\"/></r>", "y", "<r><y a='\">' b=\"'>\"/></r>"},
        {"<r><«old» a='/>'>1</old ></r>", "y", "<r><y a='/>'>1</y ></r>"},
        {"<r><«x»><ax/></x></r>", "y", NULL},
        {"<r><«x»>1</z></r>", "y", NULL},
        {"<«x»>1", "y", NULL},
    };
    expect_edits(FORMAT_XML, cases, COUNT_OF(cases));
}

TEST(respell, other_formats_take_the_text_as_it_is) {
    static const char *const cases[][3] = {{"a,«x»", "<y: z>", "a,<y: z>"}};
    expect_edits(FORMAT_CSV, cases, COUNT_OF(cases));
}
