/* YAML: the specification's examples, places within scalars, and what is refused. */
#include <stdio.h>

#include "tests/unit/reading.h"
#include "validators/base/input.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/read/cell.h"
#include "validators/read/format.h"
#include "validators/read/json.h"

static void expect_yaml(const char *text, const char *expected) {
    expect_reading("t.yaml", str_of(text), NULL, expected);
}

/* A scalar has no type, so it is read as the one that the JSON gives it. */
static bool same_scalar(Worker *worker, Value yaml, const Value *json) {
    if (yaml.kind == VALUE_TEXT && json->kind == VALUE_BOOL)
        cell_as_bool(worker, &yaml);
    if (yaml.kind != VALUE_TEXT || json->kind != VALUE_NUMERAL)
        return value_equal(&yaml, json);
    int64_t found = 0, wanted = 1;
    cell_as_number(worker, &yaml, (NumberWanted){6, INT64_MIN, INT64_MAX});
    return yaml.kind == VALUE_NUMERAL && number_parse(value_text(&yaml), 6, &found) == NUMBER_OK &&
           number_parse(value_text(json), 6, &wanted) == NUMBER_OK && found == wanted;
}

static bool same_tree(Worker *worker, const Value *yaml, const Value *json) {
    if (json->kind != VALUE_LIST && json->kind != VALUE_OBJECT)
        return same_scalar(worker, *yaml, json);
    bool same = yaml->kind == json->kind && yaml->len == json->len;
    for (size_t i = 0; same && i < json->len; i++) {
        bool is_list = json->kind == VALUE_LIST;
        const Value *own =
            is_list ? &yaml->as.items[i] : value_member(yaml, value_text(&json->as.items[2 * i]));
        same = own && same_tree(worker, own, &json->as.items[is_list ? i : 2 * i + 1]);
    }
    return same;
}

static bool agrees_with_its_json(Worker *worker, Str path) {
    Sources *sources = &worker->run->sources;
    Source *yaml = sources_add(sources, path.ptr),
           *json = sources_add(sources,
                               format(&worker->arena, "%.*sjson", (int)path.len - 4, path.ptr));
    bool broken = false;
    if (!source_load(worker, yaml, 1 << 20) || !source_load(worker, json, 1 << 20))
        return false;
    Value expected = json_parse(worker, json, JSON_LINES, &broken),
          found = yaml_trees(worker, yaml, &broken);
    if (!broken && same_tree(worker, &found, &expected))
        return true;
    Buf shown = {0};
    show_findings(&shown, worker);
    show_value(&shown, &found);
    printf("\n%s: %s\n", path.ptr, shown.data);
    buf_free(&shown);
    worker->findings.count = 0;
    return false;
}

TEST(yaml, the_test_suite_gives_its_json) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Strs paths = files_matching(worker, STR("../shared/yaml-suite"), STR("*.yaml"));
    if (!paths.count)
        printf("skipped: ../shared/yaml-suite is absent\n");
    EACH (path, paths)
        CU_ASSERT(agrees_with_its_json(worker, *path));
    run_end(&run);
}

TEST(yaml, scalars_stay_as_they_are_written) {
    expect_yaml("- {a: no, b: 007, c: ~, d: 'null', e: !!str null, f: , g: ''}",
                "[{'a':'no','b':'007','c':null,'d':'null','e':'null','f':null,'g':''}]");
    expect_yaml("\xEF\xBB\xBF- é: \"\\ud83d\\ude00\\xe9\"\r\n  b: |\r\n   x\r\n\r\n   y\r\n",
                "[{'é':'😀é','b':'x\\n\\ny\\n'}]");
    expect_yaml("a: 1\n---\n- a: 2\n---\n# none\n...\na: 3", "[{'a':'1'},{'a':'2'},{'a':'3'}]");
    expect_yaml("-\t{\"a\"\n : [::b]}", "[{'a':['::b']}]");
    expect_yaml("# only this", "[]");
    expect_yaml("\n", "1:1 the file is empty\n[]");
}

TEST(yaml, anchors_and_merge_keys) {
    expect_yaml(
        "- &é {a: 1, b: 2}\n- &è {b: 3, c: 4}\n- {a: 5, <<: [*é, *è]}\n- *è",
        "[{'a':'1','b':'2'},{'b':'3','c':'4'},{'a':'5','b':'2','c':'4'},{'b':'3','c':'4'}]");
    expect_yaml("- &a {b: *a}", "1:10 no anchor &a is complete before this alias\n[] broken");
    expect_yaml("- <<: 1", "1:7 << takes a mapping, or a list of mappings\n[] broken");
}

static void expect_place(const char *text, const char *expected) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Rows rows =
        read_rows(worker, sources_add_text(&run.sources, "t.yml", str_of(text)), &(ReadRequest){0});
    CU_ASSERT_FATAL(rows.count == 1);
    const Value *value = &rows.items->as.items[1];
    size_t at = (size_t)str_find(value_text(value), STR("here"));
    Span span = text_span(value, at, at + 4);
    Position place = source_position(&run.sources, span.source, span.start);
    expect_text(text,
                str_of(format(&worker->arena, "%u:%u %.*s", place.line, place.column,
                              STR_ARG(span_text(&run.sources, span)))),
                expected);
    run_end(&run);
}

TEST(yaml, places_within_scalars_are_exact) {
    expect_place("é: &a !t été\n\n  here", "3:3 here");
    expect_place("a: 'it''s\n  here'", "2:3 here");
    expect_place("a: \"\\u00e9\\\n  \\th\\x65re\"", "2:5 h\\x65re");
    expect_place("a: >-\n  one\n  two here\n", "3:7 here");
    expect_place("a: |2\r\n\r\n    one\r\n  here\r\n", "4:3 here");
}

TEST(yaml, faults_name_their_cause) {
    expect_yaml("- é: a: b", "1:7 this colon cannot start a value here\n[] broken");
    expect_yaml("a:\n\tb: 1", "2:1 a tab cannot indent YAML\n[] broken");
    expect_yaml("a: \"b\nc: d", "1:4 this quote is never closed\n[] broken");
    expect_yaml("a: 1\n>>>>>>> main\n", "2:1 merge-conflict marker\n[] broken");
    expect_yaml("[a]: 1", "1:1 a key must be plain text, not a list, a mapping or null\n[] broken");
}
