/* Numbers and booleans as people and spreadsheets write them. */
#include "tests/unit/reading.h"
#include "validators/read/cell.h"

static const NumberWanted WHOLE = {0, INT64_MIN, INT64_MAX}, FINE = {3, 0, 9999999},
                          SMALL = {3, 0, 9999}, SHARE = {2, 0, 100}, POINTS = {1, 0, 1000};

/* Without `wanted`, as a bool. */
static void expect_cell(const char *text, unsigned hints, const NumberWanted *wanted,
                        const char *expected) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Source *source = sources_add_text(&run.sources, "t.csv", str_of(text));
    Value cell = value_of_text(source->text, (Span){source->id, 0, (uint32_t)source->text.len});
    cell.flags |= (VALUE_CELL | hints) & 0x7F;
    if (wanted)
        cell_as_number(worker, &cell, *wanted);
    else
        cell_as_bool(worker, &cell);
    Buf out = {0};
    show_findings(&out, worker);
    show_value(&out, &cell);
    expect_text(text, buf_str(&out), expected);
    buf_free(&out);
    run_end(&run);
}

TEST(cell, signs_and_separators) {
    static const char *const cases[][2] = {
        {"+6", "+6"},           {"−6", "-6"},
        {"–6", "-6"},           {" 12 ", "12"},
        {"1,5", "1.5"},         {",5", "0.5"},
        {"-.5", "-0.5"},        {"0,125", "0.125"},
        {"1 234", "1234"},      {"1\u202F234,5", "1234.5"},
        {"1'234.5", "1234.5"},  {"1,234,567", "1234567"},
        {"1.234,5", "1234.5"},  {"1,234.5", "1234.5"},
        {"1,5E+03", "1.5E+03"}, {"12 34", "'12 34'"},
        {"1,2,3", "'1,2,3'"},   {"2d6", "'2d6'"},
        {"1-10", "'1-10'"},     {"1/2", "'1/2'"},
        {"-", "'-'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_cell(cases[i][0], 0, &FINE, cases[i][1]);
}

TEST(cell, three_digits_after_one_separator) {
    expect_cell("1,234", 0, &FINE, "1:1 \"1,234\" could be 1234 or 1.234\n!");
    expect_cell("1.000", 0, &WHOLE, "1:1 \"1.000\" could be 1000 or 1.000\n!");
    expect_cell("1,000", 0, &WHOLE, "1000");
    expect_cell("1,234", 0, &WHOLE, "1234");
    expect_cell("1,234", 0, &SMALL, "1.234");
    expect_cell("1,234", CELL_DECIMAL_COMMA, &FINE, "1.234");
    expect_cell("1,234", CELL_DECIMAL_POINT, &(NumberWanted){1, 0, 99999}, "1234");
    expect_cell("1.234", 0, &FINE, "1.234");
    expect_cell("1.234", CELL_DECIMAL_COMMA, &WHOLE, "1234");
    expect_cell("1.234", CELL_DECIMAL_COMMA, &FINE, "1:1 \"1.234\" could be 1234 or 1.234\n!");
}

TEST(cell, percentages) {
    expect_cell("30 %", 0, &WHOLE, "30");
    expect_cell("30%", 0, &SHARE, "0.30");
    expect_cell("8.5%", 0, &SHARE, "0.085");
    expect_cell("1%", 0, &SHARE, "0.01");
    expect_cell("12,5%", 0, &POINTS, "12.5");
    expect_cell("150%", 0, &SMALL, "1.500");
    expect_cell("50%", 0, &FINE, "1:1 \"50%\" could be 50 or 0.500\n!");
}

TEST(cell, damage_by_a_spreadsheet) {
    expect_cell("10-Jan", 0, &WHOLE, "1:1 \"10-Jan\" is a date or a time, not a number\n!");
    expect_cell("01/02/2024", 0, &WHOLE, "1:1 \"01/02/2024\" is a date or a time, not a number\n!");
    expect_cell("1,23E+15", 0, &WHOLE,
                "1:1 \"1,23E+15\" is a long number that a spreadsheet has rounded\n!");
}

TEST(cell, booleans) {
    expect_cell("TRUE", 0, NULL, "true");
    expect_cell("VRAI", 0, NULL, "true");
    expect_cell("Y", 0, NULL, "true");
    expect_cell("N", 0, NULL, "false");
    expect_cell("Faux", 0, NULL, "false");
    expect_cell("0", 0, NULL, "false");
    expect_cell("maybe", 0, NULL, "'maybe'");
}
