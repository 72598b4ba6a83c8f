/* The packing scanners take what is plain, and then give just what the ordinary readers give. */
#include "tests/unit/reading.h"
#include "validators/read/json_pieces.h"
#include "validators/read/packing.h"

static Str names[] = {{"a", 1}, {"b", 1}, {"c", 1}};
static const bool required[] = {true, false, false};
static const PackingPlan CLOSED = {{names, 3, 3}, required, false};
static const PackingPlan OPEN = {{names, 3, 3}, required, true};

static bool same_cell(const Value *packed, const Value *plain) {
    if (!plain)
        return packed->kind == VALUE_ABSENT;
    bool has_text = plain->kind == VALUE_TEXT || plain->kind == VALUE_NUMERAL;
    return packed->kind == plain->kind && packed->start == plain->start &&
           packed->end == plain->end && packed->flags == plain->flags &&
           (has_text ? str_equal(value_text(packed), value_text(plain))
                     : packed->as.integer == plain->as.integer);
}

static bool same_rows(PackedRows *packed, const Rows *plain) {
    bool same = packed->count == plain->count && !plain->broken;
    for (size_t row = 0; same && row < plain->count; row++) {
        const Value *object = &plain->items[row];
        same = packed->lines[row].start == object->start && packed->lines[row].end == object->end;
        for (size_t slot = 0; same && slot < packed->width; slot++) {
            Value cell = packed_value(packed, row, slot);
            same = same_cell(&cell, value_member(object, names[slot]));
        }
    }
    return same;
}

/* "no" for a file that is left to the ordinary reader. Otherwise a letter for each row: P where the
   scanner packed it, and o where it holds ordinary values. A run of one letter is counted. */
static void show_packing(Buf *out, const PackedRows *rows) {
    buf_puts(out, rows ? "" : "no");
    for (size_t row = 0, run = 1; rows && row < rows->count; row++, run++) {
        bool is_packed = packed_get(rows, row, 0) & 1;
        if (row + 1 < rows->count && (packed_get(rows, row + 1, 0) & 1) == is_packed)
            continue;
        buf_printf(out, "%s%zu%c", out->len ? " " : "", run, is_packed ? 'P' : 'o');
        run = 0;
    }
}

static Str packing_of(Arena *arena, const char *path, Str text, const PackingPlan *plan,
                      size_t jobs) {
    Run run;
    Worker *worker = run_begin(&run, jobs);
    ReadRequest request = {.fields = plan->fields};
    DataFormat kind = format_of_path(path);
    Document document =
        document_open(worker, sources_add_text(&run.sources, path, text), kind, false);
    Rows rows =
        kind == FORMAT_CSV ? pack_csv(&document, plan, &request) : pack_json(&document, plan);
    document_close(&document);
    Buf out = {0}, findings = {0}, plain_findings = {0};
    show_packing(&out, rows.packed);
    show_findings(&findings, worker);
    worker->findings.count = 0;
    if (rows.packed) {
        Rows plain = read_rows(worker, sources_add_text(&run.sources, path, text), &request);
        show_findings(&plain_findings, worker);
        buf_puts(&out, same_rows(rows.packed, &plain) ? "" : ", with other rows");
    }
    buf_puts(&out, str_equal(buf_str(&findings), buf_str(&plain_findings))
                       ? ""
                       : ", with other findings");
    buf_free(&findings);
    buf_free(&plain_findings);
    run_end(&run);
    return buf_finish(&out, arena);
}

static void expect_packing(const char *path, const char *text, const PackingPlan *plan,
                           const char *expected) {
    Arena arena = {0};
    expect_text(text, packing_of(&arena, path, str_of(text), plan, 1), expected);
    arena_free(&arena);
}

static const char *repeated(Arena *arena, const char *line, size_t count) {
    Buf text = {0};
    while (count--)
        buf_puts(&text, line);
    return buf_finish(&text, arena).ptr;
}

