/* Workbooks written by LibreOffice, and by hand for what only other programs write. */

#include "tests/unit/reading.h"
#include "tests/workbooks/pack.h"
#include "validators/base/files.h"

static void expect_saved(const char *path, const ReadRequest *request, const char *expected) {
    Arena arena = {0};
    Str bytes = {0};
    bool too_large = false;
    CU_ASSERT_PTR_NULL_FATAL(file_read(&arena, path, 1 << 20, &bytes, &too_large));
    expect_reading(path, bytes, request, expected);
    arena_free(&arena);
}

TEST(xlsx, cells_read_as_they_were_typed) {
    Str fields[] = {STR("name"), STR("weight"), STR("crit_chance"), STR("two_handed")};
    expect_saved(
        "tests/workbooks/armoury.xlsx", &(ReadRequest){.fields = {fields, 4, 4}},
        "[{'name':'Épée','Kind':'blade','weight':'60.565','crit_chance':'7%','two_handed':'FALSE',"
        "'Price':'1200','Note':'Sharp & <b>bright</b>\\non both sides'},"
        "{'name':'Greatsword','Kind':'blade','weight':'0.3','crit_chance':'30%','two_handed':'TRUE'"
        ","
        "'Price':'2400','Note':'ab'},"
        "{'name':'Club','Kind':'blunt','weight':'1.234','crit_chance':'0%','two_handed':'FALSE',"
        "'Price':'0','Note':null}]");
}

TEST(xlsx, faults_name_their_cell) {
    const char *path = "tests/workbooks/mistakes.xlsx";
    expect_saved(
        path, &(ReadRequest){.from.sheets = {&STR("loot"), 1, 1}},
        "2:1 \"2024-01-10\" is a date, in a column of ranges or fractions see 3:1\n"
        "3:2 the cell holds the spreadsheet error #DIV/0!\n"
        "[{'roll':!,'gold':'5'},{'roll':'13-40','gold':!},{'roll':'41-99','gold':'lots'}]");
    expect_saved(path, NULL, "1:1 several sheets could hold this table\n[] broken");
    expect_saved(path, &(ReadRequest){.from.sheets = {&STR("Gems"), 1, 1}},
                 "1:1 no sheet is named \"Gems\"\n[] broken");
}

static void expect_sheet(const char *xml, const char *expected) {
    Buf bytes = workbook_of(str_of(xml), STR("<sst/>"), STR("<styleSheet/>"));
    expect_reading("t.xlsx", buf_str(&bytes), NULL, expected);
    buf_free(&bytes);
}

#define SHEET(rows) "<worksheet><row><c t='str'><v>a</v></c></row>" rows "</worksheet>"

TEST(xlsx, other_programs_spellings) {
    expect_sheet(SHEET("<row><c><v>60.564999999999998</v></c></"
                       "row><row><c><v>7.0000000000000007E-2</v></c></row>"),
                 "[{'a':'60.565'},{'a':'0.07'}]");
    expect_sheet(
        SHEET("<row><c t='inlineStr'><is><r><t>x_x000D_\n</t></r><r><t>_x005F_x0041_</t></r>"
              "<rPh><t>guide</t></rPh></is></c></row>"),
        "[{'a':'x\\n_x0041_'}]");
    expect_sheet(SHEET("<row r='7'><c><f>1+1</f><v/></c></row>"),
                 "7:1 this formula was saved without its result\n[{'a':!}]");
}

TEST(xlsx, damaged_files) {
    expect_sheet("<!DOCTYPE w [<!ENTITY e SYSTEM 'tests/workbooks/make.py'>]>" SHEET(
                     "<row><c><v>&e;</v></c></row>"),
                 "1:1 the workbook's XML has a DOCTYPE, which rulec does not load\n[] broken");
    expect_sheet(SHEET("<row>"),
                 "1:1 the workbook is damaged: xl/sheet.xml is not well-formed XML\n[] broken");
    expect_sheet(
        SHEET("<row><c t='s'><v>9</v></c></row>"),
        "1:1 the workbook is damaged: a cell refers to a string that is not there\n[] broken");
    expect_reading("t.xlsx", STR("a,b"), NULL, "1:1 this file is not an .xlsx workbook\n[] broken");
}

TEST(xlsx, empty_cells_count_towards_the_size_limit) {
    Buf xml = {0};
    buf_puts(&xml, "<worksheet>");
    for (int row = 1; row <= 1000; row++)
        buf_printf(&xml, "<c r='XFD%d'><v>1</v></c>", row);
    buf_puts(&xml, "</worksheet>");
    expect_sheet(xml.data, "1:1 the workbook unpacks to more than the limit of 256 MiB\n[] broken");
    buf_free(&xml);
}
