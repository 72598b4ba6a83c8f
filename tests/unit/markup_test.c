/* The checks of text: HTML, and characters that an author never means. */
#include <stdio.h>

#include "tests/unit/unit.h"
#include "validators/base/rewrite.h"
#include "validators/checks/hygiene.h"
#include "validators/notation/html.h"

static Value text_value(Str text) {
    return value_of_text(text, (Span){1, 0, (uint32_t)text.len});
}

/* Compares the findings, each as "[text at fault] message (text of each note)". Ends the run. */
static bool found(Worker *worker, Str text, const char *expected) {
    Buf all = {0};
    EACH (it, worker->findings) {
        const Finding *finding = *it;
        buf_printf(&all, "%s[%.*s] %s", all.len ? "; " : "",
                   STR_ARG(str_slice(text, finding->span.start, finding->span.end)),
                   message_words(&worker->arena, NULL, finding->message));
        EACH (note, finding->notes)
            buf_printf(&all, " (%.*s)", STR_ARG(str_slice(text, note->span.start, note->span.end)));
    }
    bool same = str_is(buf_str(&all), expected);
    if (!same)
        printf("\n%.*s\n  gives %s\n", STR_ARG(text), buf_str(&all).ptr);
    buf_free(&all);
    run_end(worker->run);
    return same;
}

static bool html_gives(const char *html, const char *expected) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Value value = text_value(str_of(html));
    Str names[] = {STR("img"), STR("data-roll")};
    bool passed = html_check(worker, &value, &(Strs){names, 2, 2});
    return found(worker, str_of(html), expected) && passed == !*expected;
}

static bool hygiene_gives(Str text, const char *expected) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Value value = text_value(text);
    hygiene_check(worker, &value);
    return found(worker, text, expected);
}

TEST(html, sound_fragments_pass) {
    static const char *const sound[] = {
        "",
        "HP < 5 & AC > 2",
        "<BR>",
        "<br/>",
        "<br />",
        "<ul><li>a<li>b</ul>",
        "<i>x</I>",
        "R&D <3 &amp; &eacute;&#233;&#xE9;&check;",
        "<mark>x</mark><!-- <b> -->",
        "a <",
        "a &",
        "<table><tr><td><p>a<td>b<tr><th>c</table>",
        "<ul><li>a<ol><li>b</ol></li></ul>",
        "<a href='?a=1&copy=2' title=\"a > b\" DATA-ROLL=1d6>x</a >",
        "<img src='data:image/png,'>",
        "&lstrok; &ccaron; &frac38; &CounterClockwiseContourIntegral;",
        "<table><tr><td>a</td></tr></tbody></table>",
        "<a href='?a&times2'><table><col><tr><td><a>x</a></table></a>",
    };
    for (size_t i = 0; i < COUNT_OF(sound); i++)
        CU_ASSERT(html_gives(sound[i], ""));
}