TEST(packing, json_values) {
    static const char *const plain[] = {
        "0",
        "-0",
        "90",
        "-7",
        "999999999",
        "1000000000",
        "0.50",
        "-1.5e9",
        "1E+2",
        "1e-2",
        "true",
        "false",
        "null",
        "\"\"",
        "\"a é, {}\"",
        "\"火\x7F\"",
        "\"a\\n\\\"b\"",
        "\"\\u00e0\\u00ff\"",
        "\"\\u00df\"",
        "\"\\u0100\"",
        "\"\\u0301\\n\"",
        "\"\\ud83d\\ude00\"",
    };
    static const char *const odd[] = {
        "",    "-",   "01",       "+1",       "1.",      ".5",          "1.e1", "1e",
        "1e+", "1:",  "1/",       "tru",      "nul",     "False",       "[]",   "{}",
        "'a'", "\"a", "\"\x1F\"", "\"\xFF\"", "\"\\x\"", "\"\\ud83d\"",
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        expect_packing("t.json", format(&arena, "[{\"a\":%s}]", plain[i]), &CLOSED, "1P");
        /* Far into its row, a cell is an ordinary value. */
        expect_packing("t.json", format(&arena, "[{\"b\":\"%020000d\",\"a\":%s}]", 0, plain[i]),
                       &CLOSED, "1o");
    }
    for (size_t i = 0; i < COUNT_OF(odd); i++)
        expect_packing("t.json", format(&arena, "[{\"a\":%s}]", odd[i]), &CLOSED, "no");
    expect_packing("t.json", format(&arena, "[{\"a\":\"%016377d\"}]", 0), &CLOSED, "1P");
    expect_packing("t.json", format(&arena, "[{\"a\":\"%016378d\"}]", 0), &CLOSED, "1o");
    arena_free(&arena);
}

