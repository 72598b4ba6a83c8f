/* Workbooks written by LibreOffice, and by hand for what only other programs write. */

#include "tests/unit/reading.h"
#include "tests/workbooks/pack.h"
#include "validators/base/files.h"
#include "validators/read/number_style.h"

static void expect_saved(const char *path, const ReadRequest *request, const char *expected) {
    Arena arena = {0};
    Str bytes = {0};
    CU_ASSERT_FATAL(!file_load(&arena, path, 1 << 20, &bytes));
    expect_reading(path, bytes, request, expected);
    arena_free(&arena);
}

static void expect_armoury(const char *path) {
    Str fields[] = {STR("name"), STR("weight"), STR("crit_chance"), STR("two_handed")};
    expect_saved(
        path, &(ReadRequest){.fields = {fields, 4, 4}},
        "[{'name':'Épée','Kind':'blade','weight':'60.565','crit_chance':'7%','two_handed':'FALSE',"
        "'Price':'1200','Note':'Sharp & <b>bright</b>\\non both sides'},"
        "{'name':'Greatsword','Kind':'blade','weight':'0.3','crit_chance':'30%','two_handed':'TRUE'"
        ","
        "'Price':'2400','Note':'ab'},"
        "{'name':'Club','Kind':'blunt','weight':'1.234','crit_chance':'0%','two_handed':'FALSE',"
        "'Price':'0','Note':null}]");
}

TEST(xlsx, cells_read_as_they_were_typed) {
    expect_armoury("tests/workbooks/armoury.xlsx");
    expect_armoury("tests/workbooks/armoury.ods");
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

static void expect_parts(const char *path, const Part *parts, size_t count,
                         const ReadRequest *request, const char *expected) {
    Buf bytes = zip_of(parts, count);
    expect_reading(path, buf_str(&bytes), request, expected);
    buf_free(&bytes);
}

TEST(xlsx, a_value_written_twice_counts_once) {
    expect_sheet(SHEET("<row><c t='inlineStr'><v>70</v><is><t>70</t></is></c></row><row><c "
                       "t='inlineStr'><is><t>8</t></is><v>8</v></c></row>"),
                 "[{'a':'70'},{'a':'8'}]");
}

TEST(xlsx, windows_names_relative_targets_and_placeholders) {
    const Part parts[] = {
        {"_rels\\.rels", STR("<r Type='/officeDocument' Target='xl/book.xml'/>")},
        {"xl\\_rels\\book.xml.rels",
         STR("<r Id='1' Type='/worksheet' Target='../xl/./sheet.xml'/>")},
        {"xl\\book.xml", STR("<a><sheet name='One' id='1'/><calcPr fullCalcOnLoad='1'/></a>")},
        {"xl\\sheet.xml",
         STR(SHEET("<row><c><f>35*2</f><v>0</v></c></row><row><c><v>0</v></c></row>"))}};
    expect_parts("t.xlsx", parts, COUNT_OF(parts), NULL,
                 "2:1 this formula was saved without its result\n[{'a':!},{'a':'0'}]");
}

TEST(xlsx, dates_and_durations) {
    static const char *const cases[][3] = {{"[h]:mm:ss", "1.5", "36:00:00"},
                                           {"mm:ss.0", "1.736111111111111E-05", "00:01.5"},
                                           {"[h]", "1.5", "36"},
                                           {"[s]", "0.001041666666666667", "90"},
                                           {"[h]:mm", "-0.50001157407", "-12:00:01"},
                                           {"h:mm AM/PM", "0.75", "18:00:00"},
                                           {"h:mm", "1.5", "36:00"},
                                           {"[Red]0.0", "1.5", "1.5"},
                                           {"mmm", "45351", "2024-02-29"},
                                           {"d/m/yy h:mm", "36891.25", "2000-12-31 06:00:00"},
                                           {"yyyy", "59", "1900-02-28"},
                                           {"yyyy", "2958465", "9999-12-31"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        expect_text(
            cases[i][0],
            number_as_shown(&arena, str_of(cases[i][1]), style_of_code(str_of(cases[i][0])), false),
            cases[i][2]);
        arena_free(&arena);
    }
}

#define TEXT_CELL(text) "<table-cell value-type='string'><p>" text "</p></table-cell>"

TEST(ods, repeats_merges_comments_and_sheets) {
    const Part part = {
        "content.xml",
        STR("<d><table name='Tier 1'><table-row>" TEXT_CELL("a") TEXT_CELL(
            "b") "</table-row>"
                 "<table-row number-rows-repeated='2'><table-cell number-columns-repeated='2' "
                 "value-type='percentage' value='0.07'><p>7</p></table-cell></table-row>"
                 "<table-row><table-cell number-rows-spanned='2' "
                 "value-type='string'><annotation><p>no</p></annotation><p>x<s "
                 "c='2'/><span>y</span></p><p>z</p></table-cell></table-row>"
                 "<table-row><covered-table-cell><p>old</p></covered-table-cell><table-cell "
                 "value-type='date' date-value='2024-01-10'/></table-row>"
                 "<table-row number-rows-repeated='1048000'><table-cell "
                 "number-columns-repeated='16384'/></table-row></table>"
                 "<table name='Notes'><table-row>" TEXT_CELL(
                     "c") "</table-row></table>"
                          "<table name='Tier 2'><table-row>" TEXT_CELL(
                              "b") "</table-row><table-row>" TEXT_CELL("#REF!") "</table-row></"
                                                                                "table></d>")};
    expect_parts("t.ods", &part, 1, &(ReadRequest){.from.sheets = {&STR("Tier *"), 1, 1}},
                 "2:1 the cell holds the spreadsheet error #REF!\n"
                 "[{'a':'7%','b':'7%'},{'a':'7%','b':'7%'},{'a':'x  y\\nz','b':null},{'a':'x  "
                 "y\\nz','b':'2024-01-10'},{'b':!}]");
}

TEST(ods, repeats_count_towards_the_size_limit) {
    const Part part = {"content.xml", STR("<table><table-row number-rows-repeated='1000000'>"
                                          "<table-cell number-columns-repeated='16000' "
                                          "value-type='float' value='1'/></table-row></table>")};
    expect_parts("t.ods", &part, 1, NULL,
                 "1:1 the workbook unpacks to more than the limit of 256 MiB\n[] broken");
}

TEST(xlsx, plain_rows_read_as_any_other) {
    Buf plain = {0}, rows = {0};
    buf_puts(&plain, "<w><row><c t=\"s\"><v>0</v></c><c t=\"s\"><v>1</v></c></row><!-- "
                     "</row><row><c><v>0</v></c></row> -->");
    for (int row = 2; row < 3000; row++) {
        buf_printf(
            &plain,
            row % 7 ? "<row r=\"%d\" ht=\"9\"><c s=\"0\"/><c r=\"B%d\" t=\"s\"><v>2</v></c></row>"
                    : "<row r='%d'><c r='B%d' t='s'><v>2</v></c></row>",
            row, row);
        buf_puts(&rows, row > 2 ? ",{'a':null,'b':'é_c'}" : "[{'a':null,'b':'é_c'}");
    }
    buf_puts(&plain, "</w>");
    buf_puts(&rows, "]");
    Buf bytes = workbook_of(buf_str(&plain),
                            STR("<s><si><t>a</t></si><si><t>b</t></si><si><t "
                                "xml:space=\"preserve\"> é_c </t></si></s>"),
                            STR("<a/>"));
    expect_reading("t.xlsx", buf_str(&bytes), NULL, rows.data);
    buf_free(&bytes);
    buf_free(&plain);
    buf_free(&rows);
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
