/* The JSON reader against second opinions: cJSON, JSONTestSuite, and its own portable scanner. */
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/unit.h"
#include "validators/base/glob.h"
#include "validators/base/input.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/read/json.h"
#include "validators/read/scan.h"

static size_t below(uint64_t *seed, size_t count) {
    *seed = hash_mix(*seed, 0x51ED);
    return (size_t)(*seed % count);
}

#define PICK(seed, array) (array)[below(seed, COUNT_OF(array))]

static void add_string(Buf *out, uint64_t *seed) {
    static const char *const pieces[] = {"a",
                                         "some plain words",
                                         "é",
                                         "À",
                                         "’",
                                         "火",
                                         "😀",
                                         "Ã©",
                                         "\\n",
                                         "\\\"",
                                         "\\\\",
                                         "\\/",
                                         "\\u00e9",
                                         "\\u20AC",
                                         "\\b",
                                         "/*",
                                         "'",
                                         "\x7F",
                                         "\\uD83D\\uDE00",
                                         "e\u0301",
                                         "”",
                                         "]},"};
    buf_putc(out, '"');
    for (size_t count = below(seed, 12); count; count--)
        buf_puts(out, PICK(seed, pieces));
    buf_putc(out, '"');
}

static void add_document(Buf *out, uint64_t *seed, int depth) {
    static const char *const spaces[] = {"", "", " ", "\n  ", "\r\n\t"};
    static const char *const words[] = {"true", "false", "null", "0",       "-0",
                                        "17",   "-2.50", "1e3",  "6.02E+23"};
    size_t kind = below(seed, depth < 5 ? 4 : 2);
    buf_puts(out, PICK(seed, spaces));
    if (kind == 0) {
        buf_puts(out, PICK(seed, words));
    } else if (kind == 1) {
        add_string(out, seed);
    } else {
        buf_putc(out, kind == 2 ? '[' : '{');
        for (size_t count = below(seed, 5); count; count--) {
            if (kind == 3) {
                add_string(out, seed);
                buf_putc(out, ':');
            }
            add_document(out, seed, depth + 1);
            buf_puts(out, count > 1 ? "," : "");
        }
        buf_putc(out, kind == 2 ? ']' : '}');
    }
    buf_puts(out, PICK(seed, spaces));
}

static bool same_text(const Value *ours, const char *theirs) {
    return str_is(value_text(ours), theirs) &&
           (ours->flags & VALUE_UNUSUAL) == unusual_flag(str_of(theirs));
}

static bool same(const Value *ours, const cJSON *theirs) {
    switch (ours->kind) {
    case VALUE_ABSENT: return cJSON_IsNull(theirs);
    case VALUE_BOOL: return ours->as.integer ? cJSON_IsTrue(theirs) : cJSON_IsFalse(theirs);
    case VALUE_TEXT: return cJSON_IsString(theirs) && same_text(ours, theirs->valuestring);
    case VALUE_NUMERAL:
        return cJSON_IsNumber(theirs) && strtod(ours->as.text, NULL) == theirs->valuedouble;
    default: break;
    }
    bool is_object = ours->kind == VALUE_OBJECT;
    if (!(is_object ? cJSON_IsObject(theirs) : cJSON_IsArray(theirs)) ||
        (int)ours->len != cJSON_GetArraySize(theirs))
        return false;
    const Value *item = ours->as.items;
    for (const cJSON *child = theirs->child; child; child = child->next)
        if ((is_object && !same_text(item++, child->string)) || !same(item++, child))
            return false;
    return true;
}

/* Whatever the reader accepts, cJSON reads alike. It accepts every document before it is damaged.
 */
TEST(json_peer, agrees_with_cjson) {
    static const char damage[] = ",:[]{}\"\\0.-e \n";
    for (uint64_t round = 0; round < 6000; round++) {
        uint64_t seed = round;
        Buf text = {0};
        add_document(&text, &seed, 0);
        bool damaged = round % 2, broken = false;
        if (damaged)
            text.data[below(&seed, text.len)] = damage[below(&seed, sizeof damage - 1)];
        Run run;
        Worker *worker = run_begin(&run, 1);
        Source *source = sources_add_text(&run.sources, "t.json", buf_str(&text));
        Value ours = json_parse(worker, source, JSON_STRICT, &broken);
        cJSON *theirs = cJSON_ParseWithOpts(text.data, NULL, true);
        bool agrees = worker->findings.count ? damaged : theirs && !broken && same(&ours, theirs);
        if (!agrees)
            printf("\nround %d: %s\n", (int)round, text.data);
        CU_ASSERT(agrees);
        cJSON_Delete(theirs);
        run_end(&run);
        buf_free(&text);
    }
}

TEST(json_peer, accepts_the_json_test_suite) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Strs paths = files_matching(worker, STR("../shared/json-suite"), STR("y_*.json"));
    if (!paths.count)
        puts("skipped: ../shared/json-suite is absent");
    EACH (path, paths) {
        Source *source = sources_add(&run.sources, path->ptr);
        bool broken = false;
        CU_ASSERT(source_load(worker, source, 1 << 20));
        json_parse(worker, source, JSON_STRICT, &broken);
        CU_ASSERT(!broken && !worker->findings.count);
    }
    run_end(&run);
}

TEST(json_peer, both_scanners_stop_at_the_same_byte) {
    static const char *const pieces[] = {"abcdefg", "x", "é", "ç", "É", "œ", "’", "…", "~", " "};
    for (uint64_t round = 0; round < 20000; round++) {
        uint64_t seed = round;
        char text[256 + SOURCE_PADDING] = {0};
        size_t len = 0;
        for (size_t count = below(&seed, 30); count; count--)
            len += (size_t)snprintf(text + len, 8, "%s", PICK(&seed, pieces));
        CU_ASSERT_PTR_EQUAL(skip_usual(text, '"', '\\'), text + len);
        text[below(&seed, len + 1)] = (char)below(&seed, 256);
        CU_ASSERT_PTR_EQUAL(skip_usual(text, '"', '\\'), skip_usual_portably(text, '"', '\\'));
    }
}

TEST(json_peer, usual_characters_are_composed_and_printable) {
    Arena arena = {0};
    for (int32_t point = 0x80; point < 0x3000; point++) {
        char bytes[5] = "e";
        Value text = value_of_text((Str){bytes, 1 + utf8_encode(point, bytes + 1).len}, (Span){0});
        if (usual_length(bytes + 1))
            CU_ASSERT(!is_control(point) && !(text_nfc(&arena, &text).flags & VALUE_DERIVED));
    }
    static const char *const doubled[] = {"Ã©", "Ã\u00A0", "Â«",   "â€™",
                                          "Å“", "ï»¿",     "ðŸ˜€", "\uFFFD"};
    for (size_t i = 0; i < COUNT_OF(doubled); i++)
        CU_ASSERT(unusual_flag(str_of(doubled[i])));
    CU_ASSERT(!unusual_flag(STR("À l’œil, « État » – déjà…")));
    arena_free(&arena);
}