TEST(packing, json_rows) {
    static const char *const cases[][3] = {
        {"t.json", "\uFEFF [ {\"c\" : 1 ,\r\n\t\"a\":2} , {\"a\":3,\"b\":4,\"c\":5},{\"a\":6} ] \n",
         "3P"},
        {"t.json", "[{\"a\":1,\"c\":2,\"b\":3}]", "1P"},
        {"t.json", "[]", "no"},
        {"t.json", "{\"a\":1}", "no"},
        {"t.json", "({\"a\":1}]", "no"},
        {"t.json", "[(\"a\":1}]", "no"},
        {"t.json", "[{}]", "no"},
        {"t.json", "[{\"b\":1}]", "no"},
        {"t.json", "[{\"a\":1,\"a\":2}]", "no"},
        {"t.json", "[{\"a\":1,\"b\":1,\"b\":2}]", "no"},
        {"t.json", "[{\"a\":1,\"d\":2}]", "no"},
        {"t.json", "[{'a\":1}]", "no"},
        {"t.json", "[{\"a\"=1}]", "no"},
        {"t.json", "[{\"a", "no"},
        {"t.json", "[{\"a\":1,}]", "no"},
        {"t.json", "[{\"a\":1]]", "no"},
        {"t.json", "[{\"a\":1},]", "no"},
        {"t.json", "[{\"a\":1},", "no"},
        {"t.json", "[{\"a\":1}}", "no"},
        {"t.json", "[{\"a\":1}]{\"a\":2}", "no"},
        {"t.json", "[{\"a\":1}{\"a\":2}]", "no"},
        {"t.jsonl", "{\"a\":1}\n{\"a\":2} {\"a\":3}", "3P"},
        {"t.jsonl", "{\"a\":1},\n{\"a\":2}", "no"},
        {"t.jsonl", "{\"a\":1}\n(\"a\":2}", "no"},
        {"t.jsonl", "[{\"a\":1}]", "no"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_packing(cases[i][0], cases[i][1], &CLOSED, cases[i][2]);
}

TEST(packing, json_names_that_are_not_declared) {
    expect_packing("t.json", "[{\"x\":1,\"a\":2,\"y\":3},{\"a\":4,\"x\":5}]", &OPEN, "2P");
    expect_packing("t.json", "[{\"a\":1,\"x\":2,\"y\":3,\"y\":4}]", &OPEN, "no");
    expect_packing("t.json", "[{\"a\":1,\"\\n\":2}]", &OPEN, "no");
    expect_packing("t.json", "[{\"a\":1,\"e\u0301\":2}]", &OPEN, "no");
    Arena arena = {0};
    const char *others = "";
    for (int i = 0; i < 32; i++)
        others = format(&arena, "%s,\"x%d\":0", others, i);
    expect_packing("t.json", format(&arena, "[{\"a\":1%s}]", others), &OPEN, "1P");
    expect_packing("t.json", format(&arena, "[{\"a\":1%s,\"y\":0}]", others), &OPEN, "no");
    arena_free(&arena);
}

/* The lines stand after 102 plain ones, of which the ordinary reader gets 100, and before 4 more,
   of which it gets the last. */
static void expect_csv(const char *header, const char *plain, const char *lines,
                       const PackingPlan *plan, const char *expected) {
    Arena arena = {0};
    const char *text = format(&arena, "%s%s%s%s", header, repeated(&arena, plain, 102), lines,
                              repeated(&arena, plain, 4));
    expect_text(format(&arena, "%s...%s", header, lines),
                packing_of(&arena, "t.csv", str_of(text), plan, 1), expected);
    arena_free(&arena);
}

#define ALL_PLAIN "100o 6P 1o"
/* The line after an odd one goes with it. */
#define ONE_ODD "100o 2P 2o 2P 1o"
#define ONE_DROPPED "100o 2P 1o 2P 1o"

TEST(packing, csv_lines) {
    static const char *const cases[][2] = {
        {"0,90,999999999\n", ALL_PLAIN},
        {"007,1000000000,-1\n", ALL_PLAIN},
        {"12ab,,\r\n", ALL_PLAIN},
        {",\"\",5\r\n", ALL_PLAIN},
        {" x y ,\"p, q\",é \n", ALL_PLAIN},
        {"火,\x7F,\"e\u0301\"\n", ALL_PLAIN},
        {"x,#1,a\n", ALL_PLAIN},
        {"x,1,\"p\"\"q\"\n", ONE_ODD},
        {"x,\"p\nq\", \"r\ns\"\r\n", ONE_ODD},
        {"\"p\"\"\nq\",1,\"\"\"\"\n", ONE_ODD},
        {"x,1,p\tq\n", ONE_ODD},
        {"x,1\n", ONE_ODD},
        {"x,1,y,\n", ONE_ODD},
        {"#x,1,y\n", ONE_ODD},
        {"//x,1,y\n", ONE_ODD},
        {"<x,1,y\n", ONE_ODD},
        {">x,1,y\n", ONE_ODD},
        {"=x,1,y\n", ONE_ODD},
        {"|x,1,y\n", ONE_ODD},
        {"a,1,y\n", ONE_ODD},
        {"a,b,c\n", ONE_DROPPED},
        {",,\n", ONE_DROPPED},
        {"\n", ONE_DROPPED},
        {"\r\nx,1,y\nx,1,y\n\n", "100o 2P 1o 1P 1o 2P 1o"},
        {"x,1,y\rx,1,y\n", "no"},
        {"x,1,y,z\n", "no"},
        {"x,#REF!,y\n", "no"},
        {"x,1,p\"q\n", "no"},
        {"x,1,\"open\n", "no"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_csv("a,b,c\n", "x,1,y\n", cases[i][0], &CLOSED, cases[i][1]);
    Arena arena = {0};
    const char *far = repeated(&arena, "y", PACKED_PLACE_LIMIT - 6);
    expect_csv("a,b,c\n", "x,1,y\n", format(&arena, "x,%s,12\nx,%s,yy\n", far, far), &CLOSED,
               "100o 7P 1o");
    expect_csv("a,b,c\n", "x,1,y\n", format(&arena, "x,%s,123\n", far), &CLOSED, ONE_ODD);
    expect_csv("a,b,c\n", "x,1,y\n", format(&arena, "x,%s,yyy\n", far), &CLOSED, ONE_ODD);
    arena_free(&arena);
}

TEST(packing, the_first_line_to_show_a_trait_of_a_csv_column_is_odd) {
    static const char *const traits[] = {
        "1.5", "9,5", "−1,5", "p,q", "1-10", "9-Jan", "0:30", "Jan-10", "\"Jan-10 \"", "\" 9-Jan\"",
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        expect_csv("a;b;c\n", "x;1;y\n",
                   format(&arena, "x;%s;y\nx;1;y\nx;%s;y\n", traits[i], traits[i]), &CLOSED,
                   "100o 2P 2o 4P 1o");
    expect_csv("a;b;c\n", "x;1;y\n", "x;p.q;~\n", &CLOSED, ALL_PLAIN);
    expect_csv("a,b,c\n", "x,,y\n", "x,1,y\n", &CLOSED, ONE_ODD);
    expect_csv("a,b,c\n", "x,1-10,y\n", "x,10-Jan,y\n", &CLOSED, "no");
    arena_free(&arena);
}

TEST(packing, a_csv_no_longer_than_the_search_for_its_header) {
    Arena arena = {0};
    expect_text("short", packing_of(&arena, "t.csv", STR("a,b,c\nx,1,y\nx,2,y\nx,3,y"), &CLOSED, 1),
                "3o");
    arena_free(&arena);
}

TEST(packing, csv_headers) {
    expect_csv("\uFEFFTitle\n\"C\",,A\r\n", "1,,x\r\n", "2,,y\r\n", &CLOSED, ALL_PLAIN);
    expect_csv("d,a,e,b,\n", "1,x,2,3,\n", "4,y,5,6,\n", &OPEN, ALL_PLAIN);
    expect_csv("a,d\n", "x,1\n", "", &CLOSED, "no");
    expect_csv("b,c\n", "x,1\n", "", &CLOSED, "no");
    expect_csv("a,\n", "x,\n", "x,1\n", &CLOSED, "no");
    expect_csv("a,d.e\n", "x,1\n", "", &OPEN, "no");
    expect_csv("a, \"b\"\n", "x,1\n", "", &CLOSED, "no");
    expect_csv("a,\"d\ne\"\n", "x,1\n", "", &OPEN, "no");
    expect_csv(",a\n", "x,1\n", "", &OPEN, "no");
    expect_csv("1st,a\n", "x,1\n", "", &OPEN, "no");
}

TEST(packing, the_end_of_a_csv_file) {
    static const char *const cases[][2] = {
        {"x,1", "100o 3P 1o"},         {"x,y", "100o 3P 1o"}, {"x,1\n\n\n", "100o 3P 1o"},
        {"Total,103\n", "100o 3P 1o"}, {",103\n", "no"},      {"\"\",103\n", "no"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_packing("t.csv",
                       format(&arena, "a,b\n%s%s", repeated(&arena, "x,1\n", 103), cases[i][0]),
                       &CLOSED, cases[i][1]);
    expect_packing("t.csv", format(&arena, "a,b\n%s", repeated(&arena, "x,1\n", 102)), &CLOSED,
                   "100o 1P 1o");
    expect_packing("t.csv", "a,b\nx,1\n", &CLOSED, "1o");
    expect_packing("t.csv", "a,b\n", &CLOSED, "no");
    arena_free(&arena);
}

/* A piece is half a MiB. Here some start at a row, and some at a brace or a line break in a string.
 */
TEST(packing, pieces_are_joined) {
    Arena arena = {0};
    const char *text = repeated(&arena, "y", 994);
    Str json = str_of(
        format(&arena, "%s%s", repeated(&arena, format(&arena, "{\"a\":\"%s{\"}\n", text), 600),
               repeated(&arena, format(&arena, "{\"a\":1,\"b\":\"%s\"}\n", text), 600)));
    const char *line = format(&arena, "x,1,%s\n", text);
    Str csv = str_of(format(&arena, "a,b,c\n%sx,1,\"%s%s\nz\"\n%s", repeated(&arena, line, 524),
                            text, text, repeated(&arena, line, 600)));
    for (size_t jobs = 1; jobs <= 2; jobs++) {
        expect_text("JSON", packing_of(&arena, "t.jsonl", json, &CLOSED, jobs), "1200P");
        expect_text("CSV", packing_of(&arena, "t.csv", csv, &CLOSED, jobs),
                    "100o 424P 5o 521P 4o 70P 1o");
    }
    arena_free(&arena);
}

static bool stays_packed(Arena *arena, PackedRows *rows, Value value) {
    Packed cell = packed_from(arena, rows, 0, 0, value);
    Value again = packed_unpack(rows, 0, 0, cell);
    CU_ASSERT(again.kind == value.kind && again.flags == value.flags &&
              again.source == value.source);
    CU_ASSERT(again.start == value.start && again.end == value.end && again.len == value.len);
    CU_ASSERT_EQUAL(again.as.integer, value.as.integer);
    return cell & 1;
}

TEST(packing, a_typed_value_is_packed_if_it_comes_back_the_same) {
    Arena arena = {0};
    Source source = {.id = 1, .text = STR("a row of text")};
    PackedColumn column = {.typed = value_number(0, 2, (Span){0})};
    PackedRows rows = {&source, 1, 1, &(PackedLine){2, 13}, .columns = &column};
    Span span = {1, 6, 8};
    Value text = value_of_text(str_slice(source.text, 6, 8), span);
    CU_ASSERT(stays_packed(&arena, &rows, text));
    CU_ASSERT(stays_packed(&arena, &rows, value_at(VALUE_BAD, span)));
    CU_ASSERT(stays_packed(&arena, &rows, value_at(VALUE_ABSENT, span)));
    CU_ASSERT(stays_packed(&arena, &rows, value_bool(true, span)));
    CU_ASSERT(stays_packed(&arena, &rows, value_number(-150, 2, span)));
    CU_ASSERT(stays_packed(&arena, &rows, value_number(1, 2, (Span){1, 9000, 18000})));
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, value_of_text(STR("of"), span)));
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, value_number(15, 1, span)));
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, value_number(INT64_MAX, 2, span)));
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, value_number(1, 2, (Span){2, 6, 8})));
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, value_number(1, 2, (Span){1, 0, 1})));
    CU_ASSERT_FALSE(
        stays_packed(&arena, &rows, value_number(1, 2, (Span){1, 2, 2 + PACKED_PLACE_LIMIT})));
    Value other = value_number(1, 2, span);
    other.flags = VALUE_QUOTED;
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, other));

    other = value_at(VALUE_ENUM, span);
    other.len = 2;
    CU_ASSERT_FALSE(stays_packed(&arena, &rows, other));
    column.typed = value_at(VALUE_ENUM, (Span){0});
    CU_ASSERT(stays_packed(&arena, &rows, other));
    arena_free(&arena);
}

