/* XML as it is read without types; tests/cli/test_formats.py has what types make of it. */
#include "tests/unit/reading.h"

static void expect_xml(const char *text, const char *expected) {
    expect_reading("t.xml", str_of(text), NULL, expected);
}

TEST(xml, attributes_children_and_text) {
    expect_xml("<?xml version='1.0'?><!-- <a> --><all xmlns='u' n='1'><r a='1' "
               "b=\"x&amp;&#xE9;\ny\"><c/><d>2</d><d e='3'> t </d></r><r>u</r></all>",
               "[{'a':'1','b':'x&é y','c':null,'d':['2',{'e':'3','text':'t'}]},{'text':'u'}]");
    expect_xml("<a><r><t> <!-- c -->x<!-- c --><![CDATA[<&> ]]>\r\n</t></r></a>",
               "[{'t':'x<&> '}]");
    expect_xml("<?xml version='1.0' encoding='ISO-8859-1'?><a><r t='\xE9'/></a>", "[{'t':'é'}]");
    expect_xml("<a/>", "[]");
}

TEST(xml, entities) {
    expect_xml(
        "<!DOCTYPE a [<!ENTITY b '[&c;>'><!ENTITY c \"&#233;&lt;\">]><a><r x='&b;'>&c;</r></a>",
        "[{'x':'[é<>','text':'é<'}]");
    expect_xml("<a><r>&nbsp;</r></a>",
               "1:7 the entity &nbsp; is not declared in this file\n[] broken");
    expect_xml("<!DOCTYPE a [<!ENTITY e SYSTEM 'Makefile'>]>\n<a>&e;</a>",
               "2:4 &e; stands for another file, which rulec never loads\n[] broken");
    expect_xml("<!DOCTYPE a SYSTEM 'none.dtd'><a><r x='1'/></a>", "[{'x':'1'}]");
    expect_xml("<!DOCTYPE a [<!ENTITY e 'x&e;'>]>\n<a>&e;</a>",
               "2:4 &e; holds itself, or nests deeper than the limit of 200 levels\n[] broken");
    expect_xml("<!DOCTYPE a [\n<!ATTLIST r x CDATA '1'>]><a><r/></a>",
               "2:1 rulec does not apply the DOCTYPE's default for x\n[] broken");
}

TEST(xml, faults_name_their_cause) {
    expect_xml("<a>\n<é></b></a>",
               "2:4 </b> comes while <é>, from line 2, is still open\n[] broken");
    expect_xml("<a><r x='R&D'/></a>", "1:11 this & starts no entity\n[] broken");
    expect_xml("<a>R & D</a>", "1:6 this & starts no entity\n[] broken");
    expect_xml("<a><r x='1' x='2'/></a>", "1:4 this element has the attribute x twice\n[] broken");
    expect_xml("<a><r x=1/></a>", "1:9 an attribute needs = and a value in quotes\n[] broken");
    expect_xml("<r/>\n<r/>", "2:1 this stands after the end of the root element\n[] broken");
    expect_xml("<a><r/>", "1:8 the file ends before its root element does\n[] broken");
    expect_xml("<a>\n>>>>>>> main\n</a>", "2:1 merge-conflict marker\n[] broken");
    expect_xml("<?xml version='1.0' encoding='ISO-8859-2'?><a>\xE8</a>",
               "1:31 rulec does not read the encoding \"ISO-8859-2\"\n[] broken");
}
