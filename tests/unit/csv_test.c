/* CSV files as spreadsheets and people save them. */
#include "tests/unit/reading.h"

static Str FIELDS[] = {{"name", 4}, {"max_hp", 6}, {"hit", 3}};
static const ReadRequest REQUEST = {.fields = {FIELDS, 3, 3}};

#define CSV(text, expected) expect_reading("t.csv", STR(text), &REQUEST, expected)
#define TABLE "[{'name':'Épée','max_hp':'1'},{'name':'b','max_hp':null}]"

TEST(csv, every_saved_form_gives_one_table) {
    CSV("name,max_hp\nÉpée,1\nb,\n", TABLE);
    CSV("name;max_hp\r\nÉpée;1\r\nb;", TABLE);
    CSV("name\tmax_hp\rÉpée\t1\rb\t\r", TABLE);
    CSV("sep=:\r\nname:max_hp\nÉpée:1\nb:\n", TABLE);
    CSV("\xEF\xBB\xBF\"name\",\"max_hp\"\n\"Épée\",\"1\"\n\"b\",\"\"\n", TABLE);
    CSV("name,max_hp\n\xC9p\xE9\x65,1\nb,\n", TABLE);
    CSV("Arms, by name;;\n;;\n NAME ;Max HP;;\n\nÉpée;1;;\n;;;\nb;;;\n", TABLE);
    CSV(",name, maxHp\n,Épée , \"1\" \n,name,maxHp\n,b,\n", TABLE);
    CSV("\xFF\xFEn\0a\0m\0e\0\n\0\xC9\0=\xD8\0\xDE", "[{'name':'É😀'}]");
}

TEST(csv, quoting) {
    CSV("name,hit\n\"a,\"\"b\"\"\r\nc\",\" d \"\n", "[{'name':'a,\"b\"\\nc','hit':' d '}]");
    CSV("name\thit\n5\" nail\t\"Ow\" he said\n", "[{'name':'5\" nail','hit':'\"Ow\" he said'}]");
    CSV("name,hit,max_hp\na,b,\"c\nd, e, f\"\n", "[{'name':'a','hit':'b','max_hp':'c\\nd, e, f'}]");
}

TEST(csv, a_stray_quote_swallows_no_row) {
    CSV("name,hit\n\"a,1\nb,2\n\"c\",3\n",
        "2:1 this quote opens a cell that is never closed\n"
        "[{'name':'b','hit':'2'},{'name':'c','hit':'3'}] broken");
    CSV("name,hit\n5\" nail,1\n", "2:2 stray quote in a cell\n[{'name':'5\" nail','hit':'1'}]");
    CSV("name,hit,max_hp\n\"a,1,2\nb\",3,4\n",
        "2:1 this quote opens a cell that is never closed\n3:2 stray quote in a cell\n"
        "[{'name':'b\"','hit':'3','max_hp':'4'}] broken");
}

TEST(csv, faults) {
    CSV("name,hit\na,1,5\n", "2:5 this line has 3 cells, but the header has 2\n[] broken");
    CSV("a,1\n", "1:1 no header: no line names any of the table's fields\n[] broken");
    CSV("a,1,2\nname,hit,max_hp\n",
        "1:1 this looks like a row, but stands above the header see 2:1\n[] broken");
    CSV("name,x\n#REF!,#N/A\n",
        "2:1 the cell holds the spreadsheet error #REF!\n[{'name':!,'x':'#N/A'}]");
    CSV("hit\n10-janv.\n13-40\n",
        "2:1 \"10-janv.\" is a date, in a column of ranges or fractions see 3:1\n"
        "[{'hit':!},{'hit':'13-40'}]");
    CSV("name\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n",
        "2:1 merge-conflict marker\n[{'name':'x'}] broken");
    CSV("name\né\n\xE9\n",
        "3:1 byte 0xE9 is not UTF-8, though other parts of the file are see 2:1\n[] broken");
    CSV("PK\3\4",
        "1:1 this file is a workbook or a zip archive, which its name does not say\n[] broken");
}

TEST(csv, other_code_pages_are_not_taken_for_windows_1252) {
    CSV("name\n\xD2\xEE\xEF\xEE\xF0\n",
        "2:5 this text is not UTF-8, and makes no sense as Windows-1252\n[] broken");
    CSV("name\nsonn\x8E\n",
        "2:5 this text is not UTF-8, and makes no sense as Windows-1252\n[] broken");
    CSV("name\ncr\xE9\xE9 \xAB\xA0\xC9\xA0\xBB \x9Cil\n", "[{'name':'créé «\u00A0É\u00A0» œil'}]");
}

TEST(csv, punctuation_and_units_in_headers) {
    CSV("Name*,Max HP (pts),Hit %\na,1,2\n", "[{'name':'a','max_hp':'1','hit':'2'}]");
    CSV("name,hit,Hit %\na,1,2\n", "[{'name':'a','hit':'1','Hit %':'2'}]");
    CSV("name,Hit (a),Hit (b)\na,1,2\n", "[{'name':'a','Hit (a)':'1','Hit (b)':'2'}]");
    CSV("Name,name\na,b\n", "[{'Name':'a','name':'b'}]");
    CSV("NAME,Name\na,b\n", "1:6 two columns name the field \"name\" see 1:1\n[{'name':'a'}]");
    Str nested[] = {STR("hit.max_turns")};
    ReadRequest request = {.fields = REQUEST.fields, .nested = {nested, 1, 1}};
    expect_reading("t.csv", STR("Hit.Max Turns\n2\n"), &request, "[{'hit':{'max_turns':'2'}}]");
}

TEST(csv, columns) {
    CSV("name,\na,b\n", "[{'name':'a','column 2':'b'}]");
    CSV("Hit.state,name,hit.odds.low\nburn,a,5\n,b,\n",
        "[{'hit':{'state':'burn','odds':{'low':'5'}},'name':'a'},{'hit':null,'name':'b'}]");
}

TEST(csv, header_by_shape) {
    expect_reading("t.csv", STR(",a,b\n0,x,y\n1,z,w\n"), NULL,
                   "[{'column 1':'0','a':'x','b':'y'},{'column 1':'1','a':'z','b':'w'}]");
    expect_reading("t.csv", STR("Arms\n\na;b\nx;1,5\ny;2,5\n"), NULL,
                   "[{'a':'x','b':'1,5'},{'a':'y','b':'2,5'}]");
}

TEST(csv, every_character_of_windows_1252) {
    CSV("name\n\x80 \x82 \x83 \x84 \x85 \x86 \x87 \x88 \x89 \x8A \x8B \x8C \x8E \x91 \x92 \x93 "
        "\x94 \x95 \x96 \x97 \x98 \x99 \x9A \x9B \x9C \x9E \x9F \xA1 \xFF\n",
        "[{'name':'€ ‚ ƒ „ … † ‡ ˆ ‰ Š ‹ Œ Ž ‘ ’ “ ” • – — ˜ ™ š › œ ž Ÿ ¡ ÿ'}]");
}

TEST(csv, any_conflict_marker_is_refused) {
    CSV("name\na\n=======\n", "3:1 merge-conflict marker\n[{'name':'a'}] broken");
    CSV("name,hit\n>>>>>>>,\n========,1",
        "2:1 merge-conflict marker\n[{'name':'========','hit':'1'}] broken");
}