TEST(packing, rows_are_reordered_whole) {
    Arena arena = {0};
    _Atomic(Packed) cells[] = {1, 3, 5, 7, 9, 11};
    PackedRows rows = {
        .count = 3, .width = 2, .lines = (PackedLine[]){{0, 1}, {2, 3}, {4, 5}}, .cells = cells};
    packed_reorder(&arena, &rows, (uint32_t[]){1, 2, 0});
    static const Packed expected[] = {9, 11, 1, 3, 5, 7};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CU_ASSERT_EQUAL(packed_get(&rows, i / 2, i % 2), expected[i]);
    CU_ASSERT(rows.lines[0].start == 4 && rows.lines[1].start == 0 && rows.lines[2].end == 3);
    arena_free(&arena);
}

TEST(packing, the_pieces_of_a_json_list_start_as_its_first_row_does) {
    enum { PIECE = 512 << 10 };
    Arena arena = {0};
    const char *rows =
        repeated(&arena, format(&arena, "{\"a\": [0, {\"b\": \"%0978d\"}]},\n", 0), 600);
    Str text = str_of(format(&arena, " [ %s{\"a\": \"%s\"}, {\"a\": 1}]", rows,
                             repeated(&arena, "..........", PIECE / 5)));
    JsonPieces pieces = json_pieces(&arena, text);
    const char *starts[] = {text.ptr + 3, text.ptr + 3 + 524 * 1001L, text.ptr + text.len - 9,
                            text.ptr + text.len};
    CU_ASSERT_EQUAL_FATAL(pieces.count, 3);
    for (size_t i = 0; i < 3; i++)
        CU_ASSERT(pieces.items[i].start == starts[i] && pieces.items[i].limit == starts[i + 1]);
    CU_ASSERT(!json_pieces(&arena, STR("[1]")).count &&
              !json_pieces(&arena, STR("{\"a\": 1}")).count);
    arena_free(&arena);
}

static Str json_reading(Arena *arena, Str text, size_t jobs) {
    Run run;
    Worker *worker = run_begin(&run, jobs);
    Rows rows =
        read_rows(worker, sources_add_text(&run.sources, "t.json", text), &(ReadRequest){0});
    CU_ASSERT_EQUAL(run.progress.done > 1, jobs > 1);
    Buf out = {0};
    show_findings(&out, worker);
    for (size_t i = 0; i < rows.count; i++)
        buf_printf(&out, "%u ", rows.items[i].start);
    run_end(&run);
    return buf_finish(&out, arena);
}

TEST(packing, threads_that_parse_json_ahead_change_nothing) {
    Arena arena = {0};
    const char *rows = repeated(&arena, format(&arena, "{\"a\": \"%0990d\"},\n", 0), 600);
    Str text = str_of(
        format(&arena, "\uFEFF[\n%s{\"a\": 1,},\n%s{\"a\" 2},\n{\"a\": [%s{}]},\n%s7, {\"a\": 3}]",
               rows, rows, rows, rows));
    CU_ASSERT(str_equal(json_reading(&arena, text, 2), json_reading(&arena, text, 1)));
    arena_free(&arena);
}