TEST(html, each_fault_is_one_finding_at_its_tag) {
    static const char *const cases[][2] = {
        {"<b>open", "[<b>] <b> is never closed"},
        {"<b><i>x</b></i>", "[</b>] </b> comes while <i> is still open (<i>)"},
        {"<b><i>x</b>", "[<i>] <i> is never closed (</b>)"},
        {"<li><i>x<li><i>y</i>", "[<i>] <i> is never closed (<li>)"},
        {"<b>x</i>", "[</i>] </i> has no <i> to close (<b>)"},
        {"a</br>", "[</br>] </br> ends an element that has no end tag"},
        {"<a href=\"x>y</a>", "[<a href=\"x>] the tag <a> has a quote that is never closed"},
        {"<a id=\"x>y</a><a id=\"z\"></a>",
         "[<a id=\"x>] the tag <a> has a quote that is never closed"},
        {"cut <b", "[<b] the tag <b> is cut off before its >"},
        {"<b bold</b>", "[<b] the tag <b> is cut off before its >"},
        {"<b>x</b y", "[</b] the tag </b> is cut off before its >"},
        {"<b =>x</b>", "[<b =>] the tag <b> has a malformed attribute"},
        {"<b>x<b/>y</b>", "[<b/>] <b/> does not close itself; [<b>] <b> is never closed"},
        {"<p><ul><li>x</li></ul></p>", "[</p>] </p> has no <p> to close (<ul>)"},
        {"x &times2", "[&times] &times lacks its semicolon"},
        {"<b><p>x</b>", "[</b>] </b> comes while <p> is still open (<p>)"},
        {"<table> x <tr><td></table>", "[x] x stands in a table, but in none of its cells"},
        {"<table><td>x</table>", "[<td>] <td> can only stand in a <tr>"},
        {"<tr><td>x</td></tr>", "[<tr>] <tr> can only stand in a <table>"},
        {"<a>x<a>y</a>", "[<a>] <a> cannot stand in <a> (<a>)"},
        {"&bogus;", "[&bogus;] &bogus; is not a known entity"},
        {"a&nbsp b", "[&nbsp] &nbsp lacks its semicolon"},
        {"&#0;", "[&#0;] &#0; is not a printable character"},
        {"&#99999999999;", "[&#99999999999;] &#99999999999; is not a printable character"},
        {"<script>a<b</script>", "[<script>] <script> is not allowed"},
        {"<iframe>", "[<iframe>] <iframe> is not allowed"},
        {"<bold>x</bold>", "[<bold>] <bold> is not an HTML element"},
        {"<b onclick=x>y</b>", "[<b onclick=x>] the attribute onclick of <b> is not allowed"},
        {"<b id=a ID=b></b>", "[<b id=a ID=b>] <b> has the attribute ID twice"},
        {"<a href=' Java&#9;script&colon;x'></a>",
         "[<a href=' Java&#9;script&colon;x'>] the href of <a> can run code"},
        {"<b><!-- x</b>", "[<!--] the comment lacks its -->"},
        {"<!--><script>-->", "[<script>] <script> is not allowed"},
        {"<!DOCTYPE html>", "[<!DOCTYPE html>] <!DOCTYPE html> is neither a tag nor a comment"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CU_ASSERT(html_gives(cases[i][0], cases[i][1]));
}

static size_t findings_on_many(const char *piece) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Buf text = {0};
    for (int i = 0; i < 1000; i++)
        buf_puts(&text, piece);
    Value value = text_value(buf_finish(&text, &worker->arena));
    html_check(worker, &value, NULL);
    hygiene_check(worker, &value);
    size_t count = worker->findings.count;
    run_end(&run);
    return count;
}

TEST(html, nothing_floods) {
    CU_ASSERT_EQUAL(findings_on_many("<li>a"), 0);
    CU_ASSERT_EQUAL(findings_on_many("<b>"), 1);
    CU_ASSERT_EQUAL(findings_on_many("</b>"), 5);
    CU_ASSERT_EQUAL(findings_on_many("<p><b></p>"), 5);
    CU_ASSERT_EQUAL(findings_on_many("\x01 Ã© "), 6);
}

TEST(html, plain_text_maps_back) {
    Arena arena = {0};
    Value html = text_value(STR("<h3>A</h3><p>1 &lt; <b>2</b><br>&bogus;</p><script>x</script>"));
    Value plain = html_plain_text(&arena, &html);
    CU_ASSERT(str_is(value_text(&plain), "A\n1 < 2\n&bogus;"));
    Span one = text_span(&plain, 2, 3), less = text_span(&plain, 4, 5);
    CU_ASSERT(one.start == 13 && one.end == 14 && less.start == 15 && less.end == 19);
    arena_free(&arena);
}

TEST(hygiene, names_each_character_at_its_place) {
    CU_ASSERT(hygiene_gives(STR("a\0b"), "[] the text holds a NUL character"));
    CU_ASSERT(
        hygiene_gives(STR("a\x1B\x1Bz"), "[\x1B\x1B] the text holds the control character U+001B"));
    CU_ASSERT(hygiene_gives(STR("d\xEF\xBF\xBDs"),
                            "[\xEF\xBF\xBD] the text holds the replacement character U+FFFD"));
    CU_ASSERT(
        hygiene_gives(STR("un ExtÃ©nuÃ©."),
                      "[Ã©nuÃ©] \"ExtÃ©nuÃ©\" looks doubly encoded: it should read \"Exténué\""));
    CU_ASSERT(hygiene_gives(STR("lâ€™eau"),
                            "[â€™] \"lâ€™eau\" looks doubly encoded: it should read \"l’eau\""));
    CU_ASSERT(hygiene_gives(STR("cÅ“ur"),
                            "[Å“] \"cÅ“ur\" looks doubly encoded: it should read \"cœur\""));
}

TEST(hygiene, honest_text_passes) {
    CU_ASSERT(hygiene_gives(STR("a\tb\r\n火球 Âge SÃO „Fuß“ “IRMÃ” Å"), ""));
    CU_ASSERT(hygiene_gives(STR("«\xC2\xA0Sonné\xC2\xA0» «BRISÉ»"), ""));
}
